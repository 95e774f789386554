//! The interfaces that an op can have with no Rust of its own, since all their methods have defaults.

use opsmith_ods::schema::{self, Segments, Syntax};

use super::*;
use crate::dialect::{HasInterface, Implementation, Implements};
use crate::ir::{Ir, Op};
use crate::support::List;

/// A view of any op. Its description is a placeholder: the default methods read only the op itself.
struct AnyOp(Op);

static NO_PARTS: schema::Op = schema::Op {
    name: "",
    operands: &[],
    results: &[],
    attrs: &[],
    regions: &[],
    successors: &[],
    operand_segments: Segments::Fixed,
    result_segments: Segments::Fixed,
    traits: &[],
    result_types: None,
    effects: None,
    syntax: Syntax::None,
    verify: None,
    verify_regions: None,
    fold: None,
    canonicalize: None,
    examples: &[],
};

crate::__private::op_view!(AnyOp, &NO_PARTS);

/// Only an op with `CastsIf` gets this.
const DECLARED_CAST: Implementation = Implementation {
    name: "CastOpInterface",
    methods: &__CastOpInterfaceMethods { are_cast_compatible: cast::declared_compatible },
    bases: &[],
    verify: Some(|op, ir| ir.cast(op).map_or(Ok(()), |op| cast::verify(ir, op))),
    verify_regions: None,
};

impl HasInterface<DynConditionallySpeculatable> for AnyOp {}

/// Only an op with `SpeculatableIf` gets this.
impl ConditionallySpeculatable for AnyOp {
    fn speculatability(self, ir: &Ir) -> effects::Speculatability {
        safety::speculatable_if(self.0, ir)
    }
}

macro_rules! defaults {
    ($($interface:ident $view:ident $({ $($method:tt)* })?,)*) => {
        $(
            impl HasInterface<$view> for AnyOp {}
            impl $interface for AnyOp { $($($method)*)? }
        )*

        /// The prelude's interface of this name, for an op that overrides none of its methods.
        pub(crate) fn default_implementation(name: &str) -> Option<Implementation> {
            let speculation = <DynConditionallySpeculatable as Implements<AnyOp>>::IMPLEMENTATION;
            [DECLARED_CAST, speculation, $(<$view as Implements<AnyOp>>::IMPLEMENTATION),*].into_iter().find(|it| it.name == name)
        }
    };
}

defaults! {
    CallOpInterface DynCallOpInterface,
    CallableOpInterface DynCallableOpInterface,
    DestinationStyleOpInterface DynDestinationStyleOpInterface,
    FunctionOpInterface DynFunctionOpInterface,
    InferTypeOpInterface DynInferTypeOpInterface,
    LoopLikeOpInterface DynLoopLikeOpInterface,
    OpAsmOpInterface DynOpAsmOpInterface,
    RegionBranchOpInterface DynRegionBranchOpInterface {
        fn successor_regions(self, ir: &Ir, from: RegionPoint) -> List<RegionPoint> {
            flow::declared_successors(ir, self.0, from)
        }
    },
    RegionBranchTerminatorOpInterface DynRegionBranchTerminatorOpInterface,
    ViewLikeOpInterface DynViewLikeOpInterface,
    WeightedBranchOpInterface DynWeightedBranchOpInterface,
    WeightedRegionBranchOpInterface DynWeightedRegionBranchOpInterface,
}
