use std::sync::Arc;

use sunfleck_scene::{Bounds, Material};

use crate::gpu::Bindings;

/// A crowd that is traced along with the scene, straight from the buffers of whoever simulates it.
#[derive(Clone)]
pub struct CrowdGeometry {
    /// What `trace/crowd` reads. A new address means that the crowd has changed.
    pub bindings: Arc<Bindings>,
    /// Opaque, with no emission. Each agent's colour multiplies its base colour.
    pub material: Material,
    pub bounds: Bounds,
    pub emits: bool,
}

impl PartialEq for CrowdGeometry {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.bindings, &other.bindings)
    }
}
