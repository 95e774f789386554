//! The builders of `func.func`.

use opsmith::{Builder, FunctionType, IntoValues, Type, Types, Value};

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
