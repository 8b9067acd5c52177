//! `awconform schema`.

use super::{Ended, print};
use crate::evidence::Exit;
use crate::scenario::{self, Sources, Suite};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// Whose schema
    #[arg(value_enum, default_value = "scenario")]
    of: Format,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Format {
    /// Scenario and fixture files
    Scenario,
    /// The JSON report
    Report,
    /// The API and the control API, as an OpenAPI 3.1 document
    Openapi,
}

pub fn main(args: &Args) -> Ended {
    let schema = match args.of {
        Format::Scenario => {
            serde_json::to_string_pretty(&scenario::schema(&Suite::load(Sources::built_in())?.catalogue))?
        }
        Format::Openapi => crate::mock::openapi().trim_end().to_owned(),
        Format::Report => serde_json::to_string_pretty(&crate::report::schema())?,
    };
    print(&(schema + "\n"));
    Ok(Exit::Held)
}
