use self::profile::{AuthorProfile, PaperProfile};
use self::thesaurus::ThesaurusReceipt;
use super::api::{Bytes, api};
use super::blob;
use crate::corpus::AuthorLine;
use crate::people::suggestions::SuggestionList;
use crate::people::variants::VariantTask;
use crate::people::{self, NameForms, profile, thesaurus};
use crate::project::Project;

api! {
    Project { workspace, suggestions, .. },
    questions {
        searchAuthors(query: String, count: usize) -> Vec<AuthorLine> =
            workspace.corpus().search_authors(&query, count);
        authorLine(author: u32) -> AuthorLine = workspace.corpus().author_line(workspace.corpus().author_id(author)?);
        authorProfile(author: u32, word_count: usize) -> AuthorProfile =
            profile::author_profile(workspace, workspace.corpus().author_id(author)?, word_count);
        paperProfile(paper: u32) -> PaperProfile =
            profile::paper_profile(workspace.corpus(), workspace.corpus().paper_id(paper)?);
        nameSuggestions(count: usize) -> SuggestionList = suggestions.list(workspace.corpus(), count);
        nameForms(author: u32) -> NameForms =
            people::name_forms(workspace.corpus(), workspace.corpus().author_id(author)?);
        thesaurus() -> Bytes = blob::bytes(|file| thesaurus::write_thesaurus(workspace.corpus(), file))?;
    }
    edits {
        mergeClearVariants() = suggestions.merge_clear(workspace.corpus());
        keepApart(one: u32, other: u32) = {
            let corpus = workspace.corpus();
            people::keep_apart(corpus, [corpus.author_id(one)?, corpus.author_id(other)?])
        };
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
    jobs {
        findVariants() = VariantTask::new(workspace)?,
            then(variants) = suggestions.install(workspace.corpus(), variants);
    }
}
