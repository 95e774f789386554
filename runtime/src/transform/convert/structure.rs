//! Which types of an op change if no pattern takes it. Both ends of a call, a return or a branch must agree on that.

use hashbrown::{HashMap, HashSet};

use super::Conversion;
use super::retype::convert_arguments;
use crate::context::SymbolRefAttr;
use crate::dialect::Trait;
use crate::interfaces::symbols::SymbolTables;
use crate::interfaces::{
    Callee, DynBranchOpInterface, DynCallOpInterface, DynFunctionOpInterface, DynRegionBranchOpInterface,
    DynRegionBranchTerminatorOpInterface,
};
use crate::ir::{Block, Ir, Op};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Retyping {
    /// Nothing says how the op would deal with other types.
    Unknown,
    /// It is meant to keep its old types.
    Kept,
    /// Those of the values that it hands on or receives change, but not a condition or a bound.
    Flow,
    All,
}

pub(super) struct Structure<'a> {
    conversion: &'a Conversion,
    root: Op,
    /// The ops with regions. Others follow them, and an author's test may answer otherwise once they are converted.
    decided: HashMap<Op, Retyping>,
    /// The blocks that have a predecessor which cannot hand on new types.
    pub kept_blocks: HashSet<Block>,
    symbols: SymbolTables,
}

impl<'a> Structure<'a> {
    pub fn new(conversion: &'a Conversion, root: Op) -> Self {
        let decided = [(root, Retyping::Kept)].into_iter().collect();
        Self { conversion, root, decided, kept_blocks: HashSet::new(), symbols: SymbolTables::new() }
    }

    pub fn decide(&mut self, ir: &Ir, op: Op, retyping: Retyping) {
        if !op.regions(ir).is_empty() {
            self.decided.insert(op, retyping);
        }
    }

    pub fn retyping(&mut self, ir: &Ir, op: Op) -> Retyping {
        if let Some(&retyping) = self.decided.get(&op) {
            return retyping;
        }
        let retyping = match (self.by_interfaces(ir, op), self.conversion.retyped.answer(ir, op)) {
            (Retyping::Kept, _) | (_, Some(false)) => Retyping::Kept,
            (_, Some(true)) => Retyping::All,
            (implied, None) => implied,
        };
        self.decide(ir, op, retyping);
        retyping
    }

    fn by_interfaces(&mut self, ir: &Ir, op: Op) -> Retyping {
        let flow_if = |holds| if holds { Retyping::Flow } else { Retyping::Unknown };
        if op.is::<DynFunctionOpInterface>(ir) {
            Retyping::All
        } else if let Some(name) = named_function(ir, op) {
            self.of_function(ir, op, name)
        } else if op.is::<DynCallOpInterface>(ir) {
            Retyping::All
        } else if !op.successors(ir).is_empty() {
            flow_if(op.is::<DynBranchOpInterface>(ir))
        } else if let Some(parent) = op.parent_op(ir).filter(|_| op.has_trait(ir, Trait::Terminator)) {
            match self.retyping(ir, parent) {
                Retyping::Flow => flow_if(op.is::<DynRegionBranchTerminatorOpInterface>(ir)),
                same => same,
            }
        } else {
            flow_if(op.is::<DynRegionBranchOpInterface>(ir))
        }
    }

    /// That of the function which `user` calls `name`. One outside the root does not change.
    fn of_function(&mut self, ir: &Ir, user: Op, name: SymbolRefAttr) -> Retyping {
        let mut around = user.ancestors(ir).take_while(|&op| op != self.root).chain([self.root]);
        if !around.any(|op| op.has_trait(ir, Trait::SymbolTable)) {
            return Retyping::Kept;
        }
        match self.symbols.resolve(ir, user, name) {
            Some(function) if function.is::<DynFunctionOpInterface>(ir) => self.retyping(ir, function),
            Some(_) => Retyping::Unknown,
            // A pattern has replaced it.
            None => Retyping::All,
        }
    }

    /// Converts the arguments of a block that is no entry, unless some branch to it would not follow.
    pub fn convert_block(&mut self, ir: &mut Ir, block: Block) {
        let types = ir.types_of(block.arguments(ir));
        if self.kept_blocks.contains(&block) || ir.converted_types(types.iter().copied()) == types {
            return;
        }
        let follows = |(branch, _)| {
            self.conversion.legal.answer(ir, branch) == Some(false)
                || matches!(self.retyping(ir, branch), Retyping::Flow | Retyping::All)
        };
        if block.uses(ir).all(follows) {
            convert_arguments(ir, block, |_| true);
        } else {
            self.kept_blocks.insert(block);
        }
    }
}

/// The symbol that a call or a constant names.
fn named_function(ir: &Ir, op: Op) -> Option<SymbolRefAttr> {
    match ir.cast::<DynCallOpInterface>(op).and_then(|call| call.callable_for_callee(ir)) {
        Some(Callee::Symbol(name)) => Some(name),
        _ => op.results(ir).first()?.constant_as(ir),
    }
}
