//! The tiles that one pass lists for the next, which then runs on those alone.

use glam::UVec2;

use super::LABEL;
use crate::gpu::{Array, Bindings, PassList, Shader, Workgroups};
use crate::integrators::tasks::{TaskLimits, Tasks};

/// The words before the first tile.
const HEAD: u32 = 4;

pub struct TileList {
    list: Array<u32>,
    limits: TaskLimits,
}

impl TileList {
    pub fn new(passes: &mut PassList, tasks: Tasks, pixels: UVec2) -> Self {
        let list = Array::transient(LABEL, HEAD + pixels.map(|side| side.div_ceil(8)).element_product());
        passes.clear(&list, Some(4 * u64::from(HEAD)));
        Self { list, limits: tasks.tiled(&passes.gpu, pixels, 1) }
    }

    pub fn bind(&self, bindings: &mut Bindings) {
        bindings
            .read("listed_tiles", &self.list)
            .write("written_tiles", &self.list)
            .uniform("task_limits", &self.limits);
    }

    /// Adds the pass that has a task for each pixel of the listed tiles. `shared` has had [`Self::bind`].
    pub fn record(&self, passes: &mut PassList, shader: Shader, shared: &Bindings) {
        passes.compute(shader, Workgroups::Indirect((&self.list).into(), 0)).import(shared);
    }
}
