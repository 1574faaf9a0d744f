use ndarray::array;
use rand::RngExt;

use super::*;
use crate::job::{Job, Script};
use crate::math::{Rng, seeded};

type Panels = Vec<Vec<usize>>;

fn run(scores: &Array2<f64>, constraints: &Constraints, fair: bool) -> Result<Panels> {
    let (scores, constraints) = (scores.clone(), constraints.clone());
    Script::new(|pace| async move { solve(&scores, &constraints, fair, &pace).await }).run(|_| {})
}

fn uniform((papers, reviewers): Pair, per_paper: usize, min: usize, max: usize) -> Constraints {
    Constraints {
        papers: (0..papers).map(|paper| format!("P{paper}")).collect(),
        reviewers: (0..reviewers).map(|reviewer| format!("R{reviewer}")).collect(),
        per_paper,
        loads: vec![Load { min, max }; reviewers],
        ..Constraints::default()
    }
}

/// Whole scores with many ties, so that totals compare exactly.
fn small_case(rng: &mut Rng) -> (Array2<f64>, Constraints) {
    let size = (rng.random_range(1..=4), rng.random_range(2..=5));
    let spread = if rng.random_bool(0.5) { 3 } else { 50 };
    let scores = Array2::from_shape_simple_fn(size, || f64::from(rng.random_range(-2..spread)));
    let mut constraints = uniform(size, rng.random_range(1..=2), 0, 0);
    for load in &mut constraints.loads {
        let min = if rng.random_bool(0.3) { rng.random_range(1..=2) } else { 0 };
        *load = Load { min, max: min + rng.random_range(0..=3) };
    }
    constraints.barred =
        scores.indexed_iter().map(|(pair, _)| pair).filter(|_| rng.random_bool(0.15)).collect();
    constraints.forced =
        scores.indexed_iter().map(|(pair, _)| pair).filter(|_| rng.random_bool(0.04)).collect();
    (scores, constraints)
}

fn loads(panels: &Panels, reviewer_count: usize) -> Vec<usize> {
    (0..reviewer_count)
        .map(|reviewer| panels.iter().filter(|panel| panel.contains(&reviewer)).count())
        .collect()
}

fn holds(panels: &Panels, constraints: &Constraints) -> bool {
    let is_seated = |&(paper, reviewer): &Pair| panels[paper].contains(&reviewer);
    let loads = loads(panels, constraints.loads.len());
    panels.iter().all(|panel| panel.len() == constraints.per_paper)
        && loads.iter().sum::<usize>() == constraints.papers.len() * constraints.per_paper
        && loads.iter().zip(&constraints.loads).all(|(load, limits)| (limits.min..=limits.max).contains(load))
        && constraints.forced.iter().all(is_seated)
        && !constraints.barred.iter().any(is_seated)
}

fn every_assignment(constraints: &Constraints) -> Vec<Panels> {
    let reviewers = 0..constraints.reviewers.len();
    let subsets = (0..1u32 << reviewers.end).filter(|set| set.count_ones() as usize == constraints.per_paper);
    let choices: Panels =
        subsets.map(|set| reviewers.clone().filter(|r| set >> r & 1 == 1).collect()).collect();
    let mut all = vec![Panels::new()];
    for _ in &constraints.papers {
        let extended =
            |start: &Panels, panel: &Vec<usize>| [&start[..], std::slice::from_ref(panel)].concat();
        all = all.iter().flat_map(|start| choices.iter().map(move |panel| extended(start, panel))).collect();
    }
    all.retain(|panels| holds(panels, constraints));
    all
}

fn totals(scores: &Array2<f64>, panels: &Panels) -> impl Iterator<Item = i64> {
    panels
        .iter()
        .zip(scores.rows())
        .map(|(panel, row)| panel.iter().map(|&reviewer| row[reviewer] as i64).sum())
}

