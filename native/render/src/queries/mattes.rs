//! Anti-aliased masks: how much of each pixel each object and each material covers.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::ops::Range;

use glam::uvec2;
use sunfleck_scene::{NodeId, Scene};

use crate::Result;
use crate::batches::{Batches, record_batch};
use crate::frame_context::{FrameContext, FrameState};
use crate::gpu::{Array, PassList, shader_struct};
use crate::gpu_scene::{GpuScene, NONE};

/// Cryptomatte's usual depth.
const RANKS: usize = 6;
/// As in the shader.
const SLOTS: usize = 16;
/// The tallies take 256 bytes a pixel, so the picture is traced in bands of about this many pixels.
const BAND_PIXELS: u32 = 1 << 17;

shader_struct! { "queries/mattes",
    struct MatteBand {
        first_row: u32,
        first_material: u32,
    }
}

shader_struct! { "queries/mattes",
    struct MatteTally {
        name: u32,
        count: u32,
    }
}

pub struct Matte {
    /// No two are the same.
    pub names: Vec<String>,
    /// Top row first. A pixel has indices into `names` with their coverage, most first, and then ranks with none.
    pub pixels: Vec<[(u32, f32); RANKS]>,
}

impl Matte {
    /// Those of the objects and of the materials, from the camera rays of the picture's first samples.
    pub(crate) async fn trace(
        mut passes: PassList,
        scene: &mut GpuScene,
        state: FrameState,
        names: &Scene,
        samples: u32,
    ) -> Result<[Self; 2]> {
        let gpu = &passes.gpu.clone();
        scene.pose(&mut passes, None)?;
        let [(objects, of_instances), (materials, of_materials)] =
            [object_names(scene, names), material_names(scene, names)];
        let first_material = of_instances.len() as u32;
        // A binding cannot be empty.
        let table =
            gpu.buffer_from("the masks' names", &[of_instances, of_materials, vec![NONE]].concat())?;

        let mut mattes = [objects, materials].map(|names| Self { names, pixels: Vec::new() });
        let (size, first_sample) = (state.view.size, state.settings.first_sample);
        let mut batches = Batches::default();
        // Whole workgroups, so that none reaches into the next band.
        let band_rows = BAND_PIXELS.div_ceil(size.x).next_multiple_of(8);
        for first_row in (0..size.y).step_by(band_rows as usize) {
            let band = uvec2(size.x, band_rows.min(size.y - first_row));
            let slots = band.element_product() as usize * 2 * SLOTS;
            let tallies = Array::<MatteTally>::persistent("the masks", slots as u64);
            let (mut next, end) = (first_sample, first_sample + samples);
            while next < end {
                scene.pose(&mut passes, Some(next))?;
                scene.prepare_tracing(&mut passes, state.settings.tracer)?;
                passes.flush()?;
                let mut frame = FrameContext::new(scene, state);
                (frame.bindings.read("matte_names", &table))
                    .uniform("matte_band", &MatteBand { first_row, first_material })
                    .write("matte_tallies", &tallies);
                let shader = frame.shader("queries/mattes", "trace_mattes");
                let record = |passes: &mut PassList, rows: Range<u32>, samples| {
                    record_batch(
                        passes,
                        shader,
                        &frame,
                        first_row + rows.start..first_row + rows.end,
                        samples,
                    )
                };
                let wanted = next..if scene.has_motion() { next + 1 } else { end };
                next = batches.run(gpu, band, wanted, &mut Vec::new(), record, |_| Ok(())).await?;
            }
            for (index, slots) in gpu.read::<MatteTally>(&tallies, slots).await?.chunks_mut(SLOTS).enumerate()
            {
                slots.sort_by_key(|tally| Reverse(tally.count));
                let rank = |rank: usize| (slots[rank].name, slots[rank].count as f32 / samples as f32);
                mattes[index % 2].pixels.push(std::array::from_fn(rank));
            }
        }
        Ok(mattes)
    }
}

/// The names, and the index of each instance's.
fn object_names(uploaded: &GpuScene, scene: &Scene) -> (Vec<String>, Vec<u32>) {
    let name_of = |id: NodeId| Some(scene.node(id).ok()?.name.as_str()).filter(|name| !name.is_empty());
    let name = |id| name_of(id).or_else(|| name_of(scene.parent(id).ok()??)).unwrap_or("object");
    // Hidden nodes count too, so that a name stays the same while others come into view.
    let objects = scene.nodes().filter(|(_, node)| !node.surfaces.is_empty() || node.shape.is_some());
    let (ids, mut wanted): (Vec<_>, Vec<_>) = objects.map(|(id, _)| (id, name(id))).unzip();
    let indices: HashMap<_, _> = ids.into_iter().zip(0..).collect();
    let surfaces = &uploaded.surfaces;
    let mut table: Vec<_> = (0..surfaces.instances.records.values().len() as u32)
        .map(|instance| surfaces.node(instance).and_then(|id| indices.get(&id)).map_or(NONE, |&index| index))
        .collect();
    if let Some(last_instance) = table.last_mut().filter(|_| surfaces.crowd.is_some()) {
        *last_instance = wanted.len() as u32;
        wanted.push("crowd");
    }
    (numbered(&wanted), table)
}

/// The names, and the index of each material record's.
fn material_names(uploaded: &GpuScene, scene: &Scene) -> (Vec<String>, Vec<u32>) {
    let materials = &uploaded.surfaces.materials;
    let (mut wanted, mut table) = (Vec::new(), vec![NONE; materials.iter().count()]);
    for (id, material) in scene.materials() {
        if let Some(record) = materials.index(id) {
            table[record as usize] = wanted.len() as u32;
        }
        wanted.push(if material.name.is_empty() { "material" } else { &material.name });
    }
    for (record, index) in (0..).zip(&mut table).filter(|(_, index)| **index == NONE) {
        *index = wanted.len() as u32;
        wanted.push(if materials.crowd_index == Some(record) { "crowd" } else { "default" });
    }
    (numbered(&wanted), table)
}

/// Things of one name would share a mask, so all but the first get a number that makes a new name.
fn numbered(wanted: &[&str]) -> Vec<String> {
    let (taken, mut counts) = (HashSet::<&str>::from_iter(wanted.iter().copied()), HashMap::new());
    let unique = |&name: &&str| {
        let count: &mut u32 = counts.entry(name.to_owned()).or_default();
        loop {
            *count += 1;
            let numbered = format!("{name}.{count}");
            match *count {
                1 => return name.to_owned(),
                _ if !taken.contains(numbered.as_str()) => return numbered,
                _ => {}
            }
        }
    };
    wanted.iter().map(unique).collect()
}
