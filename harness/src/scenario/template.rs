//! Values as a scenario writes them, with names in them.

use serde_json::Value;

/// A value that is worked out when its step runs.
#[derive(Debug, Clone, PartialEq)]
pub enum Template {
    /// A scalar.
    Literal(Value),
    /// `$name.part.part`.
    Saved(Reference),
    /// `...$name`, inside a list.
    Spread(Reference),
    /// Text with `${name}` in it.
    Text(Vec<Template>),
    /// A list.
    List(Vec<Template>),
    /// A mapping.
    Map(Vec<(String, Template)>),
    /// A function of other values.
    Apply(Function, Vec<Template>),
}

/// A saved value, or a part of one.
#[derive(Debug, Clone, PartialEq)]
pub struct Reference {
    /// The saved name.
    pub name: String,
    /// The fields, indexes and slices that lead into it.
    pub path: Vec<String>,
}

/// What a scenario can compute.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Function {
    /// A text, so many times.
    Repeat,
    /// Texts or lists, end to end.
    Join,
    /// A text in upper case.
    Upper,
    /// A number, sequence or position, moved by a number.
    Plus,
}

impl std::fmt::Display for Reference {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "${}", self.name)?;
        self.path.iter().try_for_each(|part| write!(f, ".{part}"))
    }
}
