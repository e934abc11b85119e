use std::fs;
use std::path::Path;

use sunfleck_assets::ErrorKind::{Forbidden, Invalid, NotFound, Outside};
use sunfleck_assets::{LoadOptions, Result, load_model, write_atomically};
use sunfleck_scene::Model;

use crate::fixture::*;

/// Saves the model in a subfolder, `models`, and opens it.
fn open(folder: &Path, gltf: &Gltf, confined: bool) -> Result<Model> {
    let models = folder.join("models");
    fs::create_dir_all(&models).unwrap();
    fs::write(models.join("A Model.GLB"), gltf.glb()).unwrap();
    load_model(
        &models.join("A Model.GLB"),
        &LoadOptions { confine_to: confined.then_some(&models), ..LoadOptions::default() },
    )
}

#[test]
fn ordinary_names_are_found() {
    let folder = tempfile::tempdir().unwrap();
    let images = folder.path().join("models/my images");
    fs::create_dir_all(&images).unwrap();
    for (name, uri) in [
        ("a.PNG", "my images/a.PNG"),
        ("b c.png", "my%20images/b%20c.png"),
        ("木.png", ".\\my images\\木.png"),
        ("é.png", "my%20images/%C3%A9.png"),
        ("100%.png", "my images/100%.png"),
        ("50%25 #1.jpg", "my images/../my images/50%25 #1.jpg"),
    ] {
        fs::write(images.join(name), png([9; 4])).unwrap();
        let model = open(folder.path(), &Gltf::textured(uri), true).unwrap();
        assert_eq!((model.contents.textures().count(), model.name.as_str()), (1, "A Model"), "{uri}");
    }
}

#[test]
fn a_model_lists_its_files_even_those_that_it_does_not_use() {
    let folder = tempfile::tempdir().unwrap();
    let models = folder.path().canonicalize().unwrap().join("models");
    fs::create_dir_all(&models).unwrap();
    let mut gltf = Gltf::textured("./a.png");
    for uri in ["unused.png", "absent.png", &data_uri(&png([9; 4]))] {
        gltf.push("images", serde_json::json!({ "uri": uri }));
    }
    gltf.json["buffers"][0]["uri"] = "b.bin".into();
    for (name, bytes) in [("a.png", png([9; 4])), ("unused.png", Vec::new()), ("b.bin", gltf.binary.clone())]
    {
        fs::write(models.join(name), bytes).unwrap();
    }
    let expected = ["a.png", "b.bin", "unused.png", "A Model.GLB"].map(|name| models.join(name));
    assert_eq!(open(folder.path(), &gltf, false).unwrap().files, expected);
}

/// The red of the model's one texture.
fn red(model: Result<Model>) -> Option<u8> {
    model.unwrap().contents.textures().next().map(|(_, texture)| texture.pixels[0][0])
}

fn save_png(path: &Path, red: u8) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, png([red; 4])).unwrap();
}

