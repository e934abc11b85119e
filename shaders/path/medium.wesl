// A path in a volume, and at its boundary.

@if(spectral) import package::bsdf::spectral_weights::after_dispersion;
import package::core::math::NONE;
import package::core::ray::Hit;
import package::core::sampler::{DIMENSION_WAVELENGTH, sample_pair};
import package::media::stack::{Media, enter_medium, leave_medium, medium_ior, medium_transmittance, sample_wavelength};
import package::path::state::{DELTA_PDF, Path};
import package::path::throughput::scale_throughput;
import package::scene::material::parameters::Material;
import package::scene::material::record::materials;
@if(spectral) import package::scene::spectrum::bands;

// A path that meets the back of a solid, and has entered none, began inside it.
fn infer_medium(path: ptr<function, Path>, material: u32, leaving: bool) {
    if leaving && path.media.x == NONE {
        path.media.x = material;
    }
}

// Returns the media on the outer side of a solid's surface.
fn outer_media(path: Path, material: u32, leaving: bool) -> Media {
    return select(path.media, leave_medium(path.media, material), leaving);
}

// Leaves a solid whose surface is no boundary, because another volume fills both sides. Returns whether it did.
fn skips_boundary(path: ptr<function, Path>, material: u32, outer: Media) -> bool {
    let skips = path.media.x != material && any(outer != path.media);
    if skips {
        path.media = outer;
        // The surface stopped the last vertex's shadow ray, so this ray has no other to share its light with.
        path.pdf = DELTA_PDF;
    }
    return skips;
}

fn cross_boundary(path: ptr<function, Path>, material: u32, entering: bool) {
    path.media = select(leave_medium(path.media, material), enter_medium(path.media, material), entering);
}

// Absorbs along the ray, and finds the indices on both sides of the surface. Returns whether that is a boundary.
fn travel_in_medium(path: ptr<function, Path>, hit: Hit, index: u32, material: ptr<function, Material>) -> bool {
    let leaving = material.solid && !material.front;
    infer_medium(path, index, leaving);
    path.throughput = scale_throughput(path.throughput, medium_transmittance(path.media.x, hit.distance - path.ray.start));
    if !material.solid {
        return true;
    }
    let outer = outer_media(*path, index, leaving);
    if skips_boundary(path, index, outer) {
        return false;
    }
    @if(dispersion)
    if materials[index].dispersion > 0.0 && path.wavelength == 0.0 {
        @if(!spectral) {
            let color = sample_wavelength(sample_pair(path.sequence, DIMENSION_WAVELENGTH).x);
            path.throughput *= color.rgb;
            path.wavelength = color.a;
        }
        @if(spectral) {
            path.throughput = after_dispersion(path.throughput);
            path.wavelength = bands[path.throughput.hero].wavelength;
        }
    }
    material.ior = medium_ior(index, path.wavelength);
    material.outside_ior = max(medium_ior(outer.x, path.wavelength), 1.0);
    return true;
}
