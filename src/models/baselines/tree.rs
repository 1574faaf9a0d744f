//! A decision tree whose classes are authors, grown by information gain.
//!
//! Nothing here is a table of nodes or words by authors. Examples stay sorted by author, so a node's gains
//! add up one author at a time, and a leaf is the list of its examples' authors.

use std::ops::Range;

use rand::RngExt;

use crate::corpus::Ragged;
use crate::job::Pace;
use crate::math::Rng;

/// A word gives four questions: is it used at least once, twice, four times, eight times?
const QUESTIONS_PER_WORD: usize = 4;
/// The fewest examples on either side of a question.
const SMALLEST_LEAF: u32 = 5;
/// Bounds the time on texts that can only be told apart a few at a time.
const DEEPEST: usize = 100;
const ANSWERS_PER_SLICE: usize = 500_000;

/// The questions that a text answers with yes, ascending.
pub(super) fn questions_met(words: &[u32]) -> Vec<u32> {
    let mut sorted = words.to_vec();
    sorted.sort_unstable();
    let of_word = |uses: &[u32]| {
        let first = uses[0] * QUESTIONS_PER_WORD as u32;
        (first..).take(QUESTIONS_PER_WORD.min(uses.len().ilog2() as usize + 1))
    };
    sorted.chunk_by(|a, b| a == b).flat_map(of_word).collect()
}

/// A paper with one of its authors as the class.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Example {
    pub(super) author: u32,
    pub(super) paper: u32,
}

enum Node {
    /// The node for yes follows that for no.
    Fork {
        question: u32,
        no: usize,
    },
    Leaf(Range<usize>),
}

pub(super) struct Tree {
    nodes: Vec<Node>,
    /// The authors of all examples, leaf by leaf.
    authors: Vec<u32>,
}

impl Tree {
    /// With `rng`, each node chooses among a few questions drawn from its papers, as in a random forest.
    pub(super) async fn grow<Live>(
        answers: &Ragged<u32>,
        mut examples: Vec<Example>,
        mut rng: Option<&mut Rng>,
        pace: &Pace<Live>,
    ) -> Self {
        examples.sort_unstable();
        let mut search = Search::new(answers, examples.len());
        let mut nodes = vec![Node::Leaf(0..examples.len())];
        let mut open = vec![(0, 0..examples.len(), 0)];
        let (total, mut settled, mut next_pause) = (examples.len(), 0, 0);
        while let Some((node, span, depth)) = open.pop() {
            let here = &mut examples[span.clone()];
            let mut question = None;
            if depth < DEEPEST && here.len() >= 2 * SMALLEST_LEAF as usize {
                search.begin(here, rng.as_deref_mut());
                for of_author in here.chunk_by(|a, b| a.author == b.author) {
                    search.add_author(of_author);
                    if search.answers_read >= next_pause {
                        next_pause = search.answers_read + ANSWERS_PER_SLICE;
                        pace.pause("Growing a tree", settled, total).await;
                    }
                }
                question = search.take_best(here.len() as u32);
            }
            let Some(question) = question else {
                settled += span.len();
                continue;
            };
            let says_no =
                |example: &Example| answers[example.paper as usize].binary_search(&question).is_err();
            let (no, yes): (Vec<Example>, Vec<Example>) = here.iter().copied().partition(says_no);
            let middle = span.start + no.len();
            here.copy_from_slice(&[no, yes].concat());
            nodes[node] = Node::Fork { question, no: nodes.len() };
            for side in [span.start..middle, middle..span.end] {
                open.push((nodes.len(), side.clone(), depth + 1));
                nodes.push(Node::Leaf(side));
            }
        }
        Self { nodes, authors: examples.iter().map(|example| example.author).collect() }
    }

