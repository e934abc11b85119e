//! Reading the picture back, and saving it.

use std::path::Path;

use glam::Vec3;
use sunfleck_assets::{self as assets, ExrLayer, ExrSamples};
use sunfleck_render::{Aovs, Transport};
use sunfleck_scene::spectrum::XYZ_FROM_RGB;

use crate::api::{self, Status};
use crate::output::{absolute, refuse_checkpoint};
use crate::task::{Kind, Ticket, report};
use crate::view::{Lease, Picture, Still, StillSource};
use crate::{Engine, Error, Handle, Progress, Result, Task, Wait};

type Stokes = [Vec<Vec3>; 4];

impl Engine {
    pub fn read_pixels(&mut self) -> Result<Vec<u8>> {
        let picture = self.picture();
        if let Some(Picture::Frame(_, frame)) = &picture {
            return Ok(frame.read()?.into_flattened());
        }
        let overlay = self.sprite_overlay(picture.as_ref().map(Picture::size))?;
        let display = self.display;
        Ok(overlay.cover(|| self.still(), &display)?.1.into_flattened())
    }

    pub fn read_radiance(&mut self) -> Result<Vec<f32>> {
        Ok(self.still()?.shown().read().wait()?.into_flattened())
    }

    pub fn read_xyz(&mut self) -> Result<Vec<f32>> {
        Ok(in_xyz(&self.still()?.shown().read().wait()?))
    }

    pub fn read_stokes(&mut self) -> Result<Task<Vec<f32>>> {
        let ticket = self.queue.join(Kind::Picture);
        let source = self.still_source(&ticket, true)?;
        let mut lease = self.stokes_lease(&ticket, &source)?;
        Ok(Task::new(
            ticket,
            move |progress| render_stokes(&mut lease, &*source.get()?, progress),
            |_, layers| Ok(bytemuck::pod_collect_to_vec(&layers.concat())),
        ))
    }

    pub fn read_layer(&mut self, layer: api::Layer) -> Result<Vec<f32>> {
        let layers = self.read_aovs()?;
        Ok(match layer {
            api::Layer::Albedo => layers.albedo.into_flattened(),
            api::Layer::Normal => layers.normal.into_flattened(),
            api::Layer::Depth => layers.depth,
        })
    }

    pub fn read_node_layer(&mut self) -> Result<Vec<u64>> {
        let nodes = self.read_aovs()?.node;
        Ok(nodes.into_iter().map(|id| id.map_or(0, |id| self.handle::<api::Node>(id).bits())).collect())
    }

    pub fn save_image(&mut self, path: &str, options: api::SaveOptions) -> Result<Task<()>> {
        let is_exr = match Path::new(path).extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("exr") => true,
            Some("png") if options.layers || options.xyz || options.stokes => {
                return Err(Error::invalid("layers", "need a path that ends in .exr"));
            }
            Some("png") => false,
            _ => return Err(Error::invalid("path", format!("must end in .png or .exr, unlike {path:?}"))),
        };
        self.check_output(path)?;
        let ticket = self.queue.join(Kind::Picture);
        if is_exr { self.save_exr(ticket, path, options) } else { self.save_png(ticket, path) }
    }

    fn save_png(&mut self, ticket: Ticket, path: &str) -> Result<Task<()>> {
        let path = absolute(path);
        let write = move |([width, height], pixels): ([u32; 2], Vec<[u8; 4]>), progress: Progress| {
            report(progress, 0.5)?;
            refuse_checkpoint(&path)?;
            Ok(assets::write_png(&path, width, height, &pixels)?)
        };
        let picture = if self.awaited_picture(&ticket).is_none() { self.picture() } else { None };
        let frame = match &picture {
            Some(Picture::Frame(_, frame)) => Some(&**frame),
            Some(Picture::Still(still)) => still.frame.as_ref(),
            _ => None,
        };
        // The next frame draws over these pixels.
        if let Some(frame) = frame {
            let image = (frame.inputs.settings.size(), frame.read()?);
            return Ok(Task::new(ticket, move |progress| write(image, progress), |_, ()| Ok(())));
        }
        let source = self.still_source(&ticket, false)?;
        let awaited_size = || source.snapshot.as_ref().map(|snapshot| snapshot.inputs.settings.size());
        let overlay = self.sprite_overlay(picture.as_ref().map(Picture::size).or_else(awaited_size))?;
        let display = self.display;
        let work = move |progress: Progress| write(overlay.cover(|| source.get(), &display)?, progress);
        Ok(Task::new(ticket, work, |_, ()| Ok(())))
    }

    fn save_exr(&mut self, ticket: Ticket, path: &str, options: api::SaveOptions) -> Result<Task<()>> {
        let (path, source) = (absolute(path), self.still_source(&ticket, options.layers || options.stokes)?);
        let mut stokes_lease = options.stokes.then(|| self.stokes_lease(&ticket, &source)).transpose()?;
        let first_hits = options.layers.then(|| self.first_hits(&ticket, &source)).transpose()?;
        let work = move |progress: Progress| {
            let still = source.get()?;
            let first_hits = first_hits.map(|first_hits| first_hits.read(&still)).transpose()?;
            let stokes =
                stokes_lease.as_mut().map(|lease| render_stokes(lease, &still, progress)).transpose()?;
            let radiance = still.shown().read().wait()?;
            report(progress, if options.stokes { 1.0 } else { 0.5 })?;
            refuse_checkpoint(&path)?;
            write_exr(&path, still.radiance.size(), &radiance, first_hits, options.xyz, stokes)
        };
        Ok(Task::new(ticket, work, |_, ()| Ok(())))
    }

    fn read_aovs(&mut self) -> Result<Aovs> {
        self.update_crowd()?;
        self.query(|renderer, scene| renderer.read_aovs(scene).wait())
    }

    /// The picture that a task reads. `needs_scene` makes a snapshot for a frame, which has none of its own.
    fn still_source(&mut self, ticket: &Ticket, needs_scene: bool) -> Result<StillSource> {
        if let Some(awaited) = self.awaited_picture(ticket) {
            return Ok(awaited);
        }
        let still = self.picture().map(|picture| picture.to_still()).transpose()?;
        let frame = still.as_ref().and_then(|still| still.frame.clone());
        let mut source = StillSource::new(still);
        if needs_scene && frame.is_some_and(|frame| frame.inputs == self.inputs()) {
            source.snapshot = Some(self.snapshot_as_uploaded());
        }
        Ok(source)
    }

    fn first_hits(&mut self, ticket: &Ticket, source: &StillSource) -> Result<FirstHits> {
        let picture = if self.awaited_picture(ticket).is_none() { self.picture() } else { None };
        let snapshot = match (&source.snapshot, picture) {
            // At once, as a claim on the renderer would cost the next frame its history.
            (_, Some(Picture::Frame(renderer, frame))) if frame.is_scene_uploaded => {
                return renderer
                    .lock()
                    .read_last_aovs()
                    .wait()?
                    .map(FirstHits::Read)
                    .ok_or_else(scene_is_gone);
            }
            (Some(snapshot), _) => snapshot.clone(),
            (None, Some(Picture::Frame(..))) => return Err(scene_is_gone()),
            (None, Some(Picture::Still(still))) if still.frame.is_some() => return Err(scene_is_gone()),
            // A merged picture knows no scene, so the engine's is taken to be the one.
            (None, _) => self.snapshot()?,
        };
        Ok(FirstHits::Later(self.lease(ticket, snapshot)?))
    }

    fn stokes_lease(&mut self, ticket: &Ticket, source: &StillSource) -> Result<Lease> {
        let settings = source.snapshot.as_ref().map_or(self.settings, |snapshot| snapshot.inputs.settings);
        if [settings.transport, self.settings.transport] != [Transport::Polarized; 2] {
            return Err(Error::invalid("stokes", "needs the polarized transport"));
        }
        let snapshot = match &source.snapshot {
            Some(snapshot) => snapshot.clone(),
            // The task says what is wrong with the picture.
            None => self.snapshot()?,
        };
        self.lease(ticket, snapshot)
    }
}

