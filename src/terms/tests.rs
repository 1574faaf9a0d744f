use rand::RngExt;

use super::*;
use crate::corpus::{AuthorId, Corpus, WordSettings};
use crate::job::Job;
use crate::math::seeded;

const TEXTS: [(&str, &str); 4] = [
    (
        "Ada",
        "We propose a view of optimal transport (OT). The cost of OT is low, and optimal transport is fast. \
         Results show it on CIFAR-10. Code is at https://github.com/ada/ot.",
    ),
    (
        "Bo",
        "We propose a test for graph neural networks (GNNs). A graph neural network is deep, and GNNs are wide. \
         Results show it in C++. Code is at github.com/bo/gnn.",
    ),
    (
        "Cy",
        "We propose a bound for k-means. The k-means is old, and $k$-means is plain, as is the mixture of experts, a mixture of experts.",
    ),
    (
        "Di",
        "Results show that Alzheimer's disease is common. In Alzheimer's disease, plan C is a symmetric one.",
    ),
];

/// Eight papers by each author, and any further ones.
fn corpus(further: &[(&str, &str)]) -> Corpus {
    let texts = TEXTS.iter().cycle().take(32).chain(further).enumerate();
    texts
        .map(|(id, (author, text))| Record::new(&id.to_string(), &format!("{text} {id}"), [*author]))
        .collect()
}

fn terms(corpus: &Corpus) -> Terms {
    Terms::find_in(corpus, &WordSettings::default(), &TermSettings::default()).run(|_| {}).unwrap()
}

fn papers(corpus: &Corpus, author: &str) -> Vec<PaperId> {
    let author: AuthorId = corpus.find_author(&author.into()).unwrap();
    corpus.papers_of(author).collect()
}

fn described(terms: &Terms, papers: &[PaperId]) -> Vec<String> {
    let mut names: Vec<_> = terms.distinctive(papers, 10).into_iter().map(|found| found.term).collect();
    names.sort_unstable();
    names
}

#[test]
fn authors_are_described_by_whole_phrases_without_stock_words_or_addresses() {
    let corpus = corpus(&[]);
    let terms = terms(&corpus);
    let of = |author| described(&terms, &papers(&corpus, author));
    assert_eq!(of("Ada"), ["optimal transport"]);
    assert!(matches!(&of("Bo")[..], [only] if only.starts_with("graph neural network")), "{:?}", of("Bo"));
    assert_eq!(
        of("Cy").iter().map(|name| name.replace(' ', "-")).collect::<Vec<_>>(),
        ["k-means", "mixture-of-experts"]
    );
    assert_eq!(of("Di"), ["Alzheimer's disease"]);
    assert!(["propose", "results", "github", "https"].iter().all(|word| terms.is_general(word)));
    assert_eq!(terms.find("github"), None);
}

#[test]
fn plurals_hyphens_and_acronyms_are_one_term() {
    let corpus = corpus(&[("Ed", "The GNN is slow, but a GNN is good.")]);
    let terms = terms(&corpus);
    let term = terms.find("Graph-Neural networks").unwrap();
    assert_eq!([terms.find("gnns"), terms.find("GNN")], [Some(term); 2]);
    assert_eq!(terms.papers_with(term).len(), 9);
    assert!(terms.of_record(&Record::new("new", "On GNNs", [""; 0])).contains(&term));
    assert!(!described(&terms, &papers(&corpus, "Ed")).contains(&terms.name(term).to_owned()));
}

#[test]
fn an_acronym_means_what_its_own_paper_says() {
    let further = [("Ed", "We use object tracking (OT). The OT is fast, and OT is new."); 4];
    let corpus = corpus(&further);
    let terms = terms(&corpus);
    let count = |name| terms.papers_with(terms.find(name).unwrap()).len();
    assert_eq!((count("optimal transport"), count("object tracking")), (8, 4));
}

