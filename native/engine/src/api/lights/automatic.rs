//! Whether the studio lights a scene, and the exposure for a file in photometric units.
//!
//! Both are chosen once, at a scene's first picture, so that no edit switches them.

use std::collections::HashSet;

use glam::Vec3;
use sunfleck_render::{self as render, RenderSettings, Renderer};
use sunfleck_scene::{Environment, Instance, NodeId, Scene, Surroundings};

use crate::view::{Access, View};
use crate::{Engine, Result, Wait, api};

/// The longer side of the picture that is metered, and its samples a pixel.
const METERED_SIDE: u32 = 40;
const METERED_SAMPLES: u32 = 16;
/// No matte surface is brighter in the studio.
const STUDIO_WHITE: f32 = 1.25;
/// A picture is burnt out if the median of its lit pixels is above this.
const BURNT_OUT: f32 = 2.0;
/// The studio's strength beside lights that the exposure was set for, which must stay the key.
const FILL: f32 = 0.35;

/// When a picture counts as mostly black. At least half of it must also be black or background.
#[derive(Clone, Copy)]
struct Blackness {
    /// A pixel is black if its own light is less than this share of what the studio would add.
    level: f32,
    /// The share of the model that must be black.
    area: f32,
}

/// An emissive mesh may be the lamp of a room, whose shadows are meant.
const OF_A_ROOM: Blackness = Blackness { level: 0.125, area: 0.5 };
/// A model with only punctual lights counts as one, since those are made for viewers that add ambient light.
const OF_AN_OBJECT: Blackness = Blackness { level: 0.25, area: 0.2 };

#[derive(Default)]
pub(crate) struct AutomaticLighting {
    /// The nodes that showed something when the lighting was chosen. `None` until then.
    subject: Option<Vec<NodeId>>,
    /// The one that was last chosen. Any other is the host's own, and stays.
    exposure: f32,
}

impl AutomaticLighting {
    pub(crate) fn choose_again(&mut self) {
        self.subject = None;
    }

    pub(crate) fn keep_for(&mut self, scene: &Scene) {
        self.subject = Some(shown_nodes(scene)).filter(|nodes| !nodes.is_empty());
    }

    /// It is due for the first scene, and for a file that takes the place of all that was there.
    fn is_due(&mut self, scene: &Scene) -> bool {
        let Some(subject) = &mut self.subject else { return true };
        let is_left = |id: &NodeId| scene.node(*id).is_ok();
        if subject.first().is_some_and(is_left) {
            return false;
        }
        let is_replaced = !subject.iter().any(is_left);
        *subject = shown_nodes(scene);
        is_replaced && !nodes_from_files(scene).is_disjoint(&subject.iter().copied().collect())
    }
}

/// What a scene has for light.
#[derive(Clone, Copy)]
pub(crate) struct Survey {
    has_own_light: bool,
    may_add_studio: bool,
    blackness: Blackness,
    /// Some of it comes from a file, so a small picture is rendered with these settings.
    pub(crate) meters: bool,
    settings: RenderSettings,
}

/// The light that suits a scene.
#[derive(Clone, Copy)]
pub(crate) struct Reading {
    studio: bool,
    own_light: bool,
    exposure: f32,
}

impl Survey {
    /// It leaves the renderer with other settings.
    pub(crate) fn read(self, renderer: &mut Renderer, scene: &Scene) -> render::Result<Reading> {
        if !self.meters {
            return Ok(self.reading(!self.has_own_light, 0.0));
        }
        renderer.set_settings(self.settings)?;
        let (is_black, exposure) =
            meter(renderer, scene.clone(), self.may_add_studio.then_some(self.blackness))?;
        Ok(self.reading(is_black, exposure))
    }

    fn reading(self, is_black: bool, exposure: f32) -> Reading {
        Reading { studio: self.may_add_studio && is_black, own_light: self.has_own_light, exposure }
    }
}

impl Reading {
    pub(crate) fn surroundings(self, scene: &Scene) -> Surroundings {
        let intensity = if self.exposure == 0.0 { 1.0 } else { FILL * (-self.exposure).exp2() };
        if self.studio { Surroundings::studio_for(scene, intensity) } else { Surroundings::Black }
    }
}

impl Engine {
    pub fn choose_lighting(&mut self) -> Result<api::Lighting> {
        let reading @ Reading { studio, own_light, exposure } = self.read_lighting(self.survey())?;
        self.apply_lighting(reading);
        Ok(api::Lighting { studio, own_light, exposure })
    }

    /// Comes before anything that depends on the scene's light.
    pub(crate) fn settle_lighting(&mut self) -> Result<()> {
        let Some(survey) = self.survey_if_due() else { return Ok(()) };
        self.read_lighting(survey).map(|reading| self.settle_lighting_with(reading))
    }

    /// The same, for a scene whose light has been read already.
    pub(crate) fn settle_lighting_with(
        &mut self,
        reading @ Reading { studio, own_light, exposure }: Reading,
    ) {
        self.apply_lighting(reading);
        if studio && own_light {
            log::warn!("the scene's own light leaves it mostly black, so the studio lights it too");
        }
        if exposure != 0.0 && exposure == self.view.display.exposure {
            log::warn!("the scene's lights would burn the picture out, so the exposure is {exposure} stops");
        }
    }

    /// It stays due until it is settled.
    pub(crate) fn survey_if_due(&mut self) -> Option<Survey> {
        self.lighting.is_due(&self.scene).then(|| {
            self.lighting.choose_again();
            self.survey()
        })
    }

