//! The ops of a named op's own body as data, from which such a body is both built and recognised.

use opsmith::{Attr, Block, Builder, DictionaryAttr, Ir, List, Op, OpKind, OpState, Trait, Type, Value, Values};

use super::YieldOp;
use crate::arith::{FastMathFlags, FastMathFlagsAttr, IntegerOverflowFlags, IntegerOverflowFlagsAttr};

/// A value in a [`Recipe`].
#[derive(Clone, Copy)]
pub(super) struct Element {
    /// The arguments are counted first, and then the result of each op.
    pub position: usize,
    pub ty: Type,
    /// What it folds to, if it does not depend on the arguments.
    pub constant: Option<Attr>,
}

impl Element {
    pub fn argument(position: usize, ty: Type) -> Self {
        Self { position, ty, constant: None }
    }

    /// Whether `value` is this element, given the values that were `found` for the elements so far.
    fn is(self, ir: &Ir, value: Value, found: &[Option<Value>]) -> bool {
        found[self.position] == Some(value) || self.constant.is_some_and(|own| value.constant(ir) == Some(own))
    }
}

/// An op of one result.
struct Instruction {
    kind: OpKind,
    operands: List<Element>,
    attr: Option<(&'static str, Attr)>,
    ty: Type,
}

impl Instruction {
    fn is(&self, ir: &Ir, op: Op, found: &[Option<Value>]) -> bool {
        let operands = op.operands(ir);
        let takes = |own: &[Element]| {
            own.len() == operands.len() && own.iter().zip(operands).all(|(own, &value)| own.is(ir, value, found))
        };
        // Folding moves a constant to the right.
        let takes_swapped = || match *self.operands {
            [x, y] => x.constant.is_some() && op.has_trait(ir, Trait::Commutative) && takes(&[y, x]),
            _ => false,
        };
        let are_no_flags = |properties: Attr| {
            let entries = properties.cast::<DictionaryAttr>(ir).map(|properties| properties.entries(ir));
            matches!(entries, Some([only]) if only.name.as_bytes(ir) == b"fastmath" && is_empty_flags(ir, only.value))
        };
        op.kind(ir) == self.kind
            && op.result_types(ir).eq([self.ty])
            && (takes(&self.operands) || takes_swapped())
            && op.declared_attrs(ir).filter(|&(_, attr)| !is_empty_flags(ir, attr)).eq(self.attr)
            && op.discardable_attrs(ir).is_none()
            && op.unregistered_properties(ir).is_none_or(are_no_flags)
            && op.regions(ir).is_empty()
    }
}

/// Whether `attr` is the default of an arithmetic op's flags.
fn is_empty_flags(ir: &Ir, attr: Attr) -> bool {
    attr.cast::<FastMathFlagsAttr>(ir).is_some_and(|flags| flags.value(ir) == FastMathFlags::NONE)
        || attr.cast::<IntegerOverflowFlagsAttr>(ir).is_some_and(|flags| flags.value(ir) == IntegerOverflowFlags::NONE)
}

/// The ops of a body, in order, and what it yields.
pub(super) struct Recipe {
    arguments: usize,
    instructions: Vec<Instruction>,
    yielded: Option<Element>,
}

impl Recipe {
    pub fn new(arguments: usize) -> Self {
        Self { arguments, instructions: Vec::new(), yielded: None }
    }

    /// Adds an op, and gives its result.
    pub fn push(
        &mut self,
        kind: OpKind,
        operands: &[Element],
        attr: Option<(&'static str, Attr)>,
        ty: Type,
    ) -> Element {
        self.instructions.push(Instruction { kind, operands: operands.into(), attr, ty });
        Element { position: self.arguments + self.instructions.len() - 1, ty, constant: None }
    }

    pub fn set_yielded(&mut self, element: Element) {
        self.yielded = Some(element);
    }

    /// Makes the ops, and returns what is to be yielded.
    pub fn build(&self, b: &mut Builder<'_>, arguments: &[Value]) -> Option<Value> {
        let mut values = Values::from(arguments);
        for Instruction { kind, operands, attr, ty } in &self.instructions {
            let mut state = OpState::new(b, *kind);
            state.add_operands(operands.iter().map(|operand| values[operand.position])).add_results([*ty]);
            if let Some((name, attr)) = *attr {
                state.set_attr(b, name, attr);
            }
            values.push(b.create(state).results(b)[0]);
        }
        self.yielded.map(|element| values[element.position])
    }

    /// Whether `body` is what [`build`](Self::build) makes, or what remains of that once constants are folded and hoisted,
    /// equal ops merged and unused ones erased.
    pub fn describes(&self, ir: &Ir, body: Block) -> bool {
        let mut found: List<Option<Value>> = body.arguments(ir).iter().copied().map(Some).collect();
        if found.len() != self.arguments {
            return false;
        }
        let mut next = body.first_op(ir);
        for instruction in &self.instructions {
            let is_it = |op: &Op| instruction.is(ir, *op, &found);
            let op = match next.filter(is_it) {
                Some(op) => std::mem::replace(&mut next, op.next_op(ir)),
                None => body.ops(ir).take_while(|&op| Some(op) != next).find(is_it),
            };
            found.push(op.map(|op| op.results(ir)[0]));
        }
        let end = next.filter(|end| end.is::<YieldOp>(ir) && end.discardable_attrs(ir).is_none());
        matches!((end.map(|end| end.operands(ir)), self.yielded), (Some(&[value]), Some(own)) if own.is(ir, value, &found))
    }
}
