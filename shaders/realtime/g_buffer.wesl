// Splits each pixel into its two layers. Smooth surfaces are followed here, at the picture's own size and with no
// randomness, so that what they show stays sharp.

import package::bsdf::bsdf::{
    Bsdf, BsdfAlbedo, BsdfSample, LOBE_STRAIGHT, PART_DIFFUSE, PART_SPECULAR, bsdf_albedo, bsdf_is_delta, bsdf_restrict,
    bsdf_sample,
};
import package::core::math::{FAR, NONE, luminance, square};
import package::core::packing::pack_color;
import package::core::random::unit_float;
import package::core::ray::{Hit, RAY_FROM_CAMERA, RAY_TAKES_ANY, SEED_MEETS_ANY_ALPHA, beyond};
import package::core::sampler::{DIMENSION_LIGHT, pixel_sampler, sample_bits, sample_pair};
import package::lights::key_light::{has_key_light, key_light};
import package::lights::lamp::past_clouds;
import package::media::stack::OUTSIDE;
import package::path::counters::count_rays;
import package::path::direct::{rounds_terminator, shadow_ray};
import package::path::emission::{add_light, add_ray_emission, add_unlit, emitted_radiance, ray_emission};
import package::path::ground::ground_visibility;
@if(particles) import package::path::particles::{dim_by_particles, particles_along};
import package::path::scatter::{pass_glass, pass_through, scatter};
import package::path::shadow::segment_transmittance;
import package::path::soft_light::disc_response;
import package::path::state::{
    MAX_PANES, Path, may_scatter, media_of, sees_backdrop, start_path, to_half_floats, transport,
};
import package::path::tasks::take_task;
import package::path::vertex::{PathVertex, reach_vertex};
import package::post::motion::motion_texel;
import package::raster::frame::frame_noise;
import package::raster::sun_shadow::{sun_tint, sun_visibility};
import package::raster::unshadowed::unshadowed_light;
import package::realtime::frame::{
    Guide, KIND_PLAIN, KIND_REPLACED, KIND_TRANSLUCENT, LAYER_DIFFUSE, LAYER_SPECULAR, PART_WHOLE, PixelLayer,
    frame, hit_in_layers, pack_traits, pixel_index, pixel_of, primary_ray, texel_index, texel_of,
};
import package::realtime::primary::{write_first_hit, written_layers};
import package::realtime::shading_point::{ShadingPoint, new_shading_point, pack_details};
import package::realtime::tiles::{begin_tile, list_tile, listed_pixel, listed_tasks};
import package::scene::geometry::{INSTANCE_GLAZED, INSTANCE_SHAPE, instances};
import package::scene::ground::{GroundPoint, ground, ground_reflection_ray, intersect_ground};
import package::scene::material::record::{MATERIAL_UNLIT, material_is, materials};
import package::scene::material::resolve::opacity_at;
import package::scene::motion::{previous_position, previous_view};
import package::scene::particle::particle_tree;
import package::scene::surface::surface_along;
import package::scene::view::{view, view_cone};
import package::trace::candidate::is_blended;
import package::trace::tracer::trace_closest;

var<storage, read_write> written_guides: array<Guide>;
var<storage, read_write> written_shading_points: array<ShadingPoint>;
// The light that needs no filter, and alpha.
var emitted_output: texture_storage_2d<rgba16float, write>;
var realtime_motion_output: texture_storage_2d<rgba16float, write>;
var key_samples_output: texture_storage_2d<rgba32uint, write>;
var direct_modulations_output: texture_storage_2d<rg32uint, write>;
// The light of the particles beyond the first surface, and the logarithm of that surface's depth.
var particle_sight_output: texture_storage_2d<rgba16float, write>;

// In bounces. Panes are none.
const LONGEST_CHAIN = 10u;
// In place of a distance.
const NEEDS_RAYS = -FAR;

// A path from the camera through smooth surfaces.
struct SpecularChain {
    hit: Hit,
    // The length of the rays before this one.
    travelled: f32,
    // Turns directions at its end into those that the camera sees.
    unfolding: mat3x3f,
    // It has not yet met the surface where the layers part.
    undivided: bool,
    // What it shows is blended with what lies behind.
    is_veil: bool,
    // Its throughput just past the glass where the layers parted, or 0.
    entered: vec3f,
}

// The ways on from a surface whose specular part is smooth. Weights are the light that each carries.
struct Branches {
    exist: bool,
    reflected: BsdfSample,
    transmitted: BsdfSample,
}

