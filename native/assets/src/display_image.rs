//! Display pixels as PNG, JPEG and WebP files. All pixels are sRGB with straight alpha, top row first.

use std::path::Path;

use image::ExtendedColorType::{Rgb8, Rgba8};
use image::codecs::jpeg::JpegEncoder;
use image::codecs::webp::WebPEncoder;
use sunfleck_scene::check;

use crate::{Error, Result, files};

pub fn write_png(path: &Path, width: u32, height: u32, pixels: &[[u8; 4]]) -> Result<()> {
    files::write_atomically(path, &encode_png(width, height, pixels)?)
}

pub fn encode_png(width: u32, height: u32, pixels: &[[u8; 4]]) -> Result<Vec<u8>> {
    check::image_size("pixels", width, height, pixels.len())?;
    png_file(width, height, png::BitDepth::Eight, pixels.as_flattened()).map_err(Error::invalid)
}

pub fn encode_png_16(width: u32, height: u32, pixels: &[[u16; 4]]) -> Result<Vec<u8>> {
    check::image_size("pixels", width, height, pixels.len())?;
    let samples: Vec<_> = pixels.as_flattened().iter().flat_map(|value| value.to_be_bytes()).collect();
    png_file(width, height, png::BitDepth::Sixteen, &samples).map_err(Error::invalid)
}

fn png_file(
    width: u32,
    height: u32,
    depth: png::BitDepth,
    samples: &[u8],
) -> std::result::Result<Vec<u8>, png::EncodingError> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_depth(depth);
    encoder.set_compression(png::Compression::Fast);
    encoder.set_source_srgb(png::SrgbRenderingIntent::Perceptual);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(samples)?;
    writer.finish()?;
    Ok(bytes)
}

/// JPEG has no alpha, so the picture is laid over white, as a browser lays a PNG over its page.
pub fn encode_jpeg(width: u32, height: u32, pixels: &[[u8; 4]], quality: u8) -> Result<Vec<u8>> {
    check::image_size("pixels", width, height, pixels.len())?;
    let over_white = |&[red, green, blue, alpha]: &[u8; 4]| {
        [red, green, blue].map(|value| 255 - ((u32::from(255 - value) * u32::from(alpha) + 127) / 255) as u8)
    };
    let (opaque, mut bytes) = (pixels.iter().flat_map(over_white).collect::<Vec<_>>(), Vec::new());
    let mut encoder = JpegEncoder::new_with_quality(&mut bytes, quality);
    encoder.encode(&opaque, width, height, Rgb8).map_err(Error::invalid)?;
    Ok(bytes)
}

/// Without loss.
pub fn encode_webp(width: u32, height: u32, pixels: &[[u8; 4]]) -> Result<Vec<u8>> {
    check::image_size("pixels", width, height, pixels.len())?;
    let mut bytes = Vec::new();
    let encoder = WebPEncoder::new_lossless(&mut bytes);
    encoder.encode(pixels.as_flattened(), width, height, Rgba8).map_err(Error::invalid)?;
    Ok(bytes)
}
