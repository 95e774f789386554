//! Arranges the pieces of a format, and writes a text that the format might accept beside it.

use super::words::{ELEMENTS, LITERALS};
use crate::choices::Choices;

/// A part of a format, with a text for it.
#[derive(Default)]
pub(super) struct Piece {
    pub(super) format: String,
    pub(super) text: String,
    pub(super) is_optional: bool,
}

impl Piece {
    pub(super) fn new(format: impl Into<String>, is_optional: bool) -> Piece {
        Piece { format: format.into(), text: String::new(), is_optional }
    }

    fn then(self, next: Piece) -> Piece {
        Piece {
            format: format!("{} {}", self.format, next.format),
            text: format!("{} {}", self.text, next.text),
            ..self
        }
    }
}

pub(super) fn literal(text: &str) -> Piece {
    Piece { format: format!("`{text}`"), text: text.replace("\\n", "\n"), is_optional: false }
}

/// Joins `pieces` in some order, some of them in groups, with literals here and there and sometimes a slip.
pub(super) fn arrange(choices: &mut Choices, mut pieces: Vec<Piece>) -> Piece {
    pieces.reverse();
    for last in (1..pieces.len()).rev() {
        pieces.swap(last, last - choices.below(last + 1));
    }
    let mut whole = Piece::default();
    while !pieces.is_empty() {
        whole = choices.some(0, 2, |it| literal(it.pick(LITERALS))).into_iter().fold(whole, Piece::then);
        whole = whole.then(next(choices, &mut pieces));
    }
    if choices.one_in(4) {
        whole = whole.then(literal(choices.pick(LITERALS)));
    }
    while choices.one_in(8) {
        choices.edit(&mut whole.format, 0, ELEMENTS);
    }
    whole
}

/// The last of `pieces`; if it is optional, perhaps in a group with some before it.
fn next(choices: &mut Choices, pieces: &mut Vec<Piece>) -> Piece {
    let Some(mut piece) = pieces.pop() else { return Piece::default() };
    if !piece.is_optional || choices.one_in(6) {
        return piece;
    }
    let [first, second] = [(); 2].map(|()| literal(choices.pick(LITERALS)));
    let other = match choices.below(4) {
        1 => pieces.pop_if(|it| it.is_optional).unwrap_or_default(),
        2 if pieces.last().is_some_and(|it| it.is_optional) => next(choices, pieces),
        _ => Piece::default(),
    };
    let shape = choices.below(8);
    piece.format += if shape == 7 { "" } else { "^" };
    let (taken, skipped) = match shape {
        0 | 1 => (first.then(piece).then(other), Piece::default()),
        2 => (first.then(piece).then(second).then(other), Piece::default()),
        3 => (piece.then(first).then(other), Piece::default()),
        4 => (piece.then(other), second),
        5 => (first.then(other), second.then(piece)),
        _ => (first.then(piece), second.then(other)),
    };
    let format = match shape {
        0..=3 => format!("({})?", taken.format),
        7 => format!("oilist({} | {})", taken.format, skipped.format),
        _ => format!("({}) : ({})?", taken.format, skipped.format),
    };
    Piece { format, text: if choices.one_in(3) { skipped.text } else { taken.text }, is_optional: false }
}
