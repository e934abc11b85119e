//! A thin layer over wgpu. Work is recorded as a [`PassList`], in which each pass names its shader and its resources.
//!
//! It submits and polls, but does not block: whatever needs a result from the GPU is a future.

mod adapter;
mod background;
mod bindings;
mod compiler;
mod device;
mod draw;
mod error;
mod growing;
mod layout;
mod lockstep;
mod memory;
mod pass;
mod pipeline;
mod pool;
mod readback;
mod reflect;
mod resource;
mod shader;
pub mod sharing;
mod staging;
mod submission;
mod workarounds;

pub use adapter::{AdapterReport, Backend, GpuOptions};
pub use background::{BackgroundJob, at_low_priority};
pub use bindings::Bindings;
pub use compiler::{Compilation, Variants};
pub use device::Gpu;
pub use draw::{Calls, ColorTarget, DepthTarget, Draw};
pub use error::{Error, Result};
pub use growing::{GrowingBuffer, TableHeap};
pub use layout::{Element, assert_same_layout};
pub use pass::{PassList, Workgroups, threads, tiles};
pub use pool::TransientPool;
pub use readback::{Readback, ReadbackQueue};
pub use resource::{Array, History, Image, Resource};
pub use shader::{Constant, Define, Shader, ShaderDefines};
pub use staging::Uploader;
pub use submission::{PassTime, Submission, take_awaited};
pub use workarounds::Workarounds;
