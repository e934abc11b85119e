//! Sunfleck's C ABI. `include/sunfleck.h` declares it, and states the rules that callers keep.

mod call;
mod generated;
mod logging;
mod marshal;
mod memory;
