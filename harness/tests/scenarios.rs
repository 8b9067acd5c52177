//! Each built-in server scenario passes on the mock, with the transcript in `snapshots/`.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use rstest::rstest;

use crate::support::{Judged, Served, awconform, judge};

const TRANSCRIPTS: &str = concat!(env!("CARGO_TARGET_TMPDIR"), "/transcripts");

/// One run of the whole suite serves every case.
static RUN: LazyLock<Judged> = LazyLock::new(|| {
    let _ = std::fs::remove_dir_all(TRANSCRIPTS);
    judge(awconform(["run", "--strict", "--snapshots", TRANSCRIPTS, "--update-snapshots"]))
});

#[rstest]
fn passes_on_the_mock(
    #[files("scenarios/*/*.yaml")]
    #[exclude("^scenarios/(requirements|client|runtime)")]
    path: PathBuf,
) {
    let stem = |path: &Path| path.file_stem().and_then(|stem| stem.to_str()).expect("a name").to_owned();
    let (topic, name) = (stem(path.parent().expect("a folder")), stem(&path));
    let id = format!("{topic}/{name}");
    assert!(RUN.ids("scenarios", "passed").contains(&id.as_str()), "{}", RUN.output);

    let file = std::fs::read_to_string(format!("{TRANSCRIPTS}/{id}.snap")).expect("a transcript");
    let transcript = file.splitn(3, "---\n").last().expect("a body");
    insta::with_settings!({
        snapshot_path => format!("../../snapshots/{topic}"),
        prepend_module_to_snapshot => false,
        omit_expression => true,
        description => id,
    }, { insta::assert_snapshot!(name, transcript) });
}

#[test]
fn a_mock_in_another_process_passes_with_the_same_transcripts() {
    let mock = Served::start([]);
    let run = judge(awconform(["run", "--strict", "--server", mock.url(), "--snapshots", "snapshots"])).exits(0);
    assert_eq!(run.ids("scenarios", "passed"), RUN.ids("scenarios", "passed"));
    assert_eq!(mock.request(Some("alice"), "GET", "/v1/access/account", None).0, 200);
}
