//! Builds a toy program, prints it, parses it back, simplifies it, and shows the verifier refusing a wrong op.

use std::error::Error;

use opsmith::builtin::ModuleOp;
use opsmith::passes::Canonicalizer;
use opsmith::{Ir, PassManager, RankedTensorType, Type, nested};
use opsmith_dialects::func::FuncOp;
use toy::{AddOp, PrintOp, TransposeOp};

fn main() -> Result<(), Box<dyn Error>> {
    let mut ir = Ir::new(&toy::registry());
    let wide = RankedTensorType::new(&ir, &[2, 3], Type::F64).into();

    let module = ModuleOp::define(&mut ir, |b| {
        FuncOp::define(b, "double", [wide], |b, [matrix]| {
            let doubled = AddOp::build(b, matrix, matrix);
            PrintOp::builder(b, doubled).label("doubled").build();
            nested!([TransposeOp::of(b, TransposeOp::of(b, doubled))])
        });
    });
    ir.verify(module)?;
    let text = module.display(&ir).to_string();
    println!("Built through the generated builders:\n{text}");

    let parsed = ir.parse(&text)?;
    println!("Parsed back to the same text: {}\n", parsed.display(&ir).to_string() == text);

    PassManager::new().add(Canonicalizer::default()).run(&mut ir, module)?;
    println!("Canonicalized by the pattern in the spec:\n{}", module.display(&ir));

    let wrong = text.replace("tensor<3x2xf64>", "tensor<6x1xf64>");
    let refusal = ir.parse(&wrong).err().ok_or("the verifier accepted a wrong transpose")?;
    println!("With a wrong result type:\n{refusal}");
    Ok(())
}
