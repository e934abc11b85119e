//! Sprites over a still picture. They are drawn when the picture is asked for, and laid over it once it is ready.

use sunfleck_render::gpu::{Image, PassList};
use sunfleck_render::overlay::{Tint, composite, plain_image};
use sunfleck_render::{DisplaySettings, Gpu, Radiance};
use wgpu::TextureFormat::Rgba8Unorm;
use wgpu::TextureUsages;

use crate::view::{Still, StillSource};
use crate::{Engine, Result, Wait};

pub(crate) struct SpriteOverlay {
    gpu: Gpu,
    size: [u32; 2],
    /// Premultiplied.
    sprites: Option<Image>,
    /// Takes the scene's place.
    background: Option<Tint>,
}

impl Engine {
    /// `size` is the picture's, if that is known yet.
    pub(crate) fn sprite_overlay(&mut self, size: Option<[u32; 2]>) -> Result<SpriteOverlay> {
        self.recover()?;
        let background = (!self.scene_2d.view.show_scene).then_some(self.scene_2d.view.background);
        let size @ [width, height] = size.unwrap_or(self.settings.size());
        let mut passes = PassList::new(&self.gpu);
        let sprites = self.scene_2d.draw(&mut passes, || {
            let texture = self.gpu.texture(
                "the picture",
                [width, height, 1],
                1,
                Rgba8Unorm,
                TextureUsages::RENDER_ATTACHMENT,
            )?;
            Ok((&texture.create_view(&Default::default())).into())
        })?;
        passes.submit()?;
        Ok(SpriteOverlay { gpu: self.gpu.clone(), size, sprites, background })
    }
}

impl SpriteOverlay {
    /// The size and the display pixels of the picture, with the sprites over it.
    pub(crate) fn cover(
        &self,
        picture: &StillSource,
        radiance: impl FnOnce(&Still) -> Result<Radiance>,
        display: &DisplaySettings,
    ) -> Result<([u32; 2], Vec<[u8; 4]>)> {
        let (size, below) = match (self.background, &self.sprites) {
            (Some(color), None) => {
                return Ok((self.size, vec![color.to_be_bytes(); (self.size[0] * self.size[1]) as usize]));
            }
            (Some(color), _) => (self.size, plain_image(&self.gpu, color)?),
            (None, sprites) => match &*picture.get()? {
                // A frame has its sprites already.
                Still { frame: Some(frame), .. } => return Ok((frame.inputs.settings.size(), frame.read()?)),
                still if sprites.is_none() => {
                    return Ok((still.radiance.size(), radiance(still)?.tone_map(display).wait()?));
                }
                still => (still.radiance.size(), (&radiance(still)?.to_display(display)?).into()),
            },
        };
        // The picture of a pending merge may turn out to have another size than the sprites.
        let (output, mut passes) =
            (self.gpu.target("the picture", size, Rgba8Unorm)?, PassList::new(&self.gpu));
        self.sprites.iter().for_each(|sprites| composite(&mut passes, &below, sprites, &(&output).into()));
        passes.submit()?;
        Ok((size, self.gpu.read_texture(output.texture()).wait()?))
    }
}
