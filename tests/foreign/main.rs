//! Compiles five of MLIR's own dialects from their installed specs. `.ci/foreign` builds this where they are.

use opsmith::{Builder, Ir, Registry};

pub mod complex {
    opsmith::dialect!("include/mlir/Dialect/Complex/IR/ComplexOps.td", foreign, include = ["include"]);
}

pub mod index {
    opsmith::dialect!("include/mlir/Dialect/Index/IR/IndexOps.td", foreign, include = ["include"]);
}

pub mod vector {
    use opsmith::{Ir, Op, Verify, VerifyResult};

    opsmith::dialect!(
        "include/mlir/Dialect/Vector/IR/VectorOps.td",
        foreign,
        include = ["include"],
        allow = ["foreign-mistake"],
        ported = [ShapeCastOp::Verify],
    );

    impl Verify for ShapeCastOp {
        fn verify(self, ir: &Ir) -> VerifyResult {
            match self.source_type(ir).num_elements(ir) == self.result_type(ir).num_elements(ir) {
                true => Ok(()),
                false => Err(Op::from(self).error(ir, "changes the number of elements")),
            }
        }
    }
}

pub mod gpu {
    opsmith::dialect!(
        "include/mlir/Dialect/GPU/IR/GPUOps.td",
        foreign,
        include = ["include"],
        allow = ["foreign-mistake"]
    );
}

pub mod tosa {
    opsmith::dialect!(
        "include/mlir/Dialect/Tosa/IR/TosaOps.td",
        foreign,
        include = ["include"],
        allow = ["foreign-mistake"]
    );
}

const PROGRAM: &str = "module {
  func.func @f(%arg0: complex<f32>, %arg1: index, %arg2: vector<4xf32>, %arg3: tensor<2xf32>) {
    %0 = complex.neg %arg0 fastmath<nnan> : complex<f32>
    %1 = index.add %arg1, %arg1
    %2 = vector.shape_cast %arg2 : vector<4xf32> to vector<2x2xf32>
    gpu.barrier
    %3 = tosa.abs %arg3 : (tensor<2xf32>) -> tensor<2xf32>
    return
  }
}";

fn main() {
    let mut registry = Registry::new();
    for register in [complex::register, index::register, vector::register, gpu::register, tosa::register] {
        register(&mut registry);
    }
    opsmith_dialects::func::register(&mut registry);
    let mut ir = Ir::new(&registry);
    let module = ir.parse(PROGRAM).unwrap();
    assert_eq!(module.display(&ir).to_string().trim_end(), PROGRAM);

    // The attribute is the one that the bundled arith dialect registers.
    let body = module.regions(&ir)[0].entry(&ir).unwrap().first_op(&ir).unwrap().regions(&ir)[0].entry(&ir).unwrap();
    let negation = ir.cast::<complex::NegOp>(body.first_op(&ir).unwrap()).unwrap();
    assert_eq!(negation.fastmath(&ir), complex::FastMathFlags::NNAN);
    assert!(negation.fastmath_attr(&ir).is::<opsmith_dialects::arith::FastMathFlagsAttr>(&ir));

    let value = negation.result(&ir);
    let b = &mut Builder::at_end(&mut ir, body);
    assert_eq!(complex::ReOp::build(b, value).real(b).ty(b), opsmith::Type::F32);

    let refusal = ir.parse(&PROGRAM.replace("2x2", "3x2")).unwrap_err().to_string();
    assert!(refusal.contains("'vector.shape_cast' op changes the number of elements"), "{refusal}");
    println!("registered: {}", registry.dialects().join(", "));
}
