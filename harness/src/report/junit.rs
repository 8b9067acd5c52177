//! JUnit XML: a suite for each topic, and a case for each scenario.

use std::collections::BTreeMap;
use std::time::Duration;

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::outline::{self, Group};
use super::terminal::plain;
use crate::evidence::{Exit, Report, ScenarioResult, ScenarioStatus, printable};

/// The report as JUnit XML.
pub fn junit(report: &Report) -> Result<String, String> {
    let groups = outline::groups(report);
    let mut topics: BTreeMap<&str, Vec<TestCase>> = BTreeMap::new();
    for scenario in &report.scenarios {
        let topic = scenario.id.split_once('/').map_or("scenarios", |(topic, _)| topic);
        topics.entry(topic).or_default().push(case(report, &groups, scenario, topic));
    }
    let red = |case: &TestCase| matches!(case.status, TestCaseStatus::NonSuccess { .. });
    let outcome = report.outcome();
    // A tool that reads only this file must not show green for a run that is not.
    if outcome.exit != Exit::Held && !topics.values().flatten().any(red) {
        let kind = if outcome.exit == Exit::Broken { NonSuccessKind::Failure } else { NonSuccessKind::Error };
        let mut status = TestCaseStatus::non_success(kind);
        let reasons = printable(&outcome.reasons.join("; "));
        status.set_message(&reasons).set_description(&reasons);
        let mut case = TestCase::new("the run as a whole", status);
        case.set_classname("awconform");
        topics.entry("awconform").or_default().push(case);
    }
    let mut xml = quick_junit::Report::new("awconform");
    xml.set_time(Duration::from_millis(report.duration_ms));
    for (topic, cases) in topics {
        let mut suite = TestSuite::new(printable(topic));
        suite.set_time(cases.iter().filter_map(|case| case.time).sum()).add_test_cases(cases);
        xml.add_test_suite(suite);
    }
    xml.to_string().map_err(|error| error.to_string())
}

fn case(report: &Report, groups: &[Group<'_>], scenario: &ScenarioResult, topic: &str) -> TestCase {
    let mut details = plain(groups, &scenario.id);
    let diff = scenario.snapshot.as_ref().filter(|snapshot| snapshot.fails);
    details.extend(diff.map(|snapshot| printable(&snapshot.diff)));
    let reason = scenario.reason.clone().unwrap_or_default();
    let failure = scenario.findings.iter().find(|finding| report.fails(finding));
    let failed = || TestCaseStatus::non_success(NonSuccessKind::Failure);
    let (mut status, message) = match (failure, scenario.status) {
        (Some(finding), _) => (failed(), format!("{}: {}", finding.requirement, finding.message)),
        _ if diff.is_some() => (failed(), "the transcript differs from its snapshot".to_owned()),
        (None, status) if status == ScenarioStatus::Failed || report.is_excused(scenario) => {
            (TestCaseStatus::skipped(), "a known failure".to_owned())
        }
        (None, ScenarioStatus::Blocked) => (TestCaseStatus::non_success(NonSuccessKind::Error), reason),
        (None, ScenarioStatus::Skipped) => (TestCaseStatus::skipped(), reason),
        (None, _) => (TestCaseStatus::success(), reason),
    };
    let message = printable(&message);
    status.set_message(&message);
    let red = matches!(status, TestCaseStatus::NonSuccess { .. });
    if red {
        // GitLab shows only the element's text, and not its message.
        status.set_description(if details.is_empty() { &message } else { &details });
    }
    if let Some(finding) = failure {
        status.set_type(printable(&finding.requirement));
    }
    let mut case = TestCase::new(printable(&scenario.id), status);
    case.set_classname(printable(topic)).set_time(Duration::from_millis(scenario.duration_ms));
    case.extra.insert("file".into(), printable(&scenario.file).into());
    if !red && !details.is_empty() {
        case.set_system_out(details);
    }
    case
}
