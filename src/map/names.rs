//! What regions and districts are called: by the terms of their papers, or by the user.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::points::{paper_of, word_of};
use super::regions::AreaNames;
use super::{Key, Map};
use crate::corpus::PaperId;
use crate::error::{Result, ensure};
use crate::math::best;
use crate::workspace::Action;

const LONGEST_NAME: usize = 80;
/// A region is recognised by this many of its terms.
const MARKING_TERMS: usize = 10;
const WORDS_IN_NAME: usize = 3;

/// Each name that the user gave, with the terms of the region that it was given to. Regions change with every
/// model and layout, and a name goes to the one that has most of its terms, if that is half of them.
#[derive(Default, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct RegionNames(BTreeMap<String, Vec<String>>);

impl Map<'_> {
    pub(super) fn area_names(&self) -> &AreaNames {
        let areas = self.regions();
        areas.names.get_or_init(|| {
            let (mut regions, given) = (self.names_of(&areas.regions), self.given_names());
            given.iter().for_each(|(&region, name)| regions[region].clone_from(name));
            AreaNames { regions, districts: self.names_of(&areas.districts), given }
        })
    }

    /// An empty name brings back that of the region's terms.
    pub(crate) fn name_region(&self, region: usize, name: &str) -> Result<Action<RegionNames>> {
        let (name, given) = (name.trim(), &self.area_names().given);
        let mut marks = self.marking_terms();
        ensure!(region < marks.len(), NotFound, "The map has no such region.");
        ensure!(
            name.chars().count() <= LONGEST_NAME,
            Limit,
            "A region's name can have at most {LONGEST_NAME} characters."
        );
        let is_taken = given.iter().any(|(&other, given)| other != region && given == name);
        ensure!(!is_taken, InvalidArgument, "Another region is already called “{name}”.");
        let (mut names, old) = (self.state.region_names.clone(), given.get(&region));
        old.inspect(|&old| _ = names.0.remove(old));
        names.0.extend((!name.is_empty()).then(|| (name.to_owned(), marks.swap_remove(region))));
        let description = match old.filter(|_| name.is_empty()) {
            Some(old) => format!("Took the name “{old}” off its region."),
            None => format!("Named a region “{name}”."),
        };
        Ok(Action::new(description).own((names != self.state.region_names).then_some(names)))
    }

    pub(crate) fn region_names_in_use(&self) -> RegionNames {
        let mut names = self.state.region_names.clone();
        names.0.retain(|name, _| self.area_names().given.values().any(|given| given == name));
        names
    }

    /// A group's papers that pass the filter, ascending.
    pub(crate) fn group_papers(&self, keys: &[Key]) -> Vec<PaperId> {
        let (mut rows, passing) =
            (Vec::from_iter(keys.iter().flat_map(|&key| self.paper_rows(key))), self.passing_papers());
        rows.sort_unstable();
        rows.dedup();
        rows.into_iter().filter(|&row| passing[row]).map(|row| self.basis.papers[row]).collect()
    }

    /// A word has none, and a paper only its own.
    fn paper_rows(&self, key: Key) -> impl Iterator<Item = usize> {
        let is_author = (key as usize) < self.basis.authors.len();
        let rows = if is_author { &self.points.usage.papers_by_author[key as usize] } else { &[][..] };
        rows.iter().map(|&row| row as usize).chain(paper_of(self.basis, key))
    }

    fn names_of(&self, of_point: &[u8]) -> Vec<String> {
        let members = self.points.members(of_point);
        let mut names =
            self.workspace.terms().name_groups(&self.papers_of_areas(&members, &self.passing_papers()));
        for (name, members) in names.iter_mut().zip(&members).filter(|(name, _)| name.is_empty()) {
            *name = self.leading_words(members, WORDS_IN_NAME).join(", ");
        }
        names
    }

    /// For an area that has only words, or no paper that passes the filter.
    fn leading_words(&self, members: &[Key], count: usize) -> Vec<String> {
        let words = self.distinctive_words(members, 4 * count).into_iter();
        let words = words.map(|(word, _)| self.basis.vocabulary.word(word));
        let (subjects, general): (Vec<_>, Vec<_>) =
            words.partition(|word| !self.workspace.terms().is_general(word));
        subjects.into_iter().chain(general).take(count).map(str::to_owned).collect()
    }

    /// A paper belongs to the areas that have most of its authors, and to any that would else have no paper.
    fn papers_of_areas(&self, members: &[Vec<Key>], passing: &[bool]) -> Vec<Vec<PaperId>> {
        let mut most = vec![0; passing.len()];
        let signatures = |members: &Vec<Key>| -> Vec<_> {
            let mut rows: Vec<_> =
                members.iter().flat_map(|&key| self.paper_rows(key)).filter(|&row| passing[row]).collect();
            rows.sort_unstable();
            rows.chunk_by(usize::eq).map(|same| (same[0], same.len())).collect()
        };
        let by_area: Vec<_> = members.iter().map(signatures).collect();
        by_area.iter().flatten().for_each(|&(row, authors)| most[row] = authors.max(most[row]));
        let papers = |all: Vec<(usize, usize)>| {
            let leads = |&(row, authors): &(usize, usize)| authors == most[row];
            let leads_any = all.iter().any(leads);
            all.into_iter()
                .filter(|paper| !leads_any || leads(paper))
                .map(|(row, _)| self.basis.papers[row])
                .collect()
        };
        by_area.into_iter().map(papers).collect()
    }

    /// For each region, whatever the filter.
    fn marking_terms(&self) -> Vec<Vec<String>> {
        let members = self.points.members(&self.regions().regions);
        let papers = self.papers_of_areas(&members, &vec![true; self.basis.papers.len()]);
        let marks = |(members, papers): (&Vec<Key>, Vec<PaperId>)| {
            if members.iter().all(|&key| word_of(self.basis, key).is_some()) {
                return self.leading_words(members, MARKING_TERMS);
            }
            self.workspace
                .terms()
                .distinctive(&papers, MARKING_TERMS)
                .into_iter()
                .map(|found| found.term)
                .collect()
        };
        members.iter().zip(papers).map(marks).collect()
    }

    fn given_names(&self) -> BTreeMap<usize, String> {
        let (mut given, wanted) = (BTreeMap::new(), &self.state.region_names.0);
        let marks = if wanted.is_empty() { Vec::new() } else { self.marking_terms() };
        let claims = wanted.iter().flat_map(|(name, terms)| {
            let overlap = |own: &Vec<String>| own.iter().filter(|term| terms.contains(term)).count() as f32;
            let overlaps = marks.iter().enumerate().map(move |(region, own)| ((region, name), overlap(own)));
            overlaps.filter(|&(_, overlap)| overlap > 0.0 && 2.0 * overlap >= terms.len() as f32)
        });
        for ((region, name), _) in best(claims, usize::MAX) {
            if !given.values().any(|given| given == name) {
                given.entry(region).or_insert_with(|| name.clone());
            }
        }
        given
    }
}
