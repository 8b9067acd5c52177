//! The result as text. A failure says all that its reader needs to fix it; a pass is a few lines.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};

use super::outline::{self, Case, Group, Weight};
use crate::evidence::{Excerpt, Exit, Finding, Report, ScenarioStatus, abridge, counted, printable, some_of};

const PLAIN: Style = Style::new();
const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();
const RED: Style = AnsiColor::Red.on_default();
const GREEN: Style = AnsiColor::Green.on_default();
const YELLOW: Style = AnsiColor::Yellow.on_default();
const CYAN: Style = AnsiColor::Cyan.on_default();

/// How much of each thing is shown.
#[derive(Clone, Copy)]
struct Room {
    cases: usize,
    findings: usize,
    lines: usize,
    characters: usize,
    names: usize,
}

const BRIEF: Room = Room { cases: 1, findings: 2, lines: 20, characters: 300, names: 5 };
const AMPLE: Room =
    Room { cases: usize::MAX, findings: usize::MAX, lines: usize::MAX, characters: usize::MAX, names: usize::MAX };

/// The result, with ANSI colours: print it through `anstream`, which drops them for pipes and `NO_COLOR`.
pub fn terminal(report: &Report, verbose: bool) -> String {
    let mut page = Page { text: String::new(), room: if verbose { AMPLE } else { BRIEF } };
    if verbose {
        page.every_scenario(report);
    }
    for group in outline::groups(report) {
        page.group(&group, verbose);
    }
    for (id, diff) in outline::diffs(report, true) {
        page.heading(RED, "FAIL", &format!("{id} differs from its snapshot"));
        page.diff(diff);
        page.line(2, DIM, "If the change is meant, run again with --update-snapshots.");
        page.gap();
    }
    page.drift(report, verbose);
    page.unjudged(report, verbose);
    page.summary(report);
    page.text
}

