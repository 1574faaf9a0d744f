use std::collections::BTreeSet;

use super::gibbs_draw::{GibbsDraw, GibbsFactor};
use super::ranking_step::{NamedPoint, RankingState, RankingStep};
use super::synthetic::{NAMESAKE, sample_file};
use super::tiny::{MOST_STEPS, WORDS};
use super::truth::{TruePerson, truth};
use crate::Project;
use crate::corpus::Record;
use crate::project::share::Sharing;
use crate::workspace::Model;

fn assert_near(left: f32, right: f32) {
    assert!((left - right).abs() < 1e-4, "{left} is not {right}");
}

#[test]
fn a_draw_can_be_checked_by_counting_the_tokens_shown() {
    for (seed, done) in (0..5).zip([0, 1, 13, 24, 250]) {
        let draw = GibbsDraw::new(seed, done).unwrap();
        let word = draw.before.tokens[draw.place].word;
        let mut others: Vec<_> = draw.before.tokens.iter().collect();
        others.remove(draw.place);
        let check = |factor: &GibbsFactor, hits: Vec<bool>, prior: f32, outcomes: usize| {
            let count = hits.iter().filter(|&&hit| hit).count();
            assert_eq!((factor.count as usize, factor.total as usize), (count, hits.len()));
            assert_near(factor.value, (count as f32 + prior) / (hits.len() as f32 + outcomes as f32 * prior));
        };
        let total: f32 =
            draw.choices.iter().map(|choice| choice.of_word.value * choice.of_author.value).sum();
        for choice in &draw.choices {
            let in_topic = others.iter().filter(|token| token.topic == choice.topic);
            let by_author = others.iter().filter(|token| token.author == choice.author);
            check(
                &choice.of_word,
                in_topic.map(|token| token.word == word).collect(),
                draw.beta,
                WORDS.len(),
            );
            check(
                &choice.of_author,
                by_author.map(|token| token.topic == choice.topic).collect(),
                draw.alpha,
                2,
            );
            assert_near(choice.probability, choice.of_word.value * choice.of_author.value / total);
        }
    }
}

#[test]
fn each_step_starts_where_the_last_one_ended() {
    for done in 0..30 {
        let [draw, next] = [done, done + 1].map(|done| GibbsDraw::new(3, done).unwrap());
        assert_eq!(draw.after.tokens, next.before.tokens);
        let [step, next] = [done, done + 1].map(|done| RankingStep::new(3, done).unwrap());
        assert_eq!((step.after.words, step.after.authors), (next.before.words, next.before.authors));
    }
}

#[test]
fn sweeps_mostly_part_the_bees_from_the_chess() {
    let is_parted = |seed, done| {
        let words = GibbsDraw::new(seed, done).unwrap().after.words;
        let lean = |word: usize| words[word].counts[0].cmp(&words[word].counts[1]);
        lean(0).is_ne() && [1, 2].map(lean) == [lean(0); 2] && [4, 5, 6].map(lean) == [lean(0).reverse(); 3]
    };
    let parted_after = |done| (0..40).filter(|&seed| is_parted(seed, done)).count();
    assert!(parted_after(0) <= 4 && parted_after(20 * 24) >= 30, "{}", parted_after(20 * 24));
}

fn mean_of(points: &[NamedPoint], names: &[&str]) -> [f32; 2] {
    let at = |name: &&str| points.iter().find(|point| point.name == *name).unwrap().at;
    [0, 1].map(|axis| names.iter().map(|name| at(name)[axis]).sum::<f32>() / names.len() as f32)
}

#[test]
fn a_ranking_step_can_be_checked_from_the_points_in_its_picture() {
    for (seed, done) in (0..5).zip([0, 1, 7, 60, 600]) {
        let step = RankingStep::new(seed, done).unwrap();
        assert_ne!(step.paper.words, step.other_paper.words);
        for RankingState { words, authors, own, rivals, losses } in [&step.before, &step.after] {
            let score = |text: &[&str], byline: &[&str]| {
                let (w, a) = (mean_of(words, text), mean_of(authors, byline));
                w[0] * a[0] + w[1] * a[1]
            };
            assert_near(own.score, score(&step.paper.words, &step.paper.byline));
            assert_near(rivals[0].score, score(&step.other_paper.words, &step.paper.byline));
            assert_near(rivals[1].score, score(&step.paper.words, &step.other_authors));
            for (rival, &loss) in rivals.iter().zip(losses) {
                assert_near(loss, (1.0 + rival.score - own.score).max(0.0));
            }
        }
    }
}

#[test]
fn steps_lower_the_loss() {
    let round_from = |seed, first: usize| -> f32 {
        (first..first + 12).flat_map(|done| RankingStep::new(seed, done).unwrap().before.losses).sum()
    };
    let [early, late] = [0, 100].map(|first| (0..10).map(|seed| round_from(seed, first)).collect::<Vec<_>>());
    assert!(late.iter().zip(&early).all(|(late, early)| late < early), "{early:?} {late:?}");
    assert!(late.iter().sum::<f32>() < early.iter().sum::<f32>() / 2.0, "{early:?} {late:?}");
}

#[test]
fn too_long_a_replay_is_refused() {
    assert!(GibbsDraw::new(0, MOST_STEPS + 1).is_err() && RankingStep::new(0, MOST_STEPS + 1).is_err());
}

