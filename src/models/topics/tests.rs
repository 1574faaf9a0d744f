use std::collections::BTreeMap;

use rand::RngExt;

use super::author_counts::AuthorCounts;
use super::describe::coherences;
use super::guide::Guide;
use super::textbook::TextbookSampler;
use super::trimming::{kept_papers, retrain};
use super::*;
use crate::corpus::{AuthorScorer, Text};
use crate::evaluate::measure;
use crate::math::seeded;
use crate::vectors::sparse::{summed, unit};

fn settings(topics: u32, chains: u32, sweeps: u32) -> TopicSettings {
    TopicSettings {
        topics: Some(topics),
        chains: Some(chains),
        sweeps: Some(sweeps),
        ..TopicSettings::default()
    }
}

fn trained(dataset: &Arc<Dataset>, settings: &TopicSettings) -> TopicModel {
    train(Arc::clone(dataset), settings, 0).unwrap().run(|_| {}).unwrap()
}

fn planted() -> Arc<Dataset> {
    Arc::new(Dataset::planted(4, 120, 1))
}

/// The (author, topic) of each token.
type State = Vec<(usize, usize)>;

/// The probability of every state, from the joint distribution of the model and not from its conditionals.
/// `tokens` holds each one's word and paper.
fn exact_posterior(
    dataset: &Dataset,
    plan: &TopicPlan,
    guide: Option<&Guide>,
    tokens: &[(usize, usize)],
) -> BTreeMap<State, f64> {
    let mut states = vec![State::new()];
    for &(_, paper) in tokens {
        let pairs =
            dataset.bylines[paper].iter().flat_map(|&a| (0..plan.topics).map(move |t| (a as usize, t)));
        states =
            states.iter().flat_map(|state| pairs.clone().map(|pair| [state, &[pair][..]].concat())).collect();
    }
    let log_beta = |counts: &Vec<f64>| {
        counts.iter().map(|&count| libm::lgamma(count)).sum::<f64>() - libm::lgamma(counts.iter().sum())
    };
    let guided = |(&(_, topic), &(word, paper)): (&(usize, usize), &(usize, usize))| match guide {
        None => 1.0,
        Some(guide) if guide.is_general[word] => f64::from(topic == plan.subjects()),
        Some(guide) => guide.choices[paper]
            .iter()
            .filter(|own| usize::from(own.0) == topic)
            .map(|own| f64::from(own.1))
            .sum(),
    };
    states.retain(|state| state.iter().zip(tokens).all(|token| guided(token) > 0.0));
    let weight = |state: &State| {
        let mut by_author = vec![vec![f64::from(plan.alpha); plan.topics]; dataset.author_count];
        let mut by_topic = vec![vec![f64::from(plan.beta); dataset.word_count]; plan.topics];
        for (&(author, topic), &(word, _)) in state.iter().zip(tokens) {
            by_author[author][topic] += 1.0;
            by_topic[topic][word] += 1.0;
        }
        by_author.iter().chain(&by_topic).map(log_beta).sum::<f64>().exp()
            * state.iter().zip(tokens).map(guided).product::<f64>()
    };
    let total: f64 = states.iter().map(weight).sum();
    states.iter().map(|state| (state.clone(), weight(state) / total)).collect()
}

/// Checks the total variation distance against what independent draws would leave by chance.
fn assert_follows(posterior: &BTreeMap<State, f64>, draws: u32, mut draw: impl FnMut() -> State) {
    let mut seen = BTreeMap::<State, f64>::new();
    (0..draws).for_each(|_| *seen.entry(draw()).or_default() += 1.0 / f64::from(draws));
    assert!(seen.keys().all(|state| posterior.contains_key(state)));
    let distance: f64 =
        posterior.iter().map(|(state, exact)| (exact - seen.get(state).unwrap_or(&0.0)).abs()).sum();
    let by_chance: f64 = posterior.values().map(|exact| 0.8 * (exact / f64::from(draws)).sqrt()).sum();
    assert!(distance < 1.5 * by_chance, "distance {distance}, by chance {by_chance}");
}

fn endless(topics: usize, alpha: f32, beta: f32) -> TopicPlan {
    TopicPlan { topics, alpha, beta, chains: 1, sweeps: u32::MAX, sampling: Sampling::Quick, seed: 3 }
}

