//! The frames of an interactive loop.

pub(crate) mod hud;

use sunfleck_render::gpu::Commands;
use sunfleck_render::present::{Canvas, HudQuad};

use crate::api::Status;
use crate::{Engine, Error, Result};

impl Engine {
    pub fn draw_frame(&mut self) -> Result<()> {
        // What was queued is for this frame alone, whether or not it comes off.
        let quads = self.hud.take_quads();
        if self.window.as_ref().is_some_and(|window| window.is_minimized()) {
            return Ok(());
        }
        self.persist(|engine| engine.draw_with(&quads))
    }

    fn draw_with(&mut self, quads: &[HudQuad]) -> Result<()> {
        self.stage_crowd()?;
        let picture = &mut *self.easel.picture.lock();
        (picture.stand_in, picture.shows_frame) = (None, false);

        let mut commands = Commands::new(&self.gpu);
        let canvas = match &mut picture.canvas {
            Some(canvas) => canvas,
            empty => empty.insert(Canvas::new(&self.gpu)?),
        };
        if self.flat.view.show_scene {
            picture.renderer.frame(&self.scene)?;
            canvas.copy(&mut commands, picture.renderer.output())?;
        } else {
            canvas.resize(&self.gpu, [self.settings.width, self.settings.height])?;
            self.flat.draw_background(&mut commands, canvas.view());
        }
        self.flat.draw(&mut commands, canvas.view())?;
        self.hud.upload_glyphs(&self.gpu, canvas);
        canvas.draw_hud(&mut commands, quads)?;
        match &mut self.screen {
            Some(screen) => screen.present(commands, canvas.view())?,
            None => drop(commands.submit()?),
        }
        picture.shows_frame = true;
        Ok(())
    }

    pub fn request_pixels(&mut self) -> Result<()> {
        let picture = self.easel.picture.lock();
        let frame = picture
            .frame()
            .ok_or_else(|| Error::new(Status::InvalidState, "there is no frame yet: draw one first"))?;
        Ok(self.readback.request(&self.gpu, frame.view())?)
    }

    pub fn poll_pixels(&mut self) -> Result<Vec<u8>> {
        let latest = self.readback.latest(&self.gpu, [self.settings.width, self.settings.height])?;
        Ok(latest.unwrap_or_default().into_flattened())
    }
}
