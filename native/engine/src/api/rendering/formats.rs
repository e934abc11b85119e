//! The format that a path and its options ask for, and display pixels in that format.

use std::path::Path;

use sunfleck_assets as assets;
use sunfleck_render::{DisplaySettings, Radiance};

use crate::api::SaveOptions;
use crate::{Error, Result, Wait};

const USUAL_JPEG_QUALITY: u32 = 90;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum DisplayFormat {
    Png,
    Png16,
    Jpeg { quality: u8 },
    WebP,
}

impl DisplayFormat {
    /// `None` for EXR. An option that the format has no place for is refused.
    pub(super) fn choose(path: &str, options: &SaveOptions) -> Result<Option<Self>> {
        let extension = Path::new(path).extension().unwrap_or_default().to_ascii_lowercase();
        let quality = options.jpeg_quality.unwrap_or(USUAL_JPEG_QUALITY) as u8;
        let (format, depths, listed): (_, &[u32], _) = match extension.to_str() {
            Some("exr") => (None, &[16, 32], "16 or 32 for EXR"),
            Some("png") if options.bit_depth == Some(16) => (Some(Self::Png16), &[16], ""),
            Some("png") => (Some(Self::Png), &[8], "8 or 16 for PNG"),
            Some("jpg" | "jpeg") => (Some(Self::Jpeg { quality }), &[8], "8 for JPEG"),
            Some("webp") => (Some(Self::WebP), &[8], "8 for WebP"),
            _ => {
                let problem = format!("must end in .png, .jpg, .jpeg, .webp or .exr, unlike {path:?}");
                return Err(Error::invalid("path", problem));
            }
        };
        if let Some(depth) = options.bit_depth.filter(|depth| !depths.contains(depth)) {
            Err(Error::invalid("bit_depth", format!("must be {listed}, not {depth}")))
        } else if options.jpeg_quality.is_some() && !matches!(format, Some(Self::Jpeg { .. })) {
            Err(Error::invalid("jpeg_quality", "needs a path that ends in .jpg or .jpeg"))
        } else if format.is_some() && (options.layers || options.xyz || options.stokes) {
            Err(Error::invalid("layers", "need a path that ends in .exr"))
        } else if format.is_some() && options.cryptomatte {
            Err(Error::invalid("cryptomatte", "needs a path that ends in .exr"))
        } else {
            Ok(format)
        }
    }

    /// `radiance` is what `display` made the pixels from, if they show any.
    pub(super) fn encode(
        self,
        [width, height]: [u32; 2],
        pixels: &[[u8; 4]],
        radiance: Option<Radiance>,
        display: &DisplaySettings,
    ) -> Result<Vec<u8>> {
        Ok(match self {
            Self::Png => assets::encode_png(width, height, pixels),
            Self::Png16 => {
                let exact = radiance.filter(|radiance| radiance.size() == [width, height]);
                let exact = exact.map(|radiance| radiance.tone_map_unrounded(display).wait()).transpose()?;
                let exact = |index: usize| exact.as_ref().map(|exact| exact[index]);
                let wide = pixels.iter().enumerate().map(|(index, &pixel)| widen(pixel, exact(index)));
                assets::encode_png_16(width, height, &wide.collect::<Vec<_>>())
            }
            Self::Jpeg { quality } => assets::encode_jpeg(width, height, pixels, quality),
            Self::WebP => assets::encode_webp(width, height, pixels),
        }?)
    }
}

/// Sprites, the HUD and debug views exist only in 8 bits, so the exact colour counts where it is the one shown.
fn widen(shown: [u8; 4], exact: Option<[f32; 4]>) -> [u16; 4] {
    // A GPU may round to 8 bits with an error of up to 0.6 of a step.
    let is_shown =
        |exact: &[f32; 4]| (0..4).all(|index| (255.0 * exact[index] - f32::from(shown[index])).abs() <= 0.6);
    match exact.filter(is_shown) {
        Some(exact) => exact.map(|value| (value * f32::from(u16::MAX)).round() as u16),
        None => shown.map(|value| u16::from(value) * 257),
    }
}
