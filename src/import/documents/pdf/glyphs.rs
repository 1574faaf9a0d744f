//! The glyphs that a page draws, joined into lines in the order of their drawing.

use hayro_interpret::font::{Glyph, GlyphRun};
use hayro_interpret::hayro_cmap::BfString;
use hayro_interpret::kurbo::{BezPath, Point};
use hayro_interpret::{BlendMode, ClipPath, Device, DrawMode, DrawProps, Image, ImageDrawProps, SoftMask};
use unicode_normalization::UnicodeNormalization;

use crate::import::documents::line::{Line, RAISED};

const UNITS_PER_EM: f64 = 1000.0;
/// Gaps, in ems: the least between words, and the least between columns.
const WORD_GAP: f32 = 0.13;
const COLUMN_GAP: f32 = 1.4;
/// Forms that draw each other can go on for ever.
const MOST_STEPS: usize = 1_000_000;

/// TeX draws these over a letter, as glyphs of their own.
#[rustfmt::skip]
const ACCENTS: [(char, char); 15] = [
    ('`', '\u{300}'), ('´', '\u{301}'), ('ˆ', '\u{302}'), ('^', '\u{302}'), ('˜', '\u{303}'), ('~', '\u{303}'),
    ('¯', '\u{304}'), ('˘', '\u{306}'), ('˙', '\u{307}'), ('¨', '\u{308}'), ('˚', '\u{30a}'), ('˝', '\u{30b}'),
    ('ˇ', '\u{30c}'), ('¸', '\u{327}'), ('˛', '\u{328}'),
];

struct Placed {
    text: String,
    left: f32,
    right: f32,
    y: f32,
    size: f32,
    font: u64,
}

#[derive(Default)]
pub(super) struct Page {
    glyphs: Vec<Placed>,
    /// Glyphs whose font does not say which letter they are.
    pub(super) unknown: usize,
    steps: usize,
}

impl Page {
    pub(super) fn glyph_count(&self) -> usize {
        self.glyphs.len()
    }

    pub(super) fn into_lines(self, page: usize) -> Vec<Line> {
        let glyphs = with_accents_attached(self.glyphs);
        let (mut lines, mut rest) = (Vec::new(), &glyphs[..]);
        while !rest.is_empty() {
            let (own, after) = rest.split_at(line_length(rest));
            lines.extend(line(own, page));
            rest = after;
        }
        lines
    }

    fn step(&mut self) {
        self.steps += 1;
        // The interpreter has no other way out. Whoever reads a PDF is ready for a panic.
        assert!(self.steps < MOST_STEPS, "a page of the PDF draws without end");
    }
}

impl Device<'_> for Page {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, '_>, props: DrawProps<'_>, _: &DrawMode) {
        let mut font = None;
        for glyph in run.glyphs() {
            self.step();
            let transform = props.transform * glyph.transform();
            let [along_x, along_y, up_x, up_y, x, y] = transform.as_coeffs();
            // Turned text is a stamp, a watermark or the label of an axis.
            if !(along_x > 0.0 && along_y.abs() < 0.1 * along_x && transform.is_finite()) {
                continue;
            }
            let (advance, key) = match &**glyph {
                Glyph::Outline(outline) => {
                    (outline.advance_width(), *font.get_or_insert_with(|| outline.identifier().font_key()))
                }
                Glyph::Type3(drawn) => (drawn.advance_width(), 0),
            };
            let text = match (glyph.as_unicode(), &**glyph) {
                (Some(BfString::Char(letter)), _) => letter.to_string(),
                (Some(BfString::String(letters)), _) => letters,
                (None, Glyph::Type3(drawn)) => tex_letters(drawn.char_code()),
                (None, Glyph::Outline(_)) => String::new(),
            };
            self.unknown += usize::from(text.is_empty());
            let right = (transform * Point::new(advance.map_or(UNITS_PER_EM / 2.0, f64::from), 0.0)).x;
            let size = (up_x.hypot(up_y) * UNITS_PER_EM) as f32;
            let (left, right, y) = (x as f32, right as f32, y as f32);
            // Text is drawn twice to outline it, or to make it look bold.
            let is_repeat =
                |last: &Placed| last.text == text && (last.left - left).abs() + (last.y - y).abs() < 0.5;
            if !self.glyphs.last().is_some_and(is_repeat) {
                self.glyphs.push(Placed { text, left, right, y, size, font: key as u64 });
            }
        }
    }

    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'_>, _: &DrawMode) {}

    fn push_clip_path(&mut self, _: &ClipPath) {
        self.step();
    }

    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'_>>, _: BlendMode, _: bool, _: bool) {}

    fn draw_image(&mut self, _: Image<'_, '_>, _: ImageDrawProps<'_>) {}

    fn pop_clip(&mut self) {}

    fn pop_transparency_group(&mut self) {}
}