enum FirstHits {
    Read(Aovs),
    Later(Lease),
}

impl FirstHits {
    fn read(self, still: &Still) -> Result<Aovs> {
        let [width, height] = still.radiance.size();
        match self {
            Self::Read(layers) => Ok(layers),
            Self::Later(mut lease) => lease.run(|renderer, scene| {
                // Only for a merged picture is this another size.
                renderer.set_settings(sunfleck_render::RenderSettings {
                    width,
                    height,
                    ..renderer.settings()
                })?;
                renderer.read_aovs(scene).wait()
            }),
        }
    }
}

fn scene_is_gone() -> Error {
    Error::new(Status::InvalidState, "the scene has changed since the frame was drawn: draw another first")
}

fn render_stokes(lease: &mut Lease, still: &Still, progress: Progress) -> Result<Stokes> {
    let samples = still.statistics.samples;
    match (&still.snapshot, &still.frame) {
        (None, Some(frame)) if frame.inputs != lease.snapshot.inputs => return Err(scene_is_gone()),
        (Some(_), _) | (_, Some(_)) if samples > 0 => {}
        _ => {
            return Err(Error::new(
                Status::InvalidState,
                "Stokes layers need a picture that was path traced here",
            ));
        }
    }
    let total: Vec<_> = still.radiance.read().wait()?.iter().map(|pixel| Vec3::from_slice(pixel)).collect();
    let mut render_layer = |number: usize| -> Result<Vec<Vec3>> {
        let (gpu, mut layer) =
            lease.run(|renderer, _| Ok((renderer.gpu().clone(), renderer.start_stokes(number)?)))?;
        loop {
            // The layer's samples cannot follow the renderer to a new device.
            let done = lease.run(|renderer, scene| {
                gpu.check().and_then(|()| renderer.accumulate_stokes(scene, &mut layer, samples).wait())
            })?;
            report(progress, ((number - 1) as f32 + done as f32 / samples as f32) / 3.0)?;
            if done >= samples {
                return Ok(lease.renderer.lock().read_stokes(&layer, &total).wait()?);
            }
        }
    };
    let (first, second, third) = (render_layer(1)?, render_layer(2)?, render_layer(3)?);
    Ok([total, first, second, third])
}

fn write_exr(
    path: &Path,
    [width, height]: [u32; 2],
    radiance: &[[f32; 4]],
    first_hits: Option<Aovs>,
    with_xyz: bool,
    stokes: Option<Stokes>,
) -> Result<()> {
    let index = |id| slotmap::Key::data(id).as_ffi() as u32;
    let ids = first_hits.iter().flat_map(|layers| &layers.node);
    let node: Vec<_> = ids.map(|id| id.as_ref().map_or(0, index)).collect();
    let xyz = with_xyz.then(|| in_xyz(radiance));

    let floats = |name, channels, samples| ExrLayer { name, channels, samples: ExrSamples::F32(samples) };
    let mut layers = vec![ExrLayer::rgba(radiance)];
    if let Some(Aovs { albedo, normal, depth, .. }) = &first_hits {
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

fn in_xyz(radiance: &[[f32; 4]]) -> Vec<f32> {
    radiance.iter().flat_map(|pixel| (XYZ_FROM_RGB * Vec3::from_slice(pixel)).to_array()).collect()
}
