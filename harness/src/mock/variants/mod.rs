//! Legal variants: each uses a freedom that the guides leave to a server, and must pass.

mod capabilities;
mod choices;
mod encoding;
mod feed;
mod pages;
mod refusals;
mod values;
mod wakes;

use super::twist::{Hook, Twist};

/// The freedoms that one server can take together. An earlier one stands further from the model.
const FREEDOMS: &[&[Twist]] = &[
    refusals::VARIANTS,
    pages::VARIANTS,
    feed::VARIANTS,
    choices::VARIANTS,
    values::VARIANTS,
    encoding::VARIANTS,
    wakes::VARIANTS,
];

const ALL: Twist =
    Twist::variant("all", "Takes all the freedoms at once, and keeps every capability", Hook::Together(FREEDOMS))
        .bending(&["errors.status", "page.full", "post.references"]);

/// Every legal variant.
pub fn variants() -> impl Iterator<Item = &'static Twist> + Clone {
    FREEDOMS.iter().copied().flatten().chain(capabilities::VARIANTS).chain([&ALL])
}