fn assert_sampler_is_exact(dataset: Dataset, plan: TopicPlan) {
    let by_word = dataset.words.transposed(dataset.word_count);
    let tokens: Vec<_> = by_word
        .rows()
        .enumerate()
        .flat_map(|(word, papers)| papers.iter().map(move |&p| (word, p as usize)))
        .collect();
    let mut run =
        ChainTask::new(Arc::new(dataset.clone()), plan, 0).guided_by(|| subjects(&dataset)).start().unwrap();
    while run.chain().sweeps == 0 {
        run.advance();
    }
    let guide = run.chain().guide.clone();
    assert_follows(&exact_posterior(&dataset, &plan, guide.as_ref(), &tokens), 60_000, || {
        (0..8).for_each(|_| run.advance());
        let assigned = run.chain().assignments.iter().zip(&tokens);
        assigned.map(|(to, &(_, paper))| (dataset.bylines[paper][to.place()] as usize, to.topic())).collect()
    });
}

/// Each word is a term, and the last one is a stock word.
fn subjects(dataset: &Dataset) -> Subjects {
    let vectors = dataset.bags().rows().map(|bag| unit(summed(bag.iter().copied()))).collect();
    Subjects {
        vectors,
        is_general: (1..=dataset.word_count).map(|word| word == dataset.word_count).collect(),
        barred: Vec::new(),
    }
}

#[test]
fn a_guided_chain_matches_its_own_enumerated_posterior() {
    let dataset = Dataset::of(3, 2, &[(&[0, 0], &[0, 1]), (&[0, 1], &[1]), (&[1, 2], &[0])]);
    assert_sampler_is_exact(dataset, TopicPlan { sampling: Sampling::Guided, ..endless(3, 0.5, 0.2) });
}

#[test]
fn factorising_recovers_the_weights_of_parts_that_do_not_overlap() {
    let weights: [[f32; 2]; 4] = [[1.0, 0.0], [0.0, 2.0], [0.5, 1.0], [3.0, 0.0]];
    let paper = |[a, b]: &[f32; 2]| [(0, 0.6 * a), (1, 0.8 * a), (2, 0.8 * b), (3, 0.6 * b)];
    let papers = weights.iter().map(paper).collect();
    let job = Script::new(|pace| async move { Ok(nmf::factorise(&papers, 2, seeded(0, 0), &pace).await) });
    let found = job.run(|_| {}).unwrap();
    assert!(found.iter().zip(weights.as_flattened()).all(|(a, b)| (a - b).abs() < 0.02), "{found:?}");
}

fn tiny() -> Dataset {
    Dataset::of(3, 3, &[(&[0, 0], &[0, 1]), (&[0, 1], &[1]), (&[2], &[0, 1, 2])])
}

#[test]
fn long_run_frequencies_match_the_enumerated_posterior() {
    for sampling in [Sampling::Quick, Sampling::Plain] {
        assert_sampler_is_exact(tiny(), TopicPlan { sampling, ..endless(2, 0.5, 0.2) });
    }
}

#[test]
fn the_posterior_also_holds_with_more_topics_than_lanes() {
    assert_sampler_is_exact(Dataset::of(2, 2, &[(&[0, 0], &[0]), (&[0, 1], &[1])]), endless(6, 0.3, 0.4));
}

#[test]
fn the_textbook_sampler_has_the_same_posterior() {
    let plan = endless(2, 0.5, 0.2);
    let mut sampler = TextbookSampler::new(tiny(), plan.topics, plan.alpha, plan.beta, 0);
    let tokens: Vec<_> = sampler.tokens().iter().map(|token| (token.word, token.paper)).collect();
    assert_follows(&exact_posterior(&tiny(), &plan, None, &tokens), 20_000, || {
        (0..2 * tokens.len()).for_each(|place| _ = sampler.redraw(place % tokens.len()));
        sampler.tokens().iter().map(|token| (token.author, token.topic)).collect()
    });
}

#[test]
fn the_urn_draws_from_the_stated_conditional() {
    let mut rng = seeded(5, 0);
    let some: Vec<_> = (0..40).map(|_| rng.random_range(0..17)).collect();
    assert_urn_is_exact(23, &some);
    assert_urn_is_exact(23, &[some, (0..23).collect()].concat());
}

