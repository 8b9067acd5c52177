//! `awconform new`.

use std::path::PathBuf;

use super::{Ended, print};
use crate::contract::Unknown;
use crate::evidence::{Exit, printable, write_whole};
use crate::scenario::{Sources, is_yaml};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The file to write, or a folder to write it in
    path: PathBuf,
    /// The built-in scenario or fixture to copy
    #[arg(long, value_name = "ID", default_value = "entries/after-is-exclusive")]
    from: String,
}

pub fn main(Args { path, from }: &Args) -> Ended {
    let Sources { scenarios, fixtures, .. } = Sources::built_in();
    let all = || scenarios.iter().chain(&fixtures);
    let found = all().find(|(id, _)| id.eq_ignore_ascii_case(from.trim()));
    let (id, source) = found.ok_or_else(|| Unknown::new("scenario or fixture", from, all().map(|(id, _)| id)))?;

    let mut file = path.clone();
    if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
        file.push(id.rsplit('/').next().unwrap_or(id));
    }
    // A folder of scenarios is read only for its YAML files.
    if !is_yaml(&file) {
        file.add_extension("yaml");
    }
    if file.symlink_metadata().is_ok() {
        return Err(format!("{} is already there; name another file", file.display()).into());
    }
    write_whole(&file, source.text.as_bytes())?;

    let name = file.to_string_lossy();
    let command = if scenarios.contains_key(id) { "run --scenarios" } else { "serve --fixture" };
    print(&printable(&format!("Wrote {name}. Edit it, then:\n  awconform {command} {}\n", shell_words::quote(&name))));
    Ok(Exit::Held)
}
