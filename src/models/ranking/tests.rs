use std::sync::Arc;

use ndarray::{Array1, Array2, Axis};

use super::step::{L2, Paper, REFERENCE_BATCH, Rates};
use super::*;
use crate::corpus::{Basis, Corpus, Ragged, WordSettings};
use crate::evaluate::measure;
use crate::job::{Job, Task};
use crate::reference_data;

const LAMBDA_C: f32 = 0.01;

/// A repeated word, a shared word, an unused word, and a paper by every author.
fn small() -> Dataset {
    Dataset::of(6, 4, &[(&[0, 0, 1], &[0]), (&[1, 2], &[1, 2]), (&[3, 4, 0], &[0, 1, 2, 3]), (&[4], &[3])])
}

fn batch<'a>(dataset: &'a Dataset, bags: &'a Ragged<(u32, f32)>, rows: &[usize]) -> Vec<Paper<'a>> {
    let paper = |&row: &usize| Paper {
        bag: &bags[row],
        length: dataset.words[row].len(),
        byline: &dataset.bylines[row],
    };
    rows.iter().map(paper).collect()
}

fn untrained(dataset: &Dataset, seed: u32) -> RankingModel {
    RankingModel::untrained(dataset, &RankingSettings { lambda_c: LAMBDA_C, epochs: None }, seed).unwrap()
}

fn train(dataset: Dataset, epochs: Option<u32>, seed: u32) -> RankingModel {
    let settings = RankingSettings { epochs, ..RankingSettings::default() };
    RankingTask::new(Arc::new(dataset), &settings, seed).unwrap().start().unwrap().run(|_| {}).unwrap()
}

/// The model in full tables of doubles, with nothing lazy about it.
#[derive(Clone)]
struct Dense([Array2<f64>; 2]);

impl Dense {
    fn of(model: &RankingModel) -> Self {
        Self([model.word_matrix(), model.author_matrix()].map(|table| table.mapv(f64::from)))
    }

    fn hinge_losses(&self, dataset: &Dataset, rows: &[usize]) -> f64 {
        let [words, authors] = &self.0;
        let mean = |table: &Array2<f64>, rows: &[u32]| -> Option<Array1<f64>> {
            table
                .select(Axis(0), &rows.iter().map(|&row| row as usize).collect::<Vec<_>>())
                .mean_axis(Axis(0))
        };
        let loss = |(place, &row): (usize, &usize)| {
            let byline = &dataset.bylines[row];
            let others: Vec<u32> =
                (0..authors.nrows() as u32).filter(|author| !byline.contains(author)).collect();
            let (w, a) = (mean(words, &dataset.words[row]).unwrap(), mean(authors, byline).unwrap());
            let other_w = mean(words, &dataset.words[rows[(place + 1) % rows.len()]]).unwrap();
            let against_authors =
                mean(authors, &others).map_or(0.0, |other_a| 1.0 + w.dot(&other_a) - w.dot(&a));
            (1.0 + other_w.dot(&a) - w.dot(&a)).max(0.0) + against_authors.max(0.0)
        };
        rows.iter().enumerate().map(loss).sum()
    }

    fn objective(&self, dataset: &Dataset, rows: &[usize]) -> f64 {
        let [words, authors] = &self.0;
        let size = rows.len() as f64;
        let holders =
            |word: u32| rows.iter().filter(|&&row| dataset.words[row].contains(&word)).count() as f64;
        let by_frequency: f64 =
            words.rows().into_iter().zip(0..).map(|(w, word)| holders(word) * w.dot(&w)).sum();
        self.hinge_losses(dataset, rows) / size
            + f64::from(L2) * (words.pow2().sum() + authors.pow2().sum())
            + f64::from(LAMBDA_C * REFERENCE_BATCH) / size / words.nrows() as f64 * by_frequency
    }

    fn finite_differences(&self, function: impl Fn(&Self) -> f64) -> [Array2<f64>; 2] {
        [0, 1].map(|table| {
            Array2::from_shape_fn(self.0[table].dim(), |cell| {
                let [above, below] = [1e-6, -1e-6].map(|nudge| {
                    let mut nudged = self.clone();
                    nudged.0[table][cell] += nudge;
                    function(&nudged)
                });
                (above - below) / 2e-6
            })
        })
    }
}

fn largest_difference(left: &Array2<f64>, right: &Array2<f64>) -> f64 {
    (left - right).fold(0.0, |largest, difference| difference.abs().max(largest))
}

#[test]
fn a_small_step_follows_the_finite_differences_of_the_objective() {
    let (dataset, rows) = (small(), [0, 1, 2, 3]);
    let bags = dataset.bags();
    // Early every hinge is active; later some are not.
    for (seed, warm_up) in [(1, 0), (2, 12), (3, 25)] {
        let mut model = untrained(&dataset, seed);
        for _ in 0..warm_up {
            model.descend(&batch(&dataset, &bags, &rows), Rates { words: 0.1, authors: 0.1 });
        }
        let before = Dense::of(&model);
        let rate = 5e-4;
        model.descend(&batch(&dataset, &bags, &rows), Rates { words: rate, authors: rate });
        let expected = before.finite_differences(|dense| dense.objective(&dataset, &rows));
        for ((old, new), expected) in before.0.iter().zip(&Dense::of(&model).0).zip(&expected) {
            let gradient = (old - new) / (f64::from(rate) * rows.len() as f64);
            assert!(expected.iter().any(|slope| slope.abs() > 0.01));
            assert!(largest_difference(&gradient, expected) < 3e-4, "{gradient}\n{expected}");
        }
    }
}

