//! What the names of a file and its folder say about a text's author, title and year.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::corpus::Record;
use crate::import::bylines::{self, Separator, shape};

/// Words that name a collection, or a kind of text.
const NOBODY: &str = "corpus corpora text texts txt novel novels paper papers pdf pdfs essay essays document documents \
    doc docs file files data dataset set train training test download downloads desktop books archive library \
    collection submission submissions manuscript manuscripts article articles folder chapter part section volume \
    draft final notes readme untitled copy assignment homework report sample samples scan the my new";

#[derive(Default)]
pub(in crate::import) struct Folders {
    /// The folders in each folder. One that holds several is the collection, and names no author.
    children: FxHashMap<String, FxHashSet<String>>,
    shelves: FxHashMap<String, Shelf>,
}

/// How the files of one folder are named.
#[derive(Default)]
struct Shelf {
    files: usize,
    with_author: usize,
    authors: FxHashSet<String>,
}

/// `Author_Title`, `Author_Title_Year` or `Author - Title`
struct FileName<'a> {
    author: &'a str,
    title: String,
    year: Option<i32>,
}

impl Folders {
    pub(in crate::import) fn note<'a>(&mut self, paths: impl Iterator<Item = &'a str>) {
        for (folder, name) in paths.map(parent_and_name) {
            if !folder.is_empty() {
                let (parent, child) = parent_and_name(folder);
                self.children.entry(parent.to_owned()).or_default().insert(child.to_owned());
            }
            let shelf = self.shelves.entry(folder.to_owned()).or_default();
            shelf.files += 1;
            if let Some(FileName { author, .. }) = FileName::of(name) {
                shelf.with_author += 1;
                shelf.authors.insert(author.to_owned());
            }
        }
    }

    /// A record without a text.
    pub(super) fn describe(&self, path: &str) -> Record {
        let (folder, name) = parent_and_name(path);
        let mut record = Record {
            id: path.to_owned(),
            title: stem(name).to_owned(),
            is_named_after_file: true,
            ..Record::default()
        };
        let is_shelf = self
            .shelves
            .get(folder)
            .is_some_and(|shelf| shelf.authors.len() > 1 && shelf.with_author * 2 > shelf.files);
        let by_folder = self
            .author_of(folder)
            .filter(|author| !is_shelf || self.is_one_of_several(path) || shape::is_full_name(author));
        let fits = |name: &FileName| match by_folder {
            Some(author) => author.to_lowercase().contains(&name.author.to_lowercase()),
            None => is_shelf || !name.author.starts_with(char::is_lowercase) || is_anonymous(name.author),
        };
        let by_name = FileName::of(name).filter(fits);
        if let Some(byline) =
            by_folder.or(by_name.as_ref().map(|name| name.author)).filter(|_| !is_unsigned(path))
        {
            bylines::add(&mut record, byline, Separator::Automatic);
        }
        if let Some(FileName { title, year, .. }) = by_name {
            // What follows "unknown" is often the user's own note.
            (record.title, record.year, record.is_named_after_file) = (title, year, is_unsigned(path));
        }
        record
    }

    /// Whether a file lies in one of several folders that are named after authors.
    pub(super) fn is_one_of_several(&self, path: &str) -> bool {
        let folder = parent_and_name(path).0;
        self.author_of(folder).is_some() && self.holds_several(parent_and_name(folder).0)
    }

    fn author_of<'a>(&self, folder: &'a str) -> Option<&'a str> {
        let name = parent_and_name(folder).1.trim_end_matches(".zip");
        let is_year = name.len() == 4 && name.parse::<u16>().is_ok();
        (!name.is_empty() && !is_year && !self.holds_several(folder) && !names_nobody(name)).then_some(name)
    }

    fn holds_several(&self, folder: &str) -> bool {
        self.children.get(folder).is_some_and(|children| children.len() > 1)
    }
}

impl<'a> FileName<'a> {
    fn of(name: &'a str) -> Option<Self> {
        let stem = stem(name);
        let (author, rest) = [" - ", " – ", "_"].iter().find_map(|joint| stem.split_once(joint))?;
        let as_year = |word: &str| {
            word.trim_matches(['(', ')']).parse().ok().filter(|year| (1000..2100).contains(year))
        };
        // Reference managers put the year in the middle.
        let in_middle = rest
            .split_once(" - ")
            .or(rest.split_once('_'))
            .and_then(|(year, title)| Some((title, as_year(year)?)));
        let at_end = rest
            .rsplit_once(['_', '('])
            .or(rest.rsplit_once(" - "))
            .and_then(|(title, year)| Some((title, as_year(year)?)));
        let (title, year) = at_end.or(in_middle).map_or((rest, None), |(title, year)| (title, Some(year)));
        let is_author = author.starts_with(char::is_alphabetic)
            && author.split(' ').count() <= 6
            && !names_nobody(author);
        is_author.then(|| Self {
            author: author.trim(),
            title: title.replace('_', " ").trim().to_owned(),
            year,
        })
    }
}

pub(super) fn names_author(path: &str) -> bool {
    FileName::of(parent_and_name(path).1).is_some()
}

pub(super) fn is_unsigned(path: &str) -> bool {
    let (folder, name) = parent_and_name(path);
    is_anonymous(stem(name)) || is_anonymous(parent_and_name(folder).1)
}

/// `anon`, `Anonymous2` or `unknown_Letter`, but not the title `Unknown Pleasures` or the name `Anona Moor`.
fn is_anonymous(name: &str) -> bool {
    let first = name.split(['_', '-']).next().unwrap_or(name).trim().to_lowercase();
    let is_alone = first
        .split_once(' ')
        .is_none_or(|(_, rest)| rest.starts_with("author") || !rest.starts_with(char::is_alphabetic));
    is_alone && (first.starts_with("anon") || first.starts_with("unknown"))
}

fn names_nobody(name: &str) -> bool {
    let is_common = |word: &str| NOBODY.split(' ').any(|known| known.eq_ignore_ascii_case(word));
    // "My" and "New" are also parts of names.
    let mut words = name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.clone().all(is_common) && words.clone().next().is_some()
        || words.any(|word| word.len() > 3 && is_common(word))
        || name.ends_with("_set")
}

fn parent_and_name(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

fn stem(name: &str) -> &str {
    let name = name.trim_end_matches(".gz");
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}
