//! The last check before an assignment leaves Byline. It shares nothing with the solver.

use std::collections::BTreeSet;

use super::problem::{Constraints, Pair};
use crate::error::{Result, ensure};
use crate::prose::{counted, listed};

pub(crate) fn verify(constraints: &Constraints, pairs: &[Pair]) -> Result<()> {
    let Constraints { papers, reviewers, per_paper, loads, barred, forced, apart, .. } = constraints;
    let assigned: BTreeSet<_> = pairs.iter().copied().collect();
    let mut faults = Vec::new();
    if assigned.len() < pairs.len() {
        faults.push("a pair is listed twice".to_owned());
    }
    for &(paper, reviewer) in assigned.intersection(barred) {
        faults.push(format!("{} has a conflict with {}", reviewers[reviewer], papers[paper]));
    }
    for &(paper, reviewer) in forced.difference(&assigned) {
        faults.push(format!("{} is forced on {} but lacks it", reviewers[reviewer], papers[paper]));
    }
    let mut counts = vec![0; reviewers.len()];
    for (paper, name) in papers.iter().enumerate() {
        let panel = || assigned.range((paper, 0)..(paper + 1, 0)).map(|&(_, reviewer)| reviewer);
        if panel().count() != *per_paper {
            faults.push(format!("{name} has {}", counted(panel().count(), "reviewer")));
        }
        for one in panel() {
            counts[one] += 1;
            for other in panel().filter(|&other| apart.contains(&(one, other))) {
                faults.push(format!("{} and {} both have {name}", reviewers[one], reviewers[other]));
            }
        }
    }
    for ((name, load), count) in reviewers.iter().zip(loads).zip(counts) {
        if !(load.min..=load.max).contains(&count) {
            faults.push(format!("{name} has {}", counted(count, "submission")));
        }
    }
    ensure!(
        faults.is_empty(),
        Infeasible,
        "The assignment breaks its constraints: {}. Solve again.",
        listed(faults)
    );
    Ok(())
}
