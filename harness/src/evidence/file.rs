//! Files that are written whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Replaces the file in one step, making its folder if need be. The error names the path.
pub fn write_whole(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), String> {
    let write = || match Destination::of(path)? {
        Destination::Stream => fs::OpenOptions::new().append(true).open(path)?.write_all(contents.as_ref()),
        Destination::File { mut draft, path } => {
            draft.write_all(contents.as_ref())?;
            draft.persist(path).map(drop).map_err(|failure| failure.error)
        }
    };
    write().map_err(|error| unwritable(path, &error))
}

/// Says now what would stop [`write_whole`] later. A file that is already there stays as it is.
pub fn check_writable(path: &Path) -> Result<(), String> {
    Destination::of(path).map(drop).map_err(|error| unwritable(path, &error))
}

fn unwritable(path: &Path, error: &io::Error) -> String {
    format!("can't write {}: {error}", path.display())
}

enum Destination {
    /// A pipe or a device, such as `/dev/stdout`, which must not be replaced.
    Stream,
    /// A file, with an empty draft beside it. A symbolic link is followed, so that it stays a link.
    File { draft: NamedTempFile, path: PathBuf },
}

impl Destination {
    fn of(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        let names_a_folder = path.as_os_str().to_string_lossy().ends_with(std::path::is_separator);
        let path = match &existing {
            _ if names_a_folder => return Err(io::ErrorKind::IsADirectory.into()),
            Some(found) if found.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Some(found) if !found.is_file() || path.starts_with("/dev/stdout") => return Ok(Self::Stream),
            Some(found) if found.permissions().readonly() => return Err(io::ErrorKind::PermissionDenied.into()),
            Some(_) => fs::canonicalize(path)?,
            None => std::path::absolute(path)?,
        };
        let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
        if !folder.exists() {
            fs::create_dir_all(folder)?;
        }
        // Made as any other file is, so that the umask decides who can read it.
        let draft =
            tempfile::Builder::new().prefix(".awconform-").make_in(folder, |path| fs::File::create_new(path))?;
        if let Some(found) = existing {
            draft.as_file().set_permissions(found.permissions())?;
        }
        Ok(Self::File { draft, path })
    }
}
