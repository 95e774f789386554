//! `func.func` and `func.return`.

use opsmith::{
    Builder, CustomSyntax, FunctionType, IntoValues, Ir, OpParser, OpPrinter, OpState, ParseResult, Type, Types, Value,
    Verify, VerifyResult,
};

use super::{FuncOp, ReturnOp};

impl FuncOp {
    /// Builds a public function with its body. `body` is given the arguments, and returns what the function returns.
    pub fn define<const N: usize, Results: IntoValues>(
        b: &mut Builder<'_>,
        name: &str,
        inputs: [Type; N],
        body: impl FnOnce(&mut Builder<'_>, [Value; N]) -> Results,
    ) -> Self {
        Self::define_from_slice(b, name, &inputs, |b, arguments| body(b, std::array::from_fn(|i| arguments[i])))
    }

    /// As [`define`](Self::define), for a number of arguments that is known only at run time.
    pub fn define_from_slice<Results: IntoValues>(
        b: &mut Builder<'_>,
        name: &str,
        inputs: &[Type],
        body: impl FnOnce(&mut Builder<'_>, &[Value]) -> Results,
    ) -> Self {
        let function = Self::build(b, name, FunctionType::new(b, inputs, &[]));
        let region = function.body(b);
        let results: Types = b.build_block(region, inputs.iter().copied(), |b, arguments| {
            let results = body(b, arguments);
            ReturnOp::build(b, results).operand_types(b).collect()
        });
        let ty = FunctionType::new(b, inputs, &results);
        function.set_function_type(b, ty);
        function
    }

    /// Builds a private function without a body.
    pub fn declare(b: &mut Builder<'_>, name: &str, inputs: &[Type], results: &[Type]) -> Self {
        Self::builder(b, name, FunctionType::new(b, inputs, results)).sym_visibility("private").build()
    }
}

impl CustomSyntax for FuncOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        p.function(state)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        p.function(self);
    }
}

impl Verify for ReturnOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let Some(function) = self.parent_op(ir).and_then(|parent| ir.cast::<FuncOp>(parent)) else { return Ok(()) };
        let (name, expected, found) =
            (function.sym_name(ir), function.function_type(ir).results(ir), self.operand_types(ir));
        if found.len() != expected.len() {
            let (found, expected) = (found.len(), expected.len());
            return Err(self
                .error(ir, format_args!("has {found} operands, but enclosing function (@{name}) returns {expected}")));
        }
        match found.zip(expected).enumerate().find(|(_, (found, expected))| found != *expected) {
            None => Ok(()),
            Some((position, (found, expected))) => Err(self.plain_error(
                ir,
                format_args!(
                    "type of return operand {position} ({}) doesn't match function result type ({}) in function @{name}",
                    found.quoted(ir),
                    expected.quoted(ir)
                ),
            )),
        }
    }
}