/// `tokens` holds the topics of one word.
fn assert_urn_is_exact(topics: usize, tokens: &[usize]) {
    let (words, draws, plan) = (7, 200_000, endless(topics, 0.3, 0.2));
    let mut rng = seeded(5, 1);
    let of_word = |topic: usize| tokens[1..].iter().filter(|&&other| other == topic).count() as f32;
    let others: Vec<i32> = (0..topics).map(|_| rng.random_range(0..30)).collect();
    let mut counts = AuthorCounts::new(1, topics);
    (0..2 * topics).for_each(|_| counts.add(0, rng.random_range(0..topics)));
    let author = counts.by_author();
    let mass = |topic: usize| {
        let total = others[topic] as f32 + of_word(topic) + words as f32 * plan.beta;
        (of_word(topic) + plan.beta) / total * (author[topic] as f32 + plan.alpha)
    };
    let masses: Vec<f32> = (0..topics).map(mass).collect();

    let mut totals = others.clone();
    tokens.iter().for_each(|&topic| totals[topic] += 1);
    let mut urn = urn::WordUrn::new(&plan, words);
    urn.fill(tokens.iter().copied(), &mut totals);
    let (mut topic, mut seen) = (tokens[0], vec![0.0; topics]);
    counts.add(0, topic);
    for _ in 0..draws {
        topic = urn.redraw(topic, 0, counts.shared(), &mut rng);
        seen[topic] += 1.0;
    }
    for (seen, mass) in seen.iter().zip(&masses) {
        let expected = draws as f32 * mass / masses.iter().sum::<f32>();
        assert!((seen - expected).abs() < 4.5 * expected.sqrt(), "{seen} draws, expected {expected}");
    }
}

/// The chance of each outcome of four draws in turn, by the textbook's formula.
fn four_in_turn(
    plan: &TopicPlan,
    others: &[i32],
    word: &[usize],
    authors: &[Vec<usize>],
) -> BTreeMap<State, f64> {
    let (alpha, beta) = (f64::from(plan.alpha), f64::from(plan.beta));
    let mut outcomes = BTreeMap::from([(State::new(), 1.0)]);
    for (lane, author) in authors.iter().enumerate() {
        let draw = |(drawn, chance): (State, f64)| {
            let rest = || drawn.iter().map(|&(_, topic)| topic).chain(word[lane + 1..].iter().copied());
            let mass = |topic: usize| {
                let of_word = rest().filter(|&other| other == topic).count() as f64;
                let of_author = author.iter().filter(|&&other| other == topic).count() as f64;
                (of_word + beta) / (of_word + f64::from(others[topic]) + 7.0 * beta) * (of_author + alpha)
            };
            let total: f64 = (0..plan.topics).map(mass).sum();
            let outcome = |topic| ([&drawn[..], &[(lane, topic)]].concat(), chance * mass(topic) / total);
            (0..plan.topics).map(outcome).collect::<Vec<_>>()
        };
        outcomes = outcomes.into_iter().flat_map(draw).collect();
    }
    outcomes
}

#[test]
fn four_draws_at_once_are_four_draws_in_turn() {
    let (plan, mut rng) = (endless(6, 0.3, 0.2), seeded(6, 0));
    // With few tokens most draws fall under the bound, and with many few do. One topic is not in use.
    for tokens in [4, 9, 60] {
        let mut topics = |count| (0..count).map(|_| rng.random_range(0..5)).collect::<Vec<usize>>();
        let (word, authors) = (topics(tokens), [3, 12, 0, 7].map(&mut topics));
        let others = [40, 3, 25, 90, 10, 5];
        let (mut urn, mut counts) = (urn::WordUrn::new(&plan, 7), AuthorCounts::new(4, 6));
        for (author, own) in authors.iter().enumerate() {
            own.iter().chain([&word[author]]).for_each(|&topic| counts.add(author, topic));
        }
        let before = counts.by_author().to_vec();
        assert_follows(&four_in_turn(&plan, &others, &word, &authors), 1_000_000, || {
            let mut totals = others;
            word.iter().for_each(|&topic| totals[topic] += 1);
            urn.fill(word.iter().copied(), &mut totals);
            counts.cells[..before.len()].copy_from_slice(&before);
            let drawn =
                urn.redraw_four(*word.first_chunk().unwrap(), [0, 1, 2, 3], counts.shared(), &mut rng);
            drawn.into_iter().enumerate().collect()
        });
    }
}

#[test]
fn a_chain_stopped_at_any_moment_goes_on_exactly() {
    let dataset = Arc::new(Dataset::planted(5, 3000, 1));
    let plan = TopicPlan::new(&dataset, &settings(5, 1, 4), 0).unwrap();
    let whole = trained(&dataset, &settings(5, 1, 4));
    for slices in [7, 8, 11] {
        let mut run = ChainTask::new(Arc::clone(&dataset), plan, 0).start().unwrap();
        (0..slices).for_each(|_| run.advance());
        let stopped = TopicModel::new(plan, vec![Arc::new(run.finish().unwrap())]).unwrap();
        let mut model = crate::stored::stored_and_read(&stopped);
        assert!(!model.is_complete());
        model.merge(model.continuing(Arc::clone(&dataset), plan, 0).start().unwrap().run(|_| {}).unwrap());
        assert!(model == whole && model.is_complete());
    }
}