var<private> this_pixel: vec2u;
var<private> first_hit: Hit;
var<private> emitted_light: vec4f;
// Where the picture's main feature is, and where it was.
var<private> apparent: array<vec4f, 2>;
var<private> apparent_weight: f32;
var<private> is_dispersed: bool;
// The one that is being followed, and those whose chains have ended at a surface to be lit.
var<private> channel: vec3f;
var<private> lit_channels: vec3f;
var<private> reflected_from_within: vec3f;
var<private> sight_of_particles: vec4f;
var<private> chain_particles: vec3f;
var<private> key_sample: vec4u;
var<private> direct_modulations: array<u32, 2>;

// Most pixels need no further ray, and run far faster in a kernel that holds no tracer. It marks the others.
@compute @workgroup_size(8, 8)
fn fill_g_buffer(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    begin_tile(thread);
    if all(id.xy < view.size) {
        fill_pixel(id.xy);
    }
}

@if(follows_mirrors)
@compute @workgroup_size(64)
fn follow_mirrors(@builtin(workgroup_id) group: vec3u) {
    for (var task = take_task(listed_tasks()); task != NONE; task = take_task(listed_tasks())) {
        let pixel = listed_pixel(task);
        if all(pixel < view.size) && written_layers[pixel_index(pixel, LAYER_DIFFUSE)].distance == NEEDS_RAYS {
            fill_pixel(pixel);
        }
    }
    count_rays(group.x);
}

fn fill_pixel(pixel: vec2u) {
    this_pixel = pixel;
    first_hit = hit_in_layers(written_layers[pixel_index(pixel, LAYER_DIFFUSE)], written_layers[pixel_index(pixel, LAYER_SPECULAR)]);
    let ray = primary_ray(pixel);
    emitted_light = vec4f(0.0, 0.0, 0.0, 1.0);
    @if(particles) { sight_of_particles = vec4f(0.0, 0.0, 0.0, log2(FAR)); }
    apparent = array(vec4f(ray.direction, 0.0), vec4f(ray.direction, 0.0));
    apparent_weight = 0.0;
    is_dispersed = false;
    lit_channels = vec3f(0.0);
    reflected_from_within = vec3f(0.0);
    key_sample = vec4u(0u);
    direct_modulations = array(0u, 0u);
    // The diffuse layer's chain is followed for each channel if it meets dispersion, and else just once.
    for (var turn = 0u; turn <= 3u; turn = select(max(turn + 1u, 3u), turn + 1u, is_dispersed)) {
        var path = start_path(ray, view_cone(view, 0.5), pixel_sampler(pixel, transport.seed, frame.index));
        path.ray.seed = sample_bits(path.sequence, 0u);
        // Green comes last, so that its surface is the one that is lit.
        channel = vec3f(vec3u(turn) == vec3u(0u, 2u, 1u));
        @if(volumes) {
            path.wavelength = vec4f(610.0, 465.0, 550.0, 550.0)[turn];
            path.media = transport.camera_media;
        }
        let layer = turn / 3u;
        let wrote_both = follow(&path, layer);
        let share = select(vec4f(1.0), vec4f(channel, channel.g), is_dispersed && layer == LAYER_DIFFUSE);
        emitted_light += share * vec4f(path.radiance, path.alpha - 1.0);
        @if(particles) {
            sight_of_particles += share * vec4f(chain_particles, 0.0);
            chain_particles = vec3f(0.0);
        }
        if wrote_both {
            break;
        }
    }
    textureStore(emitted_output, pixel, to_half_floats(emitted_light));
    @if(particles)
    if particle_tree.count > 0u {
        textureStore(particle_sight_output, pixel, to_half_floats(sight_of_particles));
    }
    textureStore(realtime_motion_output, pixel, motion_texel(view, previous_view, apparent[0], apparent[1]));
    @if(raster_mode) textureStore(direct_modulations_output, pixel, vec4u(direct_modulations[0], direct_modulations[1], 0u, 0u));
    @if(!sun_cascades)
    if has_key_light() {
        textureStore(key_samples_output, pixel, key_sample);
    }
}

