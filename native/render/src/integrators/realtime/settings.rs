//! What a caller chooses about the realtime and raster modes.

use glam::UVec2;
use sunfleck_scene::{Result, check};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RealtimeSettings {
    /// The most that a texel of the trace grid spends on average, shadow rays included.
    pub rays_per_texel: f32,
    /// The most texels in the trace grid. 0 is one for every pixel.
    pub max_trace_pixels: u32,
    /// The G-buffer's sides as a share of the picture's. TAA makes up the rest.
    pub render_scale: f32,
    pub primary_visibility: PrimaryVisibility,
    pub sun_shadows: SunShadowSource,
    /// While the picture changes, the progressive mode shows this one instead of the raster mode.
    pub realtime_preview: bool,
    /// Milliseconds of GPU time, which the resolution falls to meet. 0 is none.
    pub frame_time_target: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Quality {
    Low,
    #[default]
    Medium,
    High,
    Ultra,
}

/// What fills the G-buffer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PrimaryVisibility {
    /// Whichever is faster in the first frame. A software adapter traces, except in the raster mode.
    #[default]
    Auto,
    Raster,
    Traced,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SunShadowSource {
    #[default]
    Traced,
    /// Shadow maps, for the brightest sun on opaque surfaces that the camera sees directly.
    Cascades,
}

/// docs/internals/realtime.md says what each one's numbers are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DebugView {
    #[default]
    Off,
    Depth,
    Normal,
    Albedo,
    Motion,
    Instance,
    Primitive,
    DepthError,
    SunVisibility,
    RawRadiance,
    HistoryLength,
    Variance,
    TraversalCost,
}

impl Default for RealtimeSettings {
    fn default() -> Self {
        Self::preset(Quality::default())
    }
}

impl RealtimeSettings {
    pub fn preset(quality: Quality) -> Self {
        let (rays_per_texel, max_trace_pixels, render_scale) = match quality {
            Quality::Low => (4.0, 640 * 360, 2.0 / 3.0),
            Quality::Medium => (5.0, 960 * 540, 1.0),
            Quality::High => (7.0, 1280 * 720, 1.0),
            Quality::Ultra => (8.0, 0, 1.0),
        };
        Self {
            rays_per_texel,
            max_trace_pixels,
            render_scale,
            primary_visibility: PrimaryVisibility::default(),
            sun_shadows: SunShadowSource::default(),
            realtime_preview: true,
            frame_time_target: 0.0,
        }
    }

    pub fn validate(&self) -> Result<()> {
        check::within("rays_per_texel", &[self.rays_per_texel], 2.0, 64.0)?;
        check::within("frame_time_target", &[self.frame_time_target], 0.0, 1000.0)?;
        check::within("render_scale", &[self.render_scale], 0.25, 1.0)
    }

    /// Those of the G-buffer and of the trace grid, for a picture of that size.
    pub(super) fn sizes(&self, picture: UVec2, is_raster: bool) -> (UVec2, UVec2) {
        let pixels = (picture.as_vec2() * self.render_scale).round().as_uvec2().max(UVec2::ONE);
        let share = match self.max_trace_pixels {
            0 => 1.0,
            most => (f64::from(most) / pixels.as_dvec2().element_product()).sqrt().min(1.0),
        };
        let share = if is_raster { 0.5 * share } else { share };
        (pixels, (pixels.as_dvec2() * share).as_uvec2().max(UVec2::ONE))
    }
}