#[test]
fn chains_differ_and_the_order_in_which_they_run_does_not_matter() {
    let dataset = planted();
    let model = trained(&dataset, &settings(4, 3, 5));
    let run = |number| {
        ChainTask::new(Arc::clone(&dataset), model.plan, number).start().unwrap().run(|_| {}).unwrap()
    };
    assert_eq!(TopicModel::new(model.plan, [2, 0, 1].map(run).map(Arc::new).into()).unwrap(), model);
    assert_ne!(model.chains[0].assignments, model.chains[1].assignments);
}

#[test]
fn perplexity_follows_its_definition() {
    let model = trained(&planted(), &settings(5, 3, 10));
    let (words, byline) = ([3, 3, 25, 61, 7], [0, 4]);
    let likelihood = |chain: &Estimate| -> f64 {
        let under = |author, word| {
            chain.theta(author).zip(chain.phi(word)).map(|(a, b)| f64::from(a * b)).sum::<f64>()
        };
        words
            .iter()
            .map(|&word| byline.iter().map(|&author| under(author, word)).sum::<f64>() / 2.0)
            .product()
    };
    let expected = (model.estimates().map(likelihood).sum::<f64>() / 3.0).powf(-1.0 / 5.0);
    assert!((model.perplexity(&words, &byline).unwrap() / expected - 1.0).abs() < 1e-5);
    assert_eq!((model.perplexity(&[], &byline), model.perplexity(&words, &[])), (None, None));
}

#[test]
fn an_authors_score_is_their_perplexity_alone() {
    let dataset = Arc::new(Dataset::planted(7, 100, 1));
    let model = trained(&dataset, &settings(6, 2, 10));
    let long = dataset.words.items();
    for (author, score) in (0..).zip(model.score_authors(Text { words: long, ..Text::default() })) {
        assert!((f64::from(score) + model.perplexity(long, &[author]).unwrap().ln()).abs() < 1e-4);
    }
    assert_eq!(model.score_authors(Text::default()), [0.0; 21]);
}

#[test]
fn every_distribution_sums_to_one() {
    let dataset = planted();
    let model = trained(&dataset, &settings(7, 2, 60));
    let chain = model.leading();
    let mut sums = vec![(0..80).map(|word| chain.phi(word)[2]).sum::<f32>(), chain.theta(5).sum()];
    for (words, byline) in [(&dataset.words[0], &[1, 7][..]), (&[], &[1]), (&[4], &[])] {
        sums.push(chain.paper_mixture(words, &chain.byline_theta(byline)).iter().sum());
    }
    sums.push(model.byline_shares(&dataset.words[0], &[1, 7, 9]).iter().sum());
    sums.push(model.unequal_shares().score_authors(dataset.text(0)).iter().sum());
    assert!(sums.iter().all(|sum| (sum - 1.0).abs() < 1e-4), "{sums:?}");
}

#[test]
fn planted_topics_and_their_authors_are_found() {
    let (dataset, held_out) = (planted(), Dataset::planted(4, 60, 2));
    let model = trained(&dataset, &settings(4, 2, 80));
    let lists = model.leading().likeliest_words();
    assert!(lists.iter().all(|words| words.iter().all(|word| word / 20 == words[0] / 20)), "{lists:?}");
    for (words, papers) in lists.iter().zip(model.usage(&dataset).papers) {
        assert!(papers[..10].iter().all(|paper| paper % 4 == words[0] / 20));
    }
    assert!(measure(&model, &held_out).unwrap().auc > 0.88);
    assert!(measure(&model.unequal_shares(), &held_out).unwrap().auc > 0.88);
}

#[test]
fn shares_follow_who_supplied_the_words() {
    let model = trained(&planted(), &settings(4, 2, 80));
    let words: Vec<u32> = (0..20).cycle().take(80).chain(20..40).collect();
    let shares = model.byline_shares(&words, &[0, 3, 6]);
    assert!(shares[0] > 0.7 && shares[1] > 0.1 && shares[2] < 0.05, "{shares:?}");
    assert!(model.surprising_words(&words, &[0], 5).iter().all(|(word, _)| (20..40).contains(word)));
}

