//! Copying ops and regions. Nothing here recurses, however deep the IR.

use hashbrown::HashMap;

use crate::ir::{Block, InsertionPoint, Ir, Op, OpState, Region, Value, Values};
use crate::support::List;

/// What stands for each value and block in a copy. Whatever is not mapped stands for itself.
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    values: HashMap<Value, Value>,
    blocks: HashMap<Block, Block>,
}

impl Mapping {
    /// A mapping in which everything stands for itself.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes `to` stand for `from`.
    pub fn insert(&mut self, from: Value, to: Value) {
        self.values.insert(from, to);
    }

    /// Makes each of `to` stand for the matching one of `from`.
    pub fn insert_all(&mut self, from: &[Value], to: &[Value]) {
        self.values.extend(from.iter().copied().zip(to.iter().copied()));
    }

    /// What stands for `value`.
    pub fn value(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or(value)
    }

    /// What stands for `block`.
    pub fn block(&self, block: Block) -> Block {
        self.blocks.get(&block).copied().unwrap_or(block)
    }
}

impl Ir {
    /// Copies `op` with all that it holds, using what `mapping` says and adding the copies to it. The copy is in no
    /// block.
    pub fn clone_op(&mut self, op: impl Into<Op>, mapping: &mut Mapping) -> Op {
        let mut copier = Copier { ir: self, mapping, pending: Vec::new(), copies: List::new() };
        let copy = copier.op(op.into());
        copier.finish();
        copy
    }

    /// Copies the blocks of `from` to the end of `to`, using what `mapping` says and adding the copies to it. A block
    /// argument that is already mapped is left out of the copy.
    pub fn clone_region(&mut self, from: Region, to: Region, mapping: &mut Mapping) {
        // `to` may lie within `from`, so the copy is made aside.
        let aside = self.create_region();
        let mut copier = Copier { ir: self, mapping, pending: Vec::new(), copies: List::new() };
        copier.region(from, aside, true);
        copier.finish();
        self.move_blocks(aside, to, None);
        self.regions.remove(aside);
    }
}

/// Copies the structure first and the references last, since a use may come before its definition.
struct Copier<'a> {
    ir: &'a mut Ir,
    mapping: &'a mut Mapping,
    /// Regions still to copy, each with its empty copy.
    pending: Vec<(Region, Region)>,
    /// Each op with its copy.
    copies: List<(Op, Op)>,
}

impl Copier<'_> {
    fn op(&mut self, op: Op) -> Op {
        let mut state = OpState::like(self.ir, op);
        state.operands.clear();
        state.successors.clear();
        for region in List::from(op.regions(self.ir)) {
            let copy = self.ir.create_region();
            state.add_region(copy);
            self.pending.push((region, copy));
        }
        let copy = self.ir.create_op(state);
        self.mapping.insert_all(op.results(self.ir), copy.results(self.ir));
        self.copies.push((op, copy));
        copy
    }

    fn region(&mut self, from: Region, to: Region, skip_mapped_arguments: bool) {
        for block in from.blocks(self.ir).collect::<List<Block>>() {
            let copy = self.ir.append_block(to, []);
            self.mapping.blocks.insert(block, copy);
            for argument in Values::from(block.arguments(self.ir)) {
                if !(skip_mapped_arguments && self.mapping.values.contains_key(&argument)) {
                    let new = self.ir.add_argument(copy, argument.ty(self.ir), argument.loc(self.ir));
                    self.mapping.insert(argument, new);
                }
            }
            let mut next = block.first_op(self.ir);
            while let Some(op) = next {
                let new = self.op(op);
                self.ir.move_op(new, InsertionPoint::End(copy));
                next = op.next_op(self.ir);
            }
        }
    }

    fn finish(mut self) {
        while let Some((from, to)) = self.pending.pop() {
            self.region(from, to, false);
        }
        for (op, copy) in self.copies {
            let operands: Values = op.operands(self.ir).iter().map(|&value| self.mapping.value(value)).collect();
            self.ir.set_operands(copy, operands);
            let successors: List<Block> =
                op.successors(self.ir).iter().map(|&block| self.mapping.block(block)).collect();
            if !successors.is_empty() {
                self.ir.set_successors(copy, &successors);
            }
        }
    }
}
