// Whether a triangle that a ray crosses counts as a hit. Both tracers ask here.

import package::core::random::{hash_with, unit_float};
import package::core::ray::{
    Hit, RAY_CULLS_BACKS, RAY_FROM_GROUND, RAY_SKIPS_GLAZING, RAY_TAKES_ANY, Ray, SEED_MEETS_HALF_OPAQUE,
};
import package::scene::geometry::{
    INSTANCE_CUT_OUT, INSTANCE_GLAZED, INSTANCE_INSIDE_OUT, INSTANCE_SHAPE, INSTANCE_SINGLE_SIDED, instances,
};
import package::scene::material::record::{MATERIAL_SOLID, material_is, materials};
import package::scene::material::resolve::opacity_at;
import package::scene::surface::triangle_surface;

var<private> skipped_glazing: bool;

// `clockwise` is how the ray sees the triangle wind, in the tracer's own space.
fn accepts(ray: Ray, hit: Hit, instance_flags: u32, clockwise: bool) -> bool {
    let back = clockwise != ((instance_flags & INSTANCE_INSIDE_OUT) != 0u);
    if (ray.flags & RAY_CULLS_BACKS) != 0u && (instance_flags & INSTANCE_SINGLE_SIDED) != 0u && back {
        return false;
    }
    if ignores(ray, hit.instance) {
        return false;
    }
    @if(glazing)
    if (ray.flags & RAY_SKIPS_GLAZING) != 0u && (instance_flags & INSTANCE_GLAZED) != 0u {
        skipped_glazing = true;
        return false;
    }
    @if(cut_outs)
    if (instance_flags & INSTANCE_CUT_OUT) != 0u {
        // A triangle may be met twice, and must get the same answer.
        let chance = unit_float(hash_with(ray.seed + hit.triangle, bitcast<u32>(hit.distance)));
        return opacity_at(triangle_surface(hit)) > select(select(0.0, 0.499, ray.seed == SEED_MEETS_HALF_OPAQUE), chance, (ray.seed & 1u) != 0u);
    }
    return true;
}

fn ignores(ray: Ray, instance: u32) -> bool {
    @if(ray_masks)
    if (instances[instance].hidden_from & ray.flags) != 0u {
        return true;
    }
    // The shadow catcher has no caustics, so it takes solid glass to let most light straight through.
    @if(ground && volumes)
    if (ray.flags & RAY_FROM_GROUND) != 0u && (instances[instance].flags & INSTANCE_SHAPE) == 0u {
        let material = instances[instance].material;
        return material_is(material, MATERIAL_SOLID) && unit_float(hash_with(ray.seed, material)) < 0.7 * materials[material].transmission;
    }
    return false;
}

fn ends_search(ray: Ray, instance_flags: u32) -> bool {
    @if(glazing)
    if (ray.flags & RAY_SKIPS_GLAZING) == 0u && (instance_flags & INSTANCE_GLAZED) != 0u {
        return false;
    }
    return (ray.flags & RAY_TAKES_ANY) != 0u;
}