#[test]
fn relevance_moves_from_frequent_words_to_exclusive_ones() {
    let model = trained(&planted(), &settings(4, 1, 40));
    let words = |lambda| model.leading().relevant_words(0, lambda, 30);
    assert!(words(1.0).is_sorted_by(|a, b| a.in_topic >= b.in_topic));
    assert!(words(0.0).is_sorted_by(|a, b| a.in_topic / a.overall >= b.in_topic / b.overall - 1e-5));
}

#[test]
fn coherence_runs_from_never_together_to_never_apart() {
    let dataset = Dataset::of(4, 1, &[(&[0, 1, 3], &[0]), (&[0, 1, 1], &[0]), (&[2, 3], &[0]), (&[2], &[0])]);
    assert_eq!(coherences(&[vec![0, 1], vec![0, 2], vec![0, 3], vec![]], &dataset), [1.0, -1.0, 0.0, 0.0]);
}

#[test]
fn trimming_never_takes_an_authors_last_paper() {
    let dataset =
        Dataset::of(1, 3, &[(&[0], &[0, 2]), (&[0], &[0]), (&[0], &[1]), (&[0], &[1]), (&[0], &[0])]);
    let perplexities = [9.0, 2.0, 8.0, 7.0, 1.0];
    assert_eq!(kept_papers(&dataset, &perplexities, 40), [0, 3, 4]);
    assert_eq!(kept_papers(&dataset, &perplexities, 100), [0, 3]);
}

#[test]
fn trimming_helps_when_bylines_are_wrong() {
    let clean = planted();
    let mut noisy = Dataset::empty(clean.word_count, clean.author_count);
    for paper in 0..clean.paper_count() {
        noisy.push(clean.text(paper), clean.bylines[paper + usize::from(paper % 7 == 1)].iter().copied());
    }
    let noisy = Arc::new(noisy);
    let model = trained(&noisy, &settings(4, 2, 60));
    let script = Script::new(|pace: Pace| async move {
        let (perplexities, test) = (model.perplexities(&noisy, &pace).await, Dataset::planted(4, 200, 2));
        let trimmed = |percent| retrain(&noisy, &perplexities, &test, model.plan, percent, &pace);
        Ok([trimmed(0).await?, trimmed(14).await?])
    });
    let points = script.run(|_| {}).unwrap();
    assert!(points[1].dropped == 17 && points[1].test < points[0].test, "{points:?}");
}

#[test]
fn odd_corpora_and_extreme_settings_give_finite_results() {
    let everyone: Vec<u32> = (0..3000).collect();
    for dataset in [Dataset::of(1, 1, &[(&[0], &[0])]), Dataset::of(3, 3000, &[(&[0, 1, 1, 2], &everyone)])] {
        let dataset = Arc::new(dataset);
        for (topics, prior) in [(1, 0.0001), (9, 100.0), (1000, 0.0001)] {
            let model =
                trained(&dataset, &TopicSettings { alpha: prior, beta: prior, ..settings(topics, 1, 3) });
            assert!(model.perplexity(&dataset.words[0], &dataset.bylines[0]).unwrap().is_finite());
            assert!(model.score_authors(dataset.text(0)).iter().all(|score| score.is_finite()));
        }
    }
}

#[test]
fn the_published_number_of_chains_is_sampled_plainly_unless_asked_otherwise() {
    let sampling = |chains, sampling| {
        TopicPlan::new(&tiny(), &TopicSettings { sampling, ..settings(2, chains, 1) }, 0).unwrap().sampling
    };
    let (quick, plain) = (Sampling::Quick, Sampling::Plain);
    assert_eq!([sampling(4, None), sampling(6, None), sampling(6, Some(quick))], [quick, plain, quick]);
}

#[test]
fn large_chains_take_turns() {
    let abreast = |authors| {
        let crowd = Dataset::of(1, authors, &[(&[0], &[0])]);
        TopicPlan::new(&crowd, &settings(1000, 4, 1), 0).unwrap().schedule(&crowd).chains_at_once
    };
    assert_eq!((abreast(10), abreast(1_000_000)), (4, 2));
}

#[test]
fn a_model_that_cannot_fit_is_refused() {
    let crowd = Dataset::of(1, 1_000_000, &[(&[0], &[0])]);
    let refusal = TopicPlan::new(&crowd, &settings(1000, 64, 1), 0).unwrap_err();
    assert!(refusal.to_string().contains("Lower either"));
}
