//! Whether two ways of writing a name can be one person's, judged by the names alone.

use serde::{Deserialize, Serialize};

use super::name_lists::{CAPITAL_SURNAMES, CYRILLIC, NICKNAMES, TITLES, is_east_asian_surname};
use super::spelling::{HYPHENS, Words, fold};
use super::without_number;

/// No real name has more, and comparing costs their square.
const MOST_WORDS: usize = 12;
/// Shorter words sound like too many others.
const SHORTEST_RESPELT: usize = 5;

/// How two names resemble each other, the closest kind first.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum Resemblance {
    /// "Dr. Björn Ek" and "Ek, Bjoern"; "Xiao Ming Li" and "Xiaoming Li".
    Same,
    /// "Ada Moor" and "Ada B. Moor".
    MiddleName,
    /// "A. Moor" and "Ada Moor".
    Initials,
    /// "Sergey Orlov" and "Sergei Orlov".
    Transliteration,
    /// "Chris Moor" and "Christine Moor"; "Bob Moor" and "Robert Moor".
    ShortForm,
    /// "Ana Ruiz" and "Ana Ruiz Soler".
    SecondSurname,
    /// "Wei Li" and "Li Wei".
    Order,
    /// "Thmn" and "Thrun". Only a search for variants gives this.
    Misspelling,
}

/// A name taken apart for comparing. Parse it once, and file it under its [`Self::keys`].
#[derive(Debug, Clone)]
pub(crate) struct PersonName {
    /// The given names first.
    words: Vec<Word>,
    /// Whether its last two words are joined by a hyphen.
    has_double_surname: bool,
    suffix: Option<String>,
}

#[derive(Debug, Clone)]
struct Word {
    /// "bjorn"
    plain: String,
    /// "bjoern", if the word has such a letter.
    expanded: Option<String>,
}

impl PersonName {
    pub(crate) fn new(written: &str) -> Self {
        let mut bare = without_titles(without_number(written));
        if let Some((given, surname)) =
            bare.rsplit_once(' ').filter(|(_, last)| CAPITAL_SURNAMES.contains(last))
        {
            bare = format!("{given} {}", surname.to_lowercase());
        }
        let [plain, expanded] = [false, true].map(|expand| Words::parts(&latin(&bare, expand)));
        let word = |(plain, expanded): (String, String)| Word {
            expanded: (expanded != plain && plain.len() > 1).then_some(expanded),
            plain,
        };
        // An expanded initial can be read as two.
        let expanded = if expanded.len() == plain.len() { expanded } else { plain.clone() };
        let mut words: Vec<_> = plain.into_iter().zip(expanded).map(word).take(MOST_WORDS).collect();
        // "Wei-Chen" is one name, and not "Wei" with a middle name.
        if let [first, second, surname] = &words[..]
            && bare.contains(HYPHENS)
            && is_east_asian_surname(&surname.plain)
            && !(first.is_initial() || second.is_initial())
        {
            let given = Word { plain: first.plain.clone() + &second.plain, expanded: None };
            words.splice(..2, [given]);
        }
        let has_double_surname =
            Words::parts(&bare).last() != words.last().map(|word| &word.plain) && bare.contains(HYPHENS);
        Self { words, has_double_surname, suffix: Words::new(&bare).suffix.map(fold) }
    }

    /// The last word of the surname.
    pub(crate) fn surname(&self) -> &str {
        self.words.last().map_or("", |word| &word.plain)
    }

    /// The first given name or initial.
    pub(crate) fn given(&self) -> &str {
        if let [first, _, ..] = &self.words[..] { &first.plain } else { "" }
    }

    pub(crate) fn has_only_initial(&self) -> bool {
        self.words.len() > 1 && self.words[0].is_initial()
    }

    pub(crate) fn has_middle_initial(&self) -> bool {
        self.words.iter().skip(1).any(Word::is_initial)
    }

    /// Folded, with the given names first.
    pub(crate) fn words(&self) -> impl ExactSizeIterator<Item = &str> + DoubleEndedIterator {
        self.words.iter().map(|word| word.plain.as_str())
    }

    /// The surname and the first initial, in a form that transliterations share.
    pub(crate) fn block(&self) -> String {
        format!("{} {}", sound(self.surname()), self.given().chars().next().unwrap_or(' '))
    }

    /// Two names that resemble each other share one of these, unless they only part their surname differently.
    pub(crate) fn keys(&self) -> impl Iterator<Item = String> {
        self.words.iter().filter(|word| !word.is_initial()).map(|word| sound(&word.plain))
    }

