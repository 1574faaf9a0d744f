use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek};
use std::path::{Path, PathBuf};

use crate::error::{Result, error};

pub(crate) trait Source: Read + Seek {}

impl<T: Read + Seek> Source for T {}

/// A file to read. It is opened only in its turn, since a folder can hold more than may be open at once.
pub(crate) struct Input {
    /// The file's name, after those of the folders that were given with it, joined by `/`.
    pub(super) path: String,
    pub(super) size: u64,
    pub(super) open: Box<dyn FnOnce() -> io::Result<Box<dyn Source>>>,
}

impl Input {
    #[cfg(any(test, target_arch = "wasm32"))]
    pub(crate) fn new(path: String, size: u64, source: impl Source + 'static) -> Self {
        Self { path, size, open: Box::new(|| Ok(Box::new(source))) }
    }

    /// The given files, and all those under the given folders.
    pub(super) fn from_paths(paths: &[PathBuf]) -> Result<Vec<Self>> {
        let mut inputs = Vec::new();
        for path in paths {
            // `.` and `..` have no name of their own.
            let named = if path.file_name().is_some() { Ok(path.clone()) } else { path.canonicalize() };
            named
                .and_then(|named| walk(path, name_of(&named), &mut inputs))
                .map_err(|error| error!(Io, "{error}").in_file(path.display()))?;
        }
        Ok(inputs)
    }
}

fn walk(place: &Path, path: String, inputs: &mut Vec<Input>) -> io::Result<()> {
    let metadata = fs::metadata(place)?;
    if !metadata.is_dir() {
        let place = place.to_owned();
        let open = move || Ok(Box::new(BufReader::new(File::open(place)?)) as Box<dyn Source>);
        inputs.push(Input { path, size: metadata.len(), open: Box::new(open) });
        return Ok(());
    }
    let mut entries = fs::read_dir(place)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let (place, name) = (entry.path(), name_of(&entry.path()));
        // A link to a folder is not followed, as it may lead in a circle.
        if !is_hidden(&name) && (entry.file_type()?.is_dir() || place.is_file()) {
            walk(&place, format!("{path}/{name}"), inputs)?;
        }
    }
    Ok(())
}

fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether a file or folder is one that systems leave behind.
pub(super) fn is_hidden(name: &str) -> bool {
    (name.starts_with('.') && name != ".")
        || name.starts_with("~$")
        || matches!(name, "__MACOSX" | "Thumbs.db" | "desktop.ini")
}