#[test]
fn other_languages_have_phrases_too() {
    for (language, texts, expected) in [
        (
            "es",
            ["Sobre las redes neuronales: la red neuronal y las redes neuronales.", "La miel, de la miel."],
            "redes neuronales",
        ),
        (
            "fr",
            ["De la théorie des graphes, et la théorie des graphes.", "Le miel, et le miel."],
            "théorie des graphes",
        ),
        ("zh", ["机器学习，机器学习。", "蜂蜜，蜂蜜。"], "机器学习"),
    ] {
        let record = |id: usize| {
            let own = usize::from(id >= 6);
            Record::new(&id.to_string(), &format!("{} {id}", texts[own]), [["Ada", "Bo"][own]])
        };
        let corpus: Corpus = (0..24).map(record).collect();
        let words = WordSettings { stop_lists: vec![language.to_owned()], ..WordSettings::default() };
        let terms = Terms::find_in(&corpus, &words, &TermSettings::default()).run(|_| {}).unwrap();
        assert_eq!(described(&terms, &papers(&corpus, "Ada")), [expected]);
    }
}

#[test]
fn the_user_stops_keeps_and_merges_terms() {
    let corpus = corpus(&[]);
    let settings = TermSettings {
        stopped: vec!["mixtures of expert".into(), "mixture of experts".into()],
        kept: vec!["is common".into()],
        merged: vec![("k-means".into(), "optimal transport".into())],
    };
    let terms = Terms::find_in(&corpus, &WordSettings::default(), &settings).run(|_| {}).unwrap();
    assert_eq!(described(&terms, &papers(&corpus, "Cy")), ["optimal transport"]);
    assert_eq!(described(&terms, &papers(&corpus, "Di")), ["Alzheimer's disease", "is common"]);
    assert_eq!(terms.papers_with(terms.find("k means").unwrap()).len(), 16);
}

#[test]
fn a_search_minds_signs_and_ignores_hyphens() {
    let corpus = corpus(&[("Ed", "CIFAR10 and k means")]);
    let terms = terms(&corpus);
    let count = |phrase| terms.papers_saying(&corpus, phrase).len();
    let phrases = ["C++", "c", "k means", "kmeans", "cifar", "cifar 10", "cifar-100", "asymmetric", "graphs"];
    assert_eq!(phrases.map(count), [8, 16, 9, 8, 9, 9, 0, 0, 8]);
}

#[test]
fn burstiness_is_zero_for_a_word_scattered_at_random() {
    let mut rng = seeded(1, 0);
    for rate in [0.002, 0.01] {
        let mut stress = stress::Stress::default();
        for _ in 0..20_000 {
            let uses = (0..100).filter(|_| rng.random_bool(rate)).count();
            (uses > 0).then(|| stress.add(true, uses > 1));
        }
        assert!(stress.burstiness(20_000, 20_000).abs() < 0.025);
    }
}

#[test]
fn any_text_gives_terms_whose_counts_agree_with_their_papers() {
    let pieces = [
        "(AB)", "a", "Big ", "bees ", "-", "機械", "学", "'s", "++", ". ", "é", "\u{301}", "x@y.z ", " of ",
        "$",
    ];
    for seed in 0..40 {
        let mut rng = seeded(seed, 0);
        let mut text = || -> String { (0..30).map(|_| pieces[rng.random_range(0..pieces.len())]).collect() };
        let corpus: Corpus = (0..seed).map(|id| Record::new(&id.to_string(), &text(), ["Ada"])).collect();
        let (terms, own) = (terms(&corpus), corpus.papers().step_by(2).collect::<Vec<_>>());
        for found in terms.distinctive(&own, 10) {
            let holders = terms.papers_with(terms.find(&found.term).unwrap());
            assert_eq!(
                own.iter().filter(|paper| holders.contains(paper)).count(),
                found.papers,
                "{}",
                found.term
            );
        }
        terms.papers_saying(&corpus, &text());
    }
}

/// Four tales on each of three subjects, with a hero each. `scene` has gaps for the two.
fn tales(scene: &str, subjects: [&str; 3]) -> Corpus {
    let tale = |id: usize| {
        let scene = scene.replace("HERO", ["Eleanor", "Dick", "Milly", "Tom"][id % 4]);
        let text = scene.replace("THING", subjects[id / 4]).repeat(12);
        Record::new(&id.to_string(), &format!("{text} {id}"), [["Ada", "Bo", "Cy"][id / 4]])
    };
    (0..12).map(tale).collect()
}

