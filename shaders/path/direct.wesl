// Next-event estimation: the light that a vertex gets straight from a sampled light.

import package::bsdf::bsdf::{BsdfValue, bsdf_evaluate};
import package::bsdf::specular::glass_reflectance;
import package::core::math::{FAR, PI, luminance, max_component};
import package::core::random::{hash, unit_float};
import package::core::ray::{RAY_DIFFUSE, RAY_SPECULAR, Ray};
import package::core::sampler::{DIMENSION_LIGHT, sample_bits, sample_pair};
import package::lights::lighting::{LightSample, LightSampleContext, caustic_share, mis_weight};
import package::lights::select::{GROUP_EMITTERS, LightChoice, choose_light, group_chances, sample_choice, shadow_flags};
import package::media::stack::{Media, OUTSIDE};
@if(guiding) import package::path::guiding::choose_portal_or_light;
@if(polarized) import package::path::polarization::polarize_value;
import package::path::scatter::ends_caustic;
import package::path::state::{
    PATH_SAMPLES_LIGHTS, Path, add_radiance, media_of, path_is, radiance_scale, sees_backdrop, transport,
    vertex_dimension,
};
import package::path::throughput::{Throughput, apply_throughput, scale_throughput};
import package::path::vertex::{PathVertex, is_translucent, leaves_dense_medium, light_context, media_toward};
import package::scene::material::interior::mean_reflectance;
import package::scene::surface_point::{SurfacePoint, leave_surface};

// A sampled light, still to be checked for shadow.
struct ShadowRay {
    ray: Ray,
    light: vec3f,
    bounces: u32,
    @if(volumes) media: Media,
    // What it takes from the path's alpha.
    @if(ground) transparency: f32,
}

struct ChosenLight {
    choice: LightChoice,
    sample: LightSample,
}

fn is_lit(shadow: ShadowRay) -> bool {
    @if(ground) if shadow.transparency > 0.0 { return true; }
    return any(shadow.light > vec3f(0.0));
}

fn shadow_media(shadow: ShadowRay) -> Media {
    @if(volumes) return shadow.media;
    @if(!volumes) return OUTSIDE;
}

fn add_direct_light(path: ptr<function, Path>, shadow: ShadowRay, transmittance: vec3f) {
    add_radiance(path, shadow.bounces, shadow.light * transmittance);
    @if(ground) { path.alpha -= shadow.transparency * luminance(transmittance); }
}

// Over this range of cosines, a shadow ray's start sinks from the smooth surface back to the triangle.
const TERMINATOR_WIDTH = 0.1;

fn surface_light_context(path: Path, vertex: PathVertex) -> LightSampleContext {
    let context = light_context(vertex);
    return LightSampleContext(context.position, context.normal * f32(!leaves_dense_medium(path, vertex)));
}

fn sample_path_light(path: Path, context: LightSampleContext) -> ChosenLight {
    let choice = choose_light(group_chances(context), context, sample_pair(path.sequence, vertex_dimension(path, DIMENSION_LIGHT)));
    return ChosenLight(choice, sample_choice(choice, context.position));
}

fn light_surface(path: Path, vertex: PathVertex, chosen: ChosenLight) -> ShadowRay {
    let leaves = leaves_dense_medium(path, vertex);
    var choice = chosen.choice;
    var sample = chosen.sample;
    @if(guiding)
    if !leaves {
        sample = choose_portal_or_light(path, vertex, light_context(vertex), &choice, sample);
    }
    if all(sample.weighted_radiance == vec3f(0.0)) {
        return ShadowRay();
    }
    var shadow = aim_shadow(path, vertex.surface, media_toward(media_of(path), vertex, sample.direction), choice, sample);
    var value = value_toward(path.throughput, vertex, sample.direction);
    let is_behind = dot(sample.direction, vertex.material.geometric_normal) < 0.0;
    // Through rough glass, the backdrop is in front of the environment and the suns.
    @if(backdrop) let hides_backdrop = sees_backdrop(path) && transport.glass_shows_backdrop != 0u && sample.distance >= FAR;
    @if(!backdrop) let hides_backdrop = false;
    // The last vertex's shadow ray has passed this glass already.
    @if(blurs_caustics) let is_passed = path_is(path, PATH_SAMPLES_LIGHTS);
    @if(!blurs_caustics) let is_passed = false;
    if is_behind && (hides_backdrop || is_passed || leaves) {
        value.specular = vec3f(0.0);
        @if(caustics) { value.sharp = vec4f(0.0); }
    }
    @if(caustics)
    if ends_caustic(path, vertex.surface.material) {
        value.sharp = vec4f(0.0);
    }
    // A highlight is a reflection, so what hides it is what reflections see.
    @if(ray_masks) {
        var gloss = luminance(value.specular);
        @if(caustics) { gloss += luminance(value.sharp.rgb); }
        if unit_float(hash(shadow.ray.seed)) * (luminance(value.diffuse) + gloss) < gloss {
            shadow.ray.flags ^= RAY_DIFFUSE | RAY_SPECULAR;
        }
    }
    var light = weigh_light(path.throughput, value, sample);
    @if(random_walks && transmission)
    if leaves && is_behind {
        let lobe = caustic_share(sample.pdf) * exit_lobe(vertex, sample.direction);
        light += apply_throughput(scale_throughput(path.throughput, lobe), sample.weighted_radiance);
    }
    shadow.light *= light;
    return shadow;
}

