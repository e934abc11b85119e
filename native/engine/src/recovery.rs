//! Carrying on after the driver has dropped the device.

#[cfg(test)]
mod tests;

use sunfleck_render::{self as render, Renderer};

use crate::api::rendering::Picture;
use crate::{Engine, Result};

/// A render starts over after each loss. One that itself brings the device down would otherwise never end.
const MOST_LOSSES: u32 = 3;

impl Picture {
    /// Runs `work`, and runs it again on a new device if the old one was lost.
    pub(crate) fn persist<T>(&mut self, work: impl Fn(&mut Renderer) -> render::Result<T>) -> Result<T> {
        self.recover()?;
        match work(&mut self.renderer) {
            Err(render::Error::DeviceLost(_)) if self.losses < MOST_LOSSES => {
                self.losses += 1;
                self.persist(work)
            }
            Err(error) => {
                self.losses = 0;
                Err(error.into())
            }
            Ok(value) => Ok(value),
        }
    }

    fn recover(&mut self) -> Result<()> {
        if self.renderer.gpu().is_lost() {
            (self.canvas, self.shows_frame) = (None, false);
            self.renderer.recover()?;
        }
        Ok(())
    }
}

impl Engine {
    /// Moves to a new device if this one is known to be lost. A task may have moved the picture already.
    pub(crate) fn recover(&mut self) -> Result<()> {
        if !self.gpu.is_lost() {
            return Ok(());
        }
        let mut picture = self.easel.picture.lock();
        picture.recover()?;
        let gpu = picture.renderer.gpu().clone();
        self.flat.move_to(&gpu)?;
        self.hud.forget_glyphs();
        self.readback = Default::default();
        self.screen.iter_mut().for_each(|screen| screen.close_surface());
        self.gpu = gpu;
        Ok(())
    }

    /// Runs `call`, and once more if it was the one to find the device lost.
    pub(crate) fn persist<T>(&mut self, call: impl Fn(&mut Self) -> Result<T>) -> Result<T> {
        self.recover()?;
        match call(self) {
            Err(_) if self.gpu.is_lost() => self.recover().and_then(|()| call(self)),
            result => result,
        }
    }
}
