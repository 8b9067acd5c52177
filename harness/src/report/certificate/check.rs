//! Everything that can be wrong with a certificate.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;

use super::{CERTIFICATE, Certificate, EVIDENCE, FORMAT_VERSION};
use crate::evidence::{Exit, Report, read_versioned, some_of};

/// Files or IDs that one problem names.
const NAMES: usize = 5;

/// A certificate that is not yet believed.
#[derive(Debug)]
pub struct Claimed {
    /// What it says.
    pub certificate: Certificate,
    folder: PathBuf,
    seal: String,
}

impl Claimed {
    /// Reads the certificate in that folder, or in that file. One that has a known version, but not its form, was edited.
    pub fn read(path: &Path) -> Result<Self, (Exit, String)> {
        let (folder, file) = match path.parent() {
            Some(folder) if path.is_file() => (folder.to_owned(), path.to_owned()),
            _ => (path.to_owned(), path.join(CERTIFICATE)),
        };
        let json: Value = read_versioned(&file, "certificate", FORMAT_VERSION).map_err(|cause| (Exit::Usage, cause))?;
        let certificate = Certificate::deserialize(&json);
        let certificate =
            certificate.map_err(|error| (Exit::Broken, format!("{} is not a certificate: {error}", file.display())))?;
        Ok(Self { certificate, folder, seal: super::seal(json) })
    }

    /// The folder of its recording.
    pub fn evidence(&self) -> PathBuf {
        self.folder.join(EVIDENCE)
    }

    /// How its files differ from those that were issued.
    pub fn edits(&self) -> Vec<String> {
        let mut problems = Vec::new();
        if self.seal != self.certificate.digest {
            problems.push(format!("{CERTIFICATE} was edited: its contents do not have its digest"));
        }
        let (issued, found) = match super::digests(&self.folder) {
            Ok(found) => (&self.certificate.files, found),
            Err(unreadable) => return [problems, vec![unreadable]].concat(),
        };
        let missing: Vec<_> = issued.keys().filter(|name| !found.contains_key(*name)).collect();
        let edited = issued.iter().filter(|(name, digest)| found.get(*name).is_some_and(|now| now != *digest));
        // A file manager may leave a hidden file anywhere, and nothing reads one.
        let added = found.keys().filter(|name| !issued.contains_key(*name) && !name.contains("/."));
        for (what, names) in
            [("missing", missing), ("edited", edited.map(|it| it.0).collect()), ("added", added.collect())]
        {
            problems.extend((!names.is_empty()).then(|| format!("{what}: {}", some_of(names, NAMES))));
        }
        problems
    }

    /// How its claims differ from what its evidence gave when that was judged again.
    pub fn contradictions(&self, replayed: &Report) -> Vec<String> {
        let claimed = &self.certificate;
        let mut problems = Vec::new();
        if replayed.suite.digest != claimed.suite.digest || !replayed.suite.built_in || !claimed.suite.built_in {
            problems.push("the suite in the evidence is not the built-in suite that the certificate names".to_owned());
        }
        if replayed.target != claimed.target.info || replayed.started_at != claimed.issued_at {
            problems.push("the evidence is of another target or time than the certificate names".to_owned());
        }
        let outcome = replayed.outcome();
        if outcome.exit != Exit::Held {
            problems.extend(outcome.reasons.iter().map(|reason| format!("the evidence does not pass: {reason}")));
        } else if super::strongest(replayed) != Some(claimed.profile) {
            problems.push(format!("{} is not the profile that the evidence meets", claimed.profile));
        }
        let (requirements, scenarios) = super::verdicts(replayed);
        let by_id = |requirements: &[super::RequirementVerdict], scenarios: &[super::ScenarioVerdict]| {
            let requirements =
                requirements.iter().map(|it| (it.id.clone(), format!("a {} that is {}", it.level, it.status)));
            requirements
                .chain(scenarios.iter().map(|it| (it.id.clone(), it.status.to_string())))
                .collect::<BTreeMap<_, _>>()
        };
        let (stated, judged) = (by_id(&claimed.requirements, &claimed.scenarios), by_id(&requirements, &scenarios));
        let ids: BTreeSet<_> =
            stated.keys().chain(judged.keys()).filter(|id| stated.get(*id) != judged.get(*id)).collect();
        for id in ids.iter().take(NAMES) {
            let [stated, judged] = [&stated, &judged].map(|side| side.get(*id).map_or("absent", String::as_str));
            problems.push(format!("{id}: the certificate has it as {stated}, and the evidence as {judged}"));
        }
        let gaps = requirements.iter().filter(|verdict| verdict.is_gap());
        if ids.is_empty() && !gaps.eq(claimed.untested.iter().map(|gap| &gap.verdict)) {
            problems.push("its list of what was untested is not that of the evidence".to_owned());
        }
        problems
    }
}
