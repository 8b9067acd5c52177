//! Markdown, for a job summary or a comment on a pull request.

use std::fmt::Write;

use super::outline::{self, Group, Weight};
use super::terminal::plain_case;
use crate::evidence::{Report, RequirementStatus, ScenarioStatus, abridge, counted, printable, some_of};

/// Bytes after which details are left out: GitHub drops a job summary of more than 1 MiB.
const DETAIL_BYTES: usize = 500_000;
/// Characters of one block of details.
const BLOCK_CHARS: usize = 6_000;
/// Scenarios shown in full for one requirement, and scenarios named in one line.
const CASES: usize = 3;
const NAMES: usize = 10;

/// The report as Markdown.
pub fn markdown(report: &Report) -> String {
    let outcome = report.outcome();
    let mut page = Page::default();
    page.paragraph(&format!("## awconform: {}", outline::verdict(outcome.exit)));
    page.list(outcome.reasons);
    page.paragraph(&format!(
        "| Target | Scenarios | Requirements | Time |\n|---|---|---|---|\n| {} | {} | {} | {} |",
        escape(&report.target.description),
        outline::scenario_tally(report),
        outline::requirement_tally(report),
        outline::seconds(report.duration_ms),
    ));
    let (known, new): (Vec<_>, Vec<_>) = outline::groups(report).into_iter().partition(|it| it.weight == Weight::Known);
    new.iter().for_each(|group| page.group(group));
    for (id, diff) in outline::diffs(report, true) {
        page.paragraph(&format!("### FAIL {} differs from its snapshot", inline(id)));
        page.details("The difference", diff, true);
    }
    page.section("Known failures", known.iter().map(|group| format!("{}: {}", group.heading(), scenarios(group, 0))));
    for (title, status) in [("Blocked", ScenarioStatus::Blocked), ("Skipped", ScenarioStatus::Skipped)] {
        let reasons = outline::reasons(report, status).into_iter();
        page.section(title, reasons.map(|it| format!("{}: {}", it.text, some_of(it.scenarios, NAMES))));
    }
    let untested = report.requirements.iter().filter(|result| result.status == RequirementStatus::Untested);
    let untested: Vec<_> = untested.map(|result| &result.requirement.id).collect();
    page.section("Untested", (!untested.is_empty()).then(|| some_of(untested, NAMES * 3)));
    page.section("Notes", report.notes.iter().cloned());
    page.text
}

#[derive(Default)]
struct Page {
    text: String,
}

impl Page {
    fn paragraph(&mut self, markdown: &str) {
        let _ = writeln!(self.text, "{markdown}\n");
    }

    fn list(&mut self, items: impl IntoIterator<Item = String>) {
        let items: Vec<_> = items.into_iter().map(|item| format!("- {}", inline(&abridge(&item, 1_000)))).collect();
        self.paragraph(&items.join("\n"));
    }

    fn section(&mut self, title: &str, items: impl IntoIterator<Item = String>) {
        let mut items = items.into_iter().peekable();
        if items.peek().is_some() {
            self.paragraph(&format!("### {title}"));
            self.list(items);
        }
    }

    fn group(&mut self, group: &Group<'_>) {
        self.paragraph(&format!("### {} {}", group.weight.label(), inline(&group.heading())));
        if let Some(requirement) = group.requirement {
            self.paragraph(&inline(&format!("{} Source: {}.", requirement.rule, requirement.provenance())));
        }
        for (number, case) in group.cases.iter().take(CASES).enumerate() {
            self.details(&case.scenario.id, &plain_case(case), number == 0 && group.weight == Weight::Fails);
        }
        if let more @ 1.. = group.cases.len().saturating_sub(CASES) {
            let line = format!("Also in {}: {}.", counted(more, "more scenario"), scenarios(group, CASES));
            self.paragraph(&inline(&line));
        }
    }

    /// A `pre` element, unlike a fence, can't be closed by anything that is left once its text is escaped.
    fn details(&mut self, summary: &str, text: &str, open: bool) {
        if self.text.len() > DETAIL_BYTES {
            return self.paragraph(&format!("{}: no room for the details.", inline(summary)));
        }
        let (open, text) = (if open { " open" } else { "" }, html(&abridge(text, BLOCK_CHARS)));
        let summary = html(summary).replace('\n', " ");
        self.paragraph(&format!("<details{open}><summary>{summary}</summary>\n\n<pre>\n{text}</pre>\n\n</details>"));
    }
}

fn scenarios(group: &Group<'_>, from: usize) -> String {
    some_of(group.cases[from..].iter().map(|case| &case.scenario.id), NAMES)
}

fn html(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace("](", "]&#40;")
}

/// Text on one line, in which only `code` is markup.
fn inline(text: &str) -> String {
    let pieces: Vec<_> = text.split('`').collect();
    if pieces.len() % 2 == 0 {
        return escape(text);
    }
    let piece = |(index, piece): (usize, &&str)| match index % 2 {
        0 => escape(piece),
        _ => format!("<code>{}</code>", escape(piece)),
    };
    pieces.iter().enumerate().map(piece).collect()
}

/// Text on one line, with no markup, and no link or mention that a forge would make of it.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in printable(text).chars() {
        match character {
            '\n' | '\t' => escaped.push(' '),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '&' => escaped.push_str("&amp;"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '$' => escaped.extend(['\\', character]),
            '@' => escaped.push_str("@&#8203;"),
            _ => escaped.push(character),
        }
    }
    escaped.replace("://", "\\://").replace("www.", "www\\.")
}
