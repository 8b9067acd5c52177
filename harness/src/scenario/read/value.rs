//! Reads values and matchers.

use serde_json::Value;

use super::{Fields, Reader};
use crate::contract::{Shape, Unknown};
use crate::scenario::template::{Function, Reference};
use crate::scenario::yaml::{Form, Node, Read};
use crate::scenario::{Comparison, Listing, Matcher, Template, grammar};

/// Times that `repeat` may repeat a text.
const REPEATS: usize = 8 << 20;

fn in_name(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '-')
}

/// A handle, or a name to save under.
pub(super) fn name(node: &Node) -> Read<&str> {
    let name = node.text()?;
    let name = name.strip_prefix('$').unwrap_or(name);
    if name.starts_with(char::is_alphabetic) && name.chars().all(in_name) && name != "fresh" {
        Ok(name)
    } else {
        Err(node.mistake("a name is a letter, then letters, digits, `_` and `-`, and is not `fresh`"))
    }
}

/// The text after the `$`, if the whole scalar is one reference.
fn whole_reference(text: &str) -> Option<&str> {
    let path = text.strip_prefix('$')?;
    (path.starts_with(char::is_alphabetic) && path.chars().all(|it| in_name(it) || ".*".contains(it))).then_some(path)
}

/// Keywords in any letter case, in a list or between commas, as the API takes them.
fn keywords(node: &Node, known: &[&str]) -> Option<String> {
    let texts: Vec<_> = node.items().iter().map(|item| item.text().ok()).collect::<Option<_>>()?;
    let spell = |given: &str| known.iter().copied().find(|word| word.eq_ignore_ascii_case(given.trim()));
    Some(texts.iter().flat_map(|text| text.split(',')).map(spell).collect::<Option<Vec<_>>>()?.join(","))
}

