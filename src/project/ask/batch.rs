//! Questions about many texts at once, which are answered in a job.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::AskedText;
use super::authorship::{Caveat, Likeness, Shortlist};
use super::reasons::shared_words;
use crate::corpus::{AuthorId, Basis, Record};
use crate::error::{Result, ensure};
use crate::job::{Script, Task};
use crate::matching::sparse::{self, Entry};
use crate::matching::{MatchModel, Style, Terms};
use crate::project::Project;
use crate::project::profile::AuthorLine;

const AUTHORS_PER_TEXT: usize = 5;

#[derive(Serialize, Deserialize)]
pub(crate) struct AttributionTask {
    judge: Judge,
    records: Vec<Record>,
    /// The id of each author row. The models may be trained again before the result is read.
    authors: Vec<AuthorId>,
}

#[derive(Serialize, Deserialize)]
enum Judge {
    Subject(Box<(MatchModel, Basis)>),
    Style(Style),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Shortlists {
    texts: Vec<(AskedText, Shortlist)>,
    authors: Vec<AuthorId>,
}

impl Task for AttributionTask {
    type Job = Script<Shortlists>;

    fn start(self) -> Result<Self::Job> {
        Ok(Script::new(|pace| async move {
            let shortlist: Box<dyn Fn(&Record) -> Shortlist> = match self.judge {
                Judge::Subject(trained) => {
                    let (model, basis) = *trained;
                    let matcher = model.into_matcher(Arc::clone(&basis.dataset), &pace.part(0.0..0.3)).await;
                    Box::new(move |record| Shortlist::by_subject(&matcher, &basis, record, AUTHORS_PER_TEXT))
                }
                Judge::Style(style) => {
                    Box::new(move |record| Shortlist::by_style(&style, record, AUTHORS_PER_TEXT))
                }
            };
            let (mut texts, total) = (Vec::new(), self.records.len());
            for record in self.records {
                let shortlist = shortlist(&record);
                texts.push((record.into(), shortlist));
                pace.part(0.3..1.0).pause("Ranking authors", texts.len(), total).await;
            }
            Ok(Shortlists { texts, authors: self.authors })
        }))
    }
}

#[derive(Serialize, Tsify)]
pub(crate) struct AttributedText {
    text: AskedText,
    pub(super) authors: Vec<(AuthorLine, f32)>,
    pub(super) caveat: Option<Caveat>,
}

/// Ranks papers from outside for a reader.
#[derive(Serialize, Deserialize)]
pub(crate) struct ReadingTask {
    basis: Basis,
    /// In the numbers of the terms that the basis gives.
    subject: Vec<Entry>,
    records: Vec<Record>,
    own_papers: usize,
}

#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct NewReading {
    /// Best first.
    pub(super) papers: Vec<NewPaper>,
    /// How many were left out as the reader's own.
    pub(super) own_papers: usize,
}

#[derive(Serialize, Deserialize, Tsify)]
pub(crate) struct NewPaper {
    pub(super) id: String,
    title: String,
    authors: Vec<String>,
    year: Option<i32>,
    score: f32,
    words: Vec<String>,
}

impl Task for ReadingTask {
    type Job = Script<NewReading>;

    fn start(self) -> Result<Self::Job> {
        Ok(Script::new(|pace| async move {
            let Self { basis, subject, records, own_papers } = self;
            let terms = Terms::count(&basis.dataset, 1, &pace.part(0.0..0.3)).await;
            let (mut papers, total) = (Vec::new(), records.len());
            for record in records {
                let encoded = basis.encode(&record);
                let vector = terms.vector(encoded.text());
                // Unknown words would have lengthened the vector.
                let known_share =
                    encoded.words.len() as f32 / (encoded.words.len() + encoded.unknown_words).max(1) as f32;
                papers.push(NewPaper {
                    score: sparse::dot(&subject, &vector) * known_share.sqrt(),
                    words: shared_words(&subject, &vector, &terms, &basis.vocabulary),
                    authors: record.authors.into_iter().map(|name| name.written).collect(),
                    id: record.id,
                    title: record.title,
                    year: record.year,
                });
                pace.part(0.3..1.0).pause("Ranking papers", papers.len(), total).await;
            }
            papers.sort_by(|left, right| right.score.total_cmp(&left.score));
            Ok(NewReading { papers, own_papers })
        }))
    }
}

impl Project {
    /// Without records, for those of the corpus that have no authors.
    pub(crate) fn attribution_task(
        &self,
        records: Option<Vec<Record>>,
        likeness: Likeness,
    ) -> Result<AttributionTask> {
        let unsigned = self.corpus.papers().filter(|&paper| self.corpus.byline(paper).is_empty());
        let records =
            records.unwrap_or_else(|| unsigned.map(|paper| self.corpus.record(paper).clone()).collect());
        let models = self.models()?;
        let judge = match likeness {
            Likeness::Subject => Judge::Subject(Box::new((models.matching()?.clone(), models.basis.clone()))),
            Likeness::Style => Judge::Style(self.style()?),
        };
        Ok(AttributionTask { judge, records, authors: models.basis.authors.clone() })
    }

    pub(crate) fn attributed_texts(&self, Shortlists { texts, authors }: Shortlists) -> Vec<AttributedText> {
        let named = |(row, score): (u32, f32)| (self.author_line(authors[row as usize]), score);
        let attributed = |(text, shortlist): (AskedText, Shortlist)| AttributedText {
            text,
            authors: shortlist.authors.into_iter().map(named).collect(),
            caveat: shortlist.caveat,
        };
        texts.into_iter().map(attributed).collect()
    }

    pub(crate) fn reading_task(&self, reader: AuthorId, mut records: Vec<Record>) -> Result<ReadingTask> {
        let interests = self.interests_of(reader)?.comparison;
        let total = records.len();
        records
            .retain(|record| record.authors.iter().all(|name| self.corpus.find_author(name) != Some(reader)));
        ensure!(
            !records.is_empty(),
            "There is no paper by anyone but {} here.",
            self.corpus.author_name(reader)
        );
        let own_papers = total - records.len();
        Ok(ReadingTask {
            basis: interests.models.basis.clone(),
            subject: interests.subject,
            records,
            own_papers,
        })
    }
}
