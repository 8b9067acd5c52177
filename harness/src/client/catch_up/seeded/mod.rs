//! Mistakes that runtimes make, and freedoms that they take, for `selftest`.
//!
//! Each one stands between the clean loop and its world, and changes what passes through.

mod defects;
mod roster;
mod table;
mod variants;

use futures_util::FutureExt;
use serde_json::Value;
use tokio::sync::Notify;

use self::defects::Flawed;
pub use self::roster::Seed;
use self::table::{Defect, Variant};
use self::variants::Varied;
use super::contract::Contract;
use super::pass::{Outcome, Settings, pass};
use crate::client::Failure;

/// The defect and the variants that were asked for.
#[derive(Debug, clap::Args)]
pub struct Seeds {
    #[arg(long, hide = true)]
    defect: Option<Defect>,
    #[arg(long = "variant", hide = true)]
    variants: Vec<Variant>,
}

impl Seeds {
    pub fn is_empty(&self) -> bool {
        self.defect.is_none() && self.variants.is_empty()
    }

    /// One pass, with the seeds.
    pub async fn pass(&self, world: &Contract, mut settings: Settings, woken: &Notify) -> Outcome {
        let has = |variant| self.variants.contains(&variant);
        settings.scan = (settings.scan || has(Variant::AlwaysScans)) && self.defect != Some(Defect::NeverScans);
        settings.at_once = if has(Variant::Parallel) { 4 } else { 1 };
        let turn = world.lock_file()?;
        if has(Variant::YieldsToTheFirstPass) && turn.try_lock().is_err() {
            return Ok(());
        } else if self.defect != Some(Defect::NoLock) {
            turn.lock().map_err(|error| Failure::local("local_file", error))?;
        }
        // A pass that others yield to looks once more, for what they left to it.
        for _ in 0..1 + usize::from(has(Variant::YieldsToTheFirstPass)) {
            let varied = Varied::new(world, &self.variants);
            let outcome = match self.defect {
                Some(defect) => pass(&Flawed::new(&varied, defect), settings).await,
                None => pass(&varied, settings).await,
            };
            varied.finish(outcome).await?;
        }
        match self.defect {
            Some(Defect::AlwaysFails) => Err(Failure::local("unexpected", "the work is done, but this is an error")),
            Some(Defect::DropsWakesWhileBusy) => {
                woken.notified().now_or_never();
                Ok(())
            }
            _ => Ok(()),
        }
    }
}

/// The rows of a page, to change in place.
fn change_rows(page: &mut Value, name: &str, change: impl FnOnce(&mut Vec<Value>)) {
    page.get_mut(name).and_then(Value::as_array_mut).map(change);
}

/// A field that is text, or else empty.
fn text<'a>(object: &'a Value, name: &str) -> &'a str {
    object[name].as_str().unwrap_or_default()
}
