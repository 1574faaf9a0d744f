use nalgebra::{DMatrix, DVector};
use rand::RngExt;

use super::pieces::Piece;
use super::ridge::{PENALTY, shares};
use super::*;
use crate::job::{Job, Script};
use crate::math::seeded;

const SMALL_WORDS: [&str; 24] = [
    "the", "of", "and", "to", "upon", "on", "while", "whilst", "but", "yet", "very", "quite", "which",
    "that", "so", "thus", "by", "with", "also", "too", "rather", "still", "just", "even",
];

/// A text in which a writer's own liking for each small word shows. Writers share all their words.
pub(crate) fn essay(writer: u32, number: u32, words: usize) -> String {
    let (mut habits, mut rng) = (seeded(writer, 0), seeded(writer, number + 1));
    let pool: Vec<_> = SMALL_WORDS.iter().flat_map(|&word| vec![word; habits.random_range(1..8)]).collect();
    let word = |place: usize| match place % 12 {
        11 => format!("subject{}.", rng.random_range(0..1_000_000)),
        _ => pool[rng.random_range(0..pool.len() as u32) as usize].to_owned(),
    };
    (0..words).map(word).collect::<Vec<_>>().join(" ")
}

fn run<T: 'static>(body: impl AsyncFnOnce(Pace) -> T + 'static) -> T {
    Script::new(|pace| async move { Ok(body(pace).await) }).run(|_| {}).unwrap()
}

fn random_pieces() -> Vec<Piece> {
    let mut rng = seeded(5, 0);
    let piece = |sample: usize| Piece {
        sample,
        authors: if sample == 7 {
            vec![0, 2]
        } else {
            vec![(sample * sample % 5 % 3) as u32 + (sample == 9) as u32]
        },
        rates: (0..9).map(|_| rng.random()).collect(),
    };
    (0..20).map(piece).collect()
}

#[test]
fn leaving_pieces_out_equals_solving_the_normal_equations_without_them() {
    let (pieces, left_out) = (random_pieces(), [2, 3, 11]);
    let (ridge, solution) = run(async |pace| Ridge::fit(&random_pieces(), 3, &pace).await);
    let vector = |piece: &Piece| DVector::from_vec(ridge.vector(&piece.rates)).cast::<f64>();
    let (mut scatter, mut products) = (DMatrix::identity(10, 10) * PENALTY, DMatrix::zeros(10, 3));
    for (piece, share) in
        pieces.iter().zip(shares(&pieces, 3)).filter(|(piece, _)| !left_out.contains(&piece.sample))
    {
        let weight = f64::from(share) * 20.0;
        scatter += vector(piece) * vector(piece).transpose() * weight;
        for &author in &piece.authors {
            products.column_mut(author as usize).axpy(
                weight / piece.authors.len() as f64,
                &vector(piece),
                1.0,
            );
        }
    }
    let expected = scatter.lu().solve(&products).unwrap().transpose() * vector(&pieces[3]);
    let scores = ridge.without(&solution, &left_out).scores(&pieces[3].rates);
    assert!(scores.iter().zip(&expected).all(|(&score, exact)| (f64::from(score) - exact).abs() < 1e-3));
}

#[test]
fn names_and_the_words_of_a_subject_are_no_features() {
    let sample = |number: u32| {
        let subject: String = (0..100).map(|word| format!(" text{number}word{word}")).collect();
        let common: String = (0..300).map(|word| format!(" common{word}")).collect();
        let series = if number.is_multiple_of(2) { "wizard" } else { "" };
        Sample {
            text: format!("Then I saw Mary, and{subject}{common} {series}; so I ran."),
            authors: vec![number % 2],
        }
    };
    let samples: Vec<_> = (0..10).map(sample).collect();
    let (features, _) = run(async move |pace| Features::choose(&samples, &pace).await);
    let mut others: Vec<_> = features.singles.iter().filter(|word| !word.starts_with("common")).collect();
    others.sort_unstable();
    assert_eq!(others, [",", ".", ";", "and", "i", "ran", "saw", "so", "then"]);
}

#[test]
fn style_follows_small_words_and_not_the_subject() {
    let samples = [
        ("upon the bees upon a hive upon it on", 0),
        ("upon the ice upon a ridge upon it", 0),
        ("on the bees on a hive on it upon", 1),
        ("on the tide on a shore on it", 1),
    ];
    let samples = samples.map(|(text, author)| Sample { text: text.into(), authors: vec![author] });
    let style = run(async move |pace| Style::fit(samples.into(), 2, &pace).await);
    let text = "on the ice on a slope on it";
    let [mixed, classic] = [Method::Mixed, Method::Classic].map(|method| style.judge(text, method).scores);
    assert!(mixed[1] > mixed[0] + 0.3 && classic[1] > 0.5 && classic[0] < -0.5, "{mixed:?} {classic:?}");
}

#[test]
fn any_samples_give_finite_scores() {
    for texts in [&["a"][..], &["", "b c"], &["?!", "!"], &["a b", "a b", "a b"]] {
        let sample = |(author, text): (u32, &&str)| Sample { text: (*text).into(), authors: vec![author] };
        let (samples, authors) = ((0..).zip(texts).map(sample).collect(), texts.len());
        let style = run(async move |pace| Style::fit(samples, authors, &pace).await);
        for (text, method) in [("", Method::Mixed), ("a b", Method::Mixed), ("a b", Method::Classic)] {
            let scores = style.judge(text, method).scores;
            assert!(scores.len() == authors && scores.iter().all(|score| score.is_finite()), "{texts:?}");
            assert!(style.calibration(method).is_empty());
        }
    }
}