impl Reader<'_> {
    pub(super) fn template(&self, node: &Node) -> Read<Template> {
        match &node.form {
            Form::List(items) => Ok(Template::List(self.templates(items)?)),
            Form::Map(_) => match self.function(node)? {
                Some(function) => Ok(function),
                None => {
                    let pair = |(name, _, value): (&str, _, _)| Ok((name.to_owned(), self.template(value)?));
                    Ok(Template::Map(node.pairs()?.into_iter().map(pair).collect::<Read<_>>()?))
                }
            },
            _ => match node.scalar()? {
                Value::String(text) => self.text(&text, node),
                scalar => Ok(Template::Literal(scalar)),
            },
        }
    }

    /// A value where text belongs, so that an unquoted `42` or `True` stays as it was typed.
    pub(super) fn text_template(&self, node: &Node) -> Read<Template> {
        node.text().map_or_else(|_| self.template(node), |text| self.text(text, node))
    }

    /// An input of a request. A form that can only mean one thing is sent as the API spells it, since a refusal
    /// would be held against the server. Anything else goes as it was typed.
    pub(super) fn input(&self, node: &Node, shape: &Shape) -> Read<Template> {
        let one_account = |text: &str| whole_reference(text).is_some_and(|name| self.is_handle(name));
        match (shape, node.text()) {
            (Shape::Number(..), _) => self.template(node),
            (Shape::Word(words) | Shape::Words(words), _) if let Some(spelled) = keywords(node, words) => {
                Ok(Template::Literal(spelled.into()))
            }
            (Shape::Set(..), Ok(text)) if one_account(text) => Ok(Template::List(vec![self.template(node)?])),
            _ => self.text_template(node),
        }
    }

    fn is_handle(&self, name: &str) -> bool {
        self.handles.iter().any(|handle| handle.eq_ignore_ascii_case(name))
    }

    fn templates(&self, nodes: &[Node]) -> Read<Vec<Template>> {
        nodes.iter().map(|node| self.template(node)).collect()
    }

    fn function(&self, node: &Node) -> Read<Option<Template>> {
        let pairs = node.pairs()?;
        let argument = |name: &str| pairs.iter().find(|pair| pair.0.eq_ignore_ascii_case(name)).map(|pair| pair.2);
        let (function, arguments) = if let Some(text) = argument("repeat") {
            let times = node.keyed("key", ["repeat", "times"].into_iter())?.need("times")?;
            if times.scalar().is_ok_and(|times| times.is_number() && times != 0) {
                times.count(REPEATS)?;
            }
            (Function::Repeat, vec![self.text_template(text)?, self.template(times)?])
        } else if pairs.len() != 1 {
            return Ok(None);
        } else if let Some(parts) = argument("join") {
            (Function::Join, self.templates(parts.list()?)?)
        } else if let Some(text) = argument("upper") {
            (Function::Upper, vec![self.template(text)?])
        } else if let Some(terms) = argument("plus") {
            let two = terms.list().ok().filter(|terms| terms.len() == 2);
            (Function::Plus, self.templates(two.ok_or_else(|| terms.mistake("`plus` takes a list of two values"))?)?)
        } else {
            return Ok(None);
        };
        Ok(Some(Template::Apply(function, arguments)))
    }

    fn text(&self, text: &str, node: &Node) -> Read<Template> {
        if let Some(path) = whole_reference(text) {
            return Ok(Template::Saved(self.reference(path, node)?));
        } else if let Some(path) = text.strip_prefix("...").and_then(whole_reference) {
            return Ok(Template::Spread(self.reference(path, node)?));
        }
        let (mut parts, mut literal, mut rest) = (Vec::new(), String::new(), text);
        while let Some((before, after)) = rest.split_once('$') {
            literal.push_str(before);
            if let Some(inside) = after.strip_prefix('{') {
                let closed = inside.split_once('}');
                let (path, after) =
                    closed.ok_or_else(|| node.mistake("`${` is not closed; write `$$` for a dollar sign"))?;
                parts.push(Template::Literal(std::mem::take(&mut literal).into()));
                parts.push(Template::Saved(self.reference(path, node)?));
                rest = after;
            } else {
                literal.push('$');
                rest = after.strip_prefix('$').unwrap_or(after);
            }
        }
        let last = Template::Literal((literal + rest).into());
        Ok(if parts.is_empty() { last } else { Template::Text(parts.into_iter().chain([last]).collect()) })
    }

    fn reference(&self, text: &str, node: &Node) -> Read<Reference> {
        // A slice has two dots of its own.
        let marked = text.replace("...", "~.").replace("..", "~");
        let mut parts = marked.split('.').map(|part| part.replace('~', ".."));
        let name = self.spelling(parts.next().unwrap_or_default());
        let fields = match self.names.get(&name) {
            Some(fields) => *fields,
            None if name == "fresh" => Some(&[][..]),
            None => {
                let mut known: Vec<String> = self.names.keys().map(|name| format!("${name}")).collect();
                known.sort();
                return Err(node.mistake(Unknown::new("name", &format!("${name}"), known)));
            }
        };
        let spell = |part: String| match fields.unwrap_or_default().iter().find(|it| it.eq_ignore_ascii_case(&part)) {
            Some(field) => (*field).to_owned(),
            None => part,
        };
        let path: Vec<String> = parts.map(spell).collect();
        let mut named = path.iter().filter(|part| part.starts_with(char::is_alphabetic));
        match fields.and_then(|fields| Some((named.find(|part| !fields.contains(&part.as_str()))?, fields))) {
            Some((part, [])) => Err(node.mistake(format!("`${name}` is an ID, so it has no `{part}`"))),
            Some((part, fields)) => Err(node.mistake(Unknown::new("field", part, fields))),
            None => Ok(Reference { name, path }),
        }
    }

    /// The one known name that differs from this only in letter case, or else this.
    fn spelling(&self, name: String) -> String {
        if self.names.contains_key(&name) {
            return name;
        }
        let mut alike = self.names.keys().filter(|known| known.eq_ignore_ascii_case(&name));
        alike.next().filter(|_| alike.next().is_none()).cloned().unwrap_or(name)
    }

    /// A matcher for a result with these fields.
    pub(super) fn matcher(&self, node: &Node, fields: Fields) -> Read<Matcher> {
        match &node.form {
            Form::List(items) => Ok(Matcher::List(Listing::Exactly, self.matchers(items, fields)?)),
            Form::Map(_) => match self.function(node)? {
                Some(function) => Ok(Matcher::Value(function)),
                None => {
                    let parts = node.pairs()?.into_iter().map(|(_, key, value)| self.match_pair(key, value, fields));
                    Ok(Matcher::AllOf(parts.collect::<Read<_>>()?))
                }
            },
            _ => Ok(Matcher::Value(self.template(node)?)),
        }
    }

    fn matchers(&self, nodes: &[Node], fields: Fields) -> Read<Vec<Matcher>> {
        nodes.iter().map(|node| self.matcher(node, fields)).collect()
    }

    fn match_pair(&self, key: &Node, value: &Node, fields: Fields) -> Read<Matcher> {
        let inner = || self.matcher(value, fields).map(Box::new);
        let compare = |comparison| Ok(Matcher::Compare(comparison, self.template(value)?));
        let listing = |listing| match value.list() {
            Ok(items) => Ok(Matcher::List(listing, self.matchers(items, fields)?)),
            Err(_) => Ok(Matcher::Like(listing, self.template(value)?)),
        };
        let given = key.text()?;
        match given.to_ascii_lowercase().replace('-', "_").as_str() {
            "contains" => Ok(Matcher::List(Listing::Includes, vec![*inner()?])),
            "lacks" => Ok(Matcher::Lacks(inner()?)),
            "includes" => listing(Listing::Includes),
            "any_order" => listing(Listing::AnyOrder),
            "starts_with" => listing(Listing::StartsWith),
            "ends_with" => listing(Listing::EndsWith),
            "each" => Ok(Matcher::Each(inner()?)),
            "count" => Ok(Matcher::Count(inner()?)),
            "above" => compare(Comparison::Above),
            "at_least" => compare(Comparison::AtLeast),
            "below" => compare(Comparison::Below),
            "at_most" => compare(Comparison::AtMost),
            "not" => Ok(Matcher::Not(inner()?)),
            "one_of" => Ok(Matcher::OneOf(self.matchers(value.list()?, fields)?)),
            "all_of" => Ok(Matcher::AllOf(self.matchers(value.list()?, fields)?)),
            "absent" => Ok(Matcher::Absent(value.flag()?)),
            // An unquoted `True` is sent as that text, so it is expected as that text.
            "text" | "topic" if matches!(value.scalar(), Ok(Value::Bool(_))) => {
                Ok(Matcher::Field(given.to_ascii_lowercase(), Box::new(Matcher::Value(self.text_template(value)?))))
            }
            _ => {
                let Some(fields) = fields else { return Ok(Matcher::Field(given.to_owned(), inner()?)) };
                let known = fields.iter().find(|field| key.is(field));
                let unknown =
                    || key.mistake(Unknown::new("field or operator", given, fields.iter().chain(grammar::OPERATORS)));
                Ok(Matcher::Field((*known.ok_or_else(unknown)?).to_owned(), inner()?))
            }
        }
    }
}
