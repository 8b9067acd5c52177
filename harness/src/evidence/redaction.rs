//! Keeps keys out of everything that is captured, even when a target echoes them.

use bytes::Bytes;
use memchr::memmem::Finder;

use crate::contract::Key;

/// A key shorter than this can't be told from ordinary data.
const DISTINCTIVE_BYTES: usize = 8;

/// Overwrites known keys with asterisks, keeping the length, since sizes are judged.
#[derive(Debug, Clone, Default)]
pub struct Redactor {
    needles: Vec<Finder<'static>>,
}

impl Redactor {
    /// Hides `key` from now on. A test server's key may be short, or part of something public such as its
    /// account's ID. Overwriting that would corrupt honest responses, so it is hidden only where it stands as a key.
    pub fn hide(&mut self, key: &Key, public: &[&str]) {
        let secret = key.reveal();
        let ordinary = secret.len() < DISTINCTIVE_BYTES
            || public.iter().any(|text| text.to_lowercase().contains(&secret.to_lowercase()));
        let plain = if ordinary { format!("Bearer {secret}") } else { secret.to_owned() };
        let encoded: String = form_urlencoded::byte_serialize(plain.as_bytes()).collect();
        let mut spellings = vec![plain.replace('/', "\\/"), plain, encoded];
        spellings.dedup();
        self.needles.extend(spellings.iter().map(|spelling| Finder::new(spelling).into_owned()));
    }

    /// The bytes, without keys.
    pub fn bytes(&self, bytes: Bytes) -> Bytes {
        let mut copy: Option<Vec<u8>> = None;
        for needle in &self.needles {
            for start in needle.find_iter(&bytes) {
                copy.get_or_insert_with(|| bytes.to_vec())[start..start + needle.needle().len()].fill(b'*');
            }
        }
        copy.map_or(bytes, Bytes::from)
    }

    /// The text, without keys.
    pub fn text(&self, text: &str) -> String {
        String::from_utf8_lossy(&self.bytes(Bytes::copy_from_slice(text.as_bytes()))).into_owned()
    }
}
