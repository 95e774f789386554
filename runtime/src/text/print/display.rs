//! Shows types, attributes and locations in messages.

use super::Printer;
use crate::context::{AffineExpr, AffineMap, Attr, Context, IntegerSet, Location, Type};
use std::fmt::{self, Display};

fn printed<'a, T: Copy>(
    cx: &'a Context,
    value: T,
    print: for<'p> fn(&'p mut Printer<'a>, T) -> &'p mut Printer<'a>,
) -> impl Display {
    fmt::from_fn(move |f| {
        let mut printer = Printer::new(cx);
        print(&mut printer, value);
        f.pad(&printer.finish())
    })
}

impl Type {
    /// Displays as the type's text.
    pub fn display(self, cx: &Context) -> impl Display {
        printed(cx, self, Printer::ty)
    }

    /// Displays as the type's text in single quotes, as in MLIR's messages.
    pub fn quoted(self, cx: &Context) -> impl Display {
        printed(cx, self, |p, ty| p.text("'").ty(ty).text("'"))
    }
}

impl Attr {
    /// Displays as the attribute's text.
    pub fn display(self, cx: &Context) -> impl Display {
        printed(cx, self, Printer::attr)
    }
}

impl Location {
    /// Displays as `loc(…)`.
    pub fn display(self, cx: &Context) -> impl Display {
        printed(cx, self, Printer::location)
    }
}

impl AffineExpr {
    /// Displays as the expression's text.
    pub fn display(self, cx: &Context) -> impl Display {
        printed(cx, self, Printer::affine_expr)
    }
}

impl AffineMap {
    /// Displays as `(d0)[s0] -> (d0 + s0)`.
    pub fn display(self, cx: &Context) -> impl Display {
        printed(cx, self, Printer::affine_map)
    }
}

impl IntegerSet {
    /// Displays as `(d0)[s0] : (d0 - s0 >= 0)`.
    pub fn display(self, cx: &Context) -> impl Display {
        printed(cx, self, Printer::integer_set)
    }
}
