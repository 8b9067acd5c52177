//! Everything that `selftest` tries: each seeded defect and legal variant, with the options of `run` that name it.

use crate::client::catch_up::Seed;
use crate::mock::{self, Twist};
use crate::scenario::Subject;

/// One implementation with a known verdict.
#[derive(Debug, Clone)]
pub struct Case {
    pub subject: Subject,
    pub name: String,
    /// The requirement that a defect breaks. A variant has none.
    pub breaks: Option<&'static str>,
    /// The options that make `run` judge it.
    pub target: Vec<String>,
    /// For a variant: the filters of the scenarios that it meets without `--full`. None means all.
    pub bears_on: &'static [&'static str],
    /// For a variant: the shoulds that its freedom may break.
    pub bends: &'static [&'static str],
    /// Whether it shows only in scenarios that wait in real time.
    pub slow: bool,
}

impl Case {
    pub(super) fn new(subject: Subject, name: &str, breaks: Option<&'static str>, target: &[&str]) -> Self {
        let target = target.iter().map(|word| (*word).to_owned()).collect();
        Self { subject, name: name.to_owned(), breaks, target, bears_on: &[], bends: &[], slow: false }
    }

    /// Whether the filter is the start of one of its names.
    pub fn is_selected(&self, filter: &str) -> bool {
        self.names().iter().any(|name| name.starts_with(&filter.to_ascii_lowercase()))
    }

    /// What a filter can call it.
    pub fn names(&self) -> Vec<String> {
        let kind = if self.breaks.is_some() { "defects" } else { "variants" };
        let names = [&self.name, &format!("{}/{kind}", self.subject), self.breaks.unwrap_or(kind)];
        names.map(str::to_owned).into()
    }
}

/// Every case.
pub fn all() -> std::io::Result<Vec<Case>> {
    let me = std::env::current_exe()?.display().to_string();
    Ok(servers().chain(super::clients::cases(&me)).chain(runtimes(&me)).collect())
}

fn runtimes(me: &str) -> impl Iterator<Item = Case> {
    Seed::all().into_iter().map(move |seed| Case {
        target: seed.target(me),
        bears_on: &["runtime"],
        ..Case::new(Subject::Runtime, &seed.name, seed.breaks, &[])
    })
}

fn servers() -> impl Iterator<Item = Case> {
    mock::defects().chain(mock::variants()).map(|Twist { name, breaks, bears_on, bends, .. }| {
        let option = if breaks.is_some() { "--defect" } else { "--variant" };
        Case { bears_on, bends, ..Case::new(Subject::Server, name, *breaks, &[option, name]) }
    })
}
