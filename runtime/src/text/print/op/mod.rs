//! Writes ops: the generic form, and the toolkit for custom forms.

mod attrs;
mod display;
mod draft;
mod function;
mod generic;
mod names;
mod numbering;
mod regions;
mod runs;
mod texts;

use std::borrow::Borrow;
use std::fmt::Display;
use std::ops::{Deref, DerefMut};

use opsmith_ods::schema::Syntax;

pub use display::{OpDisplay, PrintOptions};
pub use names::AsmNames;
pub use regions::RegionStyle;
pub(super) use texts::OpTexts;

use self::names::Names;
use crate::context::{AffineExpr, AffineExprKind, AffineMap, Attr, Ident, Type};
use crate::dialect::Hook;
use crate::ir::{Block, Ir, Op, Signature, Value};
use crate::text::Printer;

/// Writes the custom form of an op, which starts right after its name: `p.text(" ").operand(x).text(" : ").ty(ty)`.
///
/// It derefs to [`Printer`], and repeats the commonest of its methods so that they chain.
pub struct OpPrinter<'a> {
    printer: Printer<'a>,
    ir: &'a Ir,
    names: &'a Names,
    options: PrintOptions,
    /// The dialect whose ops are written without their prefix.
    default_dialect: &'static str,
    region_depth: usize,
    /// Whether the ops of a block may be written on several threads.
    may_fork: bool,
    /// Whether the text only serves to try how an op is read.
    is_draft: bool,
    /// Whether a region was left out for being nested too deeply.
    is_cut_off: bool,
}

