//! Gives every value and block the name that MLIR would give it.

use std::fmt::Write;
use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashSet, HashTable};

use super::names::{AsmNames, Name, Names, Subject};
use crate::dialect::{ResultNames, Trait};
use crate::interfaces::DynOpAsmOpInterface;
use crate::ir::{Ir, Op, Region, Value};
use crate::text::print::is_in_prefixed_name;

/// The next number of each kind. A region goes on from where its parent region ended.
#[derive(Clone, Copy, Default, PartialEq)]
struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
}

/// A region that is still to be named, with the state at the end of its parent region.
struct Pending {
    region: Region,
    counters: Counters,
    visible: usize,
}

pub(super) struct Numbering<'a> {
    ir: &'a Ir,
    is_generic: bool,
    /// Whether the ops of a root that is a symbol table may be left for whoever prints them to name.
    may_leave: bool,
    names: Names,
    counters: Counters,
    /// The texts of the values in this region and those around it, innermost last, and the same as a set. Each has its
    /// hash beside it.
    visible: Vec<(u32, u64)>,
    taken: HashTable<(u32, u64)>,
    hasher: DefaultHashBuilder,
    /// Whether any text could collide with an `%arg12`, which `taken` does not hold.
    has_text_like_argument: bool,
    suggested: AsmNames,
    scratch: String,
}

impl<'a> Numbering<'a> {
    pub fn new(ir: &'a Ir, is_generic: bool, may_leave: bool) -> Self {
        let (counters, visible, taken, hasher, suggested, scratch) = Default::default();
        let (names, has_text_like_argument) = (Names::new(ir), false);
        Self {
            ir,
            is_generic,
            may_leave,
            names,
            counters,
            visible,
            taken,
            hasher,
            has_text_like_argument,
            suggested,
            scratch,
        }
    }

    /// The names of all that `root` defines and holds. They replace those of the root before it.
    pub fn name(&mut self, root: Op) -> &Names {
        let ir = self.ir;
        self.keep_visible(0);
        self.names.clear_texts();
        self.counters = Counters::default();
        self.name_results(root);
        let (counters, visible) =
            (if self.is_generic { self.counters } else { Counters::default() }, self.visible.len());
        let mut pending: Vec<_> =
            root.regions(ir).iter().map(|&region| Pending { region, counters, visible }).collect();
        let mut inner = Vec::new();
        // Regions are named last first, as in MLIR. The order shows in the generic form, which never reuses a number.
        while let Some(Pending { region, counters, visible }) = pending.pop() {
            if region.is_empty(ir) {
                continue;
            }
            if !self.is_generic {
                self.counters = counters;
                self.keep_visible(visible);
            }
            self.name_region(region, &mut inner);
            if inner.len() > 1 && region.parent_op(ir) == Some(root) && self.can_leave(region) {
                self.names.unnamed.insert(region);
                inner.clear();
            }
            let (counters, visible) = (self.counters, self.visible.len());
            pending.extend(inner.drain(..).map(|region| Pending { region, counters, visible }));
        }
        &self.names
    }

    /// Whether each op of `region`, which has just been named, would get the same names as a root.
    fn can_leave(&self, region: Region) -> bool {
        let is_table = region.parent_op(self.ir).is_some_and(|op| op.has_trait(self.ir, Trait::SymbolTable));
        let has_no_names = self.counters == Counters::default() && self.visible.is_empty();
        self.may_leave && !self.is_generic && is_table && region.num_blocks(self.ir) == 1 && has_no_names
    }

    /// Names what `region` itself defines, and adds the regions of its ops to `inner`.
    fn name_region(&mut self, region: Region, inner: &mut Vec<Region>) {
        let ir = self.ir;
        if let Some(owner) =
            region.parent_op(ir).filter(|_| !self.is_generic).and_then(|op| ir.cast::<DynOpAsmOpInterface>(op))
        {
            owner.asm_block_argument_names(ir, region, &mut self.suggested);
            self.take_suggestions(
                |value| value.defining_op(ir).is_none() && value.parent_region(ir) == Some(region),
                None,
            );
        }
        for (block, position) in region.blocks(ir).zip(0..) {
            self.names.set_block_position(block, position);
            for &argument in block.arguments(ir) {
                if self.names.of(argument).is_none() {
                    let name = if position == 0 { self.next_argument() } else { self.next_number() };
                    self.names.set(argument, name);
                }
            }
            for op in block.ops(ir) {
                self.name_results(op);
                inner.extend_from_slice(op.regions(ir));
            }
        }
    }

    #[inline]
    fn name_results(&mut self, op: Op) {
        if !self.is_generic {
            self.name_as_asked(op);
        }
        let results = op.results(self.ir);
        if let Some(&first) = results.first().filter(|&&first| self.names.of(first).is_none()) {
            let name = self.next_number();
            self.names.set(first, name);
        }
        if results.len() > 1 {
            self.names.group(results);
        }
    }

    #[inline]
    fn name_as_asked(&mut self, op: Op) {
        let ir = self.ir;
        let info = op.info(ir);
        if op.is::<DynOpAsmOpInterface>(ir) || !matches!(info.syntax.result_names, ResultNames::None) {
            self.name_by_spec(op);
        }
    }

