//! Parsers for the values of flags.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use sunfleck_engine::Enumeration;
use sunfleck_engine::api::Vec3;

pub fn choice<E: Enumeration + Send + Sync>() -> impl TypedValueParser<Value = E> {
    PossibleValuesParser::new(E::VALUES.iter().map(|entry| entry.2)).try_map(|name| E::from_name(&name, "it"))
}

pub fn numbers<const N: usize>(text: &str) -> Result<[f32; N], String> {
    let numbers =
        text.split(',').map(|part| part.trim().parse().ok().filter(|number: &f32| number.is_finite()));
    let numbers = numbers.collect::<Option<Vec<_>>>().and_then(|numbers| numbers.try_into().ok());
    numbers.ok_or_else(|| format!("expected {N} finite numbers with commas between them"))
}

pub fn point(text: &str) -> Result<Vec3, String> {
    numbers(text).map(Vec3::from_array)
}

/// One number is a grey.
pub fn color(text: &str) -> Option<Vec3> {
    point(text).or_else(|_| numbers(text).map(|[grey]| Vec3::splat(grey))).ok()
}

pub fn size(text: &str) -> Result<(u32, u32), String> {
    let sides =
        text.split_once(['x', 'X']).and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    sides.ok_or_else(|| "expected a width and a height, such as 1920x1080".to_owned())
}

pub fn frame_range(text: &str) -> Result<std::ops::RangeInclusive<u32>, String> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let range = first.parse().ok().zip(last.parse().ok()).map(|(first, last)| first..=last);
    range
        .filter(|range| !range.is_empty())
        .ok_or_else(|| "expected a frame, or two in order, such as 0-47".to_owned())
}
