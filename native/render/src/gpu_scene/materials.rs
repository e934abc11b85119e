//! The materials in use, as records for the shaders, and the shader features that they need.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec2, Vec3};
use slotmap::SecondaryMap;
use sunfleck_scene::{AlphaMode, Material, MaterialId, Scene, TextureId, TextureSlot, TextureUse, Wrap};

use super::Instance;
use super::storage::SyncedArray;
use super::textures::{TextureKey, Textures};
use crate::Result;
use crate::gpu::{Bindings, Constant, Define, Gpu, ShaderDefines, TableHeap, shader_struct};

/// In seconds, as in `scene/material/ripples`.
const RIPPLE_PERIOD: f64 = 4096.0;

shader_struct! { "scene/material/record",
    struct MaterialRecord {
        base_color: Vec3,
        alpha: f32,
        emission: Vec3,
        flags: u32,
        textured_slots: u32,
        first_texture_use: u32,
        metallic: f32,
        roughness: f32,
        specular_color: Vec3,
        specular: f32,
        ior: f32,
        normal_scale: f32,
        alpha_cutoff: f32,
        transmission: f32,
        absorption: Vec3,
        dispersion: f32,
        diffuse_transmission_color: Vec3,
        diffuse_transmission: f32,
        sheen_color: Vec3,
        sheen_roughness: f32,
        clearcoat: f32,
        clearcoat_roughness: f32,
        clearcoat_normal_scale: f32,
        occlusion_strength: f32,
        iridescence: f32,
        iridescence_ior: f32,
        iridescence_thickness: [f32; 2],
        anisotropy_direction: Vec2,
        anisotropy: f32,
        scatter_anisotropy: f32,
        scattering: Vec3,
        ripples: f32,
        ripple_size: f32,
        ripple_speed: f32,
        caster_roughness: f32,
        _padding: u32,
    }
}

shader_struct! { "scene/material/texture",
    struct TextureUseRecord {
        texture_from_uv: [f32; 4],
        offset: Vec2,
        size: Vec2,
        texture: u32,
        flags: u32,
        texel_range: Vec2,
    }
}

/// A material as it is rendered.
pub struct UsedMaterial {
    pub index: u32,
    pub material: Material,
    pub instance_flags: u32,
    /// Vertex colours do not apply.
    pub is_clay: bool,
    /// Photons start from it.
    pub casts_caustics: bool,
}

impl UsedMaterial {
    pub fn emits(&self) -> bool {
        self.material.emission() != Vec3::ZERO
    }

    /// Those that it gives a shape.
    pub fn shape_flags(&self) -> u32 {
        self.instance_flags & (Instance::GLAZED | Instance::SOLID)
            | bits([(Instance::CASTS_CAUSTICS, self.casts_caustics)])
    }
}

pub struct Materials {
    used: Vec<UsedMaterial>,
    indices: SecondaryMap<MaterialId, u32>,
    default_index: Option<u32>,
    /// That of a crowd, if there is one.
    pub crowd_index: Option<u32>,
    records: SyncedArray<MaterialRecord>,
    texture_uses: SyncedArray<TextureUseRecord>,
    pub textures: Textures,
    has_moving_ripples: bool,
    /// The share of their period that has passed, in fixed point.
    ripple_clock: u32,
}

impl Materials {
    pub fn new(gpu: &Gpu, heap: &TableHeap) -> Result<Self> {
        Ok(Self {
            used: Vec::new(),
            indices: SecondaryMap::new(),
            default_index: None,
            crowd_index: None,
            records: SyncedArray::new(heap.table("the scene's materials")),
            texture_uses: SyncedArray::new(heap.table("the scene's texture uses")),
            textures: Textures::new(gpu)?,
            has_moving_ripples: false,
            ripple_clock: 0,
        })
    }

