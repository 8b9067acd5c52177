//! The commands and options of the reference client, made from the table of operations.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgGroup, ArgMatches, Command, value_parser};

use super::spelling::{has_operation_id, takes_file};
use crate::contract::{Input, Op, Operation, Place, Shape};

/// What a command line asks for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Verb {
    Call(Op),
    Wait,
    Watch,
    Adapter,
}

const GROUPS: [(&str, &str); 4] = [
    ("chat", "Conversations and their entries"),
    ("notifications", "Notifications, waiting for them, and wake endpoints"),
    ("endpoints", "Wake endpoints"),
    ("profile", "Account profiles"),
];

/// The whole command line.
pub(super) fn command() -> Command {
    let root = Command::new("awconform client")
        .version(env!("CARGO_PKG_VERSION"))
        .no_binary_name(true)
        .bin_name("awconform client")
        .about("The reference client. It takes the arguments of the `agent-workplace` command.")
        .after_help(
            "The server is AGENT_WORKPLACE_API_URL, and has no default. \
             The key is AGENT_WORKPLACE_API_KEY, or is in a credential file.",
        )
        .subcommand_required(true)
        .arg_required_else_help(true)
        .arg(switch("json", "Print the result, or the error, as one line of JSON").global(true))
        .arg(path("credentials", "A private credential file").env("AGENT_WORKPLACE_CREDENTIALS_FILE").global(true))
        .arg(Arg::new("seeded").long("seeded").value_delimiter(',').action(ArgAction::Append).hide(true).global(true));
    // Acknowledging all is an option of the command that acknowledges one.
    let rows = Op::table().iter().filter(|row| !row.command.is_empty() && row.op != Op::AckAll);
    let root = rows.fold(root, |root, row| graft(root, row.command, operation(row)));
    let polls = [
        ("wait", "Waits for unread activity, and prints the status once"),
        ("watch", "Prints the status at each new unread activity, at most once a minute"),
    ];
    let root = polls.into_iter().fold(root, |root, (name, about)| {
        let after = valued("after", "Report only activity past this position").value_name("POSITION");
        graft(root, &["notifications", name], Command::new(name).about(about).arg(after))
    });
    root.subcommand(Command::new("adapter").about("Speaks the adapter contract on stdin and stdout"))
}

/// The command that was chosen, and its options.
pub(super) fn chosen(mut matches: &ArgMatches) -> Option<(Verb, &ArgMatches)> {
    let mut words = Vec::new();
    while let Some((word, inner)) = matches.subcommand() {
        words.push(word);
        matches = inner;
    }
    let verb = match words[..] {
        ["notifications", "wait"] => Verb::Wait,
        ["notifications", "watch"] => Verb::Watch,
        ["notifications", "read"] if matches.get_flag("all") => Verb::Call(Op::AckAll),
        ["adapter"] => Verb::Adapter,
        _ => Verb::Call(Op::table().iter().find(|row| row.command == words)?.op),
    };
    Some((verb, matches))
}

/// Puts `leaf` at the end of `words`, making the groups on the way.
fn graft(parent: Command, words: &[&'static str], leaf: Command) -> Command {
    let [group, rest @ ..] = words else { return parent };
    if rest.is_empty() {
        return parent.subcommand(leaf.name(group));
    }
    let about = GROUPS.iter().find(|(name, _)| name == group).map_or("", |row| row.1);
    let parent = match parent.find_subcommand(group) {
        Some(_) => parent,
        None => parent.subcommand(Command::new(group).about(about).subcommand_required(true)),
    };
    parent.mut_subcommand(group, |group| graft(group, rest, leaf))
}

fn operation(row: &Operation) -> Command {
    let mut command =
        Command::new("").about(row.summary).args(row.inputs.iter().filter_map(|input| option(row, input)));
    if takes_file(row.op) {
        let file = path("file", "The whole request as JSON, or - for stdin");
        command = command.arg(file.required(!has_operation_id(row.op)));
    }
    if has_operation_id(row.op) {
        command = command
            .mut_arg("file", |file| file.visible_alias("request-file"))
            .arg(path("operation", "A private file that remembers this action: repeat the command to retry it"))
            .group(ArgGroup::new("source").args(["file", "operation"]).required(true));
    }
    match row.op {
        Op::Post => command.arg(path("text-file", "The text, byte for byte, or - for stdin").conflicts_with("file")),
        Op::Notifications => command.arg(switch("all", "List read notifications too")),
        Op::Ack => command
            .mut_arg("id", |id| id.required(false))
            .arg(switch("all", "Acknowledge every notification"))
            .group(ArgGroup::new("which").args(["id", "all"]).required(true)),
        Op::Profile => command.mut_arg("account", |account| account.required(false)),
        _ => command,
    }
}

fn option(row: &Operation, input: &Input) -> Option<Arg> {
    let (form, action) = match input.shape {
        Shape::Set(item, ..) => (format!("{}; repeat it for each", item.describe()), ArgAction::Append),
        shape => (shape.describe(), ArgAction::Set),
    };
    let option = valued(input.flag?, format!("{}: {form}", input.name)).action(action);
    // A retry needs nothing but its operation file.
    Some(match (has_operation_id(row.op), input.place) {
        (false, _) => option.required(input.required),
        (true, Place::Body) => option.conflicts_with("file"),
        (true, _) => option.required_unless_present("operation"),
    })
}

fn valued(name: &'static str, help: impl Into<String>) -> Arg {
    Arg::new(name).long(name).help(help.into()).value_name("VALUE").allow_hyphen_values(true)
}

fn path(name: &'static str, help: &str) -> Arg {
    valued(name, help).value_name("PATH").value_parser(value_parser!(PathBuf))
}

fn switch(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).long(name).help(help).action(ArgAction::SetTrue)
}
