//! The keys of the scenario language, stated once for the reader and for the JSON Schema.

use super::Aid;
use crate::contract::{Capability, Op, Shape};

/// A key of a mapping.
#[derive(Debug, Clone, Copy)]
pub struct Key {
    /// Its spelling.
    pub name: &'static str,
    /// What it takes.
    pub takes: Takes,
    /// What it means.
    pub about: &'static str,
}

/// What a key takes, as far as an editor can help with it.
#[derive(Debug, Clone, Copy)]
pub enum Takes {
    /// Any value.
    Any,
    /// Text.
    Text,
    /// A boolean.
    Flag,
    /// A whole number from 1.
    Count,
    /// Any value; these are worth offering.
    Often(&'static [&'static str]),
    /// A requirement's ID.
    Requirement,
    /// A list of capabilities.
    Capabilities,
    /// A mapping from handles to accounts.
    Accounts,
    /// A list of steps.
    Steps,
    /// A list of claims.
    Claims,
    /// A mapping with the keys of these groups.
    Mapping(&'static [&'static [Key]]),
    /// A list of such mappings.
    Mappings(&'static [&'static [Key]]),
}

pub(super) const fn key(name: &'static str, takes: Takes, about: &'static str) -> Key {
    Key { name, takes, about }
}

/// The spellings of these keys.
pub(super) fn names(keys: &'static [Key]) -> impl Iterator<Item = &'static str> + Clone {
    keys.iter().map(|key| key.name)
}

pub(super) const FILE: &[Key] = &[
    key("title", Takes::Text, "The behaviour, as a claim"),
    key("try", Takes::Text, "For a fixture: what to try with it"),
    key("fixture", Takes::Text, "The starting world, by name or path"),
    key("accounts", Takes::Accounts, "More accounts, or changes to the fixture's, by handle"),
    key("needs", Takes::Capabilities, "Capabilities beyond those that its accounts and steps imply"),
    key("judges", Takes::Often(&["server", "client", "runtime"]), "What it judges"),
    key("http_only", Takes::Flag, "It must not run through a client"),
    key("slow", Takes::Flag, "It waits in real time, so it runs only under --slow"),
    key("sentinels", Takes::Flag, "Whether the runner may send sentinels to settle notifications"),
    key("steps", Takes::Steps, "What happens, in order"),
];

pub(super) const ACCOUNT: &[Key] = &[
    key("name", Takes::Any, "Its display name, or null"),
    key("kind", Takes::Often(&["agent", "human"]), "Its kind"),
    key("role", Takes::Often(&["member", "admin", "owner"]), "Its role"),
    key("workplace", Takes::Text, "The label of a second workplace"),
    key("count", Takes::Count, "Makes a crowd of so many"),
];

pub(super) const STEP: &[Key] = &[
    key("as", Takes::Text, "The account that acts"),
    key("key", Takes::Often(&["none", "wrong", "almost"]), "What is sent instead of the account's key"),
    key("save", Takes::Text, "A name for the result"),
    key("times", Takes::Any, "Repeats the step, with $n from 1"),
    key("copies", Takes::Count, "Runs so many copies of the step at once, with $n from 1"),
    key("for", Takes::Any, "Repeats the step for each combination of these named lists"),
    key("may_refuse", Takes::Often(&["warn"]), "A refusal will do: true, or warn"),
    key("eventually", Takes::Flag, "Repeats the read until its claims hold"),
    key("client", Takes::Any, "How a command line is given this mutation: operation_file, anew, input, kill"),
    key("also", Takes::Claims, "Further claims"),
];

pub(super) const INVOCATION: &[Key] = &[
    key("operation_file", Takes::Text, "Uses --operation, with the file of this name"),
    key("anew", Takes::Flag, "Deletes that file first"),
    key("input", Takes::Often(&["file", "request-file", "stdin"]), "How the request or the text gets in"),
    key("kill", Takes::Often(&["before-commit", "after-commit"]), "Kills the command in mid-request"),
];

pub(super) const CLAIM: &[Key] = &[
    key("proves", Takes::Requirement, "The requirement that the claim proves"),
    key("given", Takes::Requirement, "The requirement that this set-up relies on"),
    key("expect", Takes::Often(&["refused", "agrees with the list"]), "A matcher for the result, or a refusal"),
    key("notifies", Takes::Any, "The accounts that get new activity, each with its reason"),
    key("silent", Takes::Often(&["all", "others"]), "The accounts that get no new activity"),
    key("keeps", Takes::Often(&["all", "others"]), "The accounts whose notifications stay as they were"),
    key("effect", Takes::Often(&["none"]), "Everything stays as it was"),
];

pub(super) const PAGING: &[Key] = &[
    key("pages", Takes::Often(&["all"]), "How many pages to follow"),
    key("until", Takes::Any, "Follows pages until a row matches this"),
    key("resume", Takes::Text, "A saved scan to go on with"),
];

pub(super) const PASS: &[Key] = &[
    key("trigger", Takes::Often(&["wake", "start"]), "Why the runtime is started"),
    key("budget", Takes::Any, "Its reply budget, from now on"),
    key("replies", Takes::Often(&["none", "all", "own-too"]), "The messages to which the handler wants a reply"),
    key("wording", Takes::Often(&["distinct", "same", "changing"]), "How the handler words its replies"),
    key("when", Takes::Mappings(&[TRIGGER, INTERFERENCE]), "What happens at chosen requests"),
    key("sweep", Takes::Mapping(&[INTERFERENCE]), "What happens before and after every request in turn"),
    key("lenient", Takes::Flag, "What it finds is only a warning"),
];

pub(super) const TRIGGER: &[Key] = &[
    key("before", Takes::Often(&["handle", "entries", "post", "ack"]), "The request, which has not taken effect"),
    key("after", Takes::Often(&["handle", "entries", "post", "ack"]), "The request, which has taken effect"),
    key("conversation", Takes::Text, "The conversation that the request is about"),
    key("message", Takes::Any, "A matcher for the message that is handled"),
    key("skip", Takes::Any, "How many such requests pass first"),
    key("times", Takes::Count, "How many it then strikes"),
];

pub(super) const INTERFERENCE: &[Key] = &[
    key("do", Takes::Steps, "Steps that run while the request waits"),
    key(
        "then",
        Takes::Often(&["kill", "fail", "rate-limit", "capacity", "garble", "drop", "truncate", "stall", "overlap"]),
        "What becomes of the request",
    ),
    key("status", Takes::Count, "The status with which it fails"),
];

pub(super) const RING: &[Key] = &[
    key("conversation", Takes::Text, "Where they talk"),
    key("runtimes", Takes::Any, "The accounts that each run the runtime"),
    key("peers", Takes::Any, "The accounts that answer whatever a runtime posts"),
    key("text", Takes::Text, "What the peers say"),
    key("budget", Takes::Any, "Each runtime's reply budget"),
];

/// The actions that have no row of their own.
pub(super) const ACTIONS: &[Key] = &[
    key("clock", Takes::Text, "Moves the workplace's time on by a duration, such as `31 days`"),
    key("value", Takes::Any, "A value, to save or to check"),
    key("pass", Takes::Mapping(&[PASS]), "Runs the runtime, and again after a fault or a kill"),
    key("ring", Takes::Mapping(&[RING]), "Lets runtimes and peers answer each other until they fall silent"),
    key("steps", Takes::Steps, "A block of steps, in order"),
    key("together", Takes::Steps, "A block whose steps all run at once"),
];

/// An action that takes named inputs and is not an operation of the API.
pub(super) struct AidRow {
    pub aid: Aid,
    pub name: &'static str,
    pub about: &'static str,
    pub required: &'static [&'static str],
    pub optional: &'static [&'static str],
    /// The operation that it mostly sends, which then needs an actor. The control API's actions have none.
    pub sends: Option<Op>,
    pub needs: Option<Capability>,
}

