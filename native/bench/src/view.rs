//! The camera and the film, as the scripts of other renderers take them.

use anyhow::{Context, Result, bail, ensure};
use glam::{Affine3A, Mat4};
use serde_json::{Value, json};
use sunfleck_engine::api::{PixelFilter, RenderSettings};
use sunfleck_scene::{Camera, Projection, Scene};

pub fn describe(scene: &Scene, settings: &RenderSettings) -> Result<Value> {
    let id = scene.camera().context("a comparison needs a camera")?;
    let Some(Camera {
        projection: Projection::Perspective { vertical_fov }, near, aperture_radius: 0.0, ..
    }) = scene.node(id)?.camera
    else {
        bail!("a comparison needs a pinhole camera");
    };
    ensure!(settings.filter == PixelFilter::Box, "renderers agree only on the box filter");
    Ok(json!({
        "world_from_camera": without_scale(scene.world_from_node(id)?),
        "vertical_fov": vertical_fov,
        "near": near,
        "width": settings.width,
        "height": settings.height,
        "bounces": settings.bounces,
        "russian_roulette": settings.russian_roulette,
    }))
}

/// Column by column.
pub fn without_scale(transform: Affine3A) -> [f32; 16] {
    let (_, rotation, translation) = transform.to_scale_rotation_translation();
    Mat4::from_rotation_translation(rotation.normalize(), translation).to_cols_array()
}