// Returns whether it settled the other layer too.
fn follow(path: ptr<function, Path>, layer: u32) -> bool {
    let identity = mat3x3f(1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0);
    var chain = SpecularChain(first_hit, 0.0, identity, true, false, vec3f(0.0));
    for (var step = 0u; step <= MAX_PANES; step++) {
        // Within a blended solid, only the tracer knows the way out.
        let meets_any_alpha = step == 0u || media_of(*path).x == NONE;
        // To carry on from a surface that may tie with others, the ray needs the tracer's own distance.
        if step > 0u || may_tie(chain.hit) {
            @if(follows_mirrors) {
                var ray = path.ray;
                ray.seed = select(ray.seed, SEED_MEETS_ANY_ALPHA, meets_any_alpha);
                chain.hit = trace_closest(ray);
            }
            @if(!follows_mirrors) return leave_for_rays();
        }
        @if(particles && follows_mirrors)
        if step > 0u {
            let found = particles_along(*path, chain.hit);
            chain_particles += path.throughput * found.rgb * f32(layer == LAYER_DIFFUSE || !chain.undivided);
            dim_by_particles(path, found.a);
        }
        // FXC crashes if this is within the next block.
        @if(ground && !follows_mirrors)
        if chain.hit.instance == NONE && sees_backdrop(*path) && intersect_ground(path.ray).weight > 0.0 {
            return leave_for_rays();
        }
        if chain.hit.instance == NONE {
            var light = ray_emission(*path, chain.hit);
            var goes_on = false;
            @if(ground && follows_mirrors) {
                let point = intersect_ground(path.ray);
                if sees_backdrop(*path) && point.weight > 0.0 {
                    light *= cross_ground(path, &chain, point, &goes_on);
                }
            }
            if layer == LAYER_DIFFUSE || !chain.undivided {
                add_light(path, light);
            }
            if goes_on {
                continue;
            }
            break;
        }
        let surface = surface_along(path.ray, chain.hit);
        let toward_viewer = -path.ray.direction;
        var opacity = 1.0;
        if step == 0u {
            chain.hit.distance = select(chain.hit.distance, dot(path.ray.origin - surface.position, toward_viewer), chain.hit.distance >= FAR);
            apparent = array(vec4f(surface.position, 1.0), vec4f(previous_position(chain.hit, surface.position), 1.0));
            @if(particles) { sight_of_particles.a = log2(max(dot(surface.position - view.position, view.forward), 1e-20)); }
        }
        @if(cut_outs)
        if meets_any_alpha {
            opacity = opacity_at(surface);
        }
        // The first blended surface that needs light gets a layer. Those behind it are there by chance.
        if opacity < 1.0 && !material_is(surface.material, MATERIAL_UNLIT) {
            var is_there = unit_float(sample_bits(path.sequence, step)) < opacity;
            if chain.undivided {
                is_there = layer == LAYER_SPECULAR;
                path.throughput *= select(1.0 - opacity, opacity, is_there);
                chain.undivided = false;
                chain.is_veil = is_there;
            }
            opacity = 1.0;
            if !is_there {
                path.ray = beyond(path.ray, chain.hit);
                continue;
            }
        }
        add_ray_emission(path, chain.hit);

        var vertex: PathVertex;
        if !reach_vertex(path, chain.hit, surface, &vertex) {
            pass_through(path, chain.hit);
            continue;
        }
        @if(unlit)
        if opacity < 1.0 {
            path.radiance += path.throughput * vertex.material.base_color * opacity * f32(layer == LAYER_DIFFUSE || !chain.undivided);
            path.throughput *= 1.0 - opacity;
            pass_through(path, chain.hit);
            continue;
        }
        if add_unlit(path, vertex) {
            break;
        }
        @if(dispersion) { is_dispersed |= layer == LAYER_DIFFUSE && vertex.material.solid && materials[surface.material].dispersion > 0.0; }
        if layer == LAYER_DIFFUSE || !chain.undivided {
            path.radiance += path.throughput * emitted_radiance(vertex);
        }

        let albedo = bsdf_albedo(vertex.bsdf);
        let branches = smooth_branches(vertex.bsdf);
        let is_matte = any(albedo.diffuse > vec3f(0.0));
        let follows = branches.exist && may_scatter(*path) && path.bounces < LONGEST_CHAIN;
        var branch = branches.reflected;
        // How much of the diffuse and the specular part is lit here.
        var parts = vec2f(0.0);
        if !chain.undivided {
            parts = vec2f(f32(!follows || is_matte));
            if parts.x == 0.0 {
                branch = brighter_branch(*path, chain, branches);
            }
        } else if !follows || (is_matte && branches.transmitted.transmitted) {
            parts = vec2f(1.0);
        } else if layer == LAYER_DIFFUSE {
            parts.x = f32(is_matte);
            branch = branches.transmitted;
            chain.entered = path.throughput * branch.weight;
        } else {
            branch.weight += reflected_from_within / max(path.throughput, vec3f(1e-6));
        }
        if parts.x > 0.0 {
            return end_chain(*path, chain, layer, vertex, parts.y > 0.0);
        }
        if !extend_chain(path, &chain, branch, vertex) {
            break;
        }
    }
    if layer == LAYER_SPECULAR || all(lit_channels == vec3f(0.0)) {
        write_nothing(layer);
    }
    if chain.undivided {
        write_nothing(LAYER_SPECULAR);
    }
    return chain.undivided;
}

