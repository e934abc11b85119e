// The hardware tracer.

import package::core::ray::{Hit, RAY_CULLS_BACKS, RAY_FROM_GROUND, RAY_SKIPS_GLAZING, Ray, miss};
import package::scene::geometry::instances;
import package::trace::candidate::accepts;

enable wgpu_ray_query;

var top_level: acceleration_structure;

const QUERY_FORCES_CANDIDATES = 2u;
const QUERY_ENDS_AT_FIRST_HIT = 4u;
const QUERY_FOUND_NOTHING = 0u;

fn traverse_hardware(ray: Ray) -> Hit {
    if ray.start >= ray.end {
        return miss(ray);
    }
    // wgpu cannot switch culling off for some instances, so those rays examine every candidate.
    let flags = select(0u, QUERY_FORCES_CANDIDATES, (ray.flags & (RAY_CULLS_BACKS | RAY_FROM_GROUND)) != 0u)
        | select(0u, QUERY_ENDS_AT_FIRST_HIT, (ray.flags & RAY_SKIPS_GLAZING) != 0u);
    var query: ray_query;
    rayQueryInitialize(&query, top_level, RayDesc(flags, 0xffu, ray.start, ray.end, ray.origin, ray.direction));
    while rayQueryProceed(&query) {
        let found = rayQueryGetCandidateIntersection(&query);
        let candidate = Hit(found.t, found.instance_custom_data, found.primitive_index, found.barycentrics);
        if accepts(ray, candidate, instances[candidate.instance].flags, !found.front_face) {
            rayQueryConfirmIntersection(&query);
        }
    }
    let found = rayQueryGetCommittedIntersection(&query);
    if found.kind == QUERY_FOUND_NOTHING {
        return miss(ray);
    }
    return Hit(found.t, found.instance_custom_data, found.primitive_index, found.barycentrics);
}
