//! The log, the migration and the shared copy, from files to what a user would see.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{BufReader, Cursor, Read};
use std::sync::Mutex;

use cbor4ii::core::Value;
use flate2::read::GzDecoder;
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};
use serde_json::json;

use super::share::Sharing;
use crate::audit::tests::{bylines, reopened};
use crate::corpus::{PaperId, Record};
use crate::import::{Import, Input};
use crate::job::{Job, Task, run_in_group};
use crate::math::seeded;
use crate::sources;
use crate::sources::export::CorpusFormat;
use crate::sources::papers::{self, PaperDraft};
use crate::topics::tests::{planted_records, trained};
use crate::workspace::training::TrainingStep;
use crate::{Model, Project, Scorer, people};

const BEES: &str = "title,authors,abstract,notes,volume,year\n\
    Dances,A. Apis; Bo Firn,bees dance on the comb,call Bo at bo@example.org,7,2020\n\
    Stings,Ada Apis,bees sting when the comb is robbed,rejected twice,8,2021\n\
    Hives,Ada Apis; Bo Firn,a hive holds bees,,9,2022\n";
const ICE: &str =
    "title,authors,abstract,year\nFirn,Bo Firn,snow turns to ice,2019\nCalving,Cy Vega,ice breaks off,2018\n";

/// Adds a file as the page does.
fn add(project: &mut Project, name: &str, contents: &str, passage_words: Option<u32>) {
    let input = Input::new(name.to_owned(), contents.len() as u64, Cursor::new(contents.to_owned()));
    let options =
        serde_json::from_value(json!({"corrections": [], "asListed": false, "keepsRows": true})).unwrap();
    let import = Import::job(vec![input], options).unwrap().run(|_| {}).unwrap();
    let (action, _) = project.sources.add(&mut project.workspace, import, passage_words).unwrap();
    project.commit(action).unwrap();
}

fn two_exports() -> Project {
    let mut project = Project::default();
    add(&mut project, "export.csv", BEES, None);
    add(&mut project, "export.csv", ICE, None);
    project
}

fn titles(project: &Project) -> Vec<&str> {
    project.corpus().records().map(|record| record.title.as_str()).collect()
}

fn edit(project: &mut Project, paper: PaperId, change: impl FnOnce(&mut PaperDraft)) {
    let mut draft = papers::draft(project.corpus(), paper);
    change(&mut draft);
    project.commit(papers::correct(project.corpus(), paper, draft).unwrap()).unwrap();
}

fn decoded(project: &Project) -> Vec<u8> {
    let (mut file, mut bytes) = (Vec::new(), Vec::new());
    project.save(&mut file).unwrap();
    GzDecoder::new(&file[12..]).read_to_end(&mut bytes).unwrap();
    bytes
}

#[test]
fn a_table_is_read_again_after_reopening_and_every_decision_stays() {
    let mut project = two_exports();
    project.merge(project.author("A. Apis"), project.author("Ada Apis"));
    project
        .commit(people::split(project.corpus(), project.author("Bo Firn"), &[PaperId(2)]).unwrap())
        .unwrap();
    project.review(|draft, workspace| draft.add_reviewers(workspace, None, b"Cy Vega")).unwrap();
    let (mut project, before) = (reopened(&project), bylines(&project));

    let columns = [["title", "ignore"], ["abstract", "title"], ["authors", "authors"]];
    let choice = serde_json::from_value(json!({"isSkipped": false, "columns": columns})).unwrap();
    let task = project.sources.reread_task(project.corpus(), 0, choice).unwrap();
    let (source, import) = task.start().unwrap().run(|_| {}).unwrap();
    let action = project.sources.reread(&mut project.workspace, source, import).unwrap();
    project.commit(action).unwrap();
    assert_eq!(titles(&project)[2..], ["a hive holds bees", "Firn", "Calving"]);
    assert_eq!(bylines(&project), before);
    assert_eq!(project.reviewing.view(&project.workspace).committee().count(), 1);
    project.undo().unwrap();
    assert_eq!(titles(&project)[2], "Hives");
}

