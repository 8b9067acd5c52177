//! A shape as a JSON Schema.

use serde_json::{Map, Value, json};

use crate::contract::{Field, Shape, limits, shapes};

const HEX: &str = "[0-9a-fA-F]";
const LARGEST_SEQUENCE: &str = "9223372036854775807";

/// The shapes that stand once, under these names, in the document's components.
const NAMED: &[(&str, Shape)] = &[
    ("Id", Shape::Id),
    ("Instant", Shape::Instant),
    ("Sequence", Shape::Sequence),
    ("EntrySequence", Shape::EntrySequence),
    ("Position", Shape::Position),
    ("Error", shapes::ERROR),
    ("References", shapes::REFERENCES),
    ("Message", shapes::MESSAGE),
    ("SystemEntry", shapes::SYSTEM_ENTRY),
    ("Entry", shapes::ENTRY),
    ("Conversation", shapes::CONVERSATION),
    ("ConversationsPage", shapes::CONVERSATIONS),
    ("EntriesPage", shapes::ENTRIES),
    ("Membership", shapes::MEMBERSHIP),
    ("Notification", shapes::NOTIFICATION),
    ("NotificationsPage", shapes::NOTIFICATIONS),
    ("Status", shapes::STATUS),
    ("Endpoint", shapes::ENDPOINT),
    ("Wake", shapes::WAKE),
    ("Profile", shapes::PROFILE),
];

/// The schema of each named shape.
pub fn components() -> Map<String, Value> {
    NAMED.iter().map(|(name, shape)| ((*name).to_owned(), spelled_out(shape))).collect()
}

/// The schema of a shape, or a reference to it.
pub fn of(shape: &Shape) -> Value {
    match NAMED.iter().find(|(_, named)| named == shape) {
        Some((name, _)) => json!({ "$ref": format!("#/components/schemas/{name}") }),
        None => spelled_out(shape),
    }
}

/// An object with these fields, and no others unless it is `open`.
pub fn object(fields: &[Field], open: bool) -> Value {
    let properties: Map<_, _> = fields.iter().map(|field| (field.name.to_owned(), of(&field.shape))).collect();
    let required: Vec<_> = fields.iter().filter(|field| field.required).map(|field| field.name).collect();
    json!({ "type": "object", "properties": properties, "required": required, "additionalProperties": open })
}

fn spelled_out(shape: &Shape) -> Value {
    let matching =
        |pattern: &str| json!({ "type": "string", "pattern": format!("^{pattern}$"), "description": shape.describe() });
    // JSON Schema counts characters, so the limit in bytes is left to the description.
    let text = |least: usize, most: usize| json!({ "type": "string", "minLength": least, "maxLength": most, "pattern": "^[^\\u0000]*$", "description": shape.describe() });
    match *shape {
        Shape::Any => json!({}),
        Shape::Id => matching(&id(HEX, "[89abAB]")),
        Shape::Instant => json!({ "type": "string", "format": "date-time", "pattern": "Z$" }),
        Shape::Sequence => matching(&format!("(0|{})", positive_sequence())),
        Shape::EntrySequence => matching(&format!("({})", positive_sequence())),
        Shape::Position => matching(&format!("np1\\.{}\\.(0|{})", id("[0-9a-f]", "[89ab]"), positive_sequence())),
        Shape::ChatCursor => matching(&format!("[A-Za-z0-9_-]{{1,{}}}", limits::CURSOR_CHARS)),
        Shape::Slug => matching("[a-z][a-z0-9_]{0,63}"),
        Shape::Text(bytes) => text(1, bytes),
        Shape::Preview(bytes) => text(0, bytes),
        Shape::Chars(least, usize::MAX) => json!({ "type": "string", "minLength": least }),
        Shape::Chars(least, most) => json!({ "type": "string", "minLength": least, "maxLength": most }),
        Shape::Number(least, most) => json!({ "type": "integer", "minimum": least, "maximum": most }),
        Shape::Bool => json!({ "type": "boolean" }),
        Shape::Null => json!({ "type": "null" }),
        Shape::True => json!({ "type": "boolean", "const": true }),
        Shape::Word(words) => json!({ "type": "string", "enum": words }),
        Shape::Words(words) => json!({ "type": "string", "enum": arrangements(words) }),
        Shape::Nullable(inner) => json!({ "anyOf": [of(inner), { "type": "null" }] }),
        Shape::List(item) => json!({ "type": "array", "items": of(item) }),
        Shape::Set(item, least, most) => {
            json!({ "type": "array", "items": of(item), "minItems": least, "maxItems": most, "uniqueItems": true })
        }
        Shape::Object(fields) => object(fields, false),
        Shape::Open(fields) => object(fields, true),
        // An unknown kind of subject overlaps the known ones, so `oneOf` would not do.
        Shape::OneOf(cases) => json!({ "anyOf": cases.iter().map(of).collect::<Vec<_>>() }),
    }
}

/// The pattern of a UUID with version 1 to 8, or of the nil or the max UUID.
fn id(hex: &str, variant: &str) -> String {
    let all = |digit: &str| format!("{digit}{{8}}-{digit}{{4}}-{digit}{{4}}-{digit}{{4}}-{digit}{{12}}");
    let max = all(if hex == HEX { "[fF]" } else { "f" });
    format!("({hex}{{8}}-{hex}{{4}}-[1-8]{hex}{{3}}-{variant}{hex}{{3}}-{hex}{{12}}|{}|{max})", all("0"))
}

/// The pattern of 1 to the largest sequence: a shorter number, or one that first differs by a lower digit.
fn positive_sequence() -> String {
    let length = LARGEST_SEQUENCE.len();
    let lower = LARGEST_SEQUENCE.bytes().enumerate().filter(|(_, digit)| *digit > b'0').map(|(place, digit)| {
        let least = u8::from(place == 0);
        format!("{}[{least}-{}][0-9]{{{}}}|", &LARGEST_SEQUENCE[..place], digit - b'1', length - place - 1)
    });
    format!("[1-9][0-9]{{0,{}}}|{}{LARGEST_SEQUENCE}", length - 2, lower.collect::<String>())
}

/// Every comma-separated choice of these words, in every order.
fn arrangements(words: &[&str]) -> Vec<String> {
    let starting_with = |first: &&str| {
        let rest: Vec<&str> = words.iter().copied().filter(|word| word != first).collect();
        let longer = arrangements(&rest).into_iter().map(|tail| format!("{first},{tail}"));
        std::iter::once((*first).to_owned()).chain(longer).collect::<Vec<_>>()
    };
    words.iter().flat_map(starting_with).collect()
}
