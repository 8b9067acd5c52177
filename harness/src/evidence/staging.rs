//! A set of files that appears in its folder only once all of it is written.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempDir;

/// A hidden place to write the set in. Dropping it leaves the folder as it was.
#[derive(Debug)]
pub struct Staging {
    folder: PathBuf,
    names: &'static [&'static str],
    draft: TempDir,
}

impl Staging {
    /// Prepares to put files and folders of these names in `folder`. The first name marks an earlier set, which
    /// may be replaced; without it, anything of one of the other names is somebody else's.
    pub fn start(folder: &Path, names: &'static [&'static str]) -> Result<Self, String> {
        if let Some(taken) = names.iter().find(|name| folder.join(name).exists()).filter(|name| **name != names[0]) {
            return Err(format!("{} is in the way: move it, or name another folder", folder.join(taken).display()));
        }
        let draft = fs::create_dir_all(folder).and_then(|()| TempDir::with_prefix_in(".awconform-", folder));
        let draft = draft.map_err(|error| format!("can't write in {}: {error}", folder.display()))?;
        Ok(Self { folder: folder.to_owned(), names, draft })
    }

    /// Where to write.
    pub fn path(&self) -> &Path {
        self.draft.path()
    }

    /// Moves the set into place.
    pub fn publish(&self) -> Result<(), String> {
        let publish = |name: &&str| {
            let (new, old) = (self.path().join(name), self.folder.join(name));
            if old.is_dir() {
                fs::rename(&old, self.path().join(format!("replaced-{name}")))?;
            }
            if new.exists() { fs::rename(new, old) } else { Ok(()) }
        };
        self.names
            .iter()
            .try_for_each(publish)
            .map_err(|error| format!("can't write in {}: {error}", self.folder.display()))
    }
}