/// Looks for a cycle of trades that raises the total, by Bellman-Ford on the residual graph.
fn can_be_improved(scores: &Array2<f64>, constraints: &Constraints, panels: &Panels) -> bool {
    let (paper_count, reviewer_count) = scores.dim();
    let sink = paper_count + reviewer_count;
    let mut arcs = Vec::new();
    for (pair @ (paper, reviewer), &score) in scores.indexed_iter() {
        if panels[paper].contains(&reviewer) {
            arcs.push((paper_count + reviewer, paper, score));
        } else if !constraints.barred.contains(&pair) {
            arcs.push((paper, paper_count + reviewer, -score));
        }
    }
    for ((node, load), limits) in (paper_count..).zip(loads(panels, reviewer_count)).zip(&constraints.loads) {
        arcs.extend((load < limits.max).then_some((node, sink, 0.0)));
        arcs.extend((load > limits.min).then_some((sink, node, 0.0)));
    }
    let mut distances = vec![0.0; sink + 1];
    (0..=sink).all(|_| {
        let before = distances.clone();
        arcs.iter()
            .for_each(|&(from, to, cost)| distances[to] = f64::min(distances[to], distances[from] + cost));
        distances != before
    })
}

#[test]
fn the_total_equals_brute_force_and_so_does_infeasibility() {
    let mut rng = seeded(1, 0);
    let mut feasible = 0;
    for _ in 0..2000 {
        let (scores, constraints) = small_case(&mut rng);
        let best =
            every_assignment(&constraints).iter().map(|panels| totals(&scores, panels).sum::<i64>()).max();
        let found = run(&scores, &constraints, false).ok();
        assert!(found.iter().all(|panels| holds(panels, &constraints)), "{constraints:?}");
        assert_eq!(found.map(|panels| totals(&scores, &panels).sum()), best, "{scores} {constraints:?}");
        feasible += usize::from(best.is_some());
    }
    assert!((500..1500).contains(&feasible), "{feasible} cases were feasible");
}

#[test]
fn no_trade_improves_a_result_that_outgrows_the_shortlists() {
    let mut rng = seeded(2, 0);
    for (min, max) in [(0, 4), (4, 4), (3, 9), (4, 100), (0, 5)] {
        for noise in [1, 5, 1000] {
            // Everyone wants the same reviewers, and the first fits nothing.
            let mut score = |(paper, reviewer)| (reviewer * (paper % 7) + rng.random_range(0..noise)) as f64;
            let scores = Array2::from_shape_fn((120, 90), |pair| if pair.1 == 0 { 0.0 } else { score(pair) });
            let mut constraints = uniform(scores.dim(), 3, min, max);
            constraints.barred =
                (0..600).map(|_| (rng.random_range(0..120), rng.random_range(0..90))).collect();
            let panels = run(&scores, &constraints, false).unwrap();
            assert!(holds(&panels, &constraints));
            assert!(!can_be_improved(&scores, &constraints, &panels));

            let fair = run(&scores, &constraints, true).unwrap();
            assert!(holds(&fair, &constraints));
            assert!(totals(&scores, &fair).min() >= totals(&scores, &panels).min());
        }
    }
}

#[test]
fn the_optimum_is_the_same_from_any_prices() {
    let mut rng = seeded(4, 0);
    for case in 0..4000 {
        let (scores, constraints) = small_case(&mut rng);
        let total = |panels: Panels| totals(&scores, &panels).sum::<i64>();
        let expected = run(&scores, &constraints, false).ok().map(total);
        let (gains, given) = (Gains::new(&scores, &constraints.barred), constraints.clone());
        let random = given.loads.iter().map(|_| rng.random_range(0..4) * gains.span() / 2).collect();
        let solving = Script::new(|pace| async move {
            obstacles::check_without_remedies(&given)?;
            let prices = match case % 2 {
                0 => random,
                _ => auction::prices(&gains, &given, &given.forced, "", &pace).await,
            };
            flow::optimum_from(prices, &gains, &given, &given.forced, "", &pace).await
        });
        let found = solving.run(|_| {}).ok().map(|optimum| optimum.assignment.panels);
        assert!(found.iter().all(|panels| holds(panels, &constraints)), "{constraints:?}");
        assert_eq!(found.map(total), expected, "{scores} {constraints:?}");
    }
}

