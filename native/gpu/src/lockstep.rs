//! How many threads of a kernel wait for each other between its steps: `has_work_in_step` in `path/tasks.wesl`.
//!
//! An NVIDIA multiprocessor caches about 8,000 instructions. Warps that are scattered over a larger kernel each fetch it
//! anew, which can take twice as long as running it. A smaller kernel only loses by the waiting.

use naga::{Block, Expression, Function, Module, Statement};

use crate::{Error, Result};

/// Only a kernel that can run in step has it.
const SHARED_VARIABLE: &str = "last_step_with_work";

/// The operations from which a kernel gets that many threads. There is about one for each instruction.
const SIZES: [(usize, u32); 2] = [(10_000, 512), (6_000, 256)];

/// `None` if the kernel keeps its own size.
pub(crate) fn group_size(module: &Module) -> Option<u32> {
    module.global_variables.iter().find(|(_, it)| it.name.as_deref() == Some(SHARED_VARIABLE))?;
    // A function comes after those that it calls.
    let mut sizes = Vec::new();
    module.functions.iter().for_each(|(_, function)| sizes.push(inlined_operations(function, &sizes)));
    let operations = inlined_operations(&module.entry_points.first()?.function, &sizes);
    SIZES.into_iter().find_map(|(least, size)| (operations >= least).then_some(size))
}

/// It edits the text, as naga's overrides make some valid shaders invalid.
pub(crate) fn with_group_size(wgsl: &str, size: u32) -> Result<String> {
    let declaration = |size| format!("const STEP_GROUP_SIZE = {size}u;");
    let (before, after) = wgsl
        .split_once(&declaration(64))
        .ok_or_else(|| Error::Internal("the kernel has no STEP_GROUP_SIZE".into()))?;
    Ok(format!("{before}{}{after}", declaration(size)))
}

/// Drivers inline every call.
fn inlined_operations(function: &Function, sizes: &[usize]) -> usize {
    let own = function.expressions.iter().filter(|(_, expression)| {
        matches!(expression, Expression::Binary { .. } | Expression::Math { .. } | Expression::Select { .. })
    });
    own.count() + called_operations(&function.body, sizes)
}

fn called_operations(block: &Block, sizes: &[usize]) -> usize {
    let within = |block| called_operations(block, sizes);
    let called = block.iter().map(|statement| match statement {
        Statement::Call { function, .. } => sizes[function.index()],
        Statement::Block(block) => within(block),
        Statement::If { accept, reject, .. } => within(accept) + within(reject),
        Statement::Loop { body, continuing, .. } => within(body) + within(continuing),
        Statement::Switch { cases, .. } => cases.iter().map(|case| within(&case.body)).sum(),
        _ => 0,
    });
    called.sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_counts_once_for_each_call_of_it() {
        let size = |variable: &str, calls: usize| {
            let (long, body) = ("x = x * x;".repeat(100), "if x > 0.0 { long(); }".repeat(calls));
            let wgsl = format!(
                "var<workgroup> {variable}: u32; var<private> x: f32; fn long() {{ {long} }}
                @compute @workgroup_size(64) fn main() {{ loop {{ {body} break; }} }}"
            );
            group_size(&crate::shader::parse(&wgsl).unwrap())
        };
        assert_eq!([59, 60, 100].map(|calls| size(SHARED_VARIABLE, calls)), [None, Some(256), Some(512)]);
        assert_eq!(size("another", 100), None);
    }
}
