//! The frames of an interactive loop.

pub(crate) mod hud;

use sunfleck_render::Mode;
use sunfleck_render::gpu::Commands;
use sunfleck_render::present::{Canvas, HudQuad};

use crate::api::{PathTracing, Status};
use crate::view::{Access, Frame, Picture};
use crate::{Engine, Error, Result};

impl Engine {
    pub fn draw_frame(&mut self) -> Result<()> {
        // What was queued is for this frame alone, whether or not it comes off.
        let quads = self.hud.take_quads();
        if self.window.as_ref().is_some_and(|window| window.is_minimized()) {
            return Ok(());
        }
        self.with_retry(|engine| engine.draw_with(&quads))
    }

    fn draw_with(&mut self, quads: &[HudQuad]) -> Result<()> {
        self.update_crowd()?;
        let (shared, inputs) = (self.renderer(Access::Draw)?, self.inputs());
        let mut renderer = shared.prepare(&inputs)?;
        self.pictures.discard_frame();

        let mut commands = Commands::new(&self.gpu);
        let canvas = match &mut self.canvas {
            Some(canvas) => canvas,
            empty => empty.insert(Canvas::new(&self.gpu)?),
        };
        if self.scene_2d.view.show_scene {
            renderer.set_mode(match self.path_tracing {
                PathTracing::Off => Mode::Raster,
                PathTracing::Progressive => Mode::Progressive,
                PathTracing::Realtime => Mode::Realtime,
            });
            renderer.set_realtime(self.realtime)?;
            renderer.set_debug_view(self.debug_view);
            renderer.set_display(self.display)?;
            if std::mem::take(&mut self.is_history_stale) {
                renderer.clear_history();
            }
            renderer.frame(&self.scene)?;
            canvas.copy(&mut commands, renderer.output())?;
        } else {
            canvas.resize(&self.gpu, [self.settings.width, self.settings.height])?;
            self.scene_2d.draw_background(&mut commands, canvas.view());
        }
        self.scene_2d.draw(&mut commands, canvas.view())?;
        self.hud.upload_glyphs(&self.gpu, canvas);
        canvas.draw_hud(&mut commands, quads)?;
        match &mut self.screen {
            Some(screen) => screen.present(commands, canvas.view())?,
            None => drop(commands.submit()?),
        }
        let (gpu, pixels) = (self.gpu.clone(), canvas.view().clone());
        let frame = Frame { gpu, pixels, inputs, is_scene_uploaded: self.scene_2d.view.show_scene };
        self.pictures.set(Picture::Frame(shared.clone(), Box::new(frame)));
        Ok(())
    }

    pub fn clear_history(&mut self) -> Result<()> {
        self.is_history_stale = true;
        Ok(())
    }

    pub fn request_pixels(&mut self) -> Result<()> {
        let Some(Picture::Frame(_, frame)) = self.picture().filter(|_| self.canvas.is_some()) else {
            return Err(Error::new(Status::InvalidState, "there is no frame yet: draw one first"));
        };
        Ok(self.readback.request(&self.gpu, &frame.pixels)?)
    }

    pub fn poll_pixels(&mut self) -> Result<Vec<u8>> {
        let latest = self.readback.latest(&self.gpu, [self.settings.width, self.settings.height])?;
        Ok(latest.unwrap_or_default().into_flattened())
    }
}
