//! The examples of the mock's manual, run as they are written.

use super::shell::{folder, sh};

const MANUAL: &str = include_str!("../../../docs/mock.md");

#[test]
fn each_example_prints_what_the_manual_shows() {
    let examples: Vec<&str> =
        MANUAL.split("```console\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(examples.len() >= 5);
    for example in examples {
        let example = example.replace("\\\n", "");
        let (commands, shown): (Vec<&str>, Vec<&str>) = example.lines().partition(|line| line.starts_with("$ "));
        let script: String = commands.iter().map(|command| format!("{}\necho\n", &command[2..])).collect();
        let output = sh(folder().path(), &script);
        let printed: Vec<&str> = output.lines().filter(|line| !line.is_empty()).collect();
        assert_eq!(printed.len(), shown.len(), "{example}\n{output}");
        for (printed, shown) in printed.iter().zip(shown) {
            // An ellipsis between quotes is one string, so that it can't hide a row.
            let pattern = regex_lite::escape(shown).replace("\"…\"", "\"[^\"]*\"").replace('…', ".*");
            let pattern = regex_lite::Regex::new(&format!("^{pattern}$")).unwrap();
            assert!(pattern.is_match(printed), "the manual shows\n{shown}\nbut it printed\n{printed}");
        }
    }
}
