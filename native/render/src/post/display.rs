//! Radiance to display pixels: exposure, tone mapping and sRGB encoding.

use wgpu::TextureFormat;

use crate::gpu::{Define, PassList, Shader, Workgroups, shader_struct, tiles};
use crate::{DisplaySettings, Gpu, Radiance, Result, ToneMapping};

shader_struct!(
    "post/display",
    struct DisplayParameters {
        size: [u32; 2],
        scale: f32,
        exposure: f32,
        adaptation: f32,
        _padding: u32,
    }
);

pub struct Display {
    output: wgpu::TextureView,
    metered_exposure: wgpu::Buffer,
    /// Whether the last frame was metered, so that there is an exposure to adapt from.
    is_metered: bool,
}

impl Display {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            output: Self::target(gpu, [1, 1])?,
            metered_exposure: gpu.buffer("the metered exposure", 4)?,
            is_metered: false,
        })
    }

    /// `adaptation` is the share of the way that auto exposure moves to the metered value: 1 is at once.
    pub fn record(
        &mut self,
        passes: &mut PassList,
        radiance: &Radiance,
        settings: &DisplaySettings,
        adaptation: f32,
    ) -> Result<()> {
        let (size, scale) = (radiance.size, radiance.scale());
        if size != [self.output.texture().width(), self.output.texture().height()] {
            self.output = Self::target(&passes.gpu, size)?;
        }
        let adaptation = if self.is_metered { adaptation } else { 1.0 };
        self.is_metered = settings.auto_exposure;

        let parameters =
            DisplayParameters { size, scale, exposure: settings.exposure, adaptation, _padding: 0 };
        if settings.auto_exposure {
            passes
                .compute(Shader::new("post/display", "meter_exposure"), Workgroups::Direct([1; 3]))
                .uniform("display", &parameters)
                .read("display_radiance", &radiance.sums)
                .write("metered_exposure", &self.metered_exposure);
        }
        let shader = Shader::new("post/display", "display_pixels")
            .with(Define::AutoExposure, settings.auto_exposure)
            .with(Define::Agx, settings.tone_mapping == ToneMapping::Agx)
            .with(Define::PbrNeutral, settings.tone_mapping == ToneMapping::PbrNeutral)
            .with(Define::Aces, settings.tone_mapping == ToneMapping::Aces);
        passes
            .compute(shader, tiles(size, 1))
            .uniform("display", &parameters)
            .read("display_radiance", &radiance.sums)
            .write("metered_exposure", &self.metered_exposure)
            .write("display_output", &self.output);
        Ok(())
    }

    /// sRGB-encoded pixels with straight alpha, as `Rgba8Unorm`.
    pub fn output(&self) -> &wgpu::TextureView {
        &self.output
    }

    fn target(gpu: &Gpu, size: [u32; 2]) -> Result<wgpu::TextureView> {
        gpu.target("the picture", size, TextureFormat::Rgba8Unorm)
    }
}

impl Radiance {
    /// Display pixels in sRGB with straight alpha.
    pub fn to_display(&self, settings: &DisplaySettings) -> Result<wgpu::TextureView> {
        let (mut display, mut passes) = (Display::new(&self.gpu)?, PassList::new(&self.gpu));
        display.record(&mut passes, self, settings, 1.0)?;
        passes.submit().map(|_| display.output)
    }

    /// The same on the host, top row first.
    pub async fn tone_map(&self, settings: &DisplaySettings) -> Result<Vec<[u8; 4]>> {
        self.gpu.read_texture(self.to_display(settings)?.texture()).await
    }
}
