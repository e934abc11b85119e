//! Sprites over a still picture. They are drawn when the picture is asked for, and laid over it once it is ready.

use std::sync::Arc;

use glam::Vec4;
use sunfleck_render::gpu::Commands;
use sunfleck_render::{DisplaySettings, Gpu};
use wgpu::{TextureFormat, TextureUsages};

use crate::view::Still;
use crate::{Engine, Result};

pub(crate) struct SpriteOverlay {
    gpu: Gpu,
    size: [u32; 2],
    /// Premultiplied.
    sprites: Option<wgpu::Texture>,
    /// Takes the scene's place.
    background: Option<[u8; 4]>,
}

impl Engine {
    /// `size` is the picture's, if that is known yet.
    pub(crate) fn sprite_overlay(&mut self, size: Option<[u32; 2]>) -> Result<SpriteOverlay> {
        self.recover()?;
        let background =
            (!self.scene_2d.view.show_scene).then_some(self.scene_2d.view.background.to_be_bytes());
        let size @ [width, height] = size.unwrap_or(self.settings.size());
        let mut sprites = None;
        if self.scene_2d.has_sprites() {
            let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
            let texture =
                self.gpu.texture("the picture", [width, height, 1], 1, TextureFormat::Rgba8Unorm, usage)?;
            let mut commands = Commands::new(&self.gpu);
            self.scene_2d.draw(&mut commands, &sprites.insert(texture).create_view(&Default::default()))?;
            commands.submit()?;
        }
        Ok(SpriteOverlay { gpu: self.gpu.clone(), size, sprites, background })
    }
}

impl SpriteOverlay {
    /// The size and the display pixels of the picture, with the sprites over it.
    pub(crate) fn cover(
        &self,
        picture: impl FnOnce() -> Result<Arc<Still>>,
        display: &DisplaySettings,
    ) -> Result<([u32; 2], Vec<[u8; 4]>)> {
        let (size, mut pixels) = match self.background {
            Some(color) => (self.size, vec![color; self.size[0] as usize * self.size[1] as usize]),
            None => match &*picture()? {
                // A frame has its sprites already.
                Still { frame: Some(frame), .. } => return Ok((frame.inputs.settings.size(), frame.read()?)),
                still => (still.radiance.size(), still.shown().tone_map(display)?),
            },
        };
        let Some(sprites) = &self.sprites else { return Ok((size, pixels)) };
        let sprites = self.gpu.read_texture::<[u8; 4]>(sprites)?;
        // The picture of a pending merge may turn out to have another size. The two share their centres.
        let margins = |from: [u32; 2], to: [u32; 2]| {
            [0, 1].map(|axis| from[axis].saturating_sub(to[axis]) as usize / 2)
        };
        let ([left, top], [sprite_left, sprite_top]) = (margins(size, self.size), margins(self.size, size));
        let rows = pixels
            .chunks_mut(size[0] as usize)
            .skip(top)
            .zip(sprites.chunks(self.size[0] as usize).skip(sprite_top));
        let pairs = rows.flat_map(|(pixels, sprites)| pixels[left..].iter_mut().zip(&sprites[sprite_left..]));
        let shares = |pixel: [u8; 4]| Vec4::from(pixel.map(f32::from)) / 255.0;
        for (pixel, sprite) in pairs.filter(|(_, sprite)| sprite[3] > 0) {
            let (above, below) = (shares(*sprite), shares(*pixel));
            let sum = above + below.with_w(1.0) * below.w * (1.0 - above.w);
            *pixel = ((sum / sum.w).with_w(sum.w) * 255.0).round().to_array().map(|value| value as u8);
        }
        Ok((size, pixels))
    }
}
