//! The files of a suite: the built-in ones, and the user's own.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use include_dir::{Dir, include_dir};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::LoadError;

static SCENARIOS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/scenarios");
static FIXTURES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/fixtures");

/// The folder, among those of scenarios, that holds requirements.
const CATALOGUE: &str = "requirements";
/// Bytes in one file.
const FILE_BYTES: u64 = 16 << 20;

/// The text of one file, and what reports call it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// Its path.
    pub file: String,
    /// Its text, with line feeds and no byte-order mark.
    pub text: Cow<'static, str>,
}

/// Files by name.
pub type Files = BTreeMap<String, Source>;

/// All that a suite is made of. A recording keeps it, so that any later release can load the same suite.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Sources {
    /// Whether these are the files of some release, and none of the user's.
    pub built_in: bool,
    /// The catalogue's files.
    pub requirements: Files,
    /// The fixtures, by name, or by path where a file names one so.
    pub fixtures: Files,
    /// The scenarios, by ID.
    pub scenarios: Files,
}

impl Source {
    /// Reads a file.
    pub fn read(path: &Path) -> Result<Self, LoadError> {
        let failed = |cause: &dyn std::fmt::Display| LoadError(format!("can't read {}: {cause}", path.display()));
        let mut bytes = Vec::new();
        let size = File::open(path).and_then(|file| file.take(FILE_BYTES + 1).read_to_end(&mut bytes));
        if size.map_err(|error| failed(&error))? as u64 > FILE_BYTES {
            return Err(failed(&format!("it is larger than {} MiB", FILE_BYTES >> 20)));
        }
        let text = String::from_utf8(bytes).map_err(|_| failed(&"it is not UTF-8 text; save it as UTF-8"))?;
        Ok(Self {
            file: path.display().to_string(),
            text: text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n").into(),
        })
    }
}

impl Sources {
    /// The suite inside this binary.
    pub fn built_in() -> Self {
        let topics = SCENARIOS.dirs().filter(|dir| dir.path() != Path::new(CATALOGUE));
        Self { scenarios: embedded(topics, "scenarios"), ..Self::without_scenarios() }
    }

    /// The catalogue and the fixtures inside this binary, which are all that a mock needs.
    pub fn without_scenarios() -> Self {
        let catalogue = embedded(SCENARIOS.get_dir(CATALOGUE), "scenarios").into_iter();
        Self {
            built_in: true,
            requirements: catalogue.map(|(name, source)| (name[CATALOGUE.len() + 1..].to_owned(), source)).collect(),
            fixtures: embedded([&FIXTURES], "fixtures"),
            scenarios: Files::new(),
        }
    }

    /// The user's scenarios in a file or a folder, with their fixtures and requirements beside the built-in ones.
    pub fn own(path: &Path) -> Result<Self, LoadError> {
        let mut sources = Self { built_in: false, ..Self::without_scenarios() };
        let folder = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        for beside in [folder.join("..").join("fixtures"), folder.join("fixtures")] {
            sources.fixtures.extend(yaml_files(&beside)?);
        }
        sources.requirements.extend(yaml_files(&folder.join(CATALOGUE))?);
        if path.is_dir() {
            let own = yaml_files(path)?.into_iter();
            sources
                .scenarios
                .extend(own.filter(|(id, _)| !id.starts_with("fixtures/") && !id.starts_with("requirements/")));
        } else {
            let id = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            sources.scenarios.insert(id, Source::read(path)?);
        }
        if sources.scenarios.is_empty() {
            return Err(LoadError(format!("there is no .yaml scenario in {}", path.display())));
        }
        Ok(sources)
    }

    /// The SHA-256 of every name and text, in hexadecimal.
    pub fn digest(&self) -> String {
        let mut hash = Sha256::new();
        for files in [&self.requirements, &self.fixtures, &self.scenarios] {
            hash.update(format!("{}\n", files.len()));
            for (name, source) in files {
                hash.update(format!("{name}\n{}\n", source.text.len()));
                hash.update(source.text.as_bytes());
            }
        }
        hex::encode(hash.finalize())
    }
}

/// What to add to a syntax error if the text has a no-break space, which comes with pasting and can't be seen.
pub fn pasted_space(text: &str) -> String {
    let line = text.lines().position(|line| line.contains('\u{a0}'));
    line.map(|index| format!(" (line {} has a no-break space: make it a plain one)", index + 1)).unwrap_or_default()
}

/// Whether a path ends in `.yaml` or `.yml`.
pub fn is_yaml(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("yaml") || end.eq_ignore_ascii_case("yml"))
}

/// A relative path without its extension, with forward slashes.
fn name_of(path: &Path) -> String {
    path.with_extension("").iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// The YAML files in these folders of the binary.
fn embedded(folders: impl IntoIterator<Item = &'static Dir<'static>>, root: &str) -> Files {
    let source = |file: &'static include_dir::File<'_>| {
        let name = name_of(file.path());
        let source = Source { file: format!("{root}/{name}.yaml"), text: file.contents_utf8()?.into() };
        Some((name, source))
    };
    folders.into_iter().flat_map(Dir::files).filter(|file| is_yaml(file.path())).filter_map(source).collect()
}

/// The YAML files below a folder, if there is one, less hidden ones.
fn yaml_files(folder: &Path) -> Result<Files, LoadError> {
    let mut files = Files::new();
    if !folder.is_dir() {
        return Ok(files);
    }
    let shown = |entry: &walkdir::DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    for entry in walkdir::WalkDir::new(folder).follow_links(true).into_iter().filter_entry(shown) {
        let entry = entry.map_err(|error| LoadError(error.to_string()))?;
        if entry.file_type().is_file() && is_yaml(entry.path()) {
            let name = name_of(entry.path().strip_prefix(folder).unwrap_or(entry.path()));
            if let Some(twin) = files.insert(name, Source::read(entry.path())?) {
                return Err(LoadError(format!("{} and {} have the same ID", twin.file, entry.path().display())));
            }
        }
    }
    Ok(files)
}
