//! The topics that the synthetic sample is written from.

pub(super) struct Subject {
    pub(super) name: &'static str,
    /// Commonest first.
    words: &'static str,
}

/// Queen, honey, core, crust, band and score each belong to two.
pub(super) const SUBJECTS: [Subject; 6] = [
    Subject {
        name: "bees",
        words: "bee hive honey queen nectar pollen colony swarm worker drone wax comb larva flower forager \
            sting brood apiary mite clover pheromone meadow wing antenna jelly orchard keeper smoker propolis pupa",
    },
    Subject {
        name: "chess",
        words: "pawn king queen rook bishop knight opening endgame gambit checkmate board castling score square \
            sacrifice tournament defence attack stalemate blunder fork pin diagonal grandmaster clock tactic \
            promotion opponent blitz zugzwang",
    },
    Subject {
        name: "glaciers",
        words: "ice glacier snow melt core moraine crevasse valley iceberg fjord calving frost crust sediment \
            polar summit thaw avalanche erosion boulder tundra alpine firn slope shelf permafrost ridge serac \
            blizzard ablation",
    },
    Subject {
        name: "stars",
        words: "star galaxy telescope orbit planet core nebula comet gravity supernova spectrum redshift band \
            pulsar quasar eclipse dwarf hydrogen photon cluster moon asteroid halo parallax dust corona \
            luminosity observatory meteor plasma",
    },
    Subject {
        name: "music",
        words: "melody chord rhythm score violin harmony tempo band piano orchestra choir sonata octave fugue \
            cello cadence concert flute timbre drum opera composer soprano quartet trumpet tuning ballad refrain \
            overture lullaby",
    },
    Subject {
        name: "bread",
        words: "dough flour yeast oven crust loaf wheat gluten sourdough crumb salt rye butter honey kneading \
            baker starter grain steam bran baguette sugar mill spelt brioche batter toast sesame barley bagel",
    },
];

impl Subject {
    /// Each word with its probability, which falls with its rank as in real text.
    pub(super) fn words(&self) -> Vec<(&'static str, f32)> {
        let weighted = self.words.split(' ').zip(3..).map(|(word, rank)| (word, 1.0 / rank as f32));
        let total: f32 = weighted.clone().map(|(_, weight)| weight).sum();
        weighted.map(|(word, weight)| (word, weight / total)).collect()
    }
}