#[test]
fn passages_keep_the_decisions_on_their_text_and_leave_later_files_whole() {
    let book = |title: &str, author: &str| {
        format!(
            "{}\n",
            json!({"title": title, "authors": [author], "text": "The tide came in. ".repeat(600)})
        )
    };
    let mut project = Project::default();
    add(&mut project, "books.jsonl", &[book("One", "Ada"), book("Two", "Ada")].concat(), Some(1200));
    project
        .commit(
            people::split(
                project.corpus(),
                project.author("Ada"),
                &[project.corpus().papers().last().unwrap()],
            )
            .unwrap(),
        )
        .unwrap();
    project.commit(sources::cut_into_passages(project.corpus(), Some(800)).unwrap()).unwrap();
    add(&mut project, "more.jsonl", &book("Three", "Bo"), None);
    assert_eq!(bylines(&project).concat(), ["Ada", "Ada", "Ada", "Ada (2)", "Ada (2)", "Ada (2)", "Bo"]);
}

#[test]
fn a_correction_passes_to_the_duplicate_when_its_file_is_removed() {
    let mut project = two_exports();
    add(&mut project, "again.csv", &ICE.replace("Firn,Bo", "Firn ,Bo"), None);
    edit(&mut project, PaperId(3), |draft| {
        (draft.year, draft.authors) = (Some(1999), vec!["Di Viola".into(), "Bo Firn".into()])
    });
    project.commit(project.sources.remove(project.corpus(), 1).unwrap()).unwrap();
    let project = reopened(&project);
    assert_eq!((project.records().len(), project.records()[3].year), (5, Some(1999)));
    assert_eq!(bylines(&project)[3], ["Di Viola", "Bo Firn"]);
}

#[test]
fn random_changes_survive_saving_and_are_undone_in_any_order() {
    let state =
        |project: &Project| (project.records().to_vec(), bylines(project), project.workspace.revision());
    for seed in 0..40 {
        let (mut rng, mut project) = (seeded(seed, 0), two_exports());
        let mut states = vec![state(&project)];
        while states.len() < 7 {
            let (corpus, count) = (project.corpus(), project.changes().count());
            let authors: Vec<_> = corpus.authors().collect();
            let [one, other] = [(); 2].map(|()| *authors.choose(&mut rng).unwrap());
            let paper = corpus.papers_of(one).next().unwrap();
            match rng.random_range(0..6) {
                0 => drop(people::merge(corpus, one, other).and_then(|action| project.commit(action))),
                1 => drop(people::split(corpus, one, &[paper]).and_then(|action| project.commit(action))),
                2 => drop(project.commit(papers::remove(corpus, paper))),
                3 => edit(&mut project, paper, |draft| draft.authors.insert(0, format!("New {count}"))),
                4 => edit(&mut project, paper, |draft| draft.title += "!"),
                _ => project.adjust(|settings| settings.seed += 1),
            }
            states.extend((project.changes().count() > count).then(|| state(&project)));
        }
        let mut project = reopened(&project);
        for expected in states.iter().rev() {
            assert_eq!(&state(&project), expected, "seed {seed}");
            project.undo().unwrap();
        }
        while project.redo().unwrap().is_some() {}
        assert_eq!(Some(&state(&project)), states.last(), "seed {seed}");

        let mut left: Vec<u32> = (2..8).collect();
        while !left.is_empty() {
            left.shuffle(&mut rng);
            left.retain(|&number| project.set_undone(number, true).is_err());
        }
        assert_eq!(state(&project), states[0], "seed {seed}");
    }
}

#[test]
fn a_name_put_on_a_byline_follows_later_merges() {
    let mut project = two_exports();
    edit(&mut project, PaperId(4), |draft| draft.authors = vec!["Di".into(), "di".into()]);
    assert_eq!(bylines(&project)[4], ["Di"]);
    project.merge(project.author("Di"), project.author("Bo Firn"));
    assert_eq!(bylines(&project)[4], ["Bo Firn"]);
    project.set_undone(2, true).unwrap();
    assert_eq!(bylines(&project)[4], ["Cy Vega"]);
}

#[test]
fn the_last_papers_cannot_be_undone_or_removed() {
    let mut project = two_exports();
    project.undo().unwrap();
    assert!(
        project.undo().is_err()
            && project.commit(project.sources.remove(project.corpus(), 0).unwrap()).is_err()
    );
    assert_eq!(titles(&project).len(), 3);
    assert!(project.redo().unwrap().unwrap().contains("2 records"));
}

