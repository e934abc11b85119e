//! OpenEXR images, with any number of named layers.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::path::Path;

use exr::meta::MetaData;
use exr::prelude::{
    AnyChannel, AnyChannels, AttributeValue, Encoding, FlatSamples, Image, Layer, LayerAttributes,
    ReadChannels, ReadLayers, Text, WritableImage, f16,
};
use glam::{Mat3, dvec2};
use sunfleck_scene::check;

use crate::error::{Context, decode_guarded};
use crate::{Error, Result, chromaticities, files, limits};

/// Channels that belong together. They are written as `name.channel`, which compositors show as a layer.
#[derive(Clone, Copy, Debug)]
pub struct ExrLayer<'a> {
    /// Empty for the main picture.
    pub name: &'a str,
    pub channels: &'a [&'a str],
    pub samples: ExrSamples<'a>,
}

/// A value per channel for each pixel in turn, top row first.
#[derive(Clone, Copy, Debug)]
pub enum ExrSamples<'a> {
    /// Stored as the nearest finite half floats.
    F16(&'a [f32]),
    F32(&'a [f32]),
    U32(&'a [u32]),
}

impl<'a> ExrLayer<'a> {
    /// The main picture, with premultiplied alpha.
    pub fn rgba(pixels: &'a [[f32; 4]]) -> Self {
        Self { name: "", channels: &["R", "G", "B", "A"], samples: ExrSamples::F32(pixels.as_flattened()) }
    }

    fn channel(&self, index: usize) -> Result<AnyChannel<FlatSamples>> {
        let (channel, stride) = (self.channels[index], self.channels.len());
        let name = if self.name.is_empty() { channel.to_owned() } else { format!("{}.{channel}", self.name) };
        let name =
            Text::new_or_none(&name).ok_or_else(|| Error::invalid(format!("{name:?} is not Latin-1")))?;
        let samples = match self.samples {
            ExrSamples::F16(all) => {
                let half = |value: &f32| f16::from_f32(value.clamp(f16::MIN.into(), f16::MAX.into()));
                FlatSamples::F16(all.iter().skip(index).step_by(stride).map(half).collect())
            }
            ExrSamples::F32(all) => {
                FlatSamples::F32(all.iter().skip(index).step_by(stride).copied().collect())
            }
            ExrSamples::U32(all) => {
                FlatSamples::U32(all.iter().skip(index).step_by(stride).copied().collect())
            }
        };
        Ok(AnyChannel::new(name, samples))
    }
}

/// Compresses without loss. `attributes` are names in ASCII, each with its text, which is stored as UTF-8.
pub fn write_exr(
    path: &Path,
    width: u32,
    height: u32,
    layers: &[ExrLayer],
    attributes: &[(String, String)],
) -> Result<()> {
    let bytes =
        encode(width, height, layers, attributes).within(format_args!("cannot write {}", path.display()))?;
    files::write_atomically(path, &bytes)
}

fn encode(width: u32, height: u32, layers: &[ExrLayer], attributes: &[(String, String)]) -> Result<Vec<u8>> {
    let channels =
        layers.iter().flat_map(|layer| (0..layer.channels.len()).map(|index| layer.channel(index)));
    let channels = AnyChannels::sort(channels.collect::<Result<_>>()?);
    for channel in &channels.list {
        check::image_size(&format!("channel {}", channel.name), width, height, channel.sample_data.len())?;
    }
    if let Some(pair) = channels.list.windows(2).find(|pair| pair[0].name == pair[1].name) {
        return Err(Error::invalid(format!("two channels are named {}", pair[0].name)));
    }
    // Scan lines in rising order make the same pixels the same bytes, whichever thread finishes first.
    let size = (width as usize, height as usize);
    let text = |text: &str| Text::from_slice_unchecked(text.as_bytes());
    let mut header = LayerAttributes::default();
    header
        .other
        .extend(attributes.iter().map(|(name, value)| (text(name), AttributeValue::Text(text(value)))));
    let layer = Layer::new(size, header, Encoding::SMALL_LOSSLESS, channels);
    let mut bytes = Vec::new();
    Image::from_layer(layer).write().to_unbuffered(Cursor::new(&mut bytes)).map_err(Error::invalid)?;
    Ok(bytes)
}

/// The first part of an EXR file.
#[derive(Clone, Debug, PartialEq)]
pub struct ExrImage {
    pub width: u32,
    pub height: u32,
    /// By full name, such as `R` or `normal.X`.
    pub channels: BTreeMap<String, Vec<f32>>,
    /// What the file's `chromaticities` ask for. It has not been applied.
    pub rec709_from_stored: Mat3,
}

impl ExrImage {
    /// The main picture. Alpha is 1 where the file has none.
    pub fn rgba(&self) -> Option<Vec<[f32; 4]>> {
        let ([red, green, blue], alpha) = (self.color()?, self.channels.get("A"));
        Some(
            (0..red.len())
                .map(|i| [red[i], green[i], blue[i], alpha.map_or(1.0, |alpha| alpha[i])])
                .collect(),
        )
    }

    /// The main picture's colour, or else its luminance, or else the first layer that has a colour.
    pub(crate) fn color(&self) -> Option<[&[f32]; 3]> {
        let channel = |name: &str| self.channels.get(name).map(Vec::as_slice);
        let layer = |prefix: &str| {
            let [red, green, blue] = ["R", "G", "B"].map(|name| channel(&format!("{prefix}{name}")));
            Some([red?, green?, blue?])
        };
        (layer("").or_else(|| channel("Y").map(|grey| [grey; 3])))
            .or_else(|| self.channels.keys().find_map(|name| layer(name.strip_suffix('R')?)))
    }
}

pub fn read_exr(path: &Path) -> Result<ExrImage> {
    files::load(path, decode)
}

pub(crate) fn decode(bytes: &[u8]) -> Result<ExrImage> {
    decode_guarded("the EXR image", || {
        let budget = limits::Budget::new("image", limits::EXR_ALLOWANCE, bytes.len() as u64);
        for header in MetaData::read_from_buffered(bytes, false).map_err(exr_error)?.headers {
            limits::check_image_size(header.layer_size.width() as u64, header.layer_size.height() as u64)?;
            budget.consume(header.layer_size.area(), header.channels.list.len() * size_of::<f32>())?;
        }
        let reader = exr::prelude::read().no_deep_data().largest_resolution_level().all_channels();
        let image = reader.first_valid_layer().all_attributes().from_buffered(Cursor::new(bytes));
        let Image { attributes, layer_data: layer } = image.map_err(exr_error)?;
        let rec709_from_stored = attributes.chromaticities.map_or(Mat3::IDENTITY, |space| {
            let points = [space.red, space.green, space.blue, space.white];
            chromaticities::rec709_from(points.map(|point| dvec2(point.x().into(), point.y().into())))
        });
        let channels = layer.channel_data.list.into_iter().map(|channel| {
            let samples = match channel.sample_data {
                FlatSamples::F32(samples) => samples,
                other => other.values_as_f32().collect(),
            };
            (channel.name.to_string(), samples)
        });
        let (width, height) = (layer.size.width() as u32, layer.size.height() as u32);
        Ok(ExrImage { width, height, channels: channels.collect(), rec709_from_stored })
    })
}

fn exr_error(error: exr::error::Error) -> Error {
    match error {
        exr::error::Error::NotSupported(what) => Error::unsupported(format!("the EXR image uses {what}")),
        _ => Error::invalid(format!("the EXR image is damaged or cut short ({error})")),
    }
}
