//! The generic form: `"name"(operands)[successors] <properties> (regions) {attributes} : type`.

use opsmith_ods::schema::{self, Segments};

use super::{OpParser, Operand, Operands};
use crate::constraints::Subject;
use crate::context::{Attr, Context, DenseI32ArrayAttr, Diagnostic, DictionaryAttr, FunctionType, Type};
use crate::dialect::{OpKind, Trait, dialect_of};
use crate::ir::{Block, Op, OpState};
use crate::text::parse::literals::unescape;
use crate::text::{Delimiter, ParseResult, TextPosition};

impl<'a> OpParser<'a> {
    pub(super) fn generic_op(&mut self, block: Block) -> ParseResult<Op> {
        let mut state = self.generic_name()?;
        let mut operands = Operands::new();
        let properties = self.generic_head(&mut state, &mut operands)?;
        if self.eat("(") {
            loop {
                state.regions.push(self.region(&[])?);
                if !self.eat(",") {
                    break;
                }
            }
            self.expect_or(")", "expected ')' to end region list")?;
        }
        self.generic_tail(&mut state, &operands, properties)?;
        self.finish_op(state, block)
    }

    fn generic_name(&mut self) -> ParseResult<OpState> {
        let (cx, token) = (self.cx(), self.token());
        let name = unescape(token.text);
        let name = checked_op_name(&name).map_err(|message| self.syntax_error(message))?;
        self.bump();
        let kind = OpKind::new(cx, name);
        if !kind.is_registered(cx)
            && !self.allows_unregistered_dialects
            && cx.catalog.dialect(dialect_of(name)).is_none()
        {
            return Err(self.syntax_error(
                "operation being parsed with an unregistered dialect. If this is intended, please use \
                 -allow-unregistered-dialect with the MLIR tool used",
            ));
        }
        let mut state = OpState::new(cx, kind);
        state.loc = self.location_at(token.position);
        Ok(state)
    }

    /// Reads what comes before the regions, and returns the properties.
    fn generic_head(&mut self, state: &mut OpState, operands: &mut Operands<'a>) -> ParseResult<Option<Attr>> {
        self.expect_or("(", "expected '(' to start operand list")?;
        *operands = self.operands(Delimiter::None)?;
        self.expect_or(")", "expected ')' to end operand list")?;
        if self.at("[") {
            if !state.kind.may_have_trait(self.cx(), Trait::Terminator) {
                return Err(self.syntax_error("successors in non-terminator"));
            }
            self.bump();
            if self.at("]") {
                return Err(self.wrong_token("expected list element"));
            }
            self.list(Delimiter::None, |p| p.successor().map(|block| state.successors.push(block)))?;
            self.expect_or("]", "expected ',' or ']'")?;
        }
        if !self.eat("<") {
            return Ok(None);
        }
        let properties = self.attr()?;
        self.expect_or(">", "expected '>' to close properties").map(|()| Some(properties))
    }

    /// Reads what comes after the regions.
    fn generic_tail(&mut self, state: &mut OpState, operands: &[Operand<'a>], properties: Option<Attr>) -> ParseResult {
        self.attr_dict_into(state)?;
        self.expect_or(":", "expected ':' followed by operation type")?;
        let (cx, position) = (self.cx(), self.position());
        if self.at("(") {
            let (inputs, results) = self.functional_type()?;
            state.result_types.extend(results);
            self.generic_operands(state, operands, &inputs, position)?;
        } else {
            let ty = self.ty()?.cast::<FunctionType>(cx);
            let ty = ty.ok_or_else(|| self.syntax_error_at(position, "expected function type"))?;
            state.result_types.extend(ty.results(cx).iter().copied());
            self.generic_operands(state, operands, ty.inputs(cx), position)?;
        }
        match (properties, state.kind.info(cx).schema) {
            (None, _) => {}
            (Some(_), None) => state.slots[0] = properties,
            (Some(properties), Some(schema)) => set_properties(cx, state, schema, properties).map_err(|problem| {
                let message =
                    format!("invalid properties {} for op {}: {problem}", properties.display(cx), schema.name);
                Diagnostic::error(cx, state.loc, message)
            })?,
        }
        Ok(())
    }

    fn generic_operands(
        &mut self,
        state: &mut OpState,
        operands: &[Operand<'a>],
        types: &[Type],
        position: TextPosition,
    ) -> ParseResult {
        if types.len() != operands.len() {
            let (wanted, plural) = (operands.len(), if operands.len() == 1 { "" } else { "s" });
            let message = format!("expected {wanted} operand type{plural} but had {}", types.len());
            return Err(self.syntax_error_at(position, message));
        }
        state.operands = self.resolve_each(operands, types, position)?;
        Ok(())
    }
}

/// `name` as text, if an op can have it.
pub(crate) fn checked_op_name(name: &[u8]) -> Result<&str, &'static str> {
    match std::str::from_utf8(name) {
        Ok("") => Err("empty operation name is invalid"),
        Ok(name) if name.contains('\0') => Err("null character not allowed in operation name"),
        Ok(name) => Ok(name),
        Err(_) => Err("operation name is not valid UTF-8"),
    }
}

/// Puts each entry of `properties` in its slot. As in MLIR, an entry that names no slot is dropped.
fn set_properties(cx: &Context, state: &mut OpState, schema: &schema::Op, properties: Attr) -> Result<(), String> {
    if schema.attrs.is_empty() {
        return Err("this operation does not support properties".to_owned());
    }
    let properties = properties.cast::<DictionaryAttr>(cx).ok_or("expected DictionaryAttr to set properties")?;
    let info = state.kind.info(cx);
    // MLIR converts segment sizes last.
    let mut segment_problem = None;
    for entry in properties.entries(cx) {
        let Some(slot) = info.property_named(entry.name.as_str(cx)) else { continue };
        let name = schema.attrs[slot].name;
        let sized = [(schema.operand_segments, schema.operands), (schema.result_segments, schema.results)];
        if let Some((_, groups)) = sized.iter().find(|(segments, _)| *segments == Segments::Stored(slot as u16)) {
            segment_problem = segment_problem.or(check_segment_sizes(cx, entry.value, groups.len()).err());
        } else if !Subject::Attr(entry.value).may_satisfy(cx, info.hooks, schema.attrs[slot].storage) {
            return Err(format!("Invalid attribute `{name}` in property conversion: {}", entry.value.display(cx)));
        }
        state.slots[slot] = Some(entry.value);
    }
    segment_problem.map_or(Ok(()), Err)
}

fn check_segment_sizes(cx: &Context, sizes: Attr, groups: usize) -> Result<(), String> {
    let sizes = sizes.cast::<DenseI32ArrayAttr>(cx).ok_or("expected DenseI32ArrayAttr for key `value`")?;
    match sizes.values(cx).len() {
        count if count == groups => Ok(()),
        count => Err(format!("size mismatch in attribute conversion: {count} vs {groups}")),
    }
}
