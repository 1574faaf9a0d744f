//! Decides for each signature which person it is.
//!
//! Signatures with one surname and first initial are joined step by step. Trees that were fitted to labelled
//! corpora judge each join from all that the two sides have by then.

mod block;
mod features;
#[cfg(test)]
mod fit;
mod profile;
mod table;
mod trees;

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use self::block::{Block, Judge, Link};
use self::features::{Pair, Rivals};
use self::profile::Profile;
use self::table::{Details, Table};
use super::evidence::{Papers, evenly};
use super::logistic::sigmoid;
use crate::corpus::identity::{Case, Groups, Resemblance, Work, distant_variants, is_misread};
use crate::corpus::{Basis, Corpus, Ragged};
use crate::error::Result;
use crate::job::{Pace, Script, Task};
use crate::math::best;

const STAGE: &str = "Telling people apart";
/// How many blocks go to a worker at a time.
const BATCH: usize = 16;
const MOST_CASES: usize = 2000;
/// A case is worth a look if what was decided has this chance of being wrong.
const LEAST_DOUBT: f32 = 0.25;
/// The log odds of a name's papers that have nothing else in common. A rare name is doubted only below them.
const UNRELATED: f32 = 0.6;
/// Someone with this many of a full name's papers, and this share of them, also gets its lone ones.
const MAIN_BEARER: (usize, f32) = (3, 2.0 / 3.0);
/// A surname is rare if at most so many given names go with it.
const RARE_SURNAME: u32 = 3;
const WORDS_SHOWN: usize = 5;
/// Names of different blocks are compared by this many signatures of each.
const SIGNATURES_COMPARED: usize = 24;

#[derive(Serialize, Deserialize)]
pub(crate) struct GroupingTask {
    works: Vec<Work>,
    names: Vec<String>,
    details: Vec<Details>,
    /// `None` if no paper has a usable word.
    papers: Option<Papers>,
    /// Comes back with the result.
    revision: u32,
}

impl GroupingTask {
    pub(crate) fn new(corpus: &Corpus, basis: Option<&Basis>) -> Self {
        let (works, names) = corpus.signed_works();
        let details = |work: &Work| {
            let paper = work.papers[0];
            Details::new(corpus.record(paper), basis.and_then(|basis| basis.paper_row(paper)))
        };
        let (details, papers) =
            (works.iter().map(details).collect(), basis.map(|basis| Papers::new(corpus, basis)));
        Self { works, names, details, papers, revision: corpus.revision() }
    }

    async fn table(&mut self, pace: &Pace) -> Table {
        let texts = match &self.papers {
            Some(papers) => Some(papers.evidence(&pace.part(0.0..0.9)).await.0),
            None => None,
        };
        let details = std::mem::take(&mut self.details);
        Table::new(&self.works, &self.names, details, texts.as_ref(), &pace.part(0.9..1.0)).await
    }

    async fn run(mut self, pace: Pace) -> Result<Groups> {
        let table = self.table(&pace.part(0.0..0.25)).await;
        let mut judge = |pair: &Pair<'_>| log_odds(&table, pair);
        let mut found = Found::default();
        let blocks = table.blocks();
        found.add_blocks(&table, &blocks, &mut judge, &pace.part(0.25..0.9)).await;
        found.add_variants(&table, &pace.part(0.9..1.0)).await;

        let locate =
            |signature: u32| [table.work_of[signature as usize], table.signature(signature).position];
        let ranked = found.cases.iter().map(|case| case.consequence).enumerate();
        let case = |(place, _): (usize, f32)| {
            let Uncertain { case, words, .. } = &found.cases[place];
            let word = |&word| Some(self.papers.as_ref()?.basis.vocabulary.word(word).to_owned());
            Case { shared_words: words.iter().filter_map(word).collect(), ..case.map(locate) }
        };
        Ok(Groups {
            revision: self.revision,
            cases: best(ranked, MOST_CASES).into_iter().map(case).collect(),
            people: found.people.rows().map(|person| person.iter().copied().map(locate)).collect(),
            works: self.works.iter().map(|work| work.papers.iter().copied()).collect(),
        })
    }
}

impl Task for GroupingTask {
    type Job = Script<Groups>;

    fn start(self) -> Result<Self::Job> {
        Ok(Script::new(|pace| self.run(pace)))
    }
}

