//! Communities of a co-authorship network, by Louvain's method with a refinement at every level.

use std::collections::VecDeque;

use rand::seq::SliceRandom;

use crate::corpus::Ragged;
use crate::math::seeded;

/// A longer byline is a consortium's, and says nothing about who works with whom.
pub(crate) const LONGEST_BYLINE: usize = 200;
/// Smaller gains are rounding errors, and following them might never end.
const SMALLEST_GAIN: f64 = 1e-9;

/// A paper of m authors ties each pair of them with the weight 1/(m − 1). The pairs are never spelled out.
pub(crate) struct Network {
    /// For each paper, its nodes, and how many of its authors each stands for.
    papers: Ragged<(u32, u32)>,
    pair_weights: Vec<f64>,
    /// For each node, its papers, and how many of their authors it stands for.
    papers_of: Ragged<(u32, u32)>,
    /// For each node, the weight of all its ties. An author's is the number of their joint papers.
    strengths: Vec<f64>,
}

impl Network {
    pub(crate) fn new(author_count: usize, bylines: impl Iterator<Item = Vec<u32>>) -> Self {
        let mut strengths = vec![0.0; author_count];
        let (mut papers, mut pair_weights) = (Ragged::default(), Vec::new());
        for mut byline in bylines {
            byline.sort_unstable();
            byline.dedup();
            if (2..=LONGEST_BYLINE).contains(&byline.len()) {
                byline.iter().for_each(|&author| strengths[author as usize] += 1.0);
                pair_weights.push(1.0 / (byline.len() - 1) as f64);
                papers.push(byline.into_iter().map(|author| (author, 1)));
            }
        }
        Self::of_parts(papers, pair_weights, strengths)
    }

    fn of_parts(papers: Ragged<(u32, u32)>, pair_weights: Vec<f64>, strengths: Vec<f64>) -> Self {
        let signatures = (0..)
            .zip(papers.rows())
            .flat_map(|(paper, nodes)| nodes.iter().map(move |&(node, count)| (node, (paper, count))));
        Self { papers_of: Ragged::grouped(strengths.len(), signatures), papers, pair_weights, strengths }
    }

    /// The number of signatures on joint papers, which is twice the weight of all ties.
    pub(crate) fn total_strength(&self) -> f64 {
        self.strengths.iter().sum()
    }

    /// Each author's community, numbered from 0. Every community is connected.
    /// A resolution of 1 maximises plain modularity, and a higher one gives smaller communities.
    pub(crate) fn communities(&self, resolution: f64) -> Vec<u32> {
        self.connected_parts(&self.partition(resolution / self.total_strength().max(1.0)))
    }

    /// `penalty` is what a unit of strength pays for each other unit in its community.
    fn partition(&self, penalty: f64) -> Vec<u32> {
        let mut community: Vec<u32> = (0..self.strengths.len() as u32).collect();
        self.move_nodes(&mut community, penalty);
        let community = self.connected_parts(&community);
        let count = community.iter().max().map_or(0, |&last| last as usize + 1);
        if count == community.len() {
            return community;
        }
        let coarse = self.merged(&community, count).partition(penalty);
        let mut community: Vec<u32> = community.iter().map(|&node| coarse[node as usize]).collect();
        self.move_nodes(&mut community, penalty);
        community
    }

    /// A neighbour comes once for each joint paper.
    fn ties(&self, node: u32) -> impl Iterator<Item = (u32, f64)> {
        self.papers_of[node as usize].iter().flat_map(move |&(paper, own)| {
            let weight = self.pair_weights[paper as usize] * f64::from(own);
            let others = self.papers[paper as usize].iter().filter(move |&&(other, _)| other != node);
            others.map(move |&(other, count)| (other, weight * f64::from(count)))
        })
    }

    /// Moves each node to the neighbouring community where it adds most, until none gains by moving.
    fn move_nodes(&self, community: &mut [u32], penalty: f64) {
        let mut totals = vec![0.0; community.len()];
        community.iter().zip(&self.strengths).for_each(|(&own, strength)| totals[own as usize] += strength);
        let mut order: Vec<u32> = (0..community.len() as u32).collect();
        order.shuffle(&mut seeded(0, 0));
        let (mut queue, mut is_queued) = (VecDeque::from(order), vec![true; community.len()]);
        let (mut pulls, mut candidates) = (vec![0.0; community.len()], Vec::new());

        while let Some(node) = queue.pop_front() {
            is_queued[node as usize] = false;
            for (other, weight) in self.ties(node) {
                let candidate = community[other as usize] as usize;
                candidates.extend((pulls[candidate] == 0.0).then_some(candidate));
                pulls[candidate] += weight;
            }
            let (home, strength) = (community[node as usize] as usize, self.strengths[node as usize]);
            totals[home] -= strength;
            let gain = |candidate: usize| pulls[candidate] - penalty * strength * totals[candidate];
            let better = |best, &next| if gain(next) > gain(best) + SMALLEST_GAIN { next } else { best };
            let best = candidates.iter().fold(home, better);
            totals[best] += strength;
            candidates.drain(..).for_each(|candidate| pulls[candidate] = 0.0);
            if best != home {
                community[node as usize] = best as u32;
                let left_behind = self.ties(node).filter(|&(other, _)| {
                    community[other as usize] != best as u32
                        && !std::mem::replace(&mut is_queued[other as usize], true)
                });
                queue.extend(left_behind.map(|(other, _)| other));
            }
        }
    }

