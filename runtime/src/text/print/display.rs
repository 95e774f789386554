//! Shows types, attributes, locations and values in messages.

use super::Printer;
use crate::context::{AffineExpr, AffineMap, Attr, Context, IntegerSet, Location, Type};
use crate::ir::{Ir, Value, ValueDef};
use std::fmt::{self, Debug, Display};

fn printed<'a, T: Copy>(
    cx: &'a Context,
    value: T,
    print: for<'p> fn(&'p mut Printer<'a>, T) -> &'p mut Printer<'a>,
) -> impl Display + Debug {
    fmt::from_fn(move |f| {
        let mut printer = Printer::new(cx);
        print(&mut printer, value);
        f.pad(&printer.finish())
    })
}

impl Type {
    /// Displays as the type's text.
    pub fn display(self, cx: &Context) -> impl Display + Debug {
        printed(cx, self, Printer::ty)
    }

    /// Displays as the type's text in single quotes, as in MLIR's messages.
    pub fn quoted(self, cx: &Context) -> impl Display + Debug {
        printed(cx, self, |p, ty| p.text("'").ty(ty).text("'"))
    }
}

impl Attr {
    /// Displays as the attribute's text.
    pub fn display(self, cx: &Context) -> impl Display + Debug {
        printed(cx, self, Printer::attr)
    }
}

impl Value {
    /// Displays as `result #0 of 'arith.addi' : i32`, or the like for the argument of a block.
    pub fn display(self, ir: &Ir) -> impl Display + Debug {
        fmt::from_fn(move |f| {
            let (noun, owner, position) = match self.def(ir) {
                ValueDef::Result(op, position) => ("result", Some(op), position),
                ValueDef::Argument(block, position) => ("argument", block.parent_op(ir), position),
            };
            let owner = owner.map(|op| format!(" of '{}'", op.name(ir))).unwrap_or_default();
            write!(f, "{noun} #{position}{owner} : {}", self.ty(ir).display(ir))
        })
    }
}

impl Location {
    /// Displays as `loc(…)`.
    pub fn display(self, cx: &Context) -> impl Display + Debug {
        printed(cx, self, Printer::location)
    }
}

impl AffineExpr {
    /// Displays as the expression's text.
    pub fn display(self, cx: &Context) -> impl Display + Debug {
        printed(cx, self, Printer::affine_expr)
    }
}

impl AffineMap {
    /// Displays as `(d0)[s0] -> (d0 + s0)`.
    pub fn display(self, cx: &Context) -> impl Display + Debug {
        printed(cx, self, Printer::affine_map)
    }
}

impl IntegerSet {
    /// Displays as `(d0)[s0] : (d0 - s0 >= 0)`.
    pub fn display(self, cx: &Context) -> impl Display + Debug {
        printed(cx, self, Printer::integer_set)
    }
}
