// Materials as they are stored. `resolve` turns one into the parameters at a point.

struct MaterialRecord {
    base_color: vec3f,
    alpha: f32,
    emission: vec3f,
    flags: u32,
    // A bit per slot that has a texture. Their uses follow each other from `first_texture_use`.
    textured_slots: u32,
    first_texture_use: u32,
    metallic: f32,
    roughness: f32,
    specular_color: vec3f,
    specular: f32,
    ior: f32,
    normal_scale: f32,
    alpha_cutoff: f32,
    transmission: f32,
    // Per metre.
    absorption: vec3f,
    dispersion: f32,
    diffuse_transmission_color: vec3f,
    diffuse_transmission: f32,
    sheen_color: vec3f,
    sheen_roughness: f32,
    clearcoat: f32,
    clearcoat_roughness: f32,
    clearcoat_normal_scale: f32,
    occlusion_strength: f32,
    iridescence: f32,
    iridescence_ior: f32,
    iridescence_thickness: vec2f,
    anisotropy_direction: vec2f,
    anisotropy: f32,
    scatter_anisotropy: f32,
    // Per metre.
    scattering: vec3f,
    ripples: f32,
    ripple_size: f32,
    ripple_speed: f32,
    // Of its smoothest lobe, or 0 if that may be a mirror anywhere.
    caster_roughness: f32,
}

const MATERIAL_DOUBLE_SIDED = 1u;
const MATERIAL_MASKED = 2u;
const MATERIAL_BLENDED = 4u;
const MATERIAL_UNLIT = 8u;
const MATERIAL_SOLID = 16u;
// Photons start from it.
const MATERIAL_CASTS_CAUSTICS = 32u;

// In the order of `TextureSlot`.
const SLOT_BASE_COLOR = 0u;
const SLOT_METALLIC_ROUGHNESS = 1u;
const SLOT_NORMAL = 2u;
const SLOT_OCCLUSION = 3u;
const SLOT_EMISSIVE = 4u;
const SLOT_SPECULAR = 5u;
const SLOT_SPECULAR_COLOR = 6u;
const SLOT_GLOSSINESS = 7u;
const SLOT_TRANSMISSION = 8u;
const SLOT_DIFFUSE_TRANSMISSION = 9u;
const SLOT_DIFFUSE_TRANSMISSION_COLOR = 10u;
const SLOT_CLEARCOAT = 11u;
const SLOT_CLEARCOAT_ROUGHNESS = 12u;
const SLOT_CLEARCOAT_NORMAL = 13u;
const SLOT_SHEEN_COLOR = 14u;
const SLOT_SHEEN_ROUGHNESS = 15u;
const SLOT_IRIDESCENCE = 16u;
const SLOT_IRIDESCENCE_THICKNESS = 17u;
const SLOT_ANISOTROPY = 18u;

@table var<storage> materials: array<MaterialRecord>;

fn material_is(material: u32, flag: u32) -> bool {
    return (materials[material].flags & flag) != 0u;
}
