//! Text from a target stays text: it can't move a cursor, reorder a line or command a CI runner.

/// What makes GitHub's or Azure's runner obey a line of a log, wherever in the line it stands.
const COMMAND_MARKS: [(&str, &str); 2] = [("##[", "##\\["), ("##vso[", "##vso\\[")];

/// The text with its control characters written as escapes and its workflow commands disarmed. Line feeds and
/// tabs stay, so a caller that indents must indent each line.
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let command = line.trim_start().starts_with("::").then(|| line.find(':')).flatten();
        for (offset, character) in line.char_indices() {
            if command == Some(offset) {
                safe.push('\\');
            }
            if is_unprintable(character) {
                safe.extend(character.escape_default());
            } else {
                safe.push(character);
            }
        }
    }
    for (mark, disarmed) in COMMAND_MARKS {
        if safe.contains(mark) {
            safe = safe.replace(mark, disarmed);
        }
    }
    safe
}

/// The same JSON, spelled so that it too can be shown in a log.
pub fn printable_json(json: &str) -> String {
    let mut safe = String::with_capacity(json.len());
    for character in json.chars() {
        if is_unprintable(character) {
            safe.push_str(&format!("\\u{:04x}", u32::from(character)));
        } else {
            safe.push(character);
        }
    }
    COMMAND_MARKS.iter().fold(safe, |safe, (mark, _)| safe.replace(mark, &mark.replace('[', "\\u005b")))
}

/// Controls, line separators, changes of direction, and the two characters that XML forbids.
fn is_unprintable(character: char) -> bool {
    match character {
        '\n' | '\t' => false,
        '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}' => true,
        _ => character.is_control(),
    }
}
