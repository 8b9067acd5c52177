//! Replaces what was already on the server, as it is captured. Count, order, form and size stay, since they are judged.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};

use bytes::Bytes;
use serde_json::Value;

use super::guard::Own;
use crate::contract::Id;

/// Fields whose values are the protocol's own words and numbers. So are the instants, whose names end in `At`.
const STRUCTURAL: [&str; 16] = [
    "cleanup",
    "departureKind",
    "joinedSequence",
    "kind",
    "lastError",
    "latestSequence",
    "nextAfter",
    "periodEnd",
    "periodStart",
    "position",
    "reason",
    "role",
    "sequence",
    "state",
    "storageLimit",
    "workplaceState",
];
/// A shorter cursor can hold no ID or text, and two of them could get the same pseudonym.
const TELLING_CURSOR: usize = 16;

/// One scenario's pseudonyms. They follow from a random key that is never stored.
#[derive(Debug, Default)]
pub(super) struct Pseudonyms {
    key: RandomState,
    /// The real ID or cursor behind each pseudonym, for reads that send one back.
    real: HashMap<String, String>,
}

impl Pseudonyms {
    /// A successful response's body, with all that is not the scenario's own replaced.
    pub fn hide(&mut self, body: &Bytes, own: &mut Own) -> Bytes {
        let Ok(mut json) = serde_json::from_slice(body) else {
            return self.scramble(&String::from_utf8_lossy(body)).into();
        };
        if !self.walk("", &mut json, false, own) {
            return body.clone();
        }
        let mut hidden = json.to_string().into_bytes();
        hidden.resize(hidden.len().max(body.len()), b' ');
        hidden.into()
    }

    /// Whether this ID has been seen among what was already there.
    pub fn has_hidden(&self, id: Id) -> bool {
        self.real.values().any(|real| real.parse() == Ok(id))
    }

    /// The target of a read, with the real value for each pseudonym.
    pub fn reveal(&self, target: &str) -> String {
        let real = |text: &str| self.real.get(text).map_or(text, String::as_str).to_owned();
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let path = path.split('/').map(real).collect::<Vec<_>>().join("/");
        let pairs = || form_urlencoded::parse(query.as_bytes());
        if !pairs().any(|(_, value)| self.real.contains_key(&*value)) {
            return format!("{path}{}", &target[target.find('?').unwrap_or(target.len())..]);
        }
        let pairs = pairs().map(|(name, value)| (name, real(&value)));
        format!("{path}?{}", form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish())
    }

    /// Says whether it replaced anything. `inside` is true within a row about one of the scenario's conversations.
    fn walk(&mut self, name: &str, value: &mut Value, inside: bool, own: &mut Own) -> bool {
        match value {
            Value::Array(items) => items.iter_mut().fold(false, |any, item| self.walk(name, item, inside, own) | any),
            Value::Object(fields) => {
                let id = |value: Option<&Value>| value?.as_str()?.parse::<Id>().ok();
                let subject = fields.get("subject").and_then(|subject| subject.get("id"));
                let about = fields.get("conversationId").or(subject);
                let inside = match about {
                    Some(_) => id(about).is_some_and(|id| own.conversations.contains(&id)),
                    None if fields.contains_key("secret") => false,
                    None => inside || id(fields.get("id")).is_some_and(|id| own.others.contains(&id)),
                };
                own.others.extend(id(fields.get("id")).filter(|_| inside && subject.is_some()));
                fields.iter_mut().fold(false, |any, (name, value)| self.walk(name, value, inside, own) | any)
            }
            Value::String(text) => self.pseudonym(name, text, inside, own).map(|pseudonym| *text = pseudonym).is_some(),
            _ => false,
        }
    }

    fn pseudonym(&mut self, name: &str, text: &str, inside: bool, own: &Own) -> Option<String> {
        let id = text.parse::<Id>().ok();
        let pseudonym = match (name, id) {
            _ if STRUCTURAL.contains(&name) || name.ends_with("At") || name == "secret" => return None,
            ("name" | "description", _) => return (!own.texts.contains(text)).then(|| self.scramble(text)),
            ("workplaceId" | "revision" | "testId", _) => return None,
            ("nextCursor", _) if text.len() < TELLING_CURSOR => return None,
            ("nextCursor", _) => self.scramble(text),
            _ if inside => return None,
            (_, Some(id)) if own.accounts.contains(&id) || own.conversations.contains(&id) => return None,
            (_, Some(id)) => Id::from_random(self.draws(&id.to_string()).u128(..).to_le_bytes()).to_string(),
            (_, None) => return Some(self.scramble(text)),
        };
        self.real.insert(pseudonym.clone(), text.to_owned());
        Some(pseudonym)
    }

    /// Other letters and digits, each as wide as the one it replaces. Equal texts stay equal.
    fn scramble(&self, text: &str) -> String {
        let mut draws = self.draws(text);
        let replace = |it: char| match it.len_utf8() {
            1 if it.is_ascii_digit() => draws.digit(10),
            1 if it.is_ascii_alphabetic() => draws.lowercase(),
            1 => it,
            2 => draws.char('а'..='я'),
            3 => draws.char('ぁ'..='ん'),
            _ => draws.char('😀'..='🙏'),
        };
        text.chars().map(replace).collect()
    }

    fn draws(&self, text: &str) -> fastrand::Rng {
        fastrand::Rng::with_seed(self.key.hash_one(text))
    }
}
