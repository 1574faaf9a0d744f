use super::authorship::{Criterion, shortlist, who_wrote};
use super::interests::{newcomer, what_to_read, whom_to_meet};
use super::new_papers::reading_task;
use super::phrase::who_works_on;
use super::*;
use crate::corpus::AuthorId;
use crate::job::{Job, Task};
use crate::project::share::Sharing;
use crate::{Caveat, Model, Project, Scorer, Verdict};

const BEES: &str = "bees gather nectar pollen honey queen swarm larvae colony drones wax hive";
const ICE: &str =
    "glacier moraine crevasse meltwater firn calving snowfall ablation fjord serac tundra ridge";

fn unsigned(text: &str) -> Record {
    Record::new("asked", text, [""; 0])
}

/// Ada and Bo write on bees together, Cy on bees alone, and Di on ice.
fn project() -> Project {
    let paper = |number: usize| {
        let (subject, byline) = [(BEES, &["Ada", "Bo"][..]), (BEES, &["Cy"]), (ICE, &["Di"])][number % 3];
        let words: Vec<_> = subject.split(' ').cycle().skip(number).take(7).collect();
        Record::new(
            &format!("p{number}"),
            &format!("note{number} on the {}", words.join(" ")),
            byline.iter().copied(),
        )
    };
    let mut project = Project::default();
    project.add_records((0..15).map(paper).chain([unsigned(ICE)]).collect());
    project.train(&[Model::Match], |_| {}).unwrap();
    project
}

fn id(project: &Project, name: &str) -> AuthorId {
    project.corpus().find_author(&name.into()).unwrap()
}

#[test]
fn a_text_goes_to_its_subjects_author_with_the_words_behind_it() {
    let answer = who_wrote(&project().workspace, &unsigned(ICE), Criterion::Subject).unwrap();
    let best = &answer.reasons[0];
    assert_eq!((best.author.name.as_str(), best.papers.len(), answer.shortlist.caveat), ("Di", 3, None));
    let mut words: Vec<_> = best.words.iter().flat_map(|term| term.split(' ')).collect();
    let count = words.len();
    words.sort_unstable();
    words.dedup();
    assert!(count > 3 && words.len() == count && words.iter().all(|word| ICE.contains(word)));
    let chances: Vec<_> = answer.shortlist.candidates.iter().map(|author| author.chance.unwrap()).collect();
    assert!(chances[0] > 0.5 && chances[1] < 0.2, "{chances:?}");
}

#[test]
fn doubtful_texts_say_why() {
    let project = project();
    let answer = |text: &str, criterion| shortlist(&project.workspace, &unsigned(text), criterion).unwrap();
    let caveat = |text: &str, criterion| answer(text, criterion).caveat;
    assert_eq!(caveat("zebras", Criterion::Subject), Some(Caveat::NoKnownWord));
    assert_eq!(caveat("", Criterion::Style), Some(Caveat::NoKnownWord));
    assert_eq!(caveat("queen bees", Criterion::Subject), Some(Caveat::TooShort));
    assert_eq!(caveat(BEES, Criterion::Style), Some(Caveat::SmallCorpus));
    let foreign = answer(&format!("{ICE} {}", "zebras ".repeat(200)), Criterion::Subject);
    assert_eq!((foreign.verdict, foreign.caveat), (Verdict::None, Some(Caveat::Foreign)));
}

#[test]
fn an_unsigned_essay_is_put_together_again_and_judged_by_style() {
    let passage = |number: usize| Record {
        title: format!("Ice ({number}/2)"),
        document: Some("essay".into()),
        ..Record::new(&number.to_string(), &ICE.repeat(50), [""; 0])
    };
    let mut essays = Project::default();
    essays.add_records(vec![Record::new("signed", BEES, ["Ada"]), passage(1), passage(2)]);
    let [whole] = &Vec::from_iter(unsigned_texts(essays.corpus()))[..] else { panic!("there is one") };
    assert_eq!((&*whole.id, &*whole.title, whole.text.len()), ("essay", "Ice", 100 * ICE.len() + 1));
    assert_eq!([essays.best_scorer(), project().best_scorer()], [Scorer::Style, Scorer::Match]);
}

#[test]
fn an_unsigned_record_is_shortlisted_as_if_it_were_pasted() {
    let project = project();
    for criterion in [Criterion::Subject, Criterion::Style] {
        let [unsigned_text] = &Vec::from_iter(unsigned_texts(project.corpus()))[..] else {
            panic!("there is one")
        };
        let text = shortlist(&project.workspace, &unsigned_text.clone().into(), criterion).unwrap();
        let single = who_wrote(&project.workspace, &unsigned(ICE), criterion).unwrap();
        assert_eq!(text, single.shortlist);
    }
}

