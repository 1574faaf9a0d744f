//! Lists of committee members: pasted lines, and the exports of conference systems.

use super::institutions::Institution;
use super::reviewer::ReviewerDetails;
use super::table::{self, Row, Table};
use crate::corpus::identity::fold;
use crate::error::{Error, Result, ensure};

pub(super) const EMAIL: &[&str] = &["email", "emailaddress", "revieweremail"];
const MEMBER_ID: &[&str] = &["id", "memberid", "reviewerid"];
pub(super) const AFFILIATION: &[&str] = &["affiliation", "organization", "organisation", "institution"];
const KEYWORDS: &[&str] = &["keywords", "topics", "expertise", "primarysubjectarea", "secondarysubjectareas"];
const TITLES: &[&[&str]] = &[table::NAME, EMAIL, table::LAST_NAME];
/// EasyChair's last column, which is no affiliation.
const ROLE_ENDINGS: [&str; 5] = ["member", "chair", "pc", "reviewer", "standard"];

type Member = (String, ReviewerDetails);

/// The people of a file, or of pasted text if there is no file name. `is_author` settles what a comma means.
pub(super) fn read(
    file_name: Option<&str>,
    contents: &[u8],
    is_author: &dyn Fn(&str) -> bool,
) -> Result<Vec<Member>> {
    let tables = match file_name {
        Some(name) => table::read(name, contents, "committee", TITLES)?,
        None => vec![pasted(&String::from_utf8_lossy(contents))],
    };
    let source = file_name.unwrap_or("The list");
    let mut members = Vec::new();
    for table in &tables {
        for row in &table.rows {
            if table.has_header() {
                let in_place = |error| Error::in_file(error, source).at_line(row.line);
                members.push(of_columns(table, row).map_err(in_place)?);
            } else {
                members.extend(
                    row.cells
                        .join(", ")
                        .split(';')
                        .flat_map(addressed)
                        .flat_map(|line| of_line(line, is_author)),
                );
            }
        }
    }
    for (name, details) in members.iter_mut().filter(|(name, _)| name.is_empty()) {
        name.clone_from(&details.email);
    }
    members.retain(|(name, _)| !name.is_empty());
    ensure!(
        !members.is_empty(),
        InvalidInput,
        "{source} names no reviewer. Give one a line, or a table with a column “name”."
    );
    Ok(members)
}

fn pasted(text: &str) -> Table {
    let separator = if text.contains('\t') { '\t' } else { ',' };
    let cells =
        |line: &str| line.split(separator).map(|cell| cell.trim().trim_matches('"').to_owned()).collect();
    Table::new((1..).zip(text.lines()).map(|(line, text)| Row { line, cells: cells(text) }).collect(), TITLES)
}

fn of_columns(table: &Table, row: &Row) -> Result<Member> {
    let text = |titles| row.cell(table.column(titles)).to_owned();
    let keywords =
        KEYWORDS.iter().map(|title| row.cell(table.column(&[title]))).filter(|cell| !cell.is_empty());
    let details = ReviewerDetails {
        email: text(EMAIL),
        // EasyChair's data download numbers people in two ways, and its upload knows neither.
        member_id: if table.column(&["personid"]).is_some() { String::new() } else { text(MEMBER_ID) },
        affiliation: text(AFFILIATION),
        keywords: keywords.collect::<Vec<_>>().join("; "),
        min_load: row.count(table.load_column("min"))?,
        max_load: row.count(table.load_column("max"))?,
    };
    Ok((table.name(row), details))
}

/// Cuts a line of several people, as mail programs write it, at the comma after each address but the last.
fn addressed(mut line: &str) -> Vec<&str> {
    let mut people = Vec::new();
    while let Some((first, last)) = line.find('@').zip(line.rfind('@'))
        && let Some(comma) = line[first..last].find(',')
    {
        let (person, rest) = line.split_at(first + comma);
        people.push(person);
        line = &rest[1..];
    }
    people.push(line);
    people
}

