//! An operation with its input, and the HTTP request that carries it.

use bytes::Bytes;
use http::Method;
use serde_json::{Map, Value};

use super::{Op, Place};

/// An operation and its input, by wire name. The input is not validated: a scenario may send a bad one.
#[derive(Debug, Clone, PartialEq)]
pub struct Call {
    /// The operation.
    pub op: Op,
    /// Its path, query and body inputs together, as an adapter gets them.
    pub input: Map<String, Value>,
}

/// An HTTP request, less its origin and its key.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Request {
    /// Its method.
    pub method: Method,
    /// Its path and query.
    pub target: String,
    /// Its body; empty for none.
    pub body: Bytes,
}

impl Call {
    /// That operation, with no input yet.
    pub fn new(op: Op) -> Self {
        Self { op, input: Map::new() }
    }

    /// The same call with this input too.
    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.input.insert(name.to_owned(), value.into());
        self
    }

    /// The input of that name, if it is a string.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.input.get(name)?.as_str()
    }

    /// The input of that name, if it is a string that parses.
    pub fn parsed<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.text(name)?.parse().ok()
    }

    /// Its JSON body, if the operation has one.
    pub fn body(&self) -> Option<Map<String, Value>> {
        let mut fields = self.op.row().inputs_in(Place::Body).peekable();
        fields.peek()?;
        Some(fields.filter_map(|field| Some((field.name.to_owned(), self.input.get(field.name)?.clone()))).collect())
    }

    /// The request that carries it.
    pub fn request(&self) -> Request {
        let row = self.op.row();
        let given = |place| {
            row.inputs_in(place).filter_map(|input| {
                let value = self.input.get(input.name)?;
                Some((input.name, value.as_str().map_or_else(|| value.to_string(), str::to_owned)))
            })
        };
        let mut target = row.path.to_owned();
        for (name, value) in given(Place::Path) {
            let segment: String = form_urlencoded::byte_serialize(value.as_bytes()).collect();
            target = target.replace(&format!("{{{name}}}"), &segment.replace('+', "%20"));
        }
        let query = form_urlencoded::Serializer::new(String::new()).extend_pairs(given(Place::Query)).finish();
        if !query.is_empty() {
            target = format!("{target}?{query}");
        }
        let body = self.body().map(|body| Value::Object(body).to_string().into()).unwrap_or_default();
        Request { method: row.method.clone(), target, body }
    }

    /// The call that a request makes, if its route is in the table. Unknown and malformed inputs are kept.
    pub fn of(method: &str, target: &str, body: &[u8]) -> Option<Self> {
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let (op, id) = Op::route(method, path)?;
        let mut input: Map<String, Value> = serde_json::from_slice(body).unwrap_or_default();
        for (name, value) in form_urlencoded::parse(query.as_bytes()) {
            let number = (name == "limit").then(|| value.parse::<i64>().ok()).flatten();
            input.insert(name.into_owned(), number.map_or_else(|| value.into(), Value::from));
        }
        if let Some((segment, id)) = op.row().inputs_in(Place::Path).next().zip(id) {
            input.insert(segment.name.to_owned(), id.into());
        }
        Some(Self { op, input })
    }
}
