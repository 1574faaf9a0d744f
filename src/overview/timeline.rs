//! The years of a corpus, joined into periods that are large enough for a share to mean something.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::{Overview, tally};
use crate::corpus::PaperId;

/// A year with fewer papers joins the next, unless that would leave a small corpus under four periods.
const FEWEST_PAPERS: usize = 25;

/// Both ends count. A missing one is open.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize, Tsify)]
pub(crate) struct Years {
    #[serde(default)]
    pub(crate) from: Option<i32>,
    #[serde(default)]
    pub(crate) to: Option<i32>,
}

impl Years {
    /// A paper without a year is admitted only where both ends are open.
    pub(super) fn admit(self, year: Option<i32>) -> bool {
        self.from.is_none_or(|from| year >= Some(from))
            && self.to.is_none_or(|to| year.is_some_and(|year| year <= to))
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Tsify)]
pub(crate) struct Period {
    pub(super) from: i32,
    pub(super) to: i32,
    pub(super) papers: usize,
}

impl Period {
    pub(super) fn joined(periods: &[Self]) -> Option<Self> {
        let papers = periods.iter().map(|period| period.papers).sum();
        Some(Self { from: periods.first()?.from, to: periods.last()?.to, papers })
    }
}

/// Periods that do not overlap, the earliest first.
pub(super) struct Timeline {
    pub(super) periods: Vec<Period>,
    /// For each paper id.
    period_of: Vec<Option<u32>>,
}

impl Timeline {
    pub(super) fn period_of(&self, paper: PaperId) -> Option<usize> {
        self.period_of[paper.0 as usize].map(|period| period as usize)
    }

    /// How many of some works fall into each period.
    pub(super) fn counts(&self, works: &[PaperId]) -> Vec<usize> {
        let mut counts = vec![0; self.periods.len()];
        works.iter().filter_map(|&work| self.period_of(work)).for_each(|period| counts[period] += 1);
        counts
    }
}

/// Joins years until each period has enough papers. What is left over goes to the last.
pub(super) fn joined_years(years: &[Period], fewest_papers: usize) -> Vec<Period> {
    let mut periods: Vec<Period> = Vec::new();
    let mut left: usize = years.iter().map(|year| year.papers).sum();
    for year in years {
        match periods.last_mut() {
            Some(last) if last.papers.min(left) < fewest_papers => {
                (last.to, last.papers) = (year.to, last.papers + year.papers)
            }
            _ => periods.push(*year),
        }
        left -= year.papers;
    }
    periods
}

impl Overview<'_> {
    /// A period for each year that has any of these works.
    pub(super) fn by_year(&self, works: &[PaperId], within: Years) -> Vec<Period> {
        let years = works.iter().filter_map(|&work| self.year(work));
        let mut years = tally(years.filter(|&year| within.admit(Some(year))));
        years.sort_unstable();
        years.into_iter().map(|(year, papers)| Period { from: year, to: year, papers }).collect()
    }

    pub(super) fn timeline(&self, within: Years) -> Timeline {
        let years = self.by_year(&self.works, within);
        let papers = Period::joined(&years).map_or(0, |all| all.papers);
        self.timeline_of(joined_years(&years, FEWEST_PAPERS.min(papers / 8)))
    }

    pub(super) fn timeline_of(&self, periods: Vec<Period>) -> Timeline {
        let mut period_of = vec![None; self.work_of.len()];
        for paper in self.corpus.papers() {
            period_of[paper.0 as usize] = self.year(paper).and_then(|year| {
                let place = periods.partition_point(|period| period.to < year);
                (periods.get(place)?.from <= year).then_some(place as u32)
            });
        }
        Timeline { periods, period_of }
    }
}
