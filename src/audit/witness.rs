//! What the other papers of each author say about a paper. Its own words and byline never vouch for it.

use rustc_hash::FxHashMap;

use super::evidence::{Probe, Signatures, Texts};

/// An author of a byline who has other papers.
#[derive(Clone, Default)]
pub(super) struct Witness {
    pub(super) author: u32,
    /// How many other papers were compared.
    pub(super) papers: u32,
    pub(super) mean_cosine: f32,
    pub(super) best_cosine: f32,
    mean_kinship: f32,
    best_kinship: f32,
    commonness: f32,
    pub(super) nearest_year_gap: Option<f32>,
    mean_year_gap: f32,
    solo_share: f32,
    /// Other papers that someone else of this byline signed too.
    pub(super) joint_papers: u32,
    /// A bit for each place in the byline: this author's, and those of the people they have signed with.
    bit: u32,
    ties: u32,
    /// Whether someone outside the byline has signed with this author and with another one in it.
    has_mutual_coauthor: bool,
}

/// A byline as its authors' other papers see it.
pub(super) struct Hearing {
    pub(super) witnesses: Vec<Witness>,
    /// Another paper with the same names in the same order.
    pub(super) twin: Option<u32>,
    commonness: f32,
    /// How far the paper's year is from the corpus's mean.
    remoteness: f32,
    /// The cosines with all the witnesses' other papers, descending.
    cosines: Vec<f32>,
}

pub(super) struct Examiner<'a> {
    texts: &'a Texts,
    signatures: &'a Signatures,
    probe: Probe<'a>,
    mean_year: f32,
    /// For each author, the bits of the present byline's places that they hold, or have signed with.
    places: Vec<u32>,
    acquaintances: FxHashMap<u32, u32>,
}

