//! `awconform.toml`: the options of `run`, kept in a file.
//!
//! Each key is turned into the option of that name, so clap stays the only place where options are declared.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Command};
use url::Url;

use crate::contract::Unknown;
use crate::scenario::{Setting, read_toml};

const FILE: &str = "awconform.toml";
/// Options that belong to the file's `server`. Its keys must not go to another that the command line names.
const OF_THE_SERVER: [&str; 2] = ["control", "accounts"];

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
    /// The file, whether or not there is one.
    pub fn file(&self) -> PathBuf {
        self.config.clone().unwrap_or_else(|| FILE.into())
    }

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
    let takes_it = |command: &&Command| command.get_arguments().any(|arg| arg.get_id() == "no_config");
    let Some((command, run)) = root.find_subcommand(name).filter(takes_it).zip(root.find_subcommand("run")) else {
        return Ok(arguments);
    };
    let named = given.get_one::<PathBuf>("config");
    if is_given(given, "no_config") || (named.is_none() && !Path::new(FILE).exists()) {
        return Ok(arguments);
    }
    let settings = read_toml(named.map_or(Path::new(FILE), PathBuf::as_path))?;
    let added = Merging { run, command, given }.arguments(&settings)?;
    let at = arguments.iter().position(|argument| argument == name).map_or(arguments.len(), |at| at + 1);
    arguments.splice(at..at, added.into_iter().map(OsString::from));
    Ok(arguments)
}

fn is_given(matches: &ArgMatches, id: &str) -> bool {
    matches!(matches.value_source(id), Some(ValueSource::CommandLine | ValueSource::EnvVariable))
}

struct Merging<'a> {
    /// What the file is checked against.
    run: &'a Command,
    /// The subcommand that was called, which takes those of the options that it has.
    command: &'a Command,
    given: &'a ArgMatches,
}

impl Merging<'_> {
    fn arguments(&self, settings: &[Setting]) -> Result<Vec<String>, String> {
        let in_run_table = |setting| Setting::table(setting).filter(|_| setting.is("run"));
        let settings: Vec<_> = settings
            .iter()
            .flat_map(|setting| in_run_table(setting).unwrap_or(std::slice::from_ref(setting)))
            .collect();
        let elsewhere = settings.iter().any(|setting| self.is_another_server(setting));
        let (mut seen, mut arguments) = (Vec::<&Arg>::new(), Vec::new());
        for setting in settings {
            let option = self.option(setting)?;
            let words = words(option, setting)?;
            if words.is_empty() {
                continue;
            } else if let Some(rival) = seen.iter().find(|other| exclude(self.run, option, other)) {
                return Err(setting.mistake(format!("`{}` can't stand with `{}`", setting.name, name(rival))));
            }
            seen.push(option);
            // A search promises to reach no requirement in particular.
            let unmeetable = name(option) == "require" && self.command.get_name() == "explore";
            if self.applies(option) && !unmeetable && !(elsewhere && OF_THE_SERVER.contains(&name(option))) {
                arguments.extend(words);
            }
        }
        Ok(arguments)
    }

    fn option(&self, setting: &Setting) -> Result<&Arg, String> {
        let options = || self.run.get_arguments().filter(|arg| !["help", "config", "no-config"].contains(&name(arg)));
        let found = options().find(|arg| setting.is(name(arg)));
        found.ok_or_else(|| setting.mistake(Unknown::new("option", &setting.name, options().map(name))))
    }

    fn on_command_line(&self) -> impl Iterator<Item = &Arg> {
        self.command.get_arguments().filter(|arg| is_given(self.given, arg.get_id().as_str()))
    }

    /// Whether the subcommand has that option, and its command line does not overrule it.
    fn applies(&self, option: &Arg) -> bool {
        let own = self.command.get_arguments().find(|arg| name(arg) == name(option));
        own.is_some_and(|own| !self.on_command_line().any(|given| exclude(self.command, own, given)))
    }

    fn is_another_server(&self, setting: &Setting) -> bool {
        let given = self.given.try_get_one::<Url>("server").ok().flatten();
        setting.is("server")
            && given.is_some_and(|given| setting.text().ok().and_then(|url| url.parse().ok()).as_ref() != Some(given))
    }
}

/// Whether a command line can't have both.
fn exclude(command: &Command, a: &Arg, b: &Arg) -> bool {
    let exclusive = |group: &clap::ArgGroup| {
        !group.clone().is_multiple() && [a, b].iter().all(|arg| group.get_args().any(|id| id == arg.get_id()))
    };
    a == b
        || command.get_arg_conflicts_with(a).contains(&b)
        || command.get_arg_conflicts_with(b).contains(&a)
        || command.get_groups().any(exclusive)
}

/// The words that say the same on a command line.
fn words(option: &Arg, setting: &Setting) -> Result<Vec<String>, String> {
    let word = |text: &str| word(option, text.trim()).map_err(|cause| setting.mistake(cause));
    match (option.get_action(), setting.table()) {
        (ArgAction::Append, Some(pairs)) => {
            pairs.iter().map(|pair| word(&format!("{}={}", pair.name, pair.text()?))).collect()
        }
        (ArgAction::Append, None) => setting.texts()?.into_iter().map(word).collect(),
        (action, _) if action.takes_values() => Ok(vec![word(setting.text()?)?]),
        _ => Ok(Vec::from_iter(setting.flag()?.then(|| format!("--{}", name(option))))),
    }
}

/// The option's own parser tries the value here, where an error can still name the line.
fn word(option: &Arg, text: &str) -> Result<String, String> {
    let trial = Arg::new("value").long("value").value_parser(option.get_value_parser().clone());
    let trial = Command::new("").arg(trial.ignore_case(option.is_ignore_case_set()));
    match trial.try_get_matches_from([String::new(), format!("--value={text}")]) {
        Ok(_) if option.is_positional() => Ok(text.to_owned()),
        Ok(_) => Ok(format!("--{}={text}", name(option))),
        Err(error) => {
            let cause = std::error::Error::source(&error).map_or_else(|| error.kind().to_string(), ToString::to_string);
            Err(format!("`{}` can't be `{text}`: {cause}", name(option)))
        }
    }
}

fn name(option: &Arg) -> &str {
    option.get_long().unwrap_or(option.get_id().as_str())
}
