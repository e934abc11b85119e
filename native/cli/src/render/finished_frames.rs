//! Remembers what each frame of an animation was made from, so that only those that are up to date are skipped.
//!
//! Each folder of frames has a list with a line for each frame: the list's version, a hash of the scene and the
//! settings, and a hash of the file. Lines are only added, so several machines can share a folder. A line that
//! is lost or not understood only means that its frame is rendered again.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use sunfleck_engine::api::Status;
use sunfleck_engine::{Error, Result};
use xxhash_rust::xxh3::xxh3_64;

const LIST: &str = ".frames.sunfleck";
const VERSION: u32 = 1;

#[derive(Default)]
pub struct FinishedFrames(HashMap<PathBuf, HashSet<String>>);

impl FinishedFrames {
    pub fn contains(&mut self, frame: &str, inputs: &str) -> bool {
        let lines = self.0.entry(Path::new(frame).with_file_name(LIST)).or_insert_with_key(|list| {
            String::from_utf8_lossy(&fs::read(list).unwrap_or_default()).lines().map(str::to_owned).collect()
        });
        line(frame, inputs).is_ok_and(|line| lines.contains(&line))
    }

    pub fn add(&self, frame: &str, inputs: &str) -> Result<()> {
        let list = Path::new(frame).with_file_name(LIST);
        let append = |line: String| {
            fs::File::options().create(true).append(true).open(&list)?.write_all((line + "\n").as_bytes())
        };
        let failure = |error| Error::new(Status::Io, format!("cannot write {}: {error}", list.display()));
        line(frame, inputs).and_then(append).map_err(failure)
    }
}

fn line(frame: &str, inputs: &str) -> std::io::Result<String> {
    Ok(format!("{VERSION} {:016x} {:016x}", xxh3_64(inputs.as_bytes()), xxh3_64(&fs::read(frame)?)))
}
