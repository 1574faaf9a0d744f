//! What speaks for each author, given a text.

use wide::f32x4;

use super::Index;
use super::overlap::Overlap;
use crate::corpus::Text;
use crate::math::{larger, sum_lanes};

/// A cosine here is that between the text and one of the author's papers.
#[derive(Clone, Copy)]
pub(super) enum Feature {
    /// The cosine with the sum of the author's papers.
    Profile,
    /// The part of that which common terms make: the author's phrasing.
    CommonTerms,
    /// The part that rare terms make: names of methods and data.
    RareTerms,
    /// The same, with terms weighted by how loyal their users are.
    LoyalTerms,
    /// The mean cosine, which unlike the profile's does not grow with the number of papers.
    MeanCosine,
    /// Squared cosines, summed: a few close papers count for more than many distant ones.
    Votes,
    LoyalVotes,
    /// Votes, each divided among its paper's authors.
    SharedVotes,
    /// Fourth powers, which leave little but the nearest paper.
    Nearest,
    /// The votes for the people with whom the author writes.
    Colleagues,
    /// The cosine in the LSA space.
    Lsa,
    /// The profile's cosine, less most of what LSA explains.
    Detail,
    /// Votes, halved for each year between text and paper.
    TimelyVotes,
    /// How much of the author's work is from about the text's year.
    Activity,
    Papers,
    TeamSize,
}

pub(super) const FEATURES: usize = Feature::TeamSize as usize + 1;
pub(super) const YEAR_FEATURES: [Feature; 2] = [Feature::TimelyVotes, Feature::Activity];
/// The number of papers that a word counts as having when it has none.
const UNSEEN: f32 = 0.3;
const EXPLAINED_BY_LSA: f32 = 0.8;

/// The features of four authors, side by side.
pub(super) type Block = [f32x4; FEATURES];

/// How blocks travel between workers.
pub(super) mod as_bytes {
    use serde::{Deserialize, Deserializer, Serializer};
    use wide::bytemuck::{cast_slice, pod_read_unaligned};

    use super::Block;

    pub(crate) fn serialize<S: Serializer>(blocks: &[Block], output: S) -> Result<S::Ok, S::Error> {
        output.serialize_bytes(cast_slice(blocks))
    }

    pub(crate) fn deserialize<'de, D: Deserializer<'de>>(input: D) -> Result<Vec<Block>, D::Error> {
        let bytes = serde_bytes::ByteBuf::deserialize(input)?;
        Ok(bytes.chunks_exact(size_of::<Block>()).map(pod_read_unaligned).collect())
    }
}

pub(super) struct Evidence {
    /// For each feature, every author's value, filled up to whole blocks.
    columns: [Vec<f32>; FEATURES],
    /// For each feature, its [`standardisation`] over the authors.
    standards: [(f32, f32); FEATURES],
    /// The text's cosine with the nearest paper.
    pub(super) closeness: f32,
}

impl Evidence {
    fn new(mut columns: [Vec<f32>; FEATURES], closeness: f32) -> Self {
        let standards = columns.each_ref().map(|column| standardisation(column));
        columns.iter_mut().for_each(|column| column.resize(column.len().next_multiple_of(4), 0.0));
        Self { columns, standards, closeness }
    }

    pub(super) fn votes(&self) -> &[f32] {
        &self.columns[Feature::Votes as usize]
    }

    /// About the cosine with an author's nearest paper. Unknown words would have lengthened the text's vector.
    pub(super) fn nearest(&self, author: u32, known_share: f32) -> f32 {
        self.columns[Feature::Nearest as usize][author as usize] * known_share.sqrt()
    }

    /// The blocks of all authors, in order.
    pub(super) fn blocks(&self) -> impl Iterator<Item = Block> {
        (0..self.votes().len() / 4).map(|place| self.block(|column| column.as_chunks().0[place]))
    }

    pub(super) fn block_of(&self, authors: [u32; 4]) -> Block {
        self.block(|column| authors.map(|author| column[author as usize]))
    }

    fn block(&self, pick: impl Fn(&[f32]) -> [f32; 4]) -> Block {
        std::array::from_fn(|feature| self.standardised(feature, pick(&self.columns[feature])))
    }

    /// For each author, a weighted sum of some features.
    pub(super) fn weighted(&self, weights: &[(Feature, f32)]) -> Vec<f32> {
        let mut sums = vec![0.0; self.votes().len()];
        for &(feature, weight) in weights {
            let values = self.columns[feature as usize].as_chunks().0;
            for (sum, &values) in sums.as_chunks_mut().0.iter_mut().zip(values) {
                *sum = (f32x4::from_array(*sum) + self.standardised(feature as usize, values) * weight)
                    .to_array();
            }
        }
        sums
    }

    #[inline]
    fn standardised(&self, feature: usize, values: [f32; 4]) -> f32x4 {
        let (mean, scale) = self.standards[feature];
        tame((f32x4::from_array(values) - mean) * scale)
    }
}

impl Index {
    /// How rare a text's words are in the corpus, on average. `unknown_words` are too rare for the vocabulary.
    pub(super) fn surprise(&self, text: Text<'_>, unknown_words: usize) -> f32 {
        let rarity =
            |papers: u32| libm::logf(self.dataset.paper_count() as f32 / (papers as f32).max(UNSEEN));
        let known: f32 =
            text.words.iter().map(|&word| rarity(self.terms.paper_counts()[word as usize])).sum();
        // One new word says nothing, though it would weigh much in a short text.
        let unknown_words = unknown_words.saturating_sub(1);
        (known + unknown_words as f32 * rarity(0)) / (text.words.len() + unknown_words).max(1) as f32
    }

