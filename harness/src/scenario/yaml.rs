//! YAML as a tree that remembers where each node stood, and how each scalar was typed.

use std::collections::HashMap;

use saphyr_parser::{Event, Marker, Parser, ScalarStyle};
use serde_json::Value;

use super::sources::pasted_space;
use crate::contract::Unknown;

/// Levels of nesting in one file.
const DEPTH: usize = 64;
/// Nodes and bytes that aliases may add to one file.
const ALIASED: usize = 1_000_000;

/// A mistake at a place in a file.
#[derive(Debug, Clone)]
pub struct Mistake {
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 0.
    pub column: usize,
    /// What is wrong.
    pub message: String,
}

/// What is read from a file, or the first mistake in it.
pub type Read<T> = Result<T, Mistake>;

/// A YAML value, and its place.
#[derive(Debug, Clone)]
pub struct Node {
    /// Its line, from 1.
    pub line: usize,
    column: usize,
    /// The value.
    pub form: Form,
}

/// The kinds of YAML value.
#[derive(Debug, Clone)]
pub enum Form {
    /// A scalar without quotes, which may be a number, a boolean or null.
    Plain(String),
    /// A quoted or block scalar, which is always text.
    Quoted(String),
    /// A sequence.
    List(Vec<Node>),
    /// A mapping, in its order.
    Map(Vec<(Node, Node)>),
}

/// Reads the one document of a file.
pub fn parse(text: &str) -> Read<Node> {
    let mut builder = Builder::default();
    for event in Parser::new_from_str(text) {
        let (event, span) = event
            .map_err(|error| at(error.marker(), format!("not valid YAML: {}{}", error.info(), pasted_space(text))))?;
        builder.take(event, &span.start)?;
    }
    builder.root.ok_or(Mistake { line: 1, column: 0, message: "the file is empty".into() })
}

fn same_keyword(keyword: &str, given: &str) -> bool {
    let plain = |byte: u8| if byte == b'-' { b'_' } else { byte.to_ascii_lowercase() };
    keyword.bytes().map(plain).eq(given.bytes().map(plain))
}

fn at(marker: &Marker, message: impl Into<String>) -> Mistake {
    Mistake { line: marker.line(), column: marker.col(), message: message.into() }
}

#[derive(Default)]
struct Builder {
    /// The collections that have begun, each with its anchor and its nodes so far.
    open: Vec<(Marker, usize, Vec<Node>)>,
    anchors: HashMap<usize, Node>,
    aliased: usize,
    root: Option<Node>,
}

impl Builder {
    fn take(&mut self, event: Event<'_>, here: &Marker) -> Read<()> {
        let node = |marker: &Marker, form| Node { line: marker.line(), column: marker.col(), form };
        let too_deep = || at(here, format!("nested more than {DEPTH} levels deep"));
        let (anchor, node) = match event {
            Event::Scalar(text, ScalarStyle::Plain, anchor, None) => (anchor, node(here, Form::Plain(text.into()))),
            Event::Scalar(text, _, anchor, _) => (anchor, node(here, Form::Quoted(text.into()))),
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                self.open.push((*here, anchor, Vec::new()));
                return if self.open.len() > DEPTH { Err(too_deep()) } else { Ok(()) };
            }
            Event::SequenceEnd | Event::MappingEnd => {
                let Some((start, anchor, nodes)) = self.open.pop() else { return Ok(()) };
                let mut nodes = nodes.into_iter();
                let form = match event {
                    Event::SequenceEnd => Form::List(nodes.collect()),
                    _ => Form::Map(std::iter::from_fn(|| nodes.next().zip(nodes.next())).collect()),
                };
                (anchor, node(&start, form))
            }
            Event::Alias(anchor) => {
                let original = self.anchors.get(&anchor).ok_or_else(|| at(here, "an alias inside its own anchor"))?;
                let (weight, depth) = original.extent();
                self.aliased += weight;
                if self.aliased > ALIASED {
                    return Err(at(here, format!("aliases expand to more than {ALIASED} nodes and bytes")));
                } else if self.open.len() + depth > DEPTH {
                    return Err(too_deep());
                }
                (0, original.clone())
            }
            _ => return Ok(()),
        };
        if anchor != 0 {
            self.anchors.insert(anchor, node.clone());
        }
        match (self.open.last_mut(), &self.root) {
            (Some((_, _, nodes)), _) => nodes.push(node),
            (None, None) => self.root = Some(node),
            (None, Some(_)) if node.is_null() => {}
            (None, Some(_)) => return Err(node.mistake("a second document; keep one to a file")),
        }
        Ok(())
    }
}

impl Node {
    /// Its weight in nodes and bytes, and its depth.
    fn extent(&self) -> (usize, usize) {
        let add = |sum: (usize, usize), node: &Node| {
            let (weight, depth) = node.extent();
            (sum.0 + weight, sum.1.max(depth + 1))
        };
        match &self.form {
            Form::Plain(text) | Form::Quoted(text) => (1 + text.len(), 0),
            Form::List(items) => items.iter().fold((1, 1), add),
            Form::Map(pairs) => pairs.iter().flat_map(|(key, value)| [key, value]).fold((1, 1), add),
        }
    }

