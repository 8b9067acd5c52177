//! Transcripts as `insta` files, and how two of them differ.

use include_dir::{Dir, include_dir};

static BUILT_IN: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/snapshots");

/// The name of a scenario's snapshot, below its folder.
pub fn file_name(scenario: &str) -> String {
    format!("{scenario}.snap")
}

/// The mock's snapshot of a built-in scenario.
pub fn built_in(scenario: &str) -> Option<&'static str> {
    BUILT_IN.get_file(file_name(scenario))?.contents_utf8()
}

/// The file that holds this transcript.
pub fn file(scenario: &str, transcript: &str) -> String {
    format!("---\ndescription: {}\n---\n{transcript}", serde_json::Value::from(scenario))
}

/// A unified diff from a snapshot file to a transcript, if they differ.
pub fn diff(file: &str, transcript: &str) -> Option<String> {
    let body = file.trim_start_matches('\u{feff}').lines().skip(1).skip_while(|line| *line != "---").skip(1);
    let stored: Vec<&str> = body.filter(|line| !line.is_empty()).collect();
    let now: Vec<&str> = transcript.lines().collect();
    (stored != now).then(|| {
        let diff = similar::TextDiff::from_slices(&stored, &now);
        diff.unified_diff().context_radius(2).missing_newline_hint(false).header("snapshot", "this run").to_string()
    })
}
