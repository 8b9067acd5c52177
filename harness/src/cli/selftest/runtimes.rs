//! The seeded defects and the variants of the reference runtime.

use clap::ValueEnum;

use super::cases::Case;
use crate::client::catch_up::{Defect, Variant};
use crate::scenario::Subject;

const LISTEN: &str = "--listen=127.0.0.1:0";

/// Every case of a runtime, run by the binary at `me`.
pub fn cases(me: &str) -> Vec<Case> {
    let case = |name: &str, breaks, own: &[String], options: &[&str]| {
        let command = shell_words::join([me, "catch-up"].into_iter().chain(own.iter().map(String::as_str)));
        let target = [&["--runtime", command.as_str()], options].concat();
        Case { bears_on: &["runtime"], ..Case::new(Subject::Runtime, name, breaks, &target) }
    };
    let mut cases = Vec::new();
    for defect in Defect::value_variants() {
        let own = [format!("--defect={}", name(defect)), LISTEN.to_owned()];
        cases.push(match defect {
            Defect::DropsWakesWhileBusy => {
                case(&name(defect), Some(defect.breaks()), &own, &["--daemon", "--daemon-wait=5s"])
            }
            _ => case(&name(defect), Some(defect.breaks()), &own[..1], &[]),
        });
    }
    let options: Vec<String> = Variant::value_variants().iter().map(|it| format!("--variant={}", name(it))).collect();
    for (variant, option) in Variant::value_variants().iter().zip(&options) {
        cases.push(case(&name(variant), None, std::slice::from_ref(option), &[]));
    }
    cases.push(case("every-runtime-freedom", None, &options, &[]));
    cases.push(case("polling-daemon", None, &["--poll=200ms".to_owned()], &["--daemon"]));
    cases.push(case("woken-daemon", None, &[LISTEN.to_owned()], &["--daemon"]));
    cases
}

fn name(seed: &impl ValueEnum) -> String {
    seed.to_possible_value().map(|value| value.get_name().to_owned()).unwrap_or_default()
}