/// Reads "Apis, Ada", "Ada Apis <ada@example.org> (Hive University)", "7, Ada Apis, ada@example.org, PC member"
/// and "Ada Apis, Bo Firn".
fn of_line(line: &str, is_author: &dyn Fn(&str) -> bool) -> Vec<Member> {
    let mut details = ReviewerDetails::default();
    let mut line = line.trim_start_matches(['-', '*', '•', ' ']).replace('"', "");
    if let Some(email) = line.split([' ', ',', '<', '>', '(', ')']).find(|word| word.contains('@')) {
        details.email = email.to_owned();
        line = line.replace(&details.email, "").replace(['<', '>'], "").replace("()", "");
    }
    if let Some((name, bracketed)) =
        line.trim_end_matches([' ', ',']).strip_suffix(')').and_then(|rest| rest.split_once('('))
    {
        details.affiliation = bracketed.trim().to_owned();
        line = name.to_owned();
    }

    let mut parts: Vec<_> = line.split(',').map(str::trim).filter(|part| !part.is_empty()).collect();
    if parts.len() > 1 && parts[0].chars().all(|character| character.is_ascii_digit()) {
        details.member_id = parts.remove(0).to_owned();
        let is_role = |part: &str| ROLE_ENDINGS.iter().any(|ending| fold(part).ends_with(ending));
        parts.truncate(parts.iter().skip(1).take_while(|part| !is_role(part)).count() + 1);
    }
    let is_full_name = |part: &str| part.contains(' ') && !part.starts_with(char::is_lowercase);
    let (name, rest) = match parts[..] {
        [first, second, ref rest @ ..]
            if !is_full_name(first) || is_author(&format!("{first}, {second}")) =>
        {
            let in_order = format!("{first} {second}");
            (if is_author(&in_order) { in_order } else { format!("{first}, {second}") }, rest)
        }
        [_, ref rest @ ..] if rest.iter().any(|part| is_full_name(part) && is_author(part)) => {
            return parts.iter().map(|&name| (name.to_owned(), ReviewerDetails::default())).collect();
        }
        [first, ref rest @ ..] => (first.to_owned(), rest),
        [] => (String::new(), &[][..]),
    };
    if Institution::new(&rest.join(", ")).is_some() {
        details.affiliation = rest.join(", ");
    }
    vec![(name, details)]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn members(file_name: Option<&str>, text: &str) -> Vec<String> {
        let shown = |(name, one): Member| [name, one.email, one.member_id, one.affiliation].join("|");
        read(file_name, text.as_bytes(), &|name| name == "Bo Firn").unwrap().into_iter().map(shown).collect()
    }

    #[test]
    fn pasted_lines_are_read_in_their_common_forms() {
        let list = "Apis, Ada\n\n- Cy Vega <cy@example.org> (Star Institute, Oslo)\nDé Viola, Hive University\n\
                    van Ice, Eli; Bo\nAda Vega, Bo Firn";
        let expected = [
            "Apis, Ada|||",
            "Cy Vega|cy@example.org||Star Institute, Oslo",
            "Dé Viola|||Hive University",
            "van Ice, Eli|||",
            "Bo|||",
            "Ada Vega|||",
            "Bo Firn|||",
        ];
        assert_eq!(members(None, list), expected);
        let from_mail = members(None, "Ada Apis <a@x.org>, \"Firn, Bo\" <b@x.org>, c@x.org");
        assert_eq!(from_mail, ["Ada Apis|a@x.org||", "Firn, Bo|b@x.org||", "c@x.org|c@x.org||"]);
    }

    #[test]
    fn the_lists_of_conference_systems_are_read() {
        let easychair = "7,Ada Apis,ada@example.org,ordinary PC member\n";
        assert_eq!(members(Some("reviewer.csv"), easychair), ["Ada Apis|ada@example.org|7|"]);
        let download = "#,person #,first name,last name,email,affiliation,role\n3,40,Ada,Apis,a@example.org,Hive,chair\n";
        assert_eq!(members(Some("committee.csv"), download), ["Ada Apis|a@example.org||Hive"]);
        let cmt = "# First Name\tMiddle Initial (optional)\tLast Name\tEmail\tOrganization\nAda\t\tApis\ta@example.org\tHive\n";
        assert_eq!(members(Some("Reviewers.txt"), cmt), ["Ada Apis|a@example.org||Hive"]);
        let hotcrp = "given_name,family_name,email,affiliation,roles\nAda,Apis,a@example.org,Hive,pc\n";
        assert_eq!(members(Some("pcinfo.csv"), hotcrp), ["Ada Apis|a@example.org||Hive"]);
    }
}
