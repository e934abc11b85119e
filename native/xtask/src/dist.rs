//! `cargo xtask dist`: the SDK for C, C++ and Perry.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::shell::{self, cargo, root};

const VERSION: &str = env!("CARGO_PKG_VERSION");

pub const WINDOWS_LIBRARIES: &str = "advapi32 bcrypt dwmapi gdi32 imm32 ntdll ole32 oleaut32 runtimeobject shell32 user32 userenv uxtheme ws2_32";

pub const MACOS_FRAMEWORKS: [&str; 5] = ["AppKit", "Carbon", "IOKit", "Metal", "QuartzCore"];

/// The shared library, its import library if it has one, and the static library.
const LIBRARIES: [&str; 3] = if cfg!(windows) {
    ["sunfleck.dll", "sunfleck.dll.lib", "sunfleck.lib"]
} else if cfg!(target_os = "macos") {
    ["libsunfleck.dylib", "", "libsunfleck.a"]
} else {
    ["libsunfleck.so", "", "libsunfleck.a"]
};

/// What the static library needs to link.
fn system_libraries() -> String {
    match OS {
        "windows" => WINDOWS_LIBRARIES.to_owned(),
        "macos" => format!("-lc++ -Wl,-framework,{}", MACOS_FRAMEWORKS.join(",-framework,")),
        _ => "-lstdc++ -lpthread -ldl -lm".to_owned(),
    }
}

pub fn run() -> Result<()> {
    shell::run(&mut cargo(
        "build --release --locked --package sunfleck-capi --package sunfleck-cli --package sunfleck-perry",
    ))?;
    println!("{}", assemble("release")?.display());
    Ok(())
}

/// Lays out a profile's artefacts, and returns the SDK's folder.
pub fn assemble(profile: &str) -> Result<PathBuf> {
    let built = shell::target_folder()?.join(profile);
    let sdk = built.join(format!("sunfleck-{VERSION}-{OS}-{ARCH}"));
    fs::remove_dir_all(&sdk).ok();
    let ([shared, import, archive], system) = (LIBRARIES, &system_libraries());
    for library in [shared, import, archive].into_iter().filter(|name| !name.is_empty()) {
        copy(&built.join(library), &sdk.join("lib"))?;
    }
    copy(&built.join(format!("sunfleck{EXE_SUFFIX}")), &sdk.join("bin"))?;
    for (source, folder) in [
        ("native/capi/include/sunfleck.h", "include"),
        ("native/capi/include/sunfleck.hpp", "include"),
        ("LICENSE-APACHE", "share/sunfleck"),
        ("LICENSE-MIT", "share/sunfleck"),
        ("manifest/sunfleck.json", "share/sunfleck"),
        ("manifest/sunfleck.schema.json", "share/sunfleck"),
        ("third-party/oidn-weights/LICENSE.txt", "share/sunfleck/oidn-weights"),
        ("third-party/oidn-weights/README.md", "share/sunfleck/oidn-weights"),
    ] {
        copy(&root().join(source), &sdk.join(folder))?;
    }
    for (name, folder) in [
        ("SunfleckConfig.cmake", "lib/cmake/Sunfleck"),
        ("SunfleckConfigVersion.cmake", "lib/cmake/Sunfleck"),
        ("sunfleck.pc", "lib/pkgconfig"),
    ] {
        let mut text = fs::read_to_string(root().join(format!("native/capi/sdk/{name}.in")))?;
        let values = [
            ("VERSION", VERSION),
            ("SHARED", shared),
            ("IMPORT", import),
            ("STATIC", archive),
            ("SYSTEM", system),
        ];
        values.iter().for_each(|(key, value)| text = text.replace(&format!("@{key}@"), value));
        fs::create_dir_all(sdk.join(folder))?;
        fs::write(sdk.join(folder).join(name), text)?;
    }
    crate::notices::write(&["sunfleck-capi", "sunfleck-cli", "sunfleck-perry"], &sdk.join("share/sunfleck"))?;
    assemble_for_perry(&built, &sdk.join("perry"))?;
    Ok(sdk)
}

/// The TypeScript package as source, in which Perry's way to the library replaces Node's.
fn assemble_for_perry(built: &Path, package: &Path) -> Result<()> {
    let library = if cfg!(windows) { "sunfleck_perry.lib" } else { "libsunfleck_perry.a" };
    copy(&built.join(library), package)?;
    for (source, folder) in [("generated", "generated"), ("src", "src"), ("perry", "src")] {
        for file in fs::read_dir(root().join("bindings-ts").join(source))? {
            copy(&file?.path(), &package.join(folder))?;
        }
    }
    ["command.ts", "index.mts"]
        .iter()
        .try_for_each(|name| fs::remove_file(package.join("src").join(name)))?;
    Ok(fs::rename(package.join("src/package.json"), package.join("package.json"))?)
}

fn copy(file: &Path, folder: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    let copied = fs::copy(file, folder.join(file.file_name().unwrap_or_default()));
    copied.map(drop).with_context(|| format!("cannot copy {}", file.display()))
}
