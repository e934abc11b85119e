//! What sprites are drawn on, and through which camera.

use crate::gpu::{Bindings, ColorTarget, Draw, Gpu, Image, PassList, Shader, shader_struct, tiles};
use glam::{UVec2, Vec2};
use sunfleck_scene::check;

use crate::Result;

/// An sRGB colour with straight alpha, written `0xRRGGBBAA`, that multiplies a sprite.
pub type Tint = u32;

pub const WHITE: Tint = u32::MAX;

/// Looks down on the plane, with x to the right and y down the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera2d {
    /// The point in the middle of the picture.
    pub center: Vec2,
    /// Pixels to the metre.
    pub zoom: f32,
}

impl Default for Camera2d {
    fn default() -> Self {
        Self { center: Vec2::ZERO, zoom: 16.0 }
    }
}

impl Camera2d {
    pub fn validate(&self) -> Result<()> {
        check::on_plane("center", self.center)?;
        Ok(check::within("zoom", &[self.zoom], check::LARGEST_ON_PLANE.recip(), check::LARGEST_ON_PLANE)?)
    }

    /// Pixels are counted from the top left corner of a picture of the given size.
    pub fn world_from_pixel(&self, pixel: Vec2, size: Vec2) -> Vec2 {
        self.center + (pixel - size / 2.0) / self.zoom
    }

    pub fn pixel_from_world(&self, point: Vec2, size: Vec2) -> Vec2 {
        (point - self.center) * self.zoom + size / 2.0
    }
}

/// Gathers sprites as premultiplied, sRGB-encoded `Rgba8Unorm`, for [`composite`].
pub struct SpriteTarget {
    pub image: Image,
    camera: Camera2d,
    is_drawn: bool,
}

shader_struct! {
    "overlay/sprites",
    struct SpriteView {
        center: Vec2,
        clip_per_metre: Vec2,
        alpha_cutoff: f32,
        _padding: u32,
    }
}

impl SpriteTarget {
    /// The first pass clears the image.
    pub fn new(image: Image, camera: Camera2d) -> Self {
        Self { image, camera, is_drawn: false }
    }

    /// Adds a pass of that many quads, with a fragment and a vertex stage. Later ones cover earlier ones.
    pub fn draw<'a>(
        &mut self,
        passes: &'a mut PassList,
        (shader, vertex_entry): (Shader, &'static str),
        alpha_cutoff: f32,
        count: u32,
    ) -> &'a mut Bindings {
        let clip_per_metre =
            Vec2::new(2.0, -2.0) * self.camera.zoom / UVec2::from(self.image.size_and_format().0).as_vec2();
        let view = SpriteView { center: self.camera.center, clip_per_metre, alpha_cutoff, _padding: 0 };
        let clear = (!std::mem::replace(&mut self.is_drawn, true)).then_some(wgpu::Color::TRANSPARENT);
        let color = Some(ColorTarget {
            image: self.image.clone(),
            clear,
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
        });
        passes
            .draw(shader, Draw { vertex_entry, color, calls: vec![(0..6, 0..count)], ..Draw::default() })
            .uniform("sprite_view", &view)
    }
}

/// Fills `output` with the sprites over `below`, which is display pixels or a single texel.
pub fn composite(passes: &mut PassList, below: &Image, sprites: &Image, output: &Image) {
    passes
        .compute(Shader::new("overlay/composite", "composite"), tiles(output.size_and_format().0, 1))
        .read("composite_below", below)
        .read("composite_sprites", sprites)
        .write("composite_output", output);
}

/// One texel.
pub fn plain_image(gpu: &Gpu, color: Tint) -> Result<Image> {
    let view = gpu.target("the background", [1, 1], wgpu::TextureFormat::Rgba8Unorm)?;
    gpu.write_texture(view.texture(), 0, 0, &[color.to_be_bytes()]);
    Ok((&view).into())
}
