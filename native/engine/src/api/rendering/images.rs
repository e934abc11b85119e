//! Reading the picture back, and saving it.

use std::path::{Path, PathBuf};

use glam::Vec3;
use sunfleck_assets::{self as assets, ExrLayer, ExrSamples};
use sunfleck_render::present::Canvas;
use sunfleck_render::{Layers, Transport};
use sunfleck_scene::Scene;
use sunfleck_scene::spectrum::XYZ_FROM_RGB;

use super::sprite_overlay::SpriteOverlay;
use crate::api::rendering::{Easel, Picture};
use crate::api::{self, Status};
use crate::{Engine, Error, Handle, Result, Task};

impl Picture {
    pub(crate) fn frame(&self) -> Option<&Canvas> {
        self.canvas.as_ref().filter(|_| self.shows_frame)
    }

    fn pixels(&mut self, overlay: &SpriteOverlay) -> Result<Vec<[u8; 4]>> {
        if let Some(frame) = self.frame() {
            return Ok(self.renderer.gpu().read_texture(frame.view().texture())?);
        }
        let (width, height) = self.size();
        let mut pixels = match (overlay.background, &self.stand_in) {
            (Some(color), _) => vec![color; width as usize * height as usize],
            (None, Some(radiance)) => self.renderer.tone_map(radiance)?,
            (None, None) => {
                self.check_rendered()?;
                self.renderer.read_pixels()?
            }
        };
        overlay.cover(self.renderer.gpu(), &mut pixels).map(|()| pixels)
    }

    fn radiance(&self) -> Result<Vec<[f32; 4]>> {
        self.check_rendered()?;
        self.stand_in.clone().map_or_else(|| Ok(self.renderer.read_radiance()?), Ok)
    }

    fn stokes(&mut self, scene: &Scene) -> Result<[Vec<Vec3>; 4]> {
        self.check_rendered()?;
        Ok(self.renderer.render_stokes(scene, self.renderer.statistics()?.samples)?)
    }

    fn size(&self) -> (u32, u32) {
        (self.renderer.settings().width, self.renderer.settings().height)
    }

    fn check_rendered(&self) -> Result<()> {
        if !self.shows_frame && self.stand_in.is_none() && self.renderer.statistics()?.samples == 0 {
            return Err(Error::new(Status::InvalidState, "there is no picture yet: render one first"));
        }
        Ok(())
    }
}

impl Easel {
    fn save_png(&self, path: &Path, overlay: &SpriteOverlay) -> Result<()> {
        let mut picture = self.picture.lock();
        let ((width, height), pixels) = (picture.size(), picture.pixels(overlay)?);
        drop(picture);
        Ok(assets::write_png(path, width, height, &pixels)?)
    }

    fn save_exr(&self, path: &Path, scene: &Scene, options: &api::SaveOptions) -> Result<()> {
        let mut picture = self.picture.lock();
        let ((width, height), radiance) = (picture.size(), picture.radiance()?);
        let first_hits = options.layers.then(|| picture.renderer.read_layers(scene)).transpose()?;
        let stokes = options.stokes.then(|| picture.stokes(scene)).transpose()?;
        drop(picture);
        let index = |id| slotmap::Key::data(id).as_ffi() as u32;
        let ids = first_hits.iter().flat_map(|layers| &layers.node);
        let node: Vec<_> = ids.map(|id| id.as_ref().map_or(0, index)).collect();
        let xyz = options.xyz.then(|| in_xyz(&radiance));

        let floats = |name, channels, samples| ExrLayer { name, channels, samples: ExrSamples::F32(samples) };
        let mut layers = vec![ExrLayer::rgba(&radiance)];
        if let Some(Layers { albedo, normal, depth, .. }) = &first_hits {
            layers.extend([
                floats("albedo", &["R", "G", "B"], albedo.as_flattened()),
                floats("normal", &["X", "Y", "Z"], normal.as_flattened()),
                floats("depth", &["Z"], depth),
                ExrLayer { name: "node", channels: &["id"], samples: ExrSamples::U32(&node) },
            ]);
        }
        layers.extend(xyz.as_ref().map(|xyz| floats("xyz", &["X", "Y", "Z"], xyz)));
        for (name, layer) in ["S0", "S1", "S2", "S3"].into_iter().zip(stokes.iter().flatten()) {
            layers.push(floats(name, &["R", "G", "B"], bytemuck::cast_slice(layer)));
        }
        Ok(assets::write_exr(path, width, height, &layers)?)
    }
}

