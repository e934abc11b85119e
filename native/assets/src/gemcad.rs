//! GemCad's `.asc` faceting designs.

use std::f64::consts::TAU;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use glam::dvec3;
use sunfleck_scene::gem::{Crystal, Dispersion, Facet, MAX_FACETS, Stone, StoneError};
use sunfleck_scene::{Material, Model, Node, Transform};

use crate::error::Context;
use crate::{Error, Result, files, limits};

const KEYWORDS: [&str; 6] = ["g", "y", "I", "H", "F", "a"];
const SNIFFED_BYTES: usize = 4096;

#[derive(Clone, Debug)]
pub struct Design {
    /// In the file's own units, with the table toward +Y.
    pub stone: Stone,
    /// That of the material that it was designed for.
    pub refractive_index: Option<f32>,
}

impl Design {
    /// A clear stone of 6.5 mm. Without an index of its own it has that of quartz.
    pub(crate) fn into_model(self) -> Result<Model> {
        let index = Dispersion::Cauchy([self.refractive_index.unwrap_or(1.54).into(), 0.0, 0.0]);
        let mut model = Model::default();
        let material = model.contents.add_material(Material::crystal(Crystal::isotropic(index))?)?;
        let mesh = model.contents.add_mesh(self.stone.with_width(0.0065)?.mesh())?;
        model.contents.add_node(Node::with_surface(mesh, material, Transform::default()), None)?;
        Ok(model)
    }
}

/// A design begins with GemCad's name or, where that line is missing, has a tier among its first lines.
pub(crate) fn is_design(bytes: &[u8]) -> bool {
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(SNIFFED_BYTES)]);
    let start = start.trim_start_matches('\u{feff}').trim_start();
    let has_tier = || start.split(['\r', '\n']).any(|line| is_tier(&Vec::from_iter(line.split_whitespace())));
    start.get(..6).is_some_and(|name| name.eq_ignore_ascii_case("GemCad"))
        || !start.starts_with("glTF") && has_tier()
}

/// Tells from its first lines whether a file is a design, whatever its name. One that cannot be read is not.
pub fn is_design_file(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = |file: File| file.take(SNIFFED_BYTES as u64).read_to_end(&mut start);
    path.is_file() && File::open(path).and_then(read).is_ok() && is_design(&start)
}

fn is_tier(words: &[&str]) -> bool {
    matches!(words, ["a", angle, distance, ..] if number(angle).is_ok() && number(distance).is_ok())
}

pub fn load_design(path: &Path) -> Result<Design> {
    files::load(path, decode_design)
}

pub fn decode_design(bytes: &[u8]) -> Result<Design> {
    limits::check("bytes in the design", bytes.len() as u64, limits::DESIGN_BYTES)?;
    if bytes.starts_with(&[0xff, 0xfe]) || bytes.starts_with(&[0xfe, 0xff]) {
        return Err(Error::invalid("the file is UTF-16, and a design must be saved as ANSI or UTF-8"));
    }
    // DOS ends a text at Ctrl-Z, and may leave anything after it.
    let bytes = bytes.split(|&byte| byte == 0x1a).next().unwrap_or_default();
    // Only headings and notes hold anything but ASCII, and they are not kept.
    let text = String::from_utf8_lossy(bytes).replace("\r\n", "\n");
    let mut reader = Reader::default();
    for (line, number) in text.trim_start_matches('\u{feff}').split(['\r', '\n']).zip(1..) {
        reader.read_line(line, number).within(format_args!("line {number}"))?;
    }
    reader.finish()
}

#[derive(Default)]
struct Reader {
    /// Teeth and offset.
    gear: Option<[f64; 2]>,
    refractive_index: Option<f32>,
    tiers: Vec<Tier>,
    expecting: Expecting,
}

struct Tier {
    line: usize,
    /// The angle, the distance, and then the indices.
    numbers: Vec<f64>,
}

/// What a line that begins no record would carry on.
#[derive(Clone, Copy, Default, PartialEq)]
enum Expecting {
    #[default]
    Record,
    Numbers,
    Name,
    Text,
}

impl Reader {
    fn read_line(&mut self, line: &str, line_number: usize) -> Result<()> {
        let words: Vec<_> = line.split_whitespace().collect();
        let Some((&first, rest)) = words.split_first() else { return Ok(()) };
        let carries_on = line.starts_with([' ', '\t'])
            && (self.expecting == Expecting::Name || self.expecting == Expecting::Text && !is_tier(&words));
        if KEYWORDS.contains(&first) && !carries_on {
            return self.read_record(first, rest, line_number);
        }
        match self.expecting {
            Expecting::Record if first.eq_ignore_ascii_case("GemCad") => Ok(()),
            Expecting::Record if self.gear.is_none() && number(first).is_ok() => {
                self.read_record("g", &words, line_number)
            }
            Expecting::Record => Err(Error::invalid(format!("{} begins no GemCad record", quoted(first)))),
            _ => self.read_tier(&words),
        }
    }

