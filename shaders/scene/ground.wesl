// The shadow catcher: a level plane that is not seen itself, and that only rays to the backdrop meet.

import package::core::math::FAR;
import package::core::ray::{RAY_FROM_CAMERA, RAY_SPECULAR, Ray};

struct Ground {
    center: vec3f,
    // 0 is endless.
    radius: f32,
    shadow: f32,
    reflection: f32,
}

var<uniform> ground: Ground;

struct GroundPoint {
    position: vec3f,
    // Fades to 0 toward the rim. Also 0 for a miss.
    weight: f32,
}

fn intersect_ground(ray: Ray) -> GroundPoint {
    // Glass may stand on the ground, and rays that leave its base start just below.
    let height = ray.origin.y - ground.center.y;
    if ray.direction.y > -1e-5 || (height <= 0.0 && (ray.flags & RAY_FROM_CAMERA) != 0u) {
        return GroundPoint();
    }
    let place = ray.origin.xz - ray.direction.xz * (max(height, 0.0) / ray.direction.y);
    let outward = select(distance(place, ground.center.xz) / ground.radius, 0.0, ground.radius == 0.0);
    // Just below the plane, so that what lies on it shades it.
    let sunk = ground.center.y - 1e-5 * (abs(ground.center.y) + abs(place.x) + abs(place.y)) - 1e-7;
    return GroundPoint(vec3f(place.x, sunk, place.y), 1.0 - smoothstep(0.4, 1.0, outward));
}

fn ground_reflection_ray(ray: Ray, point: GroundPoint) -> Ray {
    return Ray(point.position, 0.0, ray.direction * vec3f(1.0, -1.0, 1.0), FAR, RAY_SPECULAR, ray.seed);
}
