//! A generated scenario, on its way to being text.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};
use serde_json::{Map, Value, json};

use super::moves::{ADMIN, CROWD, CROWD_SIZE, HUMAN, Move, NAMELESS, OWNER, STRANGER};
use super::yaml;
use crate::scenario::Requirement;

/// Moves, with the steps that the model made of them.
#[derive(Debug, Clone, Default)]
pub struct Script {
    pub moves: Vec<Move>,
    pub accounts: Vec<&'static str>,
    /// Each with the index of its move.
    pub steps: Vec<(usize, Step)>,
}

/// A step, with its claims apart. The first claim is the one that a wrong outcome breaks.
#[derive(Debug, Clone, Default)]
pub struct Step {
    pub keys: Map<String, Value>,
    pub claims: Vec<Claim>,
}

/// What must hold of a step.
#[derive(Debug, Clone)]
pub struct Claim {
    pub requirement: String,
    /// Whether the step only relies on it.
    pub given: bool,
    /// Such as `expect` and `notifies`.
    pub keys: Map<String, Value>,
}

/// The fields of a JSON object.
pub fn fields(object: Value) -> Map<String, Value> {
    if let Value::Object(fields) = object { fields } else { Map::new() }
}

impl Step {
    /// A step with the keys of this object.
    pub fn new(keys: Value) -> Self {
        Self { keys: fields(keys), claims: Vec::new() }
    }

    /// The same step with this key too.
    pub fn with(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.keys.insert(key.to_owned(), value.into());
        self
    }

    /// The same step, for which a refusal will do if `lenient`.
    pub fn may_refuse(self, lenient: bool) -> Self {
        if lenient { self.with("may_refuse", true) } else { self }
    }

    /// The same step with one more claim, which has the keys of this object.
    pub fn claim(mut self, requirement: &str, keys: Value) -> Self {
        self.claims.push(Claim { requirement: requirement.to_owned(), given: false, keys: fields(keys) });
        self
    }

    /// The same step with a claim on its result.
    pub fn expect(self, requirement: &str, matcher: impl Into<Value>) -> Self {
        self.claim(requirement, json!({ "expect": matcher.into() }))
    }

    /// The same step, which must succeed.
    pub fn succeeds(self, requirement: &str) -> Self {
        self.claim(requirement, Value::Null)
    }

    /// The same step with a claim about these items, if there are any.
    pub fn claim_of<T>(self, items: Vec<T>, requirement: &str, keys: impl FnOnce(Vec<T>) -> Value) -> Self {
        if items.is_empty() { self } else { self.claim(requirement, keys(items)) }
    }
}

impl Claim {
    fn refuses(&self) -> bool {
        self.keys.get("expect").and_then(Value::as_str).is_some_and(|expected| expected.starts_with("refused"))
    }

    fn into_fields(mut self) -> Map<String, Value> {
        self.keys.insert(if self.given { "given" } else { "proves" }.to_owned(), self.requirement.into());
        self.keys
    }
}

impl From<Step> for Value {
    fn from(Step { mut keys, claims }: Step) -> Self {
        let mut claims = claims.into_iter().map(Claim::into_fields);
        keys.extend(claims.next().unwrap_or_default());
        if claims.len() > 0 {
            keys.insert("also".to_owned(), claims.map(Value::from).collect());
        }
        keys.into()
    }
}

impl Script {
    /// The scenario's text.
    pub fn text(&self, title: &str) -> String {
        let accounts: Map<String, Value> = self.accounts.iter().map(|it| ((*it).to_owned(), account(it))).collect();
        let steps: Vec<Value> = self.steps.iter().map(|(_, step)| step.clone().into()).collect();
        yaml::document(&fields(json!({ "title": title, "accounts": accounts, "steps": steps })))
    }

    /// Whether any of its moves races.
    pub fn races(&self) -> bool {
        self.moves.iter().any(Move::races)
    }

    /// Drops all that comes after the step with this number, from 1.
    pub fn end_at(&mut self, step: usize) {
        self.steps.truncate(step);
        self.moves.truncate(self.steps.last().map_or(0, |(index, _)| index + 1));
    }

    /// The same steps as mere set-up for the last one, which claims only that requirement.
    pub fn focused_on(&self, requirement: &str) -> Self {
        let mut script = self.clone();
        let Some(((_, last), earlier)) = script.steps.split_last_mut() else { return script };
        for (_, step) in earlier {
            step.claims.retain(Claim::refuses);
            step.claims.iter_mut().for_each(|claim| claim.given = true);
        }
        if !last.claims.iter().any(|claim| claim.requirement == requirement) {
            // A standing check found it, so the step need only be made.
            let refusal = last.claims.iter().find(|claim| claim.refuses());
            let keys = refusal.map(|claim| claim.keys.clone()).unwrap_or_default();
            last.claims.push(Claim { requirement: requirement.to_owned(), given: false, keys });
        }
        last.claims.retain(|claim| claim.requirement == requirement);
        if last.claims.iter().any(|claim| !claim.keys.is_empty()) {
            last.claims.retain(|claim| !claim.keys.is_empty());
        }
        script
    }

    /// The text for people: it saves only what it uses, and its names count from one.
    pub fn readable(&self, broken: &Requirement) -> String {
        static NAME: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\b([a-z]+)_[0-9]+\b").expect("the pattern is valid"));
        let whole = self.text("");
        let mut uses: HashMap<&str, usize> = HashMap::new();
        NAME.find_iter(&whole).for_each(|name| *uses.entry(name.as_str()).or_default() += 1);
        let idle = |name: &Value| name.as_str().is_some_and(|name| uses.get(name) == Some(&1));
        let mut script = self.clone();
        for (_, step) in &mut script.steps {
            step.keys.retain(|key, value| key != "save" || !idle(value));
            for input in step.keys.values_mut().filter_map(Value::as_object_mut) {
                input.retain(|key, value| key != "operation" || !idle(value));
            }
        }
        let text = script.text(broken.rule.trim_end_matches('.'));
        let mut met: HashMap<String, Vec<String>> = HashMap::new();
        let renamed = NAME.replace_all(&text, |name: &Captures<'_>| {
            let alike = met.entry(name[1].to_owned()).or_default();
            if !alike.iter().any(|known| *known == name[0]) {
                alike.push(name[0].to_owned());
            }
            match alike.iter().position(|known| *known == name[0]) {
                Some(index @ 1..) => format!("{}{}", &name[1], index + 1),
                _ => name[1].to_owned(),
            }
        });
        format!("# Found by `awconform explore`. Its last step breaks {}.\n{renamed}", broken.id)
    }
}

fn account(handle: &str) -> Value {
    match handle {
        ADMIN => json!({ "role": "admin" }),
        OWNER => json!({ "role": "owner" }),
        HUMAN => json!({ "kind": "human" }),
        NAMELESS => json!({ "name": null }),
        STRANGER => json!({ "role": "admin", "workplace": "other" }),
        CROWD => json!({ "count": CROWD_SIZE }),
        _ => json!({}),
    }
}
