//! Many topics, grouped under a few broad areas.

use serde::Serialize;
use tsify::Tsify;

use super::TopicView;
use crate::corpus::PaperId;
use crate::math::{best, dot};
use crate::vectors::sparse::{self, Entry};

const MOST_AREAS: usize = 12;
const TOPICS_IN_NAME: usize = 3;
const TOPICS_PER_AREA: usize = 4;
/// Fewer topics can be read as one list.
const FEWEST_TOPICS: usize = 17;
/// A topic is compared by this many of its papers at most.
const COMPARED_PAPERS: usize = 150;

#[derive(Serialize, Tsify)]
pub(crate) struct TopicArea {
    pub(super) name: String,
    pub(super) topics: Vec<usize>,
}

impl TopicView<'_> {
    /// The largest first. Empty where the topics are few.
    pub(super) fn areas(&self) -> Vec<TopicArea> {
        let papers = &self.described.papers;
        if papers.len() < FEWEST_TOPICS {
            return Vec::new();
        }
        let groups = ward(self.distances(), (papers.len() / TOPICS_PER_AREA).min(MOST_AREAS));
        let size = |topics: &[usize]| topics.iter().map(|&topic| papers[topic].len()).sum::<usize>() as f32;
        let area = |(topics, _): (Vec<usize>, f32)| {
            let largest = best(topics.iter().map(|&topic| (topic, size(&[topic]))), TOPICS_IN_NAME);
            let names = largest
                .into_iter()
                .filter_map(|(topic, _)| self.topics.name(topic, self.described).split(", ").next());
            TopicArea { name: names.collect::<Vec<_>>().join(" · "), topics }
        };
        best(groups.into_iter().map(|topics| (topics.clone(), size(&topics))), usize::MAX)
            .into_iter()
            .map(area)
            .collect()
    }

    /// Squared. Topics are near if the same other topics share their terms and their authors.
    fn distances(&self) -> Vec<Vec<f32>> {
        let profile = |entries: &dyn Fn(PaperId) -> Vec<Entry>| -> Vec<_> {
            let of_topic = |papers: &Vec<PaperId>| {
                let spread = papers.iter().step_by(papers.len().div_ceil(COMPARED_PAPERS).max(1));
                let sums = sparse::summed(spread.flat_map(|&paper| entries(paper)));
                sparse::unit(sums.into_iter().map(|(at, sum)| (at, sum.sqrt())).collect())
            };
            self.described.papers.iter().map(of_topic).collect()
        };
        let by_terms = profile(&|paper| self.terms.vector(paper));
        let by_authors =
            profile(&|paper| self.corpus.byline(paper).iter().map(|author| (author.0, 1.0)).collect());
        let count = by_terms.len();
        let likeness = |a: usize, b: usize| {
            sparse::dot(&by_terms[a], &by_terms[b]) + sparse::dot(&by_authors[a], &by_authors[b])
        };
        let row = |topic: usize| {
            let mut row: Vec<_> =
                (0..count).map(|other| if other == topic { 0.0 } else { likeness(topic, other) }).collect();
            row[topic] = row.iter().copied().fold(0.0, f32::max);
            let mean = row.iter().sum::<f32>() / count as f32;
            row.iter_mut().for_each(|value| *value = (*value - mean).max(0.0));
            let length = dot(&row, &row).sqrt().max(f32::MIN_POSITIVE);
            row.into_iter().map(|value| value / length).collect::<Vec<_>>()
        };
        let rows: Vec<_> = (0..count).map(row).collect();
        rows.iter().map(|a| rows.iter().map(|b| 2.0 - 2.0 * dot(a, b)).collect()).collect()
    }
}

/// Ward's clustering, from squared distances.
pub(super) fn ward(mut distances: Vec<Vec<f32>>, count: usize) -> Vec<Vec<usize>> {
    let mut groups: Vec<_> = (0..distances.len()).map(|item| vec![item]).collect();
    let mut alive: Vec<_> = (0..groups.len()).collect();
    while alive.len() > count.max(1) {
        let pairs = alive.iter().enumerate().flat_map(|(at, &b)| alive[..at].iter().map(move |&a| (a, b)));
        let (a, b) =
            pairs.min_by(|x, y| distances[x.0][x.1].total_cmp(&distances[y.0][y.1])).expect("two are left");
        alive.retain(|&group| group != b);
        for &other in alive.iter().filter(|&&other| other != a) {
            let [in_a, in_b, in_other] = [a, b, other].map(|group| groups[group].len() as f32);
            let sum = (in_a + in_other) * distances[a][other] + (in_b + in_other) * distances[b][other];
            let distance = (sum - in_other * distances[a][b]) / (in_a + in_b + in_other);
            (distances[a][other], distances[other][a]) = (distance, distance);
        }
        let joining = std::mem::take(&mut groups[b]);
        groups[a].extend(joining);
        groups[a].sort_unstable();
    }
    groups.retain(|group| !group.is_empty());
    groups
}
