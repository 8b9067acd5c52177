//! `awconform explain`.

use super::list::{self, Kind, Row};
use super::{Ended, print, suite};
use crate::contract::{Capability, Unknown};
use crate::evidence::{Exit, printable};
use crate::scenario::{Requirement, Suite};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The ID or name, as `list` shows it
    id: String,
    #[command(flatten)]
    suite: suite::Args,
}

pub fn main(args: &Args) -> Ended {
    let suite = args.suite.load()?;
    let rows = list::rows(&suite)?;
    let named: Vec<&Row> = rows.iter().filter(|row| row.id.eq_ignore_ascii_case(&args.id)).collect();
    if named.is_empty() {
        return Err(Unknown::new("ID", &args.id, rows.iter().map(|row| &row.id)).into());
    }
    let texts: Vec<String> = named.into_iter().map(|row| explain(row, &rows, &suite)).collect();
    print(&texts.join("\n").lines().map(|line| printable(line) + "\n").collect::<String>());
    Ok(Exit::Held)
}

fn explain(row: &Row, rows: &[Row], suite: &Suite) -> String {
    let Row { id, summary, .. } = row;
    let command = row.command.as_deref().unwrap_or_default();
    let requirement = |id: &str| suite.catalogue.iter().find(|requirement| requirement.id == id);
    match row.kind {
        Kind::Requirements => {
            let proving = suite.scenarios.iter().filter(|scenario| scenario.proves().contains(id.as_str()));
            let breaking = rows.iter().filter(|row| row.breaks.as_ref() == Some(id));
            requirement(id).map(rule).unwrap_or_default()
                + &section("Scenarios", proving.map(|scenario| format!("{}: {}", scenario.id, scenario.title)))
                + &section("Seeded defects", breaking.map(|row| format!("{}: {}", row.id, row.summary)))
        }
        Kind::Scenarios => {
            let scenario = suite.scenarios.iter().filter(|scenario| scenario.id == *id);
            let proves = scenario.clone().flat_map(|it| it.proves()).filter_map(requirement);
            let source = &suite.sources.scenarios[id];
            format!("{id}: {summary}\n{}", needs(scenario.flat_map(|it| &it.needs)))
                + &section("Proves", proves.map(|it| format!("{} ({}): {}", it.id, it.level, it.rule)))
                + &format!("\n# {}\n{}", source.file, source.text)
        }
        Kind::Fixtures => {
            let source = &suite.sources.fixtures[id];
            format!("{id}: {summary}\n  serve:  awconform serve --fixture {id}\n\n# {}\n{}", source.file, source.text)
        }
        Kind::Defects => {
            let broken = row.breaks.as_deref().and_then(requirement).map(rule).unwrap_or_default();
            format!("{id}: {summary}\n  see it:  {command}\n\nIt breaks {broken}")
        }
        Kind::Variants => format!("{id}: {summary}\n  see it:  {command}\n"),
    }
}

fn rule(requirement: &Requirement) -> String {
    let Requirement { id, level, rule, .. } = requirement;
    format!("{id} ({level}): {rule}\n  source: {}\n{}", requirement.provenance(), needs(requirement.needs.iter()))
}

fn needs<'a>(capabilities: impl Iterator<Item = &'a Capability>) -> String {
    let names: Vec<&str> = capabilities.map(|capability| capability.name()).collect();
    if names.is_empty() { String::new() } else { format!("  needs:  {}\n", names.join(", ")) }
}

fn section(heading: &str, lines: impl Iterator<Item = String>) -> String {
    let body: String = lines.map(|line| format!("  {line}\n")).collect();
    if body.is_empty() { body } else { format!("\n{heading}\n{body}") }
}
