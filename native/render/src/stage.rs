//! Everything on the GPU that describes the scene, and the shader features that go with it.

use glam::UVec2;
use sunfleck_scene::{Revision, Scene};

use crate::albedo::AlbedoTables;
use crate::gpu::{Bindings, Commands, Gpu, Shader, Variant, shader_struct};
use crate::lighting::Lights;
use crate::mirror::Mirror;
use crate::spectra::Spectra;
use crate::tracer::Accelerator;
use crate::view::View;
use crate::{Figures, LightSelection, RenderSettings, Result, Tracer};

shader_struct! { "transport/path",
    pub struct Transport {
        bounces: u32,
        seed: u32,
        firefly_clamp: f32,
        russian_roulette: u32,
        transparent_background: u32,
        pixel_filter: u32,
    }
}

pub struct Stage {
    pub mirror: Mirror,
    pub lights: Lights,
    pub view: View,
    pub settings: RenderSettings,
    /// For shaders that do not trace, and after [`Self::prepare_tracing`] for those that do.
    pub variant: Variant,
    pub bindings: Bindings,
    /// Counts the changes to anything but the view that would show in a picture.
    pub version: u64,
    revision: Option<Revision>,
    tables: AlbedoTables,
    spectra: Spectra,
    /// Made at the first ray, which the raster mode may never ask for.
    accelerator: Option<(Tracer, Box<dyn Accelerator>)>,
    accelerator_is_stale: bool,
}

impl Stage {
    pub fn new(gpu: &Gpu) -> Result<Self> {
        Ok(Self {
            mirror: Mirror::new(gpu)?,
            lights: Lights::new(gpu)?,
            view: View::default(),
            settings: RenderSettings::default(),
            variant: Variant::default(),
            bindings: Bindings::default(),
            version: 0,
            revision: None,
            tables: AlbedoTables::new(gpu)?,
            spectra: Spectra::new(gpu)?,
            accelerator: None,
            accelerator_is_stale: true,
        })
    }

    /// Takes effect at the next [`Self::sync`].
    pub fn set_figures(&mut self, figures: &Option<Figures>) {
        if self.mirror.figures != *figures {
            self.mirror.figures.clone_from(figures);
            self.mirror.figure_serial = self.mirror.figure_serial.wrapping_add(1);
            self.revision = None;
            self.version += 1;
        }
    }

    /// `settings` has its tracer resolved. After an error, the stage must be thrown away.
    pub fn sync(&mut self, commands: &mut Commands, scene: &Scene, settings: &RenderSettings) -> Result<()> {
        if self.revision == Some(scene.revision()) && self.settings == *settings {
            return Ok(());
        }
        let placements = scene.placements();
        let changes = self.mirror.sync(commands, scene, &placements, settings.clay)?;
        let lights_changed = self.lights.sync(&commands.gpu, scene, &placements, &self.mirror)?;
        let scene_changed = changes.instances || changes.materials || changes.shapes || lights_changed;
        self.version += u64::from(scene_changed || self.settings != *settings);
        self.version += u64::from(self.spectra.sync(&commands.gpu, &self.mirror.materials, settings)?);
        self.accelerator_is_stale |= changes.instances;
        self.accelerator.take_if(|(tracer, _)| *tracer != settings.tracer);

        let size = UVec2::new(settings.width, settings.height);
        let camera = scene.camera().and_then(|id| Some((scene.node(id).ok()?.camera?, placements[id])));
        self.view = match camera {
            Some((camera, placement)) => View::new(&camera, &placement.world_from_node, size),
            None => View::framing(self.mirror.bounds(), size),
        };
        (self.revision, self.settings) = (Some(scene.revision()), *settings);
        self.rebind();
        Ok(())
    }

    /// Binds the materials' tables. [`Self::sync`] leaves them out, so that a shader can compile while they are made.
    pub fn prepare_shading(&mut self) -> Result<()> {
        self.tables.bind(&mut self.bindings, &self.variant)
    }

    pub fn prepare_tracing(&mut self, commands: &mut Commands) -> Result<()> {
        self.prepare_shading()?;
        let (_, accelerator) = match &mut self.accelerator {
            Some(kept) => kept,
            None => {
                self.accelerator_is_stale = true;
                self.accelerator
                    .insert((self.settings.tracer, self.settings.tracer.accelerator(&commands.gpu)?))
            }
        };
        if std::mem::take(&mut self.accelerator_is_stale) {
            accelerator.update(commands, &self.mirror)?;
        }
        accelerator.bind(&mut self.bindings);
        let variant = std::mem::take(&mut self.variant);
        self.variant = variant.union(&accelerator.variant());
        Ok(())
    }

    /// Before the first [`Self::prepare_tracing`], what [`Self::transport_variant`] will likely be after it.
    pub fn likely_transport_variant(&self) -> Option<Variant> {
        let of_tracer =
            self.accelerator.is_none().then(|| self.settings.tracer.likely_variant(&self.mirror))??;
        Some(self.transport_variant().union(&of_tracer))
    }

    /// An entry point, specialised to the scene.
    pub fn shader(&self, module: &'static str, entry: &'static str) -> Shader {
        Shader::new(module, entry).variant(&self.variant)
    }

    /// For shaders that follow whole paths in the chosen transport. All others see RGB.
    pub fn transport_variant(&self) -> Variant {
        self.variant.clone().union(&self.spectra.variant)
    }

    fn rebind(&mut self) {
        let settings = &self.settings;
        self.variant = (self.mirror.variant().union(&self.lights.variant()))
            .with("roulette", settings.russian_roulette)
            .with("firefly_clamp", settings.firefly_clamp > 0.0)
            .with("lights_by_power", settings.light_selection == LightSelection::Power);
        let transport = Transport {
            bounces: settings.bounces,
            seed: settings.seed,
            firefly_clamp: settings.firefly_clamp,
            russian_roulette: settings.russian_roulette.into(),
            transparent_background: settings.transparent_background.into(),
            pixel_filter: settings.filter as u32,
        };
        self.bindings = Bindings::default();
        self.bindings.uniform("view", &self.view).uniform("transport", &transport);
        self.mirror.bind(&mut self.bindings);
        self.spectra.bind(&mut self.bindings);
        self.lights.bind(&mut self.bindings);
    }
}
