//! Compiled shapes on the GPU, and the pruning of their grids.

use std::sync::Arc;

use glam::UVec3;
use sunfleck_scene::Shape;

use super::compile::{Compiler, Part};
use super::pieces::Piece;
use super::records::{Kind, OPERAND_BITS, ShapeOperand, ShapePart, is_among, word};
use crate::gpu::{Bindings, Define, Gpu, GrowingBuffer, PassList, Shader, TableHeap, Workgroups};
use crate::gpu_scene::Materials;
use crate::gpu_scene::storage::{BufferSlice, Pool};
use crate::{Error, Result};

/// With fewer leaves, looking up a cell takes as long as running them all.
const FEWEST_PRUNED_LEAVES: u32 = 4;
const BLOCKS_PER_LEAF: u32 = 16;
/// A repeat's operand gets blocks for this many of its copies, as one finer grid speeds them all.
const MOST_COPIES_COUNTED: f32 = 8.0;
/// For all the parts of one shape.
const MOST_BLOCKS: u32 = 8192;
/// The room for programs, for each cell. Cells that find none left use their block's.
const WORDS_PER_CELL: u32 = 6;
const JOBS_PER_DISPATCH: usize = 1 << 15;

pub struct StoredShape {
    pub source: Arc<Shape>,
    pub is_split: bool,
    pub pieces: Vec<Piece>,
    /// The index of each material as last written: the default's, then the shape's own.
    materials: Vec<u32>,
    /// It begins with the materials.
    words: BufferSlice,
    _records: [BufferSlice; 2],
}

/// A part whose grid is yet to be filled.
struct Job {
    part: u32,
    height: u32,
    blocks: u32,
}

pub struct Store {
    operands: Pool<ShapeOperand>,
    parts: Pool<ShapePart>,
    words: Pool<u32>,
    jobs: Vec<Job>,
    _common: [BufferSlice; 2],
}

impl Store {
    pub fn new(gpu: &Gpu, heap: &TableHeap) -> Result<Self> {
        let (mut operands, mut words) = (
            Pool::new(heap.table("the shapes' primitives")),
            Pool::new(GrowingBuffer::new(gpu, "the shapes' grids")?),
        );
        // The three programs that all shapes share, and an operand for their words.
        let programs = words.add(gpu, &[0, word(Kind::Outside, 0), 0, word(Kind::Inside, 0), 0])?;
        let _common = [programs, operands.add(gpu, &[ShapeOperand::default()])?];
        Ok(Self {
            operands,
            parts: Pool::new(heap.table("the shapes' parts")),
            words,
            jobs: Vec::new(),
            _common,
        })
    }

    /// The shape cannot be traced until [`Self::prune`] has run.
    pub fn add(&mut self, gpu: &Gpu, source: &Arc<Shape>, splits: bool) -> Result<StoredShape> {
        let mut compiler = Compiler::new(source);
        let mut pieces = compiler.pieces(splits);
        let Compiler { mut operands, mut parts, .. } = compiler;
        let material_count = source.materials().len() as u32 + 1;
        let (written, needed) = lay_out(&mut parts, material_count);
        let operand_slice = self.operands.allocate(gpu, operands.len())?;
        let (part_slice, words) =
            (self.parts.allocate(gpu, parts.len())?, self.words.allocate(gpu, needed as usize)?);
        let last_operand = operand_slice.first() + operand_slice.count();
        Error::check_limit("the scene's shapes", "nodes", last_operand.into(), OPERAND_BITS.into())?;

        let mut programs = vec![0; material_count as usize];
        for (index, part) in (part_slice.first()..).zip(&mut parts) {
            for &word in &part.words {
                let is_warp = is_among(word, Kind::Twist, Kind::Repeat);
                operands[(word & OPERAND_BITS) as usize].link +=
                    if is_warp { part_slice.first() } else { words.first() };
                programs.push(word + operand_slice.first());
            }
            programs.push(0);
            let record = &mut part.record;
            for address in [&mut record.program, &mut record.first_cell, &mut record.first_list] {
                *address += words.first();
            }
            let blocks = record.blocks.element_product();
            self.jobs.extend((blocks > 0).then_some(Job { part: index, height: part.height, blocks }));
        }
        debug_assert_eq!(programs.len(), written as usize);
        pieces.iter_mut().for_each(|piece| piece.record.part += part_slice.first());
        self.words.write(gpu, &words, &programs)?;
        self.operands.write(gpu, &operand_slice, &operands)?;
        self.parts.write(gpu, &part_slice, &parts.iter().map(|part| part.record).collect::<Vec<_>>())?;
        let _records = [operand_slice, part_slice];
        Ok(StoredShape {
            source: Arc::clone(source),
            is_split: splits,
            pieces,
            materials: Vec::new(),
            words,
            _records,
        })
    }

