//! Every signature of the corpus, with what is known of its name and its work.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use crate::corpus::identity::{PersonName, Signed, Work, fold, surname_commonness};
use crate::corpus::{Ragged, Record};
use crate::job::Pace;
use crate::math::best;
use crate::models::same_author::evidence::{TEAM, Texts};
use crate::vectors::lsa::{ORIGIN, Point};
use crate::vectors::sparse::{self, Entry};

/// A work is known by this many of its weightiest words.
const WORDS: usize = 32;
/// Where fewer of the works have several authors, co-authors can tell nobody apart.
const LEAST_SHARE_OF_JOINT_WORKS: f32 = 0.25;

/// What a record says of a work besides its words and byline.
#[derive(Serialize, Deserialize)]
pub(super) struct Details {
    /// Its row among the texts, if it has any known word.
    row: Option<u32>,
    pub(super) year: Option<i32>,
    venue: String,
    affiliations: String,
    emails: Vec<String>,
}

impl Details {
    pub(super) fn new(record: &Record, row: Option<u32>) -> Self {
        let field = |name| record.fields.get(name).cloned().unwrap_or_default();
        let emails = record.values("emails").map(str::to_lowercase).collect();
        Self { row, year: record.year, venue: field("venue"), affiliations: field("affiliations"), emails }
    }
}

/// A distinct written name.
pub(super) struct Form {
    pub(super) name: PersonName,
    /// The surname and the first initial. Only signatures of one block are joined.
    pub(super) block: u32,
    /// The block and the first given name, if that is written out.
    pub(super) full: Option<u32>,
    pub(super) commonness: u8,
    /// How many given names go with the surname in this corpus, and how many surnames with the given name.
    pub(super) variety: [u32; 2],
    /// A name with a number has been told from its namesakes already, or is a code.
    pub(super) is_numbered: bool,
}

pub(super) struct Table {
    pub(super) forms: Vec<Form>,
    /// Those of all works, end to end. A signature is a place here.
    pub(super) signed: Ragged<Signed>,
    pub(super) work_of: Vec<u32>,
    pub(super) details: Vec<Details>,
    pub(super) words: Ragged<Entry>,
    pub(super) subjects: Vec<Point>,
    pub(super) venues: Ragged<Entry>,
    pub(super) affiliations: Ragged<Entry>,
    /// The signatures of each block, and of each full name.
    pub(super) by_block: Ragged<u32>,
    pub(super) by_full_name: Ragged<u32>,
    pub(super) has_coauthors: bool,
}

/// Numbers things in the order in which they are first seen.
struct Numbering<T>(FxHashMap<T, u32>);

impl<T: Hash + Eq> Numbering<T> {
    fn new() -> Self {
        Self(FxHashMap::default())
    }

    fn of(&mut self, thing: T) -> u32 {
        let next = self.0.len() as u32;
        *self.0.entry(thing).or_insert(next)
    }
}

impl Table {
    pub(super) async fn new(
        works: &[Work],
        names: &[String],
        details: Vec<Details>,
        texts: Option<&Texts>,
        pace: &Pace,
    ) -> Self {
        let (mut blocks, mut full_names, mut forms) = (Numbering::new(), Numbering::new(), Vec::new());
        for written in names {
            let name = PersonName::new(written);
            let block = blocks.of(name.block());
            forms.push(Form {
                block,
                full: (!name.has_only_initial()).then(|| full_names.of((block, name.given().to_owned()))),
                commonness: surname_commonness(name.surname()),
                variety: [0; 2],
                is_numbered: written.contains(char::is_numeric),
                name,
            });
            if forms.len() % 512 == 0 {
                pace.pause("Reading names", forms.len(), names.len()).await;
            }
        }
        count_varieties(&mut forms);

        let signed: Ragged<Signed> = works.iter().map(|work| work.signed.iter().copied()).collect();
        let form_of =
            || (0..).zip(signed.items()).map(|(place, signed)| (&forms[signed.name as usize], place));
        let rows = || details.iter().map(|work| Some((texts?, work.row? as usize)));
        let top_words =
            |(texts, row): (&Texts, usize)| sparse::unit(best(texts.vectors[row].iter().copied(), WORDS));
        let joint = works.iter().filter(|work| work.signed.len() > 1).count();
        Self {
            work_of: (0..)
                .zip(works)
                .flat_map(|(place, work)| work.signed.iter().map(move |_| place))
                .collect(),
            words: rows().map(|row| row.map(top_words).unwrap_or_default()).collect(),
            subjects: rows().map(|row| row.map_or(ORIGIN, |(texts, row)| texts.subjects[row])).collect(),
            venues: word_vectors(details.iter().map(|work| work.venue.as_str())),
            affiliations: word_vectors(details.iter().map(|work| work.affiliations.as_str())),
            by_block: Ragged::grouped(blocks.0.len(), form_of().map(|(form, place)| (form.block, place))),
            by_full_name: Ragged::grouped(
                full_names.0.len(),
                form_of().filter_map(|(form, place)| Some((form.full?, place))),
            ),
            has_coauthors: joint as f32 >= LEAST_SHARE_OF_JOINT_WORKS * works.len() as f32,
            forms,
            signed,
            details,
        }
    }

