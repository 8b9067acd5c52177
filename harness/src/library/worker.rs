//! A runtime of the library's own, so that its calls are the same from a plain test as from any async one.

use std::sync::mpsc;

use tokio::runtime::{self, Runtime};

use super::Error;

/// Runs futures on other threads. Dropping it ends all that they started.
pub struct Worker(Option<Runtime>);

impl Worker {
    /// A worker with so many threads.
    pub fn start(threads: usize) -> Result<Self, Error> {
        let runtime = runtime::Builder::new_multi_thread().worker_threads(threads).enable_all().build();
        Ok(Self(Some(runtime.map_err(Error::of)?)))
    }

    /// Blocks until the future has run. `block_on` would panic inside the caller's own runtime.
    pub fn wait<T: Send + 'static>(&self, work: impl Future<Output = T> + Send + 'static) -> T {
        let (sender, receiver) = mpsc::channel();
        self.0.as_ref().expect("it runs until it is dropped").spawn(async move { sender.send(work.await).is_ok() });
        receiver.recv().expect("the work panicked, as reported above")
    }
}

impl Drop for Worker {
    /// A runtime can't be dropped inside another one. The wait is what frees the port before the test goes on.
    fn drop(&mut self) {
        let runtime = self.0.take();
        let _ = std::thread::spawn(move || drop(runtime)).join();
    }
}
