//! Joins the signatures of one surname and initial into people, the surest joins first.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::features::{Pair, Rivals};
use super::profile::Profile;
use super::table::Table;
use crate::corpus::identity::Resemblance;
use crate::job::Pace;
use crate::math::best;
use crate::models::same_author::evidence::evenly;

/// A profile is compared with this many of the largest, and as many that share most with it. With the two limits
/// below, that keeps the cost linear however many signatures a name has.
const COMPARED: usize = 6;
const HOLDERS_VISITED: usize = 16;
const RIVAL_FORMS: usize = 400;
const WORDS_FILED: usize = 6;
/// Each round makes the joins that are within this many log odds of the best, and all that are sure.
const STEP: f32 = 1.0;
const SURE: f32 = 3.0;

/// What gives a pair its log odds of being one person.
pub(super) type Judge<'a> = dyn FnMut(&Pair<'_>) -> f32 + 'a;

/// Two profiles that were compared, by their places.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub(super) smaller: usize,
    pub(super) larger: usize,
    pub(super) log_odds: f32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Key {
    Coauthor(u32),
    FullCoauthor(u32),
    Word(u32),
    Venue(u32),
    Affiliation(u32),
}

pub(super) struct Block<'a> {
    table: &'a Table,
    /// A profile that has joined another leaves its place empty.
    pub(super) profiles: Vec<Option<Profile>>,
    /// For each place, that of the profile it has joined, or its own.
    heirs: Vec<usize>,
    /// Between the profiles as they are now.
    pub(super) links: Vec<Link>,
    /// For each place, the least sure of the joins that made it: its log odds, and the signatures that joined.
    pub(super) weakest: Vec<Option<(f32, Vec<u32>)>>,
    holders: FxHashMap<Key, Vec<u32>>,
    /// For each form, the compatible ones and how they resemble it.
    compatible: BTreeMap<u32, FxHashMap<u32, Resemblance>>,
    rivals: FxHashMap<u32, Rivals>,
    /// For each form, the largest profiles of compatible forms.
    largest: FxHashMap<u32, Vec<usize>>,
}

impl<'a> Block<'a> {
    pub(super) fn new(table: &'a Table, sets: &[Vec<u32>]) -> Self {
        let (mut holders, mut counts) = (FxHashMap::<_, Vec<u32>>::default(), BTreeMap::<_, u32>::new());
        for (place, set) in (0..).zip(sets) {
            for &signature in set {
                keys(table, signature).for_each(|key| holders.entry(key).or_default().push(place));
                *counts.entry(table.signature(signature).name).or_default() += 1;
            }
        }
        let commonest = best(counts.iter().map(|(&form, &count)| (form, count as f32)), RIVAL_FORMS);
        let name = |form: u32| &table.forms[form as usize].name;
        let (mut compatible, mut rivals) = (BTreeMap::new(), FxHashMap::default());
        for &form in counts.keys() {
            let resembling = |&(other, _): &(u32, f32)| Some((other, name(form).resemblance(name(other))?));
            let mut others: FxHashMap<_, _> = commonest.iter().filter_map(resembling).collect();
            others.insert(form, Resemblance::Same);
            let full: BTreeSet<_> =
                others.keys().filter_map(|&other| table.forms[other as usize].full).collect();
            let signatures = others.keys().map(|other| counts[other]).sum();
            rivals.insert(form, Rivals { signatures, given_names: full.len() as u32, profiles: 0 });
            compatible.insert(form, others);
        }
        Self {
            table,
            profiles: sets.iter().map(|set| Some(Profile::new(table, set))).collect(),
            heirs: (0..sets.len()).collect(),
            links: Vec::new(),
            weakest: vec![None; sets.len()],
            holders,
            compatible,
            rivals,
            largest: FxHashMap::default(),
        }
    }

