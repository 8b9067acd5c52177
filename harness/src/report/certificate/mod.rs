//! A certificate: what a run showed, bound to the evidence from which anyone can judge it again.

mod check;
mod issue;
mod text;

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

pub use check::Claimed;
pub use issue::Issuer;
pub use text::{issued, verified};

use crate::evidence::{Profile, Report, RequirementStatus, ScenarioStatus, SuiteInfo, TargetInfo, read_stored};
use crate::scenario::{Level, Subject};

const CERTIFICATE: &str = "certificate.json";
const PAGE: &str = "index.html";
const BADGE: &str = "badge.svg";
const EVIDENCE: &str = "evidence";
const FORMAT_VERSION: u32 = 1;

/// What every certificate, and every verification, says of itself.
const SELF_ATTESTED: &str = "This certificate is self-attested: whoever ran the suite named the implementation \
    and supplied the evidence. Neither Agent Workplace nor the makers of awconform vouch for it.";

/// The contents of `certificate.json`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Certificate {
    format_version: u32,
    /// The strongest profile whose musts were all tested, and held.
    pub profile: Profile,
    /// What met it.
    pub target: Certified,
    /// The suite that it passed.
    pub suite: SuiteInfo,
    /// When the run began, in ISO 8601.
    pub issued_at: String,
    attestation: String,
    /// The requirements that were tested in part or not at all.
    untested: Vec<Gap>,
    requirements: Vec<RequirementVerdict>,
    scenarios: Vec<ScenarioVerdict>,
    /// The SHA-256 of each other file, by its path in the folder.
    files: BTreeMap<String, String>,
    /// The SHA-256 of all the other fields, and so of the whole folder.
    pub digest: String,
}

/// An implementation, as its certifier named it and as the run saw it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Certified {
    /// Its name.
    pub name: String,
    /// Its version, if one was stated.
    pub version: Option<String>,
    /// How it was reached.
    #[serde(flatten)]
    pub info: TargetInfo,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct RequirementVerdict {
    id: String,
    level: Level,
    status: RequirementStatus,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct ScenarioVerdict {
    id: String,
    status: ScenarioStatus,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct Gap {
    #[serde(flatten)]
    verdict: RequirementVerdict,
    reasons: Vec<String>,
}

impl RequirementVerdict {
    fn is_gap(&self) -> bool {
        matches!(self.status, RequirementStatus::Untested | RequirementStatus::Partial)
    }
}

impl Certificate {
    /// Such as `Example Chat 2.4.0 meets server-core`.
    pub fn claim(&self) -> String {
        let version = self.target.version.as_ref().map(|version| format!(" {version}")).unwrap_or_default();
        format!("{}{version} meets {}", self.target.name, self.profile)
    }

    /// What it does not cover, in words: requirements that were untested or partly tested, and broken shoulds.
    pub fn reservations(&self) -> Vec<(&'static str, String)> {
        use RequirementStatus::{Failed, Partial, Untested};
        let listed = |(label, status)| {
            let ids: Vec<_> = self.requirements.iter().filter(|it| it.status == status).map(|it| &*it.id).collect();
            (!ids.is_empty()).then(|| (label, ids.join(", ")))
        };
        [("Untested", Untested), ("Tested in part", Partial), ("Shoulds not met", Failed)]
            .into_iter()
            .filter_map(listed)
            .collect()
    }
}

/// The profiles that this run could meet, the weakest first. Through a client, a server is not certified.
pub fn profiles(report: &Report) -> impl DoubleEndedIterator<Item = Profile> + use<> {
    let subjects = report.target.subjects.iter().copied();
    let subject = subjects.max_by_key(|subject| *subject != Subject::Server).unwrap_or_default();
    Profile::ALL.into_iter().filter(move |profile| profile.subject() == subject)
}

fn strongest(report: &Report) -> Option<Profile> {
    profiles(report).rfind(|profile| {
        let mut musts = report.requirements.iter().filter(|result| profile.demands(&result.requirement)).peekable();
        musts.peek().is_some()
            && musts.all(|result| matches!(result.status, RequirementStatus::Passed | RequirementStatus::Partial))
    })
}

fn verdicts(report: &Report) -> (Vec<RequirementVerdict>, Vec<ScenarioVerdict>) {
    let requirements = report.requirements.iter().map(|result| RequirementVerdict {
        id: result.requirement.id.clone(),
        level: result.requirement.level,
        status: result.status,
    });
    let scenarios = report.scenarios.iter().map(|it| ScenarioVerdict { id: it.id.clone(), status: it.status });
    (requirements.collect(), scenarios.collect())
}

/// The SHA-256 of the page, the badge and each file of the evidence that is in that folder.
fn digests(folder: &Path) -> Result<BTreeMap<String, String>, String> {
    let mut digests = BTreeMap::new();
    let roots = [PAGE, BADGE, EVIDENCE].map(|name| folder.join(name));
    for entry in roots.iter().filter(|root| root.exists()).flat_map(walkdir::WalkDir::new) {
        let entry = entry.map_err(|error| error.to_string())?;
        if entry.file_type().is_file() {
            let name = entry.path().strip_prefix(folder).unwrap_or(entry.path()).to_string_lossy().into_owned();
            digests.insert(name, hex::encode(Sha256::digest(read_stored(entry.path())?)));
        }
    }
    Ok(digests)
}

/// Spacing and the order of keys don't count, so a certificate survives being reformatted.
fn seal(mut certificate: Value) -> String {
    if let Some(fields) = certificate.as_object_mut() {
        fields.remove("digest");
    }
    certificate.sort_all_objects();
    hex::encode(Sha256::digest(certificate.to_string()))
}
