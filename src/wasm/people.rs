use self::profile::{AuthorProfile, PaperProfile};
use self::thesaurus::ThesaurusReceipt;
use super::api::{Bytes, api};
use super::blob;
use crate::corpus::AuthorLine;
use crate::people::details::{PersonDetails, person_details};
use crate::people::queue::{self, CaseKey, Queue};
use crate::people::{self, profile, thesaurus};
use crate::project::Project;

api! {
    Project { workspace, .. },
    questions {
        searchAuthors(query: String, count: usize) -> Vec<AuthorLine> =
            workspace.corpus().search_authors(&query, count);
        authorLine(author: u32) -> AuthorLine = workspace.corpus().author_line(workspace.corpus().author_id(author)?);
        authorProfile(author: u32, word_count: usize) -> AuthorProfile =
            profile::author_profile(workspace, workspace.corpus().author_id(author)?, word_count);
        paperProfile(paper: u32, part: usize) -> PaperProfile =
            profile::paper_profile(workspace.corpus(), workspace.corpus().paper_id(paper)?, part);
        peopleQueue(author: Option<u32>, count: usize) -> Queue = {
            let author = author.and_then(|author| workspace.corpus().author_id(author).ok());
            queue::queue(workspace, author, count)
        };
        personDetails(author: u32) -> PersonDetails = person_details(workspace, workspace.corpus().author_id(author)?);
        thesaurus() -> Bytes = blob::bytes(|file| thesaurus::write_thesaurus(workspace.corpus(), file))?;
    }
    edits {
        answerCase(key: CaseKey, is_one_person: bool) = queue::answer(workspace, key, is_one_person)?;
        mergeAuthors(from: u32, into: u32) = {
            let corpus = workspace.corpus();
            people::merge(corpus, corpus.author_id(from)?, corpus.author_id(into)?)?
        };
        splitAuthor(author: u32, papers: Vec<u32>) = {
            let corpus = workspace.corpus();
            people::split(corpus, corpus.author_id(author)?, &corpus.paper_ids(&papers)?)?
        };
        loadThesaurus(file: Bytes) -> ThesaurusReceipt = thesaurus::load_thesaurus(workspace.corpus(), &file)?;
    }
}
