//! Every released version of the project file must keep opening.

use byline::{Project, Record, Scorer};

#[test]
fn format_1_opens_with_its_papers_and_models() {
    let project = Project::open(&include_bytes!("fixtures/format-1.byline")[..]).unwrap();
    assert_eq!(project.records().len(), 161);
    assert_eq!(project.author_words("Sam Twice (2)", 3).unwrap().len(), 3);
    assert_models_answer(&project);
}

#[test]
fn format_2_opens_with_its_papers_and_models() {
    let project = Project::open(&include_bytes!("fixtures/format-2.byline")[..]).unwrap();
    assert_eq!(project.records().len(), 163);
    assert_eq!(project.topics().unwrap()[1].name, "A named topic");
    assert_models_answer(&project);
}

fn assert_models_answer(project: &Project) {
    let text = [Record::new("new", "glacier moraine crevasse meltwater calving", [""; 0])];
    for scorer in [Scorer::Ranking, Scorer::Match, Scorer::Topics] {
        let best = project.attribute(&text, scorer, 1).unwrap().next().unwrap();
        assert!(best[0].author.ends_with("Firn"), "{scorer:?} gives {}", best[0].author);
    }
}