#[test]
fn scores_that_are_products_are_solved_exactly_or_refused_with_the_cause() {
    let mut rng = seeded(5, 0);
    let [keenness, standing] =
        [300, 150].map(|count| (0..count).map(|_| rng.random_range(0..1000)).collect::<Vec<_>>());
    let scores = Array2::from_shape_fn((300, 150), |(paper, one)| f64::from(keenness[paper] * standing[one]));
    for (min, max) in [(0, 8), (5, 7), (6, 6)] {
        let mut constraints = uniform(scores.dim(), 3, min, max);
        constraints.barred = (0..900).map(|_| (rng.random_range(0..300), rng.random_range(0..150))).collect();
        let panels = run(&scores, &constraints, false).unwrap();
        assert!(holds(&panels, &constraints) && !can_be_improved(&scores, &constraints, &panels));

        constraints.barred = (290..300).flat_map(|paper| (3..150).map(move |one| (paper, one))).collect();
        let refusal = run(&scores, &constraints, false).unwrap_err().to_string();
        assert!(refusal.starts_with("30 reviews are needed for 10 submissions"), "{refusal}");
    }
}

#[test]
fn the_fair_mode_is_exact_for_one_reviewer_a_paper_and_nearly_so_for_two() {
    let mut rng = seeded(3, 0);
    let (mut cases, mut misses) = (0, 0);
    for _ in 0..2000 {
        let (scores, constraints) = small_case(&mut rng);
        let worst = |panels: &Panels| totals(&scores, panels).min();
        let Some(best) = every_assignment(&constraints).iter().map(worst).max() else { continue };
        let fair = run(&scores, &constraints, true).unwrap();
        assert!(holds(&fair, &constraints), "{constraints:?}");
        assert!(worst(&fair) >= worst(&run(&scores, &constraints, false).unwrap()));
        assert!(worst(&fair) == best || constraints.per_paper > 1, "{scores} {constraints:?}");
        cases += usize::from(constraints.per_paper > 1);
        misses += usize::from(worst(&fair) < best);
    }
    assert!(misses * 20 < cases, "{misses} of {cases} fell short");
}

#[test]
fn a_paper_that_nobody_fits_does_not_end_the_fair_mode() {
    let scores = array![[1.0, 0.4, 0.0], [0.5, 0.0, 0.0], [0.0, 0.0, 0.0]];
    let constraints = uniform((3, 3), 1, 0, 1);
    assert_eq!(run(&scores, &constraints, false).unwrap()[0], [0]);
    assert_eq!(run(&scores, &constraints, true).unwrap(), [[1], [0], [2]]);
}

#[test]
fn scores_of_any_size_are_told_apart() {
    for unit in [1e-30, 1.0, 1e300] {
        let scores = array![[1.0, 1.000_000_001], [1.0, 1.0]] * unit;
        assert_eq!(run(&scores, &uniform((2, 2), 1, 0, 1), false).unwrap(), [[1], [0]]);
    }
}

#[test]
fn obstacles_are_named_with_their_remedy() {
    let message = |constraints: &Constraints| {
        let scores = Array2::zeros((constraints.papers.len(), constraints.reviewers.len()));
        run(&scores, constraints, false).unwrap_err().to_string()
    };
    let too_many = message(&uniform((33, 11), 3, 0, 5));
    assert!(too_many.starts_with("99 reviews are needed and the committee can give 55."), "{too_many}");
    assert!(too_many.contains("maximum load to 9"), "{too_many}");

    let mut constraints = uniform((3, 3), 2, 0, 3);
    constraints.barred = [(1, 0), (1, 2)].into();
    assert!(message(&constraints).contains("for 1 submission: P1 (has 1)"));

    let mut constraints = uniform((4, 3), 1, 0, 2);
    constraints.barred = (0..3).flat_map(|paper| [(paper, 1), (paper, 2)]).collect();
    assert!(message(&constraints).starts_with(
        "3 reviews are needed for 3 submissions (P0, P1 and P2), and those without a conflict can give 2. Raise \
         the maximum load of R0,"
    ));

    constraints.loads.fill(Load { min: 1, max: 4 });
    assert!(message(&constraints).contains("minimum loads 1 review short"));
}
