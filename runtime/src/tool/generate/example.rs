//! Takes an op from an example in its description, varied at random.
//!
//! The text is what is varied, so a custom parser still fills in what follows from it, such as an implicit body.

use std::ops::Range;

use opsmith_ods::schema::Bounds;

use super::Choices;
use super::draft::slot_value;
use super::index::Known;
use super::scene::{Attempt, Scene};
use crate::dialect::Trait;
use crate::ir::{InsertionPoint, Op, Value};
use crate::text::ParseOptions;

const SCALARS: [&str; 9] = ["f32", "i32", "f64", "i64", "i8", "f16", "i16", "bf16", "index"];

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
fn varied(choices: &mut Choices, text: &str, only_floats: bool) -> Option<String> {
    let all = tokens(text);
    let of_kinds = |kinds: &[Token]| -> Vec<&Range<usize>> {
        all.iter().filter(|(token, _)| kinds.contains(token)).map(|(_, range)| range).collect()
    };
    let spelled = |mut ranges: Vec<&'_ Range<usize>>, old: &str| -> Vec<Range<usize>> {
        ranges.retain(|&range| &text[range.clone()] == old);
        ranges.into_iter().cloned().collect()
    };
    let (sizes, numbers) = (of_kinds(&[Token::Size]), of_kinds(&[Token::Size, Token::Integer]));
    let number = choices.of(["1", "2", "3", "4", "1", "2", "3", "2", "?", "0", "?"]);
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

impl Scene<'_> {
    /// Builds the module from one of the op's examples, or from one paragraph of it.
    pub fn build_from_example(&mut self) -> Attempt {
        let example = self.choices.pick(self.subject.schema.examples).ok_or("it has no example")?;
        let paragraphs: Vec<&str> = example.split("\n\n").collect();
        let paragraph = (paragraphs.len() > 1 && self.choices.one_in(2)).then(|| self.choices.pick(&paragraphs));
        let (mut text, is_unchecked) =
            (paragraph.flatten().unwrap_or(example).to_owned(), self.subject.is_unchecked(self.cx));
        if !is_unchecked && text.contains("?x") && !self.choices.one_in(4) {
            for size in [self.choices.of(["1x", "2x", "3x"]), "1x"] {
                self.keep_if_valid(Some(text.replace("?x", size)), &mut text);
            }
        }
        for _ in 0..self.choices.below(7) {
            let changed = varied(&mut self.choices, &text, is_unchecked);
            self.keep_if_valid(changed, &mut text);
        }
        self.adopt(&text)?;
        if !is_unchecked && self.choices.one_in(3) { self.redraw_an_attr() } else { Ok(()) }
    }

    fn keep_if_valid(&mut self, changed: Option<String>, text: &mut String) {
        let Some(changed) = changed.filter(|changed| changed != text) else { return };
        let mut trial = Scene::new(self.cx, self.index, self.subject, self.leniency, Choices::new(&[], None), 0);
        let changed = self.suspect.insert(changed);
        if trial.adopt(changed).and_then(|()| trial.verify()).is_ok() {
            std::mem::swap(text, changed);
        }
    }

    /// Gives the op another value for an attribute that it could do without, which examples seldom show.
    fn redraw_an_attr(&mut self) -> Attempt {
        let (op, known) = (self.verify()?, self.subject);
        let slots: Vec<u16> =
            known.schema.attrs.iter().zip(0..).filter(|(slot, _)| slot.optional).map(|(_, at)| at).collect();
        let Some(slot) = self.choices.pick(&slots) else { return Ok(()) };
        let (old, new) = (op.slot(&self.ir, slot.into()), slot_value(&mut self.picker(known), known, slot, &[], &[]));
        self.ir.set_slot(op, slot.into(), new);
        if self.check().is_err() {
            self.ir.set_slot(op, slot.into(), old);
            return Ok(());
        }
        // The parser may derive other parts of the op from the attribute.
        let (position, text) = (self.module.walk(&self.ir).position(|it| it == op), self.custom_text());
        let options = ParseOptions::new().allow_unregistered_dialects(true).verify(false);
        if let Some(module) =
            self.ir.parse_with(self.suspect.insert(text), &options).ok().and_then(|it| self.ir.cast(it))
        {
            self.module = module;
            self.op =
                self.module.walk(&self.ir).nth(position.unwrap_or(0)).filter(|it| it.kind(&self.ir) == known.kind);
        }
        self.suspect = None;
        Ok(())
    }

    /// Adds the ops of `text`: the symbols to the module, and the others to a function. What they use without defining
    /// it, or get from an unregistered op, is made like any operand.
    fn adopt(&mut self, text: &str) -> Attempt {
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
                let new = scene.value(at, value.ty(&scene.ir), scene.limits(value));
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

    /// The strictest of [`Known::limits`] among the uses of `value`.
    fn limits(&self, value: Value) -> Option<Bounds> {
        let limits = value.uses(&self.ir).filter_map(|operand| {
            let (op, position) = (operand.owner(), operand.position());
            let known = Known::named(self.cx, op.name(&self.ir))?;
            known.limits(
                (0..known.schema.operands.len()).find(|&at| op.operand_range(&self.ir, at).contains(&position))?,
            )
        });
        limits.max_by_key(|limits| (limits.min, -limits.max))
    }
}
