//! Making, measuring and rearranging tensors.
//!
//! Builders take sizes as [`FoldResult`](opsmith::FoldResult)s, each a number or a value, and infer result types.
//!
//! ```
//! use opsmith::{Builder, FoldResult, Ir, Registry, Type, builtin::ModuleOp, interfaces::Slice};
//! use opsmith_dialects::{arith, tensor};
//!
//! let mut registry = Registry::new();
//! tensor::register(&mut registry);
//! let ir = &mut Ir::new(&registry);
//! let module = ModuleOp::build(&mut Builder::new(ir), None);
//! let body = module.body(ir);
//!
//! let b = &mut Builder::at_end(ir, body);
//! let rows = FoldResult::from(arith::ConstantOp::index(b, 100));
//! let [zero, four, eight] = [0, 4, 8].map(|number| FoldResult::index(b, number));
//! let matrix = tensor::EmptyOp::with_sizes(b, &[rows, eight], Type::F32).result(b);
//! let right_half = Slice::unit_strides(b, [zero, four], [rows, four]);
//! tensor::ExtractSliceOp::build(b, matrix, &right_half);
//! assert!(module.display(ir).to_string().contains("%0[0, 4] [%c100, 4] [1, 1] : tensor<?x8xf32> to tensor<?x4xf32>"));
//! ```

mod casts;
mod concat;
mod creation;
mod elements;
#[cfg(feature = "eval")]
pub(crate) mod eval;
mod gather;
mod pad;
mod reshape_rewrites;
mod reshapes;
mod sizes;
mod slice_rewrites;
mod slices;
mod speculation;

pub use casts::cast_to;
pub(crate) use casts::most_static_source;
#[cfg(feature = "linalg")]
pub(crate) use casts::refines;
#[cfg(feature = "scf")]
pub(crate) use casts::retype;
pub(crate) use sizes::destination_of;
pub use sizes::{mixed_size, mixed_sizes};

use opsmith::{Attr, Builder, MaterializeConstant, Op, Type};

opsmith::dialect!("src/tensor/tensor.td", uses = [crate::affine]);

impl opsmith::Inline for TensorDialect {}

impl MaterializeConstant for TensorDialect {
    fn materialize_constant(b: &mut Builder<'_>, value: Attr, ty: Type) -> Option<Op> {
        crate::arith::ArithDialect::materialize_constant(b, value, ty)
    }
}
