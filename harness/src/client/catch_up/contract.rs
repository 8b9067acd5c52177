//! The world of a pass, as the runtime contract gives it: a server, a handler and a state folder.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use serde_json::Value;
use url::Url;

use super::pass::{Marker, Outcome, World};
use crate::client::{Api, Failure, http_client};
use crate::contract::Call;

/// A real server, handler and folder.
#[derive(Debug)]
pub struct Contract {
    api: Api,
    http: reqwest::Client,
    handler: Url,
    folder: PathBuf,
}

impl Contract {
    /// Makes the folder, if it is missing.
    pub fn new(api: Api, handler: Url, folder: PathBuf) -> Outcome<Self> {
        std::fs::create_dir_all(&folder).map_err(|error| file_failure(&folder, error))?;
        Ok(Self { api, http: http_client(&handler).map_err(handler_failure)?, handler, folder })
    }

    /// The file that a pass locks. The system frees such a lock when its holder dies.
    pub fn lock_file(&self) -> Outcome<File> {
        let path = self.folder.join("lock");
        File::create(&path).map_err(|error| file_failure(&path, error))
    }

    fn path(&self, conversation: &str) -> PathBuf {
        self.folder.join(format!("{conversation}.json"))
    }
}

impl World for Contract {
    async fn call(&self, call: Call) -> Outcome<Value> {
        self.api.call(&call).await
    }

    async fn handle(&self, entry: &Value) -> Outcome<Option<String>> {
        #[derive(Deserialize)]
        struct Handled {
            reply: Option<String>,
        }
        let request = self.http.post(self.handler.clone()).header(http::header::CONTENT_TYPE, "application/json");
        let response = request.body(entry.to_string()).send().await.map_err(handler_failure)?;
        if response.status() != 200 {
            return Err(handler_failure(response.status()));
        }
        let body = response.bytes().await.map_err(handler_failure)?;
        Ok(serde_json::from_slice::<Handled>(&body).map_err(handler_failure)?.reply)
    }

    fn load(&self, conversation: &str) -> Outcome<Marker> {
        let path = self.path(conversation);
        match std::fs::read(&path) {
            Ok(saved) => serde_json::from_slice(&saved).map_err(|error| file_failure(&path, error)),
            Err(error) if error.kind() == ErrorKind::NotFound => Ok(Marker::default()),
            Err(error) => Err(file_failure(&path, error)),
        }
    }

    fn save(&self, conversation: &str, marker: &Marker) -> Outcome {
        let path = self.path(conversation);
        let replace = || {
            let mut draft = tempfile::NamedTempFile::new_in(&self.folder)?;
            draft.write_all(&serde_json::to_vec(marker)?)?;
            draft.as_file().sync_data()?;
            draft.persist(&path)?;
            std::io::Result::Ok(())
        };
        replace().map_err(|error| file_failure(&path, error))
    }
}

fn handler_failure(cause: impl std::fmt::Display) -> Failure {
    Failure::local("handler", format!("the handler failed: {cause}"))
}

fn file_failure(path: &Path, cause: impl std::fmt::Display) -> Failure {
    Failure::local("local_file", format!("{}: {cause}", path.display()))
}
