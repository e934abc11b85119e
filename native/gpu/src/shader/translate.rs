//! Proves on any adapter that a shader would also reach DX12's and Metal's compilers.

use std::collections::HashSet;

use naga::back::{hlsl, msl};
use naga::valid::{Capabilities, ValidationFlags, Validator};

use crate::{Error, Result};

/// The tests set `SUNFLECK_TRANSLATE_SHADERS`, and so check every variant that any of them uses.
pub(super) fn check_if_asked(label: &str, wgsl: &str) -> Result<()> {
    // Cooperative matrices are used on Vulkan only.
    if std::env::var_os("SUNFLECK_TRANSLATE_SHADERS").is_none() || wgsl.contains("wgpu_cooperative_matrix") {
        return Ok(());
    }
    check(label, wgsl)
}

fn check(label: &str, wgsl: &str) -> Result<()> {
    let module = super::parse(wgsl)?;
    let refused = |language: &str, error: &dyn std::error::Error| {
        Error::Internal(format!("{label} is not valid {language}: {error:?}"))
    };
    let info = Validator::new(ValidationFlags::all(), Capabilities::all())
        .validate(&module)
        .map_err(|error| refused("WGSL", &error))?;

    let options = hlsl::Options { shader_model: hlsl::ShaderModel::V6_5, ..Default::default() };
    let written =
        hlsl::Writer::new(&mut String::new(), &options, &Default::default()).write(&module, &info, None);
    let entries = written.map_err(|error| refused("HLSL", &error))?.entry_point_names;
    entries.into_iter().try_for_each(|entry| entry.map(drop).map_err(|error| refused("HLSL", &error)))?;

    let options = msl::Options { lang_version: (3, 0), ..Default::default() };
    let (source, written) = msl::write_string(&module, &info, &options, &Default::default())
        .map_err(|error| refused("MSL", &error))?;
    if let Some(name) = redeclared(&source) {
        return Err(Error::Internal(format!("{label} is not valid MSL: it declares {name} twice")));
    }
    written
        .entry_point_names
        .into_iter()
        .try_for_each(|entry| entry.map(drop).map_err(|error| refused("MSL", &error)))
}

/// The first variable that one scope initialises twice. naga writes one statement to a line.
fn redeclared(source: &str) -> Option<&str> {
    let mut scopes = vec![HashSet::new()];
    for line in source.lines() {
        let is_word = |word: &&str| word.chars().all(|it| it.is_alphanumeric() || "_:<>".contains(it));
        let declared = line.split_once(" = ").map(|(left, _)| Vec::from_iter(left.split_whitespace()));
        if let Some(words) = declared.filter(|words| words.len() > 1 && words.iter().all(is_word))
            && !scopes.last_mut()?.insert(*words.last()?)
        {
            return words.last().copied();
        }
        for character in line.chars() {
            match character {
                '{' => scopes.push(HashSet::new()),
                '}' => drop(scopes.pop()),
                _ => {}
            }
        }
    }
    None
}

#[test]
fn a_variable_that_naga_declares_twice_for_metal_is_found() {
    let shader = |argument: &str| {
        let sum = format!("dot4U8Packed({argument}, 1u) + dot4U8Packed({argument}, 256u)");
        let body = format!("let word = data; data = {sum};");
        format!(
            "@group(0) @binding(0) var<storage, read_write> data: u32; @compute @workgroup_size(1) fn main() {{ {body} }}"
        )
    };
    assert!(check("it", &shader("word")).unwrap_err().to_string().ends_with("twice"));
    check("it", &shader("word | 0u")).unwrap();
}
