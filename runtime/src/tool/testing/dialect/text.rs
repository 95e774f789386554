//! Both text forms read back as the same op.

use hashbrown::HashMap;

use super::Property;
use super::examine::{Violation, guarded};
use super::running::{self, Run};
use crate::context::{AffineMapAttr, ArrayAttr, Attr, Diagnostics, DictionaryAttr, IntegerSetAttr, Type};
use crate::ir::{Block, Ir, Mapping, Op, Value};
use crate::text::{ParseOptions, PrintOptions};
use crate::transform::Patterns;

/// Reads a module without verifying it.
pub(super) fn parse(ir: &mut Ir, source: &str) -> Result<Op, Diagnostics> {
    ir.set_threading(false);
    ir.parse_with(source, &ParseOptions::new().allow_unregistered_dialects(true).verify(false))
}

/// The text of a valid module.
pub(super) fn print(ir: &Ir, module: Op, is_generic: bool) -> String {
    module.display(ir).with_options(PrintOptions::new().generic(is_generic).assume_verified(true)).to_string()
}

/// The module in `source` in its custom form, if it is valid.
pub(super) fn custom_form(base: &Ir, source: &str) -> Option<String> {
    let ir = &mut base.scratch();
    let module = parse(ir, source).ok().filter(|&module| ir.verify(module).is_ok())?;
    Some(print(ir, module, false))
}

/// `runs` are those that were made of `module`.
pub(super) fn check(ir: &mut Ir, module: Op, runs: &[Run]) -> Result<(), Violation> {
    for (form, is_generic) in [("generic", true), ("custom", false)] {
        let text = guarded("printing", || Ok(print(ir, module, is_generic)))?;
        // Within one context, equal types and attributes have equal handles, whatever their printers do.
        let other = &mut ir.scratch();
        let problem = match guarded("parsing what was printed", || Ok(parse(other, &text)))? {
            Ok(read) => guarded("checking what was read back", || Ok(change(ir, module, runs, other, read)))?,
            Err(errors) => Some(format!("does not read back: {}", errors.first().message())),
        };
        if let Some(problem) = problem {
            return Err(Violation::new(
                Property::Text,
                format!("the {form} form {problem}\nIt is printed as:\n{text}"),
            ));
        }
    }
    Ok(())
}

/// How `read` differs from `module`. A form may spell an op in a simpler way, as long as it drops no attribute, both
/// canonicalize to the same, and both compute the same.
fn change(ir: &mut Ir, module: Op, runs: &[Run], other: &mut Ir, read: Op) -> Option<String> {
    let first = difference(&Shape::of(ir, module), &Shape::of(other, read), false)?;
    if first.is_loss || other.verify(read).is_err() {
        return Some(first.text);
    }
    if let Some(change) = running::first_change(ir, runs, other, &running::twins(ir, module, other, read)) {
        return Some(format!("reads back as a program that computes something else: {change}"));
    }
    difference(&Shape::of(ir, module), &Shape::of(other, read), true)?;
    let (copy, cx) = (ir.clone_op(module, &mut Mapping::new()), ir.shared_context());
    ir.apply_patterns(copy, Patterns::canonical(&cx));
    other.apply_patterns(read, Patterns::canonical(&cx));
    difference(&Shape::of(ir, copy), &Shape::of(other, read), true).map(|_| first.text)
}

/// The ops of a module in order, with numbers for their values and blocks.
struct Shape<'a> {
    ir: &'a Ir,
    ops: Vec<Op>,
    values: HashMap<Value, usize>,
    blocks: HashMap<Block, usize>,
}

impl<'a> Shape<'a> {
    fn of(ir: &'a Ir, module: Op) -> Self {
        let ops: Vec<Op> = module.walk(ir).collect();
        let blocks: Vec<Block> =
            ops.iter().flat_map(|op| op.regions(ir)).flat_map(|region| region.blocks(ir)).collect();
        let values =
            ops.iter().flat_map(|op| op.results(ir)).chain(blocks.iter().flat_map(|block| block.arguments(ir)));
        let values = values.copied().zip(0..).collect();
        Self { ir, ops, values, blocks: blocks.into_iter().zip(0..).collect() }
    }

    /// For each block of each region, the types of its arguments and the number of its ops.
    fn regions(&self, op: Op) -> Vec<Vec<(Vec<Type>, usize)>> {
        let block = |block: Block| (block.argument_types(self.ir).collect(), block.ops(self.ir).count());
        op.regions(self.ir).iter().map(|region| region.blocks(self.ir).map(block).collect()).collect()
    }

    fn edges(&self, op: Op) -> (Vec<Option<usize>>, Vec<Option<usize>>) {
        let operands = op.operands(self.ir).iter().map(|value| self.values.get(value).copied()).collect();
        (operands, op.successors(self.ir).iter().map(|block| self.blocks.get(block).copied()).collect())
    }

