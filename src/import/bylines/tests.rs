use super::*;

fn names(byline: &str) -> Vec<String> {
    let mut record = Record::default();
    add(&mut record, byline, Separator::Automatic);
    record.authors.into_iter().map(|name| name.written).collect()
}

/// Any number of the people, joined in every way that suits their style, come apart again.
fn check_style(people: &[&str], joints: &[(&str, &str)]) {
    for (joint, last_joint) in joints {
        for start in 0..people.len() {
            for end in start + 1..=people.len() {
                let (last, others) = people[start..end].split_last().unwrap();
                let byline = if others.is_empty() {
                    last.to_string()
                } else {
                    format!("{}{last_joint}{last}", others.join(joint))
                };
                assert_eq!(names(&byline), people[start..end], "{byline}");
            }
        }
    }
}

const JOINTS: [(&str, &str); 7] = [
    (", ", ", "),
    ("; ", "; "),
    ("|", "|"),
    (" and ", " and "),
    (", ", " and "),
    (", ", ", & "),
    ("\n", "\n"),
];

#[test]
fn surnames_with_initials_come_apart_at_every_second_comma() {
    check_style(
        &["Moor, A.B.", "Lind, C. D.", "van der Berg, J.-P.", "García Soto, É.", "Park, Jr., K.", "Wu, XY"],
        &JOINTS,
    );
}

#[test]
fn initials_without_a_comma_come_apart_at_every_comma() {
    check_style(
        &["Moor A.B.", "Lind C.", "van der Berg J.-P.", "García Soto É.", "Park K., Jr.", "Wu XY"],
        &JOINTS,
    );
    check_style(&["A. B. Moor", "C. Lind", "J.-P. van der Berg", "K. Park, Jr."], &JOINTS);
}

#[test]
fn full_names_come_apart_in_either_order() {
    check_style(&["Ada Moor", "Anand Sandberg", "Jan van der Berg", "Kim Park, Jr.", "Bo C. Lind"], &JOINTS);
    check_style(
        &["Moor, Ada", "Sandberg, Anand Roy", "van der Berg, Jan", "Park, Jr., Kim", "García Soto, Eva M."],
        &JOINTS,
    );
    check_style(&["王小明", "李华", "佐藤花子"], &[(", ", ", "), ("，", "，"), ("、", "、"), ("; ", "; ")]);
}

#[test]
fn stand_ins_are_nobody() {
    for byline in ["Ada Moor and others", "Ada Moor et al.", "Ada Moor, et al.", "Ada Moor; [Anonymous]"] {
        assert_eq!(names(byline), ["Ada Moor"], "{byline}");
    }
    assert!(names("[No author name available]").is_empty());
}

#[test]
fn notes_leave_a_name_but_a_namesake_keeps_its_number() {
    let mut record = Record::default();
    let byline = "Ada Moor (Hill College; Bees (Lab))*; Lind, Bo (57193900001); Li, Y (2); Ren&eacute; Roy <rr@example.org>";
    add(&mut record, byline, Separator::Automatic);
    let written: Vec<_> = record.authors.iter().map(|name| name.written.as_str()).collect();
    assert_eq!(written, ["Ada Moor", "Lind, Bo", "Li, Y (2)", "René Roy"]);
    assert_eq!(record.authors[1].ids, ["scopus:57193900001"]);
    assert_eq!(record.fields["affiliations"], "Hill College; Bees (Lab)");
    assert_eq!(record.fields["emails"], "rr@example.org");
}

#[test]
fn a_nickname_hides_no_id() {
    let mut record = Record::default();
    add(&mut record, "Lind, Bosse (Bo) (57193900001)", Separator::Semicolon);
    assert_eq!(record.authors[0].written, "Lind, Bosse (Bo)");
    assert_eq!(record.authors[0].ids, ["scopus:57193900001"]);
}

#[test]
fn a_list_from_a_data_frame_is_read() {
    assert_eq!(names(r#"['Moor, Ada', "Bo O'Lind"]"#), ["Moor, Ada", "Bo O'Lind"]);
}

#[test]
fn a_column_settles_what_one_byline_cannot() {
    let unclear = "García Soto, Eva María";
    assert_eq!(Separator::of_column(&[unclear, "Moor, Ada; Lind, Bo"]), (Separator::Semicolon, true));
    assert_eq!(Separator::of_column(&["Moor, Ada", "Ada Moor, Bo Lind"]), (Separator::Automatic, false));
}