    /// Splits communities whose parts have no tie, and numbers all in the order of their first nodes.
    fn connected_parts(&self, community: &[u32]) -> Vec<u32> {
        let (mut parts, mut count) = (vec![None; community.len()], 0);
        for first in 0..community.len() {
            if parts[first].is_some() {
                continue;
            }
            parts[first] = Some(count);
            let mut reached = vec![first as u32];
            while let Some(node) = reached.pop() {
                for (other, _) in self.ties(node) {
                    if community[other as usize] == community[first] && parts[other as usize].is_none() {
                        parts[other as usize] = Some(count);
                        reached.push(other);
                    }
                }
            }
            count += 1;
        }
        parts.into_iter().flatten().collect()
    }

    /// The network whose nodes are this one's communities.
    fn merged(&self, community: &[u32], count: usize) -> Self {
        let mut strengths = vec![0.0; count];
        community.iter().zip(&self.strengths).for_each(|(&own, part)| strengths[own as usize] += part);
        let (mut papers, mut pair_weights) = (Ragged::default(), Vec::new());
        for (nodes, &weight) in self.papers.rows().zip(&self.pair_weights) {
            let mut nodes: Vec<_> = nodes.iter().map(|&(node, n)| (community[node as usize], n)).collect();
            nodes.sort_unstable();
            let runs = nodes.chunk_by(|a, b| a.0 == b.0);
            if runs.clone().count() > 1 {
                papers.push(runs.map(|run| (run[0].0, run.iter().map(|&(_, n)| n).sum())));
                pair_weights.push(weight);
            }
        }
        Self::of_parts(papers, pair_weights, strengths)
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    /// From the definition, over a dense matrix.
    fn modularity(bylines: &[Vec<u32>], community: &[u32]) -> f64 {
        let size = community.len();
        let mut ties = vec![vec![0.0; size]; size];
        for byline in bylines {
            for (&a, &b) in byline.iter().flat_map(|a| byline.iter().map(move |b| (a, b))) {
                ties[a as usize][b as usize] += if a == b { 0.0 } else { 1.0 / (byline.len() - 1) as f64 };
            }
        }
        let strengths: Vec<f64> = ties.iter().map(|row| row.iter().sum()).collect();
        let total: f64 = strengths.iter().sum();
        let pairs = (0..size * size).map(|pair| (pair / size, pair % size));
        let inside = pairs.filter(|&(a, b)| community[a] == community[b]);
        inside.map(|(a, b)| ties[a][b] - strengths[a] * strengths[b] / total).sum::<f64>() / total
    }

    fn best_of_all_partitions(bylines: &[Vec<u32>], start: &mut Vec<u32>, size: usize) -> f64 {
        if start.len() == size {
            return modularity(bylines, start);
        }
        let choices = 0..=start.iter().max().map_or(0, |last| last + 1);
        choices.fold(f64::MIN, |best, choice| {
            start.push(choice);
            let found = best_of_all_partitions(bylines, start, size);
            start.pop();
            best.max(found)
        })
    }

    #[test]
    fn small_networks_come_close_to_the_best_of_all_partitions() {
        let mut rng = seeded(1, 0);
        let mut shortfall = 0.0;
        for _ in 0..20 {
            let mut byline = || {
                let mut all: Vec<u32> = (0..7).collect();
                all.shuffle(&mut rng);
                all[..rng.random_range(2..4)].to_vec()
            };
            let bylines: Vec<_> = (0..6).map(|_| byline()).collect();
            let found = Network::new(7, bylines.iter().cloned()).communities(1.0);
            shortfall += best_of_all_partitions(&bylines, &mut Vec::new(), 7) - modularity(&bylines, &found);
        }
        assert!(shortfall / 20.0 < 0.005, "{shortfall}");
    }

    #[test]
    fn a_higher_resolution_parts_the_neighbours_in_a_ring_of_teams() {
        let teams = (0..40).map(|team| (4 * team..4 * team + 4).collect::<Vec<u32>>());
        let bridges = (0..40).map(|team| vec![4 * team, (4 * team + 5) % 160]);
        let network = Network::new(160, teams.clone().chain(teams).chain(bridges));
        assert!(network.communities(1.0).iter().all(|&community| community < 25));
        assert!(network.communities(8.0).into_iter().eq((0..160).map(|author| author / 4)));
    }

    #[test]
    fn sole_authors_and_consortia_make_no_community() {
        let everyone = (0..=LONGEST_BYLINE as u32).collect::<Vec<_>>();
        let network = Network::new(everyone.len(), [vec![0], vec![1, 1], everyone.clone()].into_iter());
        assert_eq!(network.communities(1.0), everyone);
    }
}