impl<'a> Examiner<'a> {
    pub(super) fn new(texts: &'a Texts, signatures: &'a Signatures) -> Self {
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

    /// Hears `team` as the authors of `paper`, as if the paper `hidden` were not in the corpus either.
    pub(super) fn hear(&mut self, paper: u32, team: &[u32], hidden: Option<u32>) -> Hearing {
        self.probe.load(paper);
        self.acquaintances.clear();
        (0..).zip(team).for_each(|(place, &author)| self.places[author as usize] = 1 << place);
        let mut cosines = Vec::new();
        let mut witnesses: Vec<_> =
            team.iter().filter_map(|&author| self.witness(author, paper, hidden, &mut cosines)).collect();
        team.iter().for_each(|&author| self.places[author as usize] = 0);

        let shared = self.acquaintances.values().filter(|bits| bits.count_ones() > 1);
        let introduced = shared.fold(0, |all, bits| all | bits);
        for place in 0..witnesses.len() {
            // A sample of a prolific author's papers can miss a tie that the other side knows of.
            let bit = witnesses[place].bit;
            let ties = witnesses.iter().filter(|other| other.ties & bit != 0).fold(0, |all, o| all | o.bit);
            witnesses[place].ties |= ties;
            witnesses[place].joint_papers = witnesses[place].joint_papers.max(u32::from(ties != 0));
            witnesses[place].has_mutual_coauthor = introduced & bit != 0;
        }
        cosines.sort_unstable_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        cosines.dedup();
        Hearing {
            witnesses,
            twin: cosines.iter().map(|&(other, _)| other).find(|&other| self.signatures.team(other) == team),
            commonness: self.texts.commonness[paper as usize],
            remoteness: self.texts.years[paper as usize]
                .map_or(0.0, |year| (year as f32 - self.mean_year).abs()),
            cosines: cosines.into_iter().map(|(_, cosine)| cosine).collect(),
        }
    }

    fn witness(
        &mut self,
        author: u32,
        paper: u32,
        hidden: Option<u32>,
        cosines: &mut Vec<(u32, f32)>,
    ) -> Option<Witness> {
        let Self { texts, signatures, .. } = *self;
        let mut witness = Witness { author, bit: self.places[author as usize], ..Witness::default() };
        let mut dated = 0.0;
        for other in signatures.some_papers(author) {
            if [paper].into_iter().chain(hidden).any(|left_out| texts.is_same_document(other, left_out)) {
                continue;
            }
            let cosine = self.probe.cosine(other);
            cosines.push((other, cosine));
            witness.papers += 1;
            witness.mean_cosine += cosine;
            witness.best_cosine = witness.best_cosine.max(cosine);
            let kinship = texts.kinship(paper, other);
            witness.mean_kinship += kinship;
            witness.best_kinship = witness.best_kinship.max(kinship);
            witness.commonness += texts.commonness[other as usize];
            if let Some(gap) = texts.years_apart(paper, other) {
                witness.nearest_year_gap = Some(witness.nearest_year_gap.map_or(gap, |least| least.min(gap)));
                witness.mean_year_gap += gap;
                dated += 1.0;
            }
            let mut ties = 0;
            for &coauthor in signatures.team(other) {
                match self.places[coauthor as usize] {
                    0 => *self.acquaintances.entry(coauthor).or_default() |= witness.bit,
                    bit => ties |= bit & !witness.bit,
                }
            }
            witness.ties |= ties;
            witness.joint_papers += u32::from(ties != 0);
            witness.solo_share += f32::from(signatures.team(other).len() == 1);
        }
        for sum in [
            &mut witness.mean_cosine,
            &mut witness.mean_kinship,
            &mut witness.commonness,
            &mut witness.solo_share,
        ] {
            *sum /= witness.papers.max(1) as f32;
        }
        witness.mean_year_gap /= f32::max(dated, 1.0);
        (witness.papers > 0).then_some(witness)
    }
}

impl Witness {
    /// How well the paper goes with this author's others, in subject and in time.
    fn fit(&self) -> [f32; 10] {
        [
            libm::logf(self.papers as f32),
            log_cosine(self.mean_cosine),
            log_cosine(self.best_cosine),
            log_cosine(self.commonness),
            self.mean_kinship,
            self.best_kinship,
            // The more papers, the more their mean says.
            self.mean_kinship / (self.papers as f32).sqrt(),
            log_cosine(self.mean_cosine) / (self.papers as f32).sqrt(),
            libm::log1pf(self.nearest_year_gap.unwrap_or(0.0)),
            libm::log1pf(self.mean_year_gap),
        ]
    }
}

impl Hearing {
    /// What tells a wholly wrong byline. Ties do not: a team is as close-knit on the wrong paper.
    pub(super) fn byline_features(&self) -> Option<Vec<f32>> {
        let fits: Vec<_> = self.witnesses.iter().map(Witness::fit).collect();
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
    pub(super) fn coauthor_features(&self, witness: &Witness) -> Vec<f32> {
        let others = || self.witnesses.iter().filter(|other| other.bit != witness.bit);
        let is_stranger = f32::from(witness.ties == 0 && self.witnesses.len() > 1);
        let cohesion = mean(others().map(|other| f32::from(other.ties & !witness.bit != 0)));
        let others_papers = mean(others().map(|other| libm::logf(other.papers as f32)));
        let fit = witness.fit();
        let mut features = fit.to_vec();
        features.extend([
            log_cosine(self.commonness),
            libm::logf(self.witnesses.len() as f32),
            libm::log1pf(witness.joint_papers as f32),
            f32::from(witness.has_mutual_coauthor),
            witness.solo_share,
            is_stranger,
            is_stranger * cohesion,
            is_stranger * fit[0],
            is_stranger * others_papers,
            is_stranger * mean(others().map(|other| other.solo_share)),
        ]);
        features
    }
}

/// Small cosines differ in ratio, but those near zero are all alike.
pub(super) fn log_cosine(cosine: f32) -> f32 {
    libm::logf(cosine + 0.005)
}

/// Zero for no values.
pub(super) fn mean(values: impl Iterator<Item = f32>) -> f32 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f32::max(count, 1.0)
}
