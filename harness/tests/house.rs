//! The code keeps to the architecture page, and the docs' links lead somewhere.

use std::path::{Path, PathBuf};

fn files(folder: &str, extension: &str) -> Vec<(PathBuf, String)> {
    let paths = walkdir::WalkDir::new(folder).into_iter().flatten().map(walkdir::DirEntry::into_path);
    let wanted = paths.filter(|path| path.extension().is_some_and(|own| own == extension));
    wanted.map(|path| (path.clone(), std::fs::read_to_string(path).expect("a text file"))).collect()
}

/// The rooms that a file names after `crate::`, alone or in braces.
fn rooms_used(source: &str) -> Vec<&str> {
    let word = |text: &str| text.find(|it: char| !it.is_ascii_lowercase()).unwrap_or(text.len());
    let mut rooms = Vec::new();
    for path in source.split("crate::").skip(1) {
        rooms.push(&path[..word(path)]);
        let mut depth = 0;
        for (at, mark) in path.char_indices().take_while(|(_, mark)| path.starts_with('{') && *mark != ';') {
            depth += i32::from(mark == '{') - i32::from(mark == '}');
            let item = path[at + mark.len_utf8()..].trim_start();
            rooms.extend((depth == 1 && matches!(mark, '{' | ',')).then(|| &item[..word(item)]));
        }
    }
    rooms
}

#[test]
fn a_room_uses_only_those_above_it() {
    let page = include_str!("../../docs/architecture.md");
    let order: Vec<&str> = page.lines().filter_map(|line| line.strip_prefix("| `")?.split('`').next()).collect();
    assert_eq!(order.len(), std::fs::read_dir("harness/src").expect("a folder").count() - 2);
    for (index, room) in order.iter().enumerate() {
        for (path, source) in files(&format!("harness/src/{room}"), "rs") {
            let below = rooms_used(&source).into_iter().find(|used| order[index + 1..].contains(used));
            assert_eq!(below, None, "{}", path.display());
        }
    }
}

#[test]
fn each_link_in_the_docs_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|it: char| !it.is_alphanumeric() && it != '-', "")
    };
    let readme = (PathBuf::from("README.md"), include_str!("../../README.md").to_owned());
    for (page, text) in files("docs", "md").into_iter().chain([readme]) {
        for link in text.split("](").skip(1).filter_map(|rest| rest.split(')').next()).filter(|it| !it.contains("://"))
        {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let path = if file.is_empty() { page.clone() } else { page.parent().unwrap_or(Path::new("")).join(file) };
            let headed = || {
                let text = std::fs::read_to_string(&path).unwrap_or_default();
                text.lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(path.exists() && (heading.is_empty() || headed()), "{}: {link}", page.display());
        }
    }
}
