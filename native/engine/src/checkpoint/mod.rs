//! Sums of samples in a file, to resume a render or to merge the parts of one.

pub(crate) mod fingerprint;

use std::ops::Range;
use std::path::{Path, PathBuf};

use bytemuck::{Pod, Zeroable};
use sunfleck_assets as assets;
use xxhash_rust::xxh3::xxh3_64;

use crate::api::{self, Status};
use crate::task::report;
use crate::{Engine, Error, Progress, Result, Task};

const MAGIC: [u8; 8] = *b"SUNFLECK";
const VERSION: u32 = 1;

/// A file is this, then a premultiplied RGBA sum for each pixel, then a hash of both. All is little-endian.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Header {
    magic: [u8; 8],
    version: u32,
    size: [u32; 2],
    first_sample: u32,
    samples: u32,
    reserved: u32,
    fingerprint: u64,
}

pub(crate) struct Checkpoint {
    pub size: [u32; 2],
    pub samples: Range<u32>,
    pub fingerprint: u64,
    pub sums: Vec<[f32; 4]>,
}

impl Checkpoint {
    pub(crate) fn write(&self, path: &Path) -> Result<()> {
        let Self { size, fingerprint, samples: Range { start, end }, .. } = *self;
        let header = Header {
            magic: MAGIC,
            version: VERSION,
            size,
            first_sample: start,
            samples: end - start,
            reserved: 0,
            fingerprint,
        };
        let mut bytes = [bytemuck::bytes_of(&header), bytemuck::cast_slice(&self.sums)].concat();
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        Ok(assets::write_atomically(path, &bytes)?)
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        let bytes = assets::read_file(path)?;
        let header = bytes.get(..size_of::<Header>()).map(bytemuck::pod_read_unaligned::<Header>);
        let header = header
            .filter(|header| header.magic == MAGIC)
            .ok_or_else(|| refuse(path, "is not a checkpoint"))?;
        if header.version != VERSION {
            let problem = format!(
                "{} has format {}, and this Sunfleck reads {VERSION}",
                path.display(),
                header.version
            );
            return Err(Error::new(Status::Unsupported, problem));
        }
        let whole = || {
            let (body, _) =
                bytes.split_last_chunk().filter(|(body, hash)| xxh3_64(body).to_le_bytes() == **hash)?;
            let sums = body.get(size_of::<Header>()..)?;
            let pixels = u128::from(header.size[0]) * u128::from(header.size[1]);
            let samples = header.first_sample..header.first_sample.checked_add(header.samples)?;
            let Header { size, fingerprint, .. } = header;
            (pixels * 16 == sums.len() as u128).then(|| Self {
                size,
                samples,
                fingerprint,
                sums: bytemuck::pod_collect_to_vec(sums),
            })
        };
        whole().ok_or_else(|| refuse(path, "is damaged or cut short"))
    }
}

pub(crate) fn refuse(path: &Path, problem: &str) -> Error {
    Error::new(Status::InvalidArgument, format!("{} {problem}", path.display()))
}

struct Merged {
    size: [u32; 2],
    samples: u32,
    radiance: Vec<[f32; 4]>,
}

/// Holds one part in memory at a time.
fn merge(paths: &[PathBuf], progress: Progress) -> Result<Merged> {
    let (mut picture, mut totals, mut ranges) = (None, Vec::new(), Vec::<Range<u32>>::new());
    for path in paths {
        let part = Checkpoint::read(path)?;
        if *picture.get_or_insert((part.size, part.fingerprint)) != (part.size, part.fingerprint) {
            return Err(refuse(
                path,
                &format!("is of another scene or other settings than {}", paths[0].display()),
            ));
        }
        let overlaps =
            |other: &Range<u32>| other.start.max(part.samples.start) < other.end.min(part.samples.end);
        if let Some(other) = ranges.iter().position(overlaps) {
            return Err(refuse(
                path,
                &format!(
                    "holds samples {:?}, which overlap {:?} of {}",
                    part.samples,
                    ranges[other],
                    paths[other].display()
                ),
            ));
        }
        totals.resize(part.sums.len(), [0f64; 4]);
        totals
            .as_flattened_mut()
            .iter_mut()
            .zip(part.sums.as_flattened())
            .for_each(|(total, &sum)| *total += f64::from(sum));
        ranges.push(part.samples);
        report(progress, ranges.len() as f32 / paths.len() as f32)?;
    }
    let samples = ranges.iter().map(|range| range.end - range.start).sum();
    let (size, _) = picture
        .filter(|_| samples > 0)
        .ok_or_else(|| Error::invalid("paths", "must name checkpoints that hold samples"))?;
    let radiance = totals.iter().map(|total| total.map(|sum| (sum / f64::from(samples)) as f32)).collect();
    Ok(Merged { size, samples, radiance })
}

impl Engine {
    pub fn merge_checkpoints(&self, paths: Vec<String>) -> Result<Task<u32>> {
        let paths: Vec<_> = paths.into_iter().map(PathBuf::from).collect();
        Ok(Task::new(
            move |progress| merge(&paths, progress),
            |engine, Merged { size: [width, height], samples, radiance }| {
                engine.set_render_settings(api::RenderSettings {
                    width,
                    height,
                    ..engine.get_render_settings()?
                })?;
                let mut picture = engine.easel.picture.lock();
                (picture.stand_in, picture.shows_frame) = (Some(radiance), false);
                Ok(samples)
            },
        ))
    }
}
