//! Reading back the JSON files that this or an earlier release wrote.

use std::io::Read;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;

/// Bytes of one stored file.
const FILE_BYTES: u64 = 1 << 30;

/// The bytes of a stored file.
pub fn read_stored(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    match std::fs::File::open(path).and_then(|file| file.take(FILE_BYTES + 1).read_to_end(&mut bytes)) {
        Err(error) => Err(format!("can't read {}: {error}", path.display())),
        Ok(size) if size as u64 > FILE_BYTES => Err(format!("{} is larger than 1 GiB", path.display())),
        Ok(_) => Ok(bytes),
    }
}

/// Reads a `what`, such as "JSON report", whose `formatVersion` is at most `newest`.
pub fn read_versioned<T: DeserializeOwned>(path: &Path, what: &str, newest: u32) -> Result<T, String> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Versioned {
        format_version: u32,
    }
    let bytes = read_stored(path)?;
    let json = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    let malformed = |error| format!("{} is not a {what} of awconform: {error}", path.display());
    let Versioned { format_version } = serde_json::from_slice(json).map_err(malformed)?;
    if format_version > newest {
        return Err(format!(
            "{} has formatVersion {format_version}, and this release reads up to {newest}: install a newer awconform",
            path.display()
        ));
    }
    serde_json::from_slice(json).map_err(malformed)
}
