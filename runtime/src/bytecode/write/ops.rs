//! Ops, regions and blocks.

use super::properties::{Layout, Properties};
use super::use_orders::UseOrders;
use super::writer::Writer;
use crate::bytecode::format::{has, section, since};
use crate::bytecode::limits;
use crate::context::{Diagnostic, Location};
use crate::dialect::{OpKind, Trait};
use crate::ir::{Block, Ir, Op, Region, Value};
use crate::support::limits::MAX_REGION_NESTING;

pub(super) struct OpWriter<'a> {
    pub w: Writer<'a>,
    ir: &'a Ir,
    /// The kinds of op, in the order in which they first come.
    pub kinds: Vec<OpKind>,
    /// The number and the layout of each of those, by its index.
    layouts: Vec<Option<(usize, Layout)>>,
    pub properties: Properties<'a>,
    orders: Option<UseOrders>,
    /// The values of all open regions. Those from `scope` on are visible, and are numbered from there.
    values: Vec<Value>,
    scope: usize,
    /// The place of each value in `values`, and of each block in its region, by their indices.
    value_places: Vec<u32>,
    block_places: Vec<u32>,
    depth: usize,
}

impl<'a> OpWriter<'a> {
    /// Writes the section that holds `top`.
    pub fn write(ir: &'a Ir, top: Op, version: u64) -> Result<Self, Diagnostic> {
        if !top.results(ir).is_empty() || !top.successors(ir).is_empty() {
            return Err(refusal(ir, top, "the op at the top of a file can have no results or successors"));
        }
        let mut writer = Self {
            w: Writer::new(ir, version),
            ir,
            kinds: Vec::new(),
            layouts: Vec::new(),
            properties: Properties::default(),
            orders: (version >= since::USE_ORDERS).then(|| UseOrders::new(ir, top)),
            values: Vec::new(),
            scope: 0,
            value_places: vec![0; ir.value_capacity()],
            block_places: vec![0; ir.block_capacity()],
            depth: 0,
        };
        writer.w.out.flagged(1, false);
        writer.op(top).map(|()| writer)
    }

    fn op(&mut self, op: Op) -> Result<(), Diagnostic> {
        let ir = self.ir;
        self.op_without_regions(op).map_err(|problem| refusal(ir, op, &problem))?;
        let regions = op.regions(ir);
        if regions.is_empty() {
            return Ok(());
        }
        if self.depth == MAX_REGION_NESTING && regions.iter().any(|region| !region.is_empty(ir)) {
            return Err(refusal(ir, op, &limits::regions_too_deep()));
        }
        let is_isolated = self.depth == 0 || op.has_trait(ir, Trait::IsolatedFromAbove);
        self.w.out.flagged(regions.len(), is_isolated);
        let (start, outer_scope) = (self.w.out.tail.len(), self.scope);
        if is_isolated {
            self.scope = self.values.len();
        }
        self.depth += 1;
        regions.iter().try_for_each(|&region| self.region(region))?;
        self.depth -= 1;
        self.scope = outer_scope;
        if is_isolated && self.w.version >= since::NESTED_SECTIONS {
            self.w.out.make_section(section::OPS, start);
        }
        Ok(())
    }

