//! What the other papers of each author say about a paper. Its own words and byline never vouch for it.

use rustc_hash::FxHashMap;

use crate::models::same_author::evidence::{Probe, Signatures, Texts, log_cosine};

/// An author of a byline who has other papers.
#[derive(Clone, Default)]
pub(in crate::audit) struct AuthorFeatures {
    pub(in crate::audit) author: u32,
    /// How many other papers were compared.
    pub(in crate::audit) papers: u32,
    pub(in crate::audit) mean_cosine: f32,
    pub(in crate::audit) best_cosine: f32,
    mean_lsa_cosine: f32,
    best_lsa_cosine: f32,
    commonness: f32,
    pub(in crate::audit) nearest_year_gap: Option<f32>,
    mean_year_gap: f32,
    /// Other papers that someone else of this byline signed too.
    pub(in crate::audit) joint_papers: u32,
    /// A bit for each place in the byline: this author's, and those of the people they have signed with.
    bit: u32,
    ties: u32,
    /// Whether someone outside the byline has signed with this author and with another one in it.
    has_mutual_coauthor: bool,
}

/// A byline as its authors' other papers see it.
pub(in crate::audit) struct BylineFeatures {
    pub(in crate::audit) authors: Vec<AuthorFeatures>,
    commonness: f32,
    /// How far the paper's year is from the corpus's mean.
    remoteness: f32,
    /// The cosines with all the authors' other papers, descending.
    cosines: Vec<f32>,
}

pub(in crate::audit) struct FeatureExtractor<'a> {
    texts: &'a Texts,
    signatures: &'a Signatures,
    probe: Probe<'a>,
    mean_year: f32,
    /// For each author, the bits of the present byline's places that they hold, or have signed with.
    places: Vec<u32>,
    acquaintances: FxHashMap<u32, u32>,
}

impl<'a> FeatureExtractor<'a> {
    pub(in crate::audit) fn new(texts: &'a Texts, signatures: &'a Signatures) -> Self {
        let years = || texts.years.iter().flatten().map(|&year| f64::from(year));
        Self {
            texts,
            signatures,
            probe: Probe::new(texts),
            mean_year: (years().sum::<f64>() / years().count().max(1) as f64) as f32,
            places: vec![0; signatures.papers.len()],
            acquaintances: FxHashMap::default(),
        }
    }

    /// Takes `team` as the authors of `paper`, as if the paper `hidden` were not in the corpus either.
    pub(in crate::audit) fn extract(
        &mut self,
        paper: u32,
        team: &[u32],
        hidden: Option<u32>,
    ) -> BylineFeatures {
        self.probe.load(paper);
        self.acquaintances.clear();
        (0..).zip(team).for_each(|(place, &author)| self.places[author as usize] = 1 << place);
        let mut cosines = Vec::new();
        let mut authors: Vec<_> =
            team.iter().filter_map(|&author| self.of_author(author, paper, hidden, &mut cosines)).collect();
        team.iter().for_each(|&author| self.places[author as usize] = 0);

        let shared = self.acquaintances.values().filter(|bits| bits.count_ones() > 1);
        let introduced = shared.fold(0, |all, bits| all | bits);
        for place in 0..authors.len() {
            // A sample of a prolific author's papers can miss a tie that the other side knows of.
            let bit = authors[place].bit;
            let ties = authors.iter().filter(|other| other.ties & bit != 0).fold(0, |all, o| all | o.bit);
            authors[place].ties |= ties;
            authors[place].joint_papers = authors[place].joint_papers.max(u32::from(ties != 0));
            authors[place].has_mutual_coauthor = introduced & bit != 0;
        }
        cosines.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        cosines.dedup();
        BylineFeatures {
            authors,
            commonness: self.texts.commonness[paper as usize],
            remoteness: self.texts.years[paper as usize]
                .map_or(0.0, |year| (year as f32 - self.mean_year).abs()),
            cosines: cosines.into_iter().map(|(_, cosine)| cosine).collect(),
        }
    }

    fn of_author(
        &mut self,
        author: u32,
        paper: u32,
        hidden: Option<u32>,
        cosines: &mut Vec<(u32, f32)>,
    ) -> Option<AuthorFeatures> {
        let Self { texts, signatures, .. } = *self;
        let mut signer =
            AuthorFeatures { author, bit: self.places[author as usize], ..AuthorFeatures::default() };
        let mut dated = 0.0;
        for other in signatures.some_papers(author) {
            if [paper].into_iter().chain(hidden).any(|left_out| texts.is_same_document(other, left_out)) {
                continue;
            }
            let cosine = self.probe.cosine(other);
            cosines.push((other, cosine));
            signer.papers += 1;
            signer.mean_cosine += cosine;
            signer.best_cosine = signer.best_cosine.max(cosine);
            let lsa_cosine = texts.lsa_cosine(paper, other);
            signer.mean_lsa_cosine += lsa_cosine;
            signer.best_lsa_cosine = signer.best_lsa_cosine.max(lsa_cosine);
            signer.commonness += texts.commonness[other as usize];
            if let Some(gap) = texts.years_apart(paper, other) {
                signer.nearest_year_gap = Some(signer.nearest_year_gap.map_or(gap, |least| least.min(gap)));
                signer.mean_year_gap += gap;
                dated += 1.0;
            }
            let mut ties = 0;
            for &coauthor in signatures.team(other) {
                match self.places[coauthor as usize] {
                    0 => *self.acquaintances.entry(coauthor).or_default() |= signer.bit,
                    bit => ties |= bit & !signer.bit,
                }
            }
            signer.ties |= ties;
            signer.joint_papers += u32::from(ties != 0);
        }
        for sum in [&mut signer.mean_cosine, &mut signer.mean_lsa_cosine, &mut signer.commonness] {
            *sum /= signer.papers.max(1) as f32;
        }
        signer.mean_year_gap /= f32::max(dated, 1.0);
        (signer.papers > 0).then_some(signer)
    }
}

