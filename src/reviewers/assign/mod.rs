//! Optimal assignment of reviewers to papers.

mod apart;
mod auction;
mod fair;
mod flow;
mod obstacles;
mod problem;
mod quotas;
mod remedy;
mod search;
mod shortlist;
#[cfg(test)]
mod tests;
mod verify;

use ndarray::Array2;

use self::problem::Gains;
pub(crate) use self::problem::{Constraints, Load, Pair};
pub(crate) use self::verify::verify;
use crate::error::Result;
use crate::job::Pace;

/// Each paper's reviewers, best first, given a finite score for every paper and reviewer.
///
/// The total is the highest that the constraints allow, unless `fair` asks to lift the worst-served first.
pub(crate) async fn solve(
    scores: &Array2<f64>,
    constraints: &Constraints,
    fair: bool,
    pace: &Pace,
) -> Result<Vec<Vec<usize>>> {
    check_counts(constraints)?;
    solve_without_remedies(scores, constraints, fair, pace).await
}

/// Refuses constraints that counting shows to be impossible, and names a remedy.
pub(crate) fn check_counts(constraints: &Constraints) -> Result<()> {
    obstacles::check(constraints, remedy::max_load, remedy::min_load)
}

async fn solve_without_remedies(
    scores: &Array2<f64>,
    constraints: &Constraints,
    fair: bool,
    pace: &Pace,
) -> Result<Vec<Vec<usize>>> {
    if constraints.apart.is_empty() {
        return solve_freely(scores, constraints, fair, pace).await;
    }
    let panels = solve_freely(scores, constraints, fair, &pace.part(0.0..0.3)).await?;
    apart::separate(scores, constraints, panels, fair, &pace.part(0.3..1.0)).await
}

/// Without regard to who must be kept apart.
async fn solve_freely(
    scores: &Array2<f64>,
    constraints: &Constraints,
    fair: bool,
    pace: &Pace,
) -> Result<Vec<Vec<usize>>> {
    obstacles::check_without_remedies(constraints)?;
    let gains = Gains::new(scores, &constraints.barred);
    let first = pace.part(0.0..if fair { 0.2 } else { 1.0 });
    let best = flow::optimum(&gains, constraints, &constraints.forced, "Assigning", &first).await?;
    let assignment = if fair {
        fair::lift(&gains, constraints, best, &pace.part(0.2..1.0)).await?
    } else {
        best.assignment
    };
    let mut panels = assignment.panels;
    for (paper, panel) in panels.iter_mut().enumerate() {
        panel.sort_unstable_by_key(|&reviewer| (-gains.of(paper, reviewer), reviewer));
    }
    Ok(panels)
}
