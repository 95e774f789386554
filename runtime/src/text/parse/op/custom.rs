//! The custom form: finds the op that a name stands for and runs its syntax.

use opsmith_ods::order;
use opsmith_ods::schema::Syntax;

use super::OpParser;
use crate::context::{Diagnostic, NamedAttr};
use crate::dialect::{Hook, OpKind, dialect_of};
use crate::ir::{Block, Op, OpState};
use crate::text::ParseResult;
use crate::text::parse::lexer::Token;

impl<'a> OpParser<'a> {
    pub(super) fn custom_op(&mut self, block: Block) -> ParseResult<Op> {
        let (cx, name) = (self.cx(), self.bump());
        let kind = self.custom_kind(name)?;
        let mut state = OpState::new(cx, kind);
        state.loc = self.location_at(name.position);
        let info = kind.info(cx);
        let outer_op = self.set_custom_op(Some(&info.name));
        let outer_dialect = std::mem::replace(&mut self.default_dialect, info.syntax.default_dialect);
        let parsed = match info.schema.map(|schema| schema.syntax) {
            Some(Syntax::Format(format)) if info.syntax.has_custom_form => {
                crate::text::format::parse_op(self, &mut state, format, outer_dialect)
            }
            Some(Syntax::Custom(hook)) if let Hook::OpSyntax { parse, .. } = info.hooks.get(hook) => {
                parse(self, &mut state)
            }
            Some(syntax @ (Syntax::Format(_) | Syntax::Custom(_))) => {
                let missing = crate::text::format::missing_syntax(syntax, info.hooks, "`CustomSyntax`");
                Err(self.error_at(
                    name.position,
                    format_args!("is read by {missing}, which is not linked in; use the generic form"),
                ))
            }
            _ => Err(self.error_at(name.position, "has no custom assembly form")),
        };
        self.default_dialect = outer_dialect;
        self.set_custom_op(outer_op);
        if parsed.is_err() {
            self.loose_regions.extend_from_slice(&state.regions);
        }
        parsed?;
        let op = self.finish_op(state, block)?;
        self.check_assumptions(op)
    }

    #[inline]
    pub(super) fn check_assumptions(&self, op: Op) -> ParseResult<Op> {
        let ir = self.ir();
        let Some(words) = crate::text::format::broken_assumption(ir, op) else { return Ok(op) };
        Err(op.plain_error(ir, format_args!("custom op '{}' requires that {words}", op.name(ir))))
    }

    fn custom_kind(&self, name: Token<'a>) -> ParseResult<OpKind> {
        let cx = self.cx();
        if let Some(kind) = OpKind::registered(cx, name.text) {
            return Ok(kind);
        }
        if name.text.split_once('.').is_some_and(|(_, mnemonic)| !mnemonic.is_empty()) {
            return Err(self.unknown_op(name, name.text));
        }
        let mut bytes = smallvec::SmallVec::<[u8; 64]>::new();
        [self.default_dialect, ".", name.text].iter().for_each(|part| bytes.extend_from_slice(part.as_bytes()));
        let full_name = String::from_utf8_lossy(&bytes);
        OpKind::registered(cx, &full_name).ok_or_else(|| self.unknown_op(name, &full_name))
    }

    #[cold]
    fn unknown_op(&self, name: Token<'a>, full_name: &str) -> Diagnostic {
        let (cx, written, dialect) = (self.cx(), name.text, dialect_of(full_name));
        let tried = if written == full_name { String::new() } else { format!(" (tried '{full_name}' as well)") };
        if cx.catalog.dialect(dialect).is_some() {
            return self.syntax_error_at(name.position, format_args!("custom op '{written}' is unknown{tried}"));
        }
        let specs = cx.catalog.specs.iter();
        let mut known: Vec<&str> = specs.flat_map(|(spec, _)| spec.dialects).map(|dialect| dialect.name).collect();
        order::sort(&mut known);
        let message = format!("Dialect `{dialect}' not found for custom op '{written}' {tried}");
        let note = format!("Available dialects: {}", known.join(", "));
        self.syntax_error_at(name.position, message).with_note(cx, self.location_at(name.position), note)
    }

    /// An error at the name of the op that `state` describes.
    pub fn error_at_name(&self, state: &OpState, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(self.cx(), state.loc, format_args!("custom op '{}' {message}", state.kind.name(self.cx())))
    }

    /// Reads `{name = attribute, …}` into `state`, if a brace comes next.
    #[inline]
    pub fn attr_dict_into(&mut self, state: &mut OpState) -> ParseResult {
        if !self.at("{") {
            return Ok(());
        }
        let entries = self.attr_dict()?;
        self.add_attrs(state, &entries)
    }

    /// Reads `attributes {name = attribute, …}` into `state`, if that keyword comes next.
    pub fn attr_dict_with_keyword_into(&mut self, state: &mut OpState) -> ParseResult {
        let entries = self.attr_dict_with_keyword()?;
        self.add_attrs(state, &entries)
    }

    /// Adds attributes with distinct names to `state`, which must not have any of them yet.
    pub fn add_attrs(&self, state: &mut OpState, entries: &[NamedAttr]) -> ParseResult {
        let cx = self.cx();
        let (info, earlier) = (state.kind.info(cx), state.discardable.len());
        for &entry in entries {
            let name = entry.name.as_str(cx);
            let is_repeated = match info.slot_named(name) {
                Some(slot) => state.slots[slot].replace(entry.value).is_some(),
                None => {
                    state.discardable.push(entry);
                    state.discardable[..earlier].iter().any(|other| other.name == entry.name)
                }
            };
            if is_repeated {
                let message = format!("attribute '{name}' occurs more than once in the attribute list");
                return Err(self.error_at_name(state, message));
            }
        }
        Ok(())
    }
}
