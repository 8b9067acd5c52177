//! The reference client's seeded defects and legal variants, as cases.

use super::cases::Case;
use crate::client::{ALL_VARIANTS, Seeded};
use crate::scenario::Subject;

/// Each defect and variant on the command line, then all the variants at once, there and behind the adapter contract.
pub fn cases(me: &str) -> impl Iterator<Item = Case> {
    let case = move |name: &str, breaks, option, words: &[&str]| {
        let command = shell_words::join([me, "client"].iter().chain(words));
        Case { bears_on: &["client"], ..Case::new(Subject::Client, name, breaks, &[option, &command]) }
    };
    let alone = Seeded::all().map(move |Seeded { name, breaks, slow, .. }| Case {
        slow: *slow,
        ..case(name, *breaks, "--cli", &["--seeded", name])
    });
    alone.chain([
        case("all-client-variants", None, "--cli", &["--seeded", ALL_VARIANTS]),
        case("all-adapter-variants", None, "--adapter", &["--seeded", ALL_VARIANTS, "adapter"]),
    ])
}
