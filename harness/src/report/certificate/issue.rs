//! Writing a certificate's folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use askama::Template;

use super::{BADGE, CERTIFICATE, Certificate, Certified, EVIDENCE, FORMAT_VERSION, Gap, PAGE, SELF_ATTESTED};
use crate::evidence::{Exit, Report, Staging, printable_json, write_whole};
use crate::report::html::{Banner, html};

/// A certificate that is being made. Its folder is untouched until it is issued.
#[derive(Debug)]
pub struct Issuer(Staging);

#[derive(Template)]
#[template(path = "badge.svg")]
struct Badge<'a> {
    profile: &'a str,
}

impl Issuer {
    /// Prepares to write in that folder, unless that would replace something that is no certificate.
    pub fn start(folder: &Path) -> Result<Self, String> {
        Staging::start(folder, &[CERTIFICATE, PAGE, BADGE, EVIDENCE]).map(Self)
    }

    /// Where the run must be recorded.
    pub fn evidence(&self) -> PathBuf {
        self.0.path().join(EVIDENCE)
    }

    /// Writes the certificate for a recorded run that passed, and met a profile.
    pub fn issue(self, report: &Report, name: Option<String>, version: Option<String>) -> Result<Certificate, String> {
        let profile = super::strongest(report).filter(|_| report.exit() == Exit::Held);
        let (requirements, scenarios) = super::verdicts(report);
        let gaps = requirements.iter().zip(&report.requirements).filter_map(|(verdict, result)| {
            let reasons: BTreeSet<_> =
                result.scenarios.iter().filter_map(|id| report.scenario(id)?.reason.clone()).collect();
            verdict.is_gap().then(|| Gap { verdict: verdict.clone(), reasons: reasons.into_iter().collect() })
        });
        let name = name.unwrap_or_else(|| report.target.description.clone());
        let mut certificate = Certificate {
            format_version: FORMAT_VERSION,
            profile: profile.ok_or("the run meets no profile")?,
            target: Certified { name, version, info: report.target.clone() },
            suite: report.suite.clone(),
            issued_at: report.started_at.clone(),
            attestation: SELF_ATTESTED.to_owned(),
            untested: gaps.collect(),
            requirements,
            scenarios,
            files: Default::default(),
            digest: String::new(),
        };
        let folder = self.0.path();
        let banner = Banner { title: certificate.claim(), facts: certificate.reservations(), caveat: SELF_ATTESTED };
        write_whole(&folder.join(PAGE), html(report, Some(&banner))?)?;
        let badge = Badge { profile: certificate.profile.name() }.render();
        write_whole(&folder.join(BADGE), badge.map_err(|error| error.to_string())?)?;
        certificate.files = super::digests(folder)?;
        certificate.digest = super::seal(serde_json::to_value(&certificate).map_err(|error| error.to_string())?);
        let json = serde_json::to_string_pretty(&certificate).map_err(|error| error.to_string())?;
        write_whole(&folder.join(CERTIFICATE), printable_json(&json) + "\n")?;
        self.0.publish().map(|()| certificate)
    }
}
