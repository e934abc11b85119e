//! `sunfleck render --animate`.

use std::ops::RangeInclusive;

use serde_json::json;
use sunfleck_engine::api::{self, Node, NodeDesc, Vec2, Vec3};
use sunfleck_engine::{Engine, Enumeration, Error, Result};

use super::finished_frames::FinishedFrames;
use super::{Arguments, Report};
use crate::interrupt;

/// How many frames' files are checked before the first is rendered.
const CHECKED_AHEAD: usize = 10_000;
/// The steps at which the clips are surveyed.
const SURVEY_STEPS: u8 = 64;

impl Arguments {
    pub(super) fn animate(
        &self,
        engine: &mut Engine,
        root: Node,
        frames: RangeInclusive<u32>,
        report: &mut Report,
    ) -> Result<()> {
        for frame in frames.clone().take(CHECKED_AHEAD) {
            self.check(engine, &self.destination(Some(frame))?)?;
        }
        let bounds = self.survey_motion(engine, root)?;
        if engine.get_active_camera()?.is_none() && bounds.min.cmplt(bounds.max).any() {
            add_framing_camera(engine, bounds)?;
        }
        let mut finished = FinishedFrames::default();
        for frame in frames {
            if interrupt::was_heard() {
                return Err(Error::new(api::Status::Cancelled, format!("interrupted before frame {frame}")));
            }
            let destination = self.destination(Some(frame))?;
            self.scene.play(engine, root, self.time_of(frame), self.r#loop)?;
            let inputs = self.describe_inputs(engine)?;
            if destination.image.as_ref().is_some_and(|path| finished.contains(path, &inputs)) {
                continue;
            }
            self.check(engine, &destination)?;
            // A frame must not depend on which were rendered before it.
            engine.clear_history()?;
            self.make_picture(engine, &destination, report)?;
            destination.image.iter().try_for_each(|path| finished.add(path, &inputs))?;
        }
        Ok(())
    }

    pub(super) fn time_of(&self, frame: u32) -> f32 {
        self.scene.time.unwrap_or_default() + frame as f32 / self.fps
    }

    /// All that decides a frame's file.
    fn describe_inputs(&self, engine: &mut Engine) -> Result<String> {
        let api::DisplaySettings { exposure, auto_exposure, tone_mapping } = engine.get_display_settings()?;
        let api::RealtimeSettings { rays_per_texel, max_trace_pixels, render_scale, .. } =
            engine.get_realtime_settings()?;
        let api::SaveOptions { bit_depth, jpeg_quality, cryptomatte, .. } = self.save_options()?;
        let inputs = json!([
            engine.get_fingerprint()?,
            [engine.get_path_tracing()?.name(), engine.get_debug_view()?.name()],
            [engine.get_render_settings()?.first_sample, self.spp, self.frames],
            [rays_per_texel, max_trace_pixels, render_scale],
            [exposure, auto_exposure, tone_mapping.name()],
            [self.denoise, self.layers, self.xyz, self.stokes],
            [bit_depth, jpeg_quality, cryptomatte],
        ]);
        Ok(inputs.to_string())
    }

    /// Goes through the whole of the clips, whichever frames are asked for, so that all runs agree. Returns a box
    /// around all poses, which is inside out if there are none.
    fn survey_motion(&self, engine: &mut Engine, root: Node) -> Result<api::Bounds> {
        let mut all = api::Bounds { empty: false, min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };
        let Some(duration) = self.scene.duration(engine, root)? else { return Ok(all) };
        let needs_bounds = engine.get_active_camera()?.is_none();
        let traces = engine.get_path_tracing()? != api::PathTracing::Off;
        for step in 0..=SURVEY_STEPS {
            self.scene.play(engine, root, duration * f32::from(step) / f32::from(SURVEY_STEPS), false)?;
            if let Some(bounds) =
                needs_bounds.then(|| engine.get_bounds(None)).transpose()?.filter(|bounds| !bounds.empty)
            {
                (all.min, all.max) = (all.min.min(bounds.min), all.max.max(bounds.max));
            }
            // Rays round differently on a mesh once the tracer has seen it move, so it sees every move beforehand.
            if traces {
                engine.cast_ray(Vec3::ZERO, Vec3::Y, 1.0)?;
            }
        }
        Ok(all)
    }
}

/// As the engine's own view, which would frame each pose anew and so hide the motion.
fn add_framing_camera(engine: &mut Engine, api::Bounds { min, max, .. }: api::Bounds) -> Result<()> {
    const FOV: f32 = 35.0;
    let (settings, back) = (engine.get_render_settings()?, Vec3::new(0.35, 0.3, 1.0).normalize());
    let right = Vec3::Y.cross(back).normalize();
    let half_extent =
        (0.5 * FOV.to_radians()).tan() * Vec2::new(settings.width as f32 / settings.height as f32, 1.0);
    let distance_for = |corner: u32| {
        let offset =
            (max - min) * Vec3::from([1, 2, 4].map(|bit| if corner & bit == 0 { -0.5 } else { 0.5 }));
        let aside = Vec2::new(offset.dot(right), offset.dot(back.cross(right))).abs();
        (1.05 * aside / half_extent).max_element() + offset.dot(back)
    };
    let center = min.midpoint(max);
    let position = center + back * (0..8).map(distance_for).fold(0.0, f32::max);
    let placement = NodeDesc { position, target: Some(center), ..Default::default() };
    engine.create_camera(api::CameraDesc { fov: FOV, ..Default::default() }, placement).map(drop)
}

pub(super) fn numbered(pattern: &str, frame: u32) -> Result<String> {
    let no_place =
        || Error::invalid("--animate", format!("needs #### in {pattern:?}, where the frame's number goes"));
    let (head, tail) = pattern.split_at(pattern.rfind('#').ok_or_else(no_place)? + 1);
    let start = head.trim_end_matches('#');
    Ok(format!("{start}{frame:0digits$}{tail}", digits = head.len() - start.len()))
}
