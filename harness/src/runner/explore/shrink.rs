//! Makes a failing scenario as small as it can be. Moves are dropped or simplified, the model makes new claims for
//! what is left, and the server says whether that still fails.

use std::collections::HashSet;
use std::hash::BuildHasher;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use futures_util::future::join_all;
use serde_json::Value;

use super::Tally;
use super::moves::{Action, Finale, MEMBERS, Manner, Move};
use super::oracle::{Oracle, Terms};
use super::script::Script;
use super::trial::{Bench, Failure};
use crate::contract::{Op, limits};
use crate::runner::Context;

/// Runs that a concurrent scenario gets to fail in.
const RACES: usize = 3;
/// The inputs that a call can do without.
const OPTIONAL: [&str; 10] =
    ["include", "limit", "after", "order", "filter", "topic", "account", "with", "batch", "bearer"];

/// The smallest failure that it finds before the context stops.
pub async fn shrink(
    mut best: Failure,
    bench: &Arc<Bench>,
    context: &Arc<Context>,
    terms: &Arc<Terms>,
    tally: &Tally,
) -> Failure {
    let (mut tried, hasher) = (HashSet::new(), foldhash::quality::FixedState::default());
    let mut is_new = |script: &Script| tried.insert(hasher.hash_one(script.text("")));
    'smaller: while context.aborted().is_none() {
        tally.shrunk_to.store(best.script.steps.len(), Relaxed);
        let mut scripts = candidates(best.script.moves.clone())
            .map(|moves| Oracle::script_of(terms, moves))
            .filter(|script| !script.steps.is_empty() && is_new(script))
            .peekable();
        while scripts.peek().is_some() && context.aborted().is_none() {
            let batch = scripts.by_ref().take(context.settings.jobs);
            let running =
                batch.map(|script| tokio::spawn(fails(script, bench.clone(), context.clone(), terms.clone())));
            let failures = join_all(running.collect::<Vec<_>>()).await.into_iter().filter_map(super::rejoin);
            let smallest = failures.min_by_key(|failure| size(&failure.script));
            if let Some(smaller) = smallest.filter(|failure| size(&failure.script) < size(&best.script)) {
                best = smaller;
                continue 'smaller;
            }
        }
        break;
    }
    best
}

async fn fails(script: Script, bench: Arc<Bench>, context: Arc<Context>, terms: Arc<Terms>) -> Option<Failure> {
    let scenario = bench.load("shrink", script.text("A smaller case"))?;
    for _ in 0..if script.races() { RACES } else { 1 } {
        let result = bench.run(scenario.clone(), &context, &terms).await.result;
        if let Some(failure) = bench.failure(script.clone(), &result, context.settings.strict, &terms) {
            return Some(failure);
        }
    }
    None
}

/// No race counts most, since a race may pass when it is run again. Then fewer steps, fewer repetitions, fewer and plainer accounts, and fewer words.
pub fn size(script: &Script) -> impl Ord + use<> {
    let accounts: HashSet<_> = script.moves.iter().flat_map(Move::accounts).collect();
    let special = accounts.iter().filter(|handle| !MEMBERS.contains(handle)).count();
    let words = |mv: &Move| {
        let texts = ["text", "topic"].into_iter().filter_map(|name| mv.input.get(name));
        let listed = mv.input.get("accounts").and_then(Value::as_array).map_or(0, Vec::len);
        mv.input.len()
            + listed
            + texts.filter(|text| *text != PLAIN_TEXT).count()
            + usize::from(mv.manner != Manner::Plain)
    };
    let sum = |of: &dyn Fn(&Move) -> usize| script.moves.iter().map(of).sum::<usize>();
    (script.races(), script.steps.len(), sum(&|mv| mv.times), accounts.len(), special, sum(&words))
}

const PLAIN_TEXT: &str = "Hello";

/// Lists of moves that may fail sooner, the boldest first.
fn candidates(moves: Vec<Move>) -> impl Iterator<Item = Vec<Move>> {
    let last = moves.len().saturating_sub(1);
    let widths = std::iter::successors(Some(last.div_ceil(2)), |width| (*width > 1).then(|| width.div_ceil(2)));
    let cuts =
        widths.flat_map(move |width| (0..last).step_by(width.max(1)).map(move |from| from..last.min(from + width)));
    let (whole, copy) = (moves.clone(), moves.clone());
    let shorter = cuts.map(move |cut| [&whole[..cut.start], &whole[cut.end..]].concat());
    let changes: Vec<_> =
        moves.iter().enumerate().flat_map(|(at, mv)| simpler(mv).into_iter().map(move |it| (at, it))).collect();
    let simpler = changes.into_iter().map(move |(at, changed)| replace(&copy, at, changed));
    let bold = in_turn(&moves).into_iter().chain([watched(&moves), changes_only(&moves)]);
    bold.chain(shorter).chain(simpler).chain(recast(&moves))
}

