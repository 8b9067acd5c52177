//! The files that a command reads and writes: bounded, never through a link, and private where they hold secrets.

use std::fs::{self, DirBuilder, File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::Path;

use rustix::fs::{Mode, OFlags};
use serde::de::DeserializeOwned;

use super::Failure;

/// Bytes of a credential or operation file.
const PRIVATE_BYTES: usize = 512 << 10;

/// The text of a file, or of stdin for `-`, exactly as it is.
pub(super) fn input(path: &Path, bytes: usize) -> Result<String, Failure> {
    let text = if path == "-" { text(io::stdin(), bytes) } else { open(path).and_then(|file| text(file, bytes)) };
    text.map_err(|why| trouble(path, why))
}

/// The JSON that was read from `path`. An error says where, and quotes nothing, since the text may be secret.
pub(super) fn json<T: DeserializeOwned>(path: &Path, text: &str) -> Result<T, Failure> {
    serde_json::from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
        trouble(path, format!("not the expected JSON, at line {} column {}", error.line(), error.column()))
    })
}

/// What a private file holds, if it exists.
pub(super) fn read_private<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, Failure> {
    let file = match open(path) {
        Err(why) if why.kind() == ErrorKind::NotFound => return Ok(None),
        opened => opened.map_err(|why| trouble(path, why))?,
    };
    check_private(folder_of(path), fs::symlink_metadata(folder_of(path)))?;
    check_private(path, file.metadata())?;
    json(path, &text(file, PRIVATE_BYTES).map_err(|why| trouble(path, why))?).map(Some)
}

/// Makes a private file, unless one is there. It appears whole or not at all, and is on disk when this returns.
pub(super) fn create_private(path: &Path, text: &str) -> Result<(), Failure> {
    let folder = folder_of(path);
    DirBuilder::new().recursive(true).mode(0o700).create(folder).map_err(|why| trouble(folder, why))?;
    check_private(folder, fs::symlink_metadata(folder))?;
    let create = || {
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        match draft.persist_noclobber(path) {
            Err(lost) if lost.error.kind() != ErrorKind::AlreadyExists => Err(lost.error),
            _ => File::open(folder)?.sync_all(),
        }
    };
    create().map_err(|why| trouble(path, why))
}

/// A failure that names a file.
pub(super) fn trouble(path: &Path, why: impl std::fmt::Display) -> Failure {
    Failure::local("local_file", format!("{}: {why}", path.display()))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| *parent != "").unwrap_or(Path::new("."))
}

fn open(path: &Path) -> io::Result<File> {
    // Without NONBLOCK, opening a pipe would wait for its writer.
    let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let irregular = || io::Error::other("it must be a regular file, not a link, folder or pipe");
    let file = match rustix::fs::open(path, flags, Mode::empty()) {
        Err(rustix::io::Errno::LOOP) => return Err(irregular()),
        opened => File::from(opened?),
    };
    if file.metadata()?.is_file() { Ok(file) } else { Err(irregular()) }
}

fn text(source: impl Read, most: usize) -> io::Result<String> {
    let mut bytes = Vec::new();
    source.take(most as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > most {
        return Err(io::Error::other(format!("it has more than {most} bytes")));
    }
    String::from_utf8(bytes).map_err(|_| io::Error::other("it is not UTF-8"))
}

fn check_private(path: &Path, metadata: io::Result<Metadata>) -> Result<(), Failure> {
    let metadata = metadata.map_err(|why| trouble(path, why))?;
    if metadata.is_symlink() {
        return Err(trouble(path, "it must not be a link"));
    }
    if metadata.uid() != rustix::process::getuid().as_raw() || metadata.mode() & 0o077 != 0 {
        let (kind, mode) = if metadata.is_dir() { ("folder", 700) } else { ("file", 600) };
        return Err(trouble(path, format!("this {kind} must be yours alone: `chmod {mode}` it, or use another")));
    }
    Ok(())
}
