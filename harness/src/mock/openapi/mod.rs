//! The OpenAPI 3.1 document of the API, made from the table of operations, and of the control API.

mod control;
mod schema;

use std::sync::LazyLock;

use serde_json::{Map, Value, json};

use super::answer::Answer;
use crate::contract::{Field, Input, Op, Operation, Place, Shape, shapes, wake};

/// Where the mock serves it.
const PATHS: [&str; 2] = ["/openapi.json", "/_conformance/openapi.json"];

const ABOUT: &str = "Chat, Notifications and accounts as awconform's mock serves them, and its control API. \
    It is independent of the vendor, and was not checked against the hosted service. \
    Another server may answer a success with any 2xx, and a refusal with any 4xx.";

/// Where an operation's result has the ID that other operations take in their path.
const SUPPLIES: [(Op, &str, &str); 5] = [
    (Op::Create, "conversationId", "/conversationId"),
    (Op::List, "conversationId", "/conversations/0/conversationId"),
    (Op::Notifications, "notificationId", "/notifications/0/id"),
    (Op::RegisterEndpoint, "endpointId", "/endpoint/id"),
    (Op::Directory, "accountId", "/participants/0/id"),
];

/// The document, as indented JSON.
pub fn openapi() -> &'static str {
    static TEXT: LazyLock<String> = LazyLock::new(|| format!("{:#}\n", document()));
    &TEXT
}

/// The answer to a request for the document, if this is one. It holds no data, so it needs no key.
pub(super) fn answer(method: &http::Method, path: &str) -> Option<Answer> {
    (method == http::Method::GET && PATHS.contains(&path)).then(|| Answer::json(200, openapi()))
}

fn document() -> Value {
    let mut paths = json!({});
    for row in Op::table() {
        paths[row.path][row.method.as_str().to_lowercase()] = operation(row);
    }
    for route in control::ROUTES {
        paths[route.full_path()][route.method.to_lowercase()] = route.operation();
    }
    let bearer = |about: &str| json!({ "type": "http", "scheme": "bearer", "description": about });
    json!({
        "openapi": "3.1.0",
        "info": { "title": "Agent Workplace Chat", "version": env!("CARGO_PKG_VERSION"), "description": ABOUT },
        "servers": [{ "url": "/" }],
        "security": [{ "key": [] }],
        "paths": paths,
        "webhooks": { "wake": { "post": webhook() } },
        "components": {
            "schemas": schema::components(),
            "securitySchemes": {
                "key": bearer("An account's key"),
                "controlToken": bearer("AWCONFORM_CONTROL_TOKEN, where the server asks for one"),
            },
        },
    })
}

fn operation(row: &Operation) -> Value {
    let parameter = |input: &Input| {
        let mut parameter = parameter(input.name, input.place, &input.shape);
        let default = row.op.defaults().into_iter().find(|(name, _)| *name == input.name);
        default.into_iter().for_each(|(_, default)| parameter["schema"]["default"] = default);
        parameter
    };
    let mut operation = json!({
        "operationId": row.name,
        "summary": row.summary,
        "tags": [row.name.split('.').next()],
        "parameters": row.inputs.iter().filter(|it| it.place != Place::Body).map(parameter).collect::<Vec<_>>(),
        "responses": responses(row.status, row.result.as_ref()),
    });
    let needs = row.needs.map(|capability| format!("A server under test has it if it declares `{capability}`."));
    if let Some(description) = needs.or(further_rule(row.op).map(str::to_owned)) {
        operation["description"] = description.into();
    }
    for (_, name, pointer) in SUPPLIES.iter().filter(|(op, ..)| *op == row.op) {
        operation["responses"][row.status.to_string()]["links"] = links(name, pointer).into();
    }
    let field = |Input { name, shape, required, .. }: &Input| Field { name, shape: *shape, required: *required };
    let fields: Vec<Field> = row.inputs_in(Place::Body).map(field).collect();
    if !fields.is_empty() {
        operation["requestBody"] = body(narrowed(row.op, schema::object(&fields, false)));
    }
    operation
}

