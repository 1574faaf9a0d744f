use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::job::export_job;
use super::{Owner, Reply, typed, typed_list};
use crate::corpus::Record;
use crate::job::Progress;
use crate::matching::StoredMatchTask;
use crate::project::ask::AskedText;
use crate::project::ask::authorship::{Attribution, Likeness, Shortlist};
use crate::project::ask::interests::{NewcomerProfile, SuggestedAuthor, SuggestedPaper};
use crate::project::ask::new_papers::{NewReading, ReadingTask};
use crate::project::ask::phrase::PhraseUse;
use crate::project::parcel::from_bytes;
use crate::project::profile::AuthorLine;

export_job!(MatchJob, StoredMatchTask);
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

    /// Call it until it gives no progress; questions are quick from then on.
    #[wasm_bindgen(js_name = prepareMatch)]
    pub fn prepare_match(&mut self) -> Reply<Option<Ts<Progress>>> {
        self.project.prepare_match(&mut self.indexing)?.map(typed).transpose()
    }

    #[wasm_bindgen(js_name = whoWrote)]
    pub fn who_wrote(&self, text: Ts<AskedText>, likeness: Ts<Likeness>) -> Reply<Ts<Attribution>> {
        typed(self.project.who_wrote(&text.to_rust()?.into(), likeness.to_rust()?)?)
    }

    pub fn shortlist(&self, text: Ts<AskedText>, likeness: Ts<Likeness>) -> Reply<Ts<Shortlist>> {
        typed(self.project.shortlist(&text.to_rust()?.into(), likeness.to_rust()?)?)
    }

    #[wasm_bindgen(js_name = unsignedTexts)]
    pub fn unsigned_texts(&self) -> Reply<Vec<Ts<AskedText>>> {
        typed_list(self.project.unsigned_texts())
    }

    #[wasm_bindgen(js_name = askedTexts)]
    pub fn asked_texts(&self, records: &[u8]) -> Reply<Vec<Ts<AskedText>>> {
        typed_list(from_bytes::<Vec<Record>>(records)?.into_iter().map(AskedText::from))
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

    #[wasm_bindgen(js_name = newcomerProfile)]
    pub fn newcomer_profile(&self, papers: Vec<Ts<AskedText>>) -> Reply<Ts<NewcomerProfile>> {
        let papers =
            papers.iter().map(|paper| Ok(paper.to_rust()?.into())).collect::<Reply<Vec<Record>>>()?;
        typed(self.project.newcomer(&papers)?)
    }
}
