//! Fits `trees.json` to the `valid` labels of the reference data:
//! `cargo test --lib fit_the_trees -- --ignored --nocapture`.
//!
//! The examples are the pairs that clustering really compares, so fitting and clustering take turns.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use rand::RngExt;
use rustc_hash::FxHashMap;

use super::features::{FEATURES, Features};
use super::trees::{DEPTH, Tree, Trees};
use super::*;
use crate::corpus::{Record, WordSettings};
use crate::job::Job;
use crate::math::seeded;
use crate::reference_data;

const TURNS: usize = 3;
const TREES: usize = 200;
const RATE: f32 = 0.12;
const RIDGE: f32 = 20.0;
const BINS: usize = 32;
/// Every so many blocks are held out until the last turn, to choose settings on.
const HELD_OUT: usize = 4;

/// A corpus, with the blocks that have a label.
struct Labelled {
    title: String,
    table: Table,
    blocks: Vec<Vec<Vec<u32>>>,
    labels: FxHashMap<u32, u32>,
    /// For each signature, its paper's id and its position.
    places: Vec<(String, u32)>,
    /// How much an example with labels counts, and one with a stand-in for them.
    weights: [f32; 2],
}

/// Stand-ins for labels: who the signatures are taken for in all of ACL with full names, where most is known.
type StandIns = FxHashMap<(String, u32), u32>;

struct Example {
    features: Features,
    is_one_person: bool,
    weight: f32,
}

/// `cuts` says which papers have only initials.
fn labelled(
    title: &str,
    set: &str,
    records: &[Record],
    cuts: fn(usize) -> bool,
    weights: [f32; 2],
) -> Labelled {
    let cut = |(place, record): (usize, &Record)| {
        let mut record = record.clone();
        for name in record.authors.iter_mut().filter(|_| cuts(place)) {
            if let Some((surname, given)) = name.written.rsplit_once(", ") {
                name.written = format!("{surname}, {}.", given.chars().next().unwrap_or_default());
            }
        }
        record
    };
    let corpus: Corpus = records.iter().enumerate().map(cut).collect();
    let mut task = GroupingTask::new(&corpus, Basis::new(&corpus, &WordSettings::default()).ok().as_ref());
    let ids: Vec<_> = task.works.iter().map(|work| corpus.record(work.papers[0]).id.as_str()).collect();
    let table = Script::new(|pace| async move { Ok(task.table(&pace).await) }).run(|_| {}).unwrap();

    let file = reference_data::path(&format!("who-is-who/{set}-valid.csv")).unwrap();
    let rows: Vec<(String, u32, String, u32)> =
        csv::Reader::from_path(file).unwrap().deserialize().map(Result::unwrap).collect();
    let people: FxHashMap<_, _> =
        rows.iter().map(|(id, position, _, person)| ((&**id, position - 1), *person)).collect();
    let (mut labels, mut places) = (FxHashMap::default(), Vec::new());
    for (signature, signed) in (0..).zip(table.signed.items()) {
        let id = ids[table.work_of[signature as usize] as usize];
        labels.extend(people.get(&(id, signed.position)).map(|&person| (signature, person)));
        places.push((id.to_owned(), signed.position));
    }
    let names: BTreeSet<_> = rows.iter().map(|row| &row.2).collect();
    let mut blocks = table.blocks();
    blocks.retain(|sets| {
        sets.iter().flatten().any(|signature| {
            let name = &table.form(*signature).name;
            let block = format!("{} {}", name.surname(), name.given().chars().next().unwrap_or_default());
            labels.contains_key(signature) || names.contains(&block)
        })
    });
    Labelled { title: title.to_owned(), table, blocks, labels, places, weights }
}

fn commonest<T: Ord>(values: impl Iterator<Item = T>) -> Option<T> {
    let mut counts = BTreeMap::<_, u32>::new();
    values.for_each(|value| *counts.entry(value).or_default() += 1);
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(value, _)| value)
}

impl Labelled {
    /// Whether a pair is one person, and how much that counts.
    fn truth(&self, pair: &Pair<'_>, stand_ins: &[Option<u32>]) -> Option<(bool, f32)> {
        let sides = [pair.smaller, pair.larger].map(|profile| &profile.signatures);
        if let [Some(a), Some(b)] =
            sides.map(|side| commonest(side.iter().filter_map(|one| self.labels.get(one))))
        {
            return Some((a == b, self.weights[0]));
        }
        let [a, b] = sides.map(|side| commonest(evenly(side, 16).filter_map(|one| stand_ins[one as usize])));
        (self.weights[1] > 0.0).then_some((a? == b?, self.weights[1]))
    }