    /// A form may leave out an attribute that has its default, or that gives no argument or result any attributes.
    fn attrs(&self, op: Op) -> Vec<(&'static str, Option<Attr>)> {
        let (ir, schema) = (self.ir, op.info(self.ir).schema);
        let says_nothing = |name: &str, attr: Attr| {
            let is_empty = |attr: &Attr| attr.cast::<DictionaryAttr>(ir).is_some_and(|attrs| attrs.is_empty(ir));
            matches!(name, "arg_attrs" | "res_attrs")
                && attr.cast::<ArrayAttr>(ir).is_some_and(|list| list.values(ir).iter().all(is_empty))
        };
        let slot = |slot: usize| match schema.and_then(|schema| schema.attrs.get(slot)) {
            Some(it) => (it.name, op.slot_or_default(ir, slot).filter(|&attr| !says_nothing(it.name, attr))),
            None => ("properties", op.slot(ir, slot)),
        };
        let discardable = ("discardable attributes", op.discardable_attrs(ir).map(Attr::from));
        (0..op.slots(ir).len()).map(slot).chain([discardable]).collect()
    }
}

struct Difference {
    text: String,
    /// Whether an attribute is gone.
    is_loss: bool,
}

/// An affine map is written with its operands in place of its inputs, which merges and reorders both, and a parser may
/// fill in an op's usual maps. With `skips_maps`, these are not compared.
fn difference(old: &Shape<'_>, new: &Shape<'_>, skips_maps: bool) -> Option<Difference> {
    let ir = old.ir;
    let shown = |attr: Option<Attr>| attr.map_or("nothing".to_owned(), |attr| attr.display(ir).to_string());
    let is_map = |attr: Attr| skips_maps && (attr.is::<AffineMapAttr>(ir) || attr.is::<IntegerSetAttr>(ir));
    let without_maps = |attr: Attr| {
        let entries = attr.cast::<DictionaryAttr>(ir).filter(|_| skips_maps)?.entries(ir).iter();
        Some(entries.map(|entry| (entry.name, Some(entry.value).filter(|&it| !is_map(it)))).collect::<Vec<_>>())
    };
    let has_map = |op: Op| {
        let holds_map =
            |attr| is_map(attr) || without_maps(attr).is_some_and(|all| all.iter().any(|it| it.1.is_none()));
        old.attrs(op).into_iter().filter_map(|(_, attr)| attr).any(holds_map)
    };
    let is_same = |op: Op, name: &str, was: Option<Attr>, is: Option<Attr>| {
        let is_respelt = |(was, is): (Attr, Attr)| {
            is_map(was) && is_map(is)
                || without_maps(was).is_some_and(|was| Some(was) == without_maps(is))
                || name == "operandSegmentSizes" && has_map(op)
        };
        let are_maps = |list: ArrayAttr| !list.is_empty(ir) && list.values(ir).iter().copied().all(is_map);
        let is_filled_in = was.is_none() && is.and_then(|is| is.cast(ir)).is_some_and(are_maps);
        // Each reading of a distinct attribute makes a new one.
        was == is
            || is_filled_in
            || was.zip(is).is_some_and(is_respelt)
            || shown(was) == shown(is) && shown(was).contains("distinct[")
    };
    let of = |op: Op, problem: &str, is_loss| Difference {
        text: format!("of '{}' reads back {problem}", op.name(ir)),
        is_loss,
    };
    let of_op = |(&a, &b): (&Op, &Op)| {
        if a.kind(ir) != b.kind(new.ir) {
            return Some(of(a, &format!("as '{}'", b.name(new.ir)), false));
        }
        let changed =
            old.attrs(a).into_iter().zip(new.attrs(b)).filter(|&((name, was), (_, is))| !is_same(a, name, was, is));
        if let Some(((name, was), (_, is))) = changed.min_by_key(|(_, (_, is))| is.is_some()) {
            Some(of(a, &format!("with {} for its {name}, in place of {}", shown(is), shown(was)), is.is_none()))
        } else if !a.result_types(ir).eq(b.result_types(new.ir)) {
            Some(of(a, "with other result types", false))
        } else {
            (old.regions(a) != new.regions(b)).then(|| of(a, "with other regions", false))
        }
    };
    let mut pairs = old.ops.iter().zip(&new.ops);
    // Operands come last, since any other difference may renumber the values.
    pairs.clone().find_map(of_op).or_else(|| {
        let (&op, _) = pairs.find(|&(&a, &b)| old.edges(a) != new.edges(b) && !has_map(a))?;
        Some(of(op, "with other operands or successors", false))
    })
}
