//! Each of these small files asks for far more than any machine has.

use serde_json::json;
use sunfleck_assets::ErrorKind::{Invalid, TooLarge};
use sunfleck_assets::{LoadOptions, decode_panorama, decode_texture, limits, load_model};

use crate::fixture::*;

fn chain(length: u64, branches: usize) -> Gltf {
    let mut gltf = Gltf::triangle();
    let links = (1..length).map(|next| json!({"children": vec![next; branches]}));
    gltf.json["nodes"] = links.chain([json!({"mesh": 0})]).collect();
    gltf
}

/// A JPEG of one pixel whose header claims more.
fn jpeg_claiming(side: u16) -> Vec<u8> {
    let mut bytes = Vec::new();
    image::codecs::jpeg::JpegEncoder::new(&mut bytes).encode_image(&image::RgbImage::new(1, 1)).unwrap();
    let frame = bytes.windows(2).position(|marker| marker == [0xff, 0xc0]).unwrap();
    bytes[frame + 5..frame + 9].copy_from_slice([side.to_be_bytes(); 2].as_flattened());
    bytes
}

#[test]
fn depth_is_limited_and_cycles_are_refused() {
    assert_eq!(chain(limits::NODE_DEPTH, 1).load().contents.nodes().count() as u64, limits::NODE_DEPTH);
    chain(limits::NODE_DEPTH + 1, 1).assert_refused(TooLarge, "levels of nodes: 1025");
    for target in 0..3 {
        let mut gltf = chain(3, 1);
        gltf.json["nodes"][2]["children"] = json!([target]);
        gltf.assert_refused(Invalid, "cycle");
    }
}

#[test]
fn instances_are_counted_before_they_are_made() {
    chain(200, 2).assert_refused(TooLarge, "too many instances");
    let mut gltf = Gltf::triangle();
    let many = gltf
        .push("accessors", json!({"componentType": 5126, "type": "VEC3", "count": limits::INSTANCES + 1}));
    gltf.json["nodes"][0]["extensions"] = json!({"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": many}}});
    gltf.assert_refused(TooLarge, "too many instances: 4000001");
}

#[test]
fn geometry_is_limited_in_size_and_in_expansion() {
    let mut gltf = Gltf::triangle();
    gltf.json["accessors"][0] = json!({"componentType": 5126, "type": "VEC3", "count": u64::MAX});
    gltf.assert_refused(TooLarge, "too many triangles");
    gltf.json["accessors"][0]["count"] = 200_000_000.into();
    gltf.assert_refused(TooLarge, "would expand from 36 bytes");

    let mut gltf = crate::geometry::meshopt_triangle();
    gltf.json["bufferViews"][0]["extensions"]["EXT_meshopt_compression"]["count"] = (1_u64 << 40).into();
    gltf.assert_refused(TooLarge, "would expand");
}

#[test]
fn images_are_measured_before_they_are_decoded() {
    assert_error(decode_texture(&jpeg_claiming(16_385)).err(), TooLarge, "16385x16385");
    Gltf::textured(&data_uri(&jpeg_claiming(60_000))).assert_refused(TooLarge, "60000x60000");
    let hdr = b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 50000 +X 100000\n";
    assert_error(decode_panorama(hdr).err(), TooLarge, "100000x50000");

    let mut gltf = Gltf::triangle();
    for index in 0..8 {
        gltf.push("images", json!({"uri": data_uri(&jpeg_claiming(16_000))}));
        gltf.push("textures", json!({"source": index}));
        gltf.push("materials", json!({"emissiveTexture": {"index": index}}));
    }
    gltf.assert_refused(TooLarge, "the textures would expand");
}

/// The images are only headers, so that the test decodes nothing.
#[test]
fn twenty_flat_4k_textures_are_within_the_limit() {
    let mut gltf = Gltf::triangle();
    for index in 0..20 {
        gltf.push("images", json!({"uri": data_uri(&jpeg_claiming(4096))}));
        gltf.push("textures", json!({"source": index}));
        gltf.push("materials", json!({"emissiveTexture": {"index": index}}));
    }
    assert_warned(&gltf.load(), "image 19: the image is damaged or cut short");
}

#[test]
fn a_file_or_a_list_can_be_too_long() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(limits::FILE_BYTES + 1).unwrap();
    assert_error(load_model(file.path(), &LoadOptions::default()).err(), TooLarge, "bytes in the file");
    let text =
        format!("{{\"asset\": {{}}, \"scenes\": [{{\"nodes\": [{}0]}}]}}", "0,".repeat(limits::LIST_ENTRIES));
    assert_error(load(text.as_bytes()).err(), TooLarge, "scenes[0].nodes: too many entries");
}
