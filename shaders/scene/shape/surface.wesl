// From a hit on a shape to a point on a surface.

import package::core::math::{max_component, normalize_or};
import package::core::ray::Hit;
import package::scene::geometry::{instances, linear_part};
import package::scene::shape::evaluate::{PAINT_COLOR, PAINT_MATERIAL, shape_value};
import package::scene::shape::layout::shape_parts;
import package::scene::shape::piece::{PIECE_LATTICE, SHAPE_ROUNDING, lattice_copy, piece_of, shape_point};
import package::scene::shape::warps::copy_tint;
import package::scene::surface_point::SurfacePoint;

fn shape_surface(hit: Hit) -> SurfacePoint {
    let piece = piece_of(hit.instance);
    let copy = lattice_copy(piece, shape_point(hit));
    let point = shape_point(hit) - copy * shape_parts[piece.part].spacing;
    let magnitude = piece.magnitude + max_component(abs(point));
    // Far enough apart to rise above the rounding, and near enough to keep edges sharp.
    let spread = clamp(0.01 * piece.thinnest, 1e-5 * magnitude, 1e-4 * magnitude);

    var surface: SurfacePoint;
    // The sum of the values, and of each times its corner of a tetrahedron.
    var sums = vec4f();
    for (var paint = PAINT_COLOR; paint <= PAINT_MATERIAL; paint++) {
        let corner = 2.0 * vec3f((vec3u(9u, 12u, 10u) >> vec3u(paint)) & vec3u(1u)) - 1.0;
        let value = shape_value(piece.part, point + spread * corner, paint);
        sums += vec4f(corner, 1.0) * value.distance;
        switch paint {
            case PAINT_COLOR: { surface.color = vec4f(value.paint, 1.0); }
            case PAINT_EMISSION: { surface.emission = value.paint; }
            case PAINT_FINISH: { surface.finish = value.paint.xy; }
            default: { surface.material = u32(value.paint.x + 0.5); }
        }
    }
    if (piece.flags & PIECE_LATTICE) != 0u {
        let tint = copy_tint(piece.part, copy);
        surface.color *= vec4f(tint, 1.0);
        surface.emission *= tint;
    }

    let world_from_piece = instances[hit.instance].world_from_object;
    let gradient = sums.xyz / (4.0 * spread);
    let world_gradient = (piece.piece_from_world * gradient).xyz;
    surface.is_procedural = true;
    surface.position = vec4f(shape_point(hit), 1.0) * world_from_piece;
    surface.normal = normalize_or(world_gradient / max(max_component(abs(world_gradient)), 1e-30), vec3f(0.0, 1.0, 0.0));
    surface.geometric_normal = surface.normal;
    // Twice as far as the field says that the surface is, and its rounding.
    let error = 0.5 * abs(sums.w) / max(length(gradient), 0.01) + 2.0 * SHAPE_ROUNDING * (magnitude + max_component(abs(shape_point(hit))));
    let local_normal = normalize_or(gradient, vec3f(0.0, 1.0, 0.0));
    let metres = abs(dot(linear_part(world_from_piece) * local_normal, surface.normal));
    surface.clearance = error * metres + 2.0 * SHAPE_ROUNDING * max_component(abs(surface.position));
    surface.area = 1.0;
    project_textures(&surface, point, local_normal, linear_part(world_from_piece), metres);
    return surface;
}

// Along the axis that the surface faces most, with one repeat to the shape's own metre.
fn project_textures(surface: ptr<function, SurfacePoint>, point: vec3f, normal: vec3f, linear: mat3x3f, metres: f32) {
    let facing = abs(normal);
    var right = vec3f(sign(normal.z), 0.0, 0.0);
    var up = vec3f(0.0, 1.0, 0.0);
    if facing.y >= max(facing.x, facing.z) {
        right = vec3f(1.0, 0.0, 0.0);
        up = vec3f(0.0, 0.0, -sign(normal.y));
    } else if facing.x >= facing.z {
        right = vec3f(0.0, 0.0, -sign(normal.x));
    }
    surface.uvs = vec2f(dot(point, right), -dot(point, up)).xyxy;
    surface.uv_density = vec2f(1.0 / max(metres, 1e-20));
    surface.tangent = vec4f(linear * right, sign(determinant(linear)));
}
