//! Which person each signature is, as a job worked it out. It lies between the names as written and the user's changes.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};

use super::{PersonName, Register, Resemblance, Schemes, Signature, fullness};
use crate::corpus::{AuthorId, Corpus, PaperId, Ragged};
use crate::stored::stored;

#[derive(Default, Clone)]
pub(crate) struct Grouping {
    /// For each whole text that was grouped, its names as written with the people that they are. Names are not
    /// found by position, which a corrected byline shifts. The list is empty where all are as written.
    people: BTreeMap<PaperId, Vec<[AuthorId; 2]>>,
    cases: Vec<Case>,
}
stored!(Grouping { "people": people, "cases": cases });

/// Two sets of papers that may or may not be one person's.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Case<S = Signature> {
    /// One signature of the larger set.
    pub(crate) larger: S,
    /// All signatures of the smaller set if the two were taken for one person, and otherwise one.
    pub(crate) smaller: Vec<S>,
    pub(crate) is_joined: bool,
    /// That they are one person's.
    pub(crate) chance: f32,
    pub(crate) resemblance: Resemblance,
    pub(crate) shared_words: Vec<String>,
}

/// A text as the job sees it. Passages with one byline are one work.
#[derive(Serialize, Deserialize)]
pub(crate) struct Work {
    pub(crate) papers: Vec<PaperId>,
    pub(crate) signed: Vec<Signed>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Signed {
    /// A place among the distinct spellings.
    pub(crate) name: u32,
    pub(crate) position: u32,
    pub(crate) as_written: AuthorId,
    /// Signatures with the same one are known to be one person's, from an id or from the user.
    pub(crate) known_as: Option<AuthorId>,
    pub(crate) schemes: Schemes,
    /// Whether the user has decided about this person.
    pub(crate) is_decided: bool,
}

/// The job's result. A signature is its work's place and its position in the byline.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Groups {
    /// That of the corpus which the job saw.
    pub(crate) revision: u32,
    /// The papers of each work.
    pub(crate) works: Ragged<PaperId>,
    pub(crate) people: Ragged<[u32; 2]>,
    /// The most consequential first.
    pub(crate) cases: Vec<Case<[u32; 2]>>,
}

/// One written form for each spelling of the register.
#[derive(Default)]
struct Names {
    written: Vec<String>,
    places: FxHashMap<Option<usize>, u32>,
}

impl Names {
    fn add(&mut self, register: &Register, written: &str) -> u32 {
        let place = *self.places.entry(register.find_spelling(written)).or_insert(self.written.len() as u32);
        match self.written.get_mut(place as usize) {
            // Only "Björn" shows that "Bjorn" can be "Bjoern".
            Some(known) if known.is_ascii() && !written.is_ascii() => written.clone_into(known),
            Some(_) => {}
            None => self.written.push(written.to_owned()),
        }
        place
    }
}

impl Corpus {
    /// Whether the grouping has seen every paper.
    pub(crate) fn is_grouped(&self) -> bool {
        self.papers().all(|paper| self.authorship.grouping.people.contains_key(&self.whole(paper)))
    }

    pub(crate) fn cases(&self) -> &[Case] {
        &self.authorship.grouping.cases
    }

    /// The works, and the distinct spellings that they refer to.
    pub(crate) fn signed_works(&self) -> (Vec<Work>, Vec<String>) {
        let (mut works, mut names) = (Vec::<Work>::new(), Names::default());
        let (mut documents, mut places) = (FxHashMap::default(), FxHashMap::default());
        let authorship = &self.authorship;
        for paper in self.papers() {
            let (record, as_written) = (self.record(paper), &authorship.as_written[paper.0 as usize]);
            let document = record.document.as_ref().ok_or(self.whole(paper));
            let place = *documents.entry((document, as_written)).or_insert(works.len());
            if let Some(work) = works.get_mut(place) {
                work.papers.push(paper);
                continue;
            }
            let (mut signed, seen) = (Vec::new(), &authorship.grouping.people);
            let is_new = !seen.is_empty() && !seen.contains_key(&self.whole(paper));
            let people = as_written.iter().zip(&authorship.mentions[paper.0 as usize]);
            for ((position, name), people) in (0..).zip(&record.authors).zip(people) {
                let (&Some(as_written), &Some(now)) = people else { continue };
                let is_decided = !is_new && authorship.edited.decided.contains(&now);
                let by_id = Some(as_written).filter(|_| !name.ids.is_empty());
                signed.push(Signed {
                    name: *places
                        .entry(&name.written)
                        .or_insert_with(|| names.add(&authorship.register, &name.written)),
                    position,
                    as_written,
                    known_as: if is_decided { Some(now) } else { by_id },
                    schemes: by_id
                        .map(|person| authorship.edited.schemes[person.0 as usize])
                        .unwrap_or_default(),
                    is_decided,
                });
            }
            works.push(Work { papers: vec![paper], signed });
        }
        (works, names.written)
    }

    /// Stores the result of a job on the corpus as it is now. The names must then be replayed.
    pub(crate) fn set_grouping(&mut self, groups: Groups) {
        let mut people = self.authorship.as_written.items().to_vec();
        for (group, person) in groups.people.rows().zip(self.ids_for(&groups)) {
            for &[work, position] in group {
                for paper in &groups.works[work as usize] {
                    people[self.authorship.as_written.span(paper.0 as usize).start + position as usize] =
                        Some(person);
                }
            }
        }
        let of_paper = |paper: PaperId| {
            let span = self.authorship.as_written.span(paper.0 as usize);
            let pairs = self.authorship.as_written[paper.0 as usize].iter().zip(&people[span]);
            let mut pairs: Vec<_> = pairs.filter_map(|(&from, &to)| Some([from?, to?])).collect();
            if pairs.iter().all(|[from, to]| from == to) {
                pairs = Vec::new();
            }
            (self.whole(paper), pairs)
        };
        let signature = |[work, position]: [u32; 2]| {
            let paper = groups.works[work as usize][0];
            Signature { paper, position, name: self.record(paper).authors[position as usize].written.clone() }
        };
        let cases = groups.cases.iter().map(|case| case.map(signature)).collect();
        self.authorship.grouping = Grouping { people: self.papers().map(of_paper).collect(), cases };
    }

