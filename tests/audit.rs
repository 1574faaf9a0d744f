//! `byline audit` and `byline namesakes`.

use std::process::Command;

#[test]
fn every_paper_and_every_author_of_four_papers_has_a_row() {
    let folder = tempfile::tempdir().unwrap();
    let byline = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_byline"));
        let output = command.current_dir(&folder).args(arguments).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    };
    let subjects =
        ["bees gather nectar", "glaciers carve valleys", "violins play fugues", "comets cross orbits"];
    let mut papers = String::from("id,authors,text\nempty,Ada,\nwrong,Bo,bees gather nectar\n");
    for number in 0..24 {
        papers += &format!("p{number},{},{}\n", ["Ada", "Bo", "Cy", "Cy"][number % 4], subjects[number % 4]);
    }
    std::fs::write(folder.path().join("papers.csv"), papers).unwrap();
    byline(&["train", "papers.csv", "--out", "project", "--models", "ranking"]);

    let audit = byline(&["audit", "project"]);
    assert!(
        audit.starts_with("paper,score,suspect,not_scorable\nempty,0,,It has no text.\nwrong,"),
        "{audit}"
    );
    let score = |row: &str| row.split(',').nth(1).unwrap().parse::<f64>().unwrap();
    let scores: Vec<_> = audit.lines().skip(2).map(score).collect();
    assert!(scores.len() == 25 && scores[1..].iter().all(|&other| other < scores[0]), "{audit}");

    let names = byline(&["namesakes", "project"]);
    assert!(names.starts_with("author,score,second_group\nCy,") && names.lines().count() == 4, "{names}");
    assert!(names.contains(",p3; p7; p11; p15; p19; p23\n"), "{names}");
}