    /// Joins profiles while any two are likelier one person than two.
    pub(super) async fn cluster(&mut self, judge: &mut Judge<'_>, pace: &Pace) {
        let mut is_changed = vec![true; self.profiles.len()];
        loop {
            self.survey();
            let mut pairs = BTreeSet::new();
            // Whoever was compared with a profile is compared with what it has become.
            self.links.retain(|link| {
                let [one, other] = [link.smaller, link.larger].map(|place| self.heirs[place]);
                let is_stale = is_changed[one] || is_changed[other];
                pairs.extend(
                    (is_stale && one != other && link.log_odds > -SURE)
                        .then_some([one.min(other), one.max(other)]),
                );
                !is_stale
            });
            for place in (0..is_changed.len()).filter(|&place| is_changed[place]) {
                pairs.extend(
                    self.candidates(place).into_iter().map(|other| [place.min(other), place.max(other)]),
                );
            }
            for (done, [one, other]) in pairs.into_iter().enumerate() {
                self.links.extend(self.link(one, other, judge));
                if done % 1024 == 1023 {
                    pace.pause(super::STAGE, 0, 1).await;
                }
            }
            is_changed = self.join_best();
            if !is_changed.contains(&true) {
                return;
            }
        }
    }

    /// Counts each form's rival profiles, and finds the largest.
    fn survey(&mut self) {
        let mut by_form = FxHashMap::<_, Vec<_>>::default();
        for (place, profile) in self.live() {
            by_form.entry(profile.form(self.table)).or_default().push((Reverse(profile.len()), place));
        }
        by_form.values_mut().for_each(|profiles| profiles.sort_unstable());
        for (&form, others) in &self.compatible {
            let lists = || others.keys().filter_map(|other| by_form.get(other));
            let mut largest: Vec<_> = lists().flat_map(|profiles| profiles.iter().take(COMPARED)).collect();
            largest.sort_unstable();
            self.largest.insert(form, largest.into_iter().take(COMPARED).map(|&(_, place)| place).collect());
            self.rivals.entry(form).or_default().profiles = lists().map(Vec::len).sum::<usize>() as u32;
        }
    }

    fn candidates(&self, place: usize) -> Vec<usize> {
        let profile = self.profile(place);
        let form = profile.form(self.table);
        let mut candidates = self.largest[&form].clone();
        if self.rivals[&form].profiles as usize > COMPARED {
            let mut shares = FxHashMap::<_, u32>::default();
            for key in
                evenly(&profile.signatures, HOLDERS_VISITED).flat_map(|signature| keys(self.table, signature))
            {
                let holders = &self.holders[&key];
                let weight = if matches!(key, Key::Coauthor(_) | Key::FullCoauthor(_)) { 4096 } else { 1024 };
                let start = holders
                    .partition_point(|&holder| (holder as usize) < place)
                    .saturating_sub(HOLDERS_VISITED / 2);
                for &holder in holders[start..].iter().take(HOLDERS_VISITED) {
                    *shares.entry(self.heirs[holder as usize]).or_default() +=
                        weight / (holders.len() as u32 + 4);
                }
            }
            let mut shares: Vec<_> =
                shares.into_iter().map(|(other, share)| (Reverse(share), other)).collect();
            shares.sort_unstable();
            let others = shares.into_iter().map(|(_, other)| other);
            let is_possible =
                |&other: &usize| other != place && self.resemblance(profile, self.profile(other)).is_some();
            candidates.extend(others.filter(is_possible).take(COMPARED));
        }
        candidates.retain(|&other| other != place);
        candidates
    }

    /// The closest resemblance among their forms, if all are compatible and nothing else keeps them apart.
    fn resemblance(&self, one: &Profile, other: &Profile) -> Option<Resemblance> {
        let of = |a: &u32, b: &u32| self.compatible[a].get(b).or_else(|| self.compatible[b].get(a)).copied();
        let [mut closest, mut of_main_forms] = [Resemblance::Misspelling; 2];
        let main = [one, other].map(|profile| profile.form(self.table));
        for (a, b) in one.forms.keys().flat_map(|a| other.forms.keys().map(move |b| (a, b))) {
            match of(a, b) {
                Some(kind) if [*a, *b] == main => (closest, of_main_forms) = (closest.min(kind), kind),
                Some(kind) if [a, b].iter().all(|&&form| self.table.forms[form as usize].full.is_some()) => {
                    closest = closest.min(kind);
                }
                Some(_) => {}
                // An id can hold names together that are not compatible.
                None if one.forms.contains_key(b) || other.forms.contains_key(a) => {}
                None => return None,
            }
        }
        Some(closest.min(of_main_forms)).filter(|_| !one.is_apart_from(other))
    }

