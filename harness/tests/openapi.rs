//! The OpenAPI document, held against what the mock really takes and answers.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::support::{Served, all_text, awconform};

fn document() -> Value {
    serde_json::from_slice(&awconform(["schema", "openapi"]).assert().success().get_output().stdout).expect("JSON")
}

/// Each operation, with its method and path.
fn operations(document: &Value) -> impl Iterator<Item = (String, &str, &Value)> {
    document["paths"].as_object().into_iter().flatten().flat_map(|(path, methods)| {
        let methods = methods.as_object().into_iter().flatten();
        methods.map(move |(method, operation)| (method.to_uppercase(), path.as_str(), operation))
    })
}

fn validator(document: &Value, schema: &Value) -> jsonschema::Validator {
    let whole = json!({ "allOf": [schema], "components": document["components"] });
    jsonschema::draft202012::new(&whole).expect("a valid schema")
}

#[test]
fn the_mock_serves_the_document_and_every_route_in_it() {
    let (mock, document) = (Served::start([]), document());
    assert_eq!(mock.request(None, "GET", "/openapi.json", None), (200, document.clone()));
    for (method, path, _) in operations(&document) {
        let made =
            mock.request(None, "POST", "/_conformance/workplaces", Some(&json!({ "accounts": [{ "handle": "a" }] })));
        let id = made.1["workplaceId"].as_str().expect("an ID");
        let target = regex_lite::Regex::new(r"\{\w+\}").expect("a pattern").replace_all(path, id);
        let (_, answer) = mock.request(Some("alice"), &method, &target, None);
        assert!(!answer.to_string().contains("no route"), "{method} {path}: {answer}");
    }
}

#[test]
fn what_the_scenarios_send_and_get_fits_the_document() {
    let (folder, document) = (tempfile::tempdir().expect("a folder"), document());
    let filters = [
        "wire/shape",
        "wake/endpoint-lifecycle",
        "wake/test-wake",
        "accounts/directory",
        "ack/batch-through",
        "list/latest",
        "auth/status-follows",
    ];
    awconform(["run", "--record"]).arg(folder.path()).args(filters).assert().success();
    let events = all_text(&folder.path().join("events"));
    let exchanges =
        events.lines().filter_map(|line| serde_json::from_str::<Value>(line).ok()?.get("exchange").cloned());
    let exchanges: Vec<Value> = exchanges.collect();
    let mut unseen = BTreeSet::new();
    for (method, path, operation) in operations(&document).filter(|(_, path, _)| path.starts_with("/v1")) {
        let pattern = regex_lite::Regex::new(r"\{\w+\}").expect("a pattern").replace_all(path, "[0-9a-f-]{36}");
        let route = regex_lite::Regex::new(&format!(r"^{pattern}(\?|$)")).expect("a pattern");
        let (status, response) = operation["responses"].as_object().and_then(|it| it.iter().next()).expect("a success");
        let fitting =
            |it: &&Value| it["method"] == *method && it["target"].as_str().is_some_and(|it| route.is_match(it));
        let successes =
            exchanges.iter().filter(fitting).filter(|it| it["response"]["status"].as_u64() == status.parse().ok());
        let successes: Vec<&Value> = successes.collect();
        unseen.extend(successes.is_empty().then(|| format!("{method} {path}")));
        for (part, place) in [(&operation["requestBody"], "/request"), (response, "/response/body")] {
            let Some(schema) = part.pointer("/content/application~1json/schema") else { continue };
            let validator = validator(&document, schema);
            for exchange in &successes {
                let body = exchange.pointer(place).and_then(Value::as_str).expect("a body");
                let body: Value = serde_json::from_str(body).expect("JSON");
                assert_eq!(validator.validate(&body).map_err(|error| error.to_string()), Ok(()), "{method} {path}");
            }
        }
    }
    assert_eq!(unseen, BTreeSet::new());
}

#[test]
fn a_sequence_is_canonical_and_fits_63_bits() {
    let validator = validator(&document(), &json!({ "$ref": "#/components/schemas/Sequence" }));
    let largest = i64::MAX as u128;
    let steps = (0..20).map(|digits| 10_u128.pow(digits));
    for number in steps.flat_map(|step| [step - 1, step, largest.saturating_sub(step), largest + step]).chain([largest])
    {
        assert_eq!(validator.is_valid(&json!(number.to_string())), number <= largest, "{number}");
    }
    for odd in [json!("01"), json!("-1"), json!("1.0"), json!(""), json!(1)] {
        assert!(!validator.is_valid(&odd), "{odd}");
    }
}