    /// A mistake at this node.
    pub fn mistake(&self, message: impl ToString) -> Mistake {
        Mistake { line: self.line, column: self.column, message: message.to_string() }
    }

    /// Whether it is null, or left empty.
    pub fn is_null(&self) -> bool {
        matches!(&self.form, Form::Plain(text) if matches!(text.as_str(), "" | "~" | "null" | "Null" | "NULL"))
    }

    /// A scalar, as it was typed.
    pub fn text(&self) -> Read<&str> {
        match &self.form {
            Form::Plain(text) | Form::Quoted(text) if !self.is_null() => Ok(text),
            _ => Err(self.mistake("expected a word or some text")),
        }
    }

    /// Whether it is this keyword, in any letter case.
    pub fn is(&self, keyword: &str) -> bool {
        self.text().is_ok_and(|text| text.trim().eq_ignore_ascii_case(keyword))
    }

    /// The value that stands beside this keyword in `choices`.
    pub fn choice<T: Copy>(&self, what: &str, choices: &[(&str, T)]) -> Read<T> {
        let given = self.text()?;
        let found = choices.iter().find(|(keyword, _)| self.is(keyword));
        found.map(|row| row.1).ok_or_else(|| self.mistake(Unknown::new(what, given, choices.iter().map(|row| row.0))))
    }

    /// A boolean.
    pub fn flag(&self) -> Read<bool> {
        self.choice("value", &[("true", true), ("false", false), ("yes", true), ("no", false)])
    }

    /// A whole number from 1 to `most`.
    pub fn count(&self, most: usize) -> Read<usize> {
        let number = self.text()?.trim().parse().ok().filter(|number| (1..=most).contains(number));
        number.ok_or_else(|| self.mistake(format!("expected a whole number from 1 to {most}")))
    }

    /// The items of a list.
    pub fn list(&self) -> Read<&[Node]> {
        match &self.form {
            Form::List(items) => Ok(items),
            _ => Err(self.mistake("expected a list")),
        }
    }

    /// The items of a list; anything else is a list of one.
    pub fn items(&self) -> &[Node] {
        self.list().unwrap_or(std::slice::from_ref(self))
    }

    /// The name, key and value of each pair of a mapping; null has none.
    pub fn pairs(&self) -> Read<Vec<(&str, &Node, &Node)>> {
        let pairs = match &self.form {
            Form::Map(pairs) => pairs.as_slice(),
            _ if self.is_null() => &[],
            _ => return Err(self.mistake("expected a mapping, such as `{ key: value }`")),
        };
        let mut seen = std::collections::HashSet::new();
        let mut named = Vec::with_capacity(pairs.len());
        for (key, value) in pairs {
            let name = key.text()?;
            if !seen.insert(name.to_ascii_lowercase().replace('-', "_")) {
                return Err(key.mistake(format!("`{}` is given twice", name.escape_debug())));
            }
            named.push((name, key, value));
        }
        Ok(named)
    }

    /// A mapping whose keys are all among `known`, in any letter case, and with `-` for `_`.
    pub fn keyed(&self, what: &str, known: impl Iterator<Item = &'static str> + Clone) -> Read<Keyed<'_>> {
        let spell = |(name, key, value): (&str, &Node, _)| match known.clone().find(|it| same_keyword(it, name)) {
            Some(name) => Ok((name, value)),
            None => Err(key.mistake(Unknown::new(what, name, known.clone()))),
        };
        Ok(Keyed { node: self, pairs: self.pairs()?.into_iter().map(spell).collect::<Read<_>>()? })
    }

    /// A scalar as JSON. It is a number only if JSON spells that number the same way, so `007` stays text.
    pub fn scalar(&self) -> Read<Value> {
        Ok(match &self.form {
            _ if self.is_null() => Value::Null,
            Form::Plain(_) if self.is("true") || self.is("false") => Value::Bool(self.is("true")),
            Form::Plain(text) => match text.parse::<serde_json::Number>() {
                Ok(number) if number.to_string() == *text => Value::Number(number),
                _ => text.as_str().into(),
            },
            _ => self.text()?.into(),
        })
    }
}

/// A mapping with known keys.
pub struct Keyed<'a> {
    /// The mapping.
    pub node: &'a Node,
    /// Its values, each under its key as the language spells it.
    pub pairs: Vec<(&'static str, &'a Node)>,
}

impl<'a> Keyed<'a> {
    /// The value of that key.
    pub fn get(&self, key: &str) -> Option<&'a Node> {
        self.pairs.iter().find(|(name, _)| *name == key).map(|(_, value)| *value)
    }

    /// The value of that key, which must be there.
    pub fn need(&self, key: &str) -> Read<&'a Node> {
        self.get(key).ok_or_else(|| self.node.mistake(format!("`{key}` is missing")))
    }

    /// What `read` makes of the value of that key, if it is there.
    pub fn read<T>(&self, key: &str, read: impl FnOnce(&'a Node) -> Read<T>) -> Read<Option<T>> {
        self.get(key).map(read).transpose()
    }
}
