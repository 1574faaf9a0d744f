use super::api::{Bytes, api};
use crate::project::Project;
use crate::topics::listing::{TopicList, TopicProfile, TopicWord};
use crate::topics::mixtures::{AuthorMixture, MixtureRows, PaperAlone, PaperMixture};
use crate::topics::{FormerTopic, TopicView};

api! {
    Project { workspace, topic_names, .. },
    questions {
        topicList() -> TopicList = TopicView::new(workspace)?.topic_list();
        topicWords(topic: usize, lambda: f32) -> Vec<TopicWord> = TopicView::new(workspace)?.topic_words(topic, lambda)?;
        topicProfile(topic: usize) -> TopicProfile = TopicView::new(workspace)?.topic_profile(topic)?;
        authorMixture(author: u32) -> AuthorMixture =
            TopicView::new(workspace)?.author_mixture(workspace.corpus().author_id(author)?)?;
        papersAlone(author: u32) -> Vec<PaperAlone> =
            TopicView::new(workspace)?.papers_alone(workspace.corpus().author_id(author)?)?;
        paperMixture(paper: u32, part: usize) -> PaperMixture =
            TopicView::new(workspace)?.paper_mixture(workspace.corpus().paper_id(paper)?, part)?;
        mixturePage(rows: MixtureRows, page: usize) -> Bytes = TopicView::new(workspace)?.mixture_page(rows, page)?.into();
        formerTopics() -> Vec<FormerTopic> = topic_names.without_topic(&TopicView::new(workspace)?);
    }
    edits {
        nameTopic(topic: usize, name: String) = topic_names.name_topic(&TopicView::new(workspace)?, topic, &name)?;
        forgetTopicName(name: String) = topic_names.forget(&name);
    }
}
