// Where a photon begins: at a point on a surface that casts caustics, with a light sample taken from there. So no photon
// misses its target, and every kind of light is aimed as well as next-event estimation aims it.
//
// Six numbers decide a photon: one for the caster and its triangle, two for the point, two for the light and one for
// the first lobe. The host cuts their space into boxes, and gives most photons to those whose light shows.

import package::core::math::{FAR, NONE, max_component, min_component};
import package::core::random::{hash, hash_with, unit_float};
import package::core::ray::{Hit, RAY_DIFFUSE, Ray, SEED_MEETS_ANY_ALPHA, beyond};
import package::core::sampler::{DIMENSION_CHOICES, Sampler, sample_bits, sample_pair};
import package::lights::lighting::{LightSampleContext, caustic_share};
import package::lights::photon_grid::WORD_RANGE;
import package::lights::select::{GROUP_EMITTERS, choose_light, group_chances, sample_choice, shadow_flags};
import package::media::stack::{Media, OUTSIDE};
import package::path::shadow::transmittance;
import package::path::state::{radiance_scale, transport};
import package::scene::enclosure::{ENCLOSURE_SHEET, enclosed_medium, enclosure_is};
import package::scene::material::record::{MATERIAL_SOLID, material_is};
import package::scene::surface::{surface_at, triangle_surface};
import package::trace::tracer::trace_closest;

struct EmissionBox {
    // Corners in fixed point: the triangle, the point and the lobe, and then the light.
    corner: vec4u,
    light_corner: vec2u,
    // Five bits for each of the six: how often it was halved.
    halvings: u32,
    // It has those up to the next box's.
    first_photon: u32,
}

struct Caster {
    // A box around a shape.
    low: vec3f,
    instance: u32,
    high: vec3f,
    // It has the numbers from here to the next caster's.
    start: u32,
    // In `caster_triangles`. A shape has none.
    first_triangle: u32,
    triangle_count: u32,
}

struct CasterTriangle {
    // The chance of it and those before it.
    running_chance: f32,
    index: u32,
}

struct Emission {
    box_count: u32,
    caster_count: u32,
    // For each sample.
    photon_count: u32,
    first_sample: u32,
    samples: u32,
    // A pilot run may follow paths from the camera instead, to learn what it sees.
    from_camera: u32,
    records: u32,
    first_thread: u32,
}

var<uniform> emission: Emission;
// Each of the two ends with one that only closes the last range.
var<storage> emission_boxes: array<EmissionBox>;
var<storage> casters: array<Caster>;
var<storage> caster_triangles: array<CasterTriangle>;

struct PhotonNumbers {
    surface: vec4u,
    light: vec2u,
    // The part of the six-dimensional space that the photon stands for.
    measure: f32,
    sequence: Sampler,
}

struct PhotonStart {
    // Toward the caster.
    ray: Ray,
    // Zero if there is no photon.
    power: vec3f,
    instance: u32,
    // NONE for a shape.
    triangle: u32,
    media: Media,
    light_pdf: f32,
    // The part of the light's beam that it stands for.
    area: f32,
}

struct CasterPoint {
    position: vec3f,
    normal: vec3f,
    // Over the chance of having chosen it.
    area: f32,
    clearance: f32,
    triangle: u32,
}

const DIMENSION_PHOTON_POINT = 2053u;
const DIMENSION_PHOTON_LIGHT = 2054u;

fn photon_numbers(photon: u32, sample: u32) -> PhotonNumbers {
    var index = 0u;
    for (var step = 1u << firstLeadingBit(emission.box_count); step != 0u; step >>= 1u) {
        let next = min(index + step, emission.box_count);
        index = select(index, next, emission_boxes[next].first_photon <= photon);
    }
    let box = emission_boxes[index];
    let count = emission_boxes[index + 1u].first_photon - box.first_photon;
    let place = photon - box.first_photon;
    let key = hash_with(hash(~transport.seed), index);
    let sequence = Sampler(key, sample * count + place);
    // Photons run along the caster in order, and neighbours take neighbouring points of the sequence.
    let along = (f32(place) + sample_pair(Sampler(~key, sample), 0u).x) / f32(count);
    let within = vec4f(along, sample_pair(sequence, DIMENSION_PHOTON_POINT), sample_pair(sequence, DIMENSION_CHOICES).x);
    let halvings = (vec4u(box.halvings) >> vec4u(0u, 5u, 10u, 15u)) & vec4u(31u);
    let light_halvings = (vec2u(box.halvings) >> vec2u(20u, 25u)) & vec2u(31u);
    return PhotonNumbers(
        box.corner + (vec4u(min(within, vec4f(0.99999994)) * WORD_RANGE) >> halvings),
        box.light_corner + (vec2u(sample_pair(sequence, DIMENSION_PHOTON_LIGHT) * WORD_RANGE) >> light_halvings),
        exp2(-f32(dot(halvings, vec4u(1u)) + light_halvings.x + light_halvings.y)) / f32(count),
        sequence,
    );
}

