//! The synthetic sample's truth, beside what the models made of it.

use serde::Serialize;
use tsify::Tsify;

use super::subjects::{SUBJECTS, Subject};
use super::synthetic::{self, MISSIGNED, NAMESAKE, SAMPLE};
use crate::Model;
use crate::corpus::{AuthorId, AuthorLine, Basis, Corpus, PaperId, PaperLine};
use crate::error::{Result, ensure};
use crate::math::best_rows;
use crate::terms::Terms;
use crate::workspace::{Topics, Workspace};

const SHOWN_WORDS: usize = 6;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Truth {
    pub(super) subjects: Vec<TrueSubject>,
    pub(super) people: Vec<TruePerson>,
    pub(super) wrong_byline: WrongByline,
    /// The people who share a name.
    pub(super) namesakes: Vec<TrueNamesake>,
}

#[derive(Serialize, Tsify)]
pub(crate) struct TrueSubject {
    pub(super) name: &'static str,
    pub(super) words: Vec<&'static str>,
    /// The learned topics that are more like this subject than like any other, likest first.
    pub(super) found: Vec<FoundTopic>,
}

#[derive(Serialize, Tsify)]
pub(crate) struct FoundTopic {
    pub(super) name: String,
    /// Σ min(true p(word), learned p(word)): 1 for the same topic, 0 for no word in common.
    pub(super) overlap: f32,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct TruePerson {
    pub(super) name: &'static str,
    /// Whoever most of their papers are now put down to.
    pub(super) author: Option<AuthorLine>,
    pub(super) team_mates: Vec<&'static str>,
    pub(super) mixture: Vec<SubjectShare>,
    /// That author's two largest subjects, by the topic model.
    pub(super) found: Vec<SubjectShare>,
}

#[derive(Serialize, Tsify)]
pub(crate) struct SubjectShare {
    pub(super) subject: &'static str,
    pub(super) share: f32,
}

#[derive(Serialize, Tsify)]
pub(crate) struct WrongByline {
    pub(super) paper: PaperLine,
    pub(super) subject: &'static str,
    pub(super) writers: Vec<&'static str>,
}

#[derive(Serialize, Tsify)]
pub(crate) struct TrueNamesake {
    pub(super) name: &'static str,
    pub(super) subject: &'static str,
    pub(super) papers: Vec<PaperLine>,
}

/// The learned topics, each with the subject that it is most like.
struct TopicAlignment<'a> {
    basis: &'a Basis,
    topics: &'a Topics,
    names: Vec<String>,
    /// For each topic, that subject and the overlap with it.
    nearest: Vec<(u32, f32)>,
}

impl<'a> TopicAlignment<'a> {
    fn new(basis: &'a Basis, topics: &'a Topics, terms: &Terms) -> Self {
        let estimate = topics.model().leading();
        let overlaps = |subject: &Subject| {
            let mut sums = vec![0.0; estimate.topic_count()];
            for (word, probability) in subject.words() {
                let learned = basis.vocabulary.number(word).into_iter().flat_map(|word| estimate.phi(word));
                sums.iter_mut().zip(learned).for_each(|(sum, learned)| *sum += learned.min(probability));
            }
            sums
        };
        let by_subject = SUBJECTS.each_ref().map(overlaps);
        let nearest = |topic: usize| best_rows(&by_subject.each_ref().map(|sums| sums[topic]), 1)[0];
        let names = topics.display_names(topics.described(basis, terms));
        Self { basis, topics, nearest: (0..names.len()).map(nearest).collect(), names }
    }

    fn topics_like(&self, subject: usize) -> Vec<FoundTopic> {
        let named = self.names.iter().cloned().zip(&self.nearest);
        let alike = named.filter(|(_, nearest)| nearest.0 as usize == subject);
        let mut found: Vec<_> = alike.map(|(name, &(_, overlap))| FoundTopic { name, overlap }).collect();
        found.sort_by(|a, b| b.overlap.total_cmp(&a.overlap));
        found
    }