    pub(super) fn pair<'b>(&self, one: &'b Profile, other: &'b Profile) -> Option<Pair<'b>> {
        let [smaller, larger] = if one.len() < other.len() { [one, other] } else { [other, one] };
        let resemblance = self.resemblance(smaller, larger)?;
        let rivals = [smaller, larger].map(|profile| self.rivals[&profile.form(self.table)]);
        Some(Pair { smaller, larger, resemblance, rivals })
    }

    pub(super) fn link(&self, one: usize, other: usize, judge: &mut Judge<'_>) -> Option<Link> {
        let log_odds = judge(&self.pair(self.profile(one), self.profile(other))?);
        let is_smaller = self.profile(one).len() < self.profile(other).len();
        let [smaller, larger] = if is_smaller { [one, other] } else { [other, one] };
        Some(Link { smaller, larger, log_odds })
    }

    /// Makes one round's joins, and says which profiles have grown.
    fn join_best(&mut self) -> Vec<bool> {
        let mut is_changed = vec![false; self.profiles.len()];
        self.links.sort_by(|a, b| b.log_odds.total_cmp(&a.log_odds));
        let least = self.links.first().map_or(0.0, |best| (best.log_odds - STEP).clamp(0.0, SURE));
        let due: Vec<_> = self.links.iter().copied().take_while(|link| link.log_odds > least).collect();
        let mut has_better = vec![false; self.profiles.len()];
        for link in due {
            // A profile joins its best partner or waits, and one that has grown is judged anew.
            let is_free =
                !std::mem::replace(&mut has_better[link.smaller], true) && !is_changed[link.smaller];
            if is_free && self.join(link) {
                is_changed[link.larger] = true;
            }
        }
        self.follow_heirs();
        is_changed
    }

    /// Says whether the two were still there and could be joined.
    pub(super) fn join(&mut self, Link { smaller, larger, log_odds }: Link) -> bool {
        let pair = self.profiles[smaller].as_ref().zip(self.profiles[larger].as_ref());
        if pair.and_then(|(one, other)| self.resemblance(one, other)).is_none() {
            return false;
        }
        let joining = self.profiles[smaller].take().expect("it was just seen");
        let own = (log_odds < SURE).then(|| (log_odds, joining.signatures.clone()));
        let joins = [self.weakest[larger].take(), self.weakest[smaller].take(), own].into_iter().flatten();
        let doubt = |(log_odds, signatures): &(f32, Vec<u32>)| libm::logf(signatures.len() as f32) - log_odds;
        self.weakest[larger] = joins.max_by(|a, b| doubt(a).total_cmp(&doubt(b)));
        self.profiles[larger].as_mut().expect("it was just seen").absorb(joining);
        self.heirs[smaller] = larger;
        true
    }

    fn follow_heirs(&mut self) {
        for place in 0..self.heirs.len() {
            while self.heirs[self.heirs[place]] != self.heirs[place] {
                self.heirs[place] = self.heirs[self.heirs[place]];
            }
        }
    }

    pub(super) fn live(&self) -> impl Iterator<Item = (usize, &Profile)> {
        self.profiles.iter().enumerate().filter_map(|(place, profile)| Some((place, profile.as_ref()?)))
    }

    pub(super) fn profile(&self, place: usize) -> &Profile {
        self.profiles[place].as_ref().expect("links and heirs lead to live profiles")
    }
}

/// What a signature is filed under, so that others which share it are found.
fn keys(table: &Table, signature: u32) -> impl Iterator<Item = Key> {
    let work = table.work_of[signature as usize] as usize;
    let coauthors = table.coauthors(signature).map(|coauthor| table.form(coauthor));
    let places = best(table.affiliations[work].iter().copied(), 2).into_iter();
    coauthors
        .flat_map(|form| form.full.map(Key::FullCoauthor).into_iter().chain([Key::Coauthor(form.block)]))
        .chain(table.words[work].iter().take(WORDS_FILED).map(|&(word, _)| Key::Word(word)))
        .chain(best(table.venues[work].iter().copied(), 1).into_iter().map(|(word, _)| Key::Venue(word)))
        .chain(places.map(|(word, _)| Key::Affiliation(word)))
}
