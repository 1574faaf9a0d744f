//! TeX as plain text: accents become letters, known symbols stay, other commands leave their arguments.

use unicode_normalization::char::compose;

const LONGEST_FORMULA: usize = 300;

#[rustfmt::skip]
const ACCENTS: [(&str, char); 15] = [
    ("`", '\u{300}'), ("'", '\u{301}'), ("^", '\u{302}'), ("~", '\u{303}'), ("=", '\u{304}'), ("u", '\u{306}'),
    (".", '\u{307}'), ("\"", '\u{308}'), ("r", '\u{30a}'), ("H", '\u{30b}'), ("v", '\u{30c}'), ("d", '\u{323}'),
    ("c", '\u{327}'), ("k", '\u{328}'), ("b", '\u{331}'),
];

/// Letters, which go on into the word after the space that ends their command.
const LETTERS: &str =
    "aa:å AA:Å ae:æ AE:Æ oe:œ OE:Œ o:ø O:Ø l:ł L:Ł ss:ß i:ı j:ȷ dh:ð DH:Ð dj:đ DJ:Đ th:þ TH:Þ ng:ŋ";

const SYMBOLS: &str = "alpha:α beta:β gamma:γ delta:δ epsilon:ε varepsilon:ε zeta:ζ eta:η theta:θ iota:ι kappa:κ \
    lambda:λ mu:μ nu:ν xi:ξ pi:π rho:ρ sigma:σ tau:τ upsilon:υ phi:φ varphi:φ chi:χ psi:ψ omega:ω Gamma:Γ Delta:Δ \
    Theta:Θ Lambda:Λ Xi:Ξ Pi:Π Sigma:Σ Phi:Φ Psi:Ψ Omega:Ω ell:l times:× pm:± le:≤ leq:≤ ge:≥ geq:≥ ne:≠ neq:≠ sim:~ \
    approx:≈ in:∈ to:→ rightarrow:→ infty:∞ cdot:· sqrt:√ sum:∑ dots:… ldots:… slash:/ textendash:– textemdash:— \
    textquoteright:’ textquoteleft:‘ textquotesingle:' textquotedblleft:“ textquotedblright:” textless:< \
    textgreater:> textcopyright:© copyright:© textregistered:® textdegree:° textunderscore:_ textmu:μ TeX:TeX LaTeX:LaTeX";

const SWITCHES: [&str; 9] = ["em", "it", "bf", "sc", "tt", "rm", "noindent", "par", "item"];
const OPERATORS: [&str; 8] = ["log", "ln", "exp", "min", "max", "sin", "cos", "lim"];
/// Commands whose first argument is not text.
const OPAQUE: [&str; 14] = [
    "cite",
    "citep",
    "citet",
    "ref",
    "eqref",
    "label",
    "url",
    "href",
    "begin",
    "end",
    "vphantom",
    "hspace",
    "color",
    "textcolor",
];

/// Leaves alone a text that has neither a known command nor a formula: its backslashes, braces and dollars are its own.
pub(super) fn remove_if_present(text: String) -> String {
    let is_tex = |at: usize| match text[at..].strip_prefix('\\') {
        Some(after) => is_command(after) && !is_in_path(&text[..at], after),
        None => formula_length(&text[at + 1..]).is_some(),
    };
    if memchr::memchr2_iter(b'\\', b'$', text.as_bytes()).any(is_tex) { remove(&text) } else { text }
}

/// Whether what follows a backslash is plainly TeX.
fn is_command(after: &str) -> bool {
    let (name, rest) = after.split_at(after.bytes().take_while(u8::is_ascii_alphabetic).count());
    match name {
        "" => {
            after.starts_with(['%', '&', '_', '#', '(', '['])
                || (after.starts_with(['\'', '"', '`', '^', '~']) && accented(&after[1..]).is_some())
        }
        _ => {
            rest.starts_with('{')
                || SWITCHES.contains(&name)
                || look_up(SYMBOLS, name).or(look_up(LETTERS, name)).is_some()
        }
    }
}

/// Whether a backslash lies in a Windows path, which starts with a drive or a server.
fn is_in_path(before: &str, after: &str) -> bool {
    let start = before.floor_char_boundary(before.len().saturating_sub(LONGEST_FORMULA));
    let word = before[start..].rsplit([' ', '\n', '(', '"', '“']).next().unwrap_or_default();
    let has_drive = matches!(word.as_bytes(), [b'A'..=b'Z', b':'] | [b'A'..=b'Z', b':', b'\\', ..]);
    let names_server = |name: &str| {
        name.trim_start_matches(|c: char| c.is_ascii_alphanumeric()).starts_with('\\')
            && !name.starts_with('\\')
    };
    has_drive
        || word.starts_with("\\\\")
        || (word == "\\" && names_server(after))
        || (word.is_empty() && after.strip_prefix('\\').is_some_and(names_server))
}

