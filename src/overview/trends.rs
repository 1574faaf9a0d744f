//! Terms and topics whose share of the papers rises or falls by more than chance.

use std::ops::Range;

use serde::Serialize;
use tsify::Tsify;

use super::Overview;
use super::selection::Subject;
use super::timeline::{Period, Timeline, Years};
use crate::corpus::PaperId;
use crate::error::{Result, ensure, error};
use crate::terms::TermId;

/// The expected share of false ones among the trends found (Benjamini and Hochberg).
const FALSE_DISCOVERY_RATE: f64 = 0.01;
const FEWEST_PAPERS: usize = 5;
/// "Before" and "after" are the first and the last periods that hold this share of the papers.
const END_SHARE: f64 = 0.1;
/// A share must change by this factor. In a large corpus, changes that nobody would notice are beyond chance.
const SMALLEST_CHANGE: f64 = 1.25;
const LISTED_EACH_WAY: usize = 100;

/// A term or topic whose share of the papers has changed by more than chance.
#[derive(Debug, Clone, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Trend {
    pub name: String,
    pub(crate) subject: Subject,
    /// Otherwise it is falling.
    pub is_rising: bool,
    /// The papers that hold it, in the years that were looked at.
    pub papers: usize,
    /// Its share of the papers at the start of those years.
    pub before: f64,
    /// Its share at their end.
    pub after: f64,
    /// The likelihood-ratio statistic of the change.
    pub evidence: f64,
    /// Its papers in each period.
    pub(crate) counts: Vec<usize>,
}

#[derive(Serialize, Tsify)]
pub(crate) struct Trends {
    periods: Vec<Period>,
    before: Period,
    after: Period,
    /// The strongest first.
    pub(crate) trends: Vec<Trend>,
}

/// The papers that hold each of some phrases.
#[derive(Serialize, Tsify)]
pub(crate) struct PhraseCounts {
    periods: Vec<Period>,
    /// For each phrase, a count for each period.
    pub(super) counts: Vec<Vec<usize>>,
}

impl Overview<'_> {
    pub(crate) fn trends(&self, within: Years) -> Result<Trends> {
        self.check_years()?;
        self.trends_along(self.timeline(within))
    }

    /// The periods may come in either order. "Rising" always means more in the later one.
    pub(crate) fn compare_periods(&self, periods: [Years; 2]) -> Result<Trends> {
        self.check_years()?;
        let periods = periods.map(|years| Period::joined(&self.by_year(&self.works, years)));
        let [Some(one), Some(other)] = periods else {
            return Err(error!(TooLittleData, "One of the two periods has no papers."));
        };
        let [earlier, later] = if one.from <= other.from { [one, other] } else { [other, one] };
        ensure!(earlier.to < later.from, InvalidArgument, "The two periods overlap.");
        self.trends_along(self.timeline_of(vec![earlier, later]))
    }

    pub(crate) fn phrase_counts(&self, phrases: &[String], within: Years) -> Result<PhraseCounts> {
        self.check_years()?;
        let timeline = self.timeline(within);
        let counts = |phrase: &String| timeline.counts(&self.works_among(self.papers_saying(phrase)));
        Ok(PhraseCounts { counts: phrases.iter().map(counts).collect(), periods: timeline.periods })
    }

    fn check_years(&self) -> Result<()> {
        let has_years = self.span(&self.works).is_some();
        ensure!(has_years, TooLittleData, "These papers have no years, so nothing can be said about change.");
        Ok(())
    }

    fn trends_along(&self, timeline: Timeline) -> Result<Trends> {
        ensure!(
            timeline.periods.len() > 1,
            TooLittleData,
            "Nearly all of these papers are of one year, so nothing can be said about change."
        );
        let terms = self.terms();
        let mut lengths = vec![0.0; timeline.periods.len()];
        for paper in self.corpus.papers() {
            timeline
                .period_of(paper)
                .inspect(|&period| lengths[period] += terms.of_paper(paper).len() as f64);
        }
        let test = TrendTest::new(&timeline.periods, &lengths);
        let counts = |papers: &[PaperId]| timeline.counts(&self.works_among(papers.iter().copied()));

        let candidates = (0..terms.len() as u32)
            .map(TermId)
            .filter(|&term| terms.papers_with(term).len() >= FEWEST_PAPERS && terms.is_subject(term));
        let found = discoveries(
            candidates.filter_map(|term| Some((term, test.of_term(&counts(terms.papers_with(term)))?))),
        );
        let mut trends = Vec::new();
        for sign in [1.0, -1.0] {
            let one_way = found.iter().map(|&(term, evidence)| (term, (sign * evidence) as f32));
            let one_way = one_way.filter(|&(_, evidence)| evidence > 0.0).collect();
            for (term, evidence) in terms.without_repeats(one_way, LISTED_EACH_WAY) {
                let (name, counts) = (terms.name(term).to_owned(), counts(terms.papers_with(term)));
                trends.push(test.trend(
                    name.clone(),
                    Subject::Term(name),
                    counts,
                    sign * f64::from(evidence),
                ));
            }
        }
        let topics = self.topics().into_iter().zip(0..).filter_map(|((name, papers), topic)| {
            let counts = counts(&papers);
            test.of_share(&counts).map(|evidence| ((name, topic, counts), evidence))
        });
        for ((name, topic, counts), evidence) in discoveries(topics) {
            trends.push(test.trend(name, Subject::Topic(topic), counts, evidence));
        }
        trends.sort_by(|a, b| b.evidence.total_cmp(&a.evidence));
        let [before, after] =
            test.ends.map(|end| Period::joined(&timeline.periods[end]).expect("an end has a period"));
        Ok(Trends { periods: timeline.periods, before, after, trends })
    }
}

