//! The materials in use, as records for the shaders, and the shader features that they need.

use std::borrow::Cow;
use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use slotmap::SecondaryMap;
use sunfleck_scene::{AlphaMode, Material, MaterialId, Scene, TextureSlot, TextureUse, Wrap};

use super::Instance;
use super::storage::SyncedArray;
use super::textures::{TextureKey, Textures};
use crate::Result;
use crate::gpu::{Bindings, Constant, Define, Gpu, ShaderDefines, TableHeap, shader_struct};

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
        _padding: [u32; 2],
    }
}

/// A material as it is rendered.
pub struct UsedMaterial {
    pub index: u32,
    pub material: Material,
    pub instance_flags: u32,
    /// Vertex colours do not apply.
    pub is_clay: bool,
}

impl UsedMaterial {
    pub fn emits(&self) -> bool {
        self.material.emission() != Vec3::ZERO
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
    textures: Textures,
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
            self.add(source, clay);
        }
        self.crowd_index = of_crowd.map(|material| self.add(Cow::Borrowed(material), clay));

        let uses = || self.used.iter().flat_map(|used| &used.material.textures);
        let mut changed =
            self.textures.sync(gpu, scene, uses().map(|(&slot, used)| TextureKey::new(slot, used)))?;
        changed |= self
            .texture_uses
            .set(gpu, uses().map(|(&slot, used)| use_record(&self.textures, slot, used)).collect())?;
        let records = self.used.iter().scan(0, |next_use, used| {
            let first_use = std::mem::replace(next_use, *next_use + used.material.textures.len() as u32);
            Some(record(&used.material, first_use))
        });
        Ok(self.records.set(gpu, records.collect())? | changed)
    }

    fn add(&mut self, source: Cow<Material>, clay: Option<f32>) -> u32 {
        let material = match clay {
            Some(albedo) => in_clay(&source, albedo),
            None => source.into_owned(),
        };
        let (index, instance_flags) = (self.used.len() as u32, instance_flags(&material));
        self.used.push(UsedMaterial { index, material, instance_flags, is_clay: clay.is_some() });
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
            .with(Define::Glazing, self.used.iter().any(|used| used.instance_flags & Instance::GLAZED != 0))
            .with(Define::Volumes, any(is_solid))
            .with(Define::Dispersion, any(|material| is_solid(material) && material.dispersion > 0.0))
            .with(Define::CutOuts, any(|material| material.alpha_mode != AlphaMode::Opaque))
            .with(Define::Unlit, any(|material| material.unlit))
            .with(Define::Textured, slots != 0)
            .with_constant(Constant::TexturedSlots, slots)
    }

    pub fn bind(&self, bindings: &mut Bindings) {
        bindings.read("materials", &self.records).read("texture_uses", &self.texture_uses);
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

fn is_solid(material: &Material) -> bool {
    material.solid && (material.transmission > 0.0 || material.diffuse_transmission > 0.0)
}

fn instance_flags(material: &Material) -> u32 {
    bits([
        (Instance::SINGLE_SIDED, !material.double_sided && !is_solid(material)),
        (Instance::CUT_OUT, material.alpha_mode != AlphaMode::Opaque),
        (Instance::GLAZED, material.transmission > 0.0 && !material.solid && !material.unlit),
    ])
}

fn record(material: &Material, first_texture_use: u32) -> MaterialRecord {
    let absorption = |color: f32| -color.max(1e-30).ln() / material.attenuation_distance;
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
        absorption: match material.attenuation_distance {
            0.0 => Vec3::ZERO,
            _ => material.attenuation_color.map(absorption).min(Vec3::splat(1e15)),
        },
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
        _padding: [0; 2],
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
