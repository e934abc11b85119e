// What each pixel sees first, from rays or from the rasteriser.

import package::path::counters::count_rays;
import package::queries::aovs::{aov_texels, aovs_at};
@if(raster_primaries) import package::raster::visible::{visibility, visible_hit};
import package::realtime::frame::{pack_hit, pixel_index, primary_ray};
import package::realtime::inputs::first_hit;
import package::scene::view::{view, view_cone};
import package::trace::tracer::trace_closest;

var found_hits: texture_storage_2d<rgba32uint, write>;

@compute @workgroup_size(8, 8)
fn primary_hits(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= view.size) {
        return;
    }
    @if(raster_primaries)
    let hit = visible_hit(textureLoad(visibility, id.xy, 0).xy, primary_ray(id.xy));
    @if(!raster_primaries)
    let hit = trace_closest(primary_ray(id.xy));
    textureStore(found_hits, id.xy, pack_hit(hit));
    count_rays(id.xy);
}

@compute @workgroup_size(8, 8)
fn primary_aovs(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < view.size) {
        aov_texels[pixel_index(id.xy, 0u)] = aovs_at(primary_ray(id.xy), view_cone(view, 0.5), first_hit(id.xy));
    }
}
