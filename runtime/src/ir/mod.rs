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
mod edits;
mod erase;
mod fold;
mod fork;
mod into_value;
mod layout;
mod op;
mod operands;
mod pool;
mod region;
mod report;
mod segments;
mod signature;
mod state;
mod table;
#[cfg(test)]
mod tests;
mod threads;
mod turn;
mod value;
mod value_run;
mod view;
mod walk;

use std::ops::Deref;
use std::sync::{Arc, Mutex};

pub(crate) use applied_map::map_in;
pub use applied_map::{AppliedMap, IntoAppliedMap, IntoBound};
pub use block::Block;
pub use builder::Builder;
pub(crate) use changes::Change;
pub use clone::Mapping;
pub(crate) use edits::Edits;
pub use fold::{Fold, FoldResult, Folded, Folder};
pub use into_value::{IntoValue, IntoValues, SingleResult};
pub use layout::InsertionPoint;
pub use op::Op;
pub use region::Region;
pub use report::Statistic;
pub(crate) use report::{Counts, Totals};
pub(crate) use segments::group_range;
pub(crate) use signature::{Signature, SignatureCache};
pub(crate) use state::OpParts;
pub use state::OpState;
pub(crate) use threads::{runs, share};
pub use value::{OpOperand, Value, ValueDef};
pub(crate) use value_run::ValueRun;
pub use view::{DeclaredOp, OpView};
pub use walk::Walk;

use crate::context::{Attr, Context, Location, Type};
use crate::dialect::{OpKind, Registry};
use crate::support::List;
use arena::{Arena, Handle};
use edges::Edges;
use pool::Pool;

/// Owns ops, values, blocks and regions, and derefs to the [`Context`] that holds their types and attributes.
///
/// Handles belong to the `Ir` that made them. Every function panics when given a handle that was erased, and in a build
/// with debug assertions, one of another `Ir`.
pub struct Ir {
    context: Arc<Context>,
    ops: Arena<Op, op::OpData, 256>,
    values: Arena<Value, value::ValueData, 1024>,
    blocks: Arena<Block, block::BlockData, 64>,
    regions: Arena<Region, region::RegionData, 256>,
    operands: Edges<Value>,
    successors: Edges<Block>,
    results: Pool<Value>,
    slots: Pool<Option<Attr>>,
    op_regions: Pool<Region>,
    pub(crate) rewriting: crate::forward::Rewriting,
    /// Present while somebody follows the changes.
    journal: Option<Vec<Change>>,
    /// Present while somebody wants to know where they are.
    edits: Option<Edits>,
    is_threaded: bool,
    /// Present in a fork that changes some of the ops within a parent, while other forks change the rest.
    turn: Option<Box<turn::Turn>>,
    /// The signatures that the verifier has accepted: a cache for each thread that is not using its own now.
    valid_signatures: Box<Mutex<Vec<SignatureCache<()>>>>,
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
            ops: Arena::new(owner, op::OpData::new(OpKind::at(0), Location::UNKNOWN)),
            values: Arena::new(owner, value::ValueData::new(Type::NONE, value::Owner::Op(Op::blank()), 0)),
            blocks: Arena::new(owner, Default::default()),
            regions: Arena::new(owner, Default::default()),
            operands: Edges::new(),
            successors: Edges::new(),
            results: Pool::new(Value::blank()),
            slots: Pool::new(None),
            op_regions: Pool::new(Region::blank()),
            rewriting: Default::default(),
            journal: None,
            edits: None,
            is_threaded: true,
            turn: None,
            valid_signatures: Box::default(),
            report: report::Report::default(),
        }
    }

    /// The context, to hold while the IR changes.
    pub(crate) fn shared_context(&self) -> Arc<Context> {
        Arc::clone(&self.context)
    }

    /// More than the greatest [`Op::index`].
    pub(crate) fn op_capacity(&self) -> usize {
        self.ops.capacity()
    }

    /// More than the greatest [`Value::index`].
    pub(crate) fn value_capacity(&self) -> usize {
        self.values.capacity()
    }

    /// More than the greatest [`Block::index`].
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
