//! The findings with their reasons, in stable ids and plain words, as the project keeps them.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::bylines::Doubt;
use super::coverage::Coverage;
use super::features::{AuthorFeatures, FeatureExtractor};
use super::namesakes::Division;
use crate::corpus::{AuthorId, Basis, PaperId};
use crate::math::best;
use crate::models::same_author::evidence::{Signatures, Texts};
use crate::stored::stored;
use crate::vectors::sparse::{self, Entry};

const WORDS_SHOWN: usize = 8;
const COAUTHORS_SHOWN: usize = 5;

#[derive(Serialize, Deserialize)]
pub(crate) struct Report {
    pub(crate) coverage: Coverage,
    /// The most doubtful first.
    pub(crate) bylines: Vec<DoubtfulByline>,
    pub(crate) namesakes: Vec<Namesakes>,
}

#[derive(Clone)]
pub(crate) struct DoubtfulByline {
    pub(crate) paper: PaperId,
    pub(crate) score: f32,
    /// Whether the doubt is about all the names, and not only the suspect.
    pub(crate) whole_byline: bool,
    pub(crate) suspect: AuthorId,
    pub(crate) words: Vec<String>,
    /// The authors who have other papers. The rest cannot be judged.
    pub(crate) authors: Vec<AuthorEvidence>,
    /// The share of doubts this strong that are faults, going by the corpus's trial. Format 1 had no trial.
    pub(crate) reliability: Option<f32>,
    /// The paper most like this one, among those that none of its authors signed.
    pub(crate) closest: Option<PaperId>,
}
stored!(DoubtfulByline {
    "paper": paper, "score": score, "whole_byline": whole_byline, "suspect": suspect, "words": words,
    "authors": authors, "reliability": reliability, "closest": closest
});

/// What an author's other papers say.
#[derive(Clone)]
pub(crate) struct AuthorEvidence {
    pub(crate) author: AuthorId,
    pub(crate) other_papers: usize,
    pub(crate) words: Vec<String>,
    /// The share of the corpus's signatures that fit their paper's words better.
    pub(crate) fits_worse_than: f32,
    pub(crate) joint_papers: u32,
    pub(crate) years_to_nearest: Option<f32>,
}
stored!(AuthorEvidence {
    "author": author, "other_papers": other_papers, "words": words, "fits_worse_than": fits_worse_than,
    "joint_papers": joint_papers, "years_to_nearest": years_to_nearest
});

#[derive(Clone)]
pub(crate) struct Namesakes {
    pub(crate) author: AuthorId,
    pub(crate) score: f32,
    /// The group that keeps the name, and the one that a split takes away.
    pub(crate) groups: [PaperGroup; 2],
    /// Co-authors that the groups have in common.
    pub(crate) shared: usize,
}
stored!(Namesakes { "author": author, "score": score, "groups": groups, "shared": shared });

#[derive(Clone)]
pub(crate) struct PaperGroup {
    pub(crate) papers: Vec<PaperId>,
    pub(crate) words: Vec<String>,
    pub(crate) coauthors: Vec<AuthorId>,
}
stored!(PaperGroup { "papers": papers, "words": words, "coauthors": coauthors });

/// Puts the reasons to a finding.
pub(super) struct Explainer<'a> {
    basis: &'a Basis,
    texts: &'a Texts,
    signatures: &'a Signatures,
    extractor: FeatureExtractor<'a>,
    /// The mean cosine of every signature in the corpus, ascending.
    fits: Vec<f32>,
}

impl<'a> Explainer<'a> {
    pub(super) fn new(
        basis: &'a Basis,
        texts: &'a Texts,
        signatures: &'a Signatures,
        mut fits: Vec<f32>,
    ) -> Self {
        fits.sort_unstable_by(f32::total_cmp);
        Self { basis, texts, signatures, extractor: FeatureExtractor::new(texts, signatures), fits }
    }

    pub(super) fn byline(&mut self, paper: u32, doubt: Doubt, reliability: f32) -> DoubtfulByline {
        let team = self.signatures.team(paper);
        let byline = self.extractor.extract(paper, team, None);
        let is_by_others = |&other: &u32| !self.signatures.team(other).iter().any(|name| team.contains(name));
        DoubtfulByline {
            paper: self.basis.papers[paper as usize],
            score: doubt.score() as f32,
            whole_byline: doubt.is_about_whole_byline(),
            suspect: self.basis.authors[doubt.suspect as usize],
            words: self.top_words(&self.texts.vectors[paper as usize]),
            authors: byline.authors.iter().map(|signer| self.author_evidence(paper, signer)).collect(),
            reliability: Some(reliability),
            closest: self
                .texts
                .neighbours(paper)
                .into_iter()
                .find(is_by_others)
                .map(|row| self.paper_id(row)),
        }
    }

    fn author_evidence(&self, paper: u32, signer: &AuthorFeatures) -> AuthorEvidence {
        let is_other = |&other: &u32| !self.texts.is_same_document(other, paper);
        let others = self.signatures.some_papers(signer.author).filter(is_other);
        let better = self.fits.len() - self.fits.partition_point(|&fit| fit <= signer.mean_cosine);
        AuthorEvidence {
            author: self.basis.authors[signer.author as usize],
            other_papers: self.signatures.papers[signer.author as usize]
                .iter()
                .filter(|&other| is_other(other))
                .count(),
            words: self.top_words(&self.texts.centroid(others)),
            fits_worse_than: better as f32 / self.fits.len() as f32,
            joint_papers: signer.joint_papers,
            years_to_nearest: signer.nearest_year_gap,
        }
    }

    pub(super) fn namesakes(&self, Division { author, score, apart }: &Division) -> Namesakes {
        let mut kept = self.signatures.papers[*author as usize].to_vec();
        kept.retain(|paper| apart.binary_search(paper).is_err());
        let sides = [&kept, apart];
        let centroids = sides.map(|papers| self.texts.centroid(papers.iter().copied()));
        let coauthors = sides.map(|papers| {
            let mut counts: FxHashMap<u32, f32> = FxHashMap::default();
            let names = papers.iter().flat_map(|&paper| self.signatures.team(paper));
            names.filter(|&name| name != author).for_each(|&name| *counts.entry(name).or_default() += 1.0);
            counts
        });
        let group = |side: usize| {
            let less_the_other = centroids[1 - side].iter().map(|&(word, weight)| (word, -weight));
            let closest = best(coauthors[side].clone(), COAUTHORS_SHOWN);
            PaperGroup {
                papers: sides[side].iter().map(|&row| self.paper_id(row)).collect(),
                words: self.top_words(&sparse::summed(less_the_other.chain(centroids[side].iter().copied()))),
                coauthors: closest.into_iter().map(|(row, _)| self.basis.authors[row as usize]).collect(),
            }
        };
        Namesakes {
            author: self.basis.authors[*author as usize],
            score: *score as f32,
            groups: [group(0), group(1)],
            shared: coauthors[0].keys().filter(|name| coauthors[1].contains_key(name)).count(),
        }
    }

    fn top_words(&self, vector: &[Entry]) -> Vec<String> {
        let top = best(vector.iter().copied().filter(|&(_, weight)| weight > 0.0), WORDS_SHOWN);
        top.into_iter().map(|(word, _)| self.basis.vocabulary.word(word).to_owned()).collect()
    }

    fn paper_id(&self, row: u32) -> PaperId {
        self.basis.papers[row as usize]
    }
}
