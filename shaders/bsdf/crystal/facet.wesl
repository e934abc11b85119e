// Chooses between reflection and refraction at a crystal's facet, by Fresnel's equations.

@if(birefringence) import package::bsdf::crystal::birefringence::cross_birefringent;
import package::bsdf::crystal::interface::{Crossing, CrystalInterface};
import package::bsdf::fresnel::refracted_direction;
import package::bsdf::microfacet::view_cosine;
import package::bsdf::spectral_weights::{SpectralWeights, after_choice, after_event, is_hero_alone};
@if(spectral) import package::bsdf::spectral_weights::after_dispersion;
import package::bsdf::stokes::{
    axis_across, in_plane_of_incidence, reflection_mueller, through_mueller, transmission_mueller,
};
import package::scene::material::optics::{OPTICS_BIREFRINGENT, OPTICS_DISPERSIVE, crystal_band, optics_are};
import package::scene::spectrum::{Spectrum, four_bands};

fn cross_any_crystal(weights: ptr<function, SpectralWeights>, at: CrystalInterface, random: f32) -> Crossing {
    @if(birefringence)
    if optics_are(at.material, OPTICS_BIREFRINGENT) {
        let crossing = cross_birefringent(weights, at, random);
        // Glare varies with the wavelength as it would at the mean index, to within the birefringence.
        *weights = after_crossing(*weights, at, crossing.transmitted || !at.entering, 0.0);
        return crossing;
    }

    let eta = index_ratio(at, weights.hero);
    let reflection = reflection_mueller(view_cosine(at.facet, -at.direction), eta);
    var excess_of_s = 0.0;
    @if(polarized) let arriving = in_plane_of_incidence(weights.polarization, at.direction, at.facet);
    @if(polarized) { excess_of_s = arriving.stokes.x; }
    let reflectance = reflection.x + reflection.y * excess_of_s;
    let transmitted = weights.facet_sample.random >= reflectance;
    weights.facet_sample = after_choice(weights.facet_sample, select(0.0, reflectance, transmitted), select(reflectance, 1.0, transmitted));
    let direction = select(reflect(at.direction, at.facet), refracted_direction(-at.direction, at.facet, eta), transmitted);
    @if(polarized) {
        weights.polarization = through_mueller(arriving, select(reflection, transmission_mueller(reflection), transmitted)).polarization;
        weights.polarization.axis = axis_across(arriving.axis, direction);
    }
    *weights = after_crossing(*weights, at, transmitted, excess_of_s);
    return Crossing(direction, transmitted);
}

// Wavelengths that were mirrored, and not `bent`, stay together.
fn after_crossing(weights: SpectralWeights, at: CrystalInterface, bent: bool, excess_of_s: f32) -> SpectralWeights {
    if !optics_are(at.material, OPTICS_DISPERSIVE) || is_hero_alone(weights) {
        return weights;
    }
    if bent {
        return after_dispersion(weights);
    }
    let cosine = view_cosine(at.facet, -at.direction);
    let state = vec2f(1.0, excess_of_s);
    return after_event(weights, Spectrum(
        max(state * four_reflections(at, cosine, four_bands(weights.hero, 0u)), vec4f(1e-12)),
        max(state * four_reflections(at, cosine, four_bands(weights.hero, 1u)), vec4f(1e-12)),
    ));
}

// The far index over the near one.
fn index_ratio(at: CrystalInterface, band: u32) -> f32 {
    let index = crystal_band(at.material, band).mean_index;
    return select(at.outside_index / index, index / at.outside_index, at.entering);
}

fn four_reflections(at: CrystalInterface, cosine: f32, four: vec4u) -> mat4x2f {
    return mat4x2f(
        reflection_mueller(cosine, index_ratio(at, four.x)).xy, reflection_mueller(cosine, index_ratio(at, four.y)).xy,
        reflection_mueller(cosine, index_ratio(at, four.z)).xy, reflection_mueller(cosine, index_ratio(at, four.w)).xy,
    );
}