#[test]
fn lists_searches_answers_and_downloads_show_the_corrected_names_before_retraining() {
    let mut project = two_exports();
    project.train(&[Model::Match], |_| {}).unwrap();
    let lexicon = std::ptr::from_ref(project.corpus().lexicon());
    project.merge(project.author("Cy Vega"), project.author("Bo Firn"));
    edit(&mut project, PaperId(0), |draft| draft.authors.reverse());
    assert_eq!(lexicon, std::ptr::from_ref(project.corpus().lexicon()));
    assert_eq!(project.corpus().search_authors("vega", 5)[0].name, "Bo Firn");
    assert_eq!(papers::list(project.corpus(), "vega", 5).rows[0].authors, "Bo Firn");
    let asked = [Record::new("?", "ice breaks off", [""; 0])];
    let ranked = project.attribute(&asked, Scorer::Match, 9).unwrap().next().unwrap();
    assert_eq!((ranked[0].author, ranked.len()), ("Bo Firn", 2));
    for (format, volume) in [
        (CorpusFormat::Csv, ",9\n"),
        (CorpusFormat::Ris, "VL  - 9"),
        (CorpusFormat::Jsonl, "\"volume\":\"9\""),
    ] {
        let file = corrected(&project, format);
        assert!(file.contains(volume) && !file.contains("Vega"), "{file}");
    }
}

#[test]
fn the_corrected_corpus_has_the_columns_that_byline_does_not_use() {
    let mut project = Project::default();
    let thanks = "With thanks to all. ".repeat(20) + "Truly";
    let scopus = "Authors,Title,Year,Link,Funding Details,EID\n\
                  Apis A.,Dances of wild bees on the comb,2020,https://example.org/1,Grant 7,2-s2.0-1\n\
                  Firn B.,How ice breaks off,2021,,Grant 8,2-s2.0-2\n";
    add(&mut project, "scopus.csv", scopus, None);
    let own = format!(
        "title,author,abstract,date,thanks\nDances of wild bees on the comb,Apis A.,Bees dance.,2020-05-03,{thanks}\n"
    );
    add(&mut project, "own.csv", &own, None);
    let file = corrected(&reopened(&project), CorpusFormat::Csv);
    let rows: Vec<BTreeMap<String, String>> =
        csv::Reader::from_reader(file.as_bytes()).deserialize().map(Result::unwrap).collect();
    let cells =
        |row: usize| ["link", "funding details", "date", "thanks"].map(|name| rows[row][name].as_str());
    assert_eq!(cells(0), ["https://example.org/1", "Grant 7", "2020-05-03", &thanks]);
    assert_eq!((cells(1), rows.len()), (["", "Grant 8", "", ""], 2));
}

fn corrected(project: &Project, format: CorpusFormat) -> String {
    let mut file = Vec::new();
    project.sources.write_corrected(project.corpus(), format, &mut file).unwrap();
    String::from_utf8(file).unwrap()
}

#[test]
fn the_corrected_corpus_has_the_unused_fields_of_every_reference_managers_format() {
    let (url, note) = ("https://example.org/a_b~c", "Lent out; ask at the desk");
    let files = [
        format!(
            "TY  - CHAP\nTI  - Dances\nAU  - Apis, Ada\nA2  - Lind, Bo\nUR  - {url}\nN1  - {note}\nER  - \n"
        ),
        format!("%0 Book Section\n%T Dances\n%A Apis, Ada\n%E Lind, Bo\n%U {url}\n%Z {note}\n"),
        format!("RT Book, Section\nT1 Dances\nA1 Apis, Ada\nA2 Lind, Bo\nUL {url}\nNO {note}\n"),
        format!(
            "@incollection{{a, title={{Dances}}, author={{Apis, Ada}}, editor={{Lind, Bo and Moor, Cy}},\n\
             url={{{url}}}, note={{{note}}}}}"
        ),
        json!([{"type": "chapter", "title": "Dances", "container-title": "Bees", "URL": url, "note": note,
            "author": [{"family": "Apis", "given": "Ada"}], "editor": [{"family": "Lind", "given": "Bo"}]}])
        .to_string(),
        json!({"title": "Dances", "authors": ["Apis, Ada"], "editor": "Lind, Bo", "url": url, "note": note})
            .to_string(),
        format!(
            "<?xml version=\"1.0\"?><xml><records><record><titles><title>Dances</title></titles><contributors>\
             <authors><author>Apis, Ada</author></authors>\
             <secondary-authors><author>Lind, Bo</author></secondary-authors></contributors>\
             <urls><related-urls><url><style>{url}</style></url></related-urls></urls><notes>{note}</notes>\
             </record></records></xml>"
        ),
    ];
    for file in files {
        let mut project = Project::default();
        add(&mut project, "ice.csv", ICE, None);
        add(&mut project, "library", &file, None);
        let project = reopened(&project);
        let ris = corrected(&project, CorpusFormat::Ris);
        let (others, own) = ris.split_once("TI  - Dances").unwrap();
        for line in ["A2  - Lind, Bo\r".to_owned(), format!("UR  - {url}\r"), format!("N1  - {note}\r")] {
            assert!(own.contains(&line) && !others.contains(&line), "{line} of {file} in {ris}");
        }
        for format in [CorpusFormat::Ris, CorpusFormat::Csv, CorpusFormat::Jsonl] {
            let export = corrected(&project, format);
            let counts = [url, note, "Lind, Bo", "Apis", "Dances"].map(|value| export.matches(value).count());
            assert_eq!(counts, [1; 5], "{file} as {export}");
        }
    }
}

