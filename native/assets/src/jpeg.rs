//! JPEG, from the decoder that `image` uses. Through `image`, it fills all that a damaged file lacks with grey.

use image::ColorType;
use zune_jpeg::JpegDecoder;
use zune_jpeg::errors::DecodeErrors;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::{Error, Result};

const END_OF_IMAGE: [u8; 2] = [0xff, 0xd9];

/// `color` is the layout that `image` reports for the file.
pub(crate) fn decode_into(bytes: &[u8], color: ColorType, pixels: &mut [u8]) -> Result<()> {
    let layout = match color {
        ColorType::L8 => ColorSpace::Luma,
        ColorType::La8 => ColorSpace::LumaA,
        ColorType::Rgba8 => ColorSpace::RGBA,
        _ => ColorSpace::RGB,
    };
    // Usable files have oddities between their headers, so only the pixels are read strictly.
    let options = DecoderOptions::default().jpeg_set_out_colorspace(layout).set_strict_mode(false);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(damaged)?;
    // Some cameras leave the end marker out. Only in a progressive file does it tell that no more scans were due.
    let closed;
    if !bytes.ends_with(&END_OF_IMAGE) && decoder.info().is_some_and(|info| !info.sof.is_progressive()) {
        closed = [bytes, &END_OF_IMAGE].concat();
        decoder = JpegDecoder::new_with_options(ZCursor::new(&closed), options);
        decoder.decode_headers().map_err(damaged)?;
    }
    decoder.set_options(options.set_strict_mode(true));
    decoder.decode_into(pixels).map_err(damaged)
}

fn damaged(error: DecodeErrors) -> Error {
    Error::invalid(format!("the image is damaged or cut short ({})", error.to_string().trim()))
}
