//! The tables that databases write. Of their dozens of columns, only those with a known name are kept.

use crate::corpus::Record;
use crate::corpus::identity::fold;
use crate::import::roles::Role;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Export {
    Scopus,
    WebOfScience,
    Zotero,
    OpenAlex,
    Lens,
    Dimensions,
    PubMed,
}

impl Export {
    pub(super) fn of(names: &[String]) -> Option<Self> {
        // Its further columns may be any database's.
        if is_own_export(names) {
            return None;
        }
        let has = |wanted: &str| names.iter().any(|name| name == wanted);
        names.iter().find_map(|name| match fold(name).as_str() {
            "eid" | "authorsid" => Some(Self::Scopus),
            "utuniquewosid" => Some(Self::WebOfScience),
            "abstractnote" => Some(Self::Zotero),
            "authorshipsauthordisplayname" | "authorshipsrawauthorname" => Some(Self::OpenAlex),
            "workid" if name == "Work ID" && has("Author") => Some(Self::OpenAlex),
            "lensid" => Some(Self::Lens),
            "dimensionsurl" => Some(Self::Dimensions),
            "journalbook" => Some(Self::PubMed),
            _ => None,
        })
    }

    /// What a column holds whose name would say too little elsewhere.
    pub(super) fn own_role(self, name: &str) -> Option<Role> {
        match (self, name) {
            (Self::OpenAlex, "Source") => Some(Role::Venue),
            (Self::OpenAlex, "Topic") => Some(Role::Category),
            (Self::WebOfScience, "Group Authors") => Some(Role::Authors),
            _ => None,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Scopus => "Scopus",
            Self::WebOfScience => "Web of Science",
            Self::Zotero => "Zotero",
            Self::OpenAlex => "OpenAlex",
            Self::Lens => "Lens",
            Self::Dimensions => "Dimensions",
            Self::PubMed => "PubMed",
        }
    }
}

/// Whether these are the columns of a corrected corpus.
pub(super) fn is_own_export(names: &[String]) -> bool {
    names.iter().take(Record::OWN_COLUMNS.len()).eq(Record::OWN_COLUMNS)
}

/// The name that Web of Science's own spreadsheets have for a two-letter tag.
pub(crate) fn web_of_science_column(tag: &str) -> Option<&'static str> {
    Some(match tag {
        "AU" => "Authors",
        "AF" => "Author Full Names",
        "CA" => "Group Authors",
        "TI" => "Article Title",
        "AB" => "Abstract",
        "SO" => "Source Title",
        "LA" => "Language",
        "DT" => "Document Type",
        "DE" => "Author Keywords",
        "ID" => "Keywords Plus",
        "C1" => "Addresses",
        "C3" => "Affiliations",
        "OI" => "ORCIDs",
        "PY" => "Publication Year",
        "EA" => "Early Access Date",
        "DI" => "DOI",
        "WC" => "WoS Categories",
        "VL" => "Volume",
        "IS" => "Issue",
        "BP" => "Start Page",
        "EP" => "End Page",
        "PU" => "Publisher",
        "SN" => "ISSN",
        "TC" => "Times Cited",
        "UT" => "UT (Unique WOS ID)",
        _ => return None,
    })
}
