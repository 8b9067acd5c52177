//! `awconform list`.

use clap::ValueEnum;

use super::{Ended, print, suite};
use crate::client::Seeded;
use crate::client::catch_up::Seed;
use crate::evidence::{Exit, printable};
use crate::mock;
use crate::scenario::{LoadError, Loader, Suite};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// What to show; all of them if none is given
    #[arg(value_enum, ignore_case = true)]
    kind: Option<Kind>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    suite: suite::Args,
}

/// The kinds of thing that have an ID.
#[derive(Debug, Clone, Copy, PartialEq, Eq, ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Scenarios,
    Requirements,
    Fixtures,
    Defects,
    Variants,
}

/// One thing that has an ID.
#[derive(Debug, serde::Serialize)]
pub struct Row {
    pub kind: Kind,
    pub id: String,
    pub summary: String,
    /// For a defect: the requirement that it breaks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub breaks: Option<String>,
    /// For a defect or variant: the command that shows it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// For a fixture: what to try with it.
    #[serde(rename = "try", skip_serializing_if = "Option::is_none")]
    pub try_it: Option<String>,
}

/// Everything that has an ID, kind by kind.
pub fn rows(suite: &Suite) -> Result<Vec<Row>, LoadError> {
    let row = |kind, id: &str, summary: String| Row {
        kind,
        id: id.to_owned(),
        summary,
        breaks: None,
        command: None,
        try_it: None,
    };
    let mut rows: Vec<Row> = suite.scenarios.iter().map(|it| row(Kind::Scenarios, &it.id, it.title.clone())).collect();
    rows.extend(
        suite.catalogue.iter().map(|it| row(Kind::Requirements, &it.id, format!("({}) {}", it.level, it.rule))),
    );
    let mut loader = Loader::new(suite.sources.clone())?;
    for name in suite.sources.fixtures.keys() {
        let fixture = loader.fixture(name)?;
        rows.push(Row { try_it: fixture.try_it, ..row(Kind::Fixtures, name, fixture.title) });
    }
    for twist in mock::defects().chain(mock::variants()) {
        let option = if twist.breaks.is_some() { "--defect" } else { "--variant" };
        rows.push(seeded(twist.name, twist.summary, twist.breaks, format!("awconform serve {option} {}", twist.name)));
    }
    for Seeded { name, summary, breaks, .. } in Seeded::all() {
        rows.push(seeded(name, summary, *breaks, format!("awconform run --cli 'awconform client --seeded {name}'")));
    }
    for seed in Seed::all() {
        let command = format!("awconform run {}", shell_words::join(seed.target("awconform")));
        rows.push(seeded(&seed.name, &seed.summary, seed.breaks, command));
    }
    rows.sort_by_key(|row| row.kind as u8);
    Ok(rows)
}

/// A seeded defect, or a variant if it breaks nothing.
fn seeded(name: &str, summary: &str, breaks: Option<&str>, command: String) -> Row {
    let kind = if breaks.is_some() { Kind::Defects } else { Kind::Variants };
    Row {
        kind,
        id: name.into(),
        summary: summary.into(),
        breaks: breaks.map(str::to_owned),
        command: Some(command),
        try_it: None,
    }
}

pub fn main(args: &Args) -> Ended {
    let mut rows = rows(&args.suite.load()?)?;
    rows.retain(|row| args.kind.is_none_or(|kind| kind == row.kind));
    if args.json {
        print(&(serde_json::to_string_pretty(&rows)? + "\n"));
        return Ok(Exit::Held);
    }
    let table = |rows: &[Row]| {
        let width = rows.iter().map(|row| row.id.chars().count()).max().unwrap_or_default();
        let heading = if args.kind.is_none() { format!("{:?}\n", rows[0].kind) } else { String::new() };
        rows.iter().fold(heading, |table, row| {
            let breaks = row.breaks.as_ref().map(|id| format!("[{id}] ")).unwrap_or_default();
            let try_it = row.try_it.as_ref().map(|hint| format!("\n{:width$}    Try: {hint}", "")).unwrap_or_default();
            table + &printable(&format!("{:width$}  {breaks}{}{try_it}", row.id, row.summary)) + "\n"
        })
    };
    print(&rows.chunk_by(|a, b| a.kind == b.kind).map(table).collect::<Vec<_>>().join("\n"));
    Ok(Exit::Held)
}