#[test]
fn lazy_terms_agree_with_a_dense_version_of_the_optimiser() {
    // The papers of a batch share no word, so the order of shrinking and moving is beyond doubt.
    let (dataset, batches) = (small(), [[0, 3], [1, 2], [3, 1]]);
    let bags = dataset.bags();
    let mut model = untrained(&dataset, 4);
    let mut dense = Dense::of(&model);
    let rate = 0.1;
    for rows in batches.iter().cycle().take(24) {
        model.descend(&batch(&dataset, &bags, rows), Rates { words: rate as f32, authors: rate as f32 });
        let slopes = dense.finite_differences(|dense| dense.hinge_losses(&dataset, rows));
        for &(word, _) in rows.iter().flat_map(|&row| &bags[row]) {
            let penalty = 2.0 * rate * f64::from(LAMBDA_C * REFERENCE_BATCH) / dataset.word_count as f64;
            dense.0[0].row_mut(word as usize).mapv_inplace(|value| value / (1.0 + penalty));
        }
        for (table, slope) in dense.0.iter_mut().zip(slopes) {
            *table = &*table / (1.0 + 2.0 * f64::from(L2) * rate * rows.len() as f64) - slope * rate;
        }
    }
    // Leaving out the L2 term alone would differ by some 2e-5.
    for (lazy, dense) in Dense::of(&model).0.iter().zip(&dense.0) {
        assert!(largest_difference(lazy, dense) < 5e-6, "{}", largest_difference(lazy, dense));
    }
}

#[test]
fn settling_a_scale_changes_no_vector() {
    let mut model = untrained(&small(), 5);
    model.authors.add_to_all(model.word(0));
    let before = Dense::of(&model);
    for _ in 0..6 {
        model.words.scale_all(0.5);
        model.authors.scale_all(0.5);
    }
    for (old, new) in before.0.iter().zip(&Dense::of(&model).0) {
        assert!(largest_difference(old, &(new * 64.0)) < 1e-6);
    }
    assert!((model.authors.sum() - model.authors.iter().sum()).length() < 1e-7);
}

#[test]
fn training_finds_planted_groups() {
    let (dataset, held_out) = (Dataset::planted(8, 240, 1), Dataset::planted(8, 80, 2));
    assert!(measure(&untrained(&dataset, 1), &held_out).unwrap().auc < 0.7);
    assert!(measure(&train(dataset, Some(30), 1), &held_out).unwrap().auc > 0.93);
}

#[test]
fn a_stopped_model_goes_on_to_the_same_bits() {
    let dataset = Arc::new(Dataset::planted(4, 100, 1));
    let settings = RankingSettings { epochs: Some(20), ..RankingSettings::default() };
    let mut trainer = RankingTask::new(Arc::clone(&dataset), &settings, 7).unwrap().start().unwrap();
    trainer.advance();
    let stopped = crate::stored::stored_and_read(trainer.model());
    assert!(!stopped.is_complete());
    let resume =
        |model| RankingTask::resume(Arc::clone(&dataset), model).start().unwrap().run(|_| {}).unwrap();
    let resumed = resume(stopped);
    assert!(resumed == train((*dataset).clone(), Some(20), 7));
    assert!(resumed != train((*dataset).clone(), Some(20), 8));
    assert_eq!(resume(resumed).losses().last().unwrap().epoch, 40.0);
}

#[test]
fn odd_corpora_give_finite_vectors() {
    let everyone: Vec<u32> = (0..3000).collect();
    let long = [0, 1, 2].repeat(500);
    for dataset in [
        Dataset::of(1, 1, &[(&[0], &[0])]),
        Dataset::of(2, 1, &[(&[0], &[0]), (&[1], &[0])]),
        Dataset::of(3, 3000, &[(&long, &everyone), (&[1], &[0]), (&[1], &[1]), (&[2], &everyone[1..])]),
    ] {
        let model = train(dataset, None, 1);
        assert!(Dense::of(&model).0.iter().flatten().all(|value| value.abs() < 1e3));
    }
}

#[test]
fn the_defaults_reach_the_reference_figures() {
    for (name, worst_median) in [("arxiv-2017", 580.0), ("nips-1999", 50.0)] {
        let part = |part| reference_data::records(&format!("{name}/{part}"));
        let Some((training, test)) = part("train").zip(part("test")) else { return };
        let corpus = Corpus::from_iter(training);
        let basis = Basis::new(&corpus, &WordSettings::default()).unwrap();
        let model = train((*basis.dataset).clone(), None, 0);
        let metrics = measure(&model, &basis.held_out_records(&corpus, &test)).unwrap();
        println!("{name}: {metrics:?}");
        assert!(metrics.auc >= 0.88 && metrics.median_rank <= worst_median, "{name}: {metrics:?}");
    }
}