fn start_photon(numbers: PhotonNumbers) -> PhotonStart {
    var index = 0u;
    for (var step = 1u << firstLeadingBit(emission.caster_count); step != 0u; step >>= 1u) {
        let next = min(index + step, emission.caster_count - 1u);
        index = select(index, next, casters[next].start <= numbers.surface.x);
    }
    let caster = casters[index];
    let width = f32(casters[index + 1u].start - caster.start);
    let random = vec3f(min(f32(numbers.surface.x - caster.start) / width, 0.99999994), unit_float(numbers.surface.y), unit_float(numbers.surface.z));
    var point = point_on_box(caster, random);
    if caster.triangle_count > 0u {
        point = point_on_mesh(caster, random);
    }

    let context = LightSampleContext(point.position, vec3f(0.0));
    let choice = choose_light(group_chances(context), context, vec2f(unit_float(numbers.light.x), unit_float(numbers.light.y)));
    let light = sample_choice(choice, point.position);
    var cosine = abs(dot(point.normal, light.direction));
    // Far enough back that the ray finds the triangle again, with whatever ties with it.
    var lead = (8.0 * point.clearance + 4e-6 * max_component(abs(point.position))) / max(cosine, 0.01);
    if caster.triangle_count == 0u {
        // Each ray that meets the shape leaves its box once, even if the light is inside.
        cosine = max(-dot(point.normal, light.direction), 0.0);
        let walls = select(caster.low, caster.high, light.direction > vec3f(0.0));
        lead = min_component(abs(walls - point.position) / max(abs(light.direction), vec3f(1e-12)));
    }
    var start: PhotonStart;
    start.area = cosine * point.area * numbers.measure * (WORD_RANGE / width);
    start.power = light.weighted_radiance * (caustic_share(light.pdf) * start.area);
    start.ray.origin = point.position;
    start.light_pdf = light.pdf;
    if !any(start.power > vec3f(0.0)) {
        return start;
    }
    lead = min(lead, light.distance);
    let seed = sample_bits(numbers.sequence, DIMENSION_PHOTON_LIGHT);
    start.ray = Ray(point.position + light.direction * lead, 0.0, -light.direction, FAR, 0u, seed);
    start.instance = caster.instance;
    start.triangle = point.triangle;
    start.media = OUTSIDE;
    @if(submerged_lights)
    if light.distance < FAR {
        start.media = media_at(start.ray.origin);
    }
    let flags = RAY_DIFFUSE | shadow_flags(choice.group);
    start.power *= transmittance(Ray(start.ray.origin, 0.0, light.direction, light.distance - lead, flags, hash(seed) | 1u), start.media);
    start.power /= select(1.0, radiance_scale(start.media), choice.group == GROUP_EMITTERS);
    return start;
}

fn point_on_mesh(caster: Caster, random: vec3f) -> CasterPoint {
    var passed = 0u;
    for (var step = 1u << firstLeadingBit(caster.triangle_count); step != 0u; step >>= 1u) {
        let next = min(passed + step, caster.triangle_count - 1u);
        passed = select(passed, next, next > 0u && caster_triangles[caster.first_triangle + next - 1u].running_chance <= random.x);
    }
    let triangle = caster_triangles[caster.first_triangle + passed];
    var chance = triangle.running_chance;
    if passed > 0u {
        chance -= caster_triangles[caster.first_triangle + passed - 1u].running_chance;
    }
    let root = sqrt(random.y);
    let surface = triangle_surface(Hit(0.0, caster.instance, triangle.index, vec2f(root * random.z, root - root * random.z)));
    return CasterPoint(surface.position, surface.geometric_normal, surface.area / max(chance, 1e-12), surface.clearance, triangle.index);
}

fn point_on_box(caster: Caster, random: vec3f) -> CasterPoint {
    let face = u32(6.0 * random.x);
    let axis = vec3f(vec3u(face / 2u) == vec3u(0u, 1u, 2u));
    let size = caster.high - caster.low;
    let place = axis * f32(face & 1u) + axis.yzx * random.y + axis.zxy * random.z;
    let area = dot(size, axis.yzx) * dot(size, axis.zxy);
    return CasterPoint(caster.low + size * place, axis * (2.0 * f32(face & 1u) - 1.0), 6.0 * area, 0.0, NONE);
}

// Those that a ray straight up leaves without having entered them.
@if(volumes)
fn media_at(point: vec3f) -> Media {
    var ray = Ray(point, 0.0, normalize(vec3f(0.0123, 1.0, 0.0071)), FAR, 0u, SEED_MEETS_ANY_ALPHA);
    var media = OUTSIDE;
    var held = 0u;
    var entered = 0u;
    for (var crossing = 0u; crossing < 64u && held < 4u; crossing++) {
        let hit = trace_closest(ray);
        if hit.instance == NONE {
            break;
        }
        let surface = surface_at(hit);
        if material_is(surface.material, MATERIAL_SOLID) && !enclosure_is(surface.enclosure, ENCLOSURE_SHEET) {
            if dot(ray.direction, surface.geometric_normal) < 0.0 {
                entered++;
            } else if entered > 0u {
                entered--;
            } else {
                media = select(media, Media(enclosed_medium(surface.enclosure, surface.material)), vec4u(0u, 1u, 2u, 3u) == vec4u(held));
                held++;
            }
        }
        ray = beyond(ray, hit);
    }
    return media;
}
