//! Why no assignment exists, and what would make one possible.

use super::problem::{Assignment, Constraints};
use crate::error::{Result, ensure};
use crate::prose::{counted, listed};

/// Finds a common limit of the loads at which an assignment exists.
pub(super) type Remedy = fn(&Constraints) -> Option<usize>;

/// For trials, whose messages nobody reads.
pub(super) fn check_without_remedies(constraints: &Constraints) -> Result<()> {
    check(constraints, |_| None, |_| None)
}

/// Refuses constraints that counting shows to be impossible.
pub(super) fn check(constraints: &Constraints, max_load: Remedy, min_load: Remedy) -> Result<()> {
    ensure!(!constraints.papers.is_empty(), Infeasible, "There are no submissions to assign.");
    ensure!(!constraints.reviewers.is_empty(), Infeasible, "There are no reviewers to assign.");
    ensure!(constraints.per_paper > 0, Infeasible, "Each submission needs at least one reviewer.");
    for (name, load) in constraints.reviewers.iter().zip(&constraints.loads) {
        ensure!(
            load.min <= load.max,
            Infeasible,
            "The minimum load of {name} ({}) is above their maximum ({}). Change one of the two.",
            load.min,
            load.max
        );
    }
    check_forced(constraints)?;
    check_totals(constraints, max_load, min_load)?;
    check_choice(constraints)
}

fn check_forced(constraints: &Constraints) -> Result<()> {
    let Constraints { papers, reviewers, per_paper, loads, barred, forced, .. } = constraints;
    let clashes: Vec<_> = (forced.intersection(barred))
        .map(|&(paper, reviewer)| format!("{} with {}", reviewers[reviewer], papers[paper]))
        .collect();
    ensure!(
        clashes.is_empty(),
        Infeasible,
        "These pairs are both forced and in conflict: {}. Drop one of the two for each.",
        listed(clashes)
    );
    let assignment = Assignment::new(constraints, forced);
    for (paper, panel) in papers.iter().zip(&assignment.panels) {
        ensure!(
            panel.len() <= *per_paper,
            Infeasible,
            "{} reviewers are forced on submission {paper}, which is to have {per_paper}. Release some, or \
             raise the reviewers per submission.",
            panel.len()
        );
    }
    for ((name, limits), &load) in reviewers.iter().zip(loads).zip(&assignment.loads) {
        ensure!(
            load <= limits.max,
            Infeasible,
            "{name} is forced on {}, above their maximum load of {}. Release some, or raise that maximum.",
            counted(load, "submission"),
            limits.max
        );
    }
    Ok(())
}

fn check_totals(constraints: &Constraints, max_load: Remedy, min_load: Remedy) -> Result<()> {
    let Constraints { papers, reviewers, per_paper, loads, .. } = constraints;
    ensure!(
        *per_paper <= reviewers.len(),
        Infeasible,
        "Each submission is to have {per_paper} reviewers and the committee has {}. Add reviewers, or lower \
         the reviewers per submission.",
        reviewers.len()
    );
    let needed = papers.len() * per_paper;
    let offered: usize = loads.iter().map(|load| load.max.min(papers.len())).sum();
    ensure!(
        offered >= needed,
        Infeasible,
        "{needed} reviews are needed and the committee can give {offered}. {}",
        match max_load(constraints) {
            Some(max) => format!("Raise the maximum load to {max}, add reviewers, or lower the reviewers per submission."),
            None => "A higher maximum load alone will not do. Add reviewers, raise personal limits, lift conflicts, \
                     or lower the reviewers per submission.".to_owned(),
        }
    );
    let owed = loads.iter().fold(0, |sum: usize, load| sum.saturating_add(load.min));
    ensure!(
        owed <= needed,
        Infeasible,
        "The minimum loads add up to {owed} reviews and there are only {needed} to give out. {}, or raise the \
         reviewers per submission.",
        match min_load(constraints) {
            Some(min) => format!("Lower the minimum load to {min}"),
            None => "Lower the common and the personal minimums".to_owned(),
        }
    );
    Ok(())
}

/// Whether conflicts leave every paper enough reviewers, and every reviewer enough papers.
fn check_choice(constraints: &Constraints) -> Result<()> {
    let Constraints { papers, reviewers, per_paper, loads, barred, .. } = constraints;
    let mut open_reviewers = vec![loads.iter().filter(|load| load.max > 0).count(); papers.len()];
    let mut open_papers = vec![papers.len(); reviewers.len()];
    for &(paper, reviewer) in barred {
        open_reviewers[paper] -= usize::from(loads[reviewer].max > 0);
        open_papers[reviewer] -= 1;
    }
    let short: Vec<_> = (papers.iter().zip(open_reviewers))
        .filter(|(_, open)| open < per_paper)
        .map(|(paper, open)| format!("{paper} (has {open})"))
        .collect();
    ensure!(
        short.is_empty(),
        Infeasible,
        "Too few reviewers are without a conflict for {}: {}. Each needs {per_paper}. Add reviewers, lift \
         some conflicts, or lower the reviewers per submission.",
        counted(short.len(), "submission"),
        listed(short)
    );
    for ((name, load), open) in reviewers.iter().zip(loads).zip(open_papers) {
        ensure!(
            load.min <= open,
            Infeasible,
            "{name} has a minimum load of {} and only {} without a conflict. Lower that minimum.",
            load.min,
            counted(open, "submission")
        );
    }
    Ok(())
}

/// Explains the gaps in an assignment that comes as near as any to filling all panels, then all minimum loads.
pub(super) fn check_result(
    constraints: &Constraints,
    assignment: &Assignment,
    is_exhausted: &[bool],
) -> Result<()> {
    let Constraints { papers, reviewers, per_paper, loads, .. } = constraints;
    let exhausted = || (0..reviewers.len()).filter(|&reviewer| is_exhausted[reviewer]);
    let mut rivals: Vec<_> =
        (0..papers.len()).filter(|&paper| assignment.panels[paper].len() < *per_paper).collect();
    rivals.extend(exhausted().flat_map(|reviewer| &assignment.movable[reviewer]));
    rivals.sort_unstable();
    rivals.dedup();
    ensure!(
        rivals.is_empty(),
        Infeasible,
        "{} needed for {} ({}), and those without a conflict can give {}. Raise the maximum load of {}, add \
         reviewers, or lift some conflicts.",
        match rivals.len() * per_paper {
            1 => "1 review is".to_owned(),
            needed => format!("{needed} reviews are"),
        },
        counted(rivals.len(), "submission"),
        listed(rivals.iter().map(|&paper| papers[paper].clone())),
        rivals.iter().map(|&paper| assignment.panels[paper].len()).sum::<usize>(),
        listed(exhausted().map(|reviewer| reviewers[reviewer].clone()))
    );

    let lack = |reviewer: usize| loads[reviewer].min.saturating_sub(assignment.loads[reviewer]);
    let idle: Vec<_> = (0..reviewers.len()).filter(|&reviewer| lack(reviewer) > 0).collect();
    ensure!(
        idle.is_empty(),
        Infeasible,
        "Conflicts and forced pairs leave the minimum loads {} short. It would do to lower the minimum of {}.",
        counted(idle.iter().map(|&reviewer| lack(reviewer)).sum(), "review"),
        listed(
            idle.iter().map(|&reviewer| format!("{} to {}", reviewers[reviewer], assignment.loads[reviewer]))
        )
    );
    Ok(())
}
