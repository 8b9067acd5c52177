//! Writes a scenario in the style of the built-in ones: a line for each key of a step, and its value on that line.

use std::fmt::Write;

use serde_json::{Map, Value};

/// The text of a scenario file with these keys.
pub fn document(keys: &Map<String, Value>) -> String {
    let mut text = String::new();
    block(&mut text, keys, 0);
    text
}

/// The first key goes where the text ends, which may be after a dash.
fn block(text: &mut String, keys: &Map<String, Value>, indent: usize) {
    let pad = |text: &mut String, spaces| text.extend(std::iter::repeat_n(' ', spaces));
    for (index, (key, value)) in keys.iter().enumerate() {
        pad(text, if index == 0 { 0 } else { indent });
        text.push_str(key);
        match (key.as_str(), value) {
            ("accounts", Value::Object(accounts)) => {
                text.push_str(":\n");
                pad(text, indent + 2);
                block(text, accounts, indent + 2);
            }
            ("steps" | "together" | "also", Value::Array(items)) => {
                text.push_str(":\n");
                for item in items.iter().filter_map(Value::as_object) {
                    pad(text, indent + 2);
                    text.push_str("- ");
                    block(text, item, indent + 4);
                }
            }
            _ => {
                text.push_str(": ");
                flow(text, value);
                text.push('\n');
            }
        }
    }
}

fn flow(text: &mut String, value: &Value) {
    match value {
        Value::String(string) => scalar(text, string),
        Value::Array(items) => {
            text.push('[');
            for (index, item) in items.iter().enumerate() {
                text.push_str(if index == 0 { "" } else { ", " });
                flow(text, item);
            }
            text.push(']');
        }
        Value::Object(fields) if !fields.is_empty() => {
            for (index, (key, field)) in fields.iter().enumerate() {
                text.extend([if index == 0 { "{ " } else { ", " }, key, ": "]);
                flow(text, field);
            }
            text.push_str(" }");
        }
        other => text.push_str(&other.to_string()),
    }
}

fn scalar(text: &mut String, string: &str) {
    let plain = (string.starts_with(|first: char| first.is_ascii_alphabetic() || first == '$')
        || string.starts_with("...$"))
        && !string.ends_with(' ')
        && string.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" $.*_-".contains(&byte))
        && !["null", "true", "false"].iter().any(|word| word.eq_ignore_ascii_case(string));
    if plain {
        return text.push_str(string);
    }
    text.push('"');
    for letter in string.chars() {
        match letter {
            '"' | '\\' => text.extend(['\\', letter]),
            '\n' => text.push_str("\\n"),
            // What an editor would hide or normalise is spelled out.
            '\0'..' ' | '\u{7f}'..='\u{a0}' | '\u{300}'..='\u{36f}' | '\u{2000}'..='\u{206f}' | '\u{feff}' => {
                let _ = write!(text, "\\u{:04X}", u32::from(letter));
            }
            _ => text.push(letter),
        }
    }
    text.push('"');
}
