//! What some signatures have, taken together. Joining two profiles costs only the smaller one's size.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::table::{Form, Table};
use crate::corpus::identity::Schemes;
use crate::math::add_scaled;
use crate::models::same_author::evidence::evenly;
use crate::vectors::lsa::{ORIGIN, Point};
use crate::vectors::sparse::Entry;

/// Co-authors' co-authors are taken from this many works of this many co-authors.
const CIRCLE_WORKS: usize = 8;
const CIRCLE_COAUTHORS: usize = 6;

/// A sparse vector that grows. Its weights are integers, so no sum depends on the order of a hash table.
#[derive(Default)]
pub(super) struct Bag {
    weights: FxHashMap<u32, u32>,
    squares: u64,
}

/// The integer that stands for a weight of one.
const ONE: f32 = 256.0;

impl Bag {
    fn add(&mut self, key: u32, weight: u32) {
        let sum = self.weights.entry(key).or_default();
        self.squares += u64::from(weight) * (2 * u64::from(*sum) + u64::from(weight));
        *sum += weight;
    }

    fn add_vector(&mut self, vector: &[Entry]) {
        vector.iter().for_each(|&(key, weight)| self.add(key, (weight * ONE) as u32));
    }

    fn absorb(&mut self, other: Self) {
        other.weights.into_iter().for_each(|(key, weight)| self.add(key, weight));
    }

    pub(super) fn len(&self) -> usize {
        self.weights.len()
    }

    /// The keys of both, each with the product of its weights.
    pub(super) fn shared<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = (u32, u64)> {
        let [few, many] = if self.len() <= other.len() { [self, other] } else { [other, self] };
        let product = |(&key, &weight): (&u32, &u32)| {
            Some((key, u64::from(weight) * u64::from(*many.weights.get(&key)?)))
        };
        few.weights.iter().filter_map(product)
    }

    /// `None` if either is empty.
    pub(super) fn cosine(&self, other: &Self) -> Option<f32> {
        let lengths = (self.squares as f32).sqrt() * (other.squares as f32).sqrt();
        (lengths > 0.0).then(|| self.shared(other).map(|(_, product)| product).sum::<u64>() as f32 / lengths)
    }
}

pub(super) struct Profile {
    pub(super) signatures: Vec<u32>,
    pub(super) works: FxHashSet<u32>,
    /// How often each form is written.
    pub(super) forms: BTreeMap<u32, u32>,
    pub(super) schemes: Schemes,
    pub(super) is_decided: bool,
    /// Co-authors by block and by full name, and the blocks of their co-authors.
    pub(super) coauthors: Bag,
    pub(super) full_coauthors: Bag,
    pub(super) circle: Bag,
    /// How many co-authors' signatures there are, and how many of them have only an initial.
    pub(super) cosignatures: [u32; 2],
    pub(super) words: Bag,
    pub(super) subject: Point,
    pub(super) venues: Bag,
    pub(super) affiliations: Bag,
    pub(super) emails: Vec<String>,
    pub(super) years: Option<[i32; 2]>,
}

impl Profile {
    pub(super) fn new(table: &Table, signatures: &[u32]) -> Self {
        let mut profile = Self {
            signatures: signatures.to_vec(),
            works: FxHashSet::default(),
            forms: BTreeMap::new(),
            schemes: Schemes::default(),
            is_decided: false,
            coauthors: Bag::default(),
            full_coauthors: Bag::default(),
            circle: Bag::default(),
            cosignatures: [0; 2],
            words: Bag::default(),
            subject: ORIGIN,
            venues: Bag::default(),
            affiliations: Bag::default(),
            emails: Vec::new(),
            years: None,
        };
        signatures.iter().for_each(|&signature| profile.add(table, signature));
        profile
    }

    fn add(&mut self, table: &Table, signature: u32) {
        let (signed, work) = (table.signature(signature), table.work_of[signature as usize] as usize);
        self.works.insert(work as u32);
        *self.forms.entry(signed.name).or_default() += 1;
        self.schemes.add(signed.schemes);
        self.is_decided |= signed.is_decided || table.form(signature).is_numbered;
        for coauthor in table.coauthors(signature) {
            let form = table.form(coauthor);
            self.coauthors.add(form.block, 1);
            form.full.inspect(|&full| self.full_coauthors.add(full, 1));
            self.cosignatures[0] += 1;
            self.cosignatures[1] += u32::from(form.full.is_none());
        }
        self.add_circle(table, signature);
        self.words.add_vector(&table.words[work]);
        add_scaled(&mut self.subject, 1.0, &table.subjects[work]);
        self.venues.add_vector(&table.venues[work]);
        self.affiliations.add_vector(&table.affiliations[work]);
        self.add_emails(table.emails(signature).map(str::to_owned));
        self.add_years(table.details[work].year.map(|year| [year; 2]));
    }

    fn add_circle(&mut self, table: &Table, signature: u32) {
        let elsewhere = |coauthor| match table.form(coauthor) {
            Form { full: Some(full), .. } => Some((coauthor, &table.by_full_name[*full as usize])),
            // "Wang, Y." has signed with everyone.
            form => (form.commonness < 2).then(|| (coauthor, &table.by_block[form.block as usize])),
        };
        for (coauthor, others) in table.coauthors(signature).filter_map(elsewhere).take(CIRCLE_COAUTHORS) {
            let others = evenly(others, CIRCLE_WORKS).filter(|&other| other != coauthor);
            for acquaintance in others.flat_map(|other| table.coauthors(other).take(CIRCLE_WORKS)) {
                self.circle.add(table.form(acquaintance).block, 1);
            }
        }
    }

    fn add_emails(&mut self, emails: impl IntoIterator<Item = String>) {
        self.emails.extend(emails);
        self.emails.sort_unstable();
        self.emails.dedup();
    }

    fn add_years(&mut self, years: Option<[i32; 2]>) {
        self.years = self.years.into_iter().chain(years).reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])]);
    }

    pub(super) fn absorb(&mut self, other: Self) {
        self.signatures.extend(other.signatures);
        self.works.extend(other.works);
        other.forms.into_iter().for_each(|(form, count)| *self.forms.entry(form).or_default() += count);
        self.schemes.add(other.schemes);
        self.is_decided |= other.is_decided;
        self.coauthors.absorb(other.coauthors);
        self.full_coauthors.absorb(other.full_coauthors);
        self.circle.absorb(other.circle);
        self.cosignatures = [0, 1].map(|kind| self.cosignatures[kind] + other.cosignatures[kind]);
        self.words.absorb(other.words);
        add_scaled(&mut self.subject, 1.0, &other.subject);
        self.venues.absorb(other.venues);
        self.affiliations.absorb(other.affiliations);
        self.add_emails(other.emails);
        self.add_years(other.years);
    }

    pub(super) fn len(&self) -> usize {
        self.signatures.len()
    }

    /// The commonest form, with a given name written out if there is one.
    pub(super) fn form(&self, table: &Table) -> u32 {
        let rank = |&(&form, &count): &(&u32, &u32)| (table.forms[form as usize].full.is_some(), count);
        *self.forms.iter().max_by_key(rank).expect("a profile has a signature").0
    }

    /// Whether ids, the user or a paper that both have signed show these to be two people.
    pub(super) fn is_apart_from(&self, other: &Self) -> bool {
        self.schemes.overlap(other.schemes)
            || self.is_decided && other.is_decided
            || !self.works.is_disjoint(&other.works)
    }
}
