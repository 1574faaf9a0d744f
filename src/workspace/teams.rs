//! The teams of the co-authorship network. They follow from the bylines, so no training is needed.

use std::cmp::Reverse;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::Workspace;
use crate::corpus::{AuthorId, Corpus, PaperId, Ragged};
use crate::models::communities::{LONGEST_BYLINE, Network};

/// Modularity's communities grow with the network. A resolution of the network's signatures over this number
/// keeps them at the size of research groups, whatever the size of the corpus.
const SIGNATURES_PER_RESOLUTION: f64 = 1000.0;

/// How large teams are.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Grain {
    Fine,
    #[default]
    Usual,
    /// Plain modularity.
    Coarse,
}

pub(super) type TeamsByGrain = [OnceLock<Arc<Teams>>; 3];

/// Numbered from 0, those with most papers first. Someone without a co-author is in none.
pub(crate) struct Teams {
    /// Those with most papers first.
    pub(crate) members: Ragged<AuthorId>,
    /// The papers on which no other team has more authors.
    pub(crate) papers: Ragged<PaperId>,
    of_author: Vec<Option<u32>>,
}

impl Teams {
    /// `resolution` is told the number of signatures on joint papers.
    pub(crate) fn new(corpus: &Corpus, resolution: impl FnOnce(f64) -> f64) -> Self {
        let author_count = corpus.authors().map(|author| author.0 as usize + 1).max().unwrap_or(0);
        let works: Vec<PaperId> = corpus.works().collect();
        let byline = |&paper: &PaperId| corpus.byline(paper).iter().map(|author| author.0).collect();
        let network = Network::new(author_count, works.iter().map(byline));
        let community = network.communities(resolution(network.total_strength()));

        let members = corpus.authors().map(|author| (community[author.0 as usize], author.0));
        let members = Ragged::grouped(author_count, members.collect::<Vec<_>>().into_iter());
        let mut owners = Vec::new();
        for paper in works.into_iter().filter(|&paper| corpus.byline(paper).len() <= LONGEST_BYLINE) {
            let mut present: Vec<u32> = byline(&paper).iter().map(|&id| community[id as usize]).collect();
            present.sort_unstable();
            let runs = present.chunk_by(u32::eq);
            let most = runs.clone().map(<[u32]>::len).max();
            owners.extend(runs.filter(|run| Some(run.len()) == most).map(|run| (run[0], paper.0)));
        }
        let papers = Ragged::grouped(author_count, owners.into_iter());

        let mut order: Vec<usize> = (0..author_count).filter(|&team| members[team].len() > 1).collect();
        order.sort_by_key(|&team| Reverse((papers[team].len(), members[team].len())));
        let mut teams = Self {
            members: Ragged::default(),
            papers: Ragged::default(),
            of_author: vec![None; author_count],
        };
        for (number, team) in (0..).zip(order) {
            let mut members = Vec::from_iter(members[team].iter().copied().map(AuthorId));
            members.sort_by_key(|&author| Reverse(corpus.papers_of(author).len()));
            members.iter().for_each(|author| teams.of_author[author.0 as usize] = Some(number));
            teams.members.push(members);
            teams.papers.push(papers[team].iter().copied().map(PaperId));
        }
        teams
    }

    fn at(corpus: &Corpus, grain: Grain) -> Self {
        let usual = |signatures: f64| (signatures / SIGNATURES_PER_RESOLUTION).max(1.0);
        Self::new(corpus, |signatures| match grain {
            Grain::Fine => 4.0 * usual(signatures),
            Grain::Usual => usual(signatures),
            Grain::Coarse => 1.0,
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.members.len()
    }

    pub(crate) fn of(&self, author: AuthorId) -> Option<u32> {
        self.of_author.get(author.0 as usize).copied().flatten()
    }

    /// Its two leading members.
    pub(crate) fn name(&self, corpus: &Corpus, team: u32) -> String {
        let members = &self.members[team as usize];
        let [first, second] = [0, 1].map(|place| corpus.author_name(members[place]));
        if members.len() == 2 {
            format!("{first} and {second}")
        } else {
            format!("{first}, {second} and others")
        }
    }
}

impl Workspace {
    pub(crate) fn teams(&self, grain: Grain) -> &Teams {
        self.teams[grain as usize].get_or_init(|| Teams::at(&self.corpus, grain).into())
    }
}
