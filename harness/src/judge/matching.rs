//! Holds a result against a matcher, with the freedoms that every server has.

use std::borrow::Cow;
use std::cmp::Ordering;

use serde_json::Value;

use super::conform::Path;
use super::quote;
use crate::contract::{Id, Instant, Position};
use crate::scenario::{Comparison, Listing, Matcher, Names, Template, text_of};

/// The lists whose order means nothing.
pub(super) const UNORDERED: [&str; 4] = ["accountIds", "participants", "accounts", "notifications"];
/// The fields that are compared byte for byte, whatever they look like.
pub(super) const VERBATIM: [&str; 5] = ["text", "topic", "preview", "name", "description"];

/// Why a result does not match.
#[derive(Debug, Clone, PartialEq)]
pub enum Mismatch {
    /// The place, and expected against actual.
    Differs(String),
    /// The matcher names a value that does not exist, so nothing can be said.
    Unknown(String),
}

type Matched = Result<(), Mismatch>;

/// Whether `actual` matches.
pub fn check(matcher: &Matcher, actual: &Value, names: &Names) -> Matched {
    Matching { names }.matcher(matcher, Some(actual), &Path::Top)
}

/// How `actual` differs from `expected`, if it differs by more than a server's freedoms.
pub fn differs(expected: &Value, actual: &Value) -> Option<String> {
    differs_at(expected, actual, &Path::Top)
}

/// The same, for values at that place.
pub(super) fn differs_at(expected: &Value, actual: &Value, path: &Path<'_>) -> Option<String> {
    match value(expected, Some(actual), path) {
        Err(Mismatch::Differs(how) | Mismatch::Unknown(how)) => Some(how),
        Ok(()) => None,
    }
}

fn expected(path: &Path<'_>, wanted: impl std::fmt::Display, actual: Option<&Value>) -> Mismatch {
    Mismatch::Differs(format!(
        "{path}: expected {wanted}, got {}",
        actual.map_or_else(|| "no such field".into(), quote)
    ))
}

fn items<'a>(actual: Option<&'a Value>, path: &Path<'_>) -> Result<&'a [Value], Mismatch> {
    actual.and_then(Value::as_array).map(Vec::as_slice).ok_or_else(|| expected(path, "a list", actual))
}

/// Whether it matched; only a matcher that can't be worked out is an error.
fn holds(matched: Matched) -> Result<bool, Mismatch> {
    match matched {
        Err(Mismatch::Differs(_)) => Ok(false),
        other => other.map(|()| true),
    }
}

impl Path<'_> {
    pub(super) fn is_one_of(&self, names: &[&str]) -> bool {
        matches!(self, Self::Field(_, name) if names.contains(name))
    }
}

/// One item that a list should have.
enum Wanted<'a> {
    Matcher(&'a Matching<'a>, &'a Matcher),
    Value(Cow<'a, Value>),
}

impl Wanted<'_> {
    fn test(&self, actual: Option<&Value>, path: &Path<'_>) -> Matched {
        match self {
            Self::Matcher(matching, matcher) => matching.matcher(matcher, actual, path),
            Self::Value(wanted) => value(wanted, actual, path),
        }
    }

    fn describe(&self) -> String {
        match self {
            Self::Matcher(matching, matcher) => crate::evidence::abridge(&matching.describe(matcher), 300),
            Self::Value(wanted) => quote(wanted),
        }
    }
}

struct Matching<'a> {
    names: &'a Names,
}