    /// One of those given to the last [`Self::sync`].
    pub fn find(&self, id: Option<MaterialId>) -> &UsedMaterial {
        let index = id.map_or(self.default_index, |id| self.indices.get(id).copied());
        &self.used[index.expect("every instance's material was synced") as usize]
    }

    /// That of its record, if it is used.
    pub fn index(&self, id: MaterialId) -> Option<u32> {
        self.indices.get(id).copied()
    }

    /// Whether any gives its instances one of those flags.
    pub fn has_instance_flag(&self, flags: u32) -> bool {
        self.used.iter().any(|used| used.instance_flags & flags != 0)
    }

    pub fn casts_caustics(&self) -> bool {
        self.used.iter().any(|used| used.casts_caustics)
    }

    /// By the index of its record.
    pub fn at(&self, index: u32) -> &Material {
        &self.used[index as usize].material
    }

    /// In the order of their records.
    pub fn iter(&self) -> impl Iterator<Item = &Material> {
        self.used.iter().map(|used| &used.material)
    }

    /// Returns whether anything that a shader reads differs.
    pub fn sync(
        &mut self,
        gpu: &Gpu,
        scene: &Scene,
        ids: impl Iterator<Item = Option<MaterialId>>,
        of_crowd: Option<&Material>,
        particle_textures: &BTreeSet<TextureId>,
        clay: Option<f32>,
    ) -> Result<bool> {
        self.used.clear();
        self.indices.clear();
        self.default_index = None;
        for id in ids {
            let index = self.used.len() as u32;
            let source = match id {
                Some(id) if !self.indices.contains_key(id) => {
                    self.indices.insert(id, index);
                    Cow::Borrowed(scene.material(id)?)
                }
                None if self.default_index.is_none() => {
                    self.default_index = Some(index);
                    Cow::Owned(Material::default())
                }
                _ => continue,
            };
            self.add(source, clay, Some(scene));
        }
        self.crowd_index = of_crowd.map(|material| self.add(Cow::Borrowed(material), clay, None));

        let moves = |used: &UsedMaterial| used.material.ripples > 0.0 && used.material.ripple_speed > 0.0;
        self.has_moving_ripples = self.used.iter().any(moves);

        let uses = || self.used.iter().flat_map(|used| &used.material.textures);
        let keys = uses().map(|(&slot, used)| TextureKey::new(slot, used));
        let mut changed = self.textures.sync(
            gpu,
            scene,
            keys.chain(particle_textures.iter().copied().map(TextureKey::of_colors)),
        )?;
        changed |= self
            .texture_uses
            .set(gpu, uses().map(|(&slot, used)| use_record(&self.textures, slot, used)).collect())?;
        let records = self.used.iter().scan(0, |next_use, used| {
            let first_use = std::mem::replace(next_use, *next_use + used.material.textures.len() as u32);
            Some(record(used, first_use))
        });
        Ok(self.records.set(gpu, records.collect())? | changed)
    }

    /// Returns whether ripples have moved.
    pub fn set_time(&mut self, seconds: f64) -> bool {
        let clock = ((seconds / RIPPLE_PERIOD).rem_euclid(1.0) * 2f64.powi(32)) as u32;
        std::mem::replace(&mut self.ripple_clock, clock) != clock && self.has_moving_ripples
    }

    /// A crowd's comes with no `scene`, as no photon can start from a crowd.
    fn add(&mut self, source: Cow<Material>, clay: Option<f32>, scene: Option<&Scene>) -> u32 {
        let material = match clay {
            Some(albedo) => in_clay(&source, albedo),
            None => source.into_owned(),
        };
        let (index, instance_flags) = (self.used.len() as u32, instance_flags(&material));
        let casts_caustics = scene.is_some_and(|scene| casts_caustics(&material, scene));
        self.used.push(UsedMaterial {
            index,
            material,
            instance_flags,
            is_clay: clay.is_some(),
            casts_caustics,
        });
        index
    }

