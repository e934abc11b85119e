//! Whether the studio lights a scene, and the exposure for a file in photometric units.
//!
//! Both are chosen once, at a scene's first picture, so that no edit switches them.

use std::collections::HashSet;

use glam::Vec3;
use sunfleck_render::{self as render, RenderSettings, Renderer};
use sunfleck_scene::{Environment, Instance, NodeId, Scene, Surroundings};

use crate::view::Access;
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

impl Engine {
    pub fn choose_lighting(&mut self) -> Result<api::Lighting> {
        let (sources, from_files) = (self.scene.light_sources(), nodes_from_files(&self.scene));
        let is_lamp = |id: NodeId| self.scene.node(id).is_ok_and(|node| node.light.is_some());
        let may_add_studio = self.scene.environment().is_none()
            && sources.iter().all(|&id| !is_lamp(id) || from_files.contains(&id));
        let blackness = if sources.iter().copied().all(is_lamp) { OF_AN_OBJECT } else { OF_A_ROOM };
        let (is_black, exposure) = match sources.iter().any(|id| from_files.contains(id)) {
            true => self.with_retry(|engine| engine.meter_own_light(may_add_studio.then_some(blackness)))?,
            false => (sources.is_empty(), 0.0),
        };
        let studio = may_add_studio && is_black;
        let intensity = if exposure == 0.0 { 1.0 } else { FILL * (-exposure).exp2() };
        self.scene.set_surroundings(match studio {
            true => Surroundings::studio_for(&self.scene, intensity),
            false => Surroundings::Black,
        });
        if self.display.exposure == self.lighting.exposure && !self.display.auto_exposure {
            (self.display.exposure, self.lighting.exposure) = (exposure, exposure);
        }
        self.lighting.keep_for(&self.scene);
        Ok(api::Lighting { studio, own_light: !sources.is_empty(), exposure })
    }

    /// Comes before anything that depends on the scene's light.
    pub(crate) fn settle_lighting(&mut self) -> Result<()> {
        if !self.lighting.is_due(&self.scene) {
            return Ok(());
        }
        self.lighting.choose_again();
        let api::Lighting { studio, own_light, exposure } = self.choose_lighting()?;
        if studio && own_light {
            log::warn!("the scene's own light leaves it mostly black, so the studio lights it too");
        }
        if exposure != 0.0 && exposure == self.display.exposure {
            log::warn!("the scene's lights would burn the picture out, so the exposure is {exposure} stops");
        }
        Ok(())
    }

    /// Whether the scene's own light leaves it mostly black, and the exposure that this light needs.
    fn meter_own_light(&mut self, blackness: Option<Blackness>) -> Result<(bool, f32)> {
        let RenderSettings { width, height, tracer, pipeline, wavefront_bytes, .. } = self.settings;
        let [width, height] = [width, height].map(|side| (side * METERED_SIDE).div_ceil(width.max(height)));
        let mut inputs = self.inputs();
        inputs.crowd = None;
        inputs.settings = RenderSettings {
            width,
            height,
            tracer,
            pipeline,
            wavefront_bytes,
            backdrop: render::Backdrop::Outline,
            ..Default::default()
        };
        // The engine's renderer saves uploading the scene twice, but may hold a picture.
        if self.picture().is_none() {
            let renderer = self.renderer(Access::Draw)?;
            return Ok(meter(&mut *renderer.prepare(&inputs)?, self.scene.clone(), blackness)?);
        }
        let mut renderer = Renderer::new(self.gpu.clone())?;
        renderer.set_settings(inputs.settings)?;
        Ok(meter(&mut renderer, self.scene.clone(), blackness)?)
    }
}

fn meter(
    renderer: &mut Renderer,
    mut scene: Scene,
    blackness: Option<Blackness>,
) -> render::Result<(bool, f32)> {
    let mut look = |scene: &Scene| {
        renderer.render(scene, METERED_SAMPLES).wait().and_then(|()| renderer.read_radiance().wait())
    };
    // A panorama stays, switched off, so that the picture itself needs no other shaders.
    scene.set_environment(scene.environment().map(|set| Environment { intensity: 0.0, ..set.clone() }))?;
    scene.set_surroundings(Surroundings::Black);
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