    fn survey(&self) -> Survey {
        let (sources, from_files) = (self.scene.light_sources(), nodes_from_files(&self.scene));
        let is_lamp = |id: NodeId| self.scene.node(id).is_ok_and(|node| node.light.is_some());
        let RenderSettings { width, height, tracer, pipeline, wavefront_bytes, .. } = self.view.settings;
        let [width, height] = [width, height].map(|side| (side * METERED_SIDE).div_ceil(width.max(height)));
        let backdrop = render::Backdrop::Outline;
        Survey {
            has_own_light: !sources.is_empty(),
            may_add_studio: self.scene.environment().is_none()
                && sources.iter().all(|&id| !is_lamp(id) || from_files.contains(&id)),
            blackness: if sources.iter().copied().all(is_lamp) { OF_AN_OBJECT } else { OF_A_ROOM },
            meters: sources.iter().any(|id| from_files.contains(id)),
            settings: RenderSettings {
                width,
                height,
                tracer,
                pipeline,
                wavefront_bytes,
                backdrop,
                caustics: false,
                ..Default::default()
            },
        }
    }

    fn read_lighting(&mut self, survey: Survey) -> Result<Reading> {
        if !survey.meters {
            return Ok(survey.reading(!survey.has_own_light, 0.0));
        }
        self.with_retry(|engine| {
            // The engine's renderer saves uploading the scene twice, but may hold a picture.
            if engine.picture().is_some() || !engine.views.others.is_empty() {
                return Ok(survey.read(&mut Renderer::new(engine.gpu.clone())?, &engine.scene)?);
            }
            let (renderer, mut inputs) = (engine.renderer(Access::Draw)?, engine.inputs());
            (inputs.crowd, inputs.settings) = (None, survey.settings);
            Ok(survey.read(&mut *renderer.prepare(&inputs)?, &engine.scene)?)
        })
    }

    fn apply_lighting(&mut self, reading: Reading) {
        self.scene.set_surroundings(reading.surroundings(&self.scene));
        let chosen = self.lighting.exposure;
        for View { display, .. } in self.views.others.iter_mut().chain([&mut self.view]) {
            if display.exposure == chosen && !display.auto_exposure {
                (display.exposure, self.lighting.exposure) = (reading.exposure, reading.exposure);
            }
        }
        self.lighting.keep_for(&self.scene);
    }
}

fn meter(
    renderer: &mut Renderer,
    mut scene: Scene,
    blackness: Option<Blackness>,
) -> render::Result<(bool, f32)> {
    let mut look = |scene: &Scene| {
        renderer.sketch(scene, METERED_SAMPLES).wait().and_then(|()| renderer.read_radiance().wait())
    };
    scene.set_environment(scene.environment().map(|set| Environment { intensity: 0.0, ..set.clone() }))?;
    // The studio is there, switched off, so that a second look needs no other shader.
    scene.set_surroundings(blackness.map_or(Surroundings::Black, |_| Surroundings::studio_for(&scene, 0.0)));
    let is_covered = |pixel: &[f32; 4]| pixel[3] > 0.02;
    let mut own = look(&scene)?;
    if !own.iter().any(is_covered) {
        scene.set_camera(None)?;
        own = look(&scene)?;
    }
    let covered = Vec::from_iter((0..own.len()).filter(|&index| is_covered(&own[index])));
    let level =
        |picture: &[[f32; 4]], index: usize| Vec3::from_slice(&picture[index]).max_element() / own[index][3];
    let exposure = exposure_for(covered.iter().map(|&index| level(&own, index)).collect());
    let intensity = (-exposure).exp2();
    let Some(blackness) = blackness else { return Ok((false, exposure)) };
    // What is framed from outside, or fills little of the picture, is no room, however much of it glows.
    let is_object = scene.camera().is_none() || 3 * covered.len() < own.len();
    let blackness = if is_object { OF_AN_OBJECT } else { blackness };
    // The background is black too, but that alone is no reason to add light to a model that is lit all over.
    let is_mostly_below = |limit: &dyn Fn(usize) -> f32| {
        let black = covered.iter().filter(|&&index| level(&own, index) < limit(index)).count();
        2 * (covered.len() - black) < own.len() && black as f32 > blackness.area * covered.len() as f32
    };
    if !is_mostly_below(&|_| blackness.level * STUDIO_WHITE * intensity) {
        return Ok((false, exposure));
    }
    // Dark paint and closed rooms gain nothing from the studio.
    scene.set_surroundings(Surroundings::studio_for(&scene, intensity));
    let both = look(&scene)?;
    Ok((is_mostly_below(&|index| blackness.level * (level(&both, index) - level(&own, index))), exposure))
}

/// In half stops, so that adapters agree. It is 0 unless the picture is burnt out.
fn exposure_for(mut levels: Vec<f32>) -> f32 {
    let count = levels.len();
    levels.retain(|&level| level > 0.0);
    levels.sort_by(f32::total_cmp);
    // A few lit pixels are a lamp or a glint, and say nothing about the units.
    if 4 * levels.len() <= count || levels[levels.len() / 2] <= BURNT_OUT {
        return 0.0;
    }
    let (median, highlight) = (levels[levels.len() / 2], levels[levels.len() * 9 / 10]);
    let scale = (0.9 / highlight).clamp(0.18 / median, 0.5 / median);
    ((2.0 * scale.log2()).round() / 2.0).max(-64.0)
}

fn shown_nodes(scene: &Scene) -> Vec<NodeId> {
    let shown = scene.nodes().filter(|(_, node)| !node.surfaces.is_empty() || node.shape.is_some());
    shown.map(|(id, _)| id).collect()
}

fn nodes_from_files(scene: &Scene) -> HashSet<NodeId> {
    scene.nodes().filter_map(|(id, _)| scene.instance(id).ok()).flat_map(Instance::nodes).collect()
}