    #[inline(never)]
    fn op_without_regions(&mut self, op: Op) -> Result<(), String> {
        let Self { ir, ref mut w, .. } = *self;
        let (kind, results, operands, successors) = (op.kind(ir), op.results(ir), op.operands(ir), op.successors(ir));
        if self.layouts.len() <= kind.index() {
            self.layouts.resize_with(kind.index() + 1, || None);
        }
        let (name, layout) = self.layouts[kind.index()].get_or_insert_with(|| {
            self.kinds.push(kind);
            (self.kinds.len() - 1, Layout::new(ir, kind, w.version))
        });
        let attrs = layout.dictionary(ir, op, w.version)?;
        let properties = self.properties.number(w, ir, op, layout)?;
        let orders = self.orders.as_ref().map_or(0, |orders| orders.count(ir, results));
        let parts = [
            (attrs.is_some(), has::ATTRS),
            (properties.is_some(), has::PROPERTIES),
            (!results.is_empty(), has::RESULTS),
            (!operands.is_empty(), has::OPERANDS),
            (!successors.is_empty(), has::SUCCESSORS),
            (orders > 0, has::USE_ORDERS),
            (!op.regions(ir).is_empty(), has::REGIONS),
        ];
        w.expansion.add_op(ir, op);
        w.out.count(*name);
        w.out.byte(parts.iter().map(|&(is_present, bit)| u8::from(is_present) * bit).sum());
        w.location(op.loc(ir));
        if let Some(attrs) = attrs {
            w.attr(attrs);
        }
        if let Some(properties) = properties {
            w.out.count(properties);
        }
        if !results.is_empty() {
            w.list(results, |w, result| _ = w.ty(result.ty(ir)));
        }
        if !operands.is_empty() {
            w.out.count(operands.len());
        }
        for (position, operand) in operands.iter().enumerate() {
            let place = self.value_places[operand.index()] as usize;
            if place < self.scope || self.values.get(place) != Some(operand) {
                return Err(format!("operand #{position} is defined outside the regions that it can see"));
            }
            w.out.count(place - self.scope);
        }
        if !successors.is_empty() {
            if !kind.may_have_trait(ir, Trait::Terminator) {
                return Err("it has successors, but is no terminator".to_owned());
            } else if successors.iter().any(|block| block.parent_region(ir) != op.parent_region(ir)) {
                return Err("it branches to a block of another region".to_owned());
            }
            w.list(successors, |w, block| w.out.number(self.block_places[block.index()].into()));
        }
        if let Some(writer) = self.orders.as_mut().filter(|_| orders > 0) {
            writer.write(&mut w.out, ir, results, orders);
        }
        Ok(())
    }

    fn region(&mut self, region: Region) -> Result<(), Diagnostic> {
        let (ir, first) = (self.ir, self.values.len());
        self.w.out.count(region.num_blocks(ir));
        if region.is_empty(ir) {
            return Ok(());
        }
        for (block, place) in region.blocks(ir).zip(0..) {
            self.block_places[block.index()] = place;
            let mut number = |values: &[Value]| {
                for &value in values {
                    self.value_places[value.index()] = self.values.len() as u32;
                    self.values.push(value);
                }
            };
            number(block.arguments(ir));
            block.ops(ir).for_each(|op| number(op.results(ir)));
        }
        self.w.out.count(self.values.len() - first);
        for block in region.blocks(ir) {
            self.block_header(block);
            block.ops(ir).try_for_each(|op| self.op(op))?;
        }
        self.values.truncate(first);
        Ok(())
    }

    #[inline(never)]
    fn block_header(&mut self, block: Block) {
        let (ir, w, arguments) = (self.ir, &mut self.w, block.arguments(self.ir));
        w.out.flagged(block.ops(ir).count(), !arguments.is_empty());
        if arguments.is_empty() {
            return;
        }
        w.list(arguments, |w, argument| {
            let (ty, location) = (argument.ty(ir), argument.loc(ir));
            w.expansion.add(limits::size(ty.extent(ir)));
            if w.version < since::OPTIONAL_ARGUMENT_LOCATIONS {
                w.ty(ty).location(location);
                return;
            }
            let (ty, is_known) = (w.type_number(ty), location != Location::UNKNOWN);
            w.out.flagged(ty, is_known);
            if is_known {
                w.location(location);
            }
        });
        if let Some(orders) = &mut self.orders {
            let count = orders.count(ir, arguments);
            w.out.byte(if count > 0 { has::USE_ORDERS } else { 0 });
            if count > 0 {
                orders.write(&mut w.out, ir, arguments, count);
            }
        }
    }
}

#[cold]
pub(super) fn refusal(ir: &Ir, op: Op, problem: &str) -> Diagnostic {
    op.error(ir, format_args!("cannot be written as bytecode: {problem}"))
}
