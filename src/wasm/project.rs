use tsify::Ts;
use wasm_bindgen::prelude::*;
use web_sys::Blob;

use super::blob::{self, BlobReader};
use super::{Owner, Reply, typed, typed_list};
use crate::project::profile::{AuthorLine, AuthorProfile, PaperProfile};
use crate::project::share::Sharing;
use crate::project::summary::Summary;
use crate::project::{Project, Settings};
use crate::table::csv_bytes;

#[wasm_bindgen]
impl Owner {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the project, unless the file is refused.
    pub fn open(&mut self, file: Blob) -> Reply<()> {
        self.project = Project::open(BlobReader::new(file))?;
        Ok(())
    }

    pub fn save(&self) -> Reply<Blob> {
        blob::written(|file| self.project.save(file))
    }

    /// A project file with only what is to be shared.
    pub fn share(&self, sharing: Ts<Sharing>) -> Reply<Blob> {
        let shared = self.project.shared(sharing.to_rust()?);
        blob::written(|file| shared.save(file))
    }

    pub fn summary(&self) -> Reply<Ts<Summary>> {
        typed(self.project.summary())
    }

    #[wasm_bindgen(js_name = setSettings)]
    pub fn set_settings(&mut self, settings: Ts<Settings>) -> Reply<()> {
        Ok(self.project.set_settings(settings.to_rust()?)?)
    }

    #[wasm_bindgen(js_name = searchAuthors)]
    pub fn search_authors(&self, query: &str, count: usize) -> Reply<Vec<Ts<AuthorLine>>> {
        typed_list(self.project.search_authors(query, count))
    }

    #[wasm_bindgen(js_name = authorProfile)]
    pub fn author_profile(&self, author: u32, word_count: usize) -> Reply<Ts<AuthorProfile>> {
        typed(self.project.author_profile(self.project.author_id(author)?, word_count))
    }

    #[wasm_bindgen(js_name = paperProfile)]
    pub fn paper_profile(&self, paper: u32) -> Reply<Ts<PaperProfile>> {
        typed(self.project.paper_profile(self.project.paper_id(paper)?))
    }
}

#[wasm_bindgen(js_name = defaultSettings)]
pub fn default_settings() -> Reply<Ts<Settings>> {
    typed(Settings::default())
}

#[wasm_bindgen(js_name = randomSeed)]
pub fn random_seed() -> Reply<u32> {
    // Short enough to read out to a class.
    Ok(getrandom::u32().map_err(|error| JsError::new(&error.to_string()))? % 1_000_000)
}

#[wasm_bindgen(js_name = csvTable)]
pub fn csv_table(#[wasm_bindgen(unchecked_param_type = "string[][]")] rows: JsValue) -> Reply<Vec<u8>> {
    Ok(csv_bytes(serde_wasm_bindgen::from_value::<Vec<Vec<String>>>(rows)?)?)
}