    /// Clusters the blocks that `takes` their place, and gives the examples met and the people found.
    fn cluster(
        self: &Rc<Self>,
        trees: &Rc<Trees>,
        stand_ins: &StandIns,
        takes: fn(usize) -> bool,
    ) -> (Vec<Example>, Ragged<u32>) {
        let (this, trees) = (self.clone(), trees.clone());
        let stand_ins: Vec<_> = self.places.iter().map(|place| stand_ins.get(place).copied()).collect();
        let script = Script::new(|pace| async move {
            let (mut examples, mut found, mut rng) = (Vec::new(), Found::default(), seeded(0, 0));
            let mut judge = |pair: &Pair<'_>| {
                let features = pair.features(&this.table);
                // The first turn goes by co-authors and words.
                let log_odds = match trees.0.is_empty() {
                    true => features[12] / 8.0 + 12.0 * features[24].max(0.0) + 3.0 * features[10] - 2.5,
                    false => trees.log_odds(&features),
                };
                if let Some((is_one_person, weight)) = this.truth(pair, &stand_ins) {
                    // The many plain cases are sampled.
                    let is_plain = log_odds.abs() > 3.0 && is_one_person == (log_odds > 0.0);
                    let share = weight.min(1.0) * if is_plain { 0.2 } else { 1.0 };
                    let weight = weight * (pair.smaller.len() as f32).sqrt() / share;
                    examples.extend(rng.random_bool(share.into()).then_some(Example {
                        features,
                        is_one_person,
                        weight,
                    }));
                }
                log_odds
            };
            let own = this.blocks.iter().enumerate().filter(|&(place, _)| takes(place));
            found
                .add_blocks(
                    &this.table,
                    &own.map(|(_, sets)| sets.clone()).collect::<Vec<_>>(),
                    &mut judge,
                    &pace,
                )
                .await;
            Ok((examples, found.people))
        });
        script.run(|_| {}).unwrap()
    }

    fn stand_ins(&self, people: &Ragged<u32>) -> StandIns {
        let people =
            (0..).zip(people.rows()).flat_map(|(person, all)| all.iter().map(move |&one| (one, person)));
        people.map(|(signature, person)| (self.places[signature as usize].clone(), person)).collect()
    }

    fn b_cubed(&self, people: &Ragged<u32>) -> [f64; 2] {
        let mut both = BTreeMap::<[u32; 2], f64>::new();
        for (person, signatures) in (0..).zip(people.rows()) {
            let labels = signatures.iter().filter_map(|signature| self.labels.get(signature));
            labels.for_each(|&label| *both.entry([person, label]).or_default() += 1.0);
        }
        [0, 1].map(|side| {
            let mut sizes = BTreeMap::<u32, f64>::new();
            both.iter().for_each(|(key, count)| *sizes.entry(key[side]).or_default() += count);
            both.iter().map(|(key, count)| count * count / sizes[&key[side]]).sum::<f64>()
                / both.values().sum::<f64>()
        })
    }
}

/// Gradient boosting on the logistic loss, each tree on a third of the examples.
fn boost(examples: &[Example]) -> Trees {
    let thresholds: [Vec<f32>; FEATURES] = std::array::from_fn(|feature| {
        let mut values: Vec<_> = examples.iter().map(|example| example.features[feature]).collect();
        values.sort_unstable_by(f32::total_cmp);
        let mut cuts: Vec<_> = (1..BINS).map(|bin| rounded(values[bin * values.len() / BINS])).collect();
        cuts.dedup();
        cuts
    });
    let bins = |example: &Example| -> [u8; FEATURES] {
        std::array::from_fn(|feature| {
            thresholds[feature].partition_point(|&cut| cut < example.features[feature]) as u8
        })
    };
    let bins: Vec<_> = examples.iter().map(bins).collect();
    let (mut log_odds, mut trees, mut rng) = (vec![0.0_f32; examples.len()], Vec::new(), seeded(0, 1));
    let add = |a: [f32; 2], b: [f32; 2]| [a[0] + b[0], a[1] + b[1]];
    let gain = |[gradient, curvature]: [f32; 2]| gradient * gradient / (curvature + RIDGE);
    for _ in 0..TREES {
        let slopes = |place: usize| {
            let (Example { is_one_person, weight, .. }, chance) =
                (&examples[place], sigmoid(log_odds[place].into()) as f32);
            (place, 0, [weight * (f32::from(*is_one_person) - chance), weight * chance * (1.0 - chance)])
        };
        let mut sample: Vec<_> = (0..examples.len()).filter(|_| rng.random_ratio(1, 3)).map(slopes).collect();
        let questions = std::array::from_fn(|level| {
            let mut sums = vec![[[[0.0; 2]; BINS]; FEATURES]; 1 << level];
            for &(place, leaf, slopes) in &sample {
                for (sums, &bin) in sums[leaf].iter_mut().zip(&bins[place]) {
                    sums[usize::from(bin)] = add(sums[usize::from(bin)], slopes);
                }
            }
            let worth = |(feature, cut): (usize, usize)| {
                let sides = sums.iter().flat_map(|leaf| [&leaf[feature][..=cut], &leaf[feature][cut + 1..]]);
                ((feature, cut), sides.map(|side| gain(side.iter().copied().fold([0.0; 2], add))).sum())
            };
            let cuts = (0..FEATURES)
                .flat_map(|feature| (0..thresholds[feature].len()).map(move |cut| (feature, cut)));
            let (feature, cut) = best(cuts.map(worth), 1)[0].0;
            sample.iter_mut().for_each(|(place, leaf, _)| {
                *leaf = 2 * *leaf + usize::from(usize::from(bins[*place][feature]) > cut)
            });
            (feature as u8, thresholds[feature][cut])
        });
        let mut leaves = [[0.0; 2]; 1 << DEPTH];
        sample.iter().for_each(|&(_, leaf, slopes)| leaves[leaf] = add(leaves[leaf], slopes));
        let tree = Tree(
            questions,
            leaves.map(|[gradient, curvature]| rounded(RATE * gradient / (curvature + RIDGE))),
        );
        log_odds.iter_mut().zip(examples).for_each(|(sum, example)| *sum += tree.log_odds(&example.features));
        trees.push(tree);
    }
    Trees(trees)
}