crate::support::debug_by_name!(OpPrinter<'_>);

macro_rules! chained {
    ($($name:ident($($argument:ident: $ty:ty),*);)*) => {$(
        #[doc = concat!("As [`Printer::", stringify!($name), "`].")]
        #[inline]
        pub fn $name(&mut self, $($argument: $ty),*) -> &mut Self {
            self.printer.$name($($argument),*);
            self
        }
    )*};
}

impl<'a> OpPrinter<'a> {
    /// The IR that is being printed.
    #[inline]
    pub fn ir(&self) -> &'a Ir {
        self.ir
    }

    chained! {
        text(text: &str);
        display(value: impl Display);
        integer(value: impl Into<i128>);
        count(value: usize);
        newline();
        indent();
        dedent();
        string(bytes: impl AsRef<[u8]>);
        keyword_or_string(name: impl AsRef<[u8]>);
        symbol_name(name: Ident);
        attr(attr: impl Into<Attr>);
        attr_without_type(attr: impl Into<Attr>);
        ty(ty: impl Into<Type>);
        types(types: impl IntoIterator<Item = impl Borrow<Type>>);
        arrow_types(types: impl IntoIterator<Item = impl Borrow<Type>>);
        optional_arrow_types(types: impl IntoIterator<Item = impl Borrow<Type>>);
        functional_type(
            inputs: impl IntoIterator<Item = impl Borrow<Type>>,
            results: impl IntoIterator<Item = impl Borrow<Type>>
        );
    }

    /// Writes each item with `print`, and `, ` between them: `p.list(blocks, OpPrinter::successor)`.
    pub fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T) -> &mut Self,
    ) -> &mut Self {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.text(", ");
            }
            print(self, item);
        }
        self
    }

    /// Writes the names of values, with commas between them.
    pub fn operands(&mut self, values: impl IntoIterator<Item = impl Borrow<Value>>) -> &mut Self {
        self.list(values, |p, value| p.operand(*value.borrow()))
    }

    /// Writes the type of a value.
    pub fn type_of(&mut self, value: Value) -> &mut Self {
        self.ty(value.ty(self.ir))
    }

    /// Writes the types of values, with commas between them.
    pub fn types_of(&mut self, values: impl IntoIterator<Item = impl Borrow<Value>>) -> &mut Self {
        self.list(values, |p, value| p.type_of(*value.borrow()))
    }

    /// Writes `%a, %b : type, type`, or nothing if there are no values.
    pub fn typed_operands(&mut self, values: &[Value]) -> &mut Self {
        if values.is_empty() { self } else { self.operands(values).text(" : ").types_of(values) }
    }

    /// Writes `(%argument = %operand, …)`.
    pub fn assignments(&mut self, arguments: &[Value], operands: &[Value]) -> &mut Self {
        let pairs = arguments.iter().zip(operands);
        self.text("(")
            .list(pairs, |p, (&argument, &operand)| p.operand(argument).text(" = ").operand(operand))
            .text(")")
    }

    /// Writes `^name`.
    pub fn successor(&mut self, block: Block) -> &mut Self {
        self.names.write_block(&mut self.printer, block);
        self
    }

    /// Writes `^name`, and `(%a, %b : type, type)` if there are operands.
    pub fn successor_with_operands(&mut self, block: Block, operands: &[Value]) -> &mut Self {
        self.successor(block);
        if !operands.is_empty() {
            let start = self.offset();
            self.text("(").typed_operands(operands).text(")").forget_visits_since(start);
        }
        self
    }

    /// Writes the results of `map`, without brackets, with `operands` for its dimensions and then its symbols.
    pub fn affine_map_of_operands(&mut self, map: AffineMap, operands: &[Value]) -> &mut Self {
        let (dims, symbols) = operands.split_at(map.num_dims(self.ir).min(operands.len()));
        self.list(map.results(self.ir), |p, &result| p.affine_expr_of_operands(result, dims, symbols))
    }

    /// Writes an expression such as `%i + symbol(%n)`.
    pub fn affine_expr_of_operands(&mut self, expr: AffineExpr, dims: &[Value], symbols: &[Value]) -> &mut Self {
        let (ir, names) = (self.ir, self.names);
        self.printer.affine_expr_with(expr, |p, variable| {
            let (open, value, close) = match variable.kind(ir) {
                AffineExprKind::Symbol(position) => ("symbol(", symbols.get(position), ")"),
                _ => ("", variable.as_dim(ir).and_then(|position| dims.get(position)), ""),
            };
            match value {
                Some(&value) => names.write_use(p.text(open), value).text(close),
                None => p.text(names::UNKNOWN_VALUE),
            };
        });
        self
    }

    /// The name of an op without the default dialect, if the parser can put that back.
    fn short_name<'n>(&self, name: &'n str) -> &'n str {
        let short = name.strip_prefix(self.default_dialect).and_then(|rest| rest.strip_prefix('.'));
        let is_a_name =
            |short: &&str| short.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_') && *short != "loc";
        short.filter(|short| !short.contains('.')).filter(is_a_name).unwrap_or(name)
    }

    /// Writes the name of `op` for its custom form.
    #[inline]
    fn op_name(&mut self, op: Op) {
        let name = op.name(self.ir);
        self.text(if self.default_dialect.is_empty() { name } else { self.short_name(name) });
    }

    /// Writes an op with its results and location, from the current column.
    fn op(&mut self, op: Op) -> &mut Self {
        let ir = self.ir;
        if self.options.debug_info {
            self.visit_location(op.loc(ir), true);
        }
        self.names.write_definitions(&mut self.printer, op.results(ir));
        let key = self.text_key(op);
        if !key.as_ref().is_some_and(|key| self.known_text(op, key)) {
            self.op_by_syntax(op, key.as_ref());
        }
        if self.options.debug_info {
            self.text(" ").op_location(op.loc(ir));
        }
        self
    }

    #[inline(never)]
    fn op_by_syntax(&mut self, op: Op, key: Option<&Signature>) {
        let (ir, info) = (self.ir, op.info(self.ir));
        let fits = |syntax: &Syntax| match *syntax {
            Syntax::Format(format) => {
                crate::text::format::can_print(ir, op, format) && (!format.ambiguous || self.reads_back(op, format))
            }
            Syntax::Custom(hook) if let Hook::OpSyntax { fits, .. } = info.hooks.get(hook) => {
                fits(op, ir) && crate::text::format::broken_assumption(ir, op).is_none()
            }
            _ => false,
        };
        let is_wanted = info.syntax.has_custom_form && !self.options.generic;
        let custom = info.schema.map(|schema| schema.syntax).filter(|_| is_wanted).filter(fits);
        if custom.is_some() {
            self.op_name(op);
        }
        let inner_dialect = if custom.is_some() { info.syntax.default_dialect } else { "" };
        let outer_dialect = std::mem::replace(&mut self.default_dialect, inner_dialect);
        let print = |p: &mut Self| match custom {
            Some(Syntax::Format(format)) => crate::text::format::print_op(p, op, format),
            Some(Syntax::Custom(hook)) if let Hook::OpSyntax { print, .. } = info.hooks.get(hook) => print(op, p),
            _ => p.generic_op(op),
        };
        match key {
            Some(key) => self.keeping_text(op, key, custom.is_some(), print),
            None => print(self),
        }
        self.default_dialect = outer_dialect;
    }
}

impl<'a> Deref for OpPrinter<'a> {
    type Target = Printer<'a>;

    #[inline]
    fn deref(&self) -> &Printer<'a> {
        &self.printer
    }
}

impl DerefMut for OpPrinter<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.printer
    }
}