fn log_odds(table: &Table, pair: &Pair<'_>) -> f32 {
    let can_join = match pair.resemblance {
        Resemblance::Same => true,
        // Without co-authors, nothing tells "George Bush" from "George W. Bush", so the user is asked.
        Resemblance::MiddleName | Resemblance::Initials => table.has_coauthors,
        // The trees have seen few of these.
        _ => pair.shares_coauthor(),
    };
    let mut by_papers = trees::FITTED.log_odds(&pair.features(table));
    // With a rare name, one paper that shares little is not worth a question.
    let is_lone = pair.smaller.len() == 1 && table.forms[pair.larger.form(table) as usize].commonness < 2;
    by_papers = by_papers.min(pair.most_log_odds() + f32::from(is_lone));
    (if can_join { by_papers } else { by_papers.min(0.0) }) + pair.log_odds_by_address()
}

#[derive(Default, Serialize, Deserialize)]
struct Found {
    /// Each person's signatures.
    people: Ragged<u32>,
    cases: Vec<Uncertain>,
}

#[derive(Serialize, Deserialize)]
struct Uncertain {
    case: Case<u32>,
    words: Vec<u32>,
    /// About how many papers are expected to be with the wrong person.
    consequence: f32,
}

impl Found {
    async fn add_blocks(
        &mut self,
        table: &Table,
        blocks: &[Vec<Vec<u32>>],
        judge: &mut Judge<'_>,
        pace: &Pace,
    ) {
        let size = |batch: &[Vec<Vec<u32>>]| batch.iter().flatten().map(Vec::len).sum::<usize>();
        let (mut own, mut done, total) = (Vec::new(), 0, size(blocks));
        for (number, batch) in blocks.chunks(BATCH).enumerate() {
            if pace.is_own(number) {
                let mut found = Self::default();
                for sets in batch {
                    found.add_block(table, sets, judge, &pace.nth_of(done, total)).await;
                }
                own.push((number, found));
                pace.pause(STAGE, done, total).await;
            }
            done += size(batch);
        }
        for Self { people, cases } in pace.gather(own).await {
            people.rows().for_each(|person| self.people.push(person.iter().copied()));
            self.cases.extend(cases);
        }
    }

    async fn add_block(&mut self, table: &Table, sets: &[Vec<u32>], judge: &mut Judge<'_>, pace: &Pace) {
        if sets.len() < 2 {
            return sets.iter().for_each(|set| self.people.push(set.iter().copied()));
        }
        let mut block = Block::new(table, sets);
        block.cluster(judge, pace).await;
        self.note_near_joins(&block);
        keep_names_whole(table, &mut block, judge);
        for (place, profile) in block.live() {
            self.people.push(profile.signatures.iter().copied());
            if let Some((_, joined)) = &block.weakest[place] {
                self.note_weak_join(table, &block, profile, joined, judge);
            }
        }
    }

    /// Each profile's best link, where that was too weak.
    fn note_near_joins(&mut self, block: &Block<'_>) {
        let mut is_noted = vec![false; block.profiles.len()];
        for link in block.links.iter().filter(|link| !std::mem::replace(&mut is_noted[link.smaller], true)) {
            if let Some(pair) = block.pair(block.profile(link.larger), block.profile(link.smaller)) {
                self.note(&pair, link.log_odds, false);
            }
        }
    }

    /// Judges a join again, now that the rest of the person's papers are known.
    fn note_weak_join(
        &mut self,
        table: &Table,
        block: &Block<'_>,
        whole: &Profile,
        joined: &[u32],
        judge: &mut Judge<'_>,
    ) {
        let joined = std::collections::BTreeSet::from_iter(joined);
        let (one, other): (Vec<u32>, Vec<u32>) =
            whole.signatures.iter().partition(|signature| joined.contains(signature));
        let [one, other] = [one, other].map(|signatures| Profile::new(table, &signatures));
        let Some(pair) = block.pair(&one, &other) else { return };
        let log_odds = judge(&pair);
        // One paper that stands apart is a matter for the audit of bylines.
        let is_worth_asking = !is_kept_whole(table, pair.larger.form(table))
            || pair.smaller.len() > 1
                && log_odds < UNRELATED
                && pair.shared_coauthors() <= 1
                && (table.has_coauthors || table.form(whole.signatures[0]).commonness > 0);
        if is_worth_asking {
            self.note(&pair, log_odds, true);
        }
    }

