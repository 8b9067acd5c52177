//! Reading a request as a server must: anything unknown, misplaced or malformed is refused.

use std::fmt::Display;

use serde_json::{Map, Value};

use super::{Call, Op, Place, Refusal, Unknown};

impl Call {
    /// The call that a routed request makes. Its values are checked later, by [`Call::validate`].
    pub fn read(op: Op, id: Option<&str>, query: &str, body: &[u8]) -> Result<Self, Refusal> {
        let row = op.row();
        let input: Map<String, Value> = match body {
            [] => Map::new(),
            body => serde_json::from_slice(body).map_err(|error| {
                Refusal::invalid_input("wire.strict-input", format!("the body is not a JSON object: {error}"))
            })?,
        };
        let belongs = |name: &str, place, what| match row.input(name) {
            Some(input) if input.place != place => {
                Err(Refusal::invalid_input("wire.unknown-input", format!("`{name}` is not a {what} of {}", row.name)))
            }
            _ => Ok(()),
        };
        input.keys().try_for_each(|name| belongs(name, Place::Body, "body field"))?;
        let mut call = Self { op, input };
        for (name, value) in form_urlencoded::parse(query.as_bytes()) {
            belongs(&name, Place::Query, "query parameter")?;
            let number = (name == "limit").then(|| value.parse::<i64>().ok()).flatten();
            if call.input.insert(name.to_string(), number.map_or_else(|| value.into(), Value::from)).is_some() {
                return Err(call.invalid(&name, "given twice"));
            }
        }
        if let Some((segment, id)) = row.inputs_in(Place::Path).next().zip(id) {
            call.input.insert(segment.name.to_owned(), id.into());
        }
        Ok(call)
    }

    /// Holds its input against its row of the table.
    pub fn validate(&self) -> Result<(), Refusal> {
        let row = self.op.row();
        let mut required = row.inputs.iter().filter(|input| input.required).count();
        for (name, value) in &self.input {
            let Some(input) = row.input(name) else {
                let name: String = name.chars().take(100).collect();
                let unknown = Unknown::new("input", &name, row.inputs.iter().map(|input| input.name));
                return Err(Refusal::invalid_input("wire.unknown-input", unknown.to_string()));
            };
            let admitted = match value.as_str() {
                // A profile's limits apply after trimming.
                Some(text) if matches!(input.name, "name" | "description") => input.shape.admits(&text.trim().into()),
                _ => input.shape.admits(value),
            };
            if !admitted {
                return Err(self.invalid(name, format_args!("expected {}", input.shape.describe())));
            }
            required -= usize::from(input.required);
        }
        let missing = || row.inputs.iter().find(|input| input.required && !self.input.contains_key(input.name));
        (required > 0).then(missing).flatten().map_or(Ok(()), |input| Err(self.invalid(input.name, "missing")))
    }

    /// The refusal of a bad value for that input.
    pub(super) fn invalid(&self, name: &str, why: impl Display) -> Refusal {
        let keeps = match (self.op, name) {
            (_, "text" | "topic") => "post.text-limits",
            (Op::Create, "accountIds") => "create.participants",
            _ => "wire.strict-input",
        };
        Refusal::invalid_input(keeps, format!("`{name}`: {why}"))
    }
}
