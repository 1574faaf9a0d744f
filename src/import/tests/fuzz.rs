//! Mutates the fixtures at random. For a longer run: `BYLINE_FUZZ=200000 cargo test --lib fuzz`.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::*;

/// What means something to one of the parsers, and letters of two to four bytes to cut at.
const TOKENS: &str = "\"|\"\"|,|;|\t|\n|\r|\n\n|   | |{|}|[|]|(|)|<|>|</|&|&#|\\|\\'|\\H |\\i|\\cite{|$|$$|#|@|@misc{|=|%|:|.|-|/|©|\
    (c) 2019|Copyright|é|…|漢|𝔸|\u{301}|\u{feff}|\u{a0}|\0| and |Jr.|et al.|null|10.|0000-0001-0000-000X|ER  -|TY  - |\nPT |\
    \"data\":[|99999999999999999999";

fn mutate(bytes: &mut Vec<u8>, donor: &[u8], tokens: &[&str], random: &mut Xoshiro256PlusPlus) {
    let mut span = |length: usize| {
        let start = random.random_range(0..=length);
        start..length.min(start + (1 << random.random_range(0..7)))
    };
    let (place, piece) = (span(bytes.len()), span(donor.len()));
    let token = tokens.choose(random).unwrap();
    match random.random_range(0..12) {
        0 => bytes.truncate(place.start),
        1 | 2 => drop(bytes.drain(place)),
        3 => drop(bytes.splice(place, donor[piece].to_vec())),
        4 => bytes.insert(place.start, random.random()),
        5 => drop(bytes.splice(place, token.repeat(random.random_range(1..200)).bytes())),
        _ => drop(bytes.splice(place.start..place.start, token.bytes())),
    }
}

/// Whatever comes in, the report adds up and every record is fit for the corpus.
fn check(bytes: &[u8], cuts_passages: bool) {
    let mut options = ImportOptions::default();
    if cuts_passages {
        options.cut_into_passages(20);
    }
    let Ok(import) = import_within(Limits::DEFAULT, &[("a/b.txt", bytes), ("c.csv", bytes)], options) else {
        return;
    };
    let texts = import.report.total(|file| file.read - file.merged);
    assert!(import.records.len() == texts || cuts_passages && import.records.len() > texts);
    assert!(!import.records.is_empty() || !import.report.problems.is_empty());
    for record in &import.records {
        assert!(!record.id.is_empty() && record.authors.iter().all(|name| !name.written.trim().is_empty()));
    }
    import.records.into_iter().collect::<crate::corpus::Corpus>().lexicon();
}

/// The parts of a zip are mutated before they are packed, or else its checksums would stop every mutation.
#[test]
fn no_mutation_of_a_document_panics() {
    let rounds = std::env::var("BYLINE_FUZZ").map_or(150, |rounds| rounds.parse().unwrap());
    let tokens: Vec<_> =
        TOKENS.split('|').chain(["\u{2063}", "Abstract", "</w:p><w:p>", "<sup>", ") Tj 0 -9 Td ("]).collect();
    for round in 0..rounds {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(round);
        let name = documents::PAPERS[round as usize % documents::PAPERS.len()];
        let mut mutated = |mut bytes: Vec<u8>| {
            let donor = bytes.clone();
            (0..random.random_range(0..6)).for_each(|_| mutate(&mut bytes, &donor, &tokens, &mut random));
            bytes
        };
        let whole = documents::document(name);
        let bytes = match zip::ZipArchive::new(Cursor::new(&whole)) {
            Ok(mut archive) => {
                let unpack = |place: usize| {
                    let (name, mut bytes) =
                        (archive.name_for_index(place).unwrap().unwrap().into_owned(), Vec::new());
                    std::io::copy(&mut archive.by_index(place).unwrap(), &mut bytes).unwrap();
                    (name, mutated(bytes))
                };
                let count = zip::ZipArchive::new(Cursor::new(&whole)).unwrap().len();
                let parts: Vec<_> = (0..count).map(unpack).collect();
                zipped(&parts.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])).collect::<Vec<_>>())
            }
            Err(_) => mutated(whole.clone()),
        };
        let import =
            std::panic::catch_unwind(|| import(name, &bytes)).unwrap_or_else(|_| panic!("round {round}"));
        assert_eq!(import.records.len() + import.report.problems.len(), 1, "round {round}");
    }
}

#[test]
fn no_mutation_of_a_fixture_panics() {
    let rounds = std::env::var("BYLINE_FUZZ").map_or(600, |rounds| rounds.parse().unwrap());
    let mut seeds: Vec<_> = fixtures().into_iter().map(|(_, bytes)| bytes).collect();
    seeds.push(
        r"The $k$-means of \emph{bees} <i>dance</i>. 漢字です。 More words follow here. ".repeat(8).into(),
    );
    let tokens: Vec<_> = TOKENS.split('|').chain(["|"]).collect();
    for round in 0..rounds {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(round);
        let mut bytes = seeds.choose(&mut random).unwrap().clone();
        for _ in 0..random.random_range(1..30) {
            mutate(&mut bytes, seeds.choose(&mut random).unwrap(), &tokens, &mut random);
        }
        // Half stay UTF-8, which one stray byte would turn into another encoding.
        if round % 2 == 0 {
            bytes = String::from_utf8_lossy(&bytes).into_owned().into();
        }
        let outcome = std::panic::catch_unwind(|| check(&bytes, round % 3 == 0));
        assert!(outcome.is_ok(), "round {round}: {}", bytes.escape_ascii());
    }
}
