// What the kinds of light share.

struct Lighting {
    // Multiplies the panorama, if there is one.
    environment_color: vec3f,
    // The irradiance to expect from the part of the environment that is sampled, over the last of `panorama_sums`.
    environment_irradiance: f32,
    // A box around all that a ray can find shining.
    emissive_low: vec3f,
    sun_count: u32,
    emissive_high: vec3f,
    // Suns come first in `lamps`, and are counted here too.
    lamp_count: u32,
    // The cosine and sine of the environment's turn.
    environment_turn: vec2f,
    environment_cells: vec2u,
    // Roots in `light_nodes`, or NONE.
    lamp_root: u32,
    emitter_root: u32,
    has_sky_sun: u32,
    has_wide_suns: u32,
    // Unless it is 0, the panorama's cells are its texels, and their chances are in its alpha.
    chance_per_alpha: f32,
}

var<uniform> lighting: Lighting;

// A point that light is gathered at.
struct LightSampleContext {
    position: vec3f,
    // Zero if light from behind matters too.
    normal: vec3f,
}

struct LightSample {
    direction: vec3f,
    // As far as a shadow ray has to go.
    distance: f32,
    // Radiance over the probability of the sample. Zero if it failed.
    weighted_radiance: vec3f,
    // Per steradian. Zero for a light that no ray can find by chance.
    pdf: f32,
}

// The power heuristic's weight for the first of two strategies.
fn mis_weight(pdf: f32, other_pdf: f32) -> f32 {
    let ratio = min(other_pdf / pdf, 1e15);
    return select(1.0 / (1.0 + ratio * ratio), 1.0, pdf <= 0.0);
}

// In place of a density, for a ray that ends a caustic path.
const CAUSTIC_PDF = -1.0;
// Photons take over from scattered rays across these densities, so for lights of less than a tenth of a steradian.
const PHOTON_PDFS = vec2f(8.0, 32.0);

// The part of a light sample that reaches past smooth surfaces by other means than scattered rays.
fn caustic_share(light_pdf: f32) -> f32 {
    return select(smoothstep(PHOTON_PDFS.x, PHOTON_PDFS.y, light_pdf), 1.0, light_pdf <= 0.0);
}

// For a light that a scattered ray finds.
fn found_weight(pdf: f32, light_pdf: f32) -> f32 {
    @if(caustics || random_walks)
    if pdf == CAUSTIC_PDF {
        return 1.0 - smoothstep(PHOTON_PDFS.x, PHOTON_PDFS.y, light_pdf);
    }
    return mis_weight(pdf, light_pdf);
}
