//! Questions about the scene that need no light.

mod aovs;
mod rays;

pub use aovs::{AovTexel, Aovs, aov_array, aov_shader};
pub use rays::{Ray, RayHit};
