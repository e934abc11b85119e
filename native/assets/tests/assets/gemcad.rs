use glam::Vec3;
use sunfleck_assets::{decode_design, load_model_from_bytes};

const CLEAN: &str = "GemCad 5.0
g 96 0.0
y 4 y
I 1.54
H A square with a culet
a -45.0 0.6 96 24 48 72
a -0.000000 0.7 96
a 90.0 0.8 96 24 48 72
a 45.0 0.65 96 24 48 72
a 0.0 0.3 96
";

fn corners(bytes: &[u8]) -> Vec<[i32; 3]> {
    let positions = decode_design(bytes).unwrap().stone.mesh().positions;
    let mut corners: Vec<_> =
        positions.iter().map(|corner| (corner * 1e4).round().as_ivec3().to_array()).collect();
    corners.sort();
    corners
}

#[test]
fn a_design_stands_with_its_table_up() {
    let design = decode_design(CLEAN.as_bytes()).unwrap();
    let bounds = design.stone.mesh().bounds();
    assert_eq!((design.stone.facet_count(), design.refractive_index), (14, Some(1.54)));
    assert!(bounds.min.abs_diff_eq(Vec3::new(-0.8, -0.7, -0.8), 1e-6) && (bounds.max.y - 0.3).abs() < 1e-6);
}

#[test]
fn a_design_loads_as_a_model_too() {
    let scene = load_model_from_bytes(CLEAN.as_bytes(), None, &Default::default()).unwrap().contents;
    assert!((scene.bounds(None).unwrap().size().x - 0.0065).abs() < 1e-7);
    assert_eq!(scene.materials().next().unwrap().1.ior, 1.54);
}

#[test]
fn a_design_is_known_by_its_contents() {
    let file = tempfile::NamedTempFile::with_suffix(".txt").unwrap();
    let gltf = crate::fixture::Gltf::triangle().text();
    for (text, expected) in
        [(CLEAN, true), (&CLEAN.to_uppercase(), true), (&CLEAN[11..], true), (&gltf, false), ("", false)]
    {
        std::fs::write(&file, text).unwrap();
        assert_eq!(sunfleck_assets::is_design_file(file.path()), expected, "{text}");
    }
}

#[test]
fn a_design_is_the_same_however_it_was_saved() {
    let expected = corners(CLEAN.as_bytes());
    for (from, to) in [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "\n\n  "),
        ("GemCad", "\u{feff}GemCad"),
        ("0.3 96\n", "0.3 96\n\x1a"),
        ("0.3 96\n", "0.3 96\x1a\0left over"),
        ("g 96 0.0", "96 0.0"),
        ("g 96 0.0", "g -96"),
        ("g 96 0.0", "g 96 24.0"),
        ("96 24 48 72", "96 n P1 24 n 7 48 n G 72 G cut to a 45 12 meet"),
        ("96 24 48 72", "96 24\n 48\n72"),
        ("96 24 48 72", "96 24 n\n a 48 72 G Meet\n a corner, then\n 12 more\nand polish"),
        ("96 24 48 72", "0 -24 48.0 96 24"),
        ("a 0.0 0.3 96", "a 0.0 0.3\nF A footnote\nF and\n another"),
        ("a 0.0 0.3 96", "a 0.0 0.3 n T"),
        ("-0.000000 0.7", "0.000000 -0.7"),
        ("a 90.0", "a -90.0"),
    ] {
        assert_eq!(corners(CLEAN.replace(from, to).as_bytes()), expected, "{to:?}");
    }
    let in_windows_1252 = CLEAN.bytes().map(|byte| if byte == b'q' { 0xe9 } else { byte });
    assert_eq!(corners(&in_windows_1252.collect::<Vec<_>>()), expected);
    let fractional = CLEAN.replace("g 96", "g 6").replace("96 24 48 72", "6 1.5 3 4.5");
    assert_eq!(corners(fractional.as_bytes()), expected);
}

#[test]
fn a_faulty_design_names_its_line_and_the_cause() {
    let many = format!("0.65 {}", "1 ".repeat(3000));
    for (from, to, expected) in [
        ("-45.0", "-45,0", "line 6: the tier's angle: \"-45,0\" is not a number"),
        ("0.65 96 24", "0.65 96\n NaN", "line 10: an index: \"NaN\" is not a number"),
        ("a 0.0 0.3 96", "a 0.0", "line 10: a tier needs an angle and a distance"),
        ("a 45.0", "a 145.0", "line 9: the tier's angle must be from -90 to 90"),
        ("0.3 96", "0.3 96 n", "the tier of line 10 ends with an n"),
        ("g 96", "g 0", "line 2: a gear cannot have 0 teeth"),
        ("g 96 0.0\n", "", "line 5: a tier needs a gear"),
        ("y 4 y", "z 4", "line 3: \"z\" begins no GemCad record"),
        ("45.0 0.65", "45.0 -2.0", "line 9: this tier cuts away all"),
        (
            "a 45.0 0.65 96 24 48 72\na 0.0 0.3 96",
            "",
            "line 8: after the last tier, the facets leave the stone open above",
        ),
        ("0.65 ", &many, "line 9: too many facets"),
        (CLEAN, "", "it has no tier"),
    ] {
        let message = decode_design(CLEAN.replace(from, to).as_bytes()).unwrap_err().to_string();
        assert!(message.contains(expected), "{message}");
    }
}
