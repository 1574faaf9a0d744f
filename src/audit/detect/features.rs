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
    solo_share: f32,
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
    /// Another paper with the same names in the same order.
    pub(in crate::audit) twin: Option<u32>,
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
            twin: cosines.iter().map(|&(other, _)| other).find(|&other| self.signatures.team(other) == team),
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
            signer.solo_share += f32::from(signatures.team(other).len() == 1);
        }
        for sum in [
            &mut signer.mean_cosine,
            &mut signer.mean_lsa_cosine,
            &mut signer.commonness,
            &mut signer.solo_share,
        ] {
            *sum /= signer.papers.max(1) as f32;
        }
        signer.mean_year_gap /= f32::max(dated, 1.0);
        (signer.papers > 0).then_some(signer)
    }
}

impl AuthorFeatures {
    /// How well the paper goes with this author's others, in subject and in time.
    fn fit(&self) -> [f32; 10] {
        [
            libm::logf(self.papers as f32),
            log_cosine(self.mean_cosine),
            log_cosine(self.best_cosine),
            log_cosine(self.commonness),
            self.mean_lsa_cosine,
            self.best_lsa_cosine,
            // The more papers, the more their mean says.
            self.mean_lsa_cosine / (self.papers as f32).sqrt(),
            log_cosine(self.mean_cosine) / (self.papers as f32).sqrt(),
            libm::log1pf(self.nearest_year_gap.unwrap_or(0.0)),
            libm::log1pf(self.mean_year_gap),
        ]
    }
}

impl BylineFeatures {
    /// What tells a wholly wrong byline. Ties do not: a team is as close-knit on the wrong paper.
    pub(in crate::audit) fn byline_features(&self) -> Option<Vec<f32>> {
        let fits: Vec<_> = self.authors.iter().map(AuthorFeatures::fit).collect();
        let mut features = Vec::new();
        for feature in 0..fits.first()?.len() {
            let values = fits.iter().map(|fit| fit[feature]);
            features.extend([mean(values.clone()), values.fold(f32::MIN, f32::max)]);
        }
        features.extend([
            log_cosine(self.commonness),
            libm::log1pf(self.remoteness),
            f32::from(self.twin.is_some()),
            libm::logf(fits.len() as f32),
            libm::logf(self.cosines.len() as f32),
            log_cosine(mean(self.cosines.iter().copied().take(3))),
            log_cosine(mean(self.cosines.iter().copied())),
        ]);
        Some(features)
    }

    /// What tells that one author does not belong with the rest.
    pub(in crate::audit) fn coauthor_features(&self, signer: &AuthorFeatures) -> Vec<f32> {
        let others = || self.authors.iter().filter(|other| other.bit != signer.bit);
        let is_stranger = f32::from(signer.ties == 0 && self.authors.len() > 1);
        let cohesion = mean(others().map(|other| f32::from(other.ties & !signer.bit != 0)));
        let others_papers = mean(others().map(|other| libm::logf(other.papers as f32)));
        let fit = signer.fit();
        let mut features = fit.to_vec();
        features.extend([
            log_cosine(self.commonness),
            libm::logf(self.authors.len() as f32),
            libm::log1pf(signer.joint_papers as f32),
            f32::from(signer.has_mutual_coauthor),
            signer.solo_share,
            is_stranger,
            is_stranger * cohesion,
            is_stranger * fit[0],
            is_stranger * others_papers,
            is_stranger * mean(others().map(|other| other.solo_share)),
        ]);
        features
    }
}

/// Zero for no values.
pub(in crate::audit) fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f32::max(count, 1.0)
}