/// Everything that is wrong in one scenario, without colours.
pub(super) fn plain(groups: &[Group<'_>], scenario: &str) -> String {
    uncoloured(Room { findings: 10, ..AMPLE }, |page| {
        for group in groups {
            if let Some(case) = group.cases.iter().find(|case| case.scenario.id == scenario) {
                page.rule(group);
                page.case(case, true);
            }
        }
    })
}

/// One scenario's findings against one requirement, without colours.
pub(super) fn plain_case(case: &Case<'_>) -> String {
    uncoloured(BRIEF, |page| page.case(case, true))
}

fn uncoloured(room: Room, fill: impl FnOnce(&mut Page)) -> String {
    let mut page = Page { text: String::new(), room };
    fill(&mut page);
    anstream::adapter::strip_str(&page.text).to_string()
}

struct Page {
    text: String,
    room: Room,
}

impl Page {
    /// All text passes through here or through `heading`, so none reaches the terminal raw.
    fn line(&mut self, indent: usize, style: Style, text: &str) {
        for line in printable(text).lines() {
            let _ = writeln!(self.text, "{:indent$}{style}{line}{style:#}", "");
        }
    }

    fn heading(&mut self, colour: Style, label: &str, text: &str) {
        let colour = colour.bold();
        let _ = writeln!(self.text, "{colour}{label}{colour:#} {}", printable(text).replace('\n', "\n  "));
    }

    fn gap(&mut self) {
        self.text.push('\n');
    }

    fn every_scenario(&mut self, report: &Report) {
        for scenario in &report.scenarios {
            let colour = match scenario.status {
                ScenarioStatus::Passed => GREEN,
                ScenarioStatus::Failed => RED,
                ScenarioStatus::Warned | ScenarioStatus::Blocked => YELLOW,
                ScenarioStatus::Skipped => DIM,
            };
            let cost = format!("{}, {} ms", counted(scenario.requests, "request"), scenario.duration_ms);
            self.heading(colour, &format!("{:<7}", scenario.status), &format!("{} ({cost})", scenario.id));
            scenario.notes.iter().for_each(|note| self.line(8, DIM, note));
        }
        self.gap();
    }

    fn rule(&mut self, group: &Group<'_>) {
        let colour = if group.weight == Weight::Fails { RED } else { YELLOW };
        let rule = group.requirement.map(|requirement| format!(": {}", requirement.rule)).unwrap_or_default();
        self.heading(colour, group.weight.label(), &format!("{}{rule}", group.heading()));
        if let Some(requirement) = group.requirement {
            self.line(2, DIM, &format!("source: {}", requirement.provenance()));
        }
    }

    fn group(&mut self, group: &Group<'_>, verbose: bool) {
        if group.weight == Weight::Known && !verbose {
            let scenarios = counted(group.cases.len(), "scenario");
            return self.heading(DIM, group.weight.label(), &format!("{}, in {scenarios}", group.heading()));
        }
        self.rule(group);
        let (shown, rest) = group.cases.split_at(self.room.cases.min(group.cases.len()));
        shown.iter().for_each(|case| self.case(case, verbose || group.weight == Weight::Fails));
        if !rest.is_empty() {
            let names = some_of(rest.iter().map(|case| &case.scenario.id), self.room.names);
            self.line(2, DIM, &format!("also in {}: {names}", counted(rest.len(), "more scenario")));
        }
        self.gap();
    }

    fn case(&mut self, case: &Case<'_>, with_timelines: bool) {
        let scenario = case.scenario;
        let blocked = if scenario.status == ScenarioStatus::Blocked { " (blocked)" } else { "" };
        self.line(2, BOLD, &format!("{}{blocked}: {}", scenario.id, scenario.title));
        let (shown, rest) = case.findings.split_at(self.room.findings.min(case.findings.len()));
        let mut told: &[String] = &[];
        for finding in shown {
            let repeated = finding.timeline.iter().zip(told).take_while(|(event, told)| event == told).count();
            self.finding(finding, if with_timelines { &finding.timeline[repeated..] } else { &[] });
            told = &finding.timeline;
        }
        if !rest.is_empty() {
            self.line(4, DIM, &format!("and {} like these (--verbose shows all)", counted(rest.len(), "more finding")));
        }
        for (label, command) in [("again:    ", &scenario.again), ("reproduce:", &scenario.reproduce)] {
            if let Some(command) = command {
                self.line(4, CYAN, &format!("{label} {command}"));
            }
        }
    }

    fn finding(&mut self, finding: &Finding, timeline: &[String]) {
        if let Some(place) = outline::place(finding) {
            self.line(4, PLAIN, &place);
        }
        let earlier = timeline.len().saturating_sub(self.room.lines);
        if earlier > 0 {
            self.line(6, DIM, &format!("… {}", counted(earlier, "earlier event")));
        }
        timeline[earlier..].iter().for_each(|event| self.line(6, DIM, event));
        finding.exchanges.iter().for_each(|exchange| self.exchange(exchange));
        self.line(6, BOLD, &finding.message);
        outline::legend(finding).iter().for_each(|legend| self.line(8, DIM, &abridge(legend, self.room.characters)));
    }

    fn exchange(&mut self, exchange: &Excerpt) {
        self.line(6, PLAIN, &format!("as {}: {}  →  {}", exchange.caller, exchange.request, exchange.outcome));
        for (label, body) in [("sent", &exchange.sent), ("got ", &exchange.received)] {
            if !body.is_empty() {
                self.line(8, DIM, &format!("{label} {}", abridge(body, self.room.characters)));
            }
        }
    }

    fn diff(&mut self, diff: &str) {
        let room = self.room.lines.saturating_mul(3);
        for line in diff.lines().take(room) {
            let style = match line.chars().next() {
                Some('+') => GREEN,
                Some('-') => RED,
                _ => DIM,
            };
            self.line(2, style, line);
        }
        if let hidden @ 1.. = diff.lines().count().saturating_sub(room) {
            self.line(2, DIM, &format!("… {} (--verbose shows all)", counted(hidden, "more line")));
        }
    }

    fn drift(&mut self, report: &Report, verbose: bool) {
        let drift = outline::diffs(report, false);
        if verbose {
            for (id, diff) in drift {
                self.heading(DIM, "DRIFT", &format!("{id} differs from the mock's transcript, which is allowed"));
                self.diff(diff);
                self.gap();
            }
        } else if !drift.is_empty() {
            let count = counted(drift.len(), "transcript");
            self.heading(DIM, "DRIFT", &format!("{count} unlike the mock's, which is allowed (--verbose shows how)"));
        }
    }

    fn unjudged(&mut self, report: &Report, verbose: bool) {
        // After an abort, its one cause would be repeated for every scenario that was left.
        if verbose || report.aborted.is_none() {
            let blocked = outline::reasons(report, ScenarioStatus::Blocked);
            for reason in blocked.iter().take(self.room.lines) {
                self.heading(YELLOW, "BLOCKED", &some_of(&reason.scenarios, self.room.names));
                self.line(2, PLAIN, reason.text);
            }
            if let hidden @ 1.. = blocked.len().saturating_sub(self.room.lines) {
                self.line(2, DIM, &format!("and {} (--verbose shows all)", counted(hidden, "more reason")));
            }
        }
        for reason in outline::reasons(report, ScenarioStatus::Skipped) {
            self.heading(DIM, "SKIP", &format!("{}: {}", counted(reason.scenarios.len(), "scenario"), reason.text));
            if verbose {
                self.line(2, DIM, &reason.scenarios.join(", "));
            }
        }
        report.notes.iter().for_each(|note| self.heading(DIM, "NOTE", note));
        if !self.text.is_empty() && !self.text.ends_with("\n\n") {
            self.gap();
        }
    }

    fn summary(&mut self, report: &Report) {
        if !report.scenarios.is_empty() {
            self.line(0, PLAIN, &format!("Target:       {}", report.target.description));
            let time = outline::seconds(report.duration_ms);
            self.line(0, PLAIN, &format!("Scenarios:    {} ({time})", outline::scenario_tally(report)));
            self.line(0, PLAIN, &format!("Requirements: {}", outline::requirement_tally(report)));
        }
        let outcome = report.outcome();
        let colour = match outcome.exit {
            Exit::Held => GREEN,
            Exit::Broken => RED,
            Exit::Usage | Exit::Unjudged => YELLOW,
        };
        self.heading(colour, &format!("{}:", outline::verdict(outcome.exit)), &outcome.reasons.join("\n"));
    }
}
