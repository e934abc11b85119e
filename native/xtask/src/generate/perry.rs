//! What Perry, the TypeScript compiler, needs to link `native/perry`.

use serde_json::json;

use super::js_shims::exports;
use super::manifest::Manifest;
use super::text::{NOTICE, each};

/// Each function's name in TypeScript, and its symbol.
fn calls(manifest: &Manifest) -> Vec<(String, String)> {
    exports(manifest).map(|(name, _, function)| (name, format!("sunfleck_perry_{function}"))).collect()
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
