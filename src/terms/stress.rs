//! Telling subjects from stock words without a list.
//!
//! A text that is about something says it again. One that says "propose" or "GitHub" is no likelier to repeat it
//! than chance would have it. That difference is a term's burstiness.

/// A longer text must use a term once more for every so many words.
const WORDS_PER_USE: usize = 800;
/// Few papers prove little, so this many of the burstiness below are counted in.
const PRIOR_PAPERS: f32 = 3.0;
const PRIOR: f32 = 0.1;
/// Where most papers have only a title, nothing is repeated and any term may be a subject.
const PRIOR_WITHOUT_TEXTS: f32 = 0.5;
/// A term that is in nearly every paper is repeated by chance; so much is expected at most.
const MOST_EXPECTED: f32 = 0.8;
/// What this share of at least so many texts have tells none apart, like "said" in novels.
const EVERYWHERE: (f32, usize) = (0.9, 20);

/// Whether a text dwells on a term.
pub(super) fn is_stressed(uses: u32, is_in_title: bool, length: usize) -> bool {
    uses as usize >= 2 + if is_in_title { 0 } else { length / WORDS_PER_USE }
}

#[derive(Default, Clone, Copy)]
pub(super) struct Stress {
    pub(super) papers: u32,
    with_body: u32,
    stressed: u32,
}

impl Stress {
    pub(super) fn add(&mut self, has_body: bool, is_stressed: bool) {
        self.papers += 1;
        self.with_body += u32::from(has_body);
        self.stressed += u32::from(has_body && is_stressed);
    }

    /// 0 if as many papers repeat the term as under a Poisson distribution, and 1 if all do.
    pub(super) fn burstiness(self, all_with_body: usize, all: usize) -> f32 {
        if all_with_body >= EVERYWHERE.1 && self.with_body as f32 >= EVERYWHERE.0 * all_with_body as f32 {
            return 0.0;
        }
        let prior = if 4 * all_with_body < all { PRIOR_WITHOUT_TEXTS } else { PRIOR };
        let observed = (self.stressed as f32 + prior * PRIOR_PAPERS) / (self.with_body as f32 + PRIOR_PAPERS);
        let share = self.with_body as f32 / (all_with_body as f32 + PRIOR_PAPERS);
        let once = if share > 0.0 { -libm::log1pf(-share) * (1.0 - share) / share } else { 1.0 };
        let expected = (1.0 - once).min(MOST_EXPECTED);
        (observed - expected) / (1.0 - expected)
    }
}