// Its light is still to be multiplied by the sample's.
fn aim_shadow(path: Path, surface: SurfacePoint, media: Media, choice: LightChoice, sample: LightSample) -> ShadowRay {
    var shadow: ShadowRay;
    let seed = sample_bits(path.sequence, vertex_dimension(path, DIMENSION_LIGHT));
    shadow.ray = shadow_ray(surface, sample.direction, sample.distance, seed);
    @if(unlit || ray_masks) { shadow.ray.flags |= shadow_flags(choice.group); }
    shadow.light = vec3f(select(radiance_scale(media), 1.0, choice.group == GROUP_EMITTERS));
    shadow.bounces = path.bounces + 1u;
    @if(volumes) { shadow.media = media; }
    return shadow;
}

// How even light from inside spreads once it is through the boundary.
@if(transmission)
fn exit_lobe(vertex: PathVertex, toward_light: vec3f) -> vec3f {
    var glass = vertex.bsdf.specular.glass;
    glass.eta = 1.0 / glass.eta;
    let cosine = max(-dot(vertex.material.normal, toward_light), 0.0);
    let passed = (1.0 - max_component(glass_reflectance(glass, cosine))) / (1.0 - mean_reflectance(max(glass.eta, 1.0)));
    return vertex.bsdf.specular.transmitted_albedo * passed * cosine / PI;
}

fn reflected_light(throughput: Throughput, vertex: PathVertex, sample: LightSample) -> vec3f {
    return weigh_light(throughput, value_toward(throughput, vertex, sample.direction), sample);
}

fn value_toward(throughput: Throughput, vertex: PathVertex, direction: vec3f) -> BsdfValue {
    var bsdf = vertex.bsdf;
    let is_past_horizon = !is_translucent(vertex) && dot(bsdf.geometric_normal, direction) <= 0.0 && rounds_terminator(vertex.surface, direction);
    if is_past_horizon {
        bsdf.geometric_normal = direction;
    }
    @if(!polarized) var value = bsdf_evaluate(bsdf, direction);
    @if(polarized) var value = polarize_value(throughput.polarization, vertex.surface, bsdf, direction);
    // No scattered ray goes that way.
    value.pdf *= f32(!is_past_horizon);
    @if(caustics) { value.sharp.w *= f32(!is_past_horizon); }
    return value;
}

// What reaches the camera of a light sample, weighed against BSDF sampling.
fn weigh_light(throughput: Throughput, value: BsdfValue, sample: LightSample) -> vec3f {
    var weighted = (value.diffuse + value.specular) * mis_weight(sample.pdf, value.pdf);
    @if(caustics) { weighted += value.sharp.rgb * mis_weight(sample.pdf, value.sharp.w); }
    return apply_throughput(scale_throughput(throughput, weighted), sample.weighted_radiance);
}

// Whether the smooth surface is lit from there, while its flat triangles may shadow each other.
fn rounds_terminator(surface: SurfacePoint, toward_light: vec3f) -> bool {
    let side = sign(surface.bulge);
    return side * dot(surface.normal, toward_light) > 0.0 && side * dot(surface.geometric_normal, toward_light) < TERMINATOR_WIDTH;
}

// From the triangle to where its shadows are looked up.
fn terminator_offset(surface: SurfacePoint, toward_light: vec3f) -> vec3f {
    let cosine = sign(surface.bulge) * dot(surface.geometric_normal, toward_light);
    return surface.geometric_normal * (sign(surface.bulge) * surface.clearance + surface.bulge * saturate(1.0 - cosine / TERMINATOR_WIDTH));
}

// Aims from the offset origin at the sampled point itself, or the ray could strike the light short of it.
fn shadow_ray(surface: SurfacePoint, direction: vec3f, distance: f32, seed: u32) -> Ray {
    var origin = leave_surface(surface, direction);
    if rounds_terminator(surface, direction) {
        origin = surface.position + terminator_offset(surface, direction);
    }
    if distance >= FAR {
        return Ray(origin, 0.0, direction, FAR, RAY_DIFFUSE, seed);
    }
    let offset = direction * distance + (surface.position - origin);
    return Ray(origin, 0.0, normalize(offset), length(offset), RAY_DIFFUSE, seed);
}
