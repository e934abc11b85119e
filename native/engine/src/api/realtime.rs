use sunfleck_render as render;

use crate::convert::same_variants;
use crate::{Engine, Result, api};

same_variants!(api::Quality, render::Quality: Low, Medium, High, Ultra);
same_variants!(api::PrimaryVisibility, render::PrimaryVisibility: Auto, Raster, Traced);
same_variants!(api::SunShadows, render::SunShadowSource: Traced, Cascades);
same_variants!(
    api::DebugView, render::DebugView: Off, Depth, Normal, Albedo, Motion, Instance, Primitive, DepthError,
    SunVisibility, RawRadiance, HistoryLength, Variance, TraversalCost,
);

impl Engine {
    pub fn set_realtime_settings(&mut self, settings: api::RealtimeSettings) -> Result<()> {
        Ok(self.easel.picture.lock().renderer.set_realtime(render::RealtimeSettings {
            rays_per_texel: settings.rays_per_texel,
            max_trace_pixels: settings.max_trace_pixels,
            render_scale: settings.render_scale,
            primary_visibility: settings.primary_visibility.into(),
            sun_shadows: settings.sun_shadows.into(),
            realtime_preview: settings.realtime_preview,
        })?)
    }

    pub fn get_realtime_settings(&self) -> Result<api::RealtimeSettings> {
        let settings = self.easel.picture.lock().renderer.realtime();
        Ok(api::RealtimeSettings {
            rays_per_texel: settings.rays_per_texel,
            max_trace_pixels: settings.max_trace_pixels,
            render_scale: settings.render_scale,
            primary_visibility: settings.primary_visibility.into(),
            sun_shadows: settings.sun_shadows.into(),
            realtime_preview: settings.realtime_preview,
        })
    }

    pub fn set_realtime_quality(&mut self, quality: api::Quality) -> Result<()> {
        let render::RealtimeSettings { rays_per_texel, max_trace_pixels, render_scale, .. } =
            render::RealtimeSettings::preset(quality.into());
        let present = self.get_realtime_settings()?;
        self.set_realtime_settings(api::RealtimeSettings {
            rays_per_texel,
            max_trace_pixels,
            render_scale,
            ..present
        })
    }

    pub fn set_debug_view(&mut self, view: api::DebugView) -> Result<()> {
        self.easel.picture.lock().renderer.set_debug_view(view.into());
        Ok(())
    }

    pub fn get_debug_view(&self) -> Result<api::DebugView> {
        Ok(self.easel.picture.lock().renderer.debug_view().into())
    }
}
