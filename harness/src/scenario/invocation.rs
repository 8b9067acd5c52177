//! How a step is given to a command line, where the scenario cares.

/// What a step's `client` key says.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Invocation {
    /// The name of the operation file. Without one, a mutation's whole request is in a file.
    pub operation_file: Option<String>,
    /// Whether an earlier operation file of that name is deleted first.
    pub anew: bool,
    /// How the request or the text gets in.
    pub input: Inlet,
    /// When the command is killed.
    pub kill: Option<Kill>,
}

/// How a command gets what does not fit in an option.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Inlet {
    /// In a file.
    #[default]
    File,
    /// In a file, with `--file` spelled `--request-file`.
    RequestFile,
    /// On stdin.
    Stdin,
}

/// The moment, while a command waits for its answer, at which it is killed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kill {
    /// The server never gets the request.
    BeforeCommit,
    /// The server has carried it out.
    AfterCommit,
}
