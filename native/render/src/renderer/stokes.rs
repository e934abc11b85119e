//! The polarisation of the picture.

use glam::{Vec3, Vec4};
use sunfleck_scene::{Error, Scene};

use super::Renderer;
use crate::counters::Counters;
use crate::gpu::Commands;
use crate::progressive::Progressive;
use crate::{Result, Transport};

/// For S1, S2 and S3. Shaders follow light backwards, in a frame whose y points down the picture.
const ANALYZERS: [Vec3; 3] = [Vec3::X, Vec3::NEG_Y, Vec3::NEG_Z];

/// The samples of S1, S2 or S3 so far. They are kept apart from those of the picture.
pub struct StokesLayer(Progressive, Counters);

impl Renderer {
    /// Renders that many samples of S0 to S3, each in RGB. S1 is horizontal less vertical, S2 is the diagonal
    /// that rises to the right less the other, and S3 has the sign that Mitsuba gives it.
    ///
    /// A path carries one row of a Mueller matrix, so each layer after the picture itself costs another render.
    pub fn render_stokes(&mut self, scene: &Scene, samples: u32) -> Result<[Vec<Vec3>; 4]> {
        self.render(scene, samples)?;
        let total: Vec<_> = self.read_radiance()?.into_iter().map(|pixel| Vec3::from_slice(&pixel)).collect();
        let samples = self.progressive.samples;
        let [first, second, third] = [1, 2, 3].map(|number| {
            let mut layer = self.start_stokes(number)?;
            while self.accumulate_stokes(scene, &mut layer, samples)? < samples {}
            self.read_stokes(&layer, &total)
        });
        Ok([total, first?, second?, third?])
    }

    /// `number` is from 1 to 3.
    pub fn start_stokes(&self, number: usize) -> Result<StokesLayer> {
        if self.settings.transport != Transport::Polarized {
            return Err(Error::invalid("transport", "must be polarized for Stokes layers").into());
        }
        let mut sums = Progressive::new(&self.gpu, self.settings.size())?;
        sums.analyzer = ANALYZERS[number - 1];
        Ok(StokesLayer(sums, Counters::new(&self.gpu)?))
    }

    /// As [`Self::accumulate`].
    pub fn accumulate_stokes(&mut self, scene: &Scene, layer: &mut StokesLayer, target: u32) -> Result<u32> {
        let StokesLayer(sums, counters) = layer;
        self.with_stage(scene, |renderer, stage| {
            let mut commands = Commands::new(&renderer.gpu);
            sums.follow(&mut commands, stage);
            commands.submit()?;
            if sums.samples < target {
                sums.accumulate(&renderer.gpu, stage, counters, target)?;
            }
            Ok(sums.samples)
        })
    }

    /// `total` is S0, with as many samples as the layer.
    pub fn read_stokes(&self, StokesLayer(layer, _): &StokesLayer, total: &[Vec3]) -> Result<Vec<Vec3>> {
        let sums = self.gpu.read::<Vec4>(&layer.sums, total.len())?;
        Ok(sums.iter().zip(total).map(|(sum, total)| sum.truncate() * layer.scale() - total).collect())
    }
}
