//! The notices that publishers put before or after an abstract.

/// A notice with its licence is no longer than this.
const LONGEST_NOTICE: usize = 800;
const LONGEST_OPENING: usize = 200;

/// These start a notice only where they start a sentence.
const PHRASES: [&str; 5] = [
    "All rights reserved",
    "Published by Elsevier",
    "This article is protected by copyright",
    "(PsycINFO Database Record",
    "(PsycInfo Database Record",
];
/// The small words of a notice.
const FORMULA: &str = "the by of and for on in to a an as de et al behalf under exclusive licence license licensee part \
    rights right reserved author authors author(s) trading published is protected article copyright its subsidiaries";
const HOLDER_ENDS: &str = "Author Authors Author(s) authors author(s) Ltd Inc LLC GmbH AG B.V Elsevier IEEE ACM Society \
    Association Press Nature Group Limited reserved";
const SIGNS: [&str; 5] = ["Crown Copyright", "Copyright", "©", "(C)", "(c)"];

pub(super) fn remove(text: &str) -> &str {
    let text = without_opening(text);
    let tail = text.floor_char_boundary(text.len().saturating_sub(LONGEST_NOTICE));
    // The first bytes of the signs and phrases. That of `©` starts a character too.
    let first_notice = |&[a, b, c]: &[u8; 3]| {
        let mut candidates = memchr::memchr3_iter(a, b, c, &text.as_bytes()[tail..]).map(|at| tail + at);
        candidates.find(|&at| at > 0 && starts_notice(&text[..at], &text[at..]))
    };
    [b"C(\xc2", b"APT"].into_iter().filter_map(first_notice).min().map_or(text, |at| text[..at].trim_end())
}

fn starts_notice(before: &str, rest: &str) -> bool {
    let starts_sentence =
        || before.is_empty() || before.trim_end().ends_with(['.', '!', '?', ')', ']', '"', '”']);
    let Some(sign) = SIGNS.iter().find(|sign| rest.starts_with(**sign)) else {
        return PHRASES.iter().any(|phrase| rest.starts_with(phrase)) && starts_sentence();
    };
    let after = rest[sign.len()..].trim_start_matches([' ', ':', ',']);
    let has_year = (after.starts_with("19") || after.starts_with("20"))
        && after.bytes().take_while(u8::is_ascii_digit).count() == 4;
    match *sign {
        "©" => has_year || starts_sentence(),
        // "(c) 2000 patients" is an item of a list.
        "(C)" | "(c)" => has_year && starts_sentence() && !after[4..].trim_start().starts_with(is_item_word),
        _ => {
            after.starts_with('©')
                || (starts_sentence() && (has_year || after.starts_with("(C)") || after.starts_with("(c)")))
        }
    }
}

/// Publishers have capitals, but for "by the authors" and "the Author".
fn is_item_word(first: char) -> bool {
    first.is_lowercase() && !matches!(first, 'b' | 't')
}

/// A notice at the start ends with its last sentence that is part of the formula.
fn without_opening(mut text: &str) -> &str {
    for _sentence in 0..3 {
        if !starts_notice("", text) {
            break;
        }
        let opening = &text[..text.floor_char_boundary(LONGEST_OPENING)];
        let mut ends = opening.match_indices('.').map(|(at, _)| text[at + 1..].trim_start());
        let starts_with_word = |rest: &&str| {
            let mut letters = rest.chars();
            letters.next().is_none_or(|first| {
                first.is_uppercase() && letters.next().is_some_and(|c| c.is_lowercase() || c == ' ')
            })
        };
        let rest = ends.find(starts_with_word);
        match (sentence_inside(&opening[..opening.len().min(text.len() - rest.map_or(0, str::len))]), rest) {
            (Some(start), _) => return &text[start..],
            (None, Some(rest)) => text = rest,
            (None, None) => break,
        }
    }
    text
}

/// Where the abstract starts if no full stop ends the notice: after the holder, before the first ordinary word.
fn sentence_inside(notice: &str) -> Option<usize> {
    let is_among =
        |list: &str, word: &str| list.split(' ').any(|known| known == word.trim_matches(['.', ',', ';']));
    let words: Vec<_> = notice
        .split_inclusive(' ')
        .scan(0, |start, word| Some((std::mem::replace(start, *start + word.len()), word.trim_end())))
        .collect();
    let ordinary = words
        .iter()
        .position(|(_, word)| word.starts_with(char::is_lowercase) && !is_among(FORMULA, word))?;
    let is_capital = |&place: &usize| {
        words[place].1.starts_with(char::is_uppercase) && !is_among(HOLDER_ENDS, words[place].1)
    };
    let after_holder =
        (1..ordinary).rev().filter(is_capital).find(|&place| is_among(HOLDER_ENDS, words[place - 1].1));
    after_holder.or_else(|| (2..ordinary).rev().find(is_capital)).map(|place| words[place].0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn notices_go_from_either_end() {
        for notice in [
            "© 2020 Elsevier B.V.",
            "Copyright © 2020 A Press. All rights reserved.",
            "Copyright: © 2022 Moor et al. Open access under a licence, which permits any use.",
            "Crown Copyright (C) 2008 Published by Elsevier Inc. All rights reserved.",
            "(c) 2006 Elsevier Ltd. All rights reserved.",
            "© The Author(s), under exclusive licence 2024.",
            "(PsycINFO Database Record (c) 2019 APA, all rights reserved)",
        ] {
            assert_eq!(remove(&format!("Bees dance. {notice}")), "Bees dance.", "{notice}");
        }
        for notice in ["© 2019 Elsevier B.V.", "© 2019 A Press Ltd. All rights reserved. "] {
            assert_eq!(remove(&format!("{notice}Bees dance.")), "Bees dance.");
        }
    }

    #[test]
    fn texts_about_copyright_stay() {
        for text in [
            "Copyright law is old. Copyright holders disagree.",
            "We used Tool© on the data.",
            "We saw (a) 10 nurses, (b) 20 doctors and (c) 2000 patients.",
        ] {
            assert_eq!(remove(text), text);
        }
    }
}