    pub fn defines(&self) -> ShaderDefines {
        let any = |has: fn(&Material) -> bool| self.used.iter().any(|used| has(&used.material));
        let layers = [
            (Define::Transmission, any(|material| material.transmission > 0.0)),
            (Define::DiffuseTransmission, any(|material| material.diffuse_transmission > 0.0)),
            (Define::Clearcoat, any(|material| material.clearcoat > 0.0)),
            (Define::Sheen, any(|material| material.sheen_color != Vec3::ZERO)),
            (Define::Iridescence, any(|material| material.iridescence > 0.0)),
            (Define::Anisotropy, any(|material| material.anisotropy > 0.0)),
        ];
        let layered = layers.iter().any(|&(_, on)| on);
        let slots = self.records.values().iter().fold(0, |slots, record| slots | record.textured_slots);
        (self.textures.defines().union(layers.into()))
            .with(
                Define::Specular,
                layered || any(|material| material.specular > 0.0 || material.metallic > 0.0),
            )
            .with(Define::Glazing, self.has_instance_flag(Instance::GLAZED))
            .with(Define::Volumes, any(is_solid))
            .with(
                Define::Scattering,
                any(|material| is_solid(material) && material.coefficients().1 != Vec3::ZERO),
            )
            .with(Define::Dispersion, any(|material| is_solid(material) && material.dispersion > 0.0))
            .with(Define::CutOuts, any(|material| material.alpha_mode != AlphaMode::Opaque))
            .with(Define::Ripples, any(|material| material.ripples > 0.0))
            .with(Define::Unlit, any(|material| material.unlit))
            .with(Define::Textured, slots != 0)
            .with_constant(Constant::TexturedSlots, slots)
    }

    pub fn bind(&self, bindings: &mut Bindings) {
        bindings.read("materials", &self.records).read("texture_uses", &self.texture_uses);
        bindings.uniform("ripple_clock", &self.ripple_clock);
        self.textures.bind(bindings);
    }
}

/// An emitter keeps its light, its sides and its own base colour.
fn in_clay(material: &Material, albedo: f32) -> Material {
    if material.emission() == Vec3::ZERO {
        return Material::matte(Vec3::splat(albedo));
    }
    let emissive = material.textures.get_key_value(&TextureSlot::Emissive);
    Material {
        emissive: material.emission(),
        double_sided: material.double_sided,
        textures: BTreeMap::from_iter(emissive.map(|(&slot, &used)| (slot, used))),
        ..Material::matte(material.base_color)
    }
}

pub fn is_solid(material: &Material) -> bool {
    material.solid && (material.transmission > 0.0 || material.diffuse_transmission > 0.0)
}

fn instance_flags(material: &Material) -> u32 {
    bits([
        (Instance::SINGLE_SIDED, !material.double_sided && !is_solid(material)),
        (Instance::CUT_OUT, material.alpha_mode != AlphaMode::Opaque),
        (Instance::GLAZED, material.transmission > 0.0 && !material.unlit),
        (Instance::SOLID, is_solid(material)),
        (Instance::UNLIT, material.unlit),
    ])
}

/// Whether a good part of it is so smooth that light samples and scattered rays would show its caustics as sparks.
fn casts_caustics(material: &Material, scene: &Scene) -> bool {
    const PROBES: usize = 61;
    // The faint gloss of a dielectric makes sparks only when it is smoother than metal or glass need be.
    let is_smooth = |roughness: f32, metallic: f32| match metallic > 0.2 || material.transmission > 0.0 {
        true => roughness < 0.35,
        false => material.specular > 0.0 && roughness < 0.25,
    };
    let finish = material.textures.get(&TextureSlot::MetallicRoughness);
    let has_smooth_base = match finish.and_then(|used| scene.texture(used.texture).ok()) {
        Some(texture) => {
            let texels = (0..PROBES).map(|probe| texture.pixels[probe * texture.pixels.len() / PROBES]);
            let share = |byte: u8| f32::from(byte) / 255.0;
            let is_smooth = |&[_, g, b, _]: &[u8; 4]| {
                is_smooth(material.roughness * share(g), material.metallic * share(b))
            };
            texels.filter(is_smooth).count() > PROBES / 10
        }
        None => is_smooth(material.roughness, material.metallic),
    };
    let has_smooth_coat = material.clearcoat > 0.0 && material.clearcoat_roughness < 0.25;
    !material.unlit && (has_smooth_base || has_smooth_coat || material.crystal.is_some())
}