#[test]
fn the_corrected_corpus_reads_back_as_it_was_written() {
    let bibtex = r"@misc{a, title={Dances}, author={Apis, Ada}, description={A gift}, eid={7}, address={Oslo},
        howpublished={\url{http://example.org/~a--b}}}";
    let json = json!({"id": "b", "title": "Ice", "authors": ["Ադոնց [Adonc], Նիկողայոս [Nikolayos]"], "year": 2020,
        "date": "2020-05-03", "url": "http://example.org/1", "link": "http://example.org/2", "shelf": {"row": 14}});
    let mut project = Project::default();
    add(&mut project, "library.bib", bibtex, None);
    add(&mut project, "library.json", &json.to_string(), None);
    let essentials = |project: &Project| -> Vec<_> {
        let own = |Record { title, text, authors, year, .. }| (title, text, authors, year);
        project.corpus().records().cloned().map(own).collect()
    };
    assert!(corrected(&project, CorpusFormat::Ris).contains("CY  - Oslo"));
    for format in [CorpusFormat::Csv, CorpusFormat::Jsonl] {
        let mut again = Project::default();
        add(&mut again, "corrected", &corrected(&project, format), None);
        assert_eq!(essentials(&again), essentials(&project));
        let export = corrected(&again, format);
        for value in ["A gift", "example.org/~a--b", "2020-05-03", "example.org/1", "example.org/2", ":14"] {
            assert!(export.contains(value), "{value} in {export}");
        }
    }
}

#[test]
fn files_that_a_program_adds_give_the_corrected_corpus_of_the_page() {
    let ris = "TY  - JOUR\nID  - 7\nTI  - Dances\nAU  - Apis, Ada\nUR  - https://example.org/1\nER  - \n";
    let table = "id,title,authors,link\n8,Ice,Bo Firn,https://example.org/2\n";
    let folder = tempfile::tempdir().unwrap();
    let (mut in_page, mut by_program) = (Project::default(), Project::default());
    for (name, contents) in [("library.ris", ris), ("list.csv", table)] {
        add(&mut in_page, name, contents, None);
        std::fs::write(folder.path().join(name), contents).unwrap();
        by_program.add_files(&[folder.path().join(name)], |_| {}).unwrap();
    }
    let export = corrected(&reopened(&by_program), CorpusFormat::Csv);
    assert_eq!(export, corrected(&in_page, CorpusFormat::Csv));
    assert_eq!(export.matches("example.org").count(), 2);
}

#[test]
fn corrected_ris_has_every_line_of_the_ris_that_was_read() {
    let ris = "TY  - JOUR\nID  - 7\nTI  - Dances\nAU  - Apis, Ada\nPY  - 2020\nDA  - 2020/05/03\nT2  - Hive Letters\n\
               J2  - Hive Lett.\nSN  - 1234-5678\nSN  - 8765-4321\nN1  - One\nN1  - Two\nC1  - Shelf 4\nAN  - 99\n\
               L1  - files/dances.pdf\nAB  - Bees dance.\nER  - \n\n";
    let mut project = Project::default();
    // A record that is skipped must not hand its fields to the next.
    add(&mut project, "library.ris", &format!("TY  - JOUR\nN1  - Stray\nER  - \n{ris}"), None);
    let sorted = |text: &str| BTreeSet::from_iter(text.lines().map(str::to_owned));
    assert_eq!(sorted(&corrected(&project, CorpusFormat::Ris)), sorted(ris));
}

#[test]
fn a_title_that_is_a_files_name_is_shared_only_with_the_ids() {
    let mut project = Project::default();
    let text = "Bees dance on the comb. ".repeat(20);
    add(&mut project, "secret draft.txt", &text, Some(50));
    add(&mut project, "Apis_Wild Bees_1999.txt", "Bees fly far.", None);
    add(&mut project, "unknown_secret note.txt", "Bees sting.", None);
    let draft = project.corpus().papers().next().unwrap();
    edit(&mut project, draft, |draft| draft.authors = vec!["Bo Firn".into()]);
    project.train(&Model::ALL, |_| {}).unwrap();
    assert_eq!(
        titles(&project.shared(&Sharing::default())),
        ["Text 1 (1/2)", "Text 1 (2/2)", "Wild Bees", "Text 5"]
    );
    assert!(project.shared(&Sharing::default()).corpus().unsigned_documents().is_empty());
    assert_eq!(titles(&project.shared(&project.shareable()))[0], "secret draft (1/2)");
    assert!(!decoded(&project.shared(&Sharing::default())).windows(6).any(|window| window == b"secret"));
}

#[test]
fn a_group_of_any_size_gives_the_same_people_audit_and_match_model() {
    fn packed<T: Task + Send>(size: usize, task: impl Fn() -> T) -> Vec<u8>
    where
        <T::Job as Job>::Output: serde::Serialize,
    {
        let tasks = Mutex::new(Vec::from_iter((0..size).map(|_| task())));
        let next = || tasks.lock().unwrap().pop().unwrap();
        crate::stored::to_bytes(&run_in_group(size, || next().start(), |_| {}).unwrap()).unwrap()
    }
    let mut records = crate::audit::detect::tests::teams();
    records[0].authors = records[1].authors.clone();
    records.iter_mut().step_by(3).for_each(|record| record.authors.push("Wei Wang".into()));
    let mut project = Project::default();
    project.add_records(records);
    let workspace = &project.workspace;
    let results = |size| {
        [
            packed(size, || workspace.grouping_task()),
            packed(size, || crate::audit::audit_task(workspace).unwrap()),
            packed(size, || workspace.training_task(TrainingStep::Match).unwrap()),
        ]
    };
    assert!(results(1) == results(3));
}

#[test]
fn old_models_serve_until_their_successors_are_done() {
    let mut project = trained(10);
    project.train(&Model::ALL, |_| {}).unwrap();
    project.add_records(
        planted_records(5, 9)
            .into_iter()
            .map(|record| Record { id: format!("new{}", record.id), ..record })
            .collect(),
    );
    let mut stopped =
        project.workspace.training_task(TrainingStep::Ranking { resume: false }).unwrap().start().unwrap();
    stopped.advance();
    project.install(stopped.finish().unwrap()).unwrap();
    assert!(!project.workspace.is_ranking_stopped());
    project.train(&[Model::Match], |_| {}).unwrap();

    let mut project = reopened(&project);
    assert!(Model::ALL.into_iter().all(|model| project.workspace.models(model).is_ok()));
    assert_eq!(project.workspace.unfinished_models(), [Model::Ranking, Model::Topics]);
    project.undo().unwrap();
    assert_eq!(project.workspace.unfinished_models(), [Model::Match]);
}

#[test]
fn a_shared_copy_holds_only_what_was_ticked() {
    let mut project = two_exports();
    add(&mut project, "private.csv", "title,authors,abstract\nDiary,Zed Hidden,zebra thoughts\n", None);
    project.train(&Model::ALL, |_| {}).unwrap();
    project.commit(project.sources.remove(project.corpus(), 2).unwrap()).unwrap();
    project.merge(project.author("Cy Vega"), project.author("Bo Firn"));
    project.train(&[Model::Match], |_| {}).unwrap();
    let holds = |sharing: Sharing, secret: &str| {
        decoded(&project.shared(&sharing)).windows(secret.len()).any(|window| window == secret.as_bytes())
    };
    for secret in
        ["example.org", "rejected", "export.csv", "dance on the", "notes", "Diary", "Hidden", "zebra", "Vega"]
    {
        assert!(!holds(Sharing::default(), secret), "{secret}");
    }
    assert!(holds(Sharing::default(), "Stings") && holds(Sharing::default(), "Ada Apis"));
    assert!(holds(project.shareable(), "dance on the") && holds(project.shareable(), "export.csv"));
    assert!(holds(Sharing { columns: vec!["notes".into()], ..Sharing::default() }, "rejected"));
    assert!(!holds(project.shareable(), "zebra"));
}

#[test]
fn a_copy_without_texts_has_the_same_people_and_trains_from_its_word_counts() {
    let mut project = trained(10);
    let namesake = |id: &str| crate::Name { written: "Wang, Y.".into(), ids: vec![format!("scopus:{id}")] };
    project.add_records(vec![
        Record::new("w1", "word1 word2", [namesake("1")]),
        Record::new("w2", "word3 word4", [namesake("2")]),
    ]);
    project
        .commit(people::split(project.corpus(), project.author("Author A"), &[PaperId(0)]).unwrap())
        .unwrap();
    project.train(&Model::ALL, |_| {}).unwrap();
    let mut copy = reopened(&project.shared(&Sharing::default()));
    assert!(copy.workspace.unfinished_models().is_empty());
    assert!(
        project.corpus().papers().all(|paper| copy.corpus().byline(paper) == project.corpus().byline(paper))
    );

    let words = |project: &mut Project| {
        project
            .adjust(|settings| (settings.seed, settings.topics.sampling) = (5, Some(crate::Sampling::Quick)));
        project.train(&[Model::Topics], |_| {}).unwrap();
        project.workspace.models(Model::Topics).unwrap().topics().unwrap().model().clone()
    };
    assert_eq!(words(&mut copy), words(&mut project));
}

fn part<'a>(value: &'a Value, path: &[&str]) -> &'a Value {
    path.iter().fold(value, |value, &key| match value {
        Value::Map(entries) => {
            &entries.iter().find(|(other, _)| *other == Value::Text(key.into())).expect(key).1
        }
        Value::Array(items) => &items[key.parse::<usize>().unwrap()],
        _ => panic!("nothing lies under {key}"),
    })
}

