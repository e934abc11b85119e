// Splits each pixel into its two layers. Smooth surfaces are followed here, at the picture's own size and with no
// randomness, so that what they show stays sharp.

import package::material::bsdf::{
    Bsdf, BsdfSample, LOBE_STRAIGHT, PART_DIFFUSE, PART_SPECULAR, bsdf_albedo, bsdf_emission_scale, bsdf_is_delta,
    bsdf_prepare, bsdf_restrict, bsdf_sample,
};
import package::material::parameters::Material;
import package::material::record::{MATERIAL_UNLIT, material_is};
import package::material::resolve::{emission_at, opacity_at, resolve_material};
import package::math::{FAR, NONE, luminance};
import package::post::motion::motion_texel;
import package::realtime::frame::{
    Guide, LAYER_DIFFUSE, LAYER_SPECULAR, PART_WHOLE, PixelLayer, Site, frame, pack_hit, pack_traits, pixel_index,
    pixel_of, primary_ray, texel_index, texel_of, unpack_hit,
};
import package::realtime::tiles::{begin_tile, list_tile, listed_tile};
import package::scene::motion::{previous_position, previous_view};
import package::scene::surface::{SurfacePoint, surface_at};
import package::scene::view::{view, view_cone};
import package::trace::ray::{Hit, beyond};
import package::trace::tracer::trace_closest;
import package::transport::bounce::{cross_volume, gather_along_ray, pass_through, scatter};
import package::transport::counters::count_rays;
import package::transport::media::{enter_medium, leave_medium};
import package::transport::path::{Path, start_path, transport};
import package::transport::sampler::{pixel_sampler, sample_bits};

var<storage> first_hits: array<vec4u>;
var<storage, read_write> written_layers: array<PixelLayer>;
var<storage, read_write> written_guides: array<Guide>;
var<storage, read_write> written_sites: array<Site>;
// The light that needs no filter, and alpha.
var emitted_output: texture_storage_2d<rgba16float, write>;
var realtime_motion_output: texture_storage_2d<rgba16float, write>;

const LONGEST_WALK = 10u;
// In place of a distance.
const NEEDS_RAYS = -FAR;
// In nanometres. Given to a path from the start, it keeps dispersion from splitting it.
const SODIUM_YELLOW = 587.6;

// A walk from the camera through smooth surfaces.
struct Walk {
    hit: Hit,
    // The length of the rays before this one.
    travelled: f32,
    // Turns directions at the walk's end into those that the camera sees.
    unfolding: mat3x3f,
    // It has not yet met the surface where the layers part.
    undivided: bool,
}

// The ways on from a surface whose specular part is smooth. Weights are the light that each carries.
struct Branches {
    exist: bool,
    reflected: BsdfSample,
    transmitted: BsdfSample,
}

var<private> this_pixel: vec2u;
var<private> emitted_light: vec4f;
// Where the picture's main feature is, and where it was.
var<private> apparent: array<vec4f, 2>;
var<private> apparent_weight: f32;

// Most pixels need no further ray, and run far faster in a kernel that holds no tracer. It marks the others.
@compute @workgroup_size(8, 8)
fn fill_g_buffer(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    begin_tile(thread);
    if all(id.xy < view.size) {
        fill_pixel(id.xy);
    }
}

@if(walks)
@compute @workgroup_size(8, 8)
fn follow_mirrors(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let pixel = 8u * listed_tile(group.xy) + thread.xy;
    if all(pixel < view.size) && written_layers[pixel_index(pixel, LAYER_DIFFUSE)].distance == NEEDS_RAYS {
        fill_pixel(pixel);
        count_rays(pixel);
    }
}

fn fill_pixel(pixel: vec2u) {
    this_pixel = pixel;
    let ray = primary_ray(pixel);
    emitted_light = vec4f(0.0, 0.0, 0.0, 1.0);
    apparent = array(vec4f(ray.direction, 0.0), vec4f(ray.direction, 0.0));
    for (var layer = LAYER_DIFFUSE; layer <= LAYER_SPECULAR; layer++) {
        var path = start_path(ray, view_cone(view, 0.5), pixel_sampler(pixel, transport.seed, frame.index));
        path.ray.seed = sample_bits(path.sequence, 0u);
        path.wavelength = SODIUM_YELLOW;
        let wrote_both = follow(&path, layer);
        emitted_light += vec4f(path.radiance, 0.0);
        if wrote_both {
            break;
        }
    }
    textureStore(emitted_output, pixel, min(emitted_light, vec4f(60000.0)));
    textureStore(realtime_motion_output, pixel, motion_texel(view, previous_view, apparent[0], apparent[1]));
}

