//! Reads a file of requirements.

use crate::scenario::yaml::{Node, Read};
use crate::scenario::{Level, Origin, Requirement};

/// Adds the requirements of one file to `catalogue`.
pub fn catalogue(root: &Node, catalogue: &mut Vec<Requirement>) -> Read<()> {
    for (id, key, node) in root.pairs()? {
        if catalogue.iter().any(|known| known.id == id) {
            return Err(key.mistake(format!("the requirement `{id}` is already in the catalogue")));
        }
        let keys = node.keyed("key", ["level", "source", "guide", "needs", "rule"].into_iter())?;
        let origins = [
            ("guide", Origin::Guide),
            ("clients", Origin::Clients),
            ("derived", Origin::Derived),
            ("inferred", Origin::Inferred),
        ];
        let source =
            keys.read("source", |node| node.items().iter().map(|it| it.choice("source", &origins)).collect())?;
        catalogue.push(Requirement {
            id: id.to_owned(),
            level: keys.need("level")?.choice("level", &[("must", Level::Must), ("should", Level::Should)])?,
            rule: keys.need("rule")?.text()?.trim().to_owned(),
            source: source.unwrap_or_default(),
            guide: keys.read("guide", Node::text)?.map(str::to_owned),
            needs: keys.read("needs", super::file::capabilities)?.unwrap_or_default(),
        });
    }
    Ok(())
}