    /// Returns whether they differ from the last ones.
    pub fn set_materials(&mut self, gpu: &Gpu, shape: &mut StoredShape, materials: Vec<u32>) -> Result<bool> {
        if shape.materials == materials {
            return Ok(false);
        }
        self.words.write(gpu, &shape.words, &materials)?;
        shape.materials = materials;
        Ok(true)
    }

    /// Fills the grids of all shapes added since the last time.
    pub fn prune(&mut self, passes: &mut PassList, materials: &Materials) -> Result<()> {
        let mut jobs = std::mem::take(&mut self.jobs);
        if jobs.is_empty() {
            return Ok(());
        }
        // Jobs of one dispatch are of a size, as all get the workgroups of the largest.
        let class = |job: &Job| (job.height, job.blocks.ilog2() / 3);
        jobs.sort_by_key(class);
        let records: Vec<_> = jobs.iter().map(|job| [job.part, 0]).collect();
        let mut shared = Bindings::default();
        materials.bind(&mut shared);
        self.bind(shared.write("prune_jobs", &passes.gpu.buffer_from("the shapes to prune", &records)?));
        let shader = Shader::new("build/prune", "prune_shapes").with(Define::PrunesShapes, true);
        let mut first_job = 0;
        for jobs in jobs.chunk_by(|a, b| class(a) == class(b)).flat_map(|jobs| jobs.chunks(JOBS_PER_DISPATCH))
        {
            let blocks = jobs.iter().map(|job| job.blocks).max().unwrap_or(0);
            for (is_fine, groups) in [(0, (blocks + 1).div_ceil(64)), (1, blocks)] {
                let workgroups = Workgroups::Direct([groups, 1, jobs.len() as u32]);
                passes
                    .compute(shader, workgroups)
                    .import(&shared)
                    .uniform("prune_level", &[first_job, is_fine]);
            }
            first_job += jobs.len() as u32;
        }
        Ok(())
    }

    pub fn bind(&self, bindings: &mut Bindings) {
        bindings
            .read("shape_operands", &self.operands)
            .read("shape_parts", &self.parts)
            .write("shape_words", &self.words);
    }
}

/// Sizes each part's grid, and gives it addresses. Returns how many words the host writes, and how many there are.
fn lay_out(parts: &mut [Part], first_word: u32) -> (u32, u32) {
    let mut next = first_word;
    let mut take = |count: u32| {
        next += count;
        next - count
    };
    for part in parts.iter_mut() {
        part.record.program = take(part.words.len() as u32 + 1);
    }
    let written = take(0);
    // A warp is worth a grid, as it takes several runs of its own operand.
    let weight = |part: &Part| part.leaves + FEWEST_PRUNED_LEAVES * part.height.min(1);
    let wanted = |part: &Part| {
        let copies = (part.record.last_copy - part.record.first_copy + 1.0).element_product();
        (weight(part) * BLOCKS_PER_LEAF) as f32 * copies.min(MOST_COPIES_COUNTED)
    };
    let share = (MOST_BLOCKS as f32 / parts.iter().map(wanted).sum::<f32>()).min(1.0);
    for part in parts {
        let (size, weight) = (part.record.high - part.record.low, weight(part));
        if weight < FEWEST_PRUNED_LEAVES || !size.is_finite() || size.min_element() <= 0.0 {
            continue;
        }
        let budget = (wanted(part) * share).max(1.0);
        // In a flat or long part, a block spans the short sides, and the long ones share the budget.
        let mut sides = size.to_array();
        sides.sort_by(f32::total_cmp);
        let [short, middle, long] = sides;
        let side =
            (short * middle * long / budget).cbrt().max((middle * long / budget).sqrt()).max(long / budget);
        let record = &mut part.record;
        (record.cell_size, record.blocks) = (side / 4.0, (size / side).ceil().as_uvec3().max(UVec3::ONE));
        let blocks = record.blocks.element_product();
        record.first_cell = take(2 * (65 * blocks + 1));
        record.list_room = 64 * blocks * WORDS_PER_CELL + 8 * part.words.len() as u32;
        record.first_list = take(record.list_room);
    }
    (written, take(0))
}
