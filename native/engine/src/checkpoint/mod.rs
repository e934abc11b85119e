//! Sums of samples in a file, to resume a render or to merge the parts of one.

pub(crate) mod fingerprint;
mod fingerprint_v1;
mod format;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::path::{Path, PathBuf};

use sunfleck_render::denoise::{GuideSums, part_guide_samples};
use sunfleck_render::{RenderSettings, Sums};
use sunfleck_scene::{Environment, Scene, Surroundings};

pub(crate) use self::format::MAGIC;
use crate::api::{DisplaySettings, Status};
use crate::output::canonical;
use crate::view::{Lease, Snapshot};
use crate::{Error, Progress, Result, Wait};

pub(crate) struct Checkpoint {
    pub subject: Subject,
    pub first_sample: u32,
    /// Of the render that last added samples. Format 1 gives the defaults.
    pub display: DisplaySettings,
    pub sums: Sums,
    /// Its share of the denoiser's guides, as a merge has no scene to trace them in.
    pub guides: Option<GuideSums>,
}

/// Which picture the samples are of.
#[derive(Clone, Copy)]
pub(crate) struct Subject {
    pub size: [u32; 2],
    /// Format 1 has none.
    pub fingerprint: Option<u64>,
    fingerprint_v1: u64,
}

impl Subject {
    fn of(scene: &Scene, settings: &RenderSettings) -> Self {
        Self {
            size: settings.size(),
            fingerprint: Some(fingerprint::of_picture(scene, settings)),
            fingerprint_v1: fingerprint_v1::of_picture(scene, settings),
        }
    }

    pub(crate) fn matches(&self, other: &Self) -> bool {
        let (ours, theirs) =
            self.fingerprint.zip(other.fingerprint).unwrap_or((self.fingerprint_v1, other.fingerprint_v1));
        self.size == other.size && ours == theirs
    }
}

/// The checkpoint of one render. Other renders, in any process, may have the same file.
pub(crate) struct CheckpointFile {
    path: PathBuf,
    subject: Subject,
    first_sample: u32,
    display: DisplaySettings,
}

impl CheckpointFile {
    pub(crate) fn new(path: PathBuf, snapshot: &Snapshot, display: DisplaySettings) -> Self {
        let (scene, settings) = (&snapshot.scene, &snapshot.inputs.settings);
        let subject = Subject::of(scene, settings);
        Self { path, subject, first_sample: settings.first_sample, display }
    }

    /// Takes up the file's samples. If they fall short of `target`, the file must be one that can be written.
    pub(crate) fn resume(&self, lease: &mut Lease, target: u32) -> Result<()> {
        let saved = self.read()?.map(|saved| saved.sums);
        if saved.as_ref().is_none_or(|sums| sums.samples < target) {
            sunfleck_assets::check_writable(&self.path)?;
        }
        saved.map_or(Ok(()), |sums| adopt(lease, &sums))
    }

    /// Whichever of the file and the renderer has fewer samples gets those of the other.
    pub(crate) fn synchronize(&self, lease: &mut Lease) -> Result<()> {
        let sums = lease.run(|renderer, scene| {
            renderer.accumulate(scene, 0).wait().and_then(|_| renderer.read_sums().wait())
        })?;
        let lock = lock_folder(&self.path);
        match self.read()?.map(|saved| saved.sums) {
            Some(saved) if saved.samples >= sums.samples => {
                drop(lock);
                adopt(lease, &saved)
            }
            _ => {
                let Self { subject, first_sample, .. } = *self;
                Checkpoint { subject, first_sample, display: self.display.clone(), sums, guides: None }
                    .write(&self.path)
            }
        }
    }

    /// For the end of a render. It is a second write, so that the samples are safe while the guides are traced.
    pub(crate) fn add_guides(&self, lease: &mut Lease, progress: Progress) -> Result<()> {
        if !self.display.denoise || sunfleck_assets::check_writable(&self.path).is_err() {
            return Ok(());
        }
        // A file of format 1 that got no new samples stays as it is.
        let lacks_guides = |saved: &Checkpoint| saved.guides.is_none() && saved.subject.fingerprint.is_some();
        let count = self.read()?.filter(lacks_guides).map(|saved| saved.sums.samples);
        let wanted = count.map(|count| part_guide_samples(self.first_sample, count));
        let Some(samples) = wanted.filter(|samples| !samples.is_empty()) else { return Ok(()) };
        lease.trace_guides(samples.clone(), progress)?;
        let guides = Some(lease.run(|renderer, scene| renderer.read_guides(scene, &samples).wait())?);
        let _lock = lock_folder(&self.path);
        // Another run may have gone further meanwhile.
        let unchanged = self.read()?.filter(|saved| Some(saved.sums.samples) == count);
        unchanged.map_or(Ok(()), |saved| Checkpoint { guides, ..saved }.write(&self.path))
    }

    fn read(&self) -> Result<Option<Checkpoint>> {
        if !self.path.exists() {
            return Ok(None);
        }
        let saved = Checkpoint::read(&self.path)?;
        if !saved.subject.matches(&self.subject) {
            return Err(refuse(&self.path, "is of another scene or other settings: remove it to start over"));
        }
        if saved.first_sample != self.first_sample {
            let problem = format!("begins at sample {}, not {}", saved.first_sample, self.first_sample);
            return Err(refuse(&self.path, &problem));
        }
        Ok(Some(saved))
    }
}

/// A render that began in the surroundings of format 1 ends in them, as samples of two lightings must not mix.
pub(crate) fn keep_lighting_of(path: &Path, scene: &mut Scene, settings: &mut RenderSettings) {
    if scene.environment().is_some() || !matches!(scene.surroundings(), Surroundings::Studio { .. }) {
        return;
    }
    // The render itself reports a file that cannot be read.
    let Ok(saved) = Checkpoint::read(path) else { return };
    let mut as_begun = scene.clone();
    as_begun.set_surroundings(Surroundings::Basic);
    let without_ground = RenderSettings { shadow_catcher: None, ..*settings };
    if saved.subject.matches(&Subject::of(&as_begun, &without_ground)) {
        (*scene, *settings) = (as_begun, without_ground);
    }
}

/// The environment for a fingerprint. `None` stands for whatever looks as [`Surroundings::Basic`] does.
fn environment_of(scene: &Scene) -> Option<Environment> {
    let is_black = scene.environment().is_none() && scene.surroundings() == Surroundings::Black;
    if is_black && !scene.light_sources().is_empty() { None } else { scene.shown_environment() }
}

fn adopt(lease: &mut Lease, sums: &Sums) -> Result<()> {
    lease.run(|renderer, scene| match renderer.accumulate(scene, 0).wait()? < sums.samples {
        true => renderer.restore(scene, sums).wait(),
        false => Ok(()),
    })
}

/// Keeps other writers out between reading the file and replacing it, where the system can lock a folder. A lock
/// on the file itself would not outlast its replacement.
fn lock_folder(path: &Path) -> Option<File> {
    let folder = File::open(canonical(path).parent()?).ok()?;
    #[cfg(unix)]
    // SAFETY: the descriptor is open. Closing it ends the lock.
    unsafe {
        libc::flock(std::os::fd::AsRawFd::as_raw_fd(&folder), libc::LOCK_EX)
    };
    Some(folder)
}

pub(crate) fn refuse(path: &Path, problem: &str) -> Error {
    Error::new(Status::InvalidArgument, format!("{} {problem}", path.display()))
}