    fn subjects_of(&self, author: AuthorId) -> Option<Vec<SubjectShare>> {
        let model = self.topics.model();
        let theta = model.of_subjects(model.leading().theta(self.basis.author_row(author)?)).into_iter();
        let mut shares = [0.0; SUBJECTS.len()];
        theta.zip(&self.nearest).for_each(|(share, &(subject, _))| shares[subject as usize] += share);
        let largest = best_rows(&shares, 2).into_iter();
        Some(largest.map(|(subject, share)| SubjectShare::new(subject as usize, share)).collect())
    }
}

impl SubjectShare {
    fn new(subject: usize, share: f32) -> Self {
        Self { subject: SUBJECTS[subject].name, share }
    }
}

pub(crate) fn is_synthetic(corpus: &Corpus) -> bool {
    synthetic::starts(corpus.records())
        && corpus.papers().zip(0..).take(SAMPLE.papers.len()).all(|(paper, place)| paper.0 == place)
}

/// What was found stays empty until there is a topic model.
pub(crate) fn truth(workspace: &Workspace) -> Result<Truth> {
    let corpus = workspace.corpus();
    ensure!(is_synthetic(corpus), InvalidArgument, "The truth is known only for the synthetic sample.");
    let alignment = workspace
        .models(Model::Topics)
        .and_then(|models| Ok(TopicAlignment::new(&models.basis, models.topics()?, workspace.terms())))
        .ok();
    let subjects = SUBJECTS.iter().enumerate().map(|(number, subject)| TrueSubject {
        name: subject.name,
        words: subject.words().into_iter().take(SHOWN_WORDS).map(|(word, _)| word).collect(),
        found: alignment.as_ref().map_or_else(Vec::new, |alignment| alignment.topics_like(number)),
    });
    let namesakes = SAMPLE.people.iter().enumerate().filter(|(_, person)| person.name == NAMESAKE);
    let namesakes = namesakes.map(|(number, person)| TrueNamesake {
        name: person.name,
        subject: SUBJECTS[person.subjects[0]].name,
        papers: papers_by(number).map(|paper| corpus.paper_line(paper)).collect(),
    });
    let missigned = &SAMPLE.papers[MISSIGNED];
    Ok(Truth {
        subjects: subjects.collect(),
        people: (0..SAMPLE.people.len())
            .map(|person| true_person(corpus, person, alignment.as_ref()))
            .collect(),
        wrong_byline: WrongByline {
            paper: corpus.paper_line(PaperId(MISSIGNED as u32)),
            subject: SUBJECTS[missigned.subject].name,
            writers: SAMPLE.names(&missigned.writers),
        },
        namesakes: namesakes.collect(),
    })
}

fn true_person(corpus: &Corpus, number: usize, alignment: Option<&TopicAlignment<'_>>) -> TruePerson {
    let person = &SAMPLE.people[number];
    let signatures = papers_by(number).flat_map(|paper| corpus.signed_by(paper));
    let authors: Vec<_> =
        signatures.filter(|(name, _)| name.written == person.name).map(|(_, id)| id).collect();
    let author =
        authors.iter().copied().max_by_key(|&id| authors.iter().filter(|&&other| other == id).count());
    let team_mates =
        SAMPLE.people.iter().filter(|other| other.team == person.team && other.name != person.name);
    let shares = person.subjects.into_iter().zip([person.main_share, 1.0 - person.main_share]);
    TruePerson {
        name: person.name,
        author: author.map(|id| corpus.author_line(id)),
        team_mates: team_mates.map(|other| other.name).collect(),
        mixture: shares.map(|(subject, share)| SubjectShare::new(subject, share)).collect(),
        found: author.and_then(|id| alignment?.subjects_of(id)).unwrap_or_default(),
    }
}

/// The papers that a person really wrote. The sample's papers are the project's first.
fn papers_by(person: usize) -> impl Iterator<Item = PaperId> {
    let papers = (0..).zip(&SAMPLE.papers).filter(move |(_, paper)| paper.writers.contains(&person));
    papers.map(|(id, _)| PaperId(id))
}
