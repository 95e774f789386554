//! Merging blocks that do the same, and dropping block arguments that always receive the same value.

use hashbrown::{HashMap, HashSet};

use super::block_arguments::erase_arguments;
use crate::context::{Attr, DictionaryAttr, Type};
use crate::dialect::OpKind;
use crate::interfaces::DynBranchOpInterface;
use crate::ir::{Block, Ir, Op, Region, Types, Value};
use crate::support::List;

/// Makes the branches to each block of `region` go to the first that does the same. Returns whether any did.
pub(super) fn merge_equal_blocks(ir: &mut Ir, region: Region) -> bool {
    let (mut firsts, mut changed) = (HashMap::new(), false);
    for block in region.blocks(ir).skip(1).collect::<Vec<Block>>() {
        let Some(outline) = outline(ir, block) else { continue };
        let first = *firsts.entry(outline).or_insert(block);
        if first != block {
            for (branch, position) in block.uses(ir).collect::<Vec<_>>() {
                ir.set_successor(branch, position, first);
            }
            ir.erase_blocks(&[block]);
            changed = true;
        }
    }
    changed
}

#[derive(PartialEq, Eq, Hash)]
enum Source {
    /// The nth value that the block defines.
    Within(usize),
    Outside(Value),
}

/// All that an op is, apart from its place and the identity of its results.
#[derive(PartialEq, Eq, Hash)]
struct Step {
    kind: OpKind,
    operands: List<Source>,
    result_types: Types,
    slots: List<Option<Attr>>,
    discardable: Option<DictionaryAttr>,
    successors: List<Block>,
}

/// What `block` takes and does, unless it holds regions or defines a value for other blocks.
fn outline(ir: &Ir, block: Block) -> Option<(List<Type>, Vec<Step>)> {
    let defined = block.arguments(ir).iter().chain(block.ops(ir).flat_map(|op| op.results(ir)));
    let numbers: HashMap<Value, usize> = defined.copied().zip(0..).collect();
    if numbers.keys().flat_map(|value| value.users(ir)).any(|user| user.parent_block(ir) != Some(block)) {
        return None;
    }
    let source = |value: &Value| numbers.get(value).map_or(Source::Outside(*value), |&number| Source::Within(number));
    let step = |op: Op| {
        op.regions(ir).is_empty().then(|| Step {
            kind: op.kind(ir),
            operands: op.operands(ir).iter().map(source).collect(),
            result_types: op.result_types(ir).collect(),
            slots: op.slots(ir).into(),
            discardable: op.discardable_attrs(ir),
            successors: op.successors(ir).into(),
        })
    };
    Some((block.argument_types(ir).collect(), block.ops(ir).map(step).collect::<Option<_>>()?))
}

/// Replaces each argument of a block of `region` by the value that every branch passes for it. Returns whether any was.
pub(super) fn drop_uniform_arguments(ir: &mut Ir, region: Region) -> bool {
    let (mut blocks, mut replaced) = (Vec::new(), HashSet::new());
    for block in region.blocks(ir).skip(1).collect::<Vec<Block>>() {
        let branch = |(op, successor)| Some((ir.cast::<DynBranchOpInterface>(op)?, successor));
        let Some(branches) = block.uses(ir).map(branch).collect::<Option<Vec<_>>>() else { continue };
        for position in (0..block.arguments(ir).len()).rev() {
            let argument = block.arguments(ir)[position];
            let mut passed =
                branches.iter().map(|&(branch, successor)| branch.forwarded_values(ir, successor)[position]);
            let uniform = passed.next().filter(|&first| passed.all(|value| value == first));
            let Some(value) = uniform.filter(|&value| value != argument && value.ty(ir) == argument.ty(ir)) else {
                continue;
            };
            ir.replace_all_uses(argument, value);
            replaced.insert(argument);
            blocks.push(block);
        }
    }
    blocks.dedup();
    erase_arguments(ir, &blocks, |argument| replaced.contains(&argument));
    !blocks.is_empty()
}
