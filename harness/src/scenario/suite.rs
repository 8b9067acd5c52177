//! A loaded suite: its catalogue, and its scenarios on top of their fixtures.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::read::{self, Loaded};
use super::sources::is_yaml;
use super::{LoadError, Requirement, Scenario, Source, Sources, yaml};
use crate::contract::Unknown;

/// Fixtures that build on one another.
const FIXTURE_DEPTH: usize = 16;

/// Scenarios, and the requirements that they prove.
#[derive(Debug, Clone)]
pub struct Suite {
    /// What it was loaded from.
    pub sources: Sources,
    /// Its requirements: the server's first, each file in its own order.
    pub catalogue: Vec<Requirement>,
    /// Its scenarios, in order of ID.
    pub scenarios: Vec<Arc<Scenario>>,
}

/// Loads single files of a suite, without the cost of loading all of it.
#[derive(Debug)]
pub struct Loader {
    sources: Sources,
    catalogue: Vec<Requirement>,
    fixtures: HashMap<String, Loaded>,
}

impl Suite {
    /// Loads every scenario, or names the first mistake.
    pub fn load(sources: Sources) -> Result<Self, LoadError> {
        let mut loader = Loader::new(sources)?;
        let files = loader.sources.scenarios.clone();
        let mut scenarios = Vec::with_capacity(files.len());
        for (id, source) in &files {
            let scenario = loader.file(id, source)?;
            if scenario.proves().is_empty() {
                return Err(LoadError(format!("{} proves nothing: no step has `proves`", source.file)));
            }
            scenarios.push(Arc::new(scenario));
        }
        Ok(Self { sources: loader.sources, catalogue: loader.catalogue, scenarios })
    }

    /// The scenarios that these filters select: each is the start of a scenario's or a requirement's ID.
    /// No filter selects them all, and a filter that selects nothing is an error.
    pub fn select(&self, filters: &[String]) -> Result<Vec<Arc<Scenario>>, Unknown> {
        let selects = |filter: &String, scenario: &Scenario| {
            let starts = |id: &str| id.get(..filter.len()).is_some_and(|start| start.eq_ignore_ascii_case(filter));
            starts(&scenario.id) || scenario.proves().into_iter().any(starts)
        };
        if let Some(idle) = filters.iter().find(|filter| !self.scenarios.iter().any(|it| selects(filter, it))) {
            let topics = self.scenarios.iter().filter_map(|it| it.id.split_once('/')).map(|(topic, _)| topic);
            let ids = self.scenarios.iter().flat_map(|it| it.proves().into_iter().chain([it.id.as_str()]));
            return Err(Unknown::new("scenario or requirement", idle, ids.chain(topics)));
        }
        let wanted = |scenario: &&Arc<Scenario>| filters.is_empty() || filters.iter().any(|it| selects(it, scenario));
        Ok(self.scenarios.iter().filter(wanted).cloned().collect())
    }
}

impl Loader {
    /// Reads the catalogue.
    pub fn new(sources: Sources) -> Result<Self, LoadError> {
        let mut catalogue = Vec::new();
        for source in sources.requirements.values() {
            let read = yaml::parse(&source.text).and_then(|root| read::catalogue(&root, &mut catalogue));
            read.map_err(|mistake| LoadError::in_file(&source.file, &source.text, &mistake))?;
        }
        catalogue.sort_by_key(|requirement| super::Subject::of(&requirement.id) as u8);
        Ok(Self { sources, catalogue, fixtures: HashMap::new() })
    }

    /// The fixture with this name, or in this file.
    pub fn fixture(&mut self, name: &str) -> Result<Scenario, LoadError> {
        let source = self.find_fixture(name, Path::new("")).map_err(LoadError)?;
        self.file(name, &source)
    }

    /// Loads a scenario or a fixture.
    pub fn file(&mut self, id: &str, source: &Source) -> Result<Scenario, LoadError> {
        self.load(id, source, 0).map(|loaded| loaded.scenario)
    }

    /// Loads a scenario that builds on no fixture, which many threads can do at once.
    pub fn without_fixture(&self, id: &str, source: &Source) -> Result<Scenario, LoadError> {
        let read = |root| read::scenario(id, &source.file, &root, Loaded::default(), &self.catalogue);
        let loaded = yaml::parse(&source.text).and_then(read);
        loaded.map(|loaded| loaded.scenario).map_err(|mistake| LoadError::in_file(&source.file, &source.text, &mistake))
    }

    /// The requirements that a scenario can name.
    pub fn catalogue(&self) -> &[Requirement] {
        &self.catalogue
    }

    fn load(&mut self, id: &str, source: &Source, depth: usize) -> Result<Loaded, LoadError> {
        let located = |mistake| LoadError::in_file(&source.file, &source.text, &mistake);
        let root = yaml::parse(&source.text).map_err(located)?;
        let mut base = Loaded::default();
        if let Some(node) = read::fixture_of(&root).map_err(located)? {
            if depth == FIXTURE_DEPTH {
                return Err(located(node.mistake("fixtures build on each other in a circle")));
            }
            let name = node.text().map_err(located)?;
            let folder = Path::new(&source.file).parent().unwrap_or(Path::new(""));
            let fixture = self.find_fixture(name, folder).map_err(|cause| located(node.mistake(cause)))?;
            base = match self.fixtures.get(&fixture.file) {
                Some(loaded) => loaded.clone(),
                None => self.load(name, &fixture, depth + 1)?,
            };
            self.fixtures.entry(fixture.file).or_insert_with(|| base.clone());
        }
        read::scenario(id, &source.file, &root, base, &self.catalogue).map_err(located)
    }

    /// A fixture that is named by its path joins the sources, so that they stay complete.
    fn find_fixture(&mut self, name: &str, folder: &Path) -> Result<Source, String> {
        let fixtures = &mut self.sources.fixtures;
        if !is_yaml(Path::new(name)) {
            let found = fixtures.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
            return found
                .map(|(_, source)| source.clone())
                .ok_or_else(|| Unknown::new("fixture", name, fixtures.keys()).to_string());
        }
        let path = folder.join(name);
        let key = path.display().to_string();
        if let Some(source) = fixtures.get(&key) {
            return Ok(source.clone());
        }
        let source = Source::read(&path).map_err(|error| error.0)?;
        fixtures.insert(key, source.clone());
        Ok(source)
    }
}
