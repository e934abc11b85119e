use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::{Parser, value_parser};
use serde_json::{Value, json};
use sunfleck_scene::Scene;

use crate::report::{self, figure};
use crate::scenes;
use crate::setup::{Setup, Size, peak_host_bytes};
use crate::timing::{Speed, time_render};

const RINGS: u32 = 200;

#[derive(Parser)]
pub struct Arguments {
    /// In the smaller scene.
    #[arg(long, default_value_t = 500_000, value_parser = value_parser!(u32).range(10_000..=10_000_000))]
    triangles: u32,
    #[arg(long, default_value = "1920x1080")]
    size: Size,
    /// In each timed render.
    #[arg(long, default_value_t = 16, value_parser = value_parser!(u32).range(1..))]
    samples: u32,
    /// Measure this file in this process, and print the figures as JSON.
    #[arg(long, hide = true)]
    here: Option<PathBuf>,
}

/// One picture at two levels of detail, with no instancing. Each is loaded from a file by a new process.
pub fn run(setup: &Setup, Arguments { triangles, size, samples, here }: Arguments) -> Result<()> {
    if let Some(path) = here {
        println!("{}", json!(measure(setup, &path, size, samples)?));
        return Ok(());
    }
    report::header(
        &format!("Ten times the triangles on {}, {size}, 8 bounces", setup.describe_adapter()?),
        &["", "Million triangles", "ms a sample", "File to first sample s", "Peak host MB", "GPU MB"],
    );
    let folder = tempfile::tempdir()?;
    let measure_apart = |triangles: u32| -> Result<Vec<f64>> {
        let path = folder.path().join("rings.gltf");
        write_unshared(&scenes::field(RINGS, (f64::from(triangles / RINGS).sqrt()).round() as u32)?, &path)?;
        let mut child = setup.this_program()?;
        child.args(["scaling", "--size", &size.to_string(), "--samples", &samples.to_string(), "--here"]);
        let output = child.arg(path).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Ok(serde_json::from_slice(&output.stdout)?)
    };
    // Compiling shaders is no part of either load, so a tiny scene puts them in the driver's cache first.
    measure_apart(20_000)?;
    let (small, large) = (measure_apart(triangles)?, measure_apart(10 * triangles)?);
    let ratios = large.iter().zip(&small).map(|(large, small)| large / small).collect();
    for (name, figures) in [("Small", small), ("Large", large), ("Ratio", ratios)] {
        report::row(&[&name, &figures.into_iter().map(figure).collect::<Vec<_>>().join(" | ")]);
    }
    Ok(())
}

fn measure(setup: &Setup, path: &Path, size: Size, samples: u32) -> Result<[f64; 5]> {
    let mut engine = setup.engine(scenes::settings(size, 8))?;
    let start = Instant::now();
    let loaded = engine.load_scene(&path.to_string_lossy(), Default::default(), Default::default())?;
    loaded.wait(&mut engine, &|_| true)?;
    engine.set_environment_color(glam::Vec3::ONE)?;
    time_render(&mut engine, 1, 0)?;
    let loading = start.elapsed().as_secs_f64();
    let speed = Speed::measure(&mut engine, samples)?;
    let triangles: usize = engine.scene().meshes().map(|(_, mesh)| mesh.triangles.len()).sum();
    let [host, gpu] =
        [peak_host_bytes().unwrap_or(0), engine.get_statistics()?.gpu_bytes].map(|bytes| bytes as f64 / 1e6);
    Ok([triangles as f64 / 1e6, speed.seconds_per_sample * 1e3, loading, host, gpu])
}

/// Writes a flat scene of plain materials as glTF, giving each node its own copy of its mesh.
fn write_unshared(scene: &Scene, path: &Path) -> Result<()> {
    let (mut binary, mut views, mut accessors) = (Vec::<u8>::new(), Vec::new(), Vec::new());
    let mut accessor = |bytes: &[u8], component: u32, shape: &str, count: usize| {
        accessors.push(
            json!({"bufferView": views.len(), "componentType": component, "type": shape, "count": count}),
        );
        views.push(json!({"buffer": 0, "byteOffset": binary.len(), "byteLength": bytes.len()}));
        binary.extend(bytes);
        accessors.len() - 1
    };
    let (mut nodes, mut meshes, mut cameras) = (Vec::new(), Vec::new(), Vec::new());
    for (_, node) in scene.nodes() {
        let mut written = json!({"matrix": glam::Mat4::from(node.transform.matrix()).to_cols_array()});
        if let Some(surface) = node.surfaces.first() {
            let mesh = scene.mesh(surface.mesh)?;
            let [positions, normals] = [&mesh.positions, &mesh.normals]
                .map(|all| accessor(bytemuck::cast_slice(all), 5126, "VEC3", all.len()));
            let indices =
                accessor(bytemuck::cast_slice(&mesh.triangles), 5125, "SCALAR", 3 * mesh.triangles.len());
            let material = scene.materials().position(|(id, _)| Some(id) == surface.material);
            let attributes = json!({"POSITION": positions, "NORMAL": normals});
            written["mesh"] = meshes.len().into();
            meshes.push(
                json!({"primitives": [{"attributes": attributes, "indices": indices, "material": material}]}),
            );
        }
        if let Some(sunfleck_scene::Projection::Perspective { vertical_fov }) =
            node.camera.map(|camera| camera.projection)
        {
            written["camera"] = cameras.len().into();
            cameras.push(json!({"type": "perspective", "perspective": {"yfov": vertical_fov}}));
        }
        nodes.push(written);
    }
    let materials = scene.materials().map(|(_, material)| {
        let (color, metallic, roughness) = (material.base_color.extend(1.0).to_array(), material.metallic, material.roughness);
        json!({"pbrMetallicRoughness": {"baseColorFactor": color, "metallicFactor": metallic, "roughnessFactor": roughness}})
    });
    let document = json!({
        "asset": {"version": "2.0"},
        "nodes": nodes,
        "meshes": meshes,
        "cameras": cameras,
        "materials": materials.collect::<Value>(),
        "accessors": accessors,
        "bufferViews": views,
        "buffers": [{"uri": "rings.bin", "byteLength": binary.len()}],
    });
    std::fs::write(path.with_file_name("rings.bin"), binary)?;
    Ok(std::fs::write(path, document.to_string())?)
}
