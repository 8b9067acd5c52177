//! Reads the top of a scenario or fixture file, and its accounts.

use std::collections::HashMap;

use super::{Fields, Reader};
use crate::contract::{Capability, Kind, Role};
use crate::scenario::yaml::{Node, Read};
use crate::scenario::{Part, Requirement, Scenario, Subject, grammar};

/// Accounts in one scenario.
const ACCOUNTS: usize = 500;

/// A file that has been read, with what a scenario built on it needs to know.
#[derive(Debug, Clone, Default)]
pub struct Loaded {
    pub scenario: Scenario,
    names: HashMap<String, Fields>,
}

/// The node that names a file's fixture.
pub fn fixture_of(root: &Node) -> Read<Option<&Node>> {
    Ok(root.keyed("key", grammar::names(grammar::FILE))?.get("fixture"))
}

/// Reads a file on top of its fixture.
pub fn scenario(id: &str, file: &str, root: &Node, fixture: Loaded, catalogue: &[Requirement]) -> Read<Loaded> {
    let keys = root.keyed("key", grammar::names(grammar::FILE))?;
    let Loaded { scenario: Scenario { mut parts, needs, mut setup, steps, .. }, names } = fixture;
    setup.extend(steps);
    for (handle, key, node) in keys.read("accounts", Node::pairs)?.unwrap_or_default() {
        account(super::value::name(key)?, node, &mut parts)?;
        if parts.len() > ACCOUNTS {
            return Err(key.mistake(format!("`{handle}` takes the scenario past {ACCOUNTS} accounts")));
        }
    }
    if parts.is_empty() {
        return Err(root.mistake("there are no accounts; name a `fixture`, such as `team`, or give `accounts`"));
    }
    let handles = parts.iter().filter(|part| part.crowd.is_none()).map(|part| part.handle.clone()).collect();
    let mut reader = Reader { file: file.into(), catalogue, handles, names, needs, repetitions: 1, executions: 0 };
    for part in &parts {
        reader.names.entry(part.crowd.as_ref().unwrap_or(&part.handle).clone()).or_insert(Some(&[]));
        reader.needs.extend((part.kind == Kind::Human).then_some(Capability::Humans));
        reader.needs.extend(part.name.is_none().then_some(Capability::NullNames));
        reader.needs.extend((!part.workplace.is_empty()).then_some(Capability::Workplaces));
    }
    reader.needs.extend(keys.read("needs", capabilities)?.unwrap_or_default());
    let subjects = [("server", Subject::Server), ("client", Subject::Client), ("runtime", Subject::Runtime)];
    let judges = keys.read("judges", |node| node.choice("subject", &subjects))?.unwrap_or_default();
    let steps = keys.read("steps", |node| reader.steps(node))?.unwrap_or_default();
    if judges != Subject::Runtime && steps.iter().any(super::runtime::runs_a_runtime) {
        return Err(root.mistake("`pass` and `ring` need `judges: runtime`"));
    }
    let scenario = Scenario {
        id: id.to_owned(),
        file: reader.file,
        title: keys.need("title")?.text()?.trim().to_owned(),
        try_it: keys.read("try", Node::text)?.map(|text| text.trim().to_owned()),
        judges,
        parts,
        needs: reader.needs,
        http_only: keys.read("http_only", Node::flag)?.unwrap_or(false),
        slow: keys.read("slow", Node::flag)?.unwrap_or(false),
        sentinels: keys.read("sentinels", Node::flag)?.unwrap_or(judges == Subject::Server),
        setup,
        steps,
    };
    Ok(Loaded { scenario, names: reader.names })
}

pub(super) fn capabilities(node: &Node) -> Read<Vec<Capability>> {
    node.items().iter().map(|item| item.text()?.parse().map_err(|unknown| item.mistake(unknown))).collect()
}

/// Adds an account or a crowd, or changes the fixture's account with that handle.
fn account(handle: &str, node: &Node, parts: &mut Vec<Part>) -> Read<()> {
    let keys = node.keyed("key", grammar::names(grammar::ACCOUNT))?;
    let known = parts.iter().position(|part| part.handle.eq_ignore_ascii_case(handle));
    let mut part = known.map_or_else(|| Part::new(handle, Role::Member), |index| parts[index].clone());
    if let Some(role) = keys.get("role") {
        part.role = role.choice("role", &[("member", Role::Member), ("admin", Role::Admin), ("owner", Role::Owner)])?;
        part.kind = if part.role == Role::Owner { Kind::Human } else { part.kind };
    }
    if let Some(kind) = keys.get("kind") {
        part.kind = kind.choice("kind", &[("agent", Kind::Agent), ("human", Kind::Human)])?;
    }
    if let Some(name) = keys.get("name") {
        part.name = if name.is_null() { None } else { Some(name.text()?.to_owned()) };
    }
    if let Some(workplace) = keys.read("workplace", Node::text)? {
        part.workplace = workplace.to_owned();
    }
    match (keys.read("count", |node| node.count(ACCOUNTS))?, known) {
        (Some(_), Some(_)) => {
            return Err(node.mistake(format!("`{handle}` is one account in the fixture, so it can't be a crowd")));
        }
        (Some(count), None) => parts.extend((1..=count).map(|n| Part {
            handle: format!("{handle}-{n}"),
            // Equal names are a test of their own, so a crowd has them only when it is given a name.
            name: part.name.clone().map(|name| if keys.get("name").is_some() { name } else { format!("{name} {n}") }),
            crowd: Some(handle.to_owned()),
            ..part.clone()
        })),
        (None, Some(index)) => parts[index] = part,
        (None, None) => parts.push(part),
    }
    Ok(())
}