/// With the racing writers at its end taking turns, and one read after them.
fn in_turn(moves: &[Move]) -> Option<Vec<Move>> {
    let (race, earlier) = moves.split_last()?;
    matches!(race.action, Action::Finale(Finale::Writers | Finale::Churn)).then_some(())?;
    let call = |op: Op, (input, value): (&str, &str), times| {
        let mut mv = Move { action: Action::Call(op), name: format!("{}_0", op.row().step), times, ..race.clone() };
        mv.input.insert(input.to_owned(), value.into());
        Move { manner: Manner::Plain, ..mv }
    };
    let calm = [call(Op::Post, ("text", PLAIN_TEXT), limits::PAGE_DEFAULT + 4), call(Op::Entries, ("pages", "all"), 1)];
    Some([earlier, &calm].concat())
}

/// With the world compared around every call, a fault shows at the step that causes it.
fn watched(moves: &[Move]) -> Vec<Move> {
    let plain = |mv: &Move| mv.manner == Manner::Plain && mv.times == 1 && matches!(mv.action, Action::Call(_));
    moves.iter().map(|mv| Move { manner: if plain(mv) { Manner::Watched } else { mv.manner }, ..mv.clone() }).collect()
}

/// Without the reads before the last move, apart from those whose results may be used.
fn changes_only(moves: &[Move]) -> Vec<Move> {
    let idle = |at: usize, mv: &Move| at + 1 < moves.len() && mv.input.contains_key("pages");
    moves.iter().enumerate().filter(|(at, mv)| !idle(*at, mv)).map(|(_, mv)| mv.clone()).collect()
}

/// With one account's part played by a member.
fn recast(moves: &[Move]) -> Vec<Vec<Move>> {
    let mut cast: Vec<&str> = moves.iter().flat_map(Move::accounts).collect();
    cast.sort_unstable();
    cast.dedup();
    let pairs = cast.iter().flat_map(|from| MEMBERS.map(|to| (*from, to)));
    let pairs = pairs.filter(|(from, to)| from != to && (cast.contains(to) || !MEMBERS.contains(from)));
    pairs.map(|(from, to)| moves.iter().map(|mv| mv.played_by(from, to)).collect()).collect()
}

fn simpler(mv: &Move) -> Vec<Move> {
    let edit = |change: &dyn Fn(&mut Move)| {
        let mut changed = mv.clone();
        change(&mut changed);
        changed
    };
    let mut moves = vec![Move { manner: Manner::Plain, ..mv.clone() }];
    let fewer =
        [1, 2, mv.times / 2, mv.times * 3 / 4, mv.times - 1].into_iter().filter(|it| (1..mv.times).contains(it));
    moves.extend(fewer.map(|times| Move { times, ..mv.clone() }));
    let required = |name: &str| match mv.action {
        Action::Call(op) => op.row().inputs.iter().any(|input| input.step == name && input.required),
        _ => false,
    };
    moves.extend(OPTIONAL.iter().filter(|it| !required(it)).map(|name| edit(&|mv| drop(mv.input.shift_remove(*name)))));
    for name in ["text", "topic"].into_iter().filter(|name| mv.input.contains_key(*name)) {
        moves.push(edit(&|mv| mv.input[name] = PLAIN_TEXT.into()));
    }
    for index in 0..mv.input.get("accounts").and_then(Value::as_array).map_or(0, Vec::len) {
        moves.push(edit(&|mv| drop(mv.input["accounts"].as_array_mut().map(|accounts| accounts.remove(index)))));
    }
    moves.retain(|changed| changed != mv);
    moves
}

/// A retry changes along with its first attempt, so that it stays a retry.
fn replace(moves: &[Move], at: usize, changed: Move) -> Vec<Move> {
    let mut moves = moves.to_vec();
    let old = std::mem::replace(&mut moves[at], changed.clone());
    for twin in moves.iter_mut().filter(|mv| mv.input == old.input && mv.input.contains_key("operation")) {
        twin.input.clone_from(&changed.input);
    }
    moves
}