    /// `None` if they cannot be one person's.
    pub(crate) fn resemblance(&self, other: &Self) -> Option<Resemblance> {
        let (ones, others) = (&self.words[..], &other.words[..]);
        let is_other_generation = matches!((&self.suffix, &other.suffix), (Some(a), Some(b)) if a != b);
        if is_other_generation || ones.is_empty() || others.is_empty() {
            return None;
        }
        let swapped = || {
            let is_rotation = |ones: &[Word], others: &[Word]| {
                letters(&ones[1..]).chain(letters(&ones[..1])).eq(letters(others))
            };
            (is_rotation(ones, others) || is_rotation(others, ones)).then_some(Resemblance::Order)
        };
        let shortened = |long: &[Word], short: &[Word]| {
            let kind = in_order(long.split_last().filter(|(_, rest)| rest.len() > 1)?.1, short)?;
            Some(kind.max(Resemblance::SecondSurname))
        };
        let kind = in_order(ones, others)
            .or_else(|| shortened(ones, others))
            .or_else(|| shortened(others, ones))
            .or_else(swapped)?;
        let lacks_half = |double: &Self, other: &Self| {
            double.has_double_surname
                && double.words().rev().nth(1).is_some_and(|half| other.words().all(|word| word != half))
        };
        let is_halved = kind != Resemblance::Same && (lacks_half(self, other) || lacks_half(other, self));
        let kind = if is_halved { kind.max(Resemblance::SecondSurname) } else { kind };
        Some(if self.suffix == other.suffix { kind } else { kind.max(Resemblance::MiddleName) })
    }
}

fn letters(words: &[Word]) -> impl Iterator<Item = char> {
    words.iter().flat_map(|word| word.plain.chars())
}

fn in_order(ones: &[Word], others: &[Word]) -> Option<Resemblance> {
    let initials = |words: &[Word]| words.iter().filter(|word| word.is_initial()).count();
    // "J. I. Li" is not "Ji Li".
    if initials(ones) == initials(others) && letters(ones).eq(letters(others)) {
        return Some(Resemblance::Same);
    }
    let ((surname, ones), (other_surname, others)) = (ones.split_last()?, others.split_last()?);
    let of_surname = surname.respelling(other_surname)?;
    let (Some(first), Some(other_first)) = (ones.first(), others.first()) else {
        return (ones.len() == others.len()).then_some(of_surname);
    };
    // There, the first syllable of a given name is another name and no short form.
    let may_shorten = !is_east_asian_surname(&surname.plain) && of_surname == Resemblance::Same;
    let mut kind = of_surname.max(first.as_given_name(other_first, may_shorten)?);
    let [fewer, more] = if ones.len() <= others.len() { [ones, others] } else { [others, ones] };
    let mut rest = more[1..].iter();
    for word in &fewer[1..] {
        let found = rest.find_map(|other| word.as_given_name(other, may_shorten))?;
        kind = kind.max(found.min(Resemblance::MiddleName));
    }
    Some(if fewer.len() < more.len() { kind.max(Resemblance::MiddleName) } else { kind })
}

impl Word {
    fn is_initial(&self) -> bool {
        self.plain.len() == 1 && self.plain.starts_with(char::is_alphabetic)
    }

    fn respelling(&self, other: &Self) -> Option<Resemblance> {
        let expands_to = |one: &Self, other: &Self| one.expanded.as_ref() == Some(&other.plain);
        if self.plain == other.plain || expands_to(self, other) || expands_to(other, self) {
            return Some(Resemblance::Same);
        }
        let is_long = self.plain.len().min(other.plain.len()) >= SHORTEST_RESPELT;
        let sounds_alike =
            || !self.plain.contains(char::is_numeric) && sound(&self.plain) == sound(&other.plain);
        (is_long && sounds_alike()).then_some(Resemblance::Transliteration)
    }

    fn as_given_name(&self, other: &Self, may_shorten: bool) -> Option<Resemblance> {
        let [short, long] = if self.plain.len() <= other.plain.len() { [self, other] } else { [other, self] };
        let is_start = long.plain.starts_with(&short.plain);
        if short.is_initial() && !long.is_initial() {
            return is_start.then_some(Resemblance::Initials);
        }
        let is_nickname = || {
            let holds = |group: &&str, word: &Self| group.split(' ').any(|name| name == word.plain);
            NICKNAMES.iter().any(|group| holds(group, short) && holds(group, long))
        };
        // "Daniela" is not the long form of "Daniel".
        let is_cut =
            may_shorten && is_start && (3..long.plain.len().saturating_sub(1)).contains(&short.plain.len());
        self.respelling(other).or_else(|| (is_cut || is_nickname()).then_some(Resemblance::ShortForm))
    }
}

