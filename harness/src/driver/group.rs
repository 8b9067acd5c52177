//! Process groups and private folders that never outlive the runner, however it ends.

use std::collections::BTreeSet;
use std::fs::Permissions;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::{ChildStdin, Command, Stdio};
use std::sync::LazyLock;

use parking_lot::Mutex;
use rustix::process::{Pid, Signal, kill_process, kill_process_group};
use tempfile::TempDir;

use crate::contract::Id;

/// Reads the list of live groups each time it changes. Its input ends when the runner does, even by SIGKILL, which
/// no signal handler could cover. It then kills those groups, and removes the folders that start with `$1`.
const WATCHDOG: &str = r#"while read -r line; do groups=$line; done
[ -z "$groups" ] || kill -s KILL -- $groups
rm -rf -- "$1"*"#;

static WATCH: LazyLock<Mutex<Watch>> = LazyLock::new(|| Mutex::new(Watch::start()));

struct Watch {
    folder_prefix: String,
    groups: BTreeSet<i32>,
    watchdog: Option<ChildStdin>,
}

impl Watch {
    fn start() -> Self {
        let folder_prefix = format!("awconform-{:.13}-", Id::random().to_string());
        let mut command = Command::new("/bin/sh");
        command.args(["-c", WATCHDOG, "awconform-watchdog"]).arg(std::env::temp_dir().join(&folder_prefix));
        command.process_group(0).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let watchdog = command.spawn().ok().and_then(|child| child.stdin);
        Self { folder_prefix, groups: BTreeSet::new(), watchdog }
    }

    fn change(change: impl FnOnce(&mut BTreeSet<i32>) -> bool) {
        let mut watch = WATCH.lock();
        change(&mut watch.groups);
        let line: String = watch.groups.iter().map(|group| format!(" -{group}")).chain(["\n".into()]).collect();
        // Without a watchdog, groups and folders still end when they are dropped.
        watch.watchdog.as_mut().and_then(|watchdog| watchdog.write_all(line.as_bytes()).ok());
    }
}

/// A new, empty folder of mode 0700, which is removed when it is dropped.
pub fn private_folder() -> Result<TempDir, String> {
    let prefix = WATCH.lock().folder_prefix.clone();
    let folder = tempfile::Builder::new().prefix(&prefix).permissions(Permissions::from_mode(0o700)).tempdir();
    folder.map_err(|error| format!("can't make a temporary folder: {error}"))
}

/// A child's process group, until it is killed.
#[derive(Debug)]
pub(super) struct Group(Mutex<Option<Pid>>);

impl Group {
    /// The group of the child with this process ID.
    pub fn led_by(leader: Option<u32>) -> Self {
        let leader = leader.and_then(|id| Pid::from_raw(id.cast_signed()));
        Watch::change(|groups| leader.is_some_and(|leader| groups.insert(leader.as_raw_pid())));
        Self(Mutex::new(leader))
    }

    /// How many processes descend from its leader. Only Linux tells; elsewhere there is one.
    pub fn census(&self) -> usize {
        self.0.lock().map_or(0, |leader| family(leader).len())
    }

    /// Kills the group, and descendants that have left it, and says whether it had members. Only the first call
    /// acts, since IDs are reused.
    pub fn kill(&self) -> bool {
        let Some(leader) = self.0.lock().take() else { return false };
        // Stopped, the group can't fork while its descendants are listed. An error means that a process is gone.
        let alive = kill_process_group(leader, Signal::STOP).is_ok();
        if alive {
            let family = family(leader);
            kill_process_group(leader, Signal::KILL).ok();
            for descendant in &family[1..] {
                kill_process(*descendant, Signal::KILL).ok();
            }
        }
        Watch::change(|groups| groups.remove(&leader.as_raw_pid()));
        alive
    }
}

/// That process, and its descendants.
fn family(ancestor: Pid) -> Vec<Pid> {
    let mut family = vec![ancestor];
    let mut visited = 0;
    while let Some(parent) = family.get(visited) {
        for thread in std::fs::read_dir(format!("/proc/{}/task", parent.as_raw_pid())).into_iter().flatten().flatten() {
            let children = std::fs::read_to_string(thread.path().join("children")).unwrap_or_default();
            family.extend(children.split_whitespace().filter_map(|id| Pid::from_raw(id.parse().ok()?)));
        }
        visited += 1;
    }
    family
}
