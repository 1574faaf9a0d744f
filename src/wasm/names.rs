use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::job::export_job;
use super::{Owner, Reply, typed, typed_list};
use crate::audit::VariantTask;
use crate::corpus::PaperId;
use crate::error::Result;
use crate::project::names::suggestions::SuggestionList;
use crate::project::names::thesaurus::ThesaurusReceipt;
use crate::project::names::{NameEdit, NameForms};

export_job!(VariantJob, VariantTask);

#[wasm_bindgen]
impl Owner {
    #[wasm_bindgen(js_name = variantTask)]
    pub fn variant_task(&self) -> Reply<Vec<u8>> {
        Ok(self.project.send(self.project.variant_task()?)?)
    }

    #[wasm_bindgen(js_name = installVariants)]
    pub fn install_variants(&mut self, parcel: &[u8]) -> Reply<()> {
        self.project.install_variants(self.project.receive(parcel)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = nameSuggestions)]
    pub fn name_suggestions(&self, count: usize) -> Reply<Ts<SuggestionList>> {
        typed(self.project.name_suggestions(count))
    }

    #[wasm_bindgen(js_name = mergeClearVariants)]
    pub fn merge_clear_variants(&mut self) {
        self.project.merge_clear_variants();
    }

    #[wasm_bindgen(js_name = rejectVariant)]
    pub fn reject_variant(&mut self, one: u32, other: u32) -> Reply<()> {
        self.project.reject_variant(self.project.author_id(one)?, self.project.author_id(other)?);
        Ok(())
    }

    #[wasm_bindgen(js_name = restoreRejectedVariants)]
    pub fn restore_rejected_variants(&mut self) {
        self.project.restore_rejected_variants();
    }

    #[wasm_bindgen(js_name = nameForms)]
    pub fn name_forms(&self, author: u32) -> Reply<Ts<NameForms>> {
        typed(self.project.name_forms(self.project.author_id(author)?))
    }

    #[wasm_bindgen(js_name = mergeAuthors)]
    pub fn merge_authors(&mut self, from: u32, into: u32) -> Reply<()> {
        Ok(self.project.merge_authors(self.project.author_id(from)?, self.project.author_id(into)?)?)
    }

    #[wasm_bindgen(js_name = splitAuthor)]
    pub fn split_author(&mut self, author: u32, papers: &[u32]) -> Reply<()> {
        self.project.split_author(self.project.author_id(author)?, self.paper_ids(papers)?)?;
        Ok(())
    }

    #[wasm_bindgen(js_name = nameEdits)]
    pub fn name_edits(&self) -> Reply<Vec<Ts<NameEdit>>> {
        typed_list(self.project.name_edits())
    }

    #[wasm_bindgen(js_name = undoNameEdit)]
    pub fn undo_name_edit(&mut self, number: u32) {
        self.project.undo_name_edit(number);
    }

    #[wasm_bindgen(js_name = loadThesaurus)]
    pub fn load_thesaurus(&mut self, file: &[u8]) -> Reply<Ts<ThesaurusReceipt>> {
        typed(self.project.load_thesaurus(file)?)
    }

    pub fn thesaurus(&self) -> Reply<Vec<u8>> {
        let mut file = Vec::new();
        self.project.write_thesaurus(&mut file)?;
        Ok(file)
    }
}

impl Owner {
    pub(super) fn paper_ids(&self, numbers: &[u32]) -> Result<Vec<PaperId>> {
        numbers.iter().map(|&number| self.project.paper_id(number)).collect()
    }
}
