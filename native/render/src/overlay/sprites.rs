//! Sprites that the host places itself.

use std::f32::consts::TAU;

use crate::gpu::{Gpu, GrowingBuffer, PassList, Shader, shader_struct};
use glam::Vec2;
use sunfleck_scene::check;

use super::{Atlas, SpriteTarget, Tint, WHITE};
use crate::Result;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprite {
    /// Of its centre.
    pub position: Vec2,
    /// A negative side mirrors.
    pub size: Vec2,
    /// In radians, clockwise in the picture.
    pub rotation: f32,
    pub cell: u32,
    pub tint: Tint,
}

impl Default for Sprite {
    fn default() -> Self {
        Self { position: Vec2::ZERO, size: Vec2::ONE, rotation: 0.0, cell: 0, tint: WHITE }
    }
}

shader_struct! {
    "overlay/sprites",
    struct SpriteRecord {
        position: Vec2,
        size: Vec2,
        turns: f32,
        cell: u32,
        tint: u32,
        _padding: u32,
    }
}

/// Sprites of one atlas, drawn in one call.
pub struct SpriteLayer {
    gpu: Gpu,
    atlas: Atlas,
    sprites: GrowingBuffer,
    count: u32,
}

impl SpriteLayer {
    pub fn new(gpu: &Gpu, atlas: Atlas) -> Result<Self> {
        Ok(Self { gpu: gpu.clone(), atlas, sprites: GrowingBuffer::new(gpu, "the sprites")?, count: 0 })
    }

    /// Replaces all sprites.
    pub fn set(&mut self, sprites: &[Sprite]) -> Result<()> {
        let last_cell = self.atlas.cell_count() - 1;
        let records = check::each("sprite", sprites, |&Sprite { position, size, rotation, cell, tint }| {
            check::on_plane("position", position)?;
            check::on_plane("size", size)?;
            check::finite("rotation", &[rotation])?;
            check::count("cell", cell, 0, last_cell)?;
            Ok(SpriteRecord { position, size, turns: rotation / TAU, cell, tint, _padding: 0 })
        })?;
        self.sprites.write(&self.gpu, 0, &records)?;
        self.count = records.len() as u32;
        Ok(())
    }

    /// A texel is opaque from an alpha of `alpha_cutoff` up, and clear below. With 0, texels blend.
    pub fn draw(&self, passes: &mut PassList, target: &mut SpriteTarget, alpha_cutoff: f32) {
        let stages = (Shader::new("overlay/sprites", "draw_sprites"), "place_sprite");
        self.atlas.bind(
            target.draw(passes, stages, alpha_cutoff, self.count).read("listed_sprites", &self.sprites),
        );
    }
}