impl Matching<'_> {
    fn resolve(&self, template: &Template) -> Result<Value, Mismatch> {
        self.names.resolve(template).map_err(Mismatch::Unknown)
    }

    fn matcher(&self, matcher: &Matcher, actual: Option<&Value>, path: &Path<'_>) -> Matched {
        let require = |holds: bool| if holds { Ok(()) } else { Err(expected(path, self.describe(matcher), actual)) };
        let each = || items(actual, path).map(|items| items.iter().enumerate());
        match matcher {
            Matcher::Value(template) => value(&self.resolve(template)?, actual, path),
            Matcher::Field(name, inner) => match actual {
                Some(Value::Object(object)) => self.matcher(inner, object.get(name), &Path::Field(path, name)),
                _ => Err(expected(path, format!("an object with `{name}`"), actual)),
            },
            Matcher::List(listing, matchers) => list(*listing, &self.wanted(matchers)?, items(actual, path)?, path),
            Matcher::Like(listing, template) => match (self.resolve(template)?, listing, actual) {
                (Value::Array(wanted), ..) => list(*listing, &values(&wanted), items(actual, path)?, path),
                (start, Listing::StartsWith, Some(Value::String(text))) => require(text.starts_with(&*text_of(&start))),
                (end, Listing::EndsWith, Some(Value::String(text))) => require(text.ends_with(&*text_of(&end))),
                _ => require(false),
            },
            Matcher::Lacks(inner) => each()?.try_for_each(|(index, item)| {
                let path = Path::Item(path, index);
                let present = holds(self.matcher(inner, Some(item), &path))?;
                if present {
                    Err(expected(&path, format!("no item like {}", self.describe(inner)), Some(item)))
                } else {
                    Ok(())
                }
            }),
            Matcher::Each(inner) => {
                each()?.try_for_each(|(index, item)| self.matcher(inner, Some(item), &Path::Item(path, index)))
            }
            Matcher::Count(inner) => self.matcher(inner, Some(&each()?.len().into()), &Path::Field(path, "count")),
            Matcher::Compare(comparison, template) => {
                let bound = self.resolve(template)?;
                require(actual.and_then(|actual| order(actual, &bound)).is_some_and(|order| match comparison {
                    Comparison::Above => order.is_gt(),
                    Comparison::AtLeast => order.is_ge(),
                    Comparison::Below => order.is_lt(),
                    Comparison::AtMost => order.is_le(),
                }))
            }
            Matcher::Not(inner) => require(!holds(self.matcher(inner, actual, path))?),
            Matcher::OneOf(options) => {
                let options = self.wanted(options)?;
                let outcomes = options.iter().map(|option| holds(option.test(actual, path)));
                require(outcomes.collect::<Result<Vec<_>, _>>()?.contains(&true))
            }
            Matcher::AllOf(parts) if parts.is_empty() => require(actual.is_some_and(|actual| !actual.is_null())),
            Matcher::AllOf(parts) => parts.iter().try_for_each(|part| self.matcher(part, actual, path)),
            Matcher::Absent(absent) => require(actual.is_none() == *absent),
        }
    }

    fn wanted<'a>(&'a self, matchers: &'a [Matcher]) -> Result<Vec<Wanted<'a>>, Mismatch> {
        let mut wanted = Vec::new();
        for matcher in matchers {
            match matcher {
                Matcher::Value(template) => {
                    let spread = self.names.resolve_all(std::slice::from_ref(template)).map_err(Mismatch::Unknown)?;
                    wanted.extend(spread.into_iter().map(|item| Wanted::Value(Cow::Owned(item))));
                }
                _ => wanted.push(Wanted::Matcher(self, matcher)),
            }
        }
        Ok(wanted)
    }

    /// A matcher in words, with its values filled in.
    fn describe(&self, matcher: &Matcher) -> String {
        let filled = |template| self.names.resolve(template).map_or_else(|missing| missing, |value| quote(&value));
        let all =
            |matchers: &[Matcher], joint| matchers.iter().map(|it| self.describe(it)).collect::<Vec<_>>().join(joint);
        let listed = |listing: &Listing| match listing {
            Listing::Exactly => "",
            Listing::AnyOrder => "in any order ",
            Listing::Includes => "a list that includes ",
            Listing::StartsWith => "one that starts with ",
            Listing::EndsWith => "one that ends with ",
        };
        match matcher {
            Matcher::Value(template) => filled(template),
            Matcher::Field(name, inner) => format!("{name}: {}", self.describe(inner)),
            Matcher::List(listing, matchers) => format!("{}[{}]", listed(listing), all(matchers, ", ")),
            Matcher::Like(listing, template) => format!("{}{}", listed(listing), filled(template)),
            Matcher::Lacks(inner) => format!("a list without {}", self.describe(inner)),
            Matcher::Each(inner) => format!("a list of {}", self.describe(inner)),
            Matcher::Count(inner) => format!("a list whose length is {}", self.describe(inner)),
            Matcher::Compare(Comparison::Above, bound) => format!("more than {}", filled(bound)),
            Matcher::Compare(Comparison::AtLeast, bound) => format!("at least {}", filled(bound)),
            Matcher::Compare(Comparison::Below, bound) => format!("less than {}", filled(bound)),
            Matcher::Compare(Comparison::AtMost, bound) => format!("at most {}", filled(bound)),
            Matcher::Not(inner) => format!("anything but {}", self.describe(inner)),
            Matcher::OneOf(options) => all(options, " or "),
            Matcher::AllOf(parts) if parts.is_empty() => "something".into(),
            Matcher::AllOf(parts) if matches!(parts[0], Matcher::Field(..)) => format!("{{{}}}", all(parts, ", ")),
            Matcher::AllOf(parts) => all(parts, " and "),
            Matcher::Absent(true) => "no such field".into(),
            Matcher::Absent(false) => "this field".into(),
        }
    }
}

fn values(wanted: &[Value]) -> Vec<Wanted<'_>> {
    wanted.iter().map(|item| Wanted::Value(Cow::Borrowed(item))).collect()
}

fn value(wanted: &Value, actual: Option<&Value>, path: &Path<'_>) -> Matched {
    match (wanted, actual) {
        (Value::Object(fields), Some(Value::Object(object))) => {
            fields.iter().try_for_each(|(name, field)| value(field, object.get(name), &Path::Field(path, name)))
        }
        (Value::Array(wanted), Some(Value::Array(items))) => list(Listing::Exactly, &values(wanted), items, path),
        (_, Some(actual)) if same(wanted, actual, path) => Ok(()),
        (Value::String(wanted), Some(Value::String(text))) if wanted.len().max(text.len()) > 100 => {
            let at = wanted.chars().zip(text.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a.len_utf8()).sum();
            let from = |text: &str| Value::from(text[at..].chars().take(20).collect::<String>());
            Err(Mismatch::Differs(format!(
                "{path}: expected {} bytes, got {}; from byte {at}, expected {}, got {}",
                wanted.len(),
                text.len(),
                from(wanted),
                from(text)
            )))
        }
        _ => Err(expected(path, quote(wanted), actual)),
    }
}

