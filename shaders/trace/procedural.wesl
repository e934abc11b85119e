// What is traced without triangles: shapes, and a crowd's proxies. Neither needs a tracer's trees, so all tracers
// and the raster mode share this.

import package::core::math::NONE;
import package::core::ray::{Hit, Ray};
import package::scene::geometry::instances;
import package::trace::candidate::ends_search;
@if(crowd) import package::trace::crowd::trace_proxies;
@if(shapes) import package::trace::shapes::trace_shapes;

fn trace_procedural(ray: Ray, triangle_hit: Hit) -> Hit {
    var hit = triangle_hit;
    @if(crowd)
    if !settles_ray(ray, hit) {
        hit = trace_proxies(ray, hit);
    }
    @if(shapes)
    if !settles_ray(ray, hit) {
        hit = trace_shapes(ray, hit);
    }
    return hit;
}

fn settles_ray(ray: Ray, hit: Hit) -> bool {
    return hit.instance != NONE && ends_search(ray, instances[hit.instance].flags);
}
