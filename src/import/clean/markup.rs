//! HTML and JATS. Only known tags count, since abstracts also hold "p<0.05 and n>30".

use rustc_hash::FxHashSet;

const INLINE: &str = "a b i u em strong span sub sup inf sc scp small tt font italic bold underline monospace \
    code ext-link uri xref named-content styled-content inline-formula formula tex tex-math math mi mo mn mrow \
    msub msup mtext";
const BLOCKS: &str = "p br div h1 h2 h3 h4 h5 h6 ul ol li sec title label list list-item abstract abstracttext \
    para section blockquote table tr td th hr img";
const UNCLOSED: &str = "p br hr li";
const LONGEST_TAG: usize = 400;

pub(super) fn remove(text: String) -> String {
    if memchr::memchr2(b'&', b'<', text.as_bytes()).is_none() {
        return text;
    }
    let text = html_escape::decode_html_entities(&text);
    let mut plain = String::with_capacity(text.len());
    let closers = text.split("</").skip(1).filter_map(|piece| piece.split_once('>'));
    let closed: FxHashSet<_> = closers.map(|(name, _)| name.trim().to_ascii_lowercase()).collect();
    let mut pieces = text.split('<');
    plain.extend(pieces.next());
    for piece in pieces {
        let Some((is_block, after)) = tag(piece, &closed) else {
            plain.extend(["<", piece]);
            continue;
        };
        if is_block && plain.ends_with(|c: char| !c.is_whitespace()) {
            plain.push(' ');
        }
        let is_heading = is_block && after.trim().eq_ignore_ascii_case("abstract");
        plain.push_str(if is_heading { "" } else { after });
    }
    plain
}

/// For what follows a `<` and is a tag: whether it parts words, and the text after it.
fn tag<'a>(piece: &'a str, closed: &FxHashSet<String>) -> Option<(bool, &'a str)> {
    let (inside, after) = piece.split_once('>').filter(|(inside, _)| inside.len() <= LONGEST_TAG)?;
    let is_closing = inside.starts_with('/') || inside.ends_with('/');
    let inside = inside.trim_matches('/');
    let (name, attributes) = inside.split_once(char::is_whitespace).unwrap_or((inside, ""));
    let (prefix, name) = name.split_once(':').unwrap_or(("", name));
    let is_in = |names: &str| names.split(' ').any(|known| known.eq_ignore_ascii_case(name));
    let is_known = matches!(prefix, "jats" | "mml" | "ce") || is_in(INLINE) || is_in(BLOCKS);
    // A text about `<table>` never closes it.
    let is_used = is_closing
        || !prefix.is_empty()
        || !attributes.is_empty()
        || is_in(UNCLOSED)
        || closed.contains(&name.to_ascii_lowercase());
    (is_known && is_used && (attributes.trim().is_empty() || attributes.contains('=')))
        .then(|| (is_in(BLOCKS), after))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tags_and_entities_go() {
        let jats = "<jats:title>Abstract</jats:title><jats:p>CO<sub>2</sub> &amp; ice</jats:p><p id=\"2\">melt<br/>fast";
        assert_eq!(remove(jats.to_owned()), "CO2 & ice melt fast");
        assert_eq!(remove("&lt;i&gt;E. coli&lt;/i&gt;".to_owned()), "E. coli");
    }

    #[test]
    fn comparisons_stay() {
        for text in ["p<0.05 and n>30", "if a<b and c>d", "R&D at <5 K", "x <p", "a << b"] {
            assert_eq!(remove(text.to_owned()), text);
        }
    }
}
