use tsify::Ts;
use wasm_bindgen::prelude::*;

use super::job::export_job;
use super::{Owner, Reply, typed, typed_list};
use crate::project::topics::listing::{TopicList, TopicProfile, TopicWord};
use crate::project::topics::mixtures::{AuthorMixture, MixtureRows, PaperAlone, PaperMixture};
use crate::topics::{ChainTask, Schedule};

export_job!(ChainJob, ChainTask);

#[wasm_bindgen]
impl Owner {
    #[wasm_bindgen(js_name = topicSchedule)]
    pub fn topic_schedule(&self, resume: bool) -> Reply<Ts<Schedule>> {
        typed(self.project.topic_schedule(resume)?)
    }

    #[wasm_bindgen(js_name = chainTask)]
    pub fn chain_task(&self, number: u32, sweeps: u32) -> Reply<Vec<u8>> {
        Ok(self.project.send(self.project.chain_task(number, sweeps)?)?)
    }

    #[wasm_bindgen(js_name = installChain)]
    pub fn install_chain(&mut self, parcel: &[u8]) -> Reply<()> {
        Ok(self.project.install_chain(self.project.receive(parcel)?)?)
    }

    #[wasm_bindgen(js_name = topicList)]
    pub fn topic_list(&self) -> Reply<Ts<TopicList>> {
        typed(self.project.topic_list()?)
    }

    #[wasm_bindgen(js_name = topicWords)]
    pub fn topic_words(&self, topic: usize, lambda: f32) -> Reply<Vec<Ts<TopicWord>>> {
        typed_list(self.project.topic_words(topic, lambda)?)
    }

    #[wasm_bindgen(js_name = topicProfile)]
    pub fn topic_profile(&self, topic: usize) -> Reply<Ts<TopicProfile>> {
        typed(self.project.topic_profile(topic)?)
    }

    #[wasm_bindgen(js_name = nameTopic)]
    pub fn name_topic(&mut self, topic: usize, name: &str) -> Reply<()> {
        Ok(self.project.name_topic(topic, name)?)
    }

    #[wasm_bindgen(js_name = authorMixture)]
    pub fn author_mixture(&self, author: u32) -> Reply<Ts<AuthorMixture>> {
        typed(self.project.author_mixture(self.project.author_id(author)?)?)
    }

    #[wasm_bindgen(js_name = papersAlone)]
    pub fn papers_alone(&self, author: u32) -> Reply<Vec<Ts<PaperAlone>>> {
        typed_list(self.project.papers_alone(self.project.author_id(author)?)?)
    }

    #[wasm_bindgen(js_name = paperMixture)]
    pub fn paper_mixture(&self, paper: u32) -> Reply<Ts<PaperMixture>> {
        typed(self.project.paper_mixture(self.project.paper_id(paper)?)?)
    }

    #[wasm_bindgen(js_name = mixturePage)]
    pub fn mixture_page(&self, rows: Ts<MixtureRows>, page: usize) -> Reply<Vec<u8>> {
        Ok(self.project.mixture_page(rows.to_rust()?, page)?)
    }
}