fn rounded(value: f32) -> f32 {
    (value * 1000.0).round() / 1000.0
}

#[test]
#[ignore = "rewrites trees.json"]
fn fit_the_trees() {
    let [acl, aminer] =
        ["acl", "aminer"].map(|set| reference_data::records(&format!("who-is-who/{set}")).unwrap());
    // Most users have far fewer papers, and some only titles.
    let few: Vec<_> = acl.iter().step_by(12).cloned().collect();
    let titles: Vec<_> = acl
        .iter()
        .skip(1)
        .step_by(25)
        .map(|record| Record { text: String::new(), ..record.clone() })
        .collect();
    let one_year: Vec<_> =
        acl.iter().filter(|record| record.year == Some(2022)).step_by(2).cloned().collect();
    let corpora = [
        labelled("ACL", "acl", &acl, |_| false, [3.0, 0.0]),
        labelled("ACL, initials", "acl", &acl, |_| true, [1.0, 0.1]),
        labelled("ACL, mixed", "acl", &acl, |place| place % 2 == 1, [1.0, 0.1]),
        labelled("AMiner", "aminer", &aminer, |_| false, [3.0, 0.0]),
        labelled("half a year of ACL", "acl", &one_year, |_| false, [3.0, 3.0]),
        labelled("a twelfth of ACL", "acl", &few, |_| false, [3.0, 3.0]),
        labelled("a twelfth of ACL, initials", "acl", &few, |_| true, [1.0, 0.5]),
        labelled("ACL titles", "acl", &titles, |_| false, [3.0, 3.0]),
        labelled("ACL titles, mixed", "acl", &titles, |place| place % 2 == 1, [1.0, 0.5]),
    ]
    .map(Rc::new);
    let (mut trees, mut examples, mut stand_ins) =
        (Rc::new(Trees::default()), Vec::new(), StandIns::default());
    for turn in 0..TURNS {
        if turn > 0 {
            stand_ins = corpora[0].stand_ins(&corpora[0].cluster(&trees, &stand_ins, |_| true).1);
        }
        let met = |corpus: &Rc<Labelled>| corpus.cluster(&trees, &stand_ins, |block| block % HELD_OUT > 0).0;
        examples = corpora.iter().flat_map(met).collect();
        trees = boost(&examples).into();
    }
    for corpus in &corpora {
        let (more, people) = corpus.cluster(&trees, &stand_ins, |block| block % HELD_OUT == 0);
        let [precision, recall] = corpus.b_cubed(&people);
        let f1 = 2.0 * precision * recall / (precision + recall);
        println!("{}, held out: precision {precision:.3}, recall {recall:.3}, F1 {f1:.3}", corpus.title);
        examples.extend(more);
    }
    let lines: Vec<_> = boost(&examples).0.iter().map(|tree| serde_json::to_string(tree).unwrap()).collect();
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/src/models/same_author/grouping/trees.json");
    std::fs::write(file, format!("[\n{}\n]\n", lines.join(",\n"))).unwrap();
}
