//! The syntax that function-like ops share.

use super::OpPrinter;
use crate::context::{ArrayAttr, DictionaryAttr, FunctionType, StringAttr, TypeAttr};
use crate::ir::{Ir, Op};

const SPELLED_OUT: [&str; 5] = ["sym_name", "sym_visibility", "function_type", "arg_attrs", "res_attrs"];

/// Gives the dictionary at each position of the array attribute `name`, or an empty one.
fn dictionaries(ir: &Ir, op: Op, name: &str) -> impl Fn(usize) -> DictionaryAttr {
    let all = op.attr(ir, name).and_then(|attr| attr.cast::<ArrayAttr>(ir)).map_or(&[][..], |array| array.values(ir));
    move |position| all.get(position).and_then(|attr| attr.cast(ir)).unwrap_or(DictionaryAttr::EMPTY)
}

impl OpPrinter<'_> {
    /// Writes all that follows the name of an op like `func.func`, as [`OpParser::function`](crate::OpParser::function)
    /// reads it.
    pub fn function(&mut self, op: impl Into<Op>) -> &mut Self {
        let (ir, op) = (self.ir, op.into());
        let string = |name| op.attr(ir, name)?.cast::<StringAttr>(ir);
        if let Some(visibility) = string("sym_visibility") {
            self.text(" ").text(visibility.value(ir));
        }
        if let Some(name) = string("sym_name") {
            self.text(" ").symbol_name(name.ident(ir));
        }
        if let Some(ty) = op.attr(ir, "function_type").and_then(|attr| attr.cast::<TypeAttr>(ir)?.value(ir).cast(ir)) {
            self.signature(op, ty, false);
        }
        self.op_attrs_with_keyword(op, &SPELLED_OUT);
        match op.regions(ir).first().filter(|body| !body.is_empty(ir)) {
            Some(&body) => self.text(" ").body(body, true),
            None => self,
        }
    }

    /// Writes the arguments and results of `ty`, with the `arg_attrs` and `res_attrs` of `op`. The arguments have names
    /// if the first region of `op` has a block.
    pub fn signature(&mut self, op: impl Into<Op>, ty: FunctionType, is_variadic: bool) -> &mut Self {
        let (ir, op) = (self.ir, op.into());
        let (argument_attrs, result_attrs) = (dictionaries(ir, op, "arg_attrs"), dictionaries(ir, op, "res_attrs"));
        let arguments = op.regions(ir).first().map_or(&[][..], |body| body.arguments(ir));
        let with_attrs = |p: &mut Self, ty, attrs: DictionaryAttr| _ = p.ty(ty).attr_dict(attrs.entries(ir), &[]);
        self.text("(").list(ty.inputs(ir).iter().enumerate(), |p, (position, &ty)| {
            match arguments.get(position) {
                Some(&argument) => _ = p.argument_with_attrs(argument, argument_attrs(position)),
                None => with_attrs(p, ty, argument_attrs(position)),
            }
            p
        });
        if is_variadic {
            self.text(if ty.inputs(ir).is_empty() { "..." } else { ", ..." });
        }
        self.text(")");
        let results = ty.results(ir);
        if results.len() < 2 && result_attrs(0).is_empty(ir) {
            return self.optional_arrow_types(results);
        }
        self.text(" -> (").list(results.iter().enumerate(), |p, (position, &ty)| {
            with_attrs(p, ty, result_attrs(position));
            p
        });
        self.text(")")
    }
}
