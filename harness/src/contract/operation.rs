//! What the table says about one operation, and the ways to look one up.

use http::Method;
use serde_json::Value;

use super::{Capability, Shape, limits, table::TABLE};

/// An operation of the API. Its row in the table is [`Op::row`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Op {
    List,
    Create,
    Read,
    Entries,
    Post,
    Add,
    Leave,
    Remove,
    Delete,
    Notifications,
    Status,
    Ack,
    AckAll,
    RegisterEndpoint,
    Endpoints,
    InspectEndpoint,
    TestEndpoint,
    RemoveEndpoint,
    Whoami,
    Directory,
    Profile,
    EditProfile,
    Role,
    SetRole,
    RemoveAccount,
}

/// A row of the table of operations.
#[derive(Debug)]
pub struct Operation {
    /// Which one it is.
    pub op: Op,
    /// Its name for adapters, faults and the journal.
    pub name: &'static str,
    /// Its keyword in a scenario.
    pub step: &'static str,
    /// Its words on the command line; none if the command line lacks it.
    pub command: &'static [&'static str],
    /// Whether the adapter contract has it.
    pub adapter: bool,
    /// What it does, in a line.
    pub summary: &'static str,
    /// Its HTTP method.
    pub method: Method,
    /// Its route. A segment in braces is the input of that name.
    pub path: &'static str,
    /// What it takes.
    pub inputs: &'static [Input],
    /// The status that the mock answers with. Other servers may use any 2xx.
    pub status: u16,
    /// What it answers; nothing for a 204.
    pub result: Option<Shape>,
    /// The requirement that is broken when its plain, legal use fails.
    pub basis: &'static str,
    /// What a target must declare before it is sent.
    pub needs: Option<Capability>,
}

/// One input of an operation.
#[derive(Debug, Clone, Copy)]
pub struct Input {
    /// Its name on the wire and for adapters.
    pub name: &'static str,
    /// Its name in a scenario.
    pub step: &'static str,
    /// Its option on the command line, without the dashes, if it has one that takes its value.
    pub flag: Option<&'static str>,
    /// Where it travels.
    pub place: Place,
    /// The form of its value.
    pub shape: Shape,
    /// Whether it must be given.
    pub required: bool,
}

/// The part of a request that holds an input.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// A segment of the path.
    Path,
    /// A query parameter.
    Query,
    /// A field of the JSON body.
    Body,
}

impl Op {
    /// Its row in the table.
    pub fn row(self) -> &'static Operation {
        &TABLE[self as usize]
    }

    /// Every row of the table.
    pub fn table() -> &'static [Operation] {
        &TABLE
    }

    /// The operation with this name, such as `chat.post`.
    pub fn named(name: &str) -> Option<Self> {
        TABLE.iter().find(|row| row.name == name).map(|row| row.op)
    }

    /// The operation at this route, and the path's ID segment if it has one.
    pub fn route<'a>(method: &str, path: &'a str) -> Option<(Self, Option<&'a str>)> {
        TABLE.iter().filter(|row| row.method == method).find_map(|row| Some((row.op, row.id_in(path)?)))
    }

    /// Whether it may change something.
    pub fn mutates(self) -> bool {
        self.row().method != Method::GET
    }

    /// The inputs that mean the same given with this value and left out.
    pub fn defaults(self) -> Vec<(&'static str, Value)> {
        match self {
            Self::List => vec![("limit", limits::PAGE_DEFAULT.into()), ("order", "created".into())],
            Self::Entries => vec![("limit", limits::PAGE_DEFAULT.into()), ("after", "0".into())],
            Self::Post => vec![("references", Value::Array(Vec::new()))],
            Self::Notifications => vec![("limit", limits::NOTIFICATIONS_DEFAULT.into()), ("filter", "unread".into())],
            _ => Vec::new(),
        }
    }

    /// For a paged read: the field with its rows, and the field with its continuation.
    pub fn paging(self) -> Option<(&'static str, &'static str)> {
        match self {
            Self::List => Some(("conversations", "nextCursor")),
            Self::Entries => Some(("entries", "nextAfter")),
            Self::Notifications => Some(("notifications", "nextCursor")),
            _ => None,
        }
    }
}

impl Operation {
    /// Its inputs that travel in `place`.
    pub fn inputs_in(&self, place: Place) -> impl Iterator<Item = &'static Input> + use<> {
        self.inputs.iter().filter(move |input| input.place == place)
    }

    /// The input with this wire name.
    pub fn input(&self, name: &str) -> Option<&'static Input> {
        self.inputs.iter().find(|input| input.name == name)
    }

    /// Nothing if `path` is not this route; else its ID segment, if the route has one.
    fn id_in<'a>(&self, path: &'a str) -> Option<Option<&'a str>> {
        let Some((before, rest)) = self.path.split_once('{') else {
            return (path == self.path).then_some(None);
        };
        let id = path.strip_prefix(before)?.strip_suffix(rest.split_once('}')?.1)?;
        (!id.is_empty() && !id.contains('/')).then_some(Some(id))
    }
}
