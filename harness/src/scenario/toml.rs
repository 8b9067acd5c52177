//! TOML as people type it: names in any letter case, and numbers and booleans with or without quotes.

use std::fmt::Display;
use std::path::Path;

use toml::de::{DeTable, DeValue};

use super::Source;
use super::sources::pasted_space;

/// A name in a TOML file, and its value.
#[derive(Debug)]
pub struct Setting {
    /// The name, as it was typed.
    pub name: String,
    value: Typed,
    place: String,
}

/// The kinds of value.
#[derive(Debug)]
enum Typed {
    /// A string, number, boolean or date, as text.
    Scalar(String),
    /// An array.
    List(Vec<Typed>),
    /// A table.
    Table(Vec<Setting>),
}

/// The settings of a file. An error says where, and quotes nothing, since a line may hold a key.
pub fn read_toml(path: &Path) -> Result<Vec<Setting>, String> {
    let source = Source::read(path).map_err(|error| error.to_string())?;
    let file = File { name: &source.file, line_ends: memchr::memchr_iter(b'\n', source.text.as_bytes()).collect() };
    match DeTable::parse(&source.text) {
        Ok(root) => Ok(file.table(root.get_ref())),
        Err(error) => {
            let place = file.place(error.span().map_or(0, |span| span.start));
            Err(format!("{place}: not valid TOML: {}{}", error.message(), pasted_space(&source.text)))
        }
    }
}

struct File<'a> {
    name: &'a str,
    line_ends: Vec<usize>,
}

impl File<'_> {
    fn place(&self, offset: usize) -> String {
        format!("{}:{}", self.name, self.line_ends.partition_point(|end| *end < offset) + 1)
    }

    fn table(&self, table: &DeTable<'_>) -> Vec<Setting> {
        let mut pairs: Vec<_> = table.iter().collect();
        pairs.sort_by_key(|(name, _)| name.span().start);
        let settings = pairs.into_iter().map(|(name, value)| Setting {
            name: name.get_ref().to_string(),
            value: self.value(value.get_ref()),
            place: self.place(name.span().start),
        });
        settings.collect()
    }

    fn value(&self, value: &DeValue<'_>) -> Typed {
        match value {
            DeValue::String(text) => Typed::Scalar(text.to_string()),
            DeValue::Integer(number) => Typed::Scalar(number.to_string()),
            DeValue::Float(number) => Typed::Scalar(number.to_string()),
            DeValue::Boolean(flag) => Typed::Scalar(flag.to_string()),
            DeValue::Datetime(date) => Typed::Scalar(date.to_string()),
            DeValue::Array(items) => Typed::List(items.iter().map(|item| self.value(item.get_ref())).collect()),
            DeValue::Table(table) => Typed::Table(self.table(table)),
        }
    }
}

impl Setting {
    /// Whether it has that name, in any letter case, with or without `_`, `-` and a plural's `s`.
    pub fn is(&self, name: &str) -> bool {
        let letters = |text: &str| text.to_lowercase().replace(['-', '_'], "").trim_end_matches('s').to_owned();
        letters(&self.name) == letters(name)
    }

    /// An error at its line.
    pub fn mistake(&self, cause: impl Display) -> String {
        format!("{}: {cause}", self.place)
    }

    /// Its one value.
    pub fn text(&self) -> Result<&str, String> {
        self.value.text().ok_or_else(|| self.mistake(format!("`{}` takes one string or number", self.name)))
    }

    /// Its values, of which there may be just one.
    pub fn texts(&self) -> Result<Vec<&str>, String> {
        let items = if let Typed::List(items) = &self.value { items } else { std::slice::from_ref(&self.value) };
        let texts = items.iter().map(Typed::text).collect::<Option<_>>();
        texts.ok_or_else(|| self.mistake(format!("`{}` takes a string, or a list of them", self.name)))
    }

    /// Its value as a boolean.
    pub fn flag(&self) -> Result<bool, String> {
        match self.value.text().map(|text| text.trim().to_lowercase()).as_deref() {
            Some("true" | "yes" | "1") => Ok(true),
            Some("false" | "no" | "0") => Ok(false),
            _ => Err(self.mistake(format!("`{}` is true or false", self.name))),
        }
    }

    /// Its settings, if it is a table.
    pub fn table(&self) -> Option<&[Setting]> {
        if let Typed::Table(settings) = &self.value { Some(settings) } else { None }
    }
}

impl Typed {
    fn text(&self) -> Option<&str> {
        if let Self::Scalar(text) = self { Some(text) } else { None }
    }
}
