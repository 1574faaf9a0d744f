use rand::RngExt;

use super::*;
use crate::math::{Rng, seeded};

const AUTHORS: usize = 12;

fn normal(rng: &mut Rng) -> f32 {
    (0..12).map(|_| rng.random::<f32>()).sum::<f32>() - 6.0
}

/// Scores are unit noise, and the author's, who is candidate 0, is higher by `signal`.
fn fit(length: usize, signal: f32, rng: &mut Rng) -> Fit {
    let scores = (0..AUTHORS).map(|row| normal(rng) + if row == 0 { signal } else { 0.0 }).collect();
    Fit { length, scores, closeness: vec![0.0; AUTHORS], distance: normal(rng) * 0.1 }
}

fn trials(count: usize, length: usize, signal: f32, rng: &mut Rng) -> Vec<Trial> {
    let trial = |number| {
        let is_stranger = number % 3 == 2;
        let fit = fit(length, if is_stranger { 0.0 } else { signal }, rng);
        Trial::new(&fit, |row| row == 0 && !is_stranger, is_stranger)
    };
    (0..count).map(trial).collect()
}

fn assess(calibration: &Calibration, fit: &Fit) -> Option<Assessment> {
    calibration.assess(fit, &best_rows(&fit.scores, AUTHORS), false)
}

#[test]
fn chances_agree_with_bayes_rule_and_names_keep_their_record() {
    let (rng, signal) = (&mut seeded(1, 0), 3.0);
    let calibration = Calibration::fit(&[trials(900, 100, signal, rng)], 1.0 / 3.0, 0.0);
    let (mut error, mut named, mut right) = (0.0, 0.0, 0.0);
    for number in 0..900 {
        let is_stranger = number % 3 == 2;
        let fit = fit(100, if is_stranger { 0.0 } else { signal }, rng);
        let ratios: Vec<_> = fit.scores.iter().map(|score| (signal * (score - signal / 2.0)).exp()).collect();
        let first = best_rows(&ratios, 1)[0];
        let exact = first.1 / (ratios.iter().sum::<f32>() + AUTHORS as f32 / 2.0);
        let Assessment { verdict, chances, .. } = assess(&calibration, &fit).unwrap();
        assert!(chances.is_sorted_by(|a, b| a >= b) && chances[..LEADERS].iter().sum::<f32>() < 1.001);
        error += (chances[0] - exact).abs() / 900.0;
        named += f32::from(verdict == Verdict::Named);
        right += f32::from(verdict == Verdict::Named && first.0 == 0 && !is_stranger);
    }
    assert!(error < 0.05 && named > 250.0 && right / named > 0.9, "{error} {right} {named}");
}

#[test]
fn scores_that_mean_nothing_name_nobody() {
    let rng = &mut seeded(2, 0);
    let calibration = Calibration::fit(&[trials(300, 100, 0.0, rng)], 1.0 / 3.0, 0.0);
    assert!((0..300).all(|_| assess(&calibration, &fit(100, 0.0, rng)).unwrap().verdict != Verdict::Named));
}

#[test]
fn nobody_is_ruled_out_where_that_was_mostly_wrong() {
    let rng = &mut seeded(4, 0);
    let pair = |rng: &mut Rng| {
        let fit = fit(100, 0.0, rng);
        Fit { scores: fit.scores[..2].to_vec(), closeness: vec![0.0; 2], distance: 0.0, ..fit }
    };
    let trial = |number: usize| Trial::new(&pair(rng), |row| row == 0 && number % 3 < 2, number % 3 == 2);
    // Supposing so many strangers makes every chance low, but two trials in three had a known author.
    let calibration = Calibration::fit(&[(0..300).map(trial).collect()], 0.9, 0.1);
    let assessment = assess(&calibration, &pair(rng)).unwrap();
    assert!(assessment.chances.iter().sum::<f32>() < 0.2 && assessment.verdict == Verdict::Unsure);
}

#[test]
fn the_same_scores_count_for_less_in_a_short_text_and_for_nothing_in_a_foreign_one() {
    let rng = &mut seeded(3, 0);
    let calibration =
        Calibration::fit(&[trials(300, 1000, 4.0, rng), trials(300, 100, 0.3, rng)], 1.0 / 3.0, 0.0);
    let text = |length, distance| {
        let scores = (0..AUTHORS).map(|row| if row == 0 { 4.0 } else { row as f32 / 8.0 - 0.5 }).collect();
        assess(&calibration, &Fit { length, scores, closeness: vec![0.0; AUTHORS], distance })
    };
    let [short, middling, long] = [100, 300, 1000].map(|length| text(length, 0.0).unwrap());
    assert!(short.chances[0] < middling.chances[0] && middling.chances[0] < long.chances[0]);
    assert_eq!((long.verdict, text(1000, 1.0).unwrap().verdict), (Verdict::Named, Verdict::None));
    assert!(short.verdict != Verdict::Named && text(50, 0.0).is_none());
    assert!(Calibration::fit(&[trials(9, 100, 4.0, rng)], 1.0 / 3.0, 0.0).is_empty());
}
