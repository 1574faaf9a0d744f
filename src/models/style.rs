//! Cosine Delta: authors compared by how often they use the commonest words, whatever the subject.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::corpus::{Basis, Corpus, Record, tokens};
use crate::math::{add_scaled, best, dot};

const MARKER_WORDS: usize = 200;

#[derive(Serialize, Deserialize)]
pub(crate) struct Style {
    use_titles: bool,
    /// The commonest words, stop words included.
    markers: Vec<Marker>,
    places: FxHashMap<String, u32>,
    /// For each author row, the direction of their papers' mean habits.
    authors: Vec<Vec<f32>>,
}

#[derive(Serialize, Deserialize)]
struct Marker {
    word: String,
    /// Over the authors. A mean over papers would leave the most prolific author without habits of their own.
    mean: f32,
    /// Zero for a word that all papers use alike.
    inverse_deviation: f32,
}

/// How much more or less than usual a text uses each marker word, at length one.
#[derive(Serialize, Deserialize)]
pub(crate) struct Habits {
    leanings: Vec<f32>,
    pub(crate) length: usize,
    pub(crate) markers_used: usize,
}

impl Style {
    pub(crate) fn new(corpus: &Corpus, basis: &Basis) -> Self {
        let (lexicon, use_titles) = (corpus.lexicon(), basis.vocabulary.settings().use_titles);
        let words_of =
            |paper| lexicon.tokens(paper, use_titles).into_iter().flatten().map(|&word| word as usize);
        let mut totals = vec![0u32; lexicon.words().len()];
        basis.papers.iter().for_each(|&paper| words_of(paper).for_each(|word| totals[word] += 1));
        let used = totals.iter().enumerate().filter(|&(_, &total)| total > 0);
        let commonest = best(used.map(|(word, &total)| (word, total as f32)), MARKER_WORDS);
        let mut places = vec![None; totals.len()];
        (0..).zip(&commonest).for_each(|(place, &(word, _))| places[word] = Some(place));

        let mut authors = vec![vec![0.0; commonest.len()]; basis.authors.len()];
        let mut credits = vec![0.0; authors.len()];
        let mut moments = vec![(0.0, 0.0); commonest.len()];
        for (&paper, byline) in basis.papers.iter().zip(basis.dataset.bylines.rows()) {
            let rates = rates(words_of(paper).map(|word| places[word]), commonest.len());
            for (&rate, (sum, squares)) in rates.iter().zip(&mut moments) {
                *sum += f64::from(rate);
                *squares += f64::from(rate) * f64::from(rate);
            }
            let credit = 1.0 / byline.len() as f32;
            for &author in byline {
                add_scaled(&mut authors[author as usize], credit, &rates);
                credits[author as usize] += credit;
            }
        }
        let mut means = vec![0.0; commonest.len()];
        for (rates, credit) in authors.iter_mut().zip(&credits) {
            rates.iter_mut().for_each(|sum| *sum /= credit);
            add_scaled(&mut means, 1.0 / credits.len() as f32, rates);
        }

        let papers = basis.papers.len() as f64;
        let marker = |(place, (sum, squares)): (usize, (f64, f64))| {
            let variance = squares / papers - (sum / papers) * (sum / papers);
            let inverse_deviation = if variance > 1e-12 { variance.sqrt().recip() as f32 } else { 0.0 };
            Marker {
                word: lexicon.words()[commonest[place].0].clone(),
                mean: means[place],
                inverse_deviation,
            }
        };
        let markers: Vec<_> = moments.into_iter().enumerate().map(marker).collect();
        authors.iter_mut().for_each(|rates| standardise(rates, &markers));
        let places = markers.iter().map(|marker| marker.word.clone()).zip(0..).collect();
        Self { use_titles, markers, places, authors }
    }

    pub(crate) fn habits(&self, record: &Record) -> Habits {
        let mut places = Vec::new();
        for text in self.use_titles.then_some(&record.title).into_iter().chain([&record.text]) {
            tokens::for_each_word(text, |word, _| places.push(self.places.get(word).copied()));
        }
        let mut leanings = rates(places.iter().copied(), self.markers.len());
        standardise(&mut leanings, &self.markers);
        Habits { leanings, length: places.len(), markers_used: places.iter().flatten().count() }
    }

    /// The cosine with every author.
    pub(crate) fn score_authors(&self, habits: &Habits) -> Vec<f32> {
        self.authors.iter().map(|author| dot(author, &habits.leanings)).collect()
    }

    /// The words that add most to an author's score, each with whether both use it more than usual, or less.
    pub(crate) fn shared_habits(&self, habits: &Habits, author: u32, count: usize) -> Vec<(&str, bool)> {
        let products =
            habits.leanings.iter().zip(&self.authors[author as usize]).map(|(own, their)| own * their);
        let shared = best(products.enumerate().filter(|&(_, product)| product > 0.0), count);
        shared
            .into_iter()
            .map(|(place, _)| (&*self.markers[place].word, habits.leanings[place] > 0.0))
            .collect()
    }
}

/// The root of the share of a text's words that each marker makes up, so that a word repeated for its subject
/// does not dominate. Other words are `None`.
fn rates(places: impl Iterator<Item = Option<u32>>, marker_count: usize) -> Vec<f32> {
    let (mut rates, mut length) = (vec![0.0; marker_count], 0);
    for place in places {
        length += 1;
        if let Some(place) = place {
            rates[place as usize] += 1.0;
        }
    }
    rates.iter_mut().for_each(|count| *count = (*count / length.max(1) as f32).sqrt());
    rates
}

fn standardise(rates: &mut [f32], markers: &[Marker]) {
    rates
        .iter_mut()
        .zip(markers)
        .for_each(|(rate, marker)| *rate = (*rate - marker.mean) * marker.inverse_deviation);
    // The floor keeps rounding errors small, as for a sole author, whose habits are the mean.
    let length = dot(rates, rates).sqrt().max(1e-2);
    rates.iter_mut().for_each(|leaning| *leaning /= length);
}
