//! Decision trees as scorers: an author's score is their share of the leaves that a text falls into.

use rand::RngExt;

use super::tree::{Example, Tree, questions_met};
use crate::corpus::{AuthorScorer, Dataset, Ragged, Text};
use crate::job::Pace;
use crate::math::seeded;

pub(crate) struct Forest {
    trees: Vec<Tree>,
    author_count: usize,
}

impl Forest {
    pub(crate) const USUAL_TREES: u32 = 5;

    /// One tree, grown on all papers and free to ask about any word.
    pub(crate) async fn single_tree<Live>(dataset: &Dataset, pace: &Pace<Live>) -> Self {
        let answers = answers(dataset, &pace.part(0.0..0.0)).await;
        let examples = examples(dataset, 0..dataset.paper_count() as u32);
        Self {
            trees: vec![Tree::grow(&answers, examples, None, pace).await],
            author_count: dataset.author_count,
        }
    }

    /// Each tree is grown on its own resample of the papers.
    pub(crate) async fn random<Live>(dataset: &Dataset, size: u32, seed: u32, pace: &Pace<Live>) -> Self {
        let answers = answers(dataset, &pace.part(0.0..0.0)).await;
        let papers = dataset.paper_count() as u32;
        let mut trees = Vec::new();
        for tree in 0..size {
            let mut rng = seeded(seed, tree);
            let examples = examples(dataset, (0..papers).map(|_| rng.random_range(0..papers)));
            let pace = pace.nth_of(tree as usize, size as usize);
            trees.push(Tree::grow(&answers, examples, Some(&mut rng), &pace).await);
        }
        Self { trees, author_count: dataset.author_count }
    }
}

impl AuthorScorer for Forest {
    fn score_authors(&self, text: Text<'_>) -> Vec<f32> {
        let met = questions_met(text.words);
        let mut scores = vec![0.0; self.author_count];
        for leaf in self.trees.iter().map(|tree| tree.leaf(&met)) {
            let share = 1.0 / (leaf.len() * self.trees.len()) as f32;
            leaf.iter().for_each(|&author| scores[author as usize] += share);
        }
        scores
    }
}

/// For each paper, the questions that it answers with yes.
async fn answers<Live>(dataset: &Dataset, pace: &Pace<Live>) -> Ragged<u32> {
    let mut answers = Ragged::default();
    for words in dataset.words.rows() {
        answers.push(questions_met(words));
        if answers.len().is_multiple_of(100) {
            pace.pause("Counting words", answers.len(), dataset.paper_count()).await;
        }
    }
    answers
}

fn examples(dataset: &Dataset, papers: impl Iterator<Item = u32>) -> Vec<Example> {
    let of_paper =
        |paper: u32| dataset.bylines[paper as usize].iter().map(move |&author| Example { author, paper });
    papers.flat_map(of_paper).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::evaluate::measure;
    use crate::job::{Job, Script};
    use crate::models::baselines::MostProlific;

    fn grown(dataset: Dataset, size: Option<u32>) -> Forest {
        let script = Script::<_>::new(|pace| async move {
            Ok(match size {
                Some(size) => Forest::random(&dataset, size, 0, &pace).await,
                None => Forest::single_tree(&dataset, &pace).await,
            })
        });
        script.run(|_| {}).unwrap()
    }

    #[test]
    fn a_forest_beats_a_tree_which_beats_not_reading() {
        let (training, held_out) = (Dataset::planted(8, 400, 1), Dataset::planted(8, 200, 2));
        let auc = |scorer: &dyn AuthorScorer| measure(scorer, &held_out).unwrap().auc;
        let (tree, forest) = (auc(&grown(training.clone(), None)), auc(&grown(training.clone(), Some(20))));
        assert!(auc(&MostProlific::new(&training)) < 0.6);
        assert!(0.7 < tree && tree < forest && 0.9 < forest, "{tree} {forest}");
    }

    #[test]
    fn papers_that_cannot_be_told_apart_share_one_leaf() {
        let byline: Vec<u32> = (0..3000).collect();
        for size in [None, Some(2)] {
            let scores = grown(Dataset::of(1, 3000, &[(&[0], &byline)]), size).score_authors(Text::default());
            assert!(scores.iter().all(|&score| (score - 1.0 / 3000.0).abs() < 1e-9));
        }
    }
}
