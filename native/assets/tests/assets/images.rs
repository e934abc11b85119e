use std::io::Cursor;

use glam::{Vec3, vec3};
use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use sunfleck_assets::ErrorKind::{Invalid, Unsupported};
use sunfleck_assets::*;

use crate::fixture::*;

pub fn gradient() -> DynamicImage {
    RgbaImage::from_fn(7, 5, |x, y| Rgba([x as u8 * 40, y as u8 * 60, 9, 200 + x as u8])).into()
}

pub fn encode(image: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Vec::new();
    image.write_to(Cursor::new(&mut bytes), format).unwrap();
    bytes
}

#[test]
fn every_pixel_layout_becomes_rgba() {
    let source = gradient();
    let layouts: [(DynamicImage, _); 11] = [
        (source.to_luma8().into(), ImageFormat::Png),
        (source.to_luma_alpha8().into(), ImageFormat::Png),
        (source.to_rgb8().into(), ImageFormat::Png),
        (source.to_rgba8().into(), ImageFormat::Png),
        (source.to_luma16().into(), ImageFormat::Png),
        (source.to_luma_alpha16().into(), ImageFormat::Png),
        (source.to_rgb16().into(), ImageFormat::Png),
        (source.to_rgba16().into(), ImageFormat::Png),
        (source.to_rgba8().into(), ImageFormat::WebP),
        (source.to_rgb8().into(), ImageFormat::Jpeg),
        (source.to_luma8().into(), ImageFormat::Jpeg),
    ];
    for (image, format) in layouts {
        let bytes = encode(&image, format);
        let (texture, expected) = (decode_texture(&bytes).unwrap(), image::load_from_memory(&bytes).unwrap());
        assert_eq!((texture.width, texture.height), (7, 5));
        assert_eq!(texture.pixels.as_flattened(), expected.to_rgba8().as_raw(), "{:?}", image.color());
    }
    assert_error(decode_texture(b"GIF89a").err(), Unsupported, "GIF");
    assert_error(decode_texture(&png([0; 4])[..45]).err(), Invalid, "cut short");
}

#[test]
fn an_image_that_is_cut_short_is_refused_unless_all_its_pixels_are_there() {
    let noise = image::RgbImage::from_fn(40, 40, |x, y| {
        image::Rgb([x * y * 7, x * 91, y * y * 13].map(|value| value as u8))
    });
    for format in [ImageFormat::Jpeg, ImageFormat::Png, ImageFormat::WebP] {
        let bytes = encode(&noise.clone().into(), format);
        let whole = decode_texture(&bytes).unwrap();
        // Programs that recover files close what they find with JPEG's end marker.
        let marker: &[u8] = if format == ImageFormat::Jpeg { &[0xff, 0xd9] } else { &[] };
        for (length, ending) in (0..bytes.len()).flat_map(|length| [(length, &[][..]), (length, marker)]) {
            let cut = decode_texture(&[&bytes[..length], ending].concat());
            assert!(
                cut.is_err() || cut == Ok(whole.clone()),
                "{format:?}, {length} of {} bytes, {ending:?}",
                bytes.len()
            );
        }
    }
    let jpeg = encode(&noise.into(), ImageFormat::Jpeg);
    let no_end = jpeg[..jpeg.len() - 2].to_vec();
    let sound =
        [no_end, [&jpeg, &b"a trailer"[..]].concat(), [&jpeg[..20], b"padding", &jpeg[20..]].concat()];
    assert_eq!(sound.map(|bytes| decode_texture(&bytes) == decode_texture(&jpeg)), [true; 3]);
    assert_warned(&Gltf::textured(&data_uri(&jpeg[..jpeg.len() / 2])).load(), "damaged or cut short");
}

#[test]
fn a_radiance_header_gives_the_units_and_the_colours() {
    let read = |lines: &str| {
        let header = format!("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n{lines}\n\n-Y 1 +X 1\n");
        decode_panorama(&[header.as_bytes(), &[128, 64, 32, 131]].concat()).map(|panorama| panorama.pixels[0])
    };
    assert_eq!(read("EXPOSURE=0.5\nEXPOSURE= 2.5e-01"), Ok(vec3(32.0, 16.0, 8.0)));
    assert_eq!(read("COLORCORR=2 1 0.5\nPRIMARIES=0 0 0 0 0 0 0 0"), Ok(Vec3::splat(2.0)));
    // Red and blue change places.
    assert!(
        read("PRIMARIES=0.15 0.06 0.3 0.6 0.64 0.33 0.3127 0.329")
            .unwrap()
            .abs_diff_eq(vec3(1.0, 2.0, 4.0), 1e-5)
    );
    assert_error(read("EXPOSURE=0").err(), Invalid, "EXPOSURE");
}

