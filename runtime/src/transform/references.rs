//! Which symbols an op refers to, and which are needed.

use hashbrown::{HashMap, HashSet};

use crate::context::{SubElement, SymbolRefAttr};
use crate::dialect::Trait;
use crate::interfaces::symbols::{SymbolOp, SymbolTables, Visibility};
use crate::ir::{Ir, Op, Value};
use crate::support::List;

/// Finds the symbol references in attributes and types, looking into each once.
#[derive(Default)]
pub(crate) struct References {
    within: HashMap<SubElement, List<SymbolRefAttr>>,
    pub tables: SymbolTables,
}

impl References {
    /// Calls `visit` for each reference in the attributes of `op`, and in the types of the values that it defines.
    pub fn visit(&mut self, ir: &Ir, op: Op, mut visit: impl FnMut(&mut SymbolTables, SymbolRefAttr)) {
        let attrs = op.slots(ir).iter().flatten().copied().chain(op.discardable_attrs(ir).map(Into::into));
        let types = defined_values(ir, op).map(|value| SubElement::Type(value.ty(ir)));
        for element in attrs.map(SubElement::Attr).chain(types) {
            self.within(ir, element).into_iter().for_each(|reference| visit(&mut self.tables, reference));
        }
    }

    pub fn within(&mut self, ir: &Ir, element: SubElement) -> List<SymbolRefAttr> {
        match element {
            _ if element.extent(ir).depth > 1 => {
                self.within.entry(element).or_insert_with(|| nested_references(ir, element)).clone()
            }
            SubElement::Attr(attr) => attr.cast(ir).into_iter().collect(),
            _ => List::new(),
        }
    }

    /// Calls `visit` for each symbol that `op` may name, and each table on the way there.
    ///
    /// An unregistered op around `op` may or may not be a table, and a table's own attributes may be meant either way,
    /// so every reading counts.
    pub fn visit_symbols(&mut self, ir: &Ir, op: Op, mut visit: impl FnMut(Op)) {
        self.visit(ir, op, |tables, reference| {
            let is_table = |op: &Op| op.has_trait(ir, Trait::SymbolTable);
            for mut scope in Some(op).filter(is_table).into_iter().chain(op.ancestors(ir).find(is_table)) {
                for &name in [reference.root(ir)].iter().chain(reference.nested(ir)) {
                    let Some(symbol) = tables.lookup(ir, scope, name) else { break };
                    visit(symbol);
                    scope = symbol;
                }
            }
        });
    }

    /// Erases the ops within `root` that `is_optional` accepts, unless something that stays refers to them.
    /// Returns how many it erased.
    pub fn erase_unreferenced(&mut self, ir: &mut Ir, root: Op, is_optional: impl Fn(&Ir, Op) -> bool) -> usize {
        let (mut pending, mut optional) = (vec![root], Vec::new());
        let mut needed: HashSet<Op> = HashSet::from([root]);
        while let Some(start) = pending.pop() {
            let mut walk = start.walk(ir);
            while let Some(op) = walk.next() {
                if op != start && is_optional(ir, op) {
                    optional.push(op);
                    walk.skip_regions();
                    continue;
                }
                self.visit_symbols(ir, op, |symbol| {
                    if is_optional(ir, symbol) && root.contains(ir, symbol) && needed.insert(symbol) {
                        pending.push(symbol);
                    }
                });
            }
        }
        let unneeded = Vec::from_iter(optional.into_iter().filter(|op| !needed.contains(op)));
        unneeded.iter().for_each(|&op| ir.erase_op(op));
        unneeded.len()
    }
}

/// Whether `op` is a symbol to which nothing outside `root` can refer, and whose results are unused.
pub(crate) fn is_hidden_symbol(ir: &Ir, root: Op, op: Op) -> bool {
    let is_hidden_by = |table: Op| {
        let is_private = |table: SymbolOp| table.visibility(ir) == Visibility::Private;
        table.parent_op(ir).is_none() || ir.cast(table).is_none_or(is_private)
    };
    let is_hidden = |symbol: SymbolOp| match symbol.visibility(ir) {
        Visibility::Public => false,
        Visibility::Private => true,
        Visibility::Nested => op.ancestors(ir).take_while(|&table| table != root).chain([root]).any(is_hidden_by),
    };
    ir.cast(op).is_some_and(is_hidden)
        && op.is_unused(ir)
        && op.parent_op(ir).is_some_and(|parent| parent.has_trait(ir, Trait::SymbolTable))
}

/// The results of `op`, and the arguments of the blocks in its regions.
pub(crate) fn defined_values(ir: &Ir, op: Op) -> impl Iterator<Item = Value> {
    let blocks = op.regions(ir).iter().flat_map(|region| region.blocks(ir));
    op.results(ir).iter().chain(blocks.flat_map(|block| block.arguments(ir))).copied()
}

fn nested_references(ir: &Ir, element: SubElement) -> List<SymbolRefAttr> {
    let (mut found, mut seen, mut pending) = (List::new(), HashSet::new(), vec![element]);
    while let Some(element) = pending.pop() {
        if let SubElement::Attr(attr) = element {
            found.extend(attr.cast(ir));
        }
        element.visit_sub_elements(ir, &mut |inner| pending.extend(seen.insert(inner).then_some(inner)));
    }
    found
}
