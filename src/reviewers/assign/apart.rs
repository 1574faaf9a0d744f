//! Keeping two reviewers off one paper. No flow can express that, so one of the two is barred from it and the
//! problem is solved again. The total may then fall short of the best possible.

use ndarray::Array2;

use super::problem::{Constraints, Pair};
use super::solve_freely;
use crate::error::{Result, error};
use crate::job::Pace;

pub(super) async fn separate(
    scores: &Array2<f64>,
    constraints: &Constraints,
    mut panels: Vec<Vec<usize>>,
    fair: bool,
    pace: &Pace,
) -> Result<Vec<Vec<usize>>> {
    let mut narrowed = constraints.clone();
    let mut done = 0.0;
    'rounds: loop {
        let clashes: Vec<_> =
            panels.iter().enumerate().filter_map(|panel| clash(constraints, panel)).collect();
        let Some(&[weaker, stronger]) = clashes.first() else { return Ok(panels) };
        let is_free = |pair: &Pair| !constraints.forced.contains(pair);
        let all_at_once = clashes.iter().filter_map(|both| both.iter().copied().find(is_free)).collect();
        for mut pairs in [all_at_once, vec![weaker], vec![stronger]] {
            pairs.retain(is_free);
            let mut trial = narrowed.clone();
            trial.barred.extend(&pairs);
            let start = done;
            done += (1.0 - done) / 4.0;
            if !pairs.is_empty()
                && let Ok(solved) = solve_freely(scores, &trial, fair, &pace.part(start..done)).await
            {
                (narrowed, panels) = (trial, solved);
                continue 'rounds;
            }
        }
        let Constraints { papers, reviewers, .. } = constraints;
        return Err(error!(
            Infeasible,
            "No way was found to keep {} and {} from both reviewing {}. They may be one person, or are co-authors \
             to be kept apart. Release forced pairs, raise the maximum load or add reviewers.",
            reviewers[stronger.1],
            reviewers[weaker.1],
            papers[weaker.0]
        ));
    }
}

/// Two of a panel who must be kept apart, the weaker first.
fn clash(constraints: &Constraints, (paper, panel): (usize, &Vec<usize>)) -> Option<[Pair; 2]> {
    let mut pairs = panel
        .iter()
        .enumerate()
        .flat_map(|(place, &weaker)| panel[..place].iter().map(move |&other| (weaker, other)));
    let (weaker, stronger) =
        pairs.find(|&(one, other)| constraints.apart.contains(&(one.min(other), one.max(other))))?;
    Some([(paper, weaker), (paper, stronger)])
}
