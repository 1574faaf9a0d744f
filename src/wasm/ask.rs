use self::authorship::{Attribution, Criterion, Section, Shortlist};
use self::interests::{NewcomerProfile, SuggestedAuthor, SuggestedPaper};
use self::new_papers::ReadingList;
use self::phrase::PhraseUse;
use self::style_map::StyleMap;
use super::api::api;
use super::sources::PapersRead;
use crate::ask::{self, AskedText, authorship, interests, new_papers, phrase, style_map};
use crate::project::Project;
use crate::{Model, Progress};

api! {
    Project { workspace, .. },
    questions {
        /// Call it until it gives no progress; questions are quick from then on.
        prepareMatch() -> Option<Progress> = {
            let models = workspace.models(Model::Match)?;
            models.matching()?.prepare(&models.basis.dataset)
        };
        prepareStyle() -> Option<Progress> = workspace.prepare_style()?;
        whoWrote(text: AskedText, criterion: Criterion) -> Attribution =
            authorship::who_wrote(workspace, &text.into(), criterion)?;
        shortlist(text: AskedText, criterion: Criterion) -> Shortlist =
            authorship::shortlist(workspace, &text.into(), criterion)?;
        sectionVerdicts(text: AskedText, criterion: Criterion, words: u32) -> Vec<Section> =
            authorship::sections(workspace, text.into(), criterion, words)?;
        unsignedTexts() -> Vec<AskedText> = ask::unsigned_texts(workspace.corpus()).collect();
        askedTexts(papers: PapersRead) -> Vec<AskedText> =
            papers.records().into_iter().map(AskedText::from).collect();
        whatToRead(reader: u32) -> Vec<SuggestedPaper> =
            interests::what_to_read(workspace, workspace.corpus().author_id(reader)?)?;
        whomToMeet(author: u32, with_coauthors: bool) -> Vec<SuggestedAuthor> =
            interests::whom_to_meet(workspace, workspace.corpus().author_id(author)?, with_coauthors)?;
        whoWorksOn(words: String) -> PhraseUse = phrase::who_works_on(workspace, &words)?;
        newcomerProfile(papers: Vec<AskedText>) -> NewcomerProfile =
            interests::newcomer(workspace, &papers.into_iter().map(Into::into).collect::<Vec<_>>())?;
    }
    jobs {
        styleMap() -> StyleMap = style_map::task(workspace)?;
        readingList(reader: u32, papers: PapersRead) -> ReadingList =
            new_papers::reading_task(workspace, workspace.corpus().author_id(reader)?, papers.records())?;
    }
}