fn in_xyz(radiance: &[[f32; 4]]) -> Vec<f32> {
    radiance.iter().flat_map(|pixel| (XYZ_FROM_RGB * Vec3::from_slice(pixel)).to_array()).collect()
}

impl Engine {
    pub fn read_pixels(&mut self) -> Result<Vec<u8>> {
        let overlay = self.sprite_overlay()?;
        Ok(self.easel.picture.lock().pixels(&overlay)?.into_flattened())
    }

    pub fn read_radiance(&self) -> Result<Vec<f32>> {
        Ok(self.easel.picture.lock().radiance()?.into_flattened())
    }

    pub fn read_xyz(&self) -> Result<Vec<f32>> {
        Ok(in_xyz(&self.easel.picture.lock().radiance()?))
    }

    pub fn read_stokes(&self) -> Result<Task<Vec<f32>>> {
        let (easel, scene) = (self.easel.clone(), self.scene.clone());
        Ok(Task::new(
            move |_| {
                let _turn = easel.turn.lock();
                easel.picture.lock().stokes(&scene)
            },
            |_, layers| Ok(bytemuck::pod_collect_to_vec(&layers.concat())),
        ))
    }

    pub fn read_layer(&mut self, layer: api::Layer) -> Result<Vec<f32>> {
        self.stage_crowd()?;
        let layers = self.easel.picture.lock().persist(|renderer| renderer.read_layers(&self.scene))?;
        Ok(match layer {
            api::Layer::Albedo => layers.albedo.into_flattened(),
            api::Layer::Normal => layers.normal.into_flattened(),
            api::Layer::Depth => layers.depth,
        })
    }

    pub fn read_node_layer(&mut self) -> Result<Vec<u64>> {
        self.stage_crowd()?;
        let nodes = self.easel.picture.lock().persist(|renderer| renderer.read_layers(&self.scene))?.node;
        Ok(nodes.into_iter().map(|id| id.map_or(0, |id| self.handle::<api::Node>(id).bits())).collect())
    }

    pub fn save_image(&mut self, path: &str, options: api::SaveOptions) -> Result<Task<()>> {
        let file = PathBuf::from(path);
        let is_exr = match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("exr") => true,
            Some("png") if options.layers || options.xyz || options.stokes => {
                return Err(Error::invalid("layers", "need a path that ends in .exr"));
            }
            Some("png") => false,
            _ => return Err(Error::invalid("path", format!("must end in .png or .exr, unlike {path:?}"))),
        };
        if let Some(folder) = file.parent().filter(|folder| *folder != Path::new("") && !folder.is_dir()) {
            return Err(Error::new(
                Status::Io,
                format!("cannot write {path}: there is no folder {}", folder.display()),
            ));
        }
        if options.stokes && self.settings.transport != Transport::Polarized {
            return Err(Error::invalid("stokes", "needs the polarized transport"));
        }
        let overlay = self.sprite_overlay()?;
        let (easel, scene) = (self.easel.clone(), self.scene.clone());
        Ok(Task::new(
            move |_| {
                let _turn = easel.turn.lock();
                if is_exr { easel.save_exr(&file, &scene, &options) } else { easel.save_png(&file, &overlay) }
            },
            |_, ()| Ok(()),
        ))
    }
}
