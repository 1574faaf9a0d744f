//! Findings in sentences. They name things to check, and never say who wrote what.

use super::Audit;
use super::detect::{AuthorEvidence, DoubtfulByline, Namesakes};
use crate::corpus::Name;

/// Of a wholly doubtful byline, so many authors are spoken of.
const AUTHORS_TOLD: usize = 3;
const WORDS_TOLD: usize = 6;
/// A fit and a gap of years that are worth a sentence.
const POOR_FIT: f32 = 0.75;
const LONG_GAP: f32 = 5.0;

impl Audit<'_> {
    pub(super) fn byline_question(&self, doubt: &DoubtfulByline) -> String {
        if doubt.whole_byline && doubt.authors.len() > 1 {
            "Is this the right byline?".to_owned()
        } else {
            format!("Is {} an author of this paper?", self.corpus.author_name(doubt.suspect))
        }
    }

    pub(super) fn byline_reasons(&self, doubt: &DoubtfulByline) -> Vec<String> {
        let mut authors: Vec<_> = doubt.authors.iter().collect();
        authors.sort_by_key(|signer| signer.author != doubt.suspect);
        authors.truncate(if doubt.whole_byline { AUTHORS_TOLD } else { 1 });

        let mut reasons = vec![format!("This paper’s words: {}.", words(&doubt.words))];
        reasons.extend(authors.iter().map(|signer| self.author_evidence(signer)));
        let suspect = self.corpus.author_name(doubt.suspect);
        if doubt.authors.len() > 1 && authors.first().is_some_and(|first| first.joint_papers == 0) {
            let others_are_a_team = doubt.authors.iter().any(|other| other.joint_papers > 0);
            let contrast = if others_are_a_team { ", while others in it have signed together" } else { "" };
            reasons.push(format!("{suspect} has no other paper with anyone in this byline{contrast}."));
        }
        if self.ids_agree(doubt) {
            reasons.push(format!(
                "In favour of the byline: the source gives {suspect} the same author id on another paper."
            ));
        }
        reasons
    }

    fn ids_agree(&self, doubt: &DoubtfulByline) -> bool {
        let names = |paper| &self.corpus.record(paper).authors;
        let is_suspect = |name: &&Name| self.corpus.find_author(name) == Some(doubt.suspect);
        let own: Vec<_> = names(doubt.paper).iter().filter(is_suspect).flat_map(|name| &name.ids).collect();
        let others = self.corpus.papers_of(doubt.suspect).filter(|&paper| paper != doubt.paper);
        !own.is_empty() && others.flat_map(names).flat_map(|name| &name.ids).any(|id| own.contains(&id))
    }

    fn author_evidence(&self, signer: &AuthorEvidence) -> String {
        let name = self.corpus.author_name(signer.author);
        let papers = match signer.other_papers {
            1 => "one other paper".to_owned(),
            count => format!("{count} other papers"),
        };
        let mut sentences = format!("{name}, in {papers}: {}.", words(&signer.words));
        if signer.fits_worse_than >= POOR_FIT {
            let percent = ((1.0 - signer.fits_worse_than) * 100.0).ceil().max(1.0);
            sentences += &format!(" This is among the poorest {percent}% of fits in the corpus.");
        }
        if let Some(gap) = signer.years_to_nearest.filter(|&gap| gap >= LONG_GAP) {
            sentences += &format!(" The nearest in time is {gap} years away.");
        }
        sentences
    }

    pub(super) fn namesakes_question(&self, namesakes: &Namesakes) -> String {
        format!("Is {} two people?", self.corpus.author_name(namesakes.author))
    }
}

pub(super) fn namesakes_reason(Namesakes { groups: [kept, apart], shared, .. }: &Namesakes) -> String {
    let coauthors = match shared {
        0 => "no co-author".to_owned(),
        1 => "one co-author".to_owned(),
        count => format!("{count} co-authors"),
    };
    format!(
        "The papers fall into groups of {} and {}, with {coauthors} in common.",
        kept.papers.len(),
        apart.papers.len()
    )
}

fn words(words: &[String]) -> String {
    words[..words.len().min(WORDS_TOLD)].join(", ")
}