pub(super) const AIDS: &[AidRow] = &[
    AidRow {
        aid: Aid::Notification,
        name: "notification",
        about: "Finds the caller's one notification for a conversation",
        required: &["conversation"],
        optional: &["account"],
        sends: Some(Op::Notifications),
        needs: None,
    },
    AidRow {
        aid: Aid::Request,
        name: "request",
        about: "Sends any request, however malformed",
        required: &["method", "path"],
        optional: &["body", "raw"],
        sends: Some(Op::Whoami),
        needs: None,
    },
    AidRow {
        aid: Aid::Fill,
        name: "fill",
        about: "Posts until one page of all the entries would be exactly so many bytes",
        required: &["conversation", "bytes"],
        optional: &["with", "include"],
        sends: Some(Op::Entries),
        needs: None,
    },
    AidRow {
        aid: Aid::Follow,
        name: "follow",
        about: "Keeps resuming from its last entry until the concurrent steps have ended",
        required: &["conversation"],
        optional: &["limit"],
        sends: Some(Op::Entries),
        needs: None,
    },
    AidRow {
        aid: Aid::Receiver,
        name: "receiver",
        about: "Makes a wake receiver, and gives its `url` and a `token`",
        required: &[],
        optional: &["fails", "delay"],
        sends: None,
        needs: Some(Capability::Wakes),
    },
    AidRow {
        aid: Aid::Wakes,
        name: "wakes",
        about: "Gives the wakes that have come to a receiver, and waits for more while its claims fail",
        required: &["url"],
        optional: &["advance"],
        sends: None,
        needs: Some(Capability::Wakes),
    },
    AidRow {
        aid: Aid::Wait,
        name: "wait",
        about: "Starts the client's `notifications wait`, and hears it through its first poll",
        required: &[],
        optional: &["after"],
        sends: Some(Op::Status),
        needs: None,
    },
    AidRow {
        aid: Aid::Watch,
        name: "watch",
        about: "Starts the client's `notifications watch`, and hears it through its first poll",
        required: &[],
        optional: &["after"],
        sends: Some(Op::Status),
        needs: None,
    },
    AidRow {
        aid: Aid::Listen,
        name: "listen",
        about: "Hears the running `wait` or `watch` through so many more polls or reports",
        required: &[],
        optional: &["polls", "reports"],
        sends: None,
        needs: None,
    },
    AidRow {
        aid: Aid::NextSequence,
        name: "next_sequence",
        about: "Sets the sequence of a conversation's next entry",
        required: &["conversation", "next"],
        optional: &[],
        sends: None,
        needs: Some(Capability::Sequences),
    },
    AidRow {
        aid: Aid::NextPosition,
        name: "next_position",
        about: "Sets the number of an account's next position, on the mock",
        required: &["account", "next"],
        optional: &[],
        sends: None,
        needs: Some(Capability::Mock),
    },
    AidRow {
        aid: Aid::Notify,
        name: "notify",
        about: "Gives an account a Mail or unknown notification, on the mock",
        required: &["account", "subject", "reason"],
        optional: &[],
        sends: None,
        needs: Some(Capability::Mock),
    },
    AidRow {
        aid: Aid::Fault,
        name: "fault",
        about: "Arms a fault, on the mock",
        required: &["fault"],
        optional: &[
            "operation",
            "account",
            "times",
            "skip",
            "conversationId",
            "milliseconds",
            "commit",
            "retryAfter",
            "status",
            "code",
            "rows",
        ],
        sends: None,
        needs: Some(Capability::Mock),
    },
];

