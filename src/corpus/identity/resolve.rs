//! From the names in bylines to people, whatever the order in which the files came.
//!
//! Spellings and outside ids are the nodes of a graph, and each of its components is a person.

use rustc_hash::{FxHashMap, FxHashSet};

use super::register::{Register, Schemes};
use super::spelling::fold;
use crate::corpus::{AuthorId, Name, Ragged};

/// Who each name of each record is, before the user's edits. A blank name is nobody.
pub(super) fn resolve(register: &mut Register, bylines: &[&[Name]]) -> Ragged<Option<AuthorId>> {
    let mut graph = Graph::new(register, bylines);
    graph.join_names_to_ids();
    let people = graph.people(register);
    let mut places = graph.mentions.iter();
    let mut next = || places.next().and_then(|&place| people.get(place as usize).copied());
    let mut resolved = Ragged::default();
    for byline in bylines {
        resolved.push(byline.iter().map(|_| next()));
    }
    resolved
}

/// A distinct name with its ids.
struct Form<'a> {
    written: &'a str,
    spelling: usize,
    /// The node of its first id, or else of its spelling.
    node: usize,
}

struct Graph<'a> {
    forms: Vec<Form<'a>>,
    /// The form of each name of each record, end to end; past the last form for a blank.
    mentions: Vec<u32>,
    /// The nodes of ids come first, those of spellings after them.
    ids: Vec<&'a str>,
    parents: Vec<usize>,
}

impl<'a> Graph<'a> {
    fn new(register: &mut Register, bylines: &[&'a [Name]]) -> Self {
        let mut names: Vec<&Name> = Vec::new();
        let mut places = FxHashMap::default();
        let place_of = |name: &'a Name| {
            if name.written.trim().is_empty() {
                return u32::MAX;
            }
            *places.entry((name.written.as_str(), name.ids.as_slice())).or_insert_with(|| {
                names.push(name);
                names.len() as u32 - 1
            })
        };
        let mentions = bylines.iter().copied().flatten().map(place_of).collect();

        let mut ids = Vec::new();
        let mut id_nodes = FxHashMap::default();
        for id in names.iter().flat_map(|name| &name.ids) {
            id_nodes.entry(id).or_insert_with(|| {
                ids.push(id.as_str());
                ids.len() - 1
            });
        }
        let form = |name: &&'a Name| {
            let spelling = register.enter_spelling(&name.written);
            let node = name.ids.first().map_or(ids.len() + spelling, |id| id_nodes[id]);
            Form { written: &name.written, spelling, node }
        };
        let forms = names.iter().map(form).collect();
        let parents = (0..ids.len() + register.spellings.len()).collect();
        let mut graph = Self { forms, mentions, ids, parents };
        for pair in names.iter().flat_map(|name| name.ids.windows(2)) {
            graph.join(id_nodes[&pair[0]], id_nodes[&pair[1]]);
        }
        graph
    }

    /// A name joins the people with ids who bear it, unless those may be several people.
    fn join_names_to_ids(&mut self) {
        let mut schemes = vec![Schemes::default(); self.ids.len()];
        for node in 0..self.ids.len() {
            schemes[self.root(node)].add(Schemes::of(self.ids[node]));
        }
        let mut fullest = vec![(0, usize::MAX); self.ids.len()];
        let mut bearers = Vec::new();
        for place in 0..self.forms.len() {
            let Form { written, spelling, node } = self.forms[place];
            if node < self.ids.len() {
                let person = self.root(node);
                fullest[person] = fullest[person].max((fold(written).len() + 1, spelling));
                bearers.push((spelling, person));
            }
        }
        bearers.sort_unstable();
        bearers.dedup();
        for group in bearers.chunk_by(|a, b| a.0 == b.0) {
            let mut seen = Schemes::default();
            // Were a short form enough, "Smith, J" would tie John's ORCID to Jane's Scopus id.
            let mut is_same = |&(spelling, person): &(usize, usize)| {
                let clashes = seen.overlap(schemes[person]);
                seen.add(schemes[person]);
                !clashes && fullest[person].1 == spelling
            };
            if group.len() == 1 || group.iter().all(&mut is_same) {
                group.iter().for_each(|&(spelling, person)| self.join(person, self.ids.len() + spelling));
            }
        }
    }

    /// The id of each form. A component keeps an id that one of its nodes had, if it can.
    fn people(&mut self, register: &mut Register) -> Vec<AuthorId> {
        let roots: Vec<_> = (0..self.parents.len()).map(|node| self.root(node)).collect();
        let mut is_written = vec![false; roots.len()];
        self.forms.iter().for_each(|form| is_written[roots[form.node]] = true);

        let of_ids = self.ids.iter().map(|&id| register.outside_ids.get(id).copied());
        let of_spellings = register.spellings.iter().map(|&(_, person)| person);
        let earlier: Vec<_> = of_ids.chain(of_spellings).collect();
        let mut owners = vec![None; roots.len()];
        let mut taken = FxHashSet::default();
        for (&root, person) in roots.iter().zip(earlier) {
            let Some(person) = person.filter(|_| is_written[root]) else { continue };
            let person = register.current(person);
            if taken.insert(person) {
                let owner = *owners[root].get_or_insert(person);
                register.successors.extend((owner != person).then_some((person, owner)));
            }
        }

        let mut people = Vec::with_capacity(self.forms.len());
        for &Form { written, node, .. } in &self.forms {
            let person = *owners[roots[node]].get_or_insert_with(|| register.add_person(written));
            let name = &mut register.names[person.0 as usize];
            if name != written && fullness(written) > fullness(name) {
                written.clone_into(name);
            }
            people.push(person);
        }
        for (node, &id) in self.ids.iter().enumerate() {
            register.outside_ids.extend(owners[roots[node]].map(|person| (id.to_owned(), person)));
        }
        for &Form { spelling, .. } in &self.forms {
            register.spellings[spelling].1 = owners[roots[self.ids.len() + spelling]];
        }
        people
    }

    fn root(&mut self, mut node: usize) -> usize {
        while self.parents[node] != node {
            self.parents[node] = self.parents[self.parents[node]];
            node = self.parents[node];
        }
        node
    }

    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.root(one), self.root(other));
        self.parents[one.max(other)] = one.min(other);
    }
}

/// Full names go before initials, and ordinary case before capitals or none.
pub(crate) fn fullness(written: &str) -> (usize, bool) {
    let is_capitalised = written.chars().any(char::is_uppercase) && written.chars().any(char::is_lowercase);
    (fold(written).chars().count(), is_capitalised)
}
