//! The IR: ops, values, blocks and regions in arenas.
//!
//! Queries are methods of the handles and take `&Ir`; changes are methods of [`Ir`]. Nothing here judges an op: it must
//! not know constraints, interfaces or the verifier.

mod applied_map;
mod arena;
mod attrs;
mod block;
mod builder;
mod changes;
mod clone;
mod constants;
mod edges;
mod erase;
mod fold;
mod into_value;
mod layout;
mod op;
mod operands;
mod pool;
mod region;
mod report;
mod segments;
mod state;
#[cfg(test)]
mod tests;
mod threads;
mod value;
mod value_run;
mod view;
mod walk;

use std::ops::Deref;
use std::sync::Arc;

pub(crate) use applied_map::map_in;
pub use applied_map::{AppliedMap, IntoAppliedMap, IntoBound};
pub use block::Block;
pub use builder::Builder;
pub(crate) use changes::Change;
pub use clone::Mapping;
pub use fold::{Fold, FoldResult, Folded, Folder};
pub use into_value::{IntoValue, IntoValues, SingleResult};
pub use layout::InsertionPoint;
pub use op::Op;
pub use region::Region;
pub(crate) use report::Counts;
pub use report::Statistic;
pub(crate) use segments::group_range;
pub use state::OpState;
pub use value::{OpOperand, Value, ValueDef};
pub(crate) use value_run::ValueRun;
pub use view::{DeclaredOp, OpView};
pub use walk::Walk;

use crate::context::{Attr, Context, Type};
use crate::dialect::Registry;
use crate::support::List;
use arena::Arena;
use edges::Edges;
use pool::Pool;

/// Owns ops, values, blocks and regions, and derefs to the [`Context`] that holds their types and attributes.
///
/// Handles belong to the `Ir` that made them. Every function panics when given a handle that was erased, and in a build
/// with debug assertions, one of another `Ir`.
pub struct Ir {
    context: Arc<Context>,
    ops: Arena<Op, op::OpData>,
    values: value::ValueTable,
    blocks: Arena<Block, block::BlockData>,
    regions: Arena<Region, region::RegionData>,
    operands: Edges<Value>,
    successors: Edges<Block>,
    results: Pool<Value>,
    slots: Pool<Option<Attr>>,
    op_regions: Pool<Region>,
    pub(crate) rewriting: crate::forward::Rewriting,
    /// Present while somebody follows the changes.
    journal: Option<Vec<Change>>,
    is_threaded: bool,
    pub(crate) report: report::Report,
}

impl Ir {
    /// An empty IR that knows the dialects of `registry`.
    pub fn new(registry: &Registry) -> Self {
        Self::in_context(registry.context().share())
    }

    /// An IR without ops that has the types and attributes of this one.
    pub(crate) fn scratch(&self) -> Self {
        Self::in_context(self.shared_context())
    }

    fn in_context(context: Arc<Context>) -> Self {
        let owner = context.types.owner;
        Self {
            context,
            ops: Arena::new(owner),
            values: value::ValueTable::new(owner),
            blocks: Arena::new(owner),
            regions: Arena::new(owner),
            operands: Edges::default(),
            successors: Edges::default(),
            results: Pool::default(),
            slots: Pool::default(),
            op_regions: Pool::default(),
            rewriting: Default::default(),
            journal: None,
            is_threaded: true,
            report: report::Report::default(),
        }
    }

    /// The context, to hold while the IR changes.
    pub(crate) fn shared_context(&self) -> Arc<Context> {
        Arc::clone(&self.context)
    }

    /// One more than the greatest [`Op::index`].
    #[cfg(any(feature = "bytecode", feature = "eval"))]
    pub(crate) fn op_capacity(&self) -> usize {
        self.ops.capacity()
    }

    /// One more than the greatest [`Value::index`].
    pub(crate) fn value_capacity(&self) -> usize {
        self.values.capacity()
    }

    /// One more than the greatest [`Block::index`].
    pub(crate) fn block_capacity(&self) -> usize {
        self.blocks.capacity()
    }
}

impl Deref for Ir {
    type Target = Context;

    #[inline]
    fn deref(&self) -> &Context {
        &self.context
    }
}

crate::support::debug_by_name!(Ir);

/// A list of values.
pub type Values = List<Value>;

/// A list of types.
pub type Types = List<Type>;