    #[inline(never)]
    fn name_by_spec(&mut self, op: Op) {
        let (ir, info) = (self.ir, op.info(self.ir));
        let Some(schema) = info.schema else { return };
        if let Some(named) = ir.cast::<DynOpAsmOpInterface>(op) {
            if op.has_regions(ir) {
                named.asm_block_names(ir, &mut self.suggested);
            }
            named.asm_result_names(ir, &mut self.suggested);
            self.take_suggestions(|value| value.defining_op(ir) == Some(op), Some(op));
        }
        for (index, group) in schema.results.iter().enumerate() {
            let name = match info.syntax.result_names {
                ResultNames::None => return,
                ResultNames::Listed(names) => names.get(index).copied().unwrap_or_default(),
                ResultNames::OfGroups => group.name,
            };
            if let Some(&first) = op.result_group(ir, index).first() {
                self.name_value(first, name);
            }
        }
    }

    /// Applies the suggested names of the values that `may_name` allows, and of the blocks of `owner`.
    fn take_suggestions(&mut self, may_name: impl Fn(Value) -> bool, owner: Option<Op>) {
        if self.suggested.suggestions.is_empty() {
            return;
        }
        let mut suggested = std::mem::take(&mut self.suggested);
        let (mut start, mut labels) = (0, HashSet::new());
        for (subject, end) in suggested.suggestions.drain(..) {
            let name = &suggested.text[std::mem::replace(&mut start, end)..end];
            match subject {
                Subject::Value(value) if may_name(value) => self.name_value(value, name),
                Subject::Block(block) if !name.is_empty() && owner.is_some() && block.parent_op(self.ir) == owner => {
                    sanitize(name, &mut self.scratch);
                    // A label that another block has, or may get, would not parse back.
                    let is_free = number_after("bb", &self.scratch).is_none();
                    if is_free && labels.insert((block.parent_region(self.ir), self.scratch.clone())) {
                        let text = self.names.add_text(&self.scratch);
                        self.names.set_block_text(block, text);
                    }
                }
                _ => {}
            }
        }
        suggested.text.clear();
        self.suggested = suggested;
    }

    fn name_value(&mut self, value: Value, suggestion: &str) {
        if self.names.of(value).is_some() {
            return;
        }
        sanitize(suggestion, &mut self.scratch);
        let name = if suggestion.is_empty() { self.next_number() } else { self.unique_text() };
        self.names.set(value, name);
    }

    fn next_number(&mut self) -> Name {
        self.counters.value += 1;
        Name::Number(self.counters.value - 1)
    }

    fn next_argument(&mut self) -> Name {
        let number = self.counters.argument;
        self.counters.argument += 1;
        if self.has_text_like_argument {
            self.scratch = format!("arg{number}");
            if self.hash_if_free().is_none() {
                return self.unique_text();
            }
        }
        Name::Argument(number)
    }

    /// The hash of the name in `scratch`, unless that is in use.
    #[inline]
    fn hash_if_free(&self) -> Option<u64> {
        let hash = self.hasher.hash_one(self.scratch.as_bytes());
        let is_same = |&(text, other): &(u32, u64)| other == hash && self.names.text(text) == self.scratch;
        self.taken.find(hash, is_same).is_none().then_some(hash)
    }

    /// Takes the name in `scratch`, with a suffix if it is in use.
    fn unique_text(&mut self) -> Name {
        let argument = number_after("arg", &self.scratch);
        self.has_text_like_argument |= argument.is_some();
        let mut free = self.hash_if_free().filter(|_| argument.is_none_or(|number| number >= self.counters.argument));
        let length = self.scratch.len();
        let hash = loop {
            if let Some(hash) = free {
                break hash;
            }
            self.scratch.truncate(length);
            self.scratch.push('_');
            self.scratch.push_str(itoa::Buffer::new().format(self.counters.conflict));
            self.counters.conflict += 1;
            free = self.hash_if_free();
        };
        let text = self.names.add_text(&self.scratch);
        self.taken.insert_unique(hash, (text, hash), |it| it.1);
        self.visible.push((text, hash));
        Name::Text(text)
    }

    fn keep_visible(&mut self, count: usize) {
        for (text, hash) in self.visible.drain(count..) {
            if let Ok(entry) = self.taken.find_entry(hash, |other| other.0 == text) {
                entry.remove();
            }
        }
    }
}

/// The number in a name that the printer could have made from `prefix`.
fn number_after(prefix: &str, name: &str) -> Option<u32> {
    name.strip_prefix(prefix).filter(|digits| *digits == "0" || !digits.starts_with('0'))?.parse().ok()
}

/// Replaces `identifier` by the legal spelling of `name`.
fn sanitize(name: &str, identifier: &mut String) {
    identifier.clear();
    if name.bytes().all(is_in_prefixed_name) && !name.starts_with(|first: char| first.is_ascii_digit()) {
        return identifier.push_str(name);
    }
    if name.bytes().next().is_some_and(|first| first.is_ascii_digit() || !is_in_prefixed_name(first) && first != b' ') {
        identifier.push('_');
    }
    for byte in name.bytes() {
        match byte {
            b' ' => identifier.push('_'),
            _ if is_in_prefixed_name(byte) => identifier.push(byte.into()),
            _ => _ = write!(identifier, "{byte:X}"),
        }
    }
}