/// How many of an author's features say that the paper is close to their others.
const CLOSENESS: usize = 8;
/// How many of the first features of each test can only lower a doubt: closer text, and shared co-authors.
pub(super) const BYLINE_LOWERING: usize = 2 * CLOSENESS + 3;
pub(super) const COAUTHOR_LOWERING: usize = CLOSENESS + 5;

impl AuthorFeatures {
    /// Each of these rises with every cosine.
    fn closeness(&self) -> [f32; CLOSENESS] {
        // The more papers, the more their mean says.
        let [few, many] = [self.noise(), 1.0 - self.noise()];
        [
            log_cosine(self.mean_cosine) * few,
            log_cosine(self.mean_cosine) * many,
            log_cosine(self.best_cosine),
            self.best_cosine,
            self.mean_lsa_cosine * few,
            self.mean_lsa_cosine * many,
            self.best_lsa_cosine * few,
            self.best_lsa_cosine * many,
        ]
    }

    /// What that closeness is to be judged against, and the years.
    fn setting(&self) -> [f32; 5] {
        [
            libm::logf(self.papers as f32),
            self.noise(),
            log_cosine(self.commonness),
            libm::log1pf(self.nearest_year_gap.unwrap_or(0.0)),
            libm::log1pf(self.mean_year_gap),
        ]
    }

    fn noise(&self) -> f32 {
        1.0 / (self.papers as f32).sqrt()
    }
}

impl BylineFeatures {
    /// What tells a wholly wrong byline. Ties do not: a team is as close-knit on the wrong paper.
    pub(in crate::audit) fn byline_features(&self) -> Option<Vec<f32>> {
        let nearest = *self.cosines.first()?;
        let mut features = self.mean_and_greatest(AuthorFeatures::closeness);
        features.extend([
            log_cosine(mean(self.cosines.iter().copied().take(3))),
            log_cosine(mean(self.cosines.iter().copied())),
            nearest.sqrt(),
        ]);
        features.extend(self.mean_and_greatest(AuthorFeatures::setting));
        features.extend([
            log_cosine(self.commonness),
            libm::log1pf(self.remoteness),
            libm::logf(self.authors.len() as f32),
            libm::logf(self.cosines.len() as f32),
        ]);
        Some(features)
    }

    fn mean_and_greatest<const N: usize>(&self, of: fn(&AuthorFeatures) -> [f32; N]) -> Vec<f32> {
        let rows: Vec<_> = self.authors.iter().map(of).collect();
        let columns = (0..N).map(|feature| rows.iter().map(move |row| row[feature]));
        columns.flat_map(|values| [mean(values.clone()), values.fold(f32::MIN, f32::max)]).collect()
    }

    /// What tells that one author does not belong with the rest.
    pub(in crate::audit) fn coauthor_features(&self, signer: &AuthorFeatures) -> Vec<f32> {
        // A tie says more, and so does its lack, the more papers the others have.
        let others = self.authors.iter().filter(|other| other.bit != signer.bit);
        let others_papers = libm::log1pf(others.map(|other| other.papers as f32).sum());
        let has_tie = f32::from(signer.ties != 0);
        let mut features = signer.closeness().to_vec();
        features.extend([
            libm::log1pf(signer.joint_papers as f32),
            f32::from(signer.has_mutual_coauthor),
            has_tie,
            has_tie * libm::logf(signer.papers as f32),
            has_tie * others_papers,
        ]);
        features.extend(signer.setting());
        features.extend([log_cosine(self.commonness), others_papers]);
        features
    }
}

#[cfg(test)]
impl BylineFeatures {
    /// The same byline, were one author's other papers closer to this one, or had they a shared co-author.
    pub(super) fn reassured(&self, place: usize, closer_by: f32, is_tied: bool) -> Self {
        let mut authors = self.authors.clone();
        let signer = &mut authors[place];
        signer.mean_cosine += closer_by / signer.papers as f32;
        signer.mean_lsa_cosine += closer_by / signer.papers as f32;
        signer.best_cosine += closer_by;
        signer.best_lsa_cosine += closer_by;
        signer.ties |= u32::from(is_tied);
        signer.joint_papers += u32::from(is_tied);
        signer.has_mutual_coauthor |= is_tied;
        Self { authors, cosines: self.cosines.iter().map(|cosine| cosine + closer_by).collect(), ..*self }
    }
}

/// Zero for no values.
pub(in crate::audit) fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f32::max(count, 1.0)
}
