//! The seams at which something can wrap the client. With no layer, each seam does nothing.

use serde_json::Value;

use super::{Failure, api::Response, order::Order, poll::Polling};
use crate::contract::{Call, Request};

/// The rest of the client, below a layer.
pub(super) type Next<'a, In, Out> = &'a dyn Fn(In) -> Result<Out, Failure>;
type Wrap<In, Out> = fn(In, Next<In, Out>) -> Result<Out, Failure>;

/// Something between two parts of the client.
#[derive(Clone, Copy)]
pub(super) enum Layer {
    /// Around a whole command.
    Order(Wrap<Order, ()>),
    /// Around a call and its result.
    Call(Wrap<Call, Value>),
    /// Around an HTTP exchange.
    Http(Wrap<Request, Response>),
    /// A change to how it polls.
    Polling(fn(Polling) -> Polling),
}

/// Layers, sorted by seam; the first of a seam is its outermost.
#[derive(Default)]
pub(super) struct Layers {
    pub order: Vec<Wrap<Order, ()>>,
    pub call: Vec<Wrap<Call, Value>>,
    pub http: Vec<Wrap<Request, Response>>,
    pub polling: Polling,
}

impl Layers {
    pub fn add(&mut self, layer: Layer) {
        match layer {
            Layer::Order(wrap) => self.order.push(wrap),
            Layer::Call(wrap) => self.call.push(wrap),
            Layer::Http(wrap) => self.http.push(wrap),
            Layer::Polling(change) => self.polling = change(self.polling),
        }
    }
}

/// Runs `core` inside `layers`.
pub(super) fn through<In, Out>(layers: &[Wrap<In, Out>], input: In, core: Next<In, Out>) -> Result<Out, Failure> {
    match layers.split_first() {
        Some((outer, inner)) => outer(input, &|input| through(inner, input, core)),
        None => core(input),
    }
}