/// The operators of a matcher.
pub(super) const OPERATORS: &[&str] = &[
    "contains",
    "lacks",
    "includes",
    "any_order",
    "starts_with",
    "ends_with",
    "each",
    "count",
    "above",
    "at_least",
    "below",
    "at_most",
    "not",
    "one_of",
    "all_of",
    "absent",
];

/// The keyword of every action.
pub(super) fn actions() -> impl Iterator<Item = &'static str> + Clone {
    Op::table().iter().map(|row| row.step).chain(AIDS.iter().map(|row| row.name)).chain(names(ACTIONS))
}

/// The name of every field in the result of an operation, at any depth.
pub(super) fn result_fields(op: Op) -> &'static [&'static str] {
    fn collect(shape: &Shape, names: &mut Vec<&'static str>) {
        match shape {
            Shape::Nullable(inner) | Shape::List(inner) | Shape::Set(inner, ..) => collect(inner, names),
            Shape::OneOf(cases) => cases.iter().for_each(|case| collect(case, names)),
            _ => {}
        }
        for field in shape.fields() {
            names.push(field.name);
            collect(&field.shape, names);
        }
    }
    static FIELDS: std::sync::LazyLock<Vec<Vec<&'static str>>> = std::sync::LazyLock::new(|| {
        let of = |row: &crate::contract::Operation| {
            let mut names = Vec::from_iter(row.op.paging().map(|_| "pages"));
            row.result.iter().for_each(|shape| collect(shape, &mut names));
            names.sort_unstable();
            names.dedup();
            names
        };
        Op::table().iter().map(of).collect()
    });
    &FIELDS[op as usize]
}

impl Aid {
    /// Its keyword in a scenario.
    pub fn keyword(self) -> &'static str {
        AIDS.iter().find(|row| row.aid == self).map_or("", |row| row.name)
    }
}