/// Bitmap fonts name no letters. They come from TeX, whose codes are ASCII's but for the ligatures.
fn tex_letters(code: u32) -> String {
    match code {
        11..=15 => ["ff", "fi", "fl", "ffi", "ffl"][code as usize - 11].to_owned(),
        27..=31 => ["ff", "fi", "fl", "ffi", "ffl"][code as usize - 27].to_owned(),
        32..=126 => char::from(code as u8).to_string(),
        _ => String::new(),
    }
}

fn with_accents_attached(glyphs: Vec<Placed>) -> Vec<Placed> {
    let over = |accent: &Placed, letter: &Placed| {
        let &(_, mark) = ACCENTS.iter().find(|(spacing, _)| accent.text.chars().eq([*spacing]))?;
        let is_over = (letter.left..letter.right).contains(&accent.left.midpoint(accent.right))
            && (accent.y - letter.y).abs() < letter.size
            && letter.text.starts_with(char::is_alphabetic);
        is_over.then(|| letter.text.replace('ı', "i").chars().chain([mark]).nfc().collect())
    };
    let mut joined: Vec<Placed> = Vec::with_capacity(glyphs.len());
    for glyph in glyphs {
        match joined.last_mut() {
            Some(last) if let Some(text) = over(last, &glyph) => *last = Placed { text, ..glyph },
            Some(last) if let Some(text) = over(&glyph, last) => last.text = text,
            _ => joined.push(glyph),
        }
    }
    joined
}

/// How many glyphs go on along the baseline of the first, without a gap that parts columns.
fn line_length(glyphs: &[Placed]) -> usize {
    let (mut largest, mut right) = (&glyphs[0], glyphs[0].right);
    for (count, glyph) in glyphs.iter().enumerate().skip(1) {
        let em = largest.size.max(glyph.size);
        let gap = glyph.left - right;
        if (glyph.y - largest.y).abs() > 0.7 * em || gap > COLUMN_GAP * em || gap < -2.0 * em {
            return count;
        }
        if !glyph.text.starts_with(char::is_whitespace) || count == 1 {
            right = glyph.right;
        }
        if glyph.size >= largest.size && glyph.text.starts_with(char::is_alphanumeric) {
            largest = glyph;
        }
    }
    glyphs.len()
}

fn line(glyphs: &[Placed], page: usize) -> Option<Line> {
    let inked = || glyphs.iter().filter(|glyph| !glyph.text.starts_with(char::is_whitespace));
    let mut by_size: Vec<_> = inked().filter(|glyph| glyph.text.starts_with(char::is_alphabetic)).collect();
    let first_type = by_size.iter().take(2).max_by(|one, other| one.size.total_cmp(&other.size));
    let first_type = first_type.map_or((0, 0), |first| (first.font, (first.size * 4.0).round() as u32));
    by_size.sort_by(|one, other| one.size.total_cmp(&other.size));
    let usual = by_size.get(by_size.len() * 2 / 3).copied().or_else(|| inked().next())?;
    let (mut text, mut right) = (String::new(), f32::INFINITY);
    for glyph in glyphs {
        if glyph.left - right > WORD_GAP * usual.size && !text.ends_with(' ') {
            text.push(' ');
        }
        right = glyph.right;
        let is_raised = glyph.size < 0.9 * usual.size && usual.y - glyph.y > 0.15 * usual.size;
        // This takes ligatures apart.
        let is_ligature = glyph.text.starts_with(|c| ('\u{fb00}'..='\u{fb06}').contains(&c));
        let letters = if is_ligature { &glyph.text.nfkc().collect() } else { &glyph.text };
        for letter in letters.chars() {
            match letter {
                _ if letter.is_whitespace() => text.extend((!text.ends_with(' ')).then_some(' ')),
                '\u{e000}'..='\u{f8ff}' | '\u{fffd}' => {}
                _ if letter.is_control() => {}
                _ if is_raised => text.extend([RAISED, letter]),
                _ => text.push(letter),
            }
        }
    }
    let Placed { y, size, .. } = *usual;
    by_size.sort_by_key(|glyph| glyph.font);
    let fonts = by_size.chunk_by(|one, other| one.font == other.font);
    let font = fonts.max_by_key(|glyphs| glyphs.len()).map_or(0, |glyphs| glyphs[0].font);
    let (left, right) = (inked().next()?.left, inked().next_back()?.right);
    let text = text.trim().to_owned();
    (!text.is_empty()).then(|| Line { text, page, left, right, y, size, font, first_type, ..Line::default() })
}
