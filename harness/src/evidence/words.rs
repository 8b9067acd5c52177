//! Counts and lists, as a sentence has them.

/// Such as `1 scenario` or `3 scenarios`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first `room` names, and how many more there are.
pub fn some_of<S: AsRef<str>>(names: impl IntoIterator<Item = S>, room: usize) -> String {
    let names: Vec<S> = names.into_iter().collect();
    let shown = names.iter().take(room).map(AsRef::as_ref).collect::<Vec<_>>().join(", ");
    match names.len().saturating_sub(room) {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// A parser's message without the values that it quotes, which could be keys.
pub fn unquoted(message: &str) -> String {
    message.split('"').step_by(2).collect::<Vec<_>>().join("…")
}
