use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::job::export_job;
use super::{Owner, Reply, typed, typed_list};
use crate::corpus::Record;
use crate::matching::StoredMatchTask;
use crate::project::ask::AskedText;
use crate::project::ask::authorship::{Attribution, Likeness};
use crate::project::ask::batch::{AttributedText, AttributionTask, NewReading, ReadingTask};
use crate::project::ask::interests::{NewcomerProfile, SuggestedAuthor, SuggestedPaper, newcomer_papers};
use crate::project::ask::phrase::PhraseUse;
use crate::project::parcel::from_bytes;
use crate::project::profile::AuthorLine;

export_job!(MatchJob, StoredMatchTask);
export_job!(AttributionJob, AttributionTask);
export_job!(ReadingJob, ReadingTask);

#[wasm_bindgen]
impl Owner {
    #[wasm_bindgen(js_name = matchTask)]
    pub fn match_task(&self) -> Reply<Vec<u8>> {
        Ok(self.project.send(self.project.match_task()?)?)
    }

    #[wasm_bindgen(js_name = installMatch)]
    pub fn install_match(&mut self, parcel: &[u8]) -> Reply<()> {
        Ok(self.project.install_match(self.project.receive(parcel)?)?)
    }

    #[wasm_bindgen(js_name = prepareMatch)]
    pub fn prepare_match(&self) -> Reply<()> {
        Ok(self.project.prepare_match()?)
    }

    #[wasm_bindgen(js_name = whoWrote)]
    pub fn who_wrote(&self, text: Ts<AskedText>, likeness: Ts<Likeness>) -> Reply<Ts<Attribution>> {
        typed(self.project.who_wrote(&text.to_rust()?.into(), likeness.to_rust()?)?)
    }

    /// Without records, for those of the corpus that have no authors.
    #[wasm_bindgen(js_name = attributionTask)]
    pub fn attribution_task(&self, likeness: Ts<Likeness>, records: Option<Vec<u8>>) -> Reply<Vec<u8>> {
        let records = records.as_deref().map(from_bytes).transpose()?;
        Ok(self.project.send(self.project.attribution_task(records, likeness.to_rust()?)?)?)
    }

    #[wasm_bindgen(js_name = attributedTexts)]
    pub fn attributed_texts(&self, parcel: &[u8]) -> Reply<Vec<Ts<AttributedText>>> {
        typed_list(self.project.attributed_texts(self.project.receive(parcel)?))
    }

    #[wasm_bindgen(js_name = authorLine)]
    pub fn author_line(&self, author: u32) -> Reply<Ts<AuthorLine>> {
        typed(self.project.author_line(self.project.author_id(author)?))
    }

    #[wasm_bindgen(js_name = whatToRead)]
    pub fn what_to_read(&self, reader: u32) -> Reply<Vec<Ts<SuggestedPaper>>> {
        typed_list(self.project.what_to_read(self.project.author_id(reader)?)?)
    }

    #[wasm_bindgen(js_name = readingTask)]
    pub fn reading_task(&self, reader: u32, records: &[u8]) -> Reply<Vec<u8>> {
        Ok(self
            .project
            .send(self.project.reading_task(self.project.author_id(reader)?, from_bytes(records)?)?)?)
    }

    #[wasm_bindgen(js_name = newReading)]
    pub fn new_reading(&self, parcel: &[u8]) -> Reply<Ts<NewReading>> {
        typed(self.project.receive(parcel)?)
    }

    #[wasm_bindgen(js_name = whomToMeet)]
    pub fn whom_to_meet(&self, author: u32, with_coauthors: bool) -> Reply<Vec<Ts<SuggestedAuthor>>> {
        typed_list(self.project.whom_to_meet(self.project.author_id(author)?, with_coauthors)?)
    }

    #[wasm_bindgen(js_name = whoWorksOn)]
    pub fn who_works_on(&self, phrase: &str) -> Reply<Ts<PhraseUse>> {
        typed(self.project.who_works_on(phrase)?)
    }

    #[wasm_bindgen(js_name = newcomerPapers)]
    pub fn newcomer_papers(&self, records: &[u8]) -> Reply<Vec<Ts<AskedText>>> {
        typed_list(newcomer_papers(from_bytes(records)?)?)
    }

    #[wasm_bindgen(js_name = newcomerProfile)]
    pub fn newcomer_profile(&self, papers: Vec<Ts<AskedText>>) -> Reply<Ts<NewcomerProfile>> {
        let papers =
            papers.iter().map(|paper| Ok(paper.to_rust()?.into())).collect::<Reply<Vec<Record>>>()?;
        typed(self.project.newcomer(&papers)?)
    }
}