    /// Names of different blocks are never joined unasked.
    async fn add_variants(&mut self, table: &Table, pace: &Pace) {
        let mut bearers = vec![&[][..]; table.forms.len()];
        let people = std::mem::take(&mut self.people);
        for person in people.rows() {
            for &signature in person {
                let bearer = &mut bearers[table.signature(signature).name as usize];
                *bearer = std::cmp::max_by_key(*bearer, person, |person| person.len());
            }
        }
        let forms: Vec<_> = table.forms.iter().zip(bearers).filter(|(form, _)| !form.is_numbered).collect();
        let pairs = distant_variants(&forms.iter().map(|(form, _)| &form.name).collect::<Vec<_>>());
        for (done, &(places, resemblance)) in pairs.iter().enumerate() {
            let mut bearers = places.map(|place| forms[place as usize].1);
            bearers.sort_by_key(|person| person.len());
            let [smaller, larger] = bearers
                .map(|person| Profile::new(table, &Vec::from_iter(evenly(person, SIGNATURES_COMPARED))));
            if !smaller.is_apart_from(&larger) {
                let rivals =
                    Rivals { signatures: (smaller.len() + larger.len()) as u32, given_names: 1, profiles: 2 };
                let pair = Pair {
                    smaller: &smaller,
                    larger: &larger,
                    resemblance: Resemblance::MiddleName,
                    rivals: [rivals; 2],
                };
                // The trees know only closer names, and would take a rare name alone for proof.
                let [one, other] = places.map(|place| &forms[place as usize].0.name);
                let penalty = match resemblance {
                    Resemblance::Same => 0.0,
                    // What a scanner makes of a name is seldom someone else's.
                    Resemblance::Misspelling if is_misread(one, other) => 2.0,
                    Resemblance::Misspelling if !pair.shares_coauthor() => 5.5,
                    _ if !pair.shares_coauthor() => 4.5,
                    _ => 2.0,
                };
                let log_odds = trees::FITTED.log_odds(&pair.features(table)).min(5.0) - penalty;
                self.note(&Pair { resemblance, ..pair }, log_odds, false);
            }
            if done % 64 == 0 {
                pace.pause("Comparing similar names", done, pairs.len()).await;
            }
        }
        self.people = people;
    }

    fn note(&mut self, pair: &Pair<'_>, log_odds: f32, is_joined: bool) {
        let chance = sigmoid(log_odds.into()) as f32;
        let doubt = if is_joined { 1.0 - chance } else { chance };
        if doubt < LEAST_DOUBT {
            return;
        }
        let Pair { smaller, larger, resemblance, .. } = *pair;
        let shared = smaller.words.shared(&larger.words).map(|(word, product)| (word, product as f32));
        let [small, large] = [smaller, larger].map(|profile| profile.len() as f32);
        self.cases.push(Uncertain {
            case: Case {
                larger: larger.signatures[0],
                smaller: smaller.signatures[..if is_joined { smaller.len() } else { 1 }].to_vec(),
                is_joined,
                chance,
                resemblance,
                shared_words: Vec::new(),
            },
            words: best(shared, WORDS_SHOWN).into_iter().map(|(word, _)| word).collect(),
            consequence: doubt * small * large / (small + large),
        });
    }
}

/// Whether a name is never split unasked: nothing suggests that it is common, or no co-authors can tell.
fn is_kept_whole(table: &Table, form: u32) -> bool {
    let form = &table.forms[form as usize];
    let has_rare_surname = form.commonness == 0 && form.variety[0] <= RARE_SURNAME;
    !table.has_coauthors || form.full.is_some() && (has_rare_surname || form.name.has_middle_initial())
}

/// Joins again what only a lack of evidence has kept apart. The queue asks about the doubtful ones.
fn keep_names_whole(table: &Table, block: &mut Block<'_>, judge: &mut Judge<'_>) {
    let written = |profile: &Profile| {
        let own = profile.signatures.iter().map(|&signature| table.signature(signature));
        own.filter(|signed| signed.name == profile.form(table)).map(|signed| signed.as_written).min()
    };
    let mut bearers: Vec<_> =
        block.live().map(|(place, profile)| (written(profile), Reverse(profile.len()), place)).collect();
    bearers.sort_unstable();
    for group in bearers.chunk_by(|a, b| a.0 == b.0) {
        let (_, Reverse(most), first) = group[0];
        let all: usize = group.iter().map(|(_, Reverse(papers), _)| papers).sum();
        let has_main_bearer = most >= MAIN_BEARER.0 && most as f32 >= MAIN_BEARER.1 * all as f32;
        for &(_, Reverse(papers), place) in &group[1..] {
            let profile = block.profile(place);
            let form = &table.forms[profile.form(table) as usize];
            let is_alone = profile.cosignatures[0] == 0 && form.commonness < 3;
            let stays = is_kept_whole(table, profile.form(table))
                || form.full.is_some() && papers == 1 && (has_main_bearer || is_alone);
            if stays && let Some(link) = block.link(first, place, judge) {
                block.join(Link { smaller: place, larger: first, ..link });
            }
        }
    }
}