fn sample() -> Project {
    let mut project = Project::default();
    project.add_records(crate::import::tests::import("sample.jsonl", sample_file()).into_records());
    project
}

#[test]
fn the_sample_has_the_faults_that_its_truth_names() {
    let project = sample();
    let truth = truth(&project.workspace).unwrap();
    assert_eq!(project.corpus().authors().count(), truth.people.len() - 1);

    let wrong = &truth.wrong_byline;
    assert_eq!(wrong.paper.title, "No. 151: jelly, sting, apiary", "saved projects rely on the same sample");
    for printed in &wrong.paper.authors {
        let person = truth.people.iter().find(|person| person.name == printed.name).unwrap();
        assert!(person.mixture.iter().all(|part| part.subject != wrong.subject));
        assert!(!wrong.writers.contains(&person.name) && person.name != NAMESAKE);
    }

    let namesake = project.corpus().find_author(&NAMESAKE.into()).unwrap();
    let of_both: BTreeSet<_> =
        truth.namesakes.iter().flat_map(|one| &one.papers).map(|paper| paper.id).collect();
    assert_eq!(of_both, project.corpus().papers_of(namesake).collect());
    assert_ne!(truth.namesakes[0].subject, truth.namesakes[1].subject);
}

#[test]
fn the_truth_is_told_only_of_the_sample_with_or_without_its_texts() {
    let shared = sample().shared(&Sharing::default());
    assert!(truth(&shared.workspace).unwrap().subjects.iter().all(|subject| subject.found.is_empty()));

    let mut other = Project::default();
    other.add_records(vec![Record::new("synthetic-1", "bees", ["Ada"])]);
    assert!(truth(&other.workspace).is_err());
}

fn train_six_topics(project: &mut Project) {
    let mut settings = project.settings().clone();
    (settings.topics.topics, settings.topics.chains) = (Some(6), Some(1));
    // As the page sets it for this sample.
    settings.topics.sampling = Some(crate::Sampling::Quick);
    project.set_settings(settings).unwrap();
    project.train(&[Model::Topics], |_| {}).unwrap();
}

fn is_recovered(person: &TruePerson) -> bool {
    let (true_main, found_main) = (&person.mixture[0], &person.found[0]);
    true_main.subject == found_main.subject && (true_main.share - found_main.share).abs() < 0.2
}

#[test]
fn the_topic_model_recovers_everyone_once_the_namesakes_are_parted() {
    let mut project = sample();
    train_six_topics(&mut project);
    let truth = truth(&project.workspace).unwrap();
    for subject in &truth.subjects {
        assert!(subject.found[0].overlap > 0.85, "{}: {}", subject.name, subject.found[0].overlap);
    }
    let missed = truth.people.iter().filter(|person| !is_recovered(person));
    assert_eq!(missed.map(|person| person.name).collect::<BTreeSet<_>>(), [NAMESAKE].into());

    let namesake = project.corpus().find_author(&NAMESAKE.into()).unwrap();
    let papers: Vec<_> = truth.namesakes[1].papers.iter().map(|paper| paper.id).collect();
    project.commit(crate::people::split(project.corpus(), namesake, &papers).unwrap()).unwrap();
    train_six_topics(&mut project);
    assert!(super::truth::truth(&project.workspace).unwrap().people.iter().all(is_recovered));
}

#[test]
fn the_audit_puts_both_planted_faults_first() {
    let project = sample();
    let truth = truth(&project.workspace).unwrap();
    let bylines = project.audit_bylines(|_| {}).unwrap();
    let most_doubtful = bylines.iter().max_by(|a, b| a.score.total_cmp(&b.score)).unwrap();
    assert_eq!(most_doubtful.paper, truth.wrong_byline.paper.source_id);
    assert_eq!(project.audit_namesakes(|_| {}).unwrap()[0].author, NAMESAKE);
}

/// Steps 4.4 and 4.5 of `docs/guide/teacher.md`.
#[test]
fn the_audit_and_the_queue_give_the_answers_that_the_lesson_states() {
    use crate::job::{Job, Task};

    let mut project = sample();
    project.resolve_people(|_| {}).unwrap();
    let truth = truth(&project.workspace).unwrap();
    assert_eq!(project.corpus().authors().count(), truth.people.len() - 1, "nobody is split unasked");
    let report = crate::audit::audit_task(&project.workspace).unwrap().start().unwrap().run(|_| {}).unwrap();
    assert_eq!(Vec::from_iter(report.bylines.iter().map(|doubt| doubt.paper)), [truth.wrong_byline.paper.id]);

    let cases = crate::people::queue::queue(&project.workspace, None, 1).first;
    let sides = Vec::from_iter(cases.iter().flat_map(|case| &case.sides).map(|side| side.papers.clone()));
    let mut true_sides = Vec::from_iter(
        truth.namesakes.iter().map(|one| Vec::from_iter(one.papers.iter().map(|paper| paper.id))),
    );
    true_sides.sort_by_key(|side| std::cmp::Reverse(side.len()));
    assert_eq!(sides, true_sides);
    assert_eq!([sides[0].len(), sides[1].len()], [12, 9]);
}
