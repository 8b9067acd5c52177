//! The JSON Schema of scenario and fixture files, for editors.

use serde_json::{Map, Value, json};

use super::Requirement;
use super::grammar::{self, Key, Takes};
use crate::contract::{Capability, Op, Shape};

/// The schema, offering the requirements of this catalogue.
pub fn schema(catalogue: &[Requirement]) -> Value {
    let mut step = properties(&[grammar::STEP, grammar::CLAIM, grammar::ACTIONS].concat());
    for row in Op::table() {
        let mut inputs = properties(if row.op.paging().is_some() { grammar::PAGING } else { &[] });
        for input in row.inputs {
            let words = if let Shape::Word(words) | Shape::Words(words) = input.shape { words } else { &[] };
            inputs.insert(input.step.into(), json!({"description": input.shape.describe(), "examples": words}));
        }
        let required = row.inputs.iter().filter(|input| input.required && input.name != "operationId");
        step.insert(
            row.step.into(),
            mapping(row.summary, inputs, &required.map(|input| input.step).collect::<Vec<_>>()),
        );
    }
    for row in grammar::AIDS {
        let inputs = row.required.iter().chain(row.optional).map(|name| ((*name).to_owned(), json!({})));
        step.insert(row.name.into(), mapping(row.about, inputs.collect(), row.required));
    }
    let mut schema = mapping("A scenario or a fixture", properties(grammar::FILE), &["title"]);
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "awconform scenario".into();
    schema["definitions"] = json!({
        "step": mapping("One action, and what is claimed of it", step, &[]),
        "claim": mapping("What must hold, and the requirement that says so", properties(grammar::CLAIM), &[]),
        "account": mapping("An account", properties(grammar::ACCOUNT), &[]),
        "requirement": {"type": "string", "examples": catalogue.iter().map(|it| &it.id).collect::<Vec<_>>()},
    });
    schema
}

/// A mapping with only these keys. One that needs none of them may be left empty.
fn mapping(about: &str, properties: Map<String, Value>, required: &[&str]) -> Value {
    let kind = if required.is_empty() { json!(["object", "null"]) } else { json!("object") };
    json!({"description": about, "type": kind, "properties": properties, "required": required, "additionalProperties": false})
}

fn properties(keys: &[Key]) -> Map<String, Value> {
    let defined = |name: &str| json!({"$ref": format!("#/definitions/{name}")});
    let property = |key: &Key| {
        let mut schema = match key.takes {
            Takes::Any => json!({}),
            Takes::Text => json!({"type": "string"}),
            Takes::Flag => json!({"type": "boolean"}),
            Takes::Count => json!({"type": "integer", "minimum": 1}),
            Takes::Often(words) => json!({"examples": words}),
            Takes::Requirement => json!({"allOf": [defined("requirement")]}),
            Takes::Capabilities => json!({"type": "array", "items": {"enum": Capability::ALL.map(|row| row.1)}}),
            Takes::Accounts => json!({"type": "object", "additionalProperties": defined("account")}),
            Takes::Steps => json!({"type": "array", "items": defined("step")}),
            Takes::Mapping(groups) => mapping(key.about, properties(&groups.concat()), &[]),
            Takes::Mappings(groups) => {
                json!({"type": "array", "items": mapping(key.about, properties(&groups.concat()), &[])})
            }
            Takes::Claims => json!({"type": "array", "items": defined("claim")}),
        };
        schema["description"] = key.about.into();
        (key.name.to_owned(), schema)
    };
    keys.iter().map(property).collect()
}