    pub(super) fn evidence(&self, Overlap { cosines, totals, point, absent, .. }: &Overlap) -> Evidence {
        let count = self.author_count();
        let mut columns: [Vec<f32>; FEATURES] = std::array::from_fn(|_| Vec::with_capacity(totals.len()));
        for (totals, authors) in totals.as_chunks::<4>().0.iter().zip(&self.author_lanes) {
            let lanes = |kind: usize| {
                f32x4::transpose([totals[0][kind], totals[1][kind], totals[2][kind], totals[3][kind]])
            };
            let ([sum, common, rare, loyal], [votes, _, _, loyal_votes]) = (lanes(0), lanes(1));
            let [shared_votes, timely_votes, fourth_powers, timely] = lanes(2);
            let (damping, lsa_cosine) = (authors.per_paper.sqrt(), authors.dots(point));

            let mut note =
                |feature: Feature, values: f32x4| columns[feature as usize].extend(values.to_array());
            note(Feature::Profile, sum * authors.per_length);
            note(Feature::MeanCosine, sum * authors.per_paper);
            note(Feature::CommonTerms, common * authors.per_length);
            note(Feature::RareTerms, rare * authors.per_length);
            note(Feature::LoyalTerms, loyal * authors.per_length);
            note(Feature::Votes, (votes * damping).sqrt());
            note(Feature::LoyalVotes, (loyal_votes * damping).sqrt());
            note(Feature::SharedVotes, (shared_votes * damping).sqrt());
            note(Feature::Nearest, fourth_powers.sqrt().sqrt());
            note(Feature::Lsa, lsa_cosine * authors.per_point_length);
            note(Feature::Detail, (sum - lsa_cosine * EXPLAINED_BY_LSA) * authors.per_length);
            note(Feature::TimelyVotes, (timely_votes * damping).sqrt());
            note(Feature::Activity, timely * authors.per_paper);
            note(Feature::Papers, authors.log_papers);
            note(Feature::TeamSize, authors.log_team_size);
        }
        columns.iter_mut().for_each(|column| column.truncate(count));
        columns[Feature::Colleagues as usize] = self.colleagues(&columns[Feature::Votes as usize]);
        // At the others' mean, the absent do not shift the standardisation.
        for column in columns.iter_mut().filter(|_| !absent.is_empty()) {
            absent.iter().for_each(|&author| column[author as usize] = 0.0);
            let mean = column.iter().sum::<f32>() / (column.len() - absent.len()).max(1) as f32;
            absent.iter().for_each(|&author| column[author as usize] = mean);
        }

        Evidence::new(columns, cosines.iter().copied().fold(f32x4::ZERO, f32x4::fast_max).to_array()[0])
    }

    /// Passes the authors' votes to their teams, and those of outstanding teams back to all their members.
    fn colleagues(&self, votes: &[f32]) -> Vec<f32> {
        let by_author = self.signers.iter().copied().zip(self.papers_by_author.items().iter().copied());
        let mut teams = scattered(votes, by_author, self.credits.len());
        teams.iter_mut().zip(&self.credits).for_each(|(team, credit)| *team *= credit);
        let (mean, scale) = standardisation(&teams);
        for team in &mut teams {
            let lead = larger((*team - mean) * scale, 0.0);
            *team = (lead * lead) * (lead * lead);
        }
        let sums = scattered(&teams, self.signatures.iter().copied(), self.author_count());
        let per_paper = self.author_lanes.iter().flat_map(|authors| authors.per_paper.to_array());
        sums.iter().zip(per_paper).map(|(sum, per_paper)| (sum * per_paper).sqrt().sqrt()).collect()
    }
}

/// For each link, adds the value at its first number to the sum at its second.
fn scattered(values: &[f32], links: impl Iterator<Item = (u32, u32)>, count: usize) -> Vec<f32> {
    let mut sums = vec![0.0; count];
    links.for_each(|(from, to)| sums[to as usize] += values[from as usize]);
    sums
}

/// The mean, and the factor that gives unit variance. It is zero for values that differ only by rounding.
fn standardisation(values: &[f32]) -> (f32, f32) {
    let (lanes, rest) = values.as_chunks();
    let mut last = [0.0; 4];
    last[..rest.len()].copy_from_slice(rest);
    let total = lanes.iter().fold(f32x4::from_array(last), |sum, &lanes| sum + f32x4::from_array(lanes));
    let count = values.len().max(1) as f32;
    let mean = sum_lanes(total) / count;
    last[rest.len()..].fill(mean);
    let square = |lanes: &[f32; 4]| (f32x4::from_array(*lanes) - mean) * (f32x4::from_array(*lanes) - mean);
    let deviation =
        (sum_lanes(lanes.iter().fold(square(&last), |sum, lanes| sum + square(lanes))) / count).sqrt();
    (mean, if deviation > mean.abs() * 1e-3 + 1e-12 { deviation.recip() } else { 0.0 })
}

/// 4 (⁴√(1 + |z|) − 1), with the sign of z: like a logarithm, but quick and exact on every platform.
#[inline]
fn tame(standard: f32x4) -> f32x4 {
    (((standard.abs() + 1.0).sqrt().sqrt() - 1.0) * 4.0).copysign(standard)
}