fn without_titles(written: &str) -> String {
    let is_title = |word: &&str| {
        let word = word.trim_matches([',', '.']);
        // "Smith DR" has two initials.
        word.contains(char::is_lowercase) && TITLES.contains(&fold(word).as_str())
    };
    let kept: Vec<_> = written.split_whitespace().filter(|word| !is_title(word)).collect();
    if kept.len() < 2 { written.to_owned() } else { kept.join(" ").trim_end_matches(',').to_owned() }
}

/// In Latin letters, with spaces for hyphens. `expand` writes an umlaut as two letters.
fn latin(written: &str, expand: bool) -> String {
    let mut latin = String::with_capacity(written.len());
    for letter in written.chars() {
        let lower = letter.to_lowercase().next().unwrap_or(letter);
        let replacement = match lower {
            _ if HYPHENS.contains(&letter) => " ",
            'ä' if expand => "ae",
            'ö' | 'ø' if expand => "oe",
            'ü' if expand => "ue",
            'å' if expand => "aa",
            'æ' => "ae",
            'œ' => "oe",
            'þ' => "th",
            'ð' => "d",
            'а'..='я' => CYRILLIC[lower as usize - 'а' as usize],
            _ => {
                latin.push(letter);
                continue;
            }
        };
        let capital = usize::from(letter != lower).min(replacement.len());
        latin += &replacement[..capital].to_uppercase();
        latin += &replacement[capital..];
    }
    latin
}

/// A folded word without the differences between the usual transliterations.
fn sound(word: &str) -> String {
    const ALIKE: [(&str, &str); 10] = [
        ("ae", "a"),
        ("oe", "o"),
        ("ue", "u"),
        ("ks", "x"),
        ("kh", "h"),
        ("ph", "f"),
        ("tch", "ch"),
        ("w", "v"),
        ("ij", "i"),
        ("y", "i"),
    ];
    let mut word = word.to_owned();
    for (from, to) in ALIKE {
        if word.contains(from) {
            word = word.replace(from, to);
        }
    }
    let mut letters: Vec<_> = word.chars().collect();
    letters.dedup();
    letters.into_iter().collect()
}

#[cfg(test)]
mod tests {
    use super::Resemblance::*;
    use super::*;

    #[test]
    fn names_resemble_each_other_in_the_same_way_from_both_sides() {
        let cases = [
            ("Prof. Dr. Björn Ek", "Ek, Bjoern", Some(Same)),
            ("Søren Holm", "Soren Holm, PhD", Some(Same)),
            ("Jan Müller", "Jan Mueller (2)", Some(Same)),
            ("Xiao-Ming Li", "Li, Xiaoming", Some(Same)),
            ("Иван Петров", "Ivan Petrov", Some(Same)),
            ("Ada Moor", "Ada B. Moor", Some(MiddleName)),
            ("Liu, Y.", "Yang Liu", Some(Initials)),
            ("Smith DR", "Dana Rose Smith", Some(Initials)),
            ("Sergey Orlov", "Sergei Orlov", Some(Transliteration)),
            ("Bob Moor", "Robert Moor", Some(ShortForm)),
            ("Ana Ruiz", "Ruiz Soler, Ana", Some(SecondSurname)),
            ("Wei Li", "Li Wei", Some(Order)),
            ("Taylor_J", "Shawe-Taylor_J", Some(SecondSurname)),
            ("Wei Wang", "Wei-Chen Wang", None),
            ("Wei LIN", "Longhui Wei", None),
            ("Yue Xue", "Yu Xu", None),
            ("Jian Wang", "Jianfeng Wang", None),
            ("Daniel Moor", "Daniela Moor", None),
            ("Ada B. Moor", "Ada C. Moor", None),
            ("Al Moor Jr.", "Al Moor Sr.", None),
            ("Moor", "Ada Moor", None),
            ("", "", None),
        ];
        for (one, other, expected) in cases {
            let [a, b] = [one, other].map(PersonName::new);
            assert_eq!([a.resemblance(&b), b.resemblance(&a)], [expected; 2], "{one} and {other}");
            assert!(expected.is_none() || a.keys().any(|key| b.keys().any(|other| key == other)));
        }
    }
}
