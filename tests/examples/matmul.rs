//! Builds a matrix product through the API, once as a nest of loops over buffers and once as a `linalg.generic`.

use opsmith::builtin::ModuleOp;
use opsmith::{AffineMap, Builder, DYNAMIC, Diagnostics, Ir, MemRefType, RankedTensorType, Registry, Type, nested};
use opsmith_dialects::arith::{AddFOp, ConstantOp, MulFOp};
use opsmith_dialects::func::FuncOp;
use opsmith_dialects::linalg::GenericOp;
use opsmith_dialects::linalg::IteratorType::{Parallel, Reduction};
use opsmith_dialects::memref::{DimOp, LoadOp, StoreOp};
use opsmith_dialects::scf::ForOp;

fn as_loops(b: &mut Builder<'_>) {
    let matrix = MemRefType::new(b, &[DYNAMIC, DYNAMIC], Type::F32);
    FuncOp::define(b, "loops", [*matrix; 3], |b, [lhs, rhs, out]| {
        let [zero, one] = [0, 1].map(|n| ConstantOp::index(b, n));
        let rows = DimOp::build(b, out, zero);
        let columns = DimOp::build(b, out, one);
        let depth = DimOp::build(b, lhs, one);
        ForOp::build(b, zero, rows, one, |b, i| {
            ForOp::build(b, zero, columns, one, |b, j| {
                let start = LoadOp::build(b, out, [i, j]);
                let dot = ForOp::carrying(b, zero, depth, one, [start], |b, k, sum| {
                    let x = LoadOp::build(b, lhs, [i, k]);
                    let y = LoadOp::build(b, rhs, [k, j]);
                    nested!([AddFOp::build(b, sum[0], MulFOp::build(b, x, y))])
                });
                StoreOp::build(b, dot.results(b)[0], out, [i, j]);
            });
        });
        []
    });
}

fn as_generic(b: &mut Builder<'_>) {
    let matrix = RankedTensorType::new(b, &[DYNAMIC, DYNAMIC], Type::F32);
    FuncOp::define(b, "generic", [*matrix; 3], |b, [lhs, rhs, out]| {
        let [i, j, k] = [0, 1, 2];
        let maps = [[i, k], [k, j], [i, j]].map(|loops| AffineMap::projection(b, 3, loops));
        let product =
            GenericOp::build(b, &[lhs, rhs], &[out], &maps, &[Parallel, Parallel, Reduction], |b, elements| {
                nested!([AddFOp::build(b, elements[2], MulFOp::build(b, elements[0], elements[1]))])
            });
        product.result_tensors(b)
    });
}

/// The text of a module with both functions.
pub fn matmuls() -> Result<String, Diagnostics> {
    let mut registry = Registry::new();
    opsmith_dialects::register_all(&mut registry);
    let mut ir = Ir::new(&registry);
    let module = ModuleOp::define(&mut ir, |b| {
        as_loops(b);
        as_generic(b);
    });
    ir.verify(module)?;
    Ok(module.display(&ir).to_string())
}

fn main() -> Result<(), Diagnostics> {
    print!("{}", matmuls()?);
    Ok(())
}
