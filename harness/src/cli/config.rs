//! `awconform.toml`: the options of `run`, kept in a file.
//!
//! Each key is turned into the option of that name, so clap stays the only place where options are declared.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command};
use toml::de::{DeTable, DeValue};

use crate::contract::Unknown;
use crate::scenario::{Source, pasted_space};

const FILE: &str = "awconform.toml";

/// Where the options that are not on the command line come from.
#[derive(Debug, Clone, Default, clap::Args)]
#[group(id = "configuration")]
#[command(next_help_heading = "Configuration")]
pub struct Args {
    /// Take the options that aren't given here from this file [default: awconform.toml, if there is one]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Read no configuration file
    #[arg(long, conflicts_with = "config")]
    no_config: bool,
}

impl Args {
    /// The words that name it again.
    pub fn words(&self) -> Vec<String> {
        let named = self.config.iter().flat_map(|path| ["--config".to_owned(), path.display().to_string()]);
        named.chain(self.no_config.then(|| "--no-config".to_owned())).collect()
    }
}

/// The arguments, with those that the configuration adds to a subcommand that takes [`Args`].
pub fn expand(root: Command, mut arguments: Vec<OsString>) -> Result<Vec<OsString>, String> {
    // An option on the command line may need one that only the file has.
    let mut root = root.ignore_errors(true);
    let Ok(matches) = root.try_get_matches_from_mut(&arguments) else { return Ok(arguments) };
    let Some((name, given)) = matches.subcommand() else { return Ok(arguments) };
    let (Some(command), Ok(named)) = (root.find_subcommand(name), given.try_get_one::<PathBuf>("config")) else {
        return Ok(arguments);
    };
    let takes_it = command.get_arguments().any(|arg| arg.get_id() == "no_config");
    if !takes_it || is_given(given, "no_config") || (named.is_none() && !Path::new(FILE).exists()) {
        return Ok(arguments);
    }
    let source = Source::read(named.map_or(Path::new(FILE), PathBuf::as_path)).map_err(|error| error.to_string())?;
    let at = arguments.iter().position(|argument| argument == name).map_or(arguments.len(), |at| at + 1);
    arguments.splice(at..at, File { source: &source, command, given }.arguments()?.into_iter().map(OsString::from));
    Ok(arguments)
}

fn is_given(matches: &ArgMatches, id: &str) -> bool {
    matches!(matches.value_source(id), Some(ValueSource::CommandLine | ValueSource::EnvVariable))
}

struct File<'a> {
    source: &'a Source,
    command: &'a Command,
    given: &'a ArgMatches,
}

impl File<'_> {
    fn arguments(&self) -> Result<Vec<String>, String> {
        let Source { file, text } = self.source;
        let root = DeTable::parse(text).map_err(|error| format!("{file}{}: {error}", pasted_space(text)))?;
        let entries = root.get_ref().iter().flat_map(|(key, value)| match value.get_ref() {
            DeValue::Table(table) if key.get_ref().eq_ignore_ascii_case("run") => table.iter().collect(),
            _ => vec![(key, value)],
        });
        let (mut seen, mut arguments) = (Vec::<&Arg>::new(), Vec::new());
        for (key, value) in entries {
            let line = text[..key.span().start].matches('\n').count() + 1;
            let located = |cause: String| format!("{file}:{line}: {cause}");
            let option = self.option(key.get_ref()).map_err(located)?;
            if let Some(rival) = seen.iter().find(|other| **other == option || self.conflict(option, other)) {
                return Err(located(format!("`{}` can't stand with `{}`", key.get_ref(), name(rival))));
            }
            let words = self.words(option, value.get_ref()).map_err(located)?;
            seen.extend((!words.is_empty()).then_some(option));
            let mut given = self.command.get_arguments().filter(|arg| is_given(self.given, arg.get_id().as_str()));
            if !given.any(|other| other == option || self.conflict(option, other)) {
                arguments.extend(words);
            }
        }
        Ok(arguments)
    }

    /// A key is an option's name in any letter case, with `_` or `-`, and in the plural if it takes a list.
    fn option(&self, key: &str) -> Result<&Arg, String> {
        let options = || {
            let all = self.command.get_arguments();
            all.filter(|arg| !["help", "config", "no_config"].contains(&arg.get_id().as_str()))
        };
        let letters = |text: &str| text.to_lowercase().replace(['-', '_'], "").trim_end_matches('s').to_owned();
        let found = options().find(|arg| letters(name(arg)) == letters(key));
        found.ok_or_else(|| Unknown::new("option", key, options().map(name)).to_string())
    }

    fn conflict(&self, a: &Arg, b: &Arg) -> bool {
        let exclusive = |group: &clap::ArgGroup| {
            !group.clone().is_multiple() && [a, b].iter().all(|arg| group.get_args().any(|id| id == arg.get_id()))
        };
        self.command.get_arg_conflicts_with(a).contains(&b)
            || self.command.get_arg_conflicts_with(b).contains(&a)
            || self.command.get_groups().any(exclusive)
    }

    /// The words that say the same on a command line, once the option's own parser has accepted them.
    fn words(&self, option: &Arg, value: &DeValue<'_>) -> Result<Vec<String>, String> {
        let key = name(option);
        if !option.get_action().takes_values() {
            let set = scalar(value).and_then(|text| text.to_lowercase().parse().ok());
            return Ok(Vec::from_iter(
                set.ok_or(format!("`{key}` is true or false")).map(|set: bool| set.then(|| format!("--{key}")))?,
            ));
        }
        let repeats = matches!(option.get_action(), ArgAction::Append);
        let values: Option<Vec<String>> = match value {
            DeValue::Array(items) if repeats => items.iter().map(|item| scalar(item.get_ref())).collect(),
            DeValue::Table(pairs) if repeats => pairs
                .iter()
                .map(|(name, item)| Some(format!("{}={}", name.get_ref(), scalar(item.get_ref())?)))
                .collect(),
            _ => scalar(value).map(|text| vec![text]),
        };
        let values = values
            .ok_or(format!("`{key}` takes one string or number{}", if repeats { ", or a list of them" } else { "" }))?;
        let word = |text: String| {
            let trial = Arg::new("value").long("value").value_parser(option.get_value_parser().clone());
            let trial = Command::new("").arg(trial.ignore_case(option.is_ignore_case_set()));
            match trial.try_get_matches_from([String::new(), format!("--value={text}")]) {
                Ok(_) if option.is_positional() => Ok(text),
                Ok(_) => Ok(format!("--{key}={text}")),
                Err(error) => Err(format!("`{key}` can't be `{text}`: {}", cause(&error))),
            }
        };
        values.into_iter().map(word).collect()
    }
}

fn name(option: &Arg) -> &str {
    option.get_long().unwrap_or(option.get_id().as_str())
}

fn scalar(value: &DeValue<'_>) -> Option<String> {
    match value {
        DeValue::String(text) => Some(text.to_string()),
        DeValue::Integer(number) => Some(number.to_string()),
        DeValue::Float(number) => Some(number.to_string()),
        DeValue::Boolean(flag) => Some(flag.to_string()),
        DeValue::Datetime(_) | DeValue::Array(_) | DeValue::Table(_) => None,
    }
}

fn cause(error: &clap::Error) -> String {
    let kind = || error.kind().as_str().or(ErrorKind::InvalidValue.as_str()).unwrap_or_default().to_owned();
    std::error::Error::source(error).map_or_else(kind, ToString::to_string)
}