#[test]
fn reading_leaves_out_the_readers_own_papers() {
    let project = project();
    let ada = id(&project, "Ada");
    let papers = what_to_read(&project.workspace, ada).unwrap();
    assert!(papers.len() == 5 && papers.iter().all(|suggested| suggested.paper.authors[0].name == "Cy"));

    let new = vec![
        Record::new("ice", ICE, ["Ed"]),
        Record::new("own", BEES, ["Ada"]),
        Record::new("bees", BEES, ["Ed"]),
    ];
    let reading = reading_task(&project.workspace, ada, new).unwrap().start().unwrap().run(|_| {}).unwrap();
    assert_eq!(Vec::from_iter(reading.papers.iter().map(|paper| paper.id.as_str())), ["bees", "ice"]);
    assert_eq!(reading.own_papers, 1);
}

#[test]
fn coauthors_are_marked_or_hidden() {
    let project = project();
    let met = |with_coauthors| -> Vec<_> {
        let authors = whom_to_meet(&project.workspace, id(&project, "Ada"), with_coauthors).unwrap();
        authors.into_iter().map(|other| (other.fit.author.name, other.joint_papers)).collect()
    };
    assert_eq!(met(true), [("Bo".to_owned(), 5), ("Cy".to_owned(), 0)]);
    assert_eq!(met(false), [("Cy".to_owned(), 0)]);
}

#[test]
fn a_phrase_counts_papers_with_its_words_in_a_row_or_else_anywhere() {
    let project = project();
    let found = who_works_on(&project.workspace, "Calving, snowfall").unwrap();
    let holders = project.records().iter().filter(|record| record.text.contains("calving snowfall")).count();
    assert_eq!((found.papers, found.is_scattered), (holders, false));
    assert_eq!((found.authors[0].author.name.as_str(), found.authors[0].uses), ("Di", holders - 1));
    assert!(who_works_on(&project.workspace, "snowfall calving").unwrap().is_scattered);
    let partial = who_works_on(&project.workspace, "glac").unwrap();
    assert_eq!((partial.papers, partial.completions), (0, vec!["glacier".to_owned()]));
    assert!(who_works_on(&project.workspace, "?!").is_err());
}

#[test]
fn a_newcomer_is_placed_by_their_words() {
    let project = project();
    let recipe = unsigned("whisk eggs butter sugar flour cream, bake oven, wax paper, serve warm slices");
    let papers = [unsigned("the glacier and its moraine"), unsigned("fjord zebras"), recipe.clone()];
    let profile = newcomer(&project.workspace, &papers).unwrap();
    assert!(profile.foreign_papers == 1 && newcomer(&project.workspace, &[recipe]).is_err());
    assert_eq!((profile.authors.len(), profile.authors[0].author.name.as_str()), (1, "Di"));
    assert!(profile.words.contains(&"fjord".to_owned()));
    assert!(newcomer(&project.workspace, &[unsigned("zebras")]).is_err());
}

#[test]
fn a_newcomer_is_not_told_to_read_their_own_paper_though_it_is_pasted_without_its_title() {
    let mut project = project();
    let own = "ridge serac firn glacier fjord calving tundra moraine ablation";
    project.add_records(vec![Record { title: "Meltwater".into(), ..Record::new("own", own, ["Ed"]) }]);
    project.train(&[Model::Match], |_| {}).unwrap();
    let papers = newcomer(&project.workspace, &[unsigned(own)]).unwrap().papers;
    assert!(papers.len() == 5 && papers.iter().all(|suggested| suggested.paper.source_id != "own"));
}

fn without_texts(project: &Project) -> Project {
    let mut file = Vec::new();
    project.shared(&Sharing::default()).save(&mut file).unwrap();
    Project::open(&file[..]).unwrap()
}

#[test]
fn a_copy_without_texts_answers_with_the_same_terms() {
    let project = project();
    let shown_words = |project: &Project| {
        let answer = who_wrote(&project.workspace, &unsigned(ICE), Criterion::Subject).unwrap();
        assert_eq!((answer.reasons[0].author.name.as_str(), answer.shortlist.caveat), ("Di", None));
        answer.reasons.into_iter().flat_map(|fit| fit.words).collect::<String>()
    };
    let copy = without_texts(&project);
    assert!(!shown_words(&copy).is_empty() && shown_words(&project) == shown_words(&copy));
    assert!(who_works_on(&copy.workspace, "calving snowfall").unwrap().is_scattered);
    assert_eq!(what_to_read(&copy.workspace, id(&copy, "Ada")).unwrap().len(), 5);
    assert!(who_wrote(&copy.workspace, &unsigned(ICE), Criterion::Style).is_err());
}
