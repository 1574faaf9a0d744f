//! The XML that PubMed and EndNote write.

use super::kept_rows::Unused;
use super::text::Text;
use super::xml::{Nodes, Tree};
use super::{Collector, bylines, clean, ids, roles};
use crate::corpus::Record;
use crate::error::Result;

pub(super) struct Schema {
    name: &'static str,
    /// The elements that are a paper each.
    papers: &'static [&'static str],
    record: fn(&Tree) -> (Record, Unused),
}

pub(super) const PUBMED: Schema = Schema {
    name: "PubMed XML",
    papers: &["PubmedArticle", "PubmedBookArticle"],
    record: |paper| (pubmed(paper), Unused::new()),
};
pub(super) const ENDNOTE: Schema = Schema { name: "EndNote XML", papers: &["record"], record: endnote };

pub(super) async fn read(text: Text<'_>, schema: &Schema, out: &mut Collector) -> Result<()> {
    out.name_format(schema.name);
    let mut nodes = Nodes::new(text);
    while let Some((line, paper)) = nodes.next_tree(|name| schema.papers.contains(&name))? {
        let (record, unused) = (schema.record)(&paper);
        out.put_with(line, record, unused).await?;
    }
    Ok(())
}

fn pubmed(paper: &Tree) -> Record {
    let citation = paper.all("MedlineCitation").pop().or(paper.all("BookDocument").pop()).unwrap_or(paper);
    let article = citation.all("Article").pop().unwrap_or(citation);
    let mut record = pick(
        article,
        &[
            ("title", &["ArticleTitle", "VernacularTitle", "Book/BookTitle"]),
            (
                "year",
                &[
                    "Journal/JournalIssue/PubDate/Year",
                    "Journal/JournalIssue/PubDate/MedlineDate",
                    "Book/PubDate/Year",
                ],
            ),
            ("venue", &["Journal/Title", "Book/BookTitle"]),
            ("volume", &["Journal/JournalIssue/Volume"]),
            ("issue", &["Journal/JournalIssue/Issue"]),
            ("pages", &["Pagination/MedlinePgn"]),
            ("language", &["Language"]),
            ("type", &["PublicationTypeList/PublicationType"]),
            ("affiliations", &["AuthorList/Author/AffiliationInfo/Affiliation"]),
        ],
    );
    record.id = citation.text_at("PMID");
    record.text =
        article.all("Abstract/AbstractText").iter().map(|part| part.text()).collect::<Vec<_>>().join(" ");
    let mut links =
        paper.all("PubmedData/ArticleIdList/ArticleId").into_iter().chain(article.all("ELocationID"));
    let is_doi =
        |id: &&Tree| id.element.attribute("IdType").or(id.element.attribute("EIdType")) == Some("doi");
    record.doi = links.find(is_doi).map(Tree::text);
    citation
        .all("KeywordList/Keyword")
        .iter()
        .for_each(|word| roles::append_field(&mut record, "keywords", &word.text()));
    let lists = article
        .all("AuthorList")
        .into_iter()
        .filter(|list| list.element.attribute("Type") != Some("editors"));
    for author in lists.flat_map(|list| list.all("Author")) {
        let [family, suffix, given, group] =
            ["LastName", "Suffix", "ForeName", "CollectiveName"].map(|part| author.text_at(part));
        if let Some(mut name) =
            bylines::person(&bylines::from_parts(&family, &suffix, &given)).or(bylines::person(&group))
        {
            ids::give(&mut name, &author.text_at("Identifier"));
            record.authors.push(name);
        }
    }
    record
}

const ENDNOTE_AUTHORS: &str = "contributors/authors/author";
const ENDNOTE_DATE: &str = "dates/pub-dates/date";
const ENDNOTE_PATHS: &[(&str, &[&str])] = &[
    ("id", &["accession-num"]),
    ("title", &["titles/title"]),
    ("text", &["abstract"]),
    ("year", &["dates/year", ENDNOTE_DATE]),
    ("doi", &["electronic-resource-num"]),
    ("venue", &["periodical/full-title", "titles/secondary-title"]),
    ("volume", &["volume"]),
    ("issue", &["number"]),
    ("pages", &["pages"]),
    ("publisher", &["publisher"]),
    ("language", &["language"]),
    ("keywords", &["keywords/keyword"]),
    ("affiliations", &["auth-address"]),
];

fn endnote(paper: &Tree) -> (Record, Unused) {
    let mut record = pick(paper, ENDNOTE_PATHS);
    let authors = paper.all(ENDNOTE_AUTHORS);
    record.authors = authors.iter().flat_map(|author| bylines::people(&author.text())).collect();
    if let Some(kind) = paper.all("ref-type").pop().and_then(|kind| kind.element.attribute("name")) {
        roles::append_field(&mut record, "type", kind);
    }
    // A record has only the year of a date.
    let used = |paths: &[&'static str]| {
        paths.iter().copied().find(|&path| path != ENDNOTE_DATE && !paper.text_at(path).is_empty())
    };
    let used: Vec<_> = ENDNOTE_PATHS
        .iter()
        .filter_map(|(_, paths)| used(paths))
        .chain([ENDNOTE_AUTHORS, "ref-type"])
        .collect();
    let fields = paper.children().flat_map(endnote_fields).filter(|(path, _)| !used.contains(&path.as_str()));
    let named = |(path, text): (String, String)| match path.as_str() {
        "urls/related-urls/url" => ("url".to_owned(), text),
        "contributors/secondary-authors/author" => ("editor".to_owned(), text),
        "pub-location" => ("place".to_owned(), text),
        ENDNOTE_DATE => ("date".to_owned(), text),
        _ => (path, text),
    };
    (record, fields.map(named).collect())
}

/// The innermost elements with their paths, but for those that only set a style.
fn endnote_fields(tree: &Tree) -> Unused {
    let name = &tree.element.name;
    if tree.children().all(|child| child.element.name == "style") {
        return vec![(name.clone(), clean::one_line(&tree.text()))];
    }
    tree.children().flat_map(endnote_fields).map(|(path, text)| (format!("{name}/{path}"), text)).collect()
}

/// Fills the place of each name from the first of its paths that leads to something.
fn pick(paper: &Tree, places: &[(&str, &[&str])]) -> Record {
    let mut record = Record::default();
    for (name, paths) in places {
        let texts =
            |path: &&str| paper.all(path).iter().map(|found| found.text()).collect::<Vec<_>>().join("; ");
        if let (Some(meaning), Some(value)) =
            (roles::meaning(name), paths.iter().map(texts).find(|value| !value.is_empty()))
        {
            meaning.role.fill(&mut record, name, clean::one_line(&value));
        }
    }
    record
}
