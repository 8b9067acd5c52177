//! Reads steps.

use super::value::name;
use super::{Fields, Reader};
use crate::contract::{Capability, Op, Operation, Unknown};
use crate::scenario::grammar::{self, AidRow};
use crate::scenario::yaml::{Keyed, Node, Read};
use crate::scenario::{Act, Aid, KeyUse, Leniency, Paging, Repeat, Step, Template};

/// Steps that one scenario runs, repetitions included.
pub const EXECUTIONS: usize = 1_000_000;
/// Copies of a step that run at once.
const COPIES: usize = 256;
/// How far one step moves the clock: a hundred years.
const CLOCK_SECONDS: u64 = 100 * 366 * 86_400;

/// A step's action, with what the rest of the step depends on.
struct Action {
    act: Act,
    /// The fields of its result.
    fields: Fields,
    needs_actor: bool,
}

impl Reader<'_> {
    pub(super) fn steps(&mut self, node: &Node) -> Read<Vec<Step>> {
        node.list()?.iter().map(|step| self.step(step)).collect()
    }

    fn step(&mut self, node: &Node) -> Read<Step> {
        let known = grammar::names(grammar::STEP).chain(grammar::names(grammar::CLAIM)).chain(grammar::actions());
        let keys = node.keyed("key or action", known)?;
        let mut actions = keys.pairs.iter().filter(|(key, _)| grammar::actions().any(|action| action == *key));
        let (keyword, input) = match (actions.next(), actions.next()) {
            (Some(action), None) => *action,
            (None, _) => return Err(node.mistake("this step has no action, such as `post` or `entries`")),
            (Some((first, _)), Some((second, node))) => {
                return Err(node.mistake(format!(
                    "a step has one action, and this has `{first}` and `{second}`; is a `-` missing?"
                )));
            }
        };
        let outer = self.repetitions;
        let repeat = self.repeat(&keys)?;
        self.executions = self.executions.saturating_add(self.repetitions);
        if self.executions > EXECUTIONS {
            return Err(node.mistake(format!("with its repetitions, the scenario runs more than {EXECUTIONS} steps")));
        }
        let Action { act, fields, needs_actor } = self.action(keyword, input)?;
        self.repetitions = outer;

        let key = keys.read("key", |node| {
            node.choice("key", &[("none", KeyUse::None), ("wrong", KeyUse::Wrong), ("almost", KeyUse::Almost)])
        })?;
        let actor = keys.read("as", |node| self.account(node))?;
        if needs_actor && actor.is_none() && key.is_none() {
            return Err(node.mistake(format!("`{keyword}` needs `as`, the account that does it")));
        }
        let claims = self.claims(&keys, &act, fields)?;
        let save = keys.read("save", |node| self.bind(node, if keyword == "create" { Some(&[]) } else { fields }))?;
        let leniencies = [("true", Leniency::Yes), ("warn", Leniency::Warn), ("false", Leniency::No)];
        Ok(Step {
            file: self.file.clone(),
            line: node.line,
            actor,
            key: key.unwrap_or_default(),
            invocation: keys.read("client", |node| super::invocation::invocation(node, &act))?.unwrap_or_default(),
            act,
            repeat,
            save,
            claims,
            may_refuse: keys.read("may_refuse", |node| node.choice("value", &leniencies))?.unwrap_or_default(),
            eventually: keys.read("eventually", Node::flag)?.unwrap_or(false),
        })
    }

    /// An account, by handle or as a value.
    pub(super) fn account(&self, node: &Node) -> Read<Template> {
        let given = node.text()?;
        if given.contains('$') {
            return self.template(node);
        }
        let handle = self.handles.iter().find(|handle| node.is(handle));
        let handle = handle.ok_or_else(|| node.mistake(Unknown::new("account", given, &self.handles)))?;
        Ok(Template::Literal(handle.as_str().into()))
    }

    /// Makes a name known to the steps that follow.
    fn bind(&mut self, node: &Node, fields: Fields) -> Read<String> {
        let name = name(node)?.to_owned();
        if self.handles.contains(&name) {
            return Err(node.mistake(format!("`{name}` is an account's handle; choose another name")));
        }
        self.names.insert(name.clone(), fields);
        Ok(name)
    }

    fn repeat(&mut self, keys: &Keyed<'_>) -> Read<Option<Repeat>> {
        let (repeat, count) = match (keys.get("times"), keys.get("copies"), keys.get("for")) {
            (None, None, None) => return Ok(None),
            (Some(times), None, None) if times.text().is_ok_and(|times| times.starts_with('$')) => {
                (Repeat::Times(self.template(times)?), 1)
            }
            (Some(times), None, None) => {
                times.count(EXECUTIONS).map(|count| (Repeat::Times(Template::Literal(count.into())), count))?
            }
            (None, Some(copies), None) => copies.count(COPIES).map(|count| (Repeat::Copies(count), count))?,
            (None, None, Some(lists)) => {
                let (mut named, mut count) = (Vec::new(), 1_usize);
                for (_, key, list) in lists.pairs()? {
                    if list.list().is_ok_and(<[Node]>::is_empty) {
                        return Err(list.mistake("this list is empty, so the step would never run"));
                    }
                    count = count.saturating_mul(list.items().len());
                    let values = self.template(list)?;
                    named.push((self.bind(key, None)?, values));
                }
                (Repeat::For(named), count)
            }
            _ => {
                return Err(keys.node.mistake("a step has one of `times`, `copies` and `for`; nest them with `steps`"));
            }
        };
        if !matches!(repeat, Repeat::For(_)) {
            self.names.insert("n".into(), None);
        }
        self.repetitions = self.repetitions.saturating_mul(count);
        Ok(Some(repeat))
    }

    fn action(&mut self, keyword: &str, node: &Node) -> Read<Action> {
        if let Some(row) = Op::table().iter().find(|row| row.step == keyword) {
            return self.call(row, node);
        } else if let Some(row) = grammar::AIDS.iter().find(|row| row.name == keyword) {
            return self.aid(row, node);
        }
        let act =
            match keyword {
                "clock" => {
                    self.needs.insert(Capability::Clock);
                    let duration = humantime::parse_duration(&node.text()?.to_lowercase()).ok();
                    let duration = duration.filter(|duration| (1..=CLOCK_SECONDS).contains(&duration.as_secs()));
                    Act::Clock(duration.ok_or_else(|| {
                        node.mistake("expected a duration from `1s` to `100 years`, such as `31 days`")
                    })?)
                }
                "pass" => Act::Pass(Box::new(self.pass(node)?)),
                "ring" => Act::Ring(Box::new(self.ring(node)?)),
                "value" => Act::Value(self.template(node)?),
                "together" => Act::Together(self.steps(node)?),
                _ => Act::Steps(self.steps(node)?),
            };
        Ok(Action { act, fields: None, needs_actor: keyword == "pass" })
    }

    fn call(&mut self, row: &'static Operation, node: &Node) -> Read<Action> {
        let paging_keys = if row.op.paging().is_some() { grammar::PAGING } else { &[] };
        let keys = node.keyed("input", row.inputs.iter().map(|input| input.step).chain(grammar::names(paging_keys)))?;
        let mut inputs = Vec::new();
        for input in row.inputs {
            let optional = !input.required || input.name == "operationId";
            let Some(value) = (if optional { keys.get(input.step) } else { Some(keys.need(input.step)?) }) else {
                continue;
            };
            inputs.push((input.name, self.input(value, &input.shape)?));
        }
        self.needs.extend(row.needs);
        if row.op == Op::List && (keys.get("order").is_some() || keys.get("include").is_some()) {
            self.needs.insert(Capability::Activity);
        }
        let fields = Some(grammar::result_fields(row.op));
        let until = keys.read("until", |node| self.matcher(node, fields))?;
        let pages = match keys.get("pages") {
            Some(pages) if pages.is("all") => None,
            Some(pages) => {
                Some(pages.count(EXECUTIONS).map_err(|_| pages.mistake("expected `all`, or a number of pages"))?)
            }
            None => until.is_none().then_some(1),
        };
        let paging = Paging { pages, until, resume: keys.read("resume", |node| self.template(node))? };
        Ok(Action { act: Act::Call(row.op, inputs, paging), fields, needs_actor: true })
    }

    fn aid(&mut self, row: &AidRow, node: &Node) -> Read<Action> {
        let keys = node.keyed("input", row.required.iter().chain(row.optional).copied())?;
        row.required.iter().try_for_each(|name| keys.need(name).map(drop))?;
        let inputs = keys.pairs.iter().map(|(name, value)| Ok((*name, self.template(value)?))).collect::<Read<_>>()?;
        self.needs.extend(row.needs);
        self.needs.extend(keys.pairs.iter().any(|(name, _)| *name == "advance").then_some(Capability::Clock));
        let fields =
            row.sends.filter(|_| !matches!(row.aid, Aid::Request | Aid::Wait | Aid::Watch)).map(grammar::result_fields);
        Ok(Action { act: Act::Aid(row.aid, inputs), fields, needs_actor: row.sends.is_some() })
    }
}