#[test]
fn an_exr_panorama_is_converted_from_its_chromaticities() {
    use exr::prelude::{Image, SpecificChannels, Vec2, WritableImage};
    let acescg = [(0.713, 0.293), (0.165, 0.83), (0.128, 0.044), (0.32168, 0.33767)];
    let rec2020 = [(0.708, 0.292), (0.17, 0.797), (0.131, 0.046), (0.3127, 0.329)];
    let xyz = [(1.0, 0.0), (0.0, 1.0), (0.0, 0.0), (1.0 / 3.0, 1.0 / 3.0)];
    // Rec. 709's red in each space, from the published matrices.
    for (space, stored, expected) in [
        (acescg, (0.6131_f32, 0.0702_f32, 0.0206_f32), Vec3::X),
        (acescg, (2.0, 2.0, 2.0), Vec3::splat(2.0)),
        (rec2020, (0.6274, 0.0691, 0.0164), Vec3::X),
        (xyz, (0.4124, 0.2126, 0.0193), Vec3::X),
    ] {
        let [red, green, blue, white] = space.map(Vec2::from);
        let (mut image, mut bytes) =
            (Image::from_channels((1, 1), SpecificChannels::rgb(|_| stored)), Vec::new());
        image.attributes.chromaticities =
            Some(exr::meta::attribute::Chromaticities { red, green, blue, white });
        image.write().to_unbuffered(Cursor::new(&mut bytes)).unwrap();
        let pixel = decode_panorama(&bytes).unwrap().pixels[0];
        assert!(pixel.abs_diff_eq(expected, 5e-4), "{stored:?} became {pixel}");
    }
}

#[test]
fn panoramas_are_linear() {
    for signature in ["RADIANCE", "RGBE"] {
        let header = format!("#?{signature}\nFORMAT=32-bit_rle_rgbe\n\n-Y 2 +X 1\n");
        let panorama =
            decode_panorama(&[header.as_bytes(), &[128, 64, 32, 131, 0, 0, 0, 0]].concat()).unwrap();
        assert_eq!(panorama.pixels, [vec3(4.0, 2.0, 1.0), Vec3::ZERO]);
    }
    let pixel = decode_panorama(&png([255, 128, 0, 255])).unwrap().pixels[0];
    assert!(pixel.abs_diff_eq(vec3(1.0, 0.215_86, 0.0), 1e-5));
    assert_error(decode_panorama(b"<html>").err(), Invalid, "not an HDR");
}

#[test]
fn exr_layers_come_back_exactly() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("layers.exr");
    let pixels = [[1e-7, 70_000.0, 0.1, 0.5], [-1.0, f32::INFINITY, 3.0, 1.0]];
    let normal =
        ExrLayer { name: "normal", channels: &["X", "Y"], samples: ExrSamples::F32(&[1.0, 2.0, 3.0, 4.0]) };
    let id = ExrLayer { name: "instance", channels: &["id"], samples: ExrSamples::U32(&[7, 8]) };
    write_exr(&path, 1, 2, &[ExrLayer::rgba(&pixels), normal, id], &[]).unwrap();
    let image = read_exr(&path).unwrap();
    assert_eq!((image.width, image.height, image.rgba().unwrap()), (1, 2, pixels.to_vec()));
    assert_eq!(image.channels["normal.Y"], [2.0, 4.0]);
    assert_eq!(image.channels["instance.id"], [7.0, 8.0]);
    assert_eq!(load_panorama(&path).unwrap().pixels[1], vec3(0.0, 65_504.0, 3.0));
    assert_error(write_exr(&path, 2, 2, &[normal], &[]).err(), Invalid, "normal.X holds 2 pixels");
    assert_error(write_exr(&path, 1, 2, &[id, id], &[]).err(), Invalid, "two channels are named instance.id");
    assert_error(write_exr(&path, 1, 2, &[], &[]).err(), Invalid, "channel");
}