    /// An id for each group: the one that most of its signatures have now, if that goes with its name and is not
    /// another group's by a better right.
    fn ids_for(&mut self, groups: &Groups) -> Vec<AuthorId> {
        let (authorship, mut claims, mut namers) = (&self.authorship, Vec::new(), Vec::new());
        let name = |person: AuthorId| &authorship.register.names[person.0 as usize];
        for (place, group) in groups.people.rows().enumerate() {
            let (mut written, mut current) = (BTreeMap::<_, (bool, u32)>::new(), BTreeMap::<_, u32>::new());
            for &[work, position] in group {
                let (paper, position) = (groups.works[work as usize][0], position as usize);
                let [as_written, now] = [&authorship.as_written, &authorship.mentions]
                    .map(|people| people[paper.0 as usize][position]);
                let (Some(as_written), Some(now)) = (as_written, now) else { continue };
                let (has_id, count) = written.entry(as_written).or_default();
                *has_id |= !self.record(paper).authors[position].ids.is_empty();
                *count += 1;
                *current.entry(now).or_default() += 1;
            }
            // A full given name goes before initials, and then the usual spelling before a longer one.
            let rank = |&(person, (has_id, count)): &(AuthorId, (bool, u32))| {
                (has_id, !PersonName::new(name(person)).has_only_initial(), count, fullness(name(person)))
            };
            let (namer, (has_id, _)) = match written.len() {
                1 => written.pop_first(),
                _ => written.into_iter().max_by_key(rank),
            }
            .expect("a group has a signature");
            current.entry(namer).or_default();
            let has_ids =
                |person: AuthorId| authorship.edited.schemes[person.0 as usize] != Schemes::default();
            let fits = |person| person == namer || !has_id && !has_ids(person) && name(person) == name(namer);
            let fitting = current.into_iter().filter(|&(person, _)| fits(person));
            claims.extend(
                fitting.map(|(person, count)| (Reverse((has_id, count, group.len())), place, person)),
            );
            namers.push(namer);
        }
        claims.sort_unstable();
        let (mut ids, mut taken) = (vec![None; namers.len()], FxHashSet::default());
        for (_, place, person) in claims {
            if ids[place].is_none() && taken.insert(person) {
                ids[place] = Some(person);
            }
        }
        let mut largest_first: Vec<_> = (0..ids.len()).collect();
        largest_first.sort_by_key(|&place| Reverse(groups.people[place].len()));
        let register = &mut self.authorship.register;
        for place in largest_first {
            ids[place].get_or_insert_with(|| {
                register.add_person(&register.names[namers[place].0 as usize].clone())
            });
        }
        ids.into_iter().flatten().collect()
    }

    /// Works out who each name is before the user's changes, and gives where each id's papers went.
    pub(super) fn apply_grouping(&mut self, is_grouped: bool) -> Vec<Option<AuthorId>> {
        let authorship = &self.authorship;
        let current = |person| authorship.register.current(person);
        let mut heirs: Vec<_> = (0..authorship.register.names.len() as u32)
            .map(|person| Some(current(AuthorId(person))))
            .collect();
        let (mut mentions, mut moves) = (Ragged::default(), BTreeMap::<_, u32>::new());
        for (paper, as_written) in (0..).map(PaperId).zip(authorship.as_written.rows()) {
            let stored =
                self.has(paper).then(|| authorship.grouping.people.get(&self.whole(paper))).flatten();
            let mut pairs = stored.map_or(&[][..], Vec::as_slice);
            mentions.push(as_written.iter().map(|&written| {
                let written = written?;
                let is_own = |&[from, _]: &[AuthorId; 2]| current(from) == written;
                let person = match pairs.iter().position(is_own) {
                    Some(place) => current(pairs.split_off(..=place)?[place][1]),
                    None => stored
                        .into_iter()
                        .flatten()
                        .find(|pair| is_own(pair))
                        .map_or(written, |pair| current(pair[1])),
                };
                let [from, to] = if is_grouped { [written, person] } else { [person, written] };
                if from != to {
                    *moves.entry([from, to]).or_default() += 1;
                }
                Some(to)
            }));
        }
        let mut has_papers = vec![false; heirs.len()];
        mentions.items().iter().flatten().for_each(|person: &AuthorId| has_papers[person.0 as usize] = true);
        let mut moves = Vec::from_iter(moves);
        moves.sort_by_key(|&(_, count)| count);
        for ([from, to], _) in moves.into_iter().filter(|([from, _], _)| !has_papers[from.0 as usize]) {
            heirs[from.0 as usize] = Some(to);
        }
        self.authorship.mentions = mentions;
        heirs
    }
}

impl<S: Copy> Case<S> {
    pub(crate) fn map<T>(&self, convert: impl Fn(S) -> T) -> Case<T> {
        Case {
            larger: convert(self.larger),
            smaller: self.smaller.iter().copied().map(convert).collect(),
            is_joined: self.is_joined,
            chance: self.chance,
            resemblance: self.resemblance,
            shared_words: self.shared_words.clone(),
        }
    }
}
