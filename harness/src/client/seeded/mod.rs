//! Seeded defects and legal variants of the reference client, chosen with `--seeded NAME,…`.
//!
//! Each is a layer around the clean client, which knows nothing of them.

mod defects;
mod variants;

use serde_json::Value;

use super::Failure;
use super::layers::{Layer, Layers};
use crate::contract::{Shape, Unknown};

/// The name that stands for every variant at once.
pub const ALL_VARIANTS: &str = "all-variants";

/// One way to differ from the reference client.
pub struct Seeded {
    /// Its name.
    pub name: &'static str,
    /// The requirement that it breaks; none for a legal variant.
    pub breaks: Option<&'static str>,
    /// What it does.
    pub summary: &'static str,
    /// Whether it shows only in scenarios that wait in real time.
    pub slow: bool,
    layer: Layer,
}

impl Seeded {
    /// Every defect, then every variant.
    pub fn all() -> impl Iterator<Item = &'static Self> {
        defects::DEFECTS.iter().chain(variants::VARIANTS)
    }

    const fn variant(name: &'static str, summary: &'static str, layer: Layer) -> Self {
        Self { name, breaks: None, summary, slow: false, layer }
    }

    const fn defect(name: &'static str, breaks: &'static str, summary: &'static str, layer: Layer) -> Self {
        Self { name, breaks: Some(breaks), summary, slow: false, layer }
    }

    const fn slow(self) -> Self {
        Self { slow: true, ..self }
    }

    fn is_named(&self, name: &str) -> bool {
        self.name == name || name == ALL_VARIANTS && self.breaks.is_none()
    }
}

/// The layers with these names.
pub(super) fn layers<'a>(names: impl Iterator<Item = &'a String>) -> Result<Layers, Failure> {
    let mut layers = Layers::default();
    for name in names {
        if !Seeded::all().any(|seeded| seeded.is_named(name)) {
            let known = Seeded::all().map(|seeded| seeded.name);
            return Err(Failure::local("usage", Unknown::new("defect or variant", name, known)));
        }
        Seeded::all().filter(|seeded| seeded.is_named(name)).for_each(|seeded| layers.add(seeded.layer));
    }
    Ok(layers)
}

/// The value, after `edit` has seen each object in it.
fn with_objects(mut value: Value, edit: fn(&mut serde_json::Map<String, Value>)) -> Value {
    value.as_object_mut().map(edit);
    let children: Vec<&mut Value> = match &mut value {
        Value::Object(fields) => fields.values_mut().collect(),
        Value::Array(items) => items.iter_mut().collect(),
        _ => Vec::new(),
    };
    children.into_iter().for_each(|child| *child = with_objects(child.take(), edit));
    value
}

/// The value less the fields that its shape does not know.
fn known_part(shape: &Shape, value: &Value) -> Value {
    use Shape::{List, Nullable, Object, OneOf, Open, Set};
    match (shape, value) {
        (Nullable(inner), _) => known_part(inner, value),
        (OneOf(_), _) => shape.case(value).map_or_else(|| value.clone(), |case| known_part(case, value)),
        (List(item) | Set(item, ..), Value::Array(items)) => items.iter().map(|it| known_part(item, it)).collect(),
        (Object(fields) | Open(fields), Value::Object(given)) => {
            fields.iter().filter_map(|it| Some((it.name, known_part(&it.shape, given.get(it.name)?)))).collect()
        }
        _ => value.clone(),
    }
}
