//! Keeps keys out of everything that is captured, even when a target echoes them.

use std::ops::Range;

use bytes::Bytes;
use memchr::memmem::Finder;

use crate::contract::Key;

/// A key shorter than this can't be told from ordinary data.
const DISTINCTIVE_BYTES: usize = 8;
/// A key shorter than this can't even be told from the punctuation and numbers of an error.
const WORD_BYTES: usize = 4;

/// Overwrites known keys with asterisks, keeping the length, since sizes are judged.
#[derive(Debug, Clone, Default)]
pub struct Redactor {
    needles: Vec<Finder<'static>>,
    /// Keys that are hidden by themselves only in errors.
    words: Vec<Finder<'static>>,
}

impl Redactor {
    /// Hides `key` from now on. A test server's key may be short, or part of something public such as its
    /// account's ID. Overwriting that would corrupt honest results, so there it is hidden only where it stands as a key.
    pub fn hide(&mut self, key: &Key, public: &[&str]) {
        let secret = key.reveal();
        let ordinary = secret.len() < DISTINCTIVE_BYTES
            || public.iter().any(|text| text.to_lowercase().contains(&secret.to_lowercase()));
        let needle = if ordinary { format!("Bearer {secret}") } else { secret.to_owned() };
        self.needles.push(Finder::new(&needle).into_owned());
        if ordinary && secret.len() >= WORD_BYTES {
            self.words.push(Finder::new(secret).into_owned());
        }
    }

    /// The bytes, without keys, however JSON or a URL spells them.
    pub fn bytes(&self, bytes: Bytes) -> Bytes {
        let mut places: Vec<_> = find(&self.needles, &bytes).collect();
        if let Some(unescaped) = Unescaped::of(&bytes) {
            places.extend(find(&self.needles, &unescaped.bytes).map(|place| unescaped.origin(place)));
        }
        overwrite(bytes, places)
    }

    /// The body of an error, without keys. Its wording is not judged, so short keys go too.
    pub fn error(&self, bytes: Bytes) -> Bytes {
        let in_word = |at: usize| bytes.get(at).is_some_and(|byte| byte.is_ascii_alphanumeric() || *byte == b'_');
        let whole = |place: &Range<usize>| !in_word(place.start.wrapping_sub(1)) && !in_word(place.end);
        let places = find(&self.words, &bytes).filter(whole).collect();
        self.bytes(overwrite(bytes, places))
    }

    /// The text, without keys.
    pub fn text(&self, text: &str) -> String {
        String::from_utf8_lossy(&self.bytes(Bytes::copy_from_slice(text.as_bytes()))).into_owned()
    }
}

fn find<'a>(needles: &'a [Finder<'static>], bytes: &'a [u8]) -> impl Iterator<Item = Range<usize>> {
    needles.iter().flat_map(move |needle| needle.find_iter(bytes).map(|start| start..start + needle.needle().len()))
}

fn overwrite(bytes: Bytes, places: Vec<Range<usize>>) -> Bytes {
    if places.is_empty() {
        return bytes;
    }
    let mut copy = bytes.to_vec();
    places.into_iter().for_each(|place| copy[place].fill(b'*'));
    copy.into()
}

/// Bytes whose `\u002b`, `\/` and `%2B` are undone: common libraries write the symbols of a base64 key so.
struct Unescaped {
    bytes: Vec<u8>,
    /// Where each undone escape ends, here and in the original.
    ends: Vec<(usize, usize)>,
}

impl Unescaped {
    /// None if there is nothing to undo.
    fn of(original: &[u8]) -> Option<Self> {
        let (mut bytes, mut ends) = (Vec::new(), Vec::new());
        let (mut copied, mut literal_backslash) = (0, None);
        for at in memchr::memchr2_iter(b'\\', b'%', original) {
            let (byte, length) = match original[at..] {
                _ if literal_backslash == Some(at) => continue,
                [b'\\', b'\\', ..] => {
                    literal_backslash = Some(at + 1);
                    continue;
                }
                [b'\\', b'/', ..] => (Some(b'/'), 2),
                [b'\\', b'u', b'0', b'0', high @ b'2'..=b'7', low, ..] => (from_hex(high, low), 6),
                [b'%', high, low, ..] => (from_hex(high, low), 3),
                _ => continue,
            };
            if let Some(byte) = byte {
                bytes.extend_from_slice(&original[copied..at]);
                bytes.push(byte);
                copied = at + length;
                ends.push((bytes.len(), copied));
            }
        }
        (!ends.is_empty()).then(|| Self { bytes: [&bytes, &original[copied..]].concat(), ends })
    }

    /// Where those bytes stood in the original.
    fn origin(&self, place: Range<usize>) -> Range<usize> {
        let origin = |at: usize| match self.ends[..self.ends.partition_point(|(end, _)| *end <= at)].last() {
            Some((end, original_end)) => original_end + (at - end),
            None => at,
        };
        origin(place.start)..origin(place.end)
    }
}

fn from_hex(high: u8, low: u8) -> Option<u8> {
    Some((char::from(high).to_digit(16)? * 16 + char::from(low).to_digit(16)?) as u8)
}
