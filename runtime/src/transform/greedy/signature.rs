//! What an op computes, written as numbers, so that ops can be hashed and compared without recursion.

use hashbrown::HashMap;

use crate::context::Attr;
use crate::dialect::Trait;
use crate::ir::{Block, Ir, Op, Value};

/// Equal for two ops that differ only in their locations, in the names of the values and blocks that they define, and in
/// the order of commutative operands. It is reused from op to op.
#[derive(Default)]
pub(crate) struct Signature {
    words: Vec<usize>,
    /// The values and blocks within the op, numbered in order.
    values: HashMap<Value, usize>,
    blocks: HashMap<Block, usize>,
}

impl Signature {
    pub fn of(&mut self, ir: &Ir, root: Op) -> &[usize] {
        self.words.clear();
        let parent = root.is_tied_to_parent(ir).then(|| root.parent_op(ir)).flatten();
        self.words.push(parent.map_or(0, |parent| parent.index() + 1));
        if root.regions(ir).is_empty() {
            self.write(ir, root, true);
            return &self.words;
        }
        for block in root.walk(ir).flat_map(|op| op.regions(ir)).flat_map(|region| region.blocks(ir)) {
            self.blocks.insert(block, self.blocks.len());
            self.number_values(ir, block);
        }
        root.walk(ir).for_each(|op| self.write(ir, op, true));
        // Clearing takes time in proportion to the capacity, so one large op would slow down all later ones.
        self.values.clear();
        self.values.shrink_to(64);
        self.blocks.clear();
        self.blocks.shrink_to(64);
        &self.words
    }

    /// Words that are equal for two blocks which do the same, with their operands in the same order. There are none if
    /// `block` holds regions or defines a value for other blocks.
    pub fn of_block(ir: &Ir, block: Block) -> Option<Vec<usize>> {
        let mut own = Self::default();
        own.number_values(ir, block);
        let is_used_outside =
            own.values.keys().flat_map(|value| value.users(ir)).any(|user| user.parent_block(ir) != Some(block));
        if is_used_outside || block.ops(ir).any(|op| !op.regions(ir).is_empty()) {
            return None;
        }
        own.words.push(block.arguments(ir).len());
        own.words.extend(block.argument_types(ir).map(|ty| ty.index()));
        block.ops(ir).for_each(|op| own.write(ir, op, false));
        Some(own.words)
    }

    fn number_values(&mut self, ir: &Ir, block: Block) {
        for &value in block.arguments(ir).iter().chain(block.ops(ir).flat_map(|op| op.results(ir))) {
            self.values.insert(value, self.values.len());
        }
    }

    /// Every list is written after its length, so that different ops cannot give the same words.
    fn write(&mut self, ir: &Ir, op: Op, may_commute: bool) {
        let Self { words, values, blocks } = self;
        let attr = |attr: Option<Attr>| attr.map_or(0, |attr| attr.index() + 1);
        let (operands, regions) = (op.operands(ir), op.regions(ir));
        words.extend([op.kind(ir).index(), attr(op.discardable_attrs(ir).map(Into::into)), operands.len()]);
        let start = words.len();
        words.extend(operands.iter().map(|value| values.get(value).map_or(2 * value.index(), |own| 2 * own + 1)));
        if may_commute && op.has_trait(ir, Trait::Commutative) {
            words[start..].sort_unstable();
        }
        words.extend(op.slots(ir).iter().copied().map(attr));
        words.extend([op.results(ir).len(), op.successors(ir).len(), regions.len()]);
        words.extend(op.result_types(ir).map(|ty| ty.index()));
        words.extend(
            op.successors(ir).iter().map(|block| blocks.get(block).map_or(2 * block.index(), |own| 2 * own + 1)),
        );
        for region in regions {
            words.push(region.num_blocks(ir));
            for block in region.blocks(ir) {
                words.extend([block.ops(ir).count(), block.arguments(ir).len()]);
                words.extend(block.argument_types(ir).map(|ty| ty.index()));
            }
        }
    }
}
