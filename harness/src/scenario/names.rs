//! The values that a running scenario has named, and the IDs that it draws.

use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use serde_json::Value;
use sha2::{Digest, Sha256};

use super::template::{Function, Reference, Template};
use crate::contract::{Id, Position};

/// Bytes of a text, or items of a list, that a scenario computes.
const COMPUTED: usize = 8 << 20;
/// The first bytes of each `$fresh` ID, by which a driver knows that it names nobody's data.
const FRESH: [u8; 4] = [0xf4, 0xe5, 0x40, 0x00];

/// The names of one lane of a scenario. All that it draws follows from its salt.
#[derive(Debug)]
pub struct Names {
    values: HashMap<String, Arc<Value>>,
    salt: Arc<str>,
    /// Tells this lane's draws from those of every other.
    stream: String,
    drawn: AtomicU64,
}

/// Whether `$fresh` made this ID.
pub fn is_fresh(id: Id) -> bool {
    id.to_string().starts_with(&hex::encode(FRESH))
}

impl Names {
    /// No names yet.
    pub fn new(salt: &str) -> Self {
        Self { values: HashMap::new(), salt: salt.into(), stream: String::new(), drawn: AtomicU64::new(0) }
    }

    /// The same names, for a lane that starts here.
    pub fn branch(&self) -> Self {
        Self { values: self.values.clone(), salt: self.salt.clone(), stream: self.draw(), drawn: AtomicU64::new(0) }
    }

    /// Takes over what these lanes saved after they branched off.
    pub fn merge(&mut self, lanes: impl IntoIterator<Item = Self>) {
        let unchanged =
            |name: &String, value: &Arc<Value>| self.values.get(name).is_some_and(|old| Arc::ptr_eq(old, value));
        let saved = lanes.into_iter().flat_map(|lane| lane.values).filter(|(name, value)| !unchanged(name, value));
        let saved: Vec<_> = saved.collect();
        self.values.extend(saved);
    }

    /// Names a value.
    pub fn set(&mut self, name: &str, value: Value) {
        self.share(name, Arc::new(value));
    }

    /// Names a value that its caller still needs.
    pub fn share(&mut self, name: &str, value: Arc<Value>) {
        self.values.insert(name.to_owned(), value);
    }

    /// Every name, with its value, in no order.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.values.iter().map(|(name, value)| (name.as_str(), &**value))
    }

    /// The operation ID with this name, or a new one.
    pub fn operation(&self, name: Option<&str>) -> Id {
        Id::from_random(self.hash(&name.map_or_else(|| self.draw(), |name| format!("operation {name}"))))
    }

    fn fresh(&self) -> Id {
        let mut bytes = self.hash(&self.draw());
        bytes[..FRESH.len()].copy_from_slice(&FRESH);
        Id::from_random(bytes)
    }

    fn draw(&self) -> String {
        format!("{}/{}", self.stream, self.drawn.fetch_add(1, Ordering::Relaxed))
    }

    fn hash(&self, label: &str) -> [u8; 16] {
        let digest = Sha256::new().chain_update(self.salt.as_bytes()).chain_update([0]).chain_update(label).finalize();
        std::array::from_fn(|index| digest[index])
    }

    /// The value of a template, or why it has none.
    pub fn resolve(&self, template: &Template) -> Result<Value, String> {
        Ok(match template {
            Template::Literal(value) => value.clone(),
            Template::Saved(reference) | Template::Spread(reference) => self.follow(reference)?,
            Template::Text(parts) => join_texts(&self.resolve_all(parts)?)?,
            Template::List(items) => Value::Array(self.resolve_all(items)?),
            Template::Map(pairs) => {
                let pair = |(key, value): &(String, Template)| Ok((key.clone(), self.resolve(value)?));
                Value::Object(pairs.iter().map(pair).collect::<Result<_, String>>()?)
            }
            Template::Apply(function, arguments) => apply(*function, &self.resolve_all(arguments)?)?,
        })
    }

    /// The values of several templates, with spreads spread out.
    pub fn resolve_all(&self, templates: &[Template]) -> Result<Vec<Value>, String> {
        let mut values = Vec::with_capacity(templates.len());
        for template in templates {
            match (template, self.resolve(template)?) {
                (Template::Spread(_), Value::Array(items)) => values.extend(items),
                (Template::Spread(reference), _) => return Err(format!("`{reference}` is not a list")),
                (_, value) => values.push(value),
            }
        }
        Ok(values)
    }

    fn follow(&self, reference: &Reference) -> Result<Value, String> {
        match self.values.get(&reference.name) {
            None if reference.name == "fresh" => Ok(self.fresh().to_string().into()),
            root => root
                .and_then(|root| descend(root, &reference.path))
                .ok_or_else(|| format!("`{reference}` has no value")),
        }
    }
}

fn descend(value: &Value, path: &[String]) -> Option<Value> {
    let Some((part, rest)) = path.split_first() else { return Some(value.clone()) };
    let Value::Array(items) = value else { return descend(value.get(part)?, rest) };
    let index = |text: &str| match text.parse::<isize>().ok()? {
        back @ ..0 => items.len().checked_add_signed(back),
        forward => Some(forward.unsigned_abs()),
    };
    if part == "*" {
        items.iter().map(|item| descend(item, rest)).collect()
    } else if let Some((from, to)) = part.split_once("..") {
        let to = if to.is_empty() { items.len() } else { index(to)? };
        descend(&items.get(index(from)?..to)?.into(), rest)
    } else {
        descend(items.get(index(part)?)?, rest)
    }
}

/// A string as it is, and anything else as JSON.
pub fn text_of(value: &Value) -> std::borrow::Cow<'_, str> {
    value.as_str().map_or_else(|| value.to_string().into(), Into::into)
}

fn within_limit(size: usize) -> Result<(), String> {
    if size > COMPUTED { Err(format!("a computed value is larger than {} MiB", COMPUTED >> 20)) } else { Ok(()) }
}

fn join_texts(parts: &[Value]) -> Result<Value, String> {
    let text: String = parts.iter().map(text_of).collect();
    within_limit(text.len()).map(|()| text.into())
}

fn apply(function: Function, arguments: &[Value]) -> Result<Value, String> {
    let number = |value: &Value| text_of(value).parse::<i128>().map_err(|_| format!("{value} is not a whole number"));
    match (function, arguments) {
        (Function::Repeat, [text, times]) => {
            let (text, times) = (text_of(text), usize::try_from(number(times)?).map_err(|_| "`times` is negative")?);
            within_limit(text.len().saturating_mul(times)).map(|()| text.repeat(times).into())
        }
        (Function::Upper, [text]) => Ok(text_of(text).to_uppercase().into()),
        (Function::Join, lists) if lists.iter().all(Value::is_array) => {
            Ok(lists.iter().filter_map(Value::as_array).flatten().cloned().collect())
        }
        (Function::Join, texts) => join_texts(texts),
        (Function::Plus, [base, by]) => {
            let by = number(by)?;
            let out_of_range = |_| format!("{base} plus {by} is out of range");
            if let Ok(position) = text_of(base).parse::<Position>() {
                let number = u64::try_from(by.saturating_add(position.number.into())).map_err(out_of_range)?;
                return Ok(Position { number, ..position }.to_string().into());
            }
            let sum = number(base)?.saturating_add(by);
            Ok(if base.is_string() { sum.to_string().into() } else { i64::try_from(sum).map_err(out_of_range)?.into() })
        }
        _ => Err("`plus` takes a list of two values".into()),
    }
}
