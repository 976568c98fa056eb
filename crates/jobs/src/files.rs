//! Finds the files that the paths on a command line stand for.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

/// No kind of file may be larger. The readers have limits too, but must read that far to notice.
const MAX_GIB: u64 = 1;

/// A file or standard input, opened or not.
pub struct Found {
    /// What to call it in results and messages.
    pub label: String,
    pub reader: io::Result<Box<dyn Read>>,
}

/// Opens each path in turn. A folder stands for the files below it that have one of the endings, in
/// order of name and leaving out hidden ones; `-` stands for standard input.
pub fn open_all(paths: &[PathBuf], endings: &[&str]) -> impl Iterator<Item = Found> {
    let expand = |path: &PathBuf| {
        if path.is_dir() && path != Path::new("-") {
            search(path, endings)
        } else {
            vec![(path.clone(), Ok(()))]
        }
    };
    paths.iter().flat_map(expand).map(|(path, listed)| {
        if path == Path::new("-") {
            return Found { label: "<stdin>".to_owned(), reader: Ok(Box::new(io::stdin())) };
        }
        let reader = listed.and_then(|()| open(&path)).map(|file| Box::new(file) as _);
        Found { label: path.display().to_string(), reader }
    })
}

pub fn has_ending(name: &str, ending: &str) -> bool {
    name.to_ascii_lowercase().ends_with(ending)
}

fn open(path: &Path) -> io::Result<File> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_GIB << 30 {
        return Err(io::Error::new(
            ErrorKind::FileTooLarge,
            format!("the file is larger than {MAX_GIB} GiB"),
        ));
    }
    Ok(file)
}

fn search(folder: &Path, endings: &[&str]) -> Vec<(PathBuf, io::Result<()>)> {
    let is_shown =
        |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    let mut found = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_shown) {
        match entry {
            Ok(entry) => {
                let name = entry.file_name().to_string_lossy();
                // Opening a named pipe would wait for ever. A broken link is kept, to be reported.
                let is_file = entry.path().metadata().map_or(true, |metadata| metadata.is_file());
                if is_file && endings.iter().any(|ending| has_ending(&name, ending)) {
                    found.push((entry.into_path(), Ok(())));
                }
            }
            Err(error) => found.push((error.path().unwrap_or(folder).to_owned(), Err(error.into()))),
        }
    }
    if found.is_empty() {
        let cause = format!("this folder has no {} files", endings.join(" or "));
        found.push((folder.to_owned(), Err(io::Error::other(cause))));
    }
    found
}
