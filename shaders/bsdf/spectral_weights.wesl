// A path's throughput at eight wavelengths. The hero steers the path. Any of the eight could have been the
// hero, so each is weighed by the balance heuristic over all of them.

@if(polarized) import package::bsdf::stokes::{Polarization, camera_polarization};
import package::core::math::NONE;
import package::core::random::reuse_random;
import package::core::sampler::{DIMENSION_WAVELENGTH, Sampler, sample_pair};
import package::scene::spectrum::{
    BAND_COUNT, HERO_ALONE, Spectrum, flat_spectrum, spectrum_color, spectrum_peak, spectrum_product, spectrum_sum,
    uplift_color,
};

// One random number makes all of a path's choices at facets, each taking the part that the last one left. A
// stone's whole tree of rays is then stratified as one dimension.
struct FacetSample {
    random: f32,
    // Of the choices so far, which tells how many of the number's digits are spent.
    chance: f32,
}

// A wave in a birefringent crystal. The ray is the flow of its energy, and the axis of its polarisation is its electric field.
struct CrystalWave {
    // The wave normal times the index.
    vector: vec3f,
    // The path's count of bounces when it set out. Whatever scatters it later leaves it no wave.
    bounces: u32,
    // Of its field's square along the crystal's axes.
    shares: vec3f,
}

const NO_WAVE = CrystalWave(vec3f(0.0), NONE, vec3f(0.0));

struct SpectralWeights {
    // The path's value at each wavelength, over the mean of its densities.
    values: Spectrum,
    // Its density with each as the hero, over that mean.
    densities: Spectrum,
    hero: u32,
    facet_sample: FacetSample,
    // One state serves all eight, since wavelengths that an interface treats very differently also part there.
    @if(polarized) polarization: Polarization,
    @if(birefringence) wave: CrystalWave,
}

fn start_weights(sequence: Sampler, direction: vec3f) -> SpectralWeights {
    var weights: SpectralWeights;
    weights.values = flat_spectrum(1.0);
    weights.densities = flat_spectrum(1.0);
    let random = sample_pair(sequence, DIMENSION_WAVELENGTH);
    weights.hero = u32(random.x * f32(BAND_COUNT));
    weights.facet_sample = FacetSample(random.y, 1.0);
    @if(polarized) { weights.polarization = camera_polarization(direction); }
    @if(birefringence) { weights.wave = NO_WAVE; }
    return weights;
}

fn colored_weights(weights: SpectralWeights, color: vec3f) -> SpectralWeights {
    var kept = weights;
    kept.values = spectrum_product(weights.values, uplift_color(weights.hero, color));
    return kept;
}

fn scaled_weights(weights: SpectralWeights, factor: f32) -> SpectralWeights {
    var kept = weights;
    kept.values = weights.values * factor;
    return kept;
}

fn weighted_light(weights: SpectralWeights, light: vec3f) -> vec3f {
    if all(light == vec3f(0.0)) {
        return vec3f(0.0);
    }
    return spectrum_color(weights.hero, colored_weights(weights, light).values);
}

// Leaves out the gain of a hero that is left alone, which does not make its path matter more.
fn weights_peak(weights: SpectralWeights) -> f32 {
    return spectrum_peak(weights.values) / max(spectrum_peak(weights.densities), 1.0);
}

// For an event that each wavelength samples exactly, with these chances.
fn after_event(weights: SpectralWeights, chances: Spectrum) -> SpectralWeights {
    let ratios = chances * (8.0 / max(spectrum_sum(spectrum_product(weights.densities, chances)), 1e-30));
    var kept = weights;
    kept.values = spectrum_product(weights.values, ratios);
    kept.densities = spectrum_product(weights.densities, ratios);
    return kept;
}

// Dispersion sends the other wavelengths elsewhere.
fn after_dispersion(weights: SpectralWeights) -> SpectralWeights {
    return after_event(weights, HERO_ALONE);
}

// The number fell in the span from `start` to `end`.
fn after_choice(facet_sample: FacetSample, start: f32, end: f32) -> FacetSample {
    return FacetSample(reuse_random(facet_sample.random, start, max(end - start, 1e-20)), facet_sample.chance * (end - start));
}

fn is_hero_alone(weights: SpectralWeights) -> bool {
    return spectrum_sum(weights.densities) == weights.densities[0].x;
}