    fn read_record(&mut self, keyword: &str, words: &[&str], line: usize) -> Result<()> {
        self.end_record()?;
        let nth = |index: usize, what: &str| words.get(index).map(|word| number(word).within(what));
        let first =
            |what: &str| nth(0, what).unwrap_or_else(|| Err(Error::invalid(format!("{what} is missing"))));
        match keyword {
            "g" => {
                let teeth = first("the gear's count of teeth")?;
                if teeth.abs() < 1.0 {
                    return Err(Error::invalid(format!("a gear cannot have {teeth} teeth")));
                }
                self.gear = Some([teeth, nth(1, "the gear's offset").unwrap_or(Ok(0.0))?]);
            }
            "I" => self.refractive_index = Some(first("the refractive index")? as f32),
            "H" | "F" => self.expecting = Expecting::Text,
            "a" => {
                self.tiers.push(Tier { line, numbers: Vec::new() });
                self.expecting = Expecting::Numbers;
                self.read_tier(words)?;
            }
            _ => {}
        }
        Ok(())
    }

    fn read_tier(&mut self, words: &[&str]) -> Result<()> {
        let Some(tier) = self.tiers.last_mut() else { return Ok(()) };
        for &word in words {
            self.expecting = match (self.expecting, word) {
                (Expecting::Text, _) => break,
                (Expecting::Name, _) => Expecting::Numbers,
                (_, "n") => Expecting::Name,
                (_, "G") => Expecting::Text,
                _ => {
                    let what =
                        ["the tier's angle", "the tier's distance", "an index"][tier.numbers.len().min(2)];
                    tier.numbers.push(number(word).within(what)?);
                    Expecting::Numbers
                }
            };
        }
        Ok(())
    }

    fn end_record(&mut self) -> Result<()> {
        match (std::mem::take(&mut self.expecting), self.tiers.last()) {
            (Expecting::Name, Some(tier)) => {
                Err(Error::invalid(format!("the tier of line {} ends with an n that has no name", tier.line)))
            }
            _ => Ok(()),
        }
    }

    fn finish(mut self) -> Result<Design> {
        self.end_record()?;
        let (Some(first), Some(last)) = (self.tiers.first(), self.tiers.last()) else {
            return Err(Error::invalid("this is no GemCad design: it has no tier of facets"));
        };
        let no_gear =
            || Error::invalid(format!("line {}: a tier needs a gear, and there is no g record", first.line));
        let (gear, mut facets, mut lines) = (self.gear.ok_or_else(no_gear)?, Vec::new(), Vec::new());
        for tier in &self.tiers {
            facets.extend(tier.facets(gear).within(format_args!("line {}", tier.line))?);
            limits::check("facets", facets.len() as u64, MAX_FACETS as u64)
                .within(format_args!("line {}", tier.line))?;
            lines.resize(facets.len(), tier.line);
        }
        let stone = Stone::new(&facets).map_err(|error| {
            Error::invalid(match error {
                StoneError::Empty(index) => {
                    format!("line {}: this tier cuts away all that is left of the stone", lines[index])
                }
                StoneError::Malformed(index) => {
                    format!("line {}: the tier's numbers are too large", lines[index])
                }
                other => format!("line {}: after the last tier, {other}", last.line),
            })
        })?;
        Ok(Design { stone, refractive_index: self.refractive_index })
    }
}

impl Tier {
    fn facets(&self, [teeth, offset]: [f64; 2]) -> Result<impl Iterator<Item = Facet>> {
        let &[angle, distance, ref indices @ ..] = &self.numbers[..] else {
            return Err(Error::invalid("a tier needs an angle and a distance"));
        };
        if angle.abs() > 90.0 {
            return Err(Error::invalid(format!("the tier's angle must be from -90 to 90, not {angle}")));
        }
        // A culet is marked by the sign of its angle of 0, or by that of its distance.
        let is_pavilion = angle.is_sign_negative() || angle == 0.0 && distance < 0.0;
        let distance = if angle == 0.0 { distance.abs() } else { distance };
        let (outward, upward) = angle.abs().to_radians().sin_cos();
        let indices = if indices.is_empty() { &[0.0] } else { indices };
        Ok(indices.iter().map(move |index| {
            let (sine, cosine) = (TAU * (index - offset) / teeth).sin_cos();
            let normal = dvec3(outward * sine, if is_pavilion { -upward } else { upward }, -outward * cosine);
            Facet { normal, distance, frost: 0.0 }
        }))
    }
}

fn number(word: &str) -> Result<f64> {
    let parsed = word.parse().ok().filter(|number: &f64| number.is_finite());
    parsed.ok_or_else(|| Error::invalid(format!("{} is not a number", quoted(word))))
}

fn quoted(word: &str) -> String {
    format!("{:?}", word.chars().take(24).collect::<String>())
}