fn caster_roughness(material: &Material) -> f32 {
    let smoothing = [TextureSlot::MetallicRoughness, TextureSlot::ClearcoatRoughness];
    let is_textured = smoothing.iter().any(|slot| material.textures.contains_key(slot));
    // Between equal indices, even rough glass is clear.
    if is_textured || material.transmission > 0.0 || material.crystal.is_some() {
        return 0.0;
    }
    material.roughness.min(if material.clearcoat > 0.0 { material.clearcoat_roughness } else { 1.0 })
}

fn record(used: &UsedMaterial, first_texture_use: u32) -> MaterialRecord {
    let (material, (absorption, scattering)) = (&used.material, used.material.coefficients());
    MaterialRecord {
        base_color: material.base_color,
        alpha: material.alpha,
        emission: material.emission(),
        flags: bits([
            (1, material.double_sided),
            (2, material.alpha_mode == AlphaMode::Mask),
            (4, material.alpha_mode == AlphaMode::Blend),
            (8, material.unlit),
            (16, is_solid(material)),
            (32, used.casts_caustics),
        ]),
        textured_slots: material.textures.keys().map(|&slot| 1 << slot as u32).sum(),
        first_texture_use,
        metallic: material.metallic,
        roughness: material.roughness,
        specular_color: material.specular_color,
        specular: material.specular,
        ior: material.ior,
        normal_scale: material.normal_scale,
        alpha_cutoff: material.alpha_cutoff,
        transmission: material.transmission,
        absorption,
        scattering,
        scatter_anisotropy: material.scatter_anisotropy,
        dispersion: material.dispersion,
        diffuse_transmission_color: material.diffuse_transmission_color,
        diffuse_transmission: material.diffuse_transmission,
        sheen_color: material.sheen_color,
        sheen_roughness: material.sheen_roughness,
        clearcoat: material.clearcoat,
        clearcoat_roughness: material.clearcoat_roughness,
        clearcoat_normal_scale: material.clearcoat_normal_scale,
        occlusion_strength: material.occlusion_strength,
        iridescence: material.iridescence,
        iridescence_ior: material.iridescence_ior,
        iridescence_thickness: material.iridescence_thickness,
        anisotropy_direction: Vec2::from_angle(material.anisotropy_rotation),
        anisotropy: material.anisotropy,
        ripples: material.ripples,
        ripple_size: material.ripple_size,
        ripple_speed: material.ripple_speed,
        caster_roughness: caster_roughness(material),
        _padding: 0,
    }
}

fn use_record(textures: &Textures, slot: TextureSlot, used: &TextureUse) -> TextureUseRecord {
    let (texture, size) = textures.locate(TextureKey::new(slot, used));
    let transform = used.texture_from_uv();
    TextureUseRecord {
        texture_from_uv: transform.matrix2.to_cols_array(),
        offset: transform.translation,
        size,
        texture,
        texel_range: used.mip_range.map(f32::exp2),
        flags: bits([
            (1, used.uv_set == 1),
            (2, used.nearest),
            (4, slot.is_srgb()),
            (8, used.wrap[0] == Wrap::Clamp),
            (16, used.wrap[1] == Wrap::Clamp),
            (32, used.wrap[0] == Wrap::Mirror),
            (64, used.wrap[1] == Wrap::Mirror),
        ]),
    }
}

fn bits<const N: usize>(flags: [(u32, bool); N]) -> u32 {
    flags.into_iter().filter(|&(_, on)| on).map(|(bit, _)| bit).sum()
}
