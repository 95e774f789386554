//! Takes an op from an example in its description, varied at random.
//!
//! The text is what is varied, so a custom parser still fills in what follows from it, such as an implicit body.

use std::ops::Range;

use super::Choices;
use super::index::Known;
use super::scene::{Attempt, Scene};
use crate::dialect::Trait;
use crate::ir::{InsertionPoint, Op, Value};

const SCALARS: [&str; 9] = ["f32", "i32", "f64", "i64", "i8", "f16", "i16", "bf16", "index"];

/// An example, or one paragraph of it.
pub(super) fn pick(choices: &mut Choices, examples: &[&'static str]) -> Option<&'static str> {
    let example = choices.pick(examples)?;
    let paragraphs: Vec<&str> = example.split("\n\n").collect();
    if paragraphs.len() > 1 && choices.one_in(2) { choices.pick(&paragraphs) } else { Some(example) }
}

/// What a stretch of an example is.
#[derive(Clone, Copy, PartialEq)]
enum Token {
    Scalar,
    /// A size in a shape, or its `?`.
    Size,
    Integer,
    Float,
}

/// The stretches of `text` that can be varied. Comments, strings and names are passed over.
fn tokens(text: &str) -> Vec<(Token, Range<usize>)> {
    let (bytes, mut at, mut tokens) = (text.as_bytes(), 0, Vec::new());
    let end_of =
        |from: usize, goes_on: fn(&u8) -> bool| from + bytes[from..].iter().take_while(|it| goes_on(it)).count();
    let word = |from| end_of(from, |it| it.is_ascii_alphanumeric() || b"_.$".contains(it));
    while let Some(&byte) = bytes.get(at) {
        let digits = if byte == b'?' { at + 1 } else { end_of(at, u8::is_ascii_digit) };
        let (token, end) = match (byte, bytes.get(digits)) {
            (b'0'..=b'9' | b'?', Some(b'x')) => (Some(Token::Size), digits),
            (b'0'..=b'9', Some(b'.')) => (Some(Token::Float), end_of(digits + 1, u8::is_ascii_digit)),
            (b'0'..=b'9' | b'?', _) => (Some(Token::Integer), digits),
            (b'/', _) => (None, end_of(at, |&it| it != b'\n')),
            (b'"', _) => (None, end_of(at + 1, |&it| it != b'"') + 1),
            (b'%' | b'^' | b'#' | b'@' | b'!', _) => (None, word(at + 1)),
            (b'a'..=b'z' | b'A'..=b'Z' | b'_', _) => {
                (SCALARS.contains(&&text[at..word(at)]).then_some(Token::Scalar), word(at))
            }
            _ => (None, at + 1),
        };
        tokens.extend(token.map(|token| (token, at..end)));
        at = end + usize::from(token == Some(Token::Size));
    }
    tokens
}

/// `text` with one random change, which may well make it invalid. If `only_floats`, it changes the value of a float,
/// which validity hardly ever depends on.
pub(super) fn varied(choices: &mut Choices, text: &str, only_floats: bool) -> Option<String> {
    let all = tokens(text);
    let of_kinds = |kinds: &[Token]| -> Vec<&Range<usize>> {
        all.iter().filter(|(token, _)| kinds.contains(token)).map(|(_, range)| range).collect()
    };
    let spelled = |mut ranges: Vec<&'_ Range<usize>>, old: &str| -> Vec<Range<usize>> {
        ranges.retain(|&range| &text[range.clone()] == old);
        ranges.into_iter().cloned().collect()
    };
    let (sizes, numbers) = (of_kinds(&[Token::Size]), of_kinds(&[Token::Size, Token::Integer]));
    let number = choices.of(["1", "2", "3", "4", "1", "2", "0", "?"]);
    let (mut places, new) = match if only_floats { 0 } else { choices.below(9) } {
        0 => {
            (vec![choices.pick(&of_kinds(&[Token::Float]))?.clone()], choices.of(["0.0", "1.0", "0.5", "2.0", "7.25"]))
        }
        1 | 2 => {
            let old = choices.pick(&of_kinds(&[Token::Scalar]))?.clone();
            (spelled(of_kinds(&[Token::Scalar]), &text[old]), choices.of(SCALARS))
        }
        3..6 => {
            let old = choices.pick(&numbers)?.clone();
            (spelled(numbers, &text[old]), number)
        }
        6 => (vec![choices.pick(&numbers)?.clone()], number),
        7 => ((0..1 + choices.below(3)).filter_map(|_| choices.pick(&sizes).cloned()).collect(), number),
        _ => return on_buffers(text),
    };
    places.sort_by_key(|place| place.start);
    places.dedup();
    let mut text = text.to_owned();
    places.into_iter().rev().for_each(|place| text.replace_range(place, new));
    Some(text)
}

/// `text`, if it is one op that computes into tensors, as an op that computes into buffers and so has no results.
fn on_buffers(text: &str) -> Option<String> {
    let op = text.strip_prefix('%')?.split_once(" = ")?.1;
    Some(op.rsplit_once("-> tensor<").map_or(op, |(op, _)| op).replace("tensor<", "memref<"))
}

/// `text` with this size for each that is dynamic.
pub(super) fn with_static_sizes(text: &str, size: &str) -> String {
    text.replace("?x", &format!("{size}x"))
}

impl Scene<'_> {
    /// Adds the ops of `text`: the symbols to the module, and the others to a function. What they use without defining
    /// it, or get from an unregistered op, is made like any operand.
    pub fn adopt(&mut self, text: &str) -> Attempt {
        self.suspect = Some(text.to_owned());
        let (block, mut free) =
            self.ir.parse_open(text).map_err(|error| format!("in its example: {}", error.message()))?;
        self.suspect = None;
        let all: Vec<Op> = block.ops(&self.ir).flat_map(|op| op.walk(&self.ir)).collect();
        let (known, unknown): (Vec<Op>, Vec<Op>) = all.iter().partition(|op| op.kind(&self.ir).is_registered(self.cx));
        self.op = known.into_iter().find(|op| op.kind(&self.ir) == self.subject.kind);
        if self.op.is_none() || unknown.iter().any(|op| !op.regions(&self.ir).is_empty()) {
            return Err("its example does not show it among registered ops".into());
        }
        free.extend(unknown.iter().flat_map(|op| op.results(&self.ir)));
        let top = block.ops(&self.ir).filter(|op| !unknown.contains(op));
        let (symbols, others): (Vec<Op>, Vec<Op>) = top.partition(|op| op.has_trait(&self.ir, Trait::Symbol));
        symbols.into_iter().for_each(|op| self.ir.move_op(op, InsertionPoint::End(self.module.body(&self.ir))));
        let bind = |scene: &mut Self, at| {
            for value in free {
                let new = scene.value(at, value.ty(&scene.ir), scene.least_limit(value));
                scene.ir.replace_all_uses(value, new);
            }
            unknown.into_iter().for_each(|op| scene.ir.erase_op(op));
        };
        if others.is_empty() {
            bind(self, InsertionPoint::End(self.module.body(&self.ir)));
            return Ok(());
        }
        self.in_function(|scene, entry| {
            bind(scene, InsertionPoint::End(entry));
            others.iter().for_each(|&op| scene.ir.move_op(op, InsertionPoint::End(entry)));
            Ok(others)
        })
    }

    /// As [`Known::least_limit`], for all uses of `value`.
    fn least_limit(&self, value: Value) -> Option<i64> {
        let limits = value.uses(&self.ir).filter_map(|operand| {
            let (op, position) = (operand.owner(), operand.position());
            let known = Known::named(self.cx, op.name(&self.ir))?;
            known.least_limit(
                (0..known.schema.operands.len()).find(|&at| op.operand_range(&self.ir, at).contains(&position))?,
            )
        });
        limits.max()
    }
}