/// Fails when a stored field is dropped, which serde would pass over in silence.
fn assert_holds(new: &Value, old: &Value) {
    match (new, old) {
        (Value::Map(new), Value::Map(old)) => old.iter().for_each(|(key, old)| {
            assert_holds(
                &new.iter().find(|(other, _)| other == key).unwrap_or_else(|| panic!("{key:?}")).1,
                old,
            );
        }),
        (Value::Array(new), Value::Array(old)) if new.len() == old.len() => {
            new.iter().zip(old).for_each(|(new, old)| assert_holds(new, old))
        }
        _ => assert!(new == old, "{old:?} became {new:?}"),
    }
}

#[test]
fn a_file_of_format_1_opens_whole() {
    let released = include_bytes!("../../tests/fixtures/format-1.byline");
    let old: Value = cbor4ii::serde::from_reader(BufReader::new(GzDecoder::new(&released[12..]))).unwrap();
    let project = reopened(&Project::open(&released[..]).unwrap());
    let new: Value = cbor4ii::serde::from_slice(&decoded(&project)).unwrap();
    for (now, then) in [
        ("corpus records", "corpus records"),
        ("models 0 basis", "models basis"),
        ("models 0 ranking", "models ranking"),
        ("models 0 matching", "models matching"),
        ("models 0 topics", "models topics"),
        ("map", "models map"),
        ("findings audited", "findings audited"),
        ("reviewing outcome panels", "reviewing outcome panels"),
    ] {
        let [now, then] = [now, then].map(|path| Vec::from_iter(path.split(' ')));
        assert_holds(part(&new, &now), part(&old, &then));
    }
    // The models were trained on the bylines as format 1 worked them out.
    let basis = &project.workspace.models(Model::Ranking).unwrap().basis;
    assert_eq!(
        basis.held_out_papers(project.corpus(), &basis.papers).bylines,
        sorted_rows(&basis.dataset.bylines)
    );
    assert!(project.workspace.unfinished_models().is_empty());
    assert!(project.reviewing.view(&project.workspace).is_current());
    let Value::Array(edits) = part(&old, &["corpus", "authorship", "edits"]) else {
        panic!("they are a list")
    };
    assert!(!edits.is_empty() && project.changes().count() >= edits.len());
}

fn sorted_rows(rows: &crate::corpus::Ragged<u32>) -> crate::corpus::Ragged<u32> {
    rows.rows().map(|row| BTreeSet::from_iter(row.iter().copied())).collect()
}

#[test]
fn nothing_of_format_2_is_lost_by_opening_it() {
    let (released, mut contents) = (include_bytes!("../../tests/fixtures/format-2.byline"), Vec::new());
    GzDecoder::new(&released[12..]).read_to_end(&mut contents).unwrap();
    assert!(decoded(&Project::open(&released[..]).unwrap()) == contents);
}
