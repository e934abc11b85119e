//! What Perry, the TypeScript compiler, needs to link `native/perry`.

use serde_json::json;

use super::manifest::{Manifest, Role};
use super::text::{NOTICE, each};
use super::typescript;

/// The functions that `native/node/src/job.rs` adds to the manifest's.
const JOBS: [(&str, &str); 5] = [
    ("startJob", "start_job"),
    ("cancelJob", "cancel_job"),
    ("finishJob", "finish_job"),
    ("stopJobs", "stop_jobs"),
    ("dispose", "dispose"),
];

/// Each function's name in TypeScript, and its symbol.
fn calls(manifest: &Manifest) -> Vec<(String, String)> {
    let functions = manifest.functions().filter(|function| function.role != Role::Destructor);
    (functions.map(|function| (typescript::name(function), function.name.as_str())))
        .chain(JOBS.map(|(name, symbol)| (name.to_owned(), symbol)))
        .map(|(name, symbol)| (name, format!("sunfleck_perry_{symbol}")))
        .collect()
}

/// Perry binds a symbol only where it is called by name, hence an arrow function for each.
pub fn natives(manifest: &Manifest) -> String {
    let calls = calls(manifest);
    format!(
        "// {NOTICE}\n\n{}\n/** Each takes its arguments as JSON, and returns the length of its reply. */\n\
         export const natives: Record<string, (json: Uint8Array) => number> = {{\n{}}};\n",
        each(&calls, |(_, symbol)| format!("declare function {symbol}(json: Uint8Array): number;\n")),
        each(&calls, |(name, symbol)| format!("    {name}: (json: Uint8Array) => {symbol}(json),\n")),
    )
}

pub fn package(manifest: &Manifest) -> String {
    let calls = calls(manifest).into_iter().map(|(_, symbol)| (symbol, vec!["buffer+len"]));
    let helpers = [
        ("sunfleck_perry_give_array", vec!["number", "buffer+len"]),
        ("sunfleck_perry_take_array", vec!["number", "buffer+len"]),
        ("sunfleck_perry_take_reply", vec!["buffer+len"]),
        ("sunfleck_perry_release", vec!["number"]),
        ("sunfleck_perry_poll", vec![]),
    ];
    let functions: Vec<_> = (helpers.map(|(symbol, parameters)| (symbol.to_owned(), parameters)).into_iter())
        .chain(calls)
        .map(|(name, params)| json!({ "name": name, "params": params, "returns": "number" }))
        .collect();
    let package = json!({
        "name": "sunfleck",
        "version": manifest.version,
        "description": NOTICE,
        "main": "src/index.ts",
        "perry": { "nativeLibrary": {
            "abiVersion": "0.5",
            "targets": {
                "linux": { "prebuilt": "./libsunfleck_perry.a", "libs": ["stdc++"] },
                "macos": { "prebuilt": "./libsunfleck_perry.a", "libs": ["c++"], "frameworks": crate::dist::MACOS_FRAMEWORKS },
                "windows": { "prebuilt": "./sunfleck_perry.lib", "libs": Vec::from_iter(crate::dist::WINDOWS_LIBRARIES.split(' ')) },
            },
            "functions": functions,
        } },
    });
    format!("{package:#}\n")
}
