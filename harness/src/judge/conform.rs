//! Holds raw JSON against a shape.

use serde_json::Value;

use super::quote;
use crate::contract::Shape;

/// The first place where a value lacks its shape, and the first field that the shape does not have.
#[derive(Debug, Default)]
pub struct Faults {
    /// What is missing or has the wrong form.
    pub malformed: Option<String>,
    /// What should not be there.
    pub extra: Option<String>,
}

/// The way from the top of a value to a place in it. It is spelled out only when something is wrong there.
#[derive(Clone, Copy)]
pub(super) enum Path<'a> {
    Top,
    Field(&'a Path<'a>, &'a str),
    Item(&'a Path<'a>, usize),
}

impl std::fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Top => f.write_str("the result"),
            Self::Field(Self::Top, name) => f.write_str(name),
            Self::Field(parent, name) => write!(f, "{parent}.{name}"),
            Self::Item(parent, index) => write!(f, "{parent}[{index}]"),
        }
    }
}

/// Checks `value`, and drops its undocumented fields, so that they can't break a later comparison as well.
pub fn conform(shape: &Shape, value: &mut Value) -> Faults {
    let mut faults = Faults::default();
    walk(shape, value, &Path::Top, &mut faults);
    faults
}

fn walk(shape: &Shape, value: &mut Value, path: &Path<'_>, faults: &mut Faults) {
    if let Some(case) = shape.case(value) {
        return walk(case, value, path, faults);
    } else if !shape.admits(value) {
        faults.malformed.get_or_insert_with(|| format!("{path}: expected {}, got {}", shape.describe(), quote(value)));
        return;
    }
    match (shape, value) {
        (Shape::Nullable(inner), value @ (Value::Object(_) | Value::Array(_))) => walk(inner, value, path, faults),
        (Shape::List(inner) | Shape::Set(inner, ..), Value::Array(items)) => {
            for (index, item) in items.iter_mut().enumerate() {
                walk(inner, item, &Path::Item(path, index), faults);
            }
        }
        (Shape::Object(fields) | Shape::Open(fields), Value::Object(object)) => {
            let (mut known, mut required) = (0, 0);
            for (name, value) in object.iter_mut() {
                if let Some(field) = fields.iter().find(|field| field.name == name) {
                    known += 1;
                    required += usize::from(field.required);
                    walk(&field.shape, value, &Path::Field(path, name), faults);
                } else if matches!(shape, Shape::Object(_)) {
                    faults
                        .extra
                        .get_or_insert_with(|| format!("{} is not a documented field", Path::Field(path, name)));
                }
            }
            let needed = || fields.iter().filter(|field| field.required);
            if required < needed().count()
                && let Some(field) = needed().find(|field| !object.contains_key(field.name))
            {
                let place = Path::Field(path, field.name);
                faults
                    .malformed
                    .get_or_insert_with(|| format!("{place} is missing; expected {}", field.shape.describe()));
            }
            if known < object.len() {
                object.retain(|name, _| fields.iter().any(|field| field.name == name));
            }
        }
        _ => {}
    }
}
