use super::api::api;
use crate::Progress;
use crate::corpus::{PaperId, PaperLine};
use crate::project::Project;
use crate::topics::TopicView;
use crate::vocabulary::{self, Description, TermTable};

api! {
    Project { workspace, map, .. },
    questions {
        /// Call it until it gives no progress; questions are quick from then on.
        prepareTerms() -> Option<Progress> = workspace.prepare_terms();
        describeAuthor(author: u32, count: usize) -> Description =
            vocabulary::describe_author(workspace, workspace.corpus().author_id(author)?, count);
        /// By those of their papers that pass the map's filter.
        describeGroup(keys: Vec<u32>, count: usize) -> Description =
            vocabulary::describe(workspace, map.view(workspace)?.group_papers(&keys), count);
        describeTopic(topic: usize, count: usize) -> Description =
            vocabulary::describe(workspace, TopicView::new(workspace)?.topic_papers(topic)?, count);
        papersWithTerm(term: String, among: Vec<PaperId>) -> Vec<PaperLine> =
            vocabulary::papers_with(workspace, &term, &among);
        listTerms(are_subjects: bool, query: String, count: usize) -> TermTable =
            vocabulary::list(workspace, are_subjects, &query, count);
    }
    edits {
        stopTerm(term: String) = vocabulary::stop(workspace, &term)?;
        keepTerm(term: String) = vocabulary::keep(workspace, &term)?;
        mergeTerms(from: String, into: String) = vocabulary::merge(workspace, &from, &into)?;
        restoreTerm(term: String) = vocabulary::restore(workspace, &term)?;
    }
}