// Returns whether it settled the other layer too.
fn follow(path: ptr<function, Path>, layer: u32) -> bool {
    let identity = mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0);
    var walk = Walk(unpack_hit(first_hits[pixel_index(this_pixel, 0u)], FAR), 0.0, identity, true);
    var opacity = 0.0;
    for (var step = 0u; step <= LONGEST_WALK; step++) {
        if step > 0u {
            @if(walks)
            walk.hit = trace_closest(path.ray);
            @if(!walks) {
                written_layers[pixel_index(this_pixel, LAYER_DIFFUSE)].distance = NEEDS_RAYS;
                list_tile(this_pixel / 8u);
                return true;
            }
        }
        if walk.hit.instance == NONE {
            gather_along_ray(path, walk.hit);
            emitted_light.a = min(emitted_light.a, max(path.alpha, opacity));
            break;
        }
        let surface = surface_at(walk.hit);
        let toward_viewer = -path.ray.direction;
        if step == 0u {
            walk.hit.distance = dot(path.ray.origin - surface.position, toward_viewer);
            apparent = array(vec4f(surface.position, 1.0), vec4f(previous_position(walk.hit), 1.0));
            opacity = 1.0;
            @if(cut_outs)
            opacity = opacity_at(surface);
        }
        if step == 0u && opacity < 1.0 {
            walk.undivided = false;
            path.throughput *= select(1.0 - opacity, opacity, layer == LAYER_SPECULAR);
            if layer == LAYER_DIFFUSE {
                path.ray = beyond(path.ray, walk.hit);
                continue;
            }
        }
        gather_along_ray(path, walk.hit);

        var material = resolve_material(surface, toward_viewer, path.cone.width + path.cone.spread * walk.hit.distance);
        @if(volumes)
        if !cross_volume(path, walk.hit, surface.material, &material) {
            pass_through(path, walk.hit);
            continue;
        }
        if material_is(surface.material, MATERIAL_UNLIT) {
            path.radiance += path.throughput * material.base_color;
            break;
        }
        let bsdf = bsdf_prepare(material, toward_viewer);
        if layer == LAYER_DIFFUSE || !walk.undivided {
            path.radiance += path.throughput * glow_at(surface, bsdf);
        }

        let albedo = bsdf_albedo(bsdf);
        let branches = smooth_branches(bsdf);
        let is_matte = any(albedo.diffuse > vec3f(0.0));
        let follows = branches.exist && path.bounces < transport.bounces && step < LONGEST_WALK;
        var way = branches.reflected;
        if !walk.undivided {
            if !follows || is_matte {
                write_layer(*path, walk, layer, PART_WHOLE, surface, material, albedo.diffuse + albedo.specular);
                return false;
            }
            // The brighter way stands in for both.
            if luminance(branches.transmitted.weight) > luminance(way.weight) {
                way = branches.transmitted;
            }
            way.weight = branches.reflected.weight + branches.transmitted.weight;
        } else if !follows || (is_matte && branches.transmitted.transmitted) {
            write_layer(*path, walk, LAYER_DIFFUSE, PART_DIFFUSE, surface, material, albedo.diffuse);
            write_layer(*path, walk, LAYER_SPECULAR, PART_SPECULAR, surface, material, albedo.specular);
            return true;
        } else if layer == LAYER_DIFFUSE {
            if is_matte {
                write_layer(*path, walk, layer, PART_DIFFUSE, surface, material, albedo.diffuse);
                return false;
            }
            way = branches.transmitted;
        }
        if !take(path, &walk, way, surface, material) {
            break;
        }
    }
    write_nothing(layer);
    if walk.undivided {
        write_nothing(LAYER_SPECULAR);
    }
    return walk.undivided;
}

