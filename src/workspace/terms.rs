use super::{Topics, Workspace};
use crate::corpus::Basis;
use crate::job::{Deferred, Progress, Script};
use crate::models::topics::Subjects;
use crate::terms::Terms;

/// With a smaller share of subject words, the texts repeat too little to tell those from stock words. Stories
/// have fewer by nature.
const FEWEST_SUBJECT_WORDS: f32 = 0.1;

impl Workspace {
    /// Those of the corpus as it is now. No model is needed.
    pub(crate) fn terms(&self) -> &Terms {
        self.terms.get(|| self.finding_terms())
    }

    pub(crate) fn has_terms(&self) -> bool {
        self.terms.is_ready()
    }

    /// Works on [`Self::terms`] for a moment.
    pub(crate) fn prepare_terms(&self) -> Option<Progress> {
        self.terms.prepare(|| self.finding_terms())
    }

    fn finding_terms(&self) -> Script<Terms> {
        Terms::find_in(&self.corpus, &self.settings.words, &self.settings.terms)
    }

    pub(super) fn forget_terms(&mut self) {
        self.terms = Deferred::default();
        self.generations.iter_mut().flat_map(|models| &mut models.topics).for_each(Topics::forget_terms);
    }

    /// What guides the topic model on a basis.
    pub(super) fn subjects(&self, basis: &Basis) -> Subjects {
        let (terms, vocabulary) = (self.terms(), &basis.vocabulary);
        let words = || 0..vocabulary.len() as u32;
        let mut is_general: Vec<_> = words().map(|word| terms.is_general(vocabulary.word(word))).collect();
        let subject_words =
            basis.dataset.words.items().iter().filter(|&&word| !is_general[word as usize]).count();
        let are_few =
            (subject_words as f32) < FEWEST_SUBJECT_WORDS * basis.dataset.words.items().len() as f32;
        if are_few && !terms.has_characters() {
            is_general.fill(false);
        }
        let barred = words().filter(|&word| terms.is_barred(vocabulary.word(word))).collect();
        Subjects {
            barred,
            vectors: basis.papers.iter().map(|&paper| terms.vector(paper)).collect(),
            is_general,
        }
    }
}
