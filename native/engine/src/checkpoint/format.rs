//! A checkpoint as bytes.
//!
//! A file is a [`Header`], from format 2 a [`HeaderExtension`], the sums, and a hash of all that. The sums are
//! premultiplied RGBA floats for each pixel: the recent ones, and then any carried ones. Any guides follow in the
//! same form, albedo and then normal. All is little-endian.

use std::path::Path;

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice, pod_collect_to_vec, pod_read_unaligned};
use sunfleck_assets as assets;
use sunfleck_render::Sums;
use sunfleck_render::denoise::GuideSums;
use xxhash_rust::xxh3::xxh3_64;

use super::{Checkpoint, Subject, refuse};
use crate::api::{DisplaySettings, Status, ToneMapping};
use crate::{Enumeration, Error, Result};

pub(crate) const MAGIC: [u8; 8] = *b"SUNFLECK";
const VERSION: u32 = 2;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Header {
    magic: [u8; 8],
    version: u32,
    size: [u32; 2],
    first_sample: u32,
    samples: u32,
    /// 0 or 1, and always 0 in format 1.
    has_carried_sums: u32,
    /// Every format has it, so that its parts merge with those of format 1.
    fingerprint_v1: u64,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct HeaderExtension {
    fingerprint: u64,
    exposure: f32,
    auto_exposure: u32,
    /// Its number in the manifest.
    tone_mapping: u32,
    /// 0 or 1.
    has_guides: u32,
}

impl Checkpoint {
    pub(super) fn write(&self, path: &Path) -> Result<()> {
        let Self { subject: Subject { size, fingerprint, fingerprint_v1 }, first_sample, .. } = *self;
        let Sums { samples, recent, carried } = &self.sums;
        let DisplaySettings { exposure, auto_exposure, tone_mapping, .. } = self.display;
        let header = Header {
            magic: MAGIC,
            version: VERSION,
            size,
            first_sample,
            samples: *samples,
            has_carried_sums: (!carried.is_empty()).into(),
            fingerprint_v1,
        };
        let extension = HeaderExtension {
            fingerprint: fingerprint.unwrap_or_default(),
            exposure,
            auto_exposure: auto_exposure.into(),
            tone_mapping: tone_mapping as u32,
            has_guides: self.guides.is_some().into(),
        };
        let mut bytes =
            [bytes_of(&header), bytes_of(&extension), cast_slice(recent), cast_slice(carried)].concat();
        self.guides
            .iter()
            .flat_map(|guides| &guides.0)
            .for_each(|sums| bytes.extend(cast_slice::<_, u8>(sums)));
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        Ok(assets::write_atomically(path, &bytes)?)
    }

    pub(crate) fn read(path: &Path) -> Result<Self> {
        let bytes = assets::read_file(path)?;
        let header = take::<Header>(&mut &bytes[..]).filter(|header| header.magic == MAGIC);
        let version = header.ok_or_else(|| refuse(path, "is not a checkpoint"))?.version;
        if !(1..=VERSION).contains(&version) {
            let problem =
                format!("{} has format {version}, and this Sunfleck reads up to {VERSION}", path.display());
            return Err(Error::new(Status::Unsupported, problem));
        }
        decode(&bytes).ok_or_else(|| refuse(path, "is damaged or cut short"))
    }
}

fn decode(bytes: &[u8]) -> Option<Checkpoint> {
    let (mut body, _) =
        bytes.split_last_chunk().filter(|(body, hash)| xxh3_64(body).to_le_bytes() == **hash)?;
    let Header { version, size, first_sample, samples, has_carried_sums, fingerprint_v1, .. } =
        take(&mut body)?;
    first_sample.checked_add(samples)?;
    let (mut fingerprint, mut display, mut has_guides) = (None, DisplaySettings::default(), false);
    if version >= 2 {
        let extension: HeaderExtension = take(&mut body)?;
        (fingerprint, has_guides) = (Some(extension.fingerprint), extension.has_guides != 0);
        display = DisplaySettings {
            exposure: extension.exposure,
            auto_exposure: extension.auto_exposure != 0,
            tone_mapping: ToneMapping::VALUES
                .iter()
                .find(|entry| entry.0 as u32 == extension.tone_mapping)?
                .0,
            ..display
        };
    }
    let plane_bytes = (size[0] as usize).checked_mul(size[1] as usize)?.checked_mul(16)?;
    let mut plane = || body.split_off(..plane_bytes).map(pod_collect_to_vec);
    let (recent, carried) = (plane()?, if has_carried_sums == 0 { Vec::new() } else { plane()? });
    let guides = if has_guides { Some(GuideSums([plane()?, plane()?])) } else { None };
    body.is_empty().then_some(Checkpoint {
        subject: Subject { size, fingerprint, fingerprint_v1 },
        first_sample,
        display,
        sums: Sums { samples, recent, carried },
        guides,
    })
}

fn take<T: Pod>(bytes: &mut &[u8]) -> Option<T> {
    bytes.split_off(..size_of::<T>()).map(pod_read_unaligned)
}
