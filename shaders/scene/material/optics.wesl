// What a material is to spectral light, beyond its record.

import package::core::math::NONE;

struct Optics {
    // In the mesh's space.
    crystal_x: vec3f,
    // Where its table begins in `crystal_bands`. NONE if it is no crystal.
    first_band: u32,
    crystal_z: vec3f,
    flags: u32,
    // What a polariser passes, along the tangent and the bitangent. Zero for anything else.
    polarizer_axis: vec2f,
    scattering_anisotropy: f32,
}

const OPTICS_DISPERSIVE = 1u;
const OPTICS_BIREFRINGENT = 2u;

// Vectors follow the crystal's axes, and coefficients are per metre.
struct CrystalBand {
    indices: vec3f,
    scattering: f32,
    absorption: vec3f,
    // For where it is treated as isotropic.
    mean_index: f32,
}

// One for each of `materials`.
@table var<storage> optics: array<Optics>;
@table var<storage> crystal_bands: array<CrystalBand>;

fn is_crystal(material: u32) -> bool {
    return material != NONE && optics[material].first_band != NONE;
}

fn optics_are(material: u32, flag: u32) -> bool {
    return (optics[material].flags & flag) != 0u;
}

fn crystal_band(material: u32, band: u32) -> CrystalBand {
    return crystal_bands[optics[material].first_band + band];
}
