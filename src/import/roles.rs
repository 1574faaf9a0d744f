//! What a column of a table, or a key of a JSON object, holds, going by its name.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::clean;
use crate::corpus::Record;
use crate::corpus::identity::fold;

/// A value of an unknown column that is longer than this is no use as a filter.
const LONGEST_FIELD: usize = 200;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Role {
    Title,
    Text,
    Authors,
    /// Counts only in a row that has no other authors.
    BackupAuthors,
    /// With [`Self::Surnames`], the two halves of the authors' names.
    GivenNames,
    Surnames,
    AuthorIds,
    Year,
    Id,
    Doi,
    Document,
    Venue,
    Category,
    Affiliations,
    /// Kept under its own name.
    Field,
    Ignore,
}

/// The names of each role, folded, the most fitting first. A field is kept under the first of its names.
const NAMES: [(Role, &str); 28] = [
    (
        Role::Title,
        "title articletitle documenttitle papertitle submissiontitle displayname titles headline titel titre titulo \
         titolo tytul 标题 题名 篇名 название タイトル",
    ),
    (
        Role::Text,
        "text abstract abstractnote paperabstract abstracttext abstracts fulltext papertext body content summary \
         summaries description speech zusammenfassung resume texte resumen texto resumo riassunto testo \
         samenvatting tekst 摘要 要旨 аннотация",
    ),
    (
        Role::Authors,
        "authorfullnames authors author authorshipsauthordisplayname authorshipsrawauthorname authornames authorname \
         authorlist creators creator byline writer speaker autoren autor auteurs auteur autores autori autore \
         autorzy 作者 著者 авторы автор",
    ),
    (Role::GivenNames, "firstname firstnames givenname givennames forename vorname prenom"),
    (Role::Surnames, "lastname lastnames surname surnames familyname nachname"),
    (Role::AuthorIds, "authorsid authorids authorshipsauthorid authorshipsauthororcid orcids orcid"),
    (
        Role::Year,
        "year publicationyear pubyear yearpublished jahr annee ano anno jaar rok 年 年份 год publicationdate datepublished \
         published issued date datum fecha earlyaccessdate",
    ),
    (
        Role::Id,
        "id paperid pid submissionid # eid utuniquewosid key lensid publicationid pmid arxivid docid workid identifier",
    ),
    (Role::Doi, "doi"),
    (Role::Document, "document"),
    (
        Role::Venue,
        "venue journal sourcetitle publicationtitle primarylocationsourcedisplayname journalbook containertitle \
         sourcetitleanthologytitle booktitle conference periodical zeitschrift revue revista 文献来源",
    ),
    (
        Role::Category,
        "category categories woscategories primarytopicdisplayname primarysubjectarea fieldsofstudy \
         fieldsofresearchanzsrc2020 subject subjects topics",
    ),
    (
        Role::Affiliations,
        "affiliations affiliation authorshipsinstitutionsdisplayname researchorganizationsstandardized institutions \
         institution addresses 单位",
    ),
    (Role::Field, "keywords authorkeywords manualtags keyword 关键词"),
    (Role::Field, "type documenttype itemtype publicationtype"),
    (Role::Field, "language languageoforiginaldocument"),
    (Role::Field, "volume vol"),
    (Role::Field, "issue"),
    (Role::Field, "pages page pagination"),
    (Role::Field, "first_page firstpage pagestart startpage"),
    (Role::Field, "last_page lastpage pageend endpage"),
    (
        Role::Field,
        "citations timescitedalldatabases timescited timescitedwoscore citedby citedbycount citationcount \
         citingworkscount isreferencedbycount cites",
    ),
    (Role::Field, "publisher"),
    (Role::Field, "issn"),
    (Role::Field, "isbn"),
    (Role::Field, "emails authoremails"),
    (Role::Field, "pc_conflicts pcconflicts"),
    (Role::Ignore, "url link"),
];

/// Words that do not change what a header means.
const FILLERS: &str = "primary main full original all list of the s name names item paper article work thesis document \
    publication published release dc dcterms contributor identifier en english";

/// What a known name says.
#[derive(Clone, Copy)]
pub(super) struct Meaning {
    pub(super) role: Role,
    /// Of two names for one thing, the lower rank wins.
    pub(super) rank: usize,
    /// The same for all names of one thing.
    pub(super) usual_name: &'static str,
}