/// Gives a likelihood-ratio statistic that is positive for a rise, negative for a fall, and 0 for no clear change.
struct TrendTest {
    /// For each period, the share of the papers that come before its middle. A mistyped year then weighs little.
    times: Vec<f64>,
    papers: Vec<f64>,
    /// For each period, the terms in all its papers.
    lengths: Vec<f64>,
    ends: [Range<usize>; 2],
}

impl TrendTest {
    fn new(periods: &[Period], lengths: &[f64]) -> Self {
        let papers: Vec<f64> = periods.iter().map(|period| period.papers as f64).collect();
        let (total, count) = (papers.iter().sum::<f64>(), papers.len());
        let before = |period: usize| papers[..period].iter().sum::<f64>() / total;
        let early = (1..count).find(|&end| before(end) >= END_SHARE).unwrap_or(count - 1);
        let late = (early..count).rfind(|&start| 1.0 - before(start) >= END_SHARE).unwrap_or(early);
        let times = (0..count).map(|period| (before(period) + before(period + 1)) / 2.0).collect();
        Self { times, papers, lengths: lengths.to_vec(), ends: [0..early, late..count] }
    }

    fn end_shares(&self, counts: &[usize]) -> [f64; 2] {
        self.ends.clone().map(|end| {
            counts[end.clone()].iter().sum::<usize>() as f64 / self.papers[end].iter().sum::<f64>()
        })
    }

    /// `None` where there are too few papers to test.
    fn of_share(&self, counts: &[usize]) -> Option<f64> {
        (counts.iter().sum::<usize>() >= FEWEST_PAPERS).then(|| {
            let ([before, after], evidence) = (self.end_shares(counts), self.evidence(counts, &self.papers));
            let (low, high) = if evidence > 0.0 { (before, after) } else { (after, before) };
            if high > SMALLEST_CHANGE * low { evidence } else { 0.0 }
        })
    }

    /// Where texts grow longer, every term is in more of them. So it must also change among the terms used.
    fn of_term(&self, counts: &[usize]) -> Option<f64> {
        let by_papers = self.of_share(counts)?;
        let by_length = if by_papers == 0.0 { 0.0 } else { self.evidence(counts, &self.lengths) };
        Some(if by_papers * by_length > 0.0 {
            by_papers.abs().min(by_length.abs()).copysign(by_papers)
        } else {
            0.0
        })
    }

    /// Poisson counts whose rate for each unit of exposure is e^(slope · time), against a slope of 0.
    fn evidence(&self, counts: &[usize], exposures: &[f64]) -> f64 {
        let total = counts.iter().sum::<usize>() as f64;
        let mean_time = counts.iter().zip(&self.times).map(|(&n, time)| n as f64 * time).sum::<f64>() / total;
        let moments = |slope: f64| {
            self.times.iter().zip(exposures).fold([0.0; 3], |[mass, first, second], (time, exposure)| {
                let offset = time - mean_time;
                let weight = exposure * libm::exp(slope * offset);
                [mass + weight, first + weight * offset, second + weight * offset * offset]
            })
        };
        // The likelihood is highest where the mass, which is convex in the slope, is least: Newton's method.
        let (mut slope, flat) = (0.0, moments(0.0));
        let mut now = flat;
        for _ in 0..30 {
            slope -= now[1] / now[2].max(f64::MIN_POSITIVE);
            let mass = std::mem::replace(&mut now, moments(slope))[0];
            if (mass - now[0]).abs() < 1e-7 * mass {
                break;
            }
        }
        (2.0 * total * libm::log(flat[0] / now[0])).max(0.0).copysign(slope)
    }

    fn trend(&self, name: String, subject: Subject, counts: Vec<usize>, evidence: f64) -> Trend {
        let ([before, after], papers) = (self.end_shares(&counts), counts.iter().sum());
        Trend {
            name,
            subject,
            is_rising: evidence > 0.0,
            papers,
            before,
            after,
            evidence: evidence.abs(),
            counts,
        }
    }
}

/// Of all that was tested, what is left once the number of tests is allowed for.
fn discoveries<T>(tested: impl Iterator<Item = (T, f64)>) -> Vec<(T, f64)> {
    let mut tested: Vec<_> = tested.collect();
    tested.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    let passes = |&kept: &usize| {
        let p_value = libm::erfc((tested[kept - 1].1.abs() / 2.0).sqrt());
        p_value <= FALSE_DISCOVERY_RATE * kept as f64 / tested.len() as f64
    };
    tested.truncate((1..=tested.len()).rfind(passes).unwrap_or(0));
    tested
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn for_two_periods_the_evidence_is_that_of_the_g_test() {
        let periods =
            [(2000, 300), (2001, 700)].map(|(year, papers)| Period { from: year, to: year, papers });
        let test = TrendTest::new(&periods, &[1.0, 1.0]);
        for [early, late] in [[3, 40], [25, 10], [0, 30], [12, 0]] {
            let total = (early + late) as f64;
            let part = |n: usize, share: f64| {
                if n == 0 { 0.0 } else { n as f64 * (n as f64 / (share * total)).ln() }
            };
            let sign = if 7 * early < 3 * late { 1.0 } else { -1.0 };
            let expected = sign * 2.0 * (part(early, 0.3) + part(late, 0.7));
            assert!((test.of_share(&[early, late]).unwrap() - expected).abs() < 1e-3);
        }
    }
}
