//! What a scenario expects of a result.

use super::Template;

/// A pattern for a JSON value.
#[derive(Debug, Clone, PartialEq)]
pub enum Matcher {
    /// That value, as it would match if it were written out. In a list, a spread stands for all its items.
    Value(Template),
    /// An object whose field of this name matches.
    Field(String, Box<Matcher>),
    /// A list whose items match these, in this way.
    List(Listing, Vec<Matcher>),
    /// A list with no item that matches.
    Lacks(Box<Matcher>),
    /// A list whose items all match.
    Each(Box<Matcher>),
    /// A list whose length matches.
    Count(Box<Matcher>),
    /// A number, sequence, position or instant that stands so to this one.
    Compare(Comparison, Template),
    /// Anything that does not match.
    Not(Box<Matcher>),
    /// Anything that matches one of these.
    OneOf(Vec<Matcher>),
    /// Anything that matches all of these.
    AllOf(Vec<Matcher>),
    /// A field that is not there (`true`), or is.
    Absent(bool),
    /// A list whose items match this saved list in this way; or, at its start or end, a text.
    Like(Listing, Template),
}

/// How the items of a list must match.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Listing {
    /// These and no others, in order where the order means something.
    Exactly,
    /// These and no others.
    AnyOrder,
    /// At least these.
    Includes,
    /// These first.
    StartsWith,
    /// These last.
    EndsWith,
}

/// How one value must stand to another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Comparison {
    /// Greater.
    Above,
    /// Greater or equal.
    AtLeast,
    /// Less.
    Below,
    /// Less or equal.
    AtMost,
}