pub(super) fn meaning(name: &str) -> Option<Meaning> {
    static MEANINGS: LazyLock<FxHashMap<&str, Meaning>> = LazyLock::new(|| {
        let of_role = |(role, names): (Role, &'static str)| {
            let usual_name = names.split(' ').next().unwrap_or(names);
            names.split(' ').enumerate().map(move |(rank, name)| (name, Meaning { role, rank, usual_name }))
        };
        NAMES.into_iter().flat_map(of_role).collect()
    });
    let name = name.trim();
    MEANINGS.get(name).or_else(|| MEANINGS.get((name.len() < 60).then(|| fold(name))?.as_str())).copied()
}

/// The same for a table, whose headers may be phrases, such as `Authors, Primary`, `dc.title[en]` or `Title-题名`.
pub(super) fn column_meaning(name: &str) -> Option<Meaning> {
    if let exact @ Some(_) = meaning(name) {
        return exact;
    }
    let name = name.split('[').next().filter(|name| name.len() < 60)?;
    let words: Vec<_> =
        name.split(|c: char| !c.is_alphanumeric()).map(fold).filter(|word| !word.is_empty()).collect();
    let telling = || words.iter().filter(|word| !FILLERS.split(' ').any(|filler| filler == *word));
    // In a header of two languages, one that is known is enough.
    let meanings: Vec<_> = telling()
        .filter(|word| word.is_ascii() || meaning(word).is_some())
        .map(|word| meaning(word))
        .collect();
    let best = match meanings.iter().copied().collect::<Option<Vec<_>>>() {
        Some(all) if all.iter().all(|one| one.usual_name == all[0].usual_name) => {
            all.into_iter().min_by_key(|one| one.rank)
        }
        _ => words.last().filter(|word| !word.is_ascii() && words.len() == 2).and_then(|word| meaning(word)),
    };
    best.map(|best| Meaning { rank: best.rank + 100, ..best })
}

impl Role {
    /// The length from which a column's values are no part of a record, or only in part. Other forms of the byline
    /// do not count: they are outdated as soon as a name is corrected.
    pub(super) fn shortest_dropped(self, name: &str) -> Option<usize> {
        let is_byline = |meaning: Meaning| {
            matches!(meaning.role, Self::Authors | Self::GivenNames | Self::Surnames | Self::AuthorIds)
        };
        match self {
            Self::Ignore => (!column_meaning(name).is_some_and(is_byline)).then_some(1),
            Self::Field => {
                meaning(name).is_none_or(|known| known.role != Self::Field).then_some(LONGEST_FIELD + 1)
            }
            Self::Year => Some(if name.eq_ignore_ascii_case("year") { 5 } else { 1 }),
            _ => None,
        }
    }

    /// Puts a value in its place. People are for [`super::bylines`] and [`super::ids`].
    pub(super) fn fill(self, record: &mut Record, name: &str, value: String) {
        if value.len() < 30 && clean::is_placeholder(&value) && self != Self::Title {
            return;
        }
        match self {
            Self::Title => join(&mut record.title, " ", value),
            Self::Text => join(&mut record.text, "\n\n", value),
            Self::Id => join(&mut record.id, "-", value),
            Self::Year => record.year = record.year.or_else(|| clean::year(&value)),
            Self::Doi => drop(record.doi.get_or_insert(value)),
            Self::Document if value.len() > LONGEST_FIELD && record.text.is_empty() => record.text = value,
            Self::Document => record.document = Some(value),
            Self::Venue => append_field(record, "venue", &value),
            Self::Category => append_field(record, "category", &value),
            Self::Affiliations => append_field(record, "affiliations", &value),
            Self::Field => match meaning(name).filter(|meaning| meaning.role == Self::Field) {
                Some(known) => append_field(record, known.usual_name, &value),
                None if value.len() <= LONGEST_FIELD => append_field(record, &name.to_lowercase(), &value),
                None => {}
            },
            Self::Authors
            | Self::BackupAuthors
            | Self::GivenNames
            | Self::Surnames
            | Self::AuthorIds
            | Self::Ignore => {}
        }
    }
}

pub(super) fn append_field(record: &mut Record, name: &str, value: &str) {
    join(record.fields.entry(name.to_owned()).or_default(), "; ", value.to_owned());
}

fn join(text: &mut String, joint: &str, more: String) {
    if text.is_empty() {
        *text = more;
    } else {
        text.extend([joint, &more]);
    }
}
