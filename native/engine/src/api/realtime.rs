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
        let settings = render::RealtimeSettings {
            rays_per_texel: settings.rays_per_texel,
            max_trace_pixels: settings.max_trace_pixels,
            render_scale: settings.render_scale,
            primary_visibility: settings.primary_visibility.into(),
            sun_shadows: settings.sun_shadows.into(),
            realtime_preview: settings.realtime_preview,
        };
        settings.validate()?;
        self.is_history_stale |= std::mem::replace(&mut self.realtime, settings) != settings;
        Ok(())
    }

    pub fn get_realtime_settings(&self) -> Result<api::RealtimeSettings> {
        let settings = self.realtime;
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
        self.debug_view = view.into();
        Ok(())
    }

    pub fn get_debug_view(&self) -> Result<api::DebugView> {
        Ok(self.debug_view.into())
    }
}