pub(crate) fn remove(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    let mut rest = text;
    // How much of the text is left when the present formula ends.
    let mut formula_end = None;
    while let Some(at) =
        rest.bytes().position(|byte| matches!(byte, b'\\' | b'{' | b'}' | b'$' | b'~' | b'^' | b'_'))
    {
        let (special, after) = rest[at..].split_at(1);
        plain.push_str(&rest[..at]);
        rest = after;
        formula_end = formula_end.filter(|&end| rest.len() >= end);
        match special {
            "\\" if formula_end.is_none() && is_in_path(&text[..text.len() - rest.len() - 1], rest) => {
                plain.push('\\')
            }
            "\\" => rest = command(rest, formula_end.is_some(), &mut plain),
            "$" if formula_end.is_some() => formula_end = None,
            "$" if rest.starts_with('$') => rest = &rest[1..],
            "$" => match formula_length(rest) {
                Some(length) => formula_end = Some(rest.len() - length - 1),
                None => plain.push('$'),
            },
            "~" if plain.ends_with(|c: char| !c.is_whitespace() && c != '(') => plain.push(' '),
            "}" if rest.starts_with('{') && formula_end.is_some() => plain.push(' '),
            "{" | "}" => {}
            "^" | "_" if formula_end.is_some() => {}
            _ => plain.push_str(special),
        }
    }
    plain + rest
}

/// How far it is from an opening dollar to its closing one. "$5 and $10" has none.
fn formula_length(after: &str) -> Option<usize> {
    let length = after.bytes().take(LONGEST_FORMULA).position(|byte| byte == b'$')?;
    let inside = &after[..length];
    let is_tight = !inside.is_empty() && inside.trim().len() == length;
    let next_is_amount = after[length + 1..].starts_with(|c: char| c.is_ascii_digit());
    (inside.contains(['\\', '^', '_']) || (is_tight && !next_is_amount)).then_some(length)
}

/// Writes the command that `text` starts with, after its backslash, and returns what follows.
fn command<'a>(text: &'a str, is_in_formula: bool, plain: &mut String) -> &'a str {
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let (name, rest) =
        text.split_at(if letters > 0 { letters } else { text.ceil_char_boundary(1.min(text.len())) });
    let accent = ACCENTS.iter().find(|(command, _)| *command == name);
    if let Some((letter, rest, mark)) =
        accent.and_then(|&(_, mark)| accented(rest).map(|(letter, rest)| (letter, rest, mark)))
    {
        match compose(letter, mark) {
            Some(composed) => plain.push(composed),
            None => plain.extend([letter, mark]),
        }
        return rest;
    }
    if let Some(letter) = look_up(LETTERS, name) {
        plain.push_str(letter);
        return rest.strip_prefix(' ').unwrap_or(rest);
    }
    if OPAQUE.contains(&name) && rest.starts_with('{') {
        let end = rest.bytes().take(LONGEST_FORMULA).position(|byte| byte == b'}');
        return end.map_or(rest, |end| &rest[end + 1..]);
    }
    match look_up(SYMBOLS, name) {
        Some(symbol) => plain.push_str(symbol),
        None if OPERATORS.contains(&name) => {
            plain.extend([if plain.ends_with(char::is_alphanumeric) { " " } else { "" }, name]);
            plain.extend(rest.starts_with(['\\', '{']).then_some(' '));
        }
        None if matches!(name, "\\" | "," | ";" | ":" | "quad") => plain.push(' '),
        None if letters == 0 && !"-/!()[]".contains(name) => plain.push_str(name),
        // `{\em word}` ends its command with a space that is not one of the text.
        None if letters > 0 && !is_in_formula && !plain.ends_with(char::is_alphanumeric) => {
            return rest.trim_start_matches(' ');
        }
        None => {}
    }
    rest
}

/// The letter under an accent, written `o`, ` o`, `{o}`, `\i` or `{\i}`, and what follows.
fn accented(text: &str) -> Option<(char, &str)> {
    let text = text.strip_prefix([' ', '\n']).unwrap_or(text);
    let is_braced = text.starts_with('{');
    let text = text.strip_prefix('{').unwrap_or(text);
    let is_dotless = text.starts_with("\\i") || text.starts_with("\\j");
    let mut characters = text[usize::from(is_dotless)..].chars();
    let letter = characters.next().filter(|letter| letter.is_alphabetic())?;
    let rest = characters.as_str();
    let closer = if is_braced { Some('}') } else { is_dotless.then_some(' ') };
    Some((letter, closer.and_then(|closer| rest.strip_prefix(closer)).unwrap_or(rest)))
}

fn look_up(table: &'static str, name: &str) -> Option<&'static str> {
    let starts = memchr::memmem::find_iter(table.as_bytes(), name);
    let mut entries = starts.filter(|&at| at == 0 || table.as_bytes()[at - 1] == b' ');
    entries.find_map(|at| table[at + name.len()..].strip_prefix(':')?.split(' ').next())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_write_an_accent_gives_one_letter() {
        for name in [r"Erd\H os", r"Erd\H{o}s", r"Erd{\H o}s", r"Erd{\H{o}}s", r"Erd\H {o}s"] {
            assert_eq!(remove(name), "Erdős");
        }
        assert_eq!(
            remove(r#"Garc\'{\i}a Mart\'\i n M\"uller Fran\c cois Gro\ss e {\L}ukasz"#),
            "García Martín Müller François Große Łukasz"
        );
    }

    #[test]
    fn commands_go_and_their_words_stay() {
        let text = r"The \emph{fast} {\bf $k$-means}~\cite{key} of H$_2$O in $\mathcal{O}(n\log n)$, 5\% $\alpha$-stable";
        assert_eq!(remove(text), "The fast k-means  of H2O in O(n log n), 5% α-stable");
    }

    #[test]
    fn money_and_sets_are_not_tex() {
        for text in ["from $5 to $10 million", "$5-$10", "the set {0, 1} of snake_case"] {
            assert_eq!(remove_if_present(text.to_owned()), text);
        }
    }
}
