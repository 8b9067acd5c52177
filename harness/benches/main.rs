//! The benchmark: `cargo bench`, or `cargo bench -- PART…`. It reads CPU time and memory from Linux's `/proc`.

mod commands;
mod load;
mod mock;
mod peers;
mod runner;
mod scale;
mod server;
mod table;

type Fallible<T = ()> = Result<T, Box<dyn std::error::Error>>;
type Part = fn() -> Fallible;

/// The binary under test.
const AWCONFORM: &str = env!("CARGO_BIN_EXE_awconform");

/// The parts that run unless others are named.
const PARTS: [(&str, Part); 6] = [
    ("mock", mock::throughput),
    ("start", mock::start_up),
    ("runner", runner::against_hurl),
    ("suite", runner::suite),
    ("scale", scale::large_worlds),
    ("commands", commands::at_two_sizes),
];

fn main() -> Fallible {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    match words.iter().map(String::as_str).collect::<Vec<_>>().as_slice() {
        ["peer", name, page] => peers::serve(name, std::fs::read(page)?),
        ["soak"] => scale::soak(),
        [] => PARTS.iter().try_for_each(|(_, part)| part()),
        names => names.iter().try_for_each(|name| {
            let (_, part) = PARTS.iter().find(|(known, _)| known == name).ok_or(format!("no part is called {name}"))?;
            part()
        }),
    }
}
