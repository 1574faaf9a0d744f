//! What speaks for and against two profiles being one person's.

use super::profile::{Bag, Profile};
use super::table::Table;
use crate::corpus::Ragged;
use crate::corpus::identity::Resemblance;
use crate::math::dot;

pub(super) const FEATURES: usize = 31;
pub(super) type Features = [f32; FEATURES];

/// What stands for a value that the records lack. It is below every real one.
const MISSING: f32 = -2.0;

/// Who else a name could be.
#[derive(Clone, Copy, Default)]
pub(super) struct Rivals {
    /// The signatures of the block whose names are compatible with it.
    pub(super) signatures: u32,
    /// The different given names, written out, among those.
    pub(super) given_names: u32,
    /// The profiles that those signatures are in by now.
    pub(super) profiles: u32,
}

pub(super) struct Pair<'a> {
    pub(super) smaller: &'a Profile,
    pub(super) larger: &'a Profile,
    pub(super) resemblance: Resemblance,
    /// Those of the smaller's name, and of the larger's.
    pub(super) rivals: [Rivals; 2],
}

impl Pair<'_> {
    pub(super) fn features(&self, table: &Table) -> Features {
        let Self { smaller, larger, resemblance, rivals } = *self;
        let [form, other_form] = [smaller, larger].map(|profile| &table.forms[profile.form(table) as usize]);
        let fuller = if other_form.full.is_some() { other_form } else { form };
        let [small, large] = [smaller, larger].map(|profile| profile.len() as f32);
        let [blocks, block_rarity, rarest_block] =
            overlap(&smaller.coauthors, &larger.coauthors, &table.by_block, table);
        let [full_names, full_rarity, _] =
            overlap(&smaller.full_coauthors, &larger.full_coauthors, &table.by_full_name, table);
        let [_, known_to_larger, _] = overlap(&smaller.coauthors, &larger.circle, &table.by_block, table);
        let [_, known_to_smaller, _] = overlap(&smaller.circle, &larger.coauthors, &table.by_block, table);
        let per = |value: f32, count: usize| value / count.max(1) as f32;
        let initials =
            |profile: &Profile| per(profile.cosignatures[1] as f32, profile.cosignatures[0] as usize);
        let gap = smaller
            .years
            .zip(larger.years)
            .map(|(a, b)| (a[0] as f32 - b[1] as f32).max(b[0] as f32 - a[1] as f32));
        [
            small,
            large,
            f32::from(resemblance as u8),
            f32::from(form.full.is_none()) + f32::from(other_form.full.is_none()),
            fuller.commonness.into(),
            fuller.variety[0] as f32,
            if fuller.full.is_some() { fuller.variety[1] as f32 } else { MISSING },
            fuller.name.words().map(str::len).sum::<usize>() as f32,
            rivals[0].given_names.max(rivals[1].given_names) as f32,
            rivals[0].profiles as f32,
            (small + large) / rivals[0].signatures.max(1) as f32,
            blocks,
            block_rarity,
            rarest_block,
            per(blocks, smaller.coauthors.len()),
            smaller.coauthors.cosine(&larger.coauthors).unwrap_or(MISSING),
            full_names,
            full_rarity,
            initials(smaller).max(initials(larger)),
            per(known_to_larger, smaller.coauthors.len()),
            per(known_to_smaller, larger.coauthors.len()),
            smaller.cosignatures[0] as f32 / small,
            larger.cosignatures[0] as f32 / large,
            per(larger.coauthors.len() as f32, larger.cosignatures[0] as usize),
            smaller.words.cosine(&larger.words).unwrap_or(MISSING),
            self.subject_cosine(),
            length(larger) / large,
            smaller.venues.cosine(&larger.venues).unwrap_or(MISSING),
            gap.map_or(MISSING, |gap| gap.max(-1.0)),
            fuller.name.given().len() as f32,
            // How many people would bear the name, were given names and surnames paired at random.
            1000.0 * (fuller.variety[0] - 1) as f32 * (fuller.variety[1] - 1) as f32
                / table.forms.len() as f32,
        ]
    }

    fn subject_cosine(&self) -> f32 {
        dot(&self.smaller.subject, &self.larger.subject)
            / (length(self.smaller) * length(self.larger)).max(1e-6)
    }

    /// The most that a join can be sure of by its papers. The trees take a name that is rare in a small corpus for
    /// proof. This never prevents a join, but those with little else behind them come last, and go to the queue.
    pub(super) fn most_log_odds(&self) -> f32 {
        let coauthors = self.smaller.coauthors.cosine(&self.larger.coauthors).unwrap_or(0.0);
        0.5 + 3.0 * self.subject_cosine().max(0.0).powi(2) + 24.0 * coauthors * coauthors
    }

    pub(super) fn shares_coauthor(&self) -> bool {
        self.smaller.coauthors.shared(&self.larger.coauthors).next().is_some()
    }

    pub(super) fn shared_coauthors(&self) -> usize {
        self.smaller.coauthors.shared(&self.larger.coauthors).count()
    }

    /// What affiliations and addresses add to the log odds. The labelled corpora have neither, so these weights
    /// are set and not fitted. A record lists the affiliations of all its authors, and people move.
    pub(super) fn log_odds_by_address(&self) -> f32 {
        let by_affiliation = self.smaller.affiliations.cosine(&self.larger.affiliations);
        let shares_email =
            self.smaller.emails.iter().any(|email| self.larger.emails.binary_search(email).is_ok());
        by_affiliation.map_or(0.0, |cosine| (6.0 * cosine - 1.0).min(3.0)) + 8.0 * f32::from(shares_email)
    }
}

fn length(profile: &Profile) -> f32 {
    dot(&profile.subject, &profile.subject).sqrt()
}

/// How many names two bags share, the sum of their rarities, and the greatest.
fn overlap(one: &Bag, other: &Bag, signatures: &Ragged<u32>, table: &Table) -> [f32; 3] {
    let (mut count, mut sum, mut greatest) = (0, 0, 0);
    for (name, _) in one.shared(other) {
        let signatures = &signatures[name as usize];
        let form = table.form(signatures[0]);
        // In whole bits, less for a name that many people bear.
        let bits = (table.signed.items().len() / signatures.len()).ilog2().min(16) + 4;
        let rarity = bits.saturating_sub(2 * u32::from(form.commonness));
        (count, sum, greatest) = (count + 1, sum + rarity, greatest.max(rarity));
    }
    [count, sum, greatest].map(|value| value as f32)
}
