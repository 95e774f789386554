//! Builds a toy program, prints it, parses it back, and shows the verifier refusing a wrong op.

use std::error::Error;

use opsmith::builtin::ModuleOp;
use opsmith::{Builder, Ir, RankedTensorType, Type};
use opsmith_dialects::func::FuncOp;
use toy::{AddOp, PrintOp, TransposeOp};

fn main() -> Result<(), Box<dyn Error>> {
    let mut ir = Ir::new(&toy::registry());
    let wide = RankedTensorType::new(&ir, &[2, 3], Type::F64).into();

    let module = ModuleOp::build(&mut Builder::new(&mut ir), None);
    let body = module.body(&ir);
    FuncOp::define(&mut Builder::at_end(&mut ir, body), "double_and_turn", &[wide], |b, arguments| {
        let doubled = AddOp::build(b, arguments[0], arguments[0]).sum(b);
        PrintOp::builder(b, doubled).label("doubled").build();
        [TransposeOp::of(b, doubled).output(b)]
    });
    ir.verify(module)?;
    let text = module.display(&ir).to_string();
    println!("Built through the generated builders:\n{text}");

    let parsed = ir.parse(&text)?;
    println!("Parsed back to the same text: {}\n", parsed.display(&ir).to_string() == text);

    let wrong = text.replace("to tensor<3x2xf64>", "to tensor<2x3xf64>");
    let refusal = ir.parse(&wrong).err().ok_or("the verifier accepted a wrong transpose")?;
    println!("With a wrong result type:\n{refusal}");
    Ok(())
}
