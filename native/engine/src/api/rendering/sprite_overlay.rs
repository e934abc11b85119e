//! Sprites over a still picture. They are drawn when the picture is asked for, and laid over it once it is ready.

use glam::Vec4;
use sunfleck_render::Gpu;
use sunfleck_render::gpu::Commands;
use wgpu::{TextureFormat, TextureUsages};

use crate::{Engine, Result};

pub(crate) struct SpriteOverlay {
    /// Premultiplied.
    sprites: Option<wgpu::Texture>,
    /// Takes the scene's place.
    pub(crate) background: Option<[u8; 4]>,
}

impl Engine {
    pub(crate) fn sprite_overlay(&mut self) -> Result<SpriteOverlay> {
        self.recover()?;
        let background = (!self.flat.view.show_scene).then_some(self.flat.view.background.to_be_bytes());
        if !self.flat.has_sprites() {
            return Ok(SpriteOverlay { sprites: None, background });
        }
        let (size, usage) = (
            [self.settings.width, self.settings.height, 1],
            TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
        );
        let sprites = self.gpu.texture("the picture", size, 1, TextureFormat::Rgba8Unorm, usage)?;
        let mut commands = Commands::new(&self.gpu);
        self.flat.draw(&mut commands, &sprites.create_view(&Default::default()))?;
        commands.submit()?;
        Ok(SpriteOverlay { sprites: Some(sprites), background })
    }
}

impl SpriteOverlay {
    /// `pixels` have straight alpha.
    pub(crate) fn cover(&self, gpu: &Gpu, pixels: &mut [[u8; 4]]) -> Result<()> {
        let Some(sprites) = &self.sprites else { return Ok(()) };
        let shares = |pixel: [u8; 4]| Vec4::from(pixel.map(f32::from)) / 255.0;
        let pairs = pixels.iter_mut().zip(gpu.read_texture::<[u8; 4]>(sprites)?);
        for (pixel, sprite) in pairs.filter(|(_, sprite)| sprite[3] > 0) {
            let (above, below) = (shares(sprite), shares(*pixel));
            let sum = above + below.with_w(1.0) * below.w * (1.0 - above.w);
            *pixel = ((sum / sum.w).with_w(sum.w) * 255.0).round().to_array().map(|value| value as u8);
        }
        Ok(())
    }
}
