//! A small schema language, in which every input and result is stated once.

use serde_json::Value;

use super::{Id, Instant, Position, Sequence, limits, scalars::is_text};

/// The form of a JSON value.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Shape {
    /// Anything.
    Any,
    /// An [`Id`].
    Id,
    /// An [`Instant`].
    Instant,
    /// A [`Sequence`], zero included.
    Sequence,
    /// The sequence of an entry, so never zero.
    EntrySequence,
    /// A [`Position`].
    Position,
    /// A Chat cursor.
    ChatCursor,
    /// The name of a kind or reason, known or not.
    Slug,
    /// Text of 1 to so many UTF-8 bytes, without NUL.
    Text(usize),
    /// Like [`Shape::Text`], or empty.
    Preview(usize),
    /// A string whose number of characters is in this inclusive range.
    Chars(usize, usize),
    /// A whole number in this inclusive range.
    Number(u64, u64),
    /// `true` or `false`.
    Bool,
    /// Only null.
    Null,
    /// Only `true`.
    True,
    /// One of these strings.
    Word(&'static [&'static str]),
    /// Some of these strings, comma-separated, without repeats.
    Words(&'static [&'static str]),
    /// That shape, or null.
    Nullable(&'static Shape),
    /// An array of any length. Where a length is limited, a requirement of its own says so.
    List(&'static Shape),
    /// An array of distinct items, whose length is in this inclusive range.
    Set(&'static Shape, usize, usize),
    /// An object with these fields and no others.
    Object(&'static [Field]),
    /// An object with these fields, which may have others.
    Open(&'static [Field]),
    /// The first of these objects whose first field, its tag, fits.
    OneOf(&'static [Shape]),
}

/// A field of an object.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Field {
    /// Its name on the wire.
    pub name: &'static str,
    /// The form of its value.
    pub shape: Shape,
    /// Whether it is always there.
    pub required: bool,
}

impl Shape {
    /// The fields of an object, and none for any other shape.
    pub fn fields(&self) -> &'static [Field] {
        match self {
            Self::Object(fields) | Self::Open(fields) => fields,
            _ => &[],
        }
    }

    /// Whether `value` has this form, without a look inside an array or object.
    pub fn admits(&self, value: &Value) -> bool {
        let text = |fits: &dyn Fn(&str) -> bool| value.as_str().is_some_and(fits);
        match *self {
            Self::Any => true,
            Self::Id => text(&|text| text.parse::<Id>().is_ok()),
            Self::Instant => text(&|text| text.parse::<Instant>().is_ok()),
            Self::Sequence => text(&|text| text.parse::<Sequence>().is_ok()),
            Self::EntrySequence => text(&|text| text.parse().is_ok_and(|n: Sequence| n != Sequence::START)),
            Self::Position => text(&|text| text.parse::<Position>().is_ok()),
            Self::ChatCursor => text(&|text| {
                (1..=limits::CURSOR_CHARS).contains(&text.len())
                    && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-'))
            }),
            Self::Slug => text(&|text| {
                text.len() <= 64
                    && text.starts_with(|first: char| first.is_ascii_lowercase())
                    && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_'))
            }),
            Self::Text(bytes) => text(&|text| is_text(text, bytes)),
            Self::Preview(bytes) => text(&|text| text.is_empty() || is_text(text, bytes)),
            Self::Chars(least, most) => text(&|text| (least..=most).contains(&text.chars().count())),
            // JSON has one kind of number, so `3.0` is as whole as `3`.
            Self::Number(least, most) => {
                value.as_f64().is_some_and(|n| n.fract() == 0.0 && (least as f64..=most as f64).contains(&n))
            }
            Self::Bool => value.is_boolean(),
            Self::Null => value.is_null(),
            Self::True => value == &Value::Bool(true),
            Self::Word(words) => text(&|text| words.contains(&text)),
            Self::Words(words) => text(&|text| {
                let given = || text.split(',');
                given().all(|word| words.contains(&word) && given().filter(|other| *other == word).count() == 1)
            }),
            Self::Nullable(shape) => value.is_null() || shape.admits(value),
            Self::List(_) => value.is_array(),
            Self::Set(_, least, most) => value.as_array().is_some_and(|items| {
                (least..=most).contains(&items.len())
                    && items.iter().enumerate().all(|(index, item)| !items[..index].contains(item))
            }),
            Self::Object(_) | Self::Open(_) => value.is_object(),
            Self::OneOf(_) => self.case(value).is_some(),
        }
    }

    /// The case of a [`Shape::OneOf`] that `value` is tagged as.
    pub fn case(&self, value: &Value) -> Option<&'static Shape> {
        let Self::OneOf(cases) = self else { return None };
        let tagged = |tag: &Field| value.get(tag.name).is_some_and(|given| tag.shape.admits(given));
        cases.iter().find(|case| case.fields().first().is_some_and(tagged))
    }

    /// The form, in words that follow "expected".
    pub fn describe(&self) -> String {
        match *self {
            Self::Any => "anything".into(),
            Self::Id => "a UUID with version 1-8 and variant 8, 9, a or b".into(),
            Self::Instant => "an ISO 8601 instant in UTC, ending in Z".into(),
            Self::Sequence => "a string of canonical decimal digits, 0 to 9223372036854775807".into(),
            Self::EntrySequence => "a string of canonical decimal digits, 1 to 9223372036854775807".into(),
            Self::Position => "a position, np1.ACCOUNT_ID.N".into(),
            Self::ChatCursor => format!("1 to {} characters of A-Za-z0-9_-", limits::CURSOR_CHARS),
            Self::Slug => "up to 64 characters of [a-z][a-z0-9_]*".into(),
            Self::Text(bytes) => format!("1 to {bytes} bytes of text without NUL"),
            Self::Preview(bytes) => format!("at most {bytes} bytes of text without NUL"),
            Self::Chars(0, usize::MAX) => "a string".into(),
            Self::Chars(least, usize::MAX) => format!("a string of {least} or more characters"),
            Self::Chars(least, most) => format!("a string of {least} to {most} characters"),
            Self::Number(least, most) => format!("a whole number from {least} to {most}"),
            Self::Bool => "true or false".into(),
            Self::Null => "null".into(),
            Self::True => "true".into(),
            Self::Word(words) => format!("\"{}\"", words.join("\" or \"")),
            Self::Words(words) => format!("a comma-separated choice of {}, without repeats", words.join(", ")),
            Self::Nullable(shape) => format!("null or {}", shape.describe()),
            Self::List(_) => "an array".into(),
            Self::Set(_, least, most) => format!("an array of {least} to {most} distinct items"),
            Self::Object(_) | Self::Open(_) => "an object".into(),
            Self::OneOf(cases) => {
                let tags: Vec<&Field> = cases.iter().filter_map(|case| case.fields().first()).collect();
                let forms: Vec<String> = tags.iter().map(|tag| tag.shape.describe()).collect();
                format!("an object whose {} is {}", tags.first().map_or("tag", |tag| tag.name), forms.join(" or "))
            }
        }
    }
}
