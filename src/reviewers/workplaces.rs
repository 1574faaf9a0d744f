//! Where a reviewer works.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::institutions::Institution;
use crate::corpus::Record;

/// How many of a reviewer's newest papers are asked.
const LATEST: usize = 5;

/// The distinct institutions of each paper met so far, since a long list of them is met once for each author.
#[derive(Default)]
pub(super) struct Workplaces<'a>(FxHashMap<*const Record, Vec<Institution<'a>>>);

impl<'a> Workplaces<'a> {
    /// Papers list the affiliations of all their authors together, so unless one is `stated`, it is taken to be
    /// whatever is commonest on the latest of them.
    pub(super) fn of(&mut self, stated: &'a str, mut papers: Vec<&'a Record>) -> Vec<Institution<'a>> {
        if !stated.is_empty() {
            return Institution::all(stated).collect();
        }
        papers.retain(|paper| paper.fields.contains_key("affiliations"));
        papers.sort_by_key(|paper| Reverse(paper.year));
        papers.truncate(LATEST);
        for &paper in &papers {
            self.0.entry(paper).or_insert_with(|| {
                let listed = paper.values("affiliations").filter_map(Institution::new);
                let distinct: BTreeMap<_, _> = listed.map(|one| (one.key.clone(), one)).collect();
                distinct.into_values().collect()
            });
        }
        let mut counted: BTreeMap<&str, (usize, &Institution<'a>)> = BTreeMap::new();
        for institution in papers.into_iter().flat_map(|paper| &self.0[&std::ptr::from_ref(paper)]) {
            counted.entry(&institution.key).or_insert((0, institution)).0 += 1;
        }
        let most = counted.values().map(|&(count, _)| count).max();
        let commonest = counted.into_values().filter(|&(count, _)| Some(count) == most);
        commonest.map(|(_, institution)| institution.clone()).collect()
    }
}