fn may_tie(hit: Hit) -> bool {
    @if(glazing || cut_outs)
    if hit.instance != NONE && (instances[hit.instance].flags & INSTANCE_SHAPE) == 0u {
        return (instances[hit.instance].flags & INSTANCE_GLAZED) != 0u || is_blended(hit.instance);
    }
    return false;
}

fn leave_for_rays() -> bool {
    write_first_hit(this_pixel, first_hit, NEEDS_RAYS);
    list_tile(this_pixel / 8u);
    return true;
}

// Returns how much of the backdrop shows. The chain goes on if the shadow catcher reflects something.
fn cross_ground(path: ptr<function, Path>, chain: ptr<function, SpecularChain>, point: GroundPoint, goes_on: ptr<function, bool>) -> f32 {
    let shown = ground_visibility(point, sample_pair(path.sequence, DIMENSION_LIGHT));
    if (path.ray.flags & RAY_FROM_CAMERA) != 0u && path.panes == 0u {
        apparent = array(vec4f(point.position, 1.0), vec4f(point.position, 1.0));
    }
    @if(ground_reflects) {
        let reflected = ground_reflection_ray(path.ray, point);
        if trace_closest(reflected).instance != NONE {
            chain.travelled += distance(path.ray.origin, point.position);
            chain.unfolding[1] *= -1.0;
            path.ray = reflected;
            path.throughput *= ground.reflection * point.weight;
            *goes_on = true;
            return shown * (1.0 - ground.reflection * point.weight);
        }
    }
    return shown;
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

// Past the first surface, one way must stand in for both. What glass reflects back joins the first surface's
// reflection instead, as it does in a pane.
fn brighter_branch(path: Path, chain: SpecularChain, branches: Branches) -> BsdfSample {
    var branch = branches.reflected;
    if luminance(branches.transmitted.weight) > luminance(branch.weight) {
        branch = branches.transmitted;
        if any(chain.entered > vec3f(0.0)) {
            let way_back = path.throughput / max(chain.entered, vec3f(1e-6));
            reflected_from_within += path.throughput * branches.reflected.weight * way_back * select(vec3f(1.0), channel, is_dispersed);
            return branch;
        }
    }
    branch.weight = branches.reflected.weight + branches.transmitted.weight;
    return branch;
}

fn extend_chain(path: ptr<function, Path>, chain: ptr<function, SpecularChain>, branch: BsdfSample, vertex: PathVertex) -> bool {
    chain.undivided = false;
    path.throughput *= branch.weight;
    if all(path.throughput == vec3f(0.0)) {
        return false;
    }
    if branch.kind == LOBE_STRAIGHT {
        return pass_glass(path, chain.hit, vertex);
    }
    let normal = vertex.material.normal;
    if !branch.transmitted {
        let turned = chain.unfolding * normal;
        chain.unfolding -= 2.0 * mat3x3f(turned * normal.x, turned * normal.y, turned * normal.z);
    }
    // What a curved or refracting surface shows does not move like a thing behind it.
    if branch.transmitted || dot(normal, vertex.material.geometric_normal) < 0.99999 {
        apparent_weight = max(apparent_weight, luminance(path.throughput));
    }
    chain.travelled += chain.hit.distance;
    scatter(path, vertex, branch);
    path.ray.flags &= ~RAY_TAKES_ANY;
    return true;
}

// Returns whether the surface takes both layers.
fn end_chain(path: Path, chain: SpecularChain, layer: u32, vertex: PathVertex, has_specular: bool) -> bool {
    var kind = select(KIND_PLAIN, KIND_TRANSLUCENT, chain.is_veil || vertex.material.transmission > 0.0);
    kind = select(kind, KIND_REPLACED, chain.travelled > 0.0);
    var ambient = bsdf_albedo(vertex.bsdf);
    var direct = ambient;
    var direct_scale = 1.0;
    if kind == KIND_PLAIN {
        if has_key_light() {
            add_key_light(path.throughput, vertex, has_specular);
        }
        @if(raster_mode) {
            let unshadowed = unshadowed_light(vertex);
            ambient = unshadowed.ambient_shape;
            direct = unshadowed.direct;
            direct_scale = transport.storage_scale;
        }
    }
    var kept = path.throughput;
    if is_dispersed && layer == LAYER_DIFFUSE {
        lit_channels += channel;
        kept *= lit_channels;
    }
    let takes_both = chain.undivided && has_specular;
    for (var each = layer; each <= select(layer, LAYER_SPECULAR, takes_both); each++) {
        let part = select(PART_WHOLE, select(PART_DIFFUSE, PART_SPECULAR, each == LAYER_SPECULAR), chain.undivided);
        write_layer(path, chain, each, part, kind, vertex, kept * share_of(ambient, part));
        direct_modulations[each] = pack_color(kept * share_of(direct, part) * direct_scale);
    }
    return takes_both;
}

fn share_of(parts: BsdfAlbedo, part: u32) -> vec3f {
    return parts.diffuse * f32(part != PART_SPECULAR) + parts.specular * f32(part != PART_DIFFUSE);
}

fn add_key_light(throughput: vec3f, vertex: PathVertex, has_specular: bool) {
    let value = disc_response(vertex, key_light.direction, square(key_light.radius));
    let irradiance = key_light.irradiance * past_clouds(key_light.lamp, vertex.surface.position);
    let light = throughput * irradiance * (value.diffuse + value.specular * f32(has_specular));
    if !any(light > vec3f(0.0)) {
        return;
    }
    let surface = vertex.surface;
    let ray = shadow_ray(surface, key_light.direction, FAR, 0u);
    @if(sun_cascades) {
        var normal = faceForward(surface.geometric_normal, -ray.direction, surface.geometric_normal);
        normal = select(normal, sign(surface.bulge) * surface.normal, rounds_terminator(surface, ray.direction));
        let visible = sun_visibility(ray.origin, normal, frame_noise(vec2f(this_pixel))) * sun_tint(ray.origin);
        emitted_light += vec4f(light * visible * segment_transmittance(ray, FAR, OUTSIDE), 0.0);
    }
    @if(!sun_cascades) { key_sample = vec4u(bitcast<vec3u>(ray.origin), pack_color(light * transport.storage_scale)); }
}

fn write_layer(path: Path, chain: SpecularChain, layer: u32, part: u32, kind: u32, vertex: PathVertex, modulation: vec3f) {
    let importance = luminance(path.throughput * share_of(bsdf_albedo(vertex.bsdf), part));
    if !(importance > 0.0) {
        write_nothing(layer);
        return;
    }
    let ray = primary_ray(this_pixel);
    let distance = chain.travelled + chain.hit.distance;
    let position = ray.origin + ray.direction * distance;
    let previous = position + chain.unfolding * (previous_position(chain.hit, vertex.surface.position) - vertex.surface.position);
    if importance > apparent_weight {
        apparent = array(vec4f(position, 1.0), vec4f(previous, 1.0));
        apparent_weight = importance;
    }
    let roughness = select(1.0, vertex.material.roughness, part == PART_SPECULAR);
    let traits = pack_traits(chain.unfolding * vertex.material.normal, roughness, kind);
    written_layers[pixel_index(this_pixel, layer)] = PixelLayer(distance, traits, pack_color(modulation));

    let texel = texel_of(this_pixel);
    if all(pixel_of(texel) == this_pixel) {
        let details = pack_details(part, path.bounces, importance, media_of(path));
        written_guides[texel_index(texel, layer)] = Guide(position, traits);
        written_shading_points[texel_index(texel, layer)] =
            new_shading_point(chain.hit, -path.ray.direction, details, position, previous, vertex.beam_width);
    }
}

fn write_nothing(layer: u32) {
    written_layers[pixel_index(this_pixel, layer)] = PixelLayer();
    let texel = texel_of(this_pixel);
    if all(pixel_of(texel) == this_pixel) {
        written_guides[texel_index(texel, layer)] = Guide();
    }
}
