//! The trusted part stands alone.

use std::fs;
use std::path::{Path, PathBuf};

fn sources(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn it_uses_neither_the_rest_of_the_crate_nor_the_forgiving_reader() {
    let files = sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/trusted"));
    assert!(files.len() > 10);
    for file in files {
        let source = fs::read_to_string(&file).unwrap().replace("crate::trusted::", "");
        for outside in ["crate::", "super::super::", "read_as_in_certificates", "read_puzzles"] {
            assert!(!source.contains(outside), "{} uses {outside}", file.display());
        }
    }
}
