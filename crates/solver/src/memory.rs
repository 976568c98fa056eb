//! How much memory this process may use.
//!
//! On Linux, a container, a systemd unit or a cluster's scheduler sets a limit on a control group. It also binds
//! every group below that one, so the least limit on the way up to the root counts.

use std::fs;
use std::path::Path;

use sysinfo::{MemoryRefreshKind, System};

/// The machine's memory, or less if a control group says so.
pub(crate) fn allowed() -> u64 {
    let memberships = fs::read_to_string("/proc/self/cgroup").unwrap_or_default();
    let limit = least_limit(&memberships, Path::new("/sys/fs/cgroup"));
    installed().min(limit.unwrap_or(u64::MAX))
}

fn installed() -> u64 {
    const IF_UNKNOWN: u64 = 4 << 30;
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    match system.total_memory() {
        0 => IF_UNKNOWN,
        total => total,
    }
}

fn least_limit(memberships: &str, mount: &Path) -> Option<u64> {
    memberships.lines().filter_map(|membership| limit_of(membership, mount)).min()
}

/// A membership is `NUMBER:CONTROLLERS:PATH`. Version 2 of control groups names no controllers.
fn limit_of(membership: &str, mount: &Path) -> Option<u64> {
    let (_, rest) = membership.split_once(':')?;
    let (controllers, path) = rest.split_once(':')?;
    let (root, file) = if controllers.is_empty() {
        (mount.to_owned(), "memory.max")
    } else if controllers.split(',').any(|controller| controller == "memory") {
        (mount.join("memory"), "memory.limit_in_bytes")
    } else {
        return None;
    };
    // A group without a limit says `max`. In a container, the groups between ours and the root may be hidden.
    let read = |group: &Path| fs::read_to_string(root.join(group).join(file)).ok()?.trim().parse().ok();
    Path::new(path.trim_start_matches('/')).ancestors().filter_map(read).min()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn limit(memberships: &str, files: &[(&str, &str)]) -> Option<u64> {
        let mount = tempfile::tempdir().unwrap();
        for (name, content) in files {
            let path = mount.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, content).unwrap();
        }
        least_limit(memberships, mount.path())
    }

    #[test]
    fn the_least_limit_on_the_way_up_counts() {
        let files = [
            ("jobs/memory.max", "2000\n"),
            ("jobs/ours/memory.max", "3000\n"),
            ("jobs/ours/step/memory.max", "max\n"),
            ("jobs/theirs/memory.max", "1000\n"),
        ];
        assert_eq!(limit("0::/jobs/ours/step\n", &files), Some(2000));
        assert_eq!(limit("0::/jobs/theirs\n", &files), Some(1000));
        assert_eq!(limit("0::/\n", &files), None);
    }

    #[test]
    fn version_1_has_a_tree_for_each_controller() {
        let files = [
            ("memory/ours/memory.limit_in_bytes", "2000\n"),
            ("memory/other/memory.limit_in_bytes", "1000\n"),
        ];
        assert_eq!(limit("5:cpu:/other\n4:memory:/ours\n0::/\n", &files), Some(2000));
    }

    #[test]
    fn a_container_sees_its_own_group_as_the_root() {
        assert_eq!(limit("0::/\n", &[("memory.max", "2000\n")]), Some(2000));
        assert_eq!(limit("4:memory:/docker/1f\n", &[("memory/memory.limit_in_bytes", "2000\n")]), Some(2000));
    }
}
