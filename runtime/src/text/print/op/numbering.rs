//! Gives every value and block the name that MLIR would give it.

use std::fmt::Write;
use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashSet, HashTable};

use super::names::{AsmNames, Name, Names, Subject};
use crate::dialect::ResultNames;
use crate::interfaces::DynOpAsmOpInterface;
use crate::ir::{Ir, Op, Region, Value};
use crate::text::print::is_in_prefixed_name;

/// The next number of each kind. A region goes on from where its parent region ended.
#[derive(Clone, Copy, Default)]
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
    depth: usize,
}

struct Numbering<'a> {
    ir: &'a Ir,
    is_generic: bool,
    names: Names,
    counters: Counters,
    /// The texts of the values in this region and those around it, innermost last, and the same as a set.
    visible: Vec<u32>,
    taken: HashTable<u32>,
    hasher: DefaultHashBuilder,
    /// Whether any text could collide with an `%arg12`, which `taken` does not hold.
    has_text_like_argument: bool,
    suggested: AsmNames,
    scratch: String,
}

/// The names of all that `root` defines and holds, and how deep its regions nest.
pub(super) fn name_all(ir: &Ir, root: Op, is_generic: bool) -> (Names, usize) {
    let mut numbering = Numbering {
        ir,
        is_generic,
        names: Names::new(ir),
        counters: Counters::default(),
        visible: Vec::new(),
        taken: HashTable::new(),
        hasher: DefaultHashBuilder::default(),
        has_text_like_argument: false,
        suggested: AsmNames::default(),
        scratch: String::new(),
    };
    numbering.name_results(root);
    let (counters, visible) =
        (if is_generic { numbering.counters } else { Counters::default() }, numbering.visible.len());
    let mut pending: Vec<_> =
        root.regions(ir).iter().map(|&region| Pending { region, counters, visible, depth: 1 }).collect();
    let (mut inner, mut deepest) = (Vec::new(), 0);
    // Regions are named last first, as in MLIR. The order shows in the generic form, which never reuses a number.
    while let Some(Pending { region, counters, visible, depth }) = pending.pop() {
        if region.is_empty(ir) {
            continue;
        }
        deepest = deepest.max(depth);
        if !is_generic {
            numbering.counters = counters;
            numbering.keep_visible(visible);
        }
        numbering.name_region(region, &mut inner);
        let (counters, visible) = (numbering.counters, numbering.visible.len());
        pending.extend(inner.drain(..).map(|region| Pending { region, counters, visible, depth: depth + 1 }));
    }
    (numbering.names, deepest)
}

impl Numbering<'_> {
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

    fn name_results(&mut self, op: Op) {
        if !self.is_generic {
            self.name_as_asked(op);
        }
        let results = op.results(self.ir);
        if let Some(&first) = results.first().filter(|&&first| self.names.of(first).is_none()) {
            let name = self.next_number();
            self.names.set(first, name);
        }
        self.names.group(results);
    }

    fn name_as_asked(&mut self, op: Op) {
        let ir = self.ir;
        let info = op.info(ir);
        let Some(schema) = info.schema else { return };
        if let Some(named) = ir.cast::<DynOpAsmOpInterface>(op) {
            named.asm_block_names(ir, &mut self.suggested);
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
            if self.is_text_taken() {
                return self.unique_text();
            }
        }
        Name::Argument(number)
    }

    fn is_text_taken(&self) -> bool {
        let hash = self.hasher.hash_one(self.scratch.as_str());
        self.taken.find(hash, |&text| self.names.text(text) == self.scratch).is_some()
    }

    /// Takes the name in `scratch`, with a suffix if it is in use.
    fn unique_text(&mut self) -> Name {
        let argument = number_after("arg", &self.scratch);
        self.has_text_like_argument |= argument.is_some();
        let mut is_taken = argument.is_some_and(|number| number < self.counters.argument) || self.is_text_taken();
        let length = self.scratch.len();
        while is_taken {
            self.scratch.truncate(length);
            self.scratch.push('_');
            self.scratch.push_str(itoa::Buffer::new().format(self.counters.conflict));
            self.counters.conflict += 1;
            is_taken = self.is_text_taken();
        }
        let text = self.names.add_text(&self.scratch);
        let hash = |&text: &u32| self.hasher.hash_one(self.names.text(text));
        self.taken.insert_unique(hash(&text), text, hash);
        self.visible.push(text);
        Name::Text(text)
    }

    fn keep_visible(&mut self, count: usize) {
        for text in self.visible.drain(count..) {
            let hash = self.hasher.hash_one(self.names.text(text));
            if let Ok(entry) = self.taken.find_entry(hash, |&other| other == text) {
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
