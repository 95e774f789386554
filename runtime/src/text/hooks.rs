//! The parsers and printers that a spec can ask an author for.

use crate::context::Type;
use crate::dialect::asks;
use crate::ir::{Ir, OpState};
use crate::text::{OpParser, OpPrinter, ParseResult, Parser, Printer};

/// The custom form that `hasCustomAssemblyFormat` asks of an op.
#[diagnostic::on_unimplemented(
    message = "`{Self}` sets `hasCustomAssemblyFormat` but does not implement `opsmith::CustomSyntax`",
    note = "write `impl opsmith::CustomSyntax for {Self} {{ … }}` with `fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult` and `fn print(self, p: &mut OpPrinter<'_>)`"
)]
pub trait CustomSyntax: Copy + asks::AsksForCustomSyntax {
    /// Reads what follows the op's name into `state`.
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult;

    /// Writes what follows the op's name, starting with any space. The op is valid.
    fn print(self, p: &mut OpPrinter<'_>);

    /// Whether the custom form can express this valid op. One that it cannot is written in the generic form.
    fn fits_custom_form(self, _ir: &Ir) -> bool {
        true
    }
}

/// The syntax that `hasCustomAssemblyFormat` asks of a `TypeDef`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` sets `hasCustomAssemblyFormat` but does not implement `opsmith::CustomTypeSyntax`",
    note = "write `impl opsmith::CustomTypeSyntax for {Self}` with the functions `parse` and `print`"
)]
pub trait CustomTypeSyntax: Copy + asks::AsksForCustomTypeSyntax {
    /// Reads what follows the mnemonic.
    fn parse(p: &mut Parser<'_>) -> ParseResult<Self>;

    /// Writes what follows the mnemonic, usually in angle brackets.
    fn print(self, p: &mut Printer<'_>);
}

/// The syntax that `hasCustomAssemblyFormat` asks of an `AttrDef`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` sets `hasCustomAssemblyFormat` but does not implement `opsmith::CustomAttrSyntax`",
    note = "write `impl opsmith::CustomAttrSyntax for {Self}` with the functions `parse` and `print`"
)]
pub trait CustomAttrSyntax: Copy + asks::AsksForCustomAttrSyntax {
    /// Reads what follows the mnemonic. `ty` is the type after the attribute, or the one that is expected of it.
    fn parse(p: &mut Parser<'_>, ty: Option<Type>) -> ParseResult<Self>;

    /// Writes what follows the mnemonic, usually in angle brackets.
    fn print(self, p: &mut Printer<'_>);
}
