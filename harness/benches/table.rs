//! Medians of interleaved rounds, printed as Markdown.

use std::process::{Command, Stdio};
use std::time::Instant;

use crate::Fallible;

/// Measures each contender in turn, round after round, and gives the median of each of its figures.
pub fn interleaved<C, const N: usize>(
    rounds: usize,
    contenders: &[C],
    mut measure: impl FnMut(&C) -> Fallible<[f64; N]>,
) -> Fallible<Vec<[f64; N]>> {
    let mut samples = vec![Vec::new(); contenders.len()];
    for _ in 0..rounds {
        for (contender, samples) in contenders.iter().zip(&mut samples) {
            samples.push(measure(contender)?);
        }
    }
    let median = |samples: &mut Vec<[f64; N]>, figure: usize| {
        samples.sort_by(|a, b| a[figure].total_cmp(&b[figure]));
        samples[samples.len() / 2][figure]
    };
    Ok(samples.iter_mut().map(|samples| std::array::from_fn(|figure| median(samples, figure))).collect())
}

/// The milliseconds that a whole process takes. It must succeed.
pub fn timed(command: &mut Command) -> Fallible<f64> {
    let started = Instant::now();
    let ended = command.stdin(Stdio::null()).output()?;
    let elapsed = started.elapsed();
    if !ended.status.success() {
        let output = String::from_utf8_lossy(&[ended.stdout, ended.stderr].concat()).into_owned();
        return Err(format!("{command:?} ended with {}: {output}", ended.status).into());
    }
    Ok(elapsed.as_secs_f64() * 1e3)
}

/// Starts a table.
pub fn heading(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}