/// Whether both texts are spellings of one `T`.
pub(super) fn both<T: std::str::FromStr + PartialEq>(a: &str, b: &str) -> bool {
    matches!((a.parse::<T>(), b.parse::<T>()), (Ok(a), Ok(b)) if a == b)
}

/// Whether two scalars mean the same. An unquoted `1` in a scenario stands for the sequence `"1"` too.
fn same(wanted: &Value, actual: &Value, path: &Path<'_>) -> bool {
    match (wanted, actual) {
        (Value::String(a), Value::String(b)) => {
            a == b || (!path.is_one_of(&VERBATIM) && (both::<Id>(a, b) || both::<Instant>(a, b)))
        }
        (Value::Number(a), Value::Number(b)) => a == b || (b.is_f64() && a.as_f64() == b.as_f64()),
        (Value::Number(_) | Value::Bool(_), Value::String(text)) | (Value::String(text), Value::Number(_)) => {
            text_of(wanted) == text_of(actual) && !text.is_empty()
        }
        _ => wanted == actual,
    }
}

/// How two numbers, sequences, positions of one account, or instants compare.
fn order(a: &Value, b: &Value) -> Option<Ordering> {
    let (a, b) = (text_of(a), text_of(b));
    if let (Ok(a), Ok(b)) = (a.parse::<i128>(), b.parse::<i128>()) {
        Some(a.cmp(&b))
    } else if let (Ok(a), Ok(b)) = (a.parse::<Position>(), b.parse::<Position>()) {
        (a.account == b.account).then(|| a.number.cmp(&b.number))
    } else if let (Ok(a), Ok(b)) = (a.parse::<Instant>(), b.parse::<Instant>()) {
        Some(a.cmp(&b))
    } else {
        a.parse::<f64>().ok()?.partial_cmp(&b.parse().ok()?)
    }
}

fn list(listing: Listing, wanted: &[Wanted<'_>], items: &[Value], path: &Path<'_>) -> Matched {
    let surplus = |index: usize| expected(&Path::Item(path, index), "no such item", Some(&items[index]));
    let whole = matches!(listing, Listing::Exactly | Listing::AnyOrder);
    if matches!(listing, Listing::AnyOrder | Listing::Includes) || (whole && path.is_one_of(&UNORDERED)) {
        let taken = pair_off(wanted, items, path)?;
        return taken.iter().position(Option::is_none).filter(|_| whole).map_or(Ok(()), |index| Err(surplus(index)));
    }
    let skipped = if listing == Listing::EndsWith { items.len().saturating_sub(wanted.len()) } else { 0 };
    for (index, one) in (skipped..).zip(wanted) {
        let Some(item) = items.get(index) else {
            let count = items.len();
            return Err(Mismatch::Differs(format!(
                "{path}: ends after {count} items; expected {} next",
                one.describe()
            )));
        };
        one.test(Some(item), &Path::Item(path, index))?;
    }
    if whole && items.len() > wanted.len() { Err(surplus(wanted.len())) } else { Ok(()) }
}

/// Gives each wanted item an actual one of its own, moving earlier choices aside where that helps.
fn pair_off(wanted: &[Wanted<'_>], items: &[Value], path: &Path<'_>) -> Result<Vec<Option<usize>>, Mismatch> {
    type Fits<'a> = &'a dyn Fn(usize, usize) -> Result<bool, Mismatch>;
    fn place(one: usize, fits: Fits<'_>, taken: &mut [Option<usize>], tried: &mut [bool]) -> Result<bool, Mismatch> {
        for (item, holder) in taken.iter_mut().enumerate() {
            if holder.is_none() && fits(one, item)? {
                *holder = Some(one);
                return Ok(true);
            }
        }
        for item in 0..taken.len() {
            if let Some(holder) = taken[item].filter(|_| !tried[item])
                && fits(one, item)?
            {
                tried[item] = true;
                if place(holder, fits, taken, tried)? {
                    taken[item] = Some(one);
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
    let fits = |one: usize, item: usize| holds(wanted[one].test(Some(&items[item]), &Path::Item(path, item)));
    let mut taken = vec![None; items.len()];
    for (index, one) in wanted.iter().enumerate() {
        if !place(index, &fits, &mut taken, &mut vec![false; items.len()])? {
            let mut free = (0..items.len()).filter(|item| taken[*item].is_none());
            // With one candidate left, the difference from it says more than the whole list.
            if let (Some(only), None, true) = (free.next(), free.next(), wanted.len() == items.len()) {
                one.test(Some(&items[only]), &Path::Item(path, only))?;
            }
            return Err(expected(path, format!("an item like {}", one.describe()), Some(&items.into())));
        }
    }
    Ok(taken)
}
