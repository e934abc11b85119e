// What each pixel sees first, from rays or from the rasteriser.

import package::core::math::NONE;
import package::core::ray::Hit;
import package::path::counters::count_rays;
import package::path::tasks::{take_task, tiled_pixel, tiled_tasks};
import package::queries::aovs::{aov_texels, aovs_at};
@if(raster_primaries) import package::raster::visible::{visibility, visible_hit};
import package::realtime::frame::{LAYER_DIFFUSE, LAYER_SPECULAR, PixelLayer, hit_in_layers, pack_hit, pixel_index, primary_ray};
import package::realtime::inputs::pixel_layers;
import package::scene::view::{view, view_cone};
import package::trace::tracer::trace_closest;

var<storage, read_write> written_layers: array<PixelLayer>;
var kept_hits_output: texture_storage_2d<rgba32uint, write>;

@compute @workgroup_size(64)
fn primary_hits(@builtin(workgroup_id) group: vec3u) {
    for (var task = take_task(tiled_tasks(view.size)); task != NONE; task = take_task(tiled_tasks(view.size))) {
        let pixel = tiled_pixel(task, view.size);
        if all(pixel < view.size) {
            @if(raster_primaries) let hit = visible_hit(textureLoad(visibility, pixel, 0).xy, primary_ray(pixel));
            @if(!raster_primaries) let hit = trace_closest(primary_ray(pixel));
            write_first_hit(pixel, hit, 0.0);
        }
    }
    count_rays(group.x);
}

@compute @workgroup_size(8, 8)
fn primary_aovs(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < view.size) {
        aov_texels[pixel_index(id.xy, 0u)] = aovs_at(primary_ray(id.xy), view_cone(view, 0.5), read_first_hit(id.xy));
    }
}

// For the debug views, which come after the G-buffer has overwritten them.
@compute @workgroup_size(8, 8)
fn keep_first_hits(@builtin(global_invocation_id) id: vec3u) {
    if all(id.xy < view.size) {
        textureStore(kept_hits_output, id.xy, pack_hit(read_first_hit(id.xy)));
    }
}

// `mark` goes in place of the diffuse layer's distance.
fn write_first_hit(pixel: vec2u, hit: Hit, mark: f32) {
    let packed = pack_hit(hit);
    written_layers[pixel_index(pixel, LAYER_DIFFUSE)] = PixelLayer(mark, packed.x, packed.y);
    written_layers[pixel_index(pixel, LAYER_SPECULAR)] = PixelLayer(0.0, packed.z, packed.w);
}

fn read_first_hit(pixel: vec2u) -> Hit {
    return hit_in_layers(pixel_layers[pixel_index(pixel, LAYER_DIFFUSE)], pixel_layers[pixel_index(pixel, LAYER_SPECULAR)]);
}
