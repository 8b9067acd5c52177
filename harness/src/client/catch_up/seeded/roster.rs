//! Every form of the reference runtime whose verdict is known.

use clap::ValueEnum;

use super::{Defect, Variant};

const LISTEN: &str = "--listen=127.0.0.1:0";

/// A seeded defect, or a legal variant if it breaks nothing.
#[derive(Debug)]
pub struct Seed {
    /// Its name.
    pub name: String,
    /// What it does.
    pub summary: String,
    /// The requirement that it breaks.
    pub breaks: Option<&'static str>,
    /// The arguments of `catch-up`.
    arguments: Vec<String>,
    /// Further options of `run`.
    options: &'static [&'static str],
}

impl Seed {
    /// All of them.
    pub fn all() -> Vec<Self> {
        let mut seeds: Vec<Self> = Defect::value_variants().iter().map(Self::defect).collect();
        let variants: Vec<Self> = Variant::value_variants().iter().map(|it| Self::of("--variant", it)).collect();
        let together = variants.iter().flat_map(|variant| variant.arguments.clone()).collect();
        seeds.extend(variants);
        seeds.extend([
            Self::legal("all-runtime-variants", "Takes every freedom of a runtime at once", together, &[]),
            Self::legal("polling-daemon", "Stays up, and polls", vec!["--poll=200ms".into()], &["--daemon"]),
            Self::legal("woken-daemon", "Stays up, and takes wakes", vec![LISTEN.into()], &["--daemon"]),
        ]);
        seeds
    }

    /// The options that make `run` judge it, where `me` runs this binary.
    pub fn target(&self, me: &str) -> Vec<String> {
        let command = shell_words::join([me, "catch-up"].into_iter().chain(self.arguments.iter().map(String::as_str)));
        ["--runtime", &command].iter().chain(self.options).map(|word| (*word).to_owned()).collect()
    }

    fn defect(defect: &Defect) -> Self {
        let mut seed = Self { breaks: Some(defect.breaks()), ..Self::of("--defect", defect) };
        if *defect == Defect::DropsWakesWhileBusy {
            seed.arguments.push(LISTEN.into());
            seed.options = &["--daemon", "--daemon-wait=5s"];
        }
        seed
    }

    fn of(flag: &str, value: &impl ValueEnum) -> Self {
        let value = value.to_possible_value().unwrap_or_default();
        let summary = value.get_help().map(ToString::to_string).unwrap_or_default();
        Self::legal(value.get_name(), &summary, vec![flag.into(), value.get_name().into()], &[])
    }

    fn legal(name: &str, summary: &str, arguments: Vec<String>, options: &'static [&'static str]) -> Self {
        Self { name: name.into(), summary: summary.into(), breaks: None, arguments, options }
    }
}
