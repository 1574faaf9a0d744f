//! The list of all papers, and edits of single ones.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Sources;
use crate::corpus::identity::fold;
use crate::corpus::{Corpus, Correction, PaperEdit, PaperId, Record};
use crate::error::{Result, ensure};
use crate::import::Import;
use crate::prose::listed;
use crate::workspace::{Action, Workspace};

/// A longer text would stall a text box.
const LONGEST_EDITED_TEXT: usize = 1 << 20;

/// A paper in the list of all.
#[derive(Serialize, Tsify)]
pub(crate) struct PaperRow {
    id: PaperId,
    key: String,
    title: String,
    pub(crate) authors: String,
    year: Option<i32>,
    venue: Option<String>,
}

/// The first papers that match a query, and how many do.
#[derive(Serialize, Tsify)]
pub(crate) struct PaperList {
    pub(crate) rows: Vec<PaperRow>,
    total: usize,
}

/// A paper as the user edits it. For a passage, it is the whole text.
#[derive(Serialize, Deserialize, Tsify)]
pub(crate) struct PaperDraft {
    pub(crate) title: String,
    pub(crate) authors: Vec<String>,
    pub(crate) year: Option<i32>,
    /// `None` where it is too long to edit, or was left out of a shared page.
    pub(crate) text: Option<String>,
}

/// The papers whose title or byline holds the query. A byline is also found as its source wrote it.
pub(crate) fn list(corpus: &Corpus, query: &str, count: usize) -> PaperList {
    let query = query.trim().to_lowercase();
    let holds = |text: &str| text.to_lowercase().contains(&query);
    let matches = |&paper: &PaperId| {
        query.is_empty()
            || holds(&corpus.record(paper).title)
            || corpus
                .signed_by(paper)
                .any(|(name, author)| holds(&name.written) || holds(corpus.author_name(author)))
    };
    let found: Vec<_> = corpus.papers().filter(matches).collect();
    let row = |&id: &PaperId| {
        let Record { id: key, title, year, fields, .. } = corpus.record(id);
        let authors = names(corpus, id).collect::<Vec<_>>().join("; ");
        PaperRow {
            id,
            key: key.clone(),
            title: title.clone(),
            authors,
            year: *year,
            venue: fields.get("venue").cloned(),
        }
    };
    PaperList { rows: found.iter().take(count).map(row).collect(), total: found.len() }
}

pub(crate) fn draft(corpus: &Corpus, paper: PaperId) -> PaperDraft {
    let Record { title, year, text, left_out, .. } = corpus.record(corpus.whole(paper));
    let text = (text.len() <= LONGEST_EDITED_TEXT && left_out.is_none()).then(|| text.clone());
    PaperDraft {
        title: title.clone(),
        authors: names(corpus, paper).map(str::to_owned).collect(),
        year: *year,
        text,
    }
}

pub(crate) fn correct(corpus: &Corpus, paper: PaperId, new: PaperDraft) -> Result<Action> {
    let (old, new, whole) = (draft(corpus, paper), new.checked()?, corpus.whole(paper));
    let corrected = |correction| PaperEdit::Correct(whole, correction);
    let edits = [
        ("title", (new.title != old.title).then(|| corrected(Correction::Title(new.title.clone())))),
        (
            "byline",
            (new.authors != old.authors)
                .then(|| corpus.rewrite_byline(paper, new.authors.iter().map(String::as_str))),
        ),
        ("year", (new.year != old.year).then(|| corrected(Correction::Year(new.year)))),
        (
            "text",
            new.text
                .filter(|text| Some(text) != old.text.as_ref())
                .map(|text| corrected(Correction::Text(text))),
        ),
    ];
    let (parts, edits): (Vec<_>, Vec<_>) =
        edits.into_iter().filter_map(|(part, edit)| Some((part, edit?))).unzip();
    Ok(Action::new(format!("Corrected the {} of “{}”.", listed(parts), corpus.record(whole).label()))
        .papers(edits))
}

pub(crate) fn add(sources: &mut Sources, workspace: &mut Workspace, paper: PaperDraft) -> Result<Action> {
    let PaperDraft { title, authors, year, text } = paper.checked()?;
    let id = format!("added-{}", fold(&title).chars().take(24).collect::<String>());
    let record = Record { title, year, ..Record::new(&id, &text.unwrap_or_default(), authors) };
    let description = format!("Added “{}”.", record.label());
    let import = Import::of_records(&format!("Typed in: {}", record.label()), vec![record]);
    Ok(Action { description, ..sources.add(workspace, import, None)?.0 })
}

pub(crate) fn remove(corpus: &Corpus, paper: PaperId) -> Action {
    let whole = corpus.whole(paper);
    Action::new(format!("Removed “{}”.", corpus.record(whole).label())).papers([PaperEdit::Remove(whole)])
}

fn names(corpus: &Corpus, paper: PaperId) -> impl Iterator<Item = &str> {
    corpus.byline(paper).iter().map(|&author| corpus.author_name(author))
}

impl PaperDraft {
    fn checked(mut self) -> Result<Self> {
        self.title = self.title.trim().to_owned();
        self.authors =
            self.authors.iter().map(|name| name.trim().to_owned()).filter(|name| !name.is_empty()).collect();
        let has_words =
            !self.title.is_empty() || self.text.as_ref().is_none_or(|text| !text.trim().is_empty());
        ensure!(has_words, InvalidArgument, "A paper needs a title or a text.");
        Ok(self)
    }
}
