//! Writing a project file without ever harming what is there.

use std::fs::{self, File};
use std::io::Read;
use std::path::{self, Path, PathBuf};

use byline::Project;
use tempfile::NamedTempFile;

use crate::console::{Outcome, about};

pub struct Destination(PathBuf);

impl Destination {
    /// Fails now, and not after training, if the file cannot be written or is anything but a project.
    pub fn check(path: PathBuf, inputs: &[PathBuf]) -> Outcome<Self> {
        let refuse = |reason: &str| Err(about(&path)(reason).into());
        // Through a link, it is the link's target that is replaced.
        let real = fs::canonicalize(&path).or_else(|_| path::absolute(&path)).map_err(about(&path))?;
        if inputs.iter().any(|input| fs::canonicalize(input).is_ok_and(|input| input == real)) {
            return refuse("This is one of the files to train on. Give --out another name.");
        }
        if real.is_dir() || path.as_os_str().to_string_lossy().ends_with(path::is_separator) {
            return refuse("This is a folder. Give --out the name of a file.");
        }
        if real.is_file() {
            let mut start = Vec::new();
            let file = File::options().read(true).write(true).open(&real).map_err(about(&path))?;
            file.take(6).read_to_end(&mut start).map_err(about(&path))?;
            if !b"BYLINE".starts_with(&start) {
                return refuse(
                    "This file is not a Byline project, so it is not overwritten. Give --out another name.",
                );
            }
        }
        let destination = Self(real);
        if !destination.is_stream() {
            destination.beside()?;
        }
        Ok(destination)
    }

    /// The old file stays whole until the new one is.
    pub fn write(&self, project: &Project) -> Outcome {
        let path = &self.0;
        if self.is_stream() {
            return Ok(project.save(File::create(path).map_err(about(path))?).map_err(about(path))?);
        }
        let mut new = self.beside()?;
        project.save(&mut new).map_err(about(path))?;
        if let Ok(old) = fs::metadata(path) {
            new.as_file().set_permissions(old.permissions()).map_err(about(path))?;
        }
        new.as_file().sync_all().map_err(about(path))?;
        Ok(new.persist(path).map(drop).map_err(about(path))?)
    }

    /// Such as a pipe or `/dev/null`, which must not be replaced.
    fn is_stream(&self) -> bool {
        self.0.exists() && !self.0.is_file()
    }

    fn beside(&self) -> Outcome<NamedTempFile> {
        let folder = self.0.parent().unwrap_or(Path::new("."));
        fs::metadata(folder).map_err(about(folder))?;
        let create = |path: &Path| File::create_new(path);
        Ok(tempfile::Builder::new().prefix(".byline-").make_in(folder, create).map_err(about(folder))?)
    }
}
