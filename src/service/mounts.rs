//! Which files are mounted as dictionaries, and under which names.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::config::Config;
use crate::solvers::dictionary::{FileError, SIDE_FILES};

pub(super) fn find(config: &Config) -> Result<BTreeMap<String, PathBuf>, FileError> {
    let mut in_folder = Vec::new();
    if let Some(folder) = &config.dictionary_dir {
        let listing =
            fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        in_folder = listing.map_err(|error| FileError::new(folder, error))?;
        in_folder.sort();
    }
    let (lists, others): (Vec<PathBuf>, Vec<PathBuf>) =
        in_folder.into_iter().partition(|path| is_word_list(path));
    let named = lists.into_iter().map(|path| match path.file_stem().and_then(|stem| stem.to_str()) {
        Some(name) => Ok((name.to_owned(), path.clone())),
        None => Err(FileError::new(&path, "the name is not UTF-8")),
    });

    let mut mounts = BTreeMap::new();
    for mount in named.chain(config.mounts().cloned().map(Ok)) {
        let (name, path) = mount?;
        if let Some(earlier) = mounts.insert(name, path) {
            return Err(FileError::new(&earlier, "another file gives a dictionary of this name; rename one"));
        }
    }
    let is_used = |path: &PathBuf| {
        mounts
            .values()
            .any(|list| list == path || SIDE_FILES.iter().any(|side| list.with_extension(side) == *path))
    };
    for path in others.iter().filter(|path| !is_used(path)) {
        tracing::warn!(
            ?path,
            "skipped, since it isn't NAME.txt; mount a list of any name with --dictionary NAME=PATH"
        );
    }
    Ok(mounts)
}

/// Hidden files are the leavings of editors and of macOS (`._words.txt`).
fn is_word_list(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
        && path.file_name().is_some_and(|name| !name.as_encoded_bytes().starts_with(b"."))
}
