//! A scenario's requests and results, in a form that is the same on every run.

use std::collections::HashMap;
use std::fmt::Write;

use serde_json::Value;
use sha2::{Digest, Sha256};

use super::matching::UNORDERED;
use crate::contract::{Id, Instant, Position};

/// Longer texts stand as their length and digest.
const TEXT_BYTES: usize = 80;
/// Longer lists stand as their ends and a digest.
const LIST_ITEMS: usize = 6;

/// A transcript that is being written.
#[derive(Debug, Default)]
pub struct Transcript {
    text: String,
    ids: HashMap<Id, String>,
    positions: HashMap<Position, usize>,
    unnamed: usize,
    /// Whether steps have raced, so that only outcomes and counts are the same on every run.
    raced: bool,
}

fn digest(text: &str) -> String {
    hex::encode(&Sha256::digest(text)[..4])
}

impl Transcript {
    /// Gives an ID the name that the scenario has for it, unless it has one already.
    pub fn name(&mut self, id: Id, name: &str) {
        self.ids.entry(id).or_insert_with(|| name.to_owned());
    }

    /// Adds a step: who did what with which input, and its result, or the status of its refusal.
    pub fn step(&mut self, heading: &str, input: &Value, outcome: Result<&Value, u16>) {
        let input = if self.raced { String::new() } else { self.render("", input) };
        self.note(format!("{heading} {input}").trim_end());
        match outcome {
            Err(status) => self.note(&format!("  refused with {status}")),
            Ok(Value::Object(fields)) => {
                let mut fields: Vec<_> = fields.iter().collect();
                fields.sort_by_key(|(name, _)| *name);
                fields.into_iter().for_each(|(name, value)| self.field(name, value));
            }
            Ok(other) => self.field("result", other),
        }
    }

    fn field(&mut self, name: &str, value: &Value) {
        let shown = match value {
            Value::Array(items) if self.raced && name != "pages" => format!(" {} items", items.len()),
            _ if self.raced => return,
            Value::Array(items) if items.first().is_some_and(Value::is_object) => {
                self.items(name, items).iter().fold(String::new(), |all, item| all + "\n    " + item)
            }
            _ => format!(" {}", self.render(name, value)),
        };
        self.note(&format!("  {name}:{shown}"));
    }

    /// Adds a line.
    pub fn note(&mut self, line: &str) {
        self.text.push_str(line);
        self.text.push('\n');
    }

    /// Where the transcript stands, to fold what follows later.
    pub fn mark(&self) -> usize {
        self.text.len()
    }

    /// Replaces the repetitions since `mark` with their first line and a digest.
    pub fn fold(&mut self, mark: usize, times: usize) {
        let folded = self.text.split_off(mark);
        if let Some(first) = folded.lines().next() {
            self.note(&format!("{first}\n  {times} times in all, digest {}", digest(&folded)));
        }
    }

    /// Drops all since `mark`.
    pub fn cut(&mut self, mark: usize) {
        self.text.truncate(mark);
    }

    /// From here on, the order of things is up to a race.
    pub fn race(&mut self, lanes: usize) {
        self.raced = true;
        self.note(&format!("{lanes} steps at once"));
    }

    /// The whole text.
    pub fn finish(self) -> String {
        self.text
    }

    fn items(&mut self, name: &str, items: &[Value]) -> Vec<String> {
        let mut shown: Vec<String> = items.iter().map(|item| self.render(name, item)).collect();
        if UNORDERED.contains(&name) {
            shown.sort();
        }
        if shown.len() > LIST_ITEMS {
            let middle = 2..shown.len() - 2;
            let summary = format!("<{} more, digest {}>", middle.len(), digest(&shown[middle.clone()].concat()));
            shown.splice(middle, [summary]);
        }
        shown
    }

    fn render(&mut self, name: &str, value: &Value) -> String {
        match value {
            Value::Array(items) => format!("[{}]", self.items(name, items).join(", ")),
            Value::Object(fields) => {
                let mut fields: Vec<_> = fields.iter().collect();
                fields.sort_by_key(|(name, _)| *name);
                let shown = fields.into_iter().fold(String::new(), |mut all, (name, value)| {
                    let _ = write!(all, ", {name}: {}", self.render(name, value));
                    all
                });
                format!("{{{}}}", shown.trim_start_matches(", "))
            }
            Value::String(text) => self.text(name, text),
            scalar => scalar.to_string(),
        }
    }

    fn text(&mut self, name: &str, text: &str) -> String {
        if matches!(name, "cursor" | "nextCursor" | "secret" | "token" | "url") {
            return format!("<{}>", name.trim_start_matches("next").to_lowercase());
        } else if let Ok(position) = text.parse::<Position>() {
            let count = self.positions.len();
            let ordinal = *self.positions.entry(position).or_insert(count + 1);
            return format!("<position {ordinal} of {}>", self.id(position.account));
        } else if let Ok(id) = text.parse() {
            return format!("<{}>", self.id(id));
        } else if text.parse::<Instant>().is_ok() {
            return "<instant>".into();
        }
        let text = self.without_ids(text);
        if text.len() > TEXT_BYTES && !matches!(name, "path" | "raw") || text.len() > 4 * TEXT_BYTES {
            format!("<{} bytes, digest {}>", text.len(), digest(&text))
        } else {
            // Only JSON's escapes are the same in every release of Rust.
            Value::from(text).to_string()
        }
    }

    fn id(&mut self, id: Id) -> &str {
        self.ids.entry(id).or_insert_with(|| {
            self.unnamed += 1;
            format!("id {}", self.unnamed)
        })
    }

    /// A path or a text may have IDs inside it.
    fn without_ids(&mut self, text: &str) -> String {
        const ID_BYTES: usize = 36;
        let (mut plain, mut done) = (String::new(), 0);
        for (dash, _) in text.match_indices('-') {
            if let Some(start) = dash.checked_sub(8).filter(|start| *start >= done)
                && let Some(Ok(id)) = text.get(start..start + ID_BYTES).map(str::parse)
            {
                let _ = write!(plain, "{}<{}>", &text[done..start], self.id(id));
                done = start + ID_BYTES;
            }
        }
        plain + &text[done..]
    }
}
