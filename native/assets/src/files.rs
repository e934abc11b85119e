//! Whole files, in and out.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use crate::error::Context;
use crate::{Error, ErrorKind, Result, limits};

/// Reads an ordinary file of at most [`limits::FILE_BYTES`].
pub fn read_file(path: &Path) -> Result<Vec<u8>> {
    read(path).within(path.display())
}

pub(crate) fn read(path: &Path) -> Result<Vec<u8>> {
    let metadata = fs::metadata(path)?;
    // A pipe or a device may never end.
    if !metadata.is_file() {
        let what = if metadata.is_dir() { "a folder" } else { "a device or a pipe" };
        return Err(Error::invalid(format!("this is {what}, not a file")));
    }
    limits::check("bytes in the file", metadata.len(), limits::FILE_BYTES)?;
    Ok(fs::read(path)?)
}

pub(crate) fn load<T>(path: &Path, decode: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
    read(path).and_then(|bytes| decode(&bytes)).within(path.display())
}

/// Afterwards the file holds all of `bytes` or, on any failure, what it held before.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).within(format_args!("cannot write {}", path.display()))
}

/// Refuses what [`write_atomically`] would refuse, as far as that can be known beforehand.
pub fn check_writable(path: &Path) -> Result<()> {
    begin_replacing(path).map(drop).within(format_args!("cannot write {}", path.display()))
}

/// Returns the real path, the file that is there, and an empty one beside it.
fn begin_replacing(path: &Path) -> Result<(PathBuf, Option<fs::Metadata>, tempfile::NamedTempFile)> {
    let names_folder = path.to_string_lossy().ends_with(std::path::is_separator);
    // A link stays a link, and the file that it leads to is replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    if !folder.is_dir() {
        return Err(Error::new(ErrorKind::NotFound, format!("there is no folder {}", folder.display())));
    }
    let existing = path.try_exists()?.then(|| fs::metadata(&path)).transpose()?;
    if names_folder || existing.as_ref().is_some_and(|existing| !existing.is_file()) {
        return Err(Error::invalid("something other than a file has that name"));
    }
    // Renaming would replace the file whatever its permissions.
    if let Some(existing) = &existing {
        if existing.permissions().readonly() {
            return Err(Error::new(ErrorKind::Io, "the file is read-only"));
        }
        fs::File::options().write(true).open(&path)?;
    }
    // The library's own temporary files are private to the user, which an output should not be.
    let file =
        tempfile::Builder::new().prefix(".sunfleck-").make_in(folder, |path| fs::File::create_new(path))?;
    Ok((path, existing, file))
}

fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let (path, existing, mut file) = begin_replacing(path)?;
    file.as_file_mut().write_all(bytes)?;
    if let Some(existing) = existing {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.as_file().sync_all()?;
    file.persist(&path).map_err(|failure| failure.error)?;
    Ok(())
}
