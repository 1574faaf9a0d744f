//! What someone should read among papers from outside the corpus.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::interests::interests_of;
use super::reasons::shared_words;
use crate::corpus::{AuthorId, Basis, Record};
use crate::error::{Result, ensure};
use crate::job::{Script, Task};
use crate::vectors::Terms;
use crate::vectors::sparse::{self, Entry};
use crate::workspace::Workspace;

#[derive(Serialize, Deserialize)]
pub(crate) struct ReadingListTask {
    basis: Basis,
    /// In the numbers of the terms that the basis gives.
    subject: Vec<Entry>,
    records: Vec<Record>,
    own_papers: usize,
}

#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct ReadingList {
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

impl Task for ReadingListTask {
    type Job = Script<ReadingList>;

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
            Ok(ReadingList { papers, own_papers })
        }))
    }
}

pub(crate) fn reading_task(
    workspace: &Workspace,
    reader: AuthorId,
    mut records: Vec<Record>,
) -> Result<ReadingListTask> {
    let interests = interests_of(workspace, reader)?;
    let total = records.len();
    records.retain(|record| {
        record.authors.iter().all(|name| workspace.corpus().find_author(name) != Some(reader))
    });
    ensure!(
        !records.is_empty(),
        TooLittleData,
        "There is no paper by anyone but {} here.",
        workspace.corpus().author_name(reader)
    );
    let own_papers = total - records.len();
    Ok(ReadingListTask {
        basis: interests.comparison.models.basis.clone(),
        subject: interests.subject,
        records,
        own_papers,
    })
}
