//! A shell with the binary on its path, as a user has.

use std::path::Path;

use crate::support::BINARY;

/// What the script prints, in this folder. It must succeed, and the mock that it detached is stopped after it.
#[track_caller]
pub fn sh(folder: &Path, script: &str) -> String {
    let binaries = Path::new(BINARY).parent().expect("a folder").display().to_string();
    let ended = assert_cmd::Command::new("sh")
        .args(["-ec", &format!("trap '[ -z \"$AW_PID\" ] || kill $AW_PID' EXIT\n{script}")])
        .current_dir(folder)
        .env_clear()
        .env("PATH", format!("{binaries}:{}", std::env::var("PATH").unwrap_or_default()))
        .timeout(std::time::Duration::from_secs(120))
        .assert()
        .success();
    String::from_utf8_lossy(&ended.get_output().stdout).into_owned()
}

pub fn folder() -> tempfile::TempDir {
    tempfile::tempdir().expect("a temporary folder")
}