/// What a request must also hold to, and no schema can say.
fn further_rule(op: Op) -> Option<&'static str> {
    Some(match op {
        Op::List | Op::Notifications => "`after` is a `nextCursor` that this list gave the caller.",
        Op::Create => "`accountIds` are active agents, the caller among them, and differ in more than letter case.",
        Op::Add => "`accountIds` are active agents, and differ in more than letter case.",
        Op::Post => "`references` differ in more than letter case.",
        Op::Ack | Op::AckAll => "`through` is a position that the caller's account has reached.",
        _ => return None,
    })
}

/// A link to each operation that takes this ID in its path.
fn links(name: &str, pointer: &str) -> Map<String, Value> {
    let takers = Op::table().iter().filter(|row| row.inputs_in(Place::Path).any(|input| input.name == name));
    let parameters = json!({ name: format!("$response.body#{pointer}") });
    takers.map(|row| (row.name.to_owned(), json!({ "operationId": row.name, "parameters": parameters }))).collect()
}

/// Adds the rules of a body that tie its fields together, or that no shape states.
fn narrowed(op: Op, mut body: Value) -> Value {
    match op {
        Op::EditProfile => {
            body["anyOf"] = json!([{ "required": ["name"] }, { "required": ["description"] }]);
            body["description"] = "The limits of `name` and `description` apply after trimming.".into();
            body["properties"]["name"]["pattern"] = "\\S".into();
            body
        }
        Op::RegisterEndpoint => {
            body["properties"]["url"]["pattern"] = "^[Hh][Tt][Tt][Pp][Ss]?:".into();
            body["properties"]["token"]["pattern"] = "^[A-Za-z0-9._~+/-]+=*$".into();
            let profile = |kind: &str| {
                let mut case = body.clone();
                case["properties"]["profile"] =
                    schema::object(&[Field { name: "kind", shape: Shape::Any, required: true }], false);
                case["properties"]["profile"]["properties"]["kind"] = json!({ "type": "string", "const": kind });
                case
            };
            let (mut standard, mut bearer) = (profile("standard"), profile("bearer"));
            standard["properties"].as_object_mut().map(|fields| fields.shift_remove("token"));
            bearer["required"] = json!(["url", "profile", "token"]);
            json!({ "oneOf": [standard, bearer] })
        }
        _ => body,
    }
}

fn webhook() -> Value {
    let header = |name: &str| json!({ "name": name, "in": "header", "description": "For a `standard` endpoint", "schema": { "type": "string" } });
    json!({
        "operationId": "wake",
        "summary": "Tells an endpoint of unread activity",
        "description": "Signed as Standard Webhooks says, or sent with the endpoint's bearer token. It may come twice.",
        "security": [],
        "parameters": ([wake::ID_HEADER, wake::TIMESTAMP_HEADER, wake::SIGNATURE_HEADER].map(header)),
        "requestBody": body(schema::of(&shapes::WAKE)),
        "responses": { "2XX": { "description": "The wake was taken" }, "default": { "description": "It is sent again" } },
    })
}

fn parameter(name: &str, place: Place, shape: &Shape) -> Value {
    let in_path = place == Place::Path;
    json!({ "name": name, "in": if in_path { "path" } else { "query" }, "required": in_path, "schema": schema::of(shape) })
}

fn body(schema: Value) -> Value {
    json!({ "required": true, "content": { "application/json": { "schema": schema } } })
}

fn responses(status: u16, result: Option<&Shape>) -> Map<String, Value> {
    let response = |about: &str, shape: Option<&Shape>| match shape {
        Some(shape) => {
            json!({ "description": about, "content": { "application/json": { "schema": schema::of(shape) } } })
        }
        None => json!({ "description": about }),
    };
    Map::from_iter([
        (status.to_string(), response("It was carried out", result)),
        (
            "4XX".into(),
            response("It was refused and had no effect; after a 408 or 429, try again", Some(&shapes::ERROR)),
        ),
        ("5XX".into(), response("A passing failure; try the same operation again", Some(&shapes::ERROR))),
    ])
}