#[test]
fn names_are_matched_as_on_the_machine_that_saved_the_model() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        "models/Wood.PNG",
        "models/Maps/caf\u{e9}.png",
        "models/u\u{308}.png",
        "Textures/bark.png",
        "models/Maps/Wood.PNG",
    ];
    (0..).zip(files).for_each(|(index, file)| save_png(&folder.path().join(file), index));
    for (uri, expected) in [
        ("wood.png", 0),
        ("MAPS\\CAFE\u{301}.png", 1),
        ("%C3%9C.png", 2),
        ("../textures/Bark.png", 3),
        ("../MODELS/Wood.PNG", 0),
        ("C:\\Models\\Wood.PNG", 0),
        ("c:wood.png", 0),
        ("C:\\Models\\maps\\wood.png", 4),
        ("file:///C:/My%20Models/Wood.PNG", 0),
        ("/Users/me/bark.png", 3),
        ("\\\\server\\share\\Wood.PNG", 0),
        (folder.path().canonicalize().unwrap().join(files[4]).to_str().unwrap(), 4),
    ] {
        assert_eq!(red(open(folder.path(), &Gltf::textured(uri), false)), Some(expected), "{uri}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_exact_name_wins_and_an_ambiguous_one_is_named() {
    let folder = tempfile::tempdir().unwrap();
    save_png(&folder.path().join("models/A.png"), 1);
    save_png(&folder.path().join("models/a.png"), 2);
    assert_eq!(red(open(folder.path(), &Gltf::textured("a.png"), false)), Some(2));
    assert_warned(&open(folder.path(), &Gltf::textured("a.PNG"), false).unwrap(), "\"A.png\" or \"a.png\"");
}

#[test]
fn a_model_reads_only_its_own_folders_unless_it_is_allowed_more() {
    let folder = tempfile::tempdir().unwrap();
    let outside = folder.path().canonicalize().unwrap().join("outside.png");
    save_png(&outside, 9);
    save_png(&folder.path().join("textures-2/outside.png"), 9);
    save_png(&folder.path().join("models/a/b.png"), 0);
    let (absolute, address) = (outside.to_str().unwrap(), format!("file://{}", outside.display()));
    let mut uris = vec![
        "../outside.png",
        "..\\outside.png",
        "%2E%2E%2Foutside.png",
        "a/../../outside.png",
        "../textures/../outside.png",
        "../textures-2/outside.png",
    ];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("../outside.png", folder.path().join("models/link.png")).unwrap();
        std::os::unix::fs::symlink(".", folder.path().join("textures")).unwrap();
        uris.extend(["link.png", "LINK.png", "../textures/outside.png", absolute, &address]);
    }
    for uri in uris {
        let mut in_buffer = Gltf::triangle();
        in_buffer.json["buffers"][0]["uri"] = uri.into();
        for (gltf, confined) in
            [(&in_buffer, false), (&Gltf::textured(uri), true), (&Gltf::textured(uri), false)]
        {
            assert_error(open(folder.path(), gltf, confined).err(), Outside, "leads outside");
        }
        let options = LoadOptions { confine_to: Some(folder.path()), ..LoadOptions::default() };
        assert_eq!(red(load_model(&folder.path().join("models/A Model.GLB"), &options)), Some(9), "{uri}");
    }
    for (uri, kind, words) in [
        ("../absent.png", Outside, "\"../absent.png\": the path leads outside"),
        ("C:/absent.png", Outside, "\"C:/absent.png\": the path leads outside"),
        ("https://example.invalid/a/b.png", Forbidden, "never the network"),
    ] {
        assert_error(open(folder.path(), &Gltf::textured(uri), false).err(), kind, words);
    }
}

#[test]
fn a_missing_texture_is_a_warning_and_a_missing_buffer_an_error_and_both_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let mut gltf = Gltf::textured("old%20wood.png");
    let model = open(folder.path(), &gltf, false).unwrap();
    assert_warned(&model, "image \"old wood.png\": no such file");
    assert!(material(&model).textures.is_empty());
    gltf.json["buffers"][0]["uri"] = "chair.bin".into();
    assert_error(open(folder.path(), &gltf, false).err(), NotFound, "buffer \"chair.bin\": no such file");
    assert_error(load_model(&folder.path().join("x.glb"), &LoadOptions::default()).err(), NotFound, "x.glb");
    assert_error(load_model(folder.path(), &LoadOptions::default()).err(), Invalid, "a folder");
}

#[test]
fn a_write_replaces_the_whole_file_or_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (path, plain) = (folder.path().join("out.png"), folder.path().join("plain"));
    write_atomically(&path, b"the first, which is longer").unwrap();
    write_atomically(&path, b"second").unwrap();
    assert_error(sunfleck_assets::write_png(&path, 2, 2, &[[0; 4]]).err(), Invalid, "2x2 needs 4");
    assert_error(write_atomically(folder.path(), b"").err(), Invalid, "other than a file");
    assert_error(
        write_atomically(&folder.path().join("absent/out.png"), b"").err(),
        NotFound,
        "cannot write",
    );
    assert_eq!(fs::read(&path).unwrap(), b"second");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    fs::write(&plain, b"").unwrap();
    assert_eq!(path.metadata().unwrap().permissions(), plain.metadata().unwrap().permissions());
}

/// Runs itself again under a limit on the size of files, which fails a write midway as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_leaves_the_old_file() {
    if let Some(path) = std::env::var_os("LIMITED_OUTPUT") {
        return eprintln!("{}", write_atomically(path.as_ref(), &[7; 1 << 16]).unwrap_err());
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.png");
    fs::write(&path, b"old").unwrap();
    let script = r#"trap "" XFSZ; ulimit -f 1; exec "$0" --nocapture runs_out_of_room"#;
    let mut limited = std::process::Command::new("sh");
    limited.args(["-c", script]).arg(std::env::current_exe().unwrap()).env("LIMITED_OUTPUT", &path);
    let message = String::from_utf8(limited.output().unwrap().stderr).unwrap();
    assert!(message.starts_with("cannot write") && message.contains("out.png"), "{message}");
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