    pub(super) fn signature(&self, signature: u32) -> &Signed {
        &self.signed.items()[signature as usize]
    }

    pub(super) fn form(&self, signature: u32) -> &Form {
        &self.forms[self.signature(signature).name as usize]
    }

    /// The other signatures of the same work. Of a long byline, those nearest to this one.
    pub(super) fn coauthors(&self, signature: u32) -> impl Iterator<Item = u32> + use<> {
        let Range { start, end } = self.signed.span(self.work_of[signature as usize] as usize);
        let start = (signature as usize).saturating_sub(TEAM / 2).min(end.saturating_sub(TEAM)).max(start);
        (start as u32..end.min(start + TEAM) as u32).filter(move |&other| other != signature)
    }

    /// The addresses on the work that hold this signature's surname and no other's.
    pub(super) fn emails(&self, signature: u32) -> impl Iterator<Item = &str> {
        let emails = &self.details[self.work_of[signature as usize] as usize].emails;
        emails.iter().map(String::as_str).filter(move |email| {
            let user = fold(email.split('@').next().unwrap_or_default());
            let is_named = |signature| user.contains(self.form(signature).name.surname());
            is_named(signature) && !self.coauthors(signature).any(is_named)
        })
    }

    /// The signatures of each block, in sets that are known to be one person's.
    pub(super) fn blocks(&self) -> Vec<Vec<Vec<u32>>> {
        let (mut blocks, mut known) = (vec![Vec::new(); self.by_block.len()], BTreeMap::<_, Vec<u32>>::new());
        for (signature, signed) in (0..).zip(self.signed.items()) {
            let form = self.form(signature);
            match signed.known_as.or(form.is_numbered.then_some(signed.as_written)) {
                Some(person) => known.entry(person).or_default().push(signature),
                None => blocks[form.block as usize].push(vec![signature]),
            }
        }
        known.into_values().for_each(|set| blocks[self.form(set[0]).block as usize].push(set));
        blocks
    }
}

fn count_varieties(forms: &mut [Form]) {
    let pairs: FxHashSet<_> = forms.iter().map(|form| [form.name.surname(), form.name.given()]).collect();
    let mut counts: [FxHashMap<&str, u32>; 2] = Default::default();
    for pair in pairs {
        counts.iter_mut().zip(pair).for_each(|(counts, word)| *counts.entry(word).or_default() += 1);
    }
    let variety = |form: &Form| {
        let counted = [counts[0][form.name.surname()], counts[1][form.name.given()]];
        // A small corpus cannot show how common "Wei Wang" is.
        let is_common = form.commonness == 3 && form.name.given().len() <= 4;
        if is_common { [counted[0].max(150), counted[1].max(30)] } else { counted }
    };
    let varieties: Vec<_> = forms.iter().map(variety).collect();
    forms.iter_mut().zip(varieties).for_each(|(form, variety)| form.variety = variety);
}

/// The words of each text, weighted by rarity.
fn word_vectors<'a>(texts: impl Iterator<Item = &'a str>) -> Ragged<Entry> {
    let mut numbers = Numbering::new();
    let words = |text: &str| {
        let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1);
        let mut words: Vec<_> = words.take(4 * WORDS).map(|word| numbers.of(fold(word))).collect();
        words.sort_unstable();
        words.dedup();
        words
    };
    let words: Ragged<u32> = texts.map(words).collect();
    let holders = words.transposed(numbers.0.len());
    let rarity = |word: u32| libm::logf((words.len() + 10) as f32 / holders[word as usize].len() as f32);
    words.rows().map(|words| sparse::unit(words.iter().map(|&word| (word, rarity(word))).collect())).collect()
}