#[test]
fn a_story_is_not_about_its_characters_but_a_report_is_about_its_people() {
    let subjects = ["ship", "bishop", "school"];
    for scene in [
        "“Is it the THING?” said HERO. “It is, sir!” So HERO had the THING. ",
        "'Is it the THING?' said HERO. 'It is!' So HERO had the THING. ",
        "— Is it the THING, HERO?\n— It is! So HERO had the THING.\n",
    ] {
        let corpus = tales(scene, subjects);
        let terms = terms(&corpus);
        assert_eq!(described(&terms, &papers(&corpus, "Bo")), ["bishop"], "{scene}");
        assert!(terms.find("Eleanor").is_none() && terms.is_barred("eleanor") && !terms.is_barred("ship"));
        assert_eq!(terms.papers_saying(&corpus, "Eleanor").len(), 3);

        let settings = TermSettings { kept: vec!["Eleanor".into()], ..TermSettings::default() };
        let kept = Terms::find_in(&corpus, &WordSettings::default(), &settings).run(|_| {}).unwrap();
        assert!(kept.find("Eleanor").is_some() && !kept.is_barred("eleanor"));
    }
    for report in ["It is the THING. “It is,” said HERO. ", "Is it the THING? It is! So with HERO. "] {
        assert!(terms(&tales(report, subjects)).find("Eleanor").is_some(), "{report}");
    }
}

#[test]
fn a_play_or_transcript_loses_only_its_speakers() {
    let corpus =
        tales("LEAR: Is it THING, Kent?\nKENT: It is! And Lear has THING.\n", ["Iraq", "Medicare", "NATO"]);
    let terms = terms(&corpus);
    assert_eq!(described(&terms, &papers(&corpus, "Bo")), ["Medicare"]);
    assert!(terms.find("Kent").is_none() && terms.is_barred("lear") && !terms.is_barred("iraq"));
}

#[test]
fn passages_are_judged_with_their_text_and_records_without_one_have_no_say() {
    let record = |text: &str, document: Option<&str>| Record {
        document: document.map(str::to_owned),
        ..Record::new("id", text, ["Ada"])
    };
    let mut records = vec![record("So it was. “Is it?” said Tom. ", Some("tale")); 6];
    records.push(record("It rained.", Some("tale")));
    records.extend([record("", None), record("", None), record("It snowed.", None)]);
    let stories = |records: &[Record]| fiction::stories(&Vec::from_iter(records));
    assert_eq!(stories(&records), [[true; 7].as_slice(), &[false; 3]].concat());
    records.push(record(&records[0].text.repeat(6), None));
    assert_eq!(stories(&records)[7..], [false, false, true, true]);
}

#[test]
fn a_german_story_keeps_its_nouns() {
    let scene = "»Ist es das THING?« So war HERO. »Ja!« Und HERO hatte ein THING. ";
    let corpus = tales(scene, ["Schiff", "Kloster", "Pferd"]);
    let words = WordSettings { stop_lists: vec!["de".to_owned()], ..WordSettings::default() };
    let terms = Terms::find_in(&corpus, &words, &TermSettings::default()).run(|_| {}).unwrap();
    assert_eq!(described(&terms, &papers(&corpus, "Bo")), ["Kloster"]);
    assert!(terms.is_barred("eleanor"));
}

#[test]
fn a_phrase_of_many_titles_is_a_subject_only_if_the_texts_use_it() {
    let record = |id: usize| Record {
        title: format!("{} {id}", ["Citation analysis:", "Subject continued:"][id % 2]),
        ..Record::new(&id.to_string(), "We make a citation analysis.", ["Ada"])
    };
    let terms = terms(&(0..40).map(record).collect());
    assert!(terms.is_subject(terms.find("citation analysis").unwrap()));
    assert_eq!(terms.find("subject continued"), None);
}
