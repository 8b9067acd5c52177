//! Reads what a step claims.

use super::{Fields, Reader};
use crate::contract::{Op, Unknown};
use crate::scenario::yaml::{Form, Keyed, Node, Read};
use crate::scenario::{Act, Claim, Expect, Whom, grammar};

/// The keys of a claim that a step of a runtime has no use for.
const ANSWERLESS: [&str; 5] = ["expect", "notifies", "silent", "keeps", "effect"];

impl Reader<'_> {
    /// A step's own claim, and those under `also`.
    pub(super) fn claims(&self, step: &Keyed<'_>, act: &Act, fields: Fields) -> Read<Vec<Claim>> {
        let mut claims = Vec::new();
        if grammar::names(grammar::CLAIM).any(|key| step.get(key).is_some()) {
            claims.push(self.claim(step, act, fields)?);
        }
        for node in step.get("also").map(Node::items).unwrap_or_default() {
            claims.push(self.claim(&node.keyed("key", grammar::names(grammar::CLAIM))?, act, fields)?);
        }
        Ok(claims)
    }

    fn claim(&self, keys: &Keyed<'_>, act: &Act, fields: Fields) -> Read<Claim> {
        let (requirement, given) = match (keys.get("proves"), keys.get("given")) {
            (Some(proves), None) => (proves, false),
            (None, Some(given)) => (given, true),
            (Some(_), Some(given)) => return Err(given.mistake("a claim has `proves` or `given`, not both")),
            (None, None) => return Err(keys.node.mistake("this claim names no requirement; add `proves` or `given`")),
        };
        if let Some((_, node)) = keys.pairs.iter().find(|(key, _)| ANSWERLESS.contains(key))
            && matches!(act, Act::Pass(_) | Act::Ring(_))
        {
            return Err(node.mistake("a runtime is judged by its history, so this step takes only `proves` and `also`"));
        }
        let ids = || self.catalogue.iter().map(|known| &known.id);
        let unknown = |id| requirement.mistake(Unknown::new("requirement", id, ids()));
        let id = requirement.text()?;
        let mut notifies = Vec::new();
        for (_, account, reason) in keys.read("notifies", Node::pairs)?.unwrap_or_default() {
            let reasons = ["chat_added", "chat_message"].map(|reason| (reason, reason));
            notifies.push((self.account(account)?, reason.choice("reason", &reasons)?.to_owned()));
        }
        Ok(Claim {
            requirement: ids().find(|known| known.eq_ignore_ascii_case(id)).ok_or_else(|| unknown(id))?.clone(),
            given,
            expect: keys.read("expect", |node| self.expect(node, act, fields))?,
            notifies,
            silent: keys.read("silent", |node| self.whom(node))?,
            keeps: keys.read("keeps", |node| self.whom(node))?,
            no_effect: keys.read("effect", |node| node.choice("effect", &[("none", true)]))?.unwrap_or(false),
        })
    }

    fn expect(&self, node: &Node, act: &Act, fields: Fields) -> Read<Expect> {
        if matches!(act, Act::Steps(_) | Act::Together(_)) {
            return Err(node.mistake("a block has no result; put `expect` on a step inside it"));
        }
        let keyword = match node.text() {
            Ok(text) if !text.starts_with('$') && !matches!(act, Act::Value(_)) => text.trim().to_ascii_lowercase(),
            _ if matches!(&node.form, Form::Plain(text) if text.is_empty()) => {
                return Err(node.mistake("`expect` is empty"));
            }
            _ => return Ok(Expect::Result(self.matcher(node, fields)?)),
        };
        match (keyword.as_str(), keyword.strip_prefix("refused with ")) {
            ("refused", _) => Ok(Expect::Refused(None)),
            (_, Some(status)) => match status.trim().parse() {
                Ok(status @ 400..500) => Ok(Expect::Refused(Some(status))),
                _ => Err(node.mistake("a refusal's status is from 400 to 499")),
            },
            ("agrees with the list", _) if matches!(act, Act::Call(Op::Status, ..)) => Ok(Expect::AgreesWithList),
            ("agrees with the list", _) => Err(node.mistake("only `status` can agree with the list")),
            _ => Err(node.mistake(Unknown::new(
                "expectation",
                &keyword,
                ["refused", "refused with 404", "agrees with the list"],
            ))),
        }
    }

    fn whom(&self, node: &Node) -> Read<Whom> {
        Ok(match node {
            _ if node.is("all") => Whom::All,
            _ if node.is("others") => Whom::Others,
            _ => Whom::These(node.items().iter().map(|item| self.account(item)).collect::<Read<_>>()?),
        })
    }
}