fn glow_at(surface: SurfacePoint, bsdf: Bsdf) -> vec3f {
    @if(emitters || procedural)
    return emission_at(surface, bsdf.view) * bsdf_emission_scale(bsdf);
    @if(!emitters && !procedural)
    return vec3f(0.0);
}

// The first and the last lobe that the material can pick, if they are smooth and it has no other.
fn smooth_branches(bsdf: Bsdf) -> Branches {
    var branches: Branches;
    let gloss = bsdf_restrict(bsdf, PART_SPECULAR);
    if any(bsdf_albedo(bsdf).specular > vec3f(0.0)) && bsdf_is_delta(gloss) {
        let first = bsdf_sample(gloss, vec3f(0.0));
        if !first.transmitted {
            branches.reflected = first;
        }
        @if(transmission) {
            let last = bsdf_sample(gloss, vec3f(0.0, 0.0, 0.99999));
            if last.transmitted {
                branches.transmitted = last;
            }
        }
        branches.reflected.weight *= branches.reflected.pdf;
        branches.transmitted.weight *= branches.transmitted.pdf;
        branches.exist = branches.reflected.pdf + branches.transmitted.pdf > 0.999;
    }
    return branches;
}

fn take(path: ptr<function, Path>, walk: ptr<function, Walk>, way: BsdfSample, surface: SurfacePoint, material: Material) -> bool {
    walk.undivided = false;
    path.throughput *= way.weight;
    if all(path.throughput == vec3f(0.0)) {
        return false;
    }
    if way.kind == LOBE_STRAIGHT {
        return pass_through(path, walk.hit);
    }
    if !way.transmitted {
        let turned = walk.unfolding * material.normal;
        walk.unfolding -= 2.0 * mat3x3f(turned * material.normal.x, turned * material.normal.y, turned * material.normal.z);
    } else if material.solid {
        let media = path.media;
        path.media = select(leave_medium(media, surface.material), enter_medium(media, surface.material), material.front);
    }
    // What a curved or refracting surface shows does not move like a thing behind it.
    if way.transmitted || dot(material.normal, material.geometric_normal) < 0.99999 {
        apparent_weight = max(apparent_weight, luminance(path.throughput));
    }
    walk.travelled += walk.hit.distance;
    path.cone.width += path.cone.spread * walk.hit.distance;
    scatter(path, surface, way);
    path.ray.flags = 0u;
    return true;
}

fn write_layer(path: Path, walk: Walk, layer: u32, part: u32, surface: SurfacePoint, material: Material, albedo: vec3f) {
    let modulation = path.throughput * albedo;
    let importance = luminance(modulation);
    if !(importance > 0.0) {
        write_nothing(layer);
        return;
    }
    let ray = primary_ray(this_pixel);
    let distance = walk.travelled + walk.hit.distance;
    let position = ray.origin + ray.direction * distance;
    let previous = position + walk.unfolding * (previous_position(walk.hit) - surface.position);
    if importance > apparent_weight {
        apparent = array(vec4f(position, 1.0), vec4f(previous, 1.0));
        apparent_weight = importance;
    }
    let roughness = select(1.0, material.roughness, part == PART_SPECULAR);
    let traits = pack_traits(walk.unfolding * material.normal, roughness, walk.travelled > 0.0);
    let packed = vec2u(pack2x16float(modulation.rg), pack2x16float(modulation.bb));
    written_layers[pixel_index(this_pixel, layer)] = PixelLayer(distance, traits, packed);

    let texel = texel_of(this_pixel);
    if all(pixel_of(texel) == this_pixel) {
        let width = path.cone.width + path.cone.spread * walk.hit.distance;
        let info = part | (path.bounces << 8u);
        written_guides[texel_index(texel, layer)] = Guide(position, traits);
        written_sites[texel_index(texel, layer)] =
            Site(pack_hit(walk.hit), -path.ray.direction, info, previous, pack2x16float(vec2f(width, importance)));
    }
}

fn write_nothing(layer: u32) {
    written_layers[pixel_index(this_pixel, layer)] = PixelLayer();
    let texel = texel_of(this_pixel);
    if all(pixel_of(texel) == this_pixel) {
        written_guides[texel_index(texel, layer)] = Guide();
    }
}