    /// The author of each example in the leaf that these answers lead to.
    pub(super) fn leaf(&self, questions_met: &[u32]) -> &[u32] {
        let mut node = 0;
        loop {
            match &self.nodes[node] {
                Node::Fork { question, no } => {
                    node = no + usize::from(questions_met.binary_search(question).is_ok());
                }
                Node::Leaf(span) => return &self.authors[span.clone()],
            }
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Tally {
    yes: u32,
    /// The part of `yes` that is the current author's.
    yes_of_author: u32,
    /// The sum of [`Search::mixing`] over the authors so far.
    mixing_within_authors: f64,
}

/// The search for a node's best question, with tables that all nodes reuse.
struct Search<'a> {
    answers: &'a Ragged<u32>,
    n_log_n: Vec<f64>,
    tallies: Vec<Tally>,
    allowed: Vec<bool>,
    /// The questions with a yes in this node, and with one from the current author.
    met: Vec<u32>,
    met_by_author: Vec<u32>,
    answers_read: usize,
}

impl<'a> Search<'a> {
    fn new(answers: &'a Ragged<u32>, examples: usize) -> Self {
        let questions = answers.items().iter().max().map_or(0, |&last| last as usize + 1);
        Self {
            answers,
            n_log_n: (0..=examples).map(|n| n as f64 * libm::log(n.max(1) as f64)).collect(),
            tallies: vec![Tally::default(); questions],
            allowed: vec![true; questions],
            met: Vec::new(),
            met_by_author: Vec::new(),
            answers_read: 0,
        }
    }

    /// A forest allows √(words) questions. Drawing them from the node's own papers wastes none on absent words.
    fn begin(&mut self, examples: &[Example], rng: Option<&mut Rng>) {
        let Some(rng) = rng else { return };
        self.allowed.fill(false);
        for _ in 0..=(self.allowed.len() / QUESTIONS_PER_WORD).isqrt() {
            let example = examples[rng.random_range(0..examples.len() as u32) as usize];
            let met = &self.answers[example.paper as usize];
            self.allowed[met[rng.random_range(0..met.len() as u32) as usize] as usize] = true;
        }
    }

    /// `all` times the entropy of the answer, when `yes` of `all` examples say yes.
    fn mixing(&self, yes: u32, all: u32) -> f64 {
        self.n_log_n[all as usize] - self.n_log_n[yes as usize] - self.n_log_n[(all - yes) as usize]
    }

    fn add_author(&mut self, examples: &[Example]) {
        for example in examples {
            let met = &self.answers[example.paper as usize];
            self.answers_read += met.len();
            for &question in met.iter().filter(|&&question| self.allowed[question as usize]) {
                let tally = &mut self.tallies[question as usize];
                if tally.yes_of_author == 0 {
                    self.met_by_author.push(question);
                }
                tally.yes_of_author += 1;
            }
        }
        while let Some(question) = self.met_by_author.pop() {
            let Tally { yes, yes_of_author, mixing_within_authors } = self.tallies[question as usize];
            if yes == 0 {
                self.met.push(question);
            }
            self.tallies[question as usize] = Tally {
                yes: yes + yes_of_author,
                yes_of_author: 0,
                mixing_within_authors: mixing_within_authors
                    + self.mixing(yes_of_author, examples.len() as u32),
            };
        }
    }

    /// The question with the highest gain, H(answer) − H(answer | author), if any gains anything.
    fn take_best(&mut self, examples: u32) -> Option<u32> {
        let (mut best, mut best_gain) = (None, 1e-6);
        while let Some(question) = self.met.pop() {
            let tally = std::mem::take(&mut self.tallies[question as usize]);
            let gain = self.mixing(tally.yes, examples) - tally.mixing_within_authors;
            if gain > best_gain && tally.yes.min(examples - tally.yes) >= SMALLEST_LEAF {
                (best, best_gain) = (Some(question), gain);
            }
        }
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::seeded;

    #[test]
    fn a_word_used_four_times_meets_three_questions() {
        assert_eq!(questions_met(&[2, 0, 2, 2, 2]), [0, 8, 9, 10]);
    }

    /// The entropy of the authors, times their number, straight from its definition.
    fn impurity(examples: &[Example]) -> f64 {
        let share = |own: &Example| {
            examples.iter().filter(|other| other.author == own.author).count() as f64 / examples.len() as f64
        };
        examples.iter().map(|example| -share(example).ln()).sum()
    }

    #[test]
    fn the_chosen_question_leaves_the_least_entropy() {
        for seed in 0..30 {
            let mut rng = seeded(seed, 0);
            let mut text = || questions_met(&(0..8).map(|_| rng.random_range(0..10)).collect::<Vec<_>>());
            let answers: Ragged<u32> = (0..40).map(|_| text()).collect();
            let examples: Vec<_> = (0..40).map(|paper| Example { author: paper / 7, paper }).collect();
            let left_by = |question: u32| {
                let (yes, no): (Vec<Example>, Vec<Example>) =
                    examples.iter().partition(|example| answers[example.paper as usize].contains(&question));
                (yes.len().min(no.len()) >= SMALLEST_LEAF as usize).then(|| impurity(&yes) + impurity(&no))
            };
            let mut search = Search::new(&answers, 40);
            examples.chunks(7).for_each(|of_author| search.add_author(of_author));
            let least = (0..40).filter_map(left_by).fold(f64::INFINITY, f64::min);
            assert!((left_by(search.take_best(40).unwrap()).unwrap() - least).abs() < 1e-9);
        }
    }
}
