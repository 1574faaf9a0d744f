//! JSON in any layout: an object a line, a list, or a list under a key such as `results`.

mod record;
mod scanner;
mod services;
mod values;

use serde_json::Value;

use self::scanner::{Piece, Scanner};
use super::Collector;
use super::text::Text;
use crate::error::Result;

/// Tells JSON from prose that starts with a bracket.
pub(super) fn is_start(head: &str) -> bool {
    let follows = |opening: char, starts: &[&str]| {
        head.strip_prefix(opening)
            .is_some_and(|rest| starts.iter().any(|start| rest.trim_start().starts_with(start)))
    };
    follows('{', &["\"", "}"]) || follows('[', &["{", "null", "]"])
}

pub(super) async fn read(text: Text<'_>, out: &mut Collector) -> Result<()> {
    let mut scanner = Scanner::new(text);
    while let Some((line, piece)) = scanner.next() {
        match piece {
            Piece::Object(source) => match parse(source) {
                Ok(Value::Object(object)) => {
                    let (format, record, unused) = record::from_object(object);
                    out.name_format(format);
                    out.put_with(line, record, unused).await?;
                }
                outcome => out.skip(line, &why_broken(outcome.err())).await?,
            },
            Piece::Other("null") => out.skip(line, "The item is null.").await?,
            Piece::Other(_) => out.skip(line, "It is not a JSON object.").await?,
            Piece::UnclosedList => {
                out.skip(line, "The file ends inside a list, so it may be cut off.").await?
            }
        }
    }
    out.name_format("JSON");
    Ok(())
}

fn parse(source: &str) -> serde_json::Result<Value> {
    serde_json::from_str(source).or_else(|_| serde_json::from_str(&with_sound_strings(source)))
}

/// Scripts that paste text between quotes leave its backslashes and tabs as they are.
fn with_sound_strings(source: &str) -> String {
    let mut sound = String::with_capacity(source.len());
    let mut rest = source;
    while let Some((before, after)) = rest.split_once('\\') {
        let is_escape = match after.as_bytes() {
            [b'u', digits @ ..] => {
                digits.get(..4).is_some_and(|digits| digits.iter().all(u8::is_ascii_hexdigit))
            }
            [letter, ..] => br#""\/bfnrt"#.contains(letter),
            [] => false,
        };
        let (escaped, after) = if is_escape { after.split_at(1) } else { ("\\", after) };
        sound.extend([before, "\\", escaped]);
        rest = after;
    }
    (sound + rest).replace(|c: char| c.is_ascii_control(), " ")
}

fn why_broken(error: Option<serde_json::Error>) -> String {
    let error = error.map(|error| error.to_string()).unwrap_or_default();
    // The place that it names counts from the start of the object.
    match error.split(" at line").next().unwrap_or_default() {
        "recursion limit exceeded" => "It is nested deeper than the limit of 128 levels.".to_owned(),
        cause => format!("It is not valid JSON ({cause})."),
    }
}
