//! Builds the npm package in place, and runs its examples.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, OS};
use std::fs;

use anyhow::{Context, Result, bail};

use crate::setup;
use crate::shell::{self, cargo, npm, root};

/// What `npm pack` and `npm install` of a git URL run. They have installed the npm packages.
pub fn prepare() -> Result<()> {
    shell::run(&mut cargo("build --release --locked --package sunfleck-node"))?;
    assemble("release")
}

/// Puts a profile's addon where the package loads it from, and compiles the TypeScript.
pub fn assemble(profile: &str) -> Result<()> {
    let platform = match OS {
        "macos" => "darwin",
        "windows" => "win32",
        other => other,
    };
    let architecture = match ARCH {
        "x86_64" => "x64",
        "aarch64" => "arm64",
        other => other,
    };
    let built = shell::target_folder()?.join(profile).join(format!("{DLL_PREFIX}sunfleck_node{DLL_SUFFIX}"));
    let folder = root().join("bindings-ts/addon");
    let addon = folder.join(format!("sunfleck-{platform}-{architecture}.node"));
    fs::create_dir_all(&folder)?;
    crate::notices::write(&["sunfleck-node"], &folder)?;
    // Writing into the old file would crash a process that has it loaded.
    fs::remove_file(&addon).ok();
    fs::copy(&built, addon).with_context(|| format!("cannot copy {}", built.display()))?;
    shell::run(&mut npm("run --silent compile"))
}

pub fn bench_calls() -> Result<()> {
    let environment = setup::for_typescript()?;
    prepare()?;
    ["calls", "growth"].iter().try_for_each(|name| {
        let arguments = format!("--expose-gc --import tsx bindings-ts/bench/{name}.mts");
        shell::run(shell::command("node", &arguments).envs(environment.clone()))
    })
}

pub fn example(name: &str, arguments: &[String]) -> Result<()> {
    let script = root().join(format!("examples/ts/{name}.mts"));
    if !script.exists() {
        let files = fs::read_dir(root().join("examples/ts"))?.flatten();
        let mut names: Vec<_> = files
            .filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".mts")?.to_owned()))
            .collect();
        names.sort();
        bail!("there is no example {name:?}; there is {}", names.join(", "));
    }
    // The addon asks the same features of its dependencies as the whole workspace, so the tests reuse this build.
    let environment = setup::while_building("--package sunfleck-node", setup::for_typescript)?;
    assemble("debug")?;
    shell::run(shell::command("node", "--import tsx").arg(script).args(arguments).envs(environment))
}
