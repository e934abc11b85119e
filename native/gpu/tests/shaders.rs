//! Rules that hold across all of `shaders/`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use sunfleck_gpu::{Constant, Define};

/// Each imports only from those before it. All other folders hold passes, which come last.
const LAYERS: [&[&str]; 5] = [&["core"], &["scene"], &["trace"], &["bsdf", "lights", "media"], &["path"]];

/// By module path, without comments.
fn sources(folder: &str) -> BTreeMap<String, String> {
    let mut all = BTreeMap::new();
    for entry in
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shaders").join(folder)).unwrap()
    {
        let path = entry.unwrap().path();
        let name = format!("{folder}{}", path.file_stem().unwrap().to_str().unwrap());
        if path.is_dir() {
            all.extend(sources(&format!("{name}/")));
        } else {
            let text = fs::read_to_string(path).unwrap();
            all.insert(name, text.lines().map(|line| line.split("//").next().unwrap()).collect());
        }
    }
    all
}

/// The words from each `start` to the next `end`.
fn words_between<'a>(text: &'a str, start: &str, end: char) -> Vec<Vec<&'a str>> {
    let words =
        |rest: &'a str| rest.split(end).next().unwrap().split(|it: char| !it.is_alphanumeric() && it != '_');
    text.split(start).skip(1).map(|rest| words(rest).filter(|word| !word.is_empty()).collect()).collect()
}

#[test]
fn the_defines_and_constants_are_those_that_shaders_test() {
    let text = String::from_iter(sources("").into_values());
    let used = |start, end| {
        BTreeSet::from_iter(words_between(&text, start, end).concat().into_iter().map(str::to_owned))
    };
    assert_eq!(used("@if(", ')'), Define::ALL.iter().map(|define| define.name()).collect());
    assert_eq!(
        used("import constants::", ';'),
        Constant::ALL.iter().map(|constant| constant.name()).collect()
    );
}

#[test]
fn imports_point_one_way() {
    let sources = sources("");
    let folder = |module: &str| module.split('/').next().unwrap().to_owned();
    let layer = |module: &str| {
        LAYERS.iter().position(|layer| layer.contains(&&*folder(module))).unwrap_or(LAYERS.len())
    };
    let mut edges = BTreeSet::new();
    for (module, text) in &sources {
        for words in words_between(text, "import package::", ';') {
            let imported =
                (1..).map(|count| words[..count].join("/")).find(|path| sources.contains_key(path)).unwrap();
            assert!(layer(&imported) <= layer(module), "{module} imports {imported}");
            assert!(folder(&imported) != "crowd" || folder(module) == "crowd", "{module} imports {imported}");
            edges.extend([(folder(module), folder(&imported)), (module.clone(), imported)]);
        }
    }
    edges.retain(|(from, to)| from != to);
    for _ in &sources {
        let importers = BTreeSet::from_iter(edges.iter().map(|(from, _)| from.clone()));
        edges.retain(|(_, to)| importers.contains(to));
    }
    assert_eq!(edges, BTreeSet::new(), "these imports lead into a cycle");
}
