//! Whether some words look like a person's name, going by their shape alone.

pub(super) const PARTICLES: [&str; 21] = [
    "van", "von", "der", "den", "de", "del", "della", "di", "da", "do", "dos", "das", "du", "la", "le",
    "ten", "ter", "el", "al", "bin", "zu",
];

/// The starts of words in the names of institutions and groups.
const ORGANISATIONS: &str = "universi institut istituto department departament dipartiment départ laborat college school \
    faculty facult academy centre center centro research science scientific technolog engineering corporation company \
    hospital foundation society association committee consortium collaborat investigators network council ministry \
    agency organi division polytech politec mathemati informati comput physics chemistry biology medicine medical \
    national international hochschule école ecole observatory museum program initiative alliance commission \
    microsoft google facebook deepmind openai nvidia amazon yahoo systems robotics intelligence statistics economics";
const ORGANISATION_WORDS: &str = "group team study project trial inc ltd llc gmbh corp dept univ lab labs unit office \
    board ibm mit cnrs inria eth epfl uc usa uk tech campus road avenue";
/// Words of titles and headings that no name has.
const COMMON_WORDS: &str = "the of for with on in from at is are by via using towards its this that what how why abstract \
    introduction keywords extended version paper article report draft preprint submitted received accepted published \
    supplementary appendix chapter volume journal proceedings conference workshop thesis essay assignment editor \
    author authors edited open access original review analysis learning model models approach survey \
    united states kingdom email address affiliation corresponding contents figure table";
const MONTHS: &str = "january february march april may june july august september october november december";
const TEACHERS: &str = "professor prof mr mrs ms dr instructor teacher period course class";

pub(crate) fn is_organisation(text: &str) -> bool {
    let is_telling = |word: String| {
        is_among(ORGANISATION_WORDS, &word) || ORGANISATIONS.split(' ').any(|start| word.starts_with(start))
    };
    words(text).any(is_telling) || ["大学", "学院", "研究", "公司"].iter().any(|word| text.contains(word))
}

/// A given name or initials and then a surname, with no comma between them.
pub(crate) fn is_full_name(text: &str) -> bool {
    if is_ideographic(text) {
        return (2..=5).contains(&text.chars().count()) && !is_organisation(text);
    }
    let is_particle = |word: &&str| PARTICLES.contains(word) || matches!(*word, "y" | "e");
    let parts: Vec<_> =
        text.split([' ', '.']).filter(|word| !word.is_empty() && !is_particle(word)).collect();
    let is_name_word = |word: &&str| {
        let word =
            ["d'", "d’", "al-", "el-"].iter().find_map(|prefix| word.strip_prefix(prefix)).unwrap_or(word);
        word.trim_start_matches('-').starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase())
            && !word.contains(|c: char| c.is_ascii_digit() || ",:@/".contains(c))
    };
    (2..=5).contains(&parts.len())
        && parts.iter().all(is_name_word)
        && parts
            .last()
            .is_some_and(|surname| surname.chars().count() > 1 || (*surname == "V" && parts.len() > 2))
        && !text.starts_with("A ")
        && !words(text).any(|word| is_among(COMMON_WORDS, &word))
        && !is_organisation(text)
        && !text.starts_with("Professor ")
}

/// Whether a name is all in Chinese, Japanese or Korean characters.
pub(super) fn is_ideographic(text: &str) -> bool {
    !text.is_empty() && text.chars().all(|c| ('\u{3005}'..='\u{d7af}').contains(&c) || c == ' ')
}

/// A date in words that stands by itself.
pub(crate) fn is_date(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit())
        && words(text).count() <= 2
        && words(text).any(|word| is_among(MONTHS, &word))
}

/// The teacher, course or date at the head of an essay.
pub(crate) fn is_class_detail(text: &str) -> bool {
    let is_course = words(text).count() <= 2 && text.ends_with(|c: char| c.is_ascii_digit());
    is_date(text) || is_course || is_teacher(text)
}

pub(crate) fn is_teacher(text: &str) -> bool {
    words(text).count() <= 4 && words(text).next().is_some_and(|word| is_among(TEACHERS, &word))
}

/// `ADA MOOR` as `Ada Moor`.
pub(crate) fn without_shouting(name: &str) -> String {
    let is_all_capitals = !name.contains(char::is_lowercase);
    let recased = |word: &str| {
        // Among small letters, a few capitals are initials.
        if word.contains(char::is_lowercase) || (!is_all_capitals && word.trim_end().chars().count() <= 3) {
            return word.to_owned();
        }
        let (first, rest) = word.split_at(word.ceil_char_boundary(1));
        format!("{first}{}", rest.to_lowercase())
    };
    name.split_inclusive(|c: char| !c.is_alphabetic()).map(recased).collect()
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphabetic() && c != '-')
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
}

fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}
