//! Errors for names that people mistype.

use std::fmt;

/// The known name that `given` was most likely meant to be.
fn nearest<S: AsRef<str>>(given: &str, known: impl IntoIterator<Item = S>) -> Option<S> {
    let given = given.to_lowercase();
    let likeness = |name: &str| strsim::normalized_damerau_levenshtein(&given, &name.to_lowercase());
    known
        .into_iter()
        .map(|name| (likeness(name.as_ref()), name))
        .filter(|(likeness, _)| *likeness >= 0.5)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

/// A name that is not known, with the nearest one, or all of them when they are few.
#[derive(Debug, Clone)]
pub struct Unknown(String);

impl Unknown {
    /// `given` is no `what`; `known` are.
    pub fn new<S: AsRef<str>>(what: &str, given: &str, known: impl IntoIterator<Item = S>) -> Self {
        let known: Vec<S> = known.into_iter().collect();
        let known: Vec<&str> = known.iter().map(AsRef::as_ref).collect();
        let hint = match nearest(given, &known) {
            Some(near) => format!("; did you mean `{near}`?"),
            None if (1..=14).contains(&known.len()) => format!("; expected one of `{}`", known.join("`, `")),
            None => String::new(),
        };
        Self(format!("unknown {what} `{}`{hint}", given.escape_debug()))
    }
}

impl fmt::Display for Unknown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Unknown {}
