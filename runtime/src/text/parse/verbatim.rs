//! The text that stands for a type or an attribute whose parser is C++.

use super::lexer::TextPosition;
use super::{ParseResult, Parser};
use crate::context::Ident;

impl Parser<'_> {
    /// `text` with its aliases written out, as the output will not define them. Texts that differ only in spaces mean
    /// the same, so the first of them stands for all.
    pub(super) fn kept_text(&mut self, text: &str, position: TextPosition) -> ParseResult<Ident> {
        self.in_turn()?;
        let mut kept = String::new();
        for (piece, after) in pieces(text) {
            let alias = piece.get(1..).filter(|_| !after.starts_with('<'));
            let (definitions, cx) = (&self.definitions, self.cx);
            let (attr, ty) = match (piece.as_bytes()[0], alias) {
                (b'#', Some(name)) => (definitions.attrs.get(name).copied(), None),
                (b'!', Some(name)) => (None, definitions.types.get(name).copied()),
                _ => (None, None),
            };
            if let Some(extent) = attr.map(|it| it.extent(cx)).or(ty.map(|it| it.extent(cx))) {
                self.count_extent(position, extent)?;
            }
            let meant = attr.map(|it| it.display(cx).to_string()).or(ty.map(|it| it.display(cx).to_string()));
            kept += meant.as_deref().unwrap_or(piece);
        }
        // A space between two words tells them apart.
        let mut key = String::new();
        for (piece, after) in pieces(&kept) {
            let separates = || key.ends_with(is_in_word) && after.starts_with(is_in_word);
            key += if !piece.trim().is_empty() {
                piece
            } else if separates() {
                " "
            } else {
                ""
            };
        }
        Ok(*self.definitions.spellings.entry(key).or_insert_with(|| Ident::new(self.cx, &kept)))
    }
}

pub(super) fn is_in_word(c: char) -> bool {
    u8::try_from(c).is_ok_and(opsmith_ods::schema::is_identifier_byte)
}

/// Each string literal, name with a `#` or `!` and other character, with the text after it.
fn pieces(mut text: &str) -> impl Iterator<Item = (&str, &str)> {
    std::iter::from_fn(move || {
        let first = text.chars().next()?;
        let (rest, mut is_escaped) = (&text[first.len_utf8()..], false);
        let mut closes = |c| {
            let was_escaped = is_escaped;
            is_escaped = !was_escaped && c == '\\';
            !was_escaped && c == '"'
        };
        let len = match first {
            '"' => rest.find(&mut closes).map_or(rest.len(), |at| at + 1),
            '#' | '!' => rest.find(|c| !is_in_word(c) && c != '-').unwrap_or(rest.len()),
            _ => 0,
        };
        let piece;
        (piece, text) = text.split_at(first.len_utf8() + len);
        Some((piece, text))
    })
}
