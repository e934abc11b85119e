//! `sunfleck render --turntable`.

use std::f32::consts::TAU;

use sunfleck_engine::api::{self, Node, Quat, Vec3};
use sunfleck_engine::{Engine, Result};

use crate::camera::{centre_of, detach};

/// The angles at which a turn is surveyed.
const SURVEY_STEPS: u32 = 64;

/// Turns a model about the vertical through its centre, before a camera and surroundings that stay.
pub struct Turntable {
    root: Node,
    rest: api::Transform,
    pivot: Vec3,
    frames: u32,
}

impl Turntable {
    /// `points` surround the model.
    pub fn new(engine: &mut Engine, root: Node, points: &[Vec3], frames: u32) -> Result<Self> {
        if let Some(camera) = engine.get_active_camera()? {
            detach(engine, camera)?;
        }
        Ok(Self { root, rest: engine.get_transform(root)?, pivot: centre_of(points), frames })
    }

    pub fn turn_to(&self, engine: &mut Engine, frame: u32, frames_before: f32) -> Result<()> {
        let turn =
            turn(frame, self.frames) * Quat::from_rotation_y(-TAU * frames_before / self.frames as f32);
        let (position, rotation) = (self.turned(self.rest.position, turn), turn * self.rest.rotation);
        engine.set_transform(self.root, api::Transform { position, rotation, ..self.rest })
    }

    /// Where the points pass in a whole turn.
    pub fn sweep(&self, points: &[Vec3]) -> Vec<Vec3> {
        let turns = (0..SURVEY_STEPS).map(|step| turn(step, SURVEY_STEPS));
        turns.flat_map(|turn| points.iter().map(move |&point| self.turned(point, turn))).collect()
    }

    fn turned(&self, point: Vec3, turn: Quat) -> Vec3 {
        self.pivot + turn * (point - self.pivot)
    }
}

fn turn(step: u32, steps: u32) -> Quat {
    Quat::from_rotation_y(TAU * (step % steps) as f32 / steps as f32)
}
