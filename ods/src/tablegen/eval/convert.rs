//! Reads a value as one of a certain type.

use super::{Failure, Machine, Outcome};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::tablegen::store::{DagData, Data, Datum, RecordId, Run, TextId};
use crate::tablegen::types::{Type, TypeData};

impl Machine<'_> {
    /// The failure of the expression at `span`, which needs something else than `value`.
    pub(super) fn unusable(&self, value: Datum, wanted: &str, span: Span) -> Failure {
        let is_incomplete = |value: &Datum| matches!(value.data, Data::Unset | Data::FieldBit(..));
        let is_unresolved = match value.data {
            Data::Bits(run) => self.heap.store.items(run).iter().any(is_incomplete),
            _ => is_incomplete(&value),
        };
        let code = if is_unresolved { Code::UnresolvedField } else { Code::TypeMismatch };
        let message = format!("expected {wanted}, found {}", self.quote(value));
        if self.sources.is_authored(value.span) && !self.sources.is_authored(span) {
            return Diagnostic::new(code, value.span, message).into();
        }
        let error = Diagnostic::new(code, span, message);
        let is_elsewhere = self.sources.is_authored(value.span) && !span.contains(value.span);
        if is_elsewhere { error.related(value.span, "the value comes from here") } else { error }.into()
    }

    pub(super) fn int(&self, value: Datum, span: Span) -> Outcome<i64> {
        match self.heap.store.int(value.data) {
            Some(int) => Ok(int),
            None => Err(self.unusable(value, "a number", span)),
        }
    }

    pub(super) fn text_id(&self, value: Datum, span: Span) -> Outcome<TextId> {
        if let Data::Text(id) = value.data { Ok(id) } else { Err(self.unusable(value, "a string", span)) }
    }

    pub(super) fn text(&self, value: Datum, span: Span) -> Outcome<&str> {
        Ok(self.heap.store.text(self.text_id(value, span)?))
    }

    pub(super) fn list(&self, value: Datum, span: Span) -> Outcome<Run> {
        if let Data::List(items) = value.data { Ok(items.run) } else { Err(self.unusable(value, "a list", span)) }
    }

    /// A copy of the elements of a list.
    pub(super) fn elements(&mut self, value: Datum, span: Span) -> Outcome<Vec<Datum>> {
        let run = self.list(value, span)?;
        self.charge(run.len as usize / 4, span)?;
        Ok(self.heap.store.items(run).to_vec())
    }

    pub(super) fn dag(&self, value: Datum, span: Span) -> Outcome<DagData> {
        if let Data::Dag(id) = value.data {
            Ok(self.heap.store.dag(id))
        } else {
            Err(self.unusable(value, "a dag", span))
        }
    }

    pub(super) fn def(&self, value: Datum, span: Span) -> Outcome<RecordId> {
        if let Data::Def(id) = value.data { Ok(id) } else { Err(self.unusable(value, "a record", span)) }
    }

    pub(super) fn is_a(&self, record: RecordId, ty: Type) -> bool {
        let classes = &self.heap.store.record(record).classes;
        matches!(self.program.types.data(ty), TypeData::Record(wanted) if wanted.iter().all(|class| classes.contains(class)))
    }

    pub(super) fn convert(&mut self, value: Datum, ty: Type, span: Span) -> Outcome {
        self.try_convert(value, ty)?.ok_or_else(|| {
            let wanted = format!("a value that fits `{}`", self.program.type_name(&self.heap.store, ty));
            self.unusable(value, &wanted, span)
        })
    }

    pub(super) fn try_convert(&mut self, value: Datum, ty: Type) -> Outcome<Option<Datum>> {
        let span = value.span;
        let data = match (value.data, self.program.types.data(ty)) {
            (Data::Unset, _)
            | (_, TypeData::Any)
            | (Data::Bit(_) | Data::FieldBit(..), TypeData::Bit)
            | (Data::Text(_), TypeData::String)
            | (Data::Dag(_), TypeData::Dag) => Some(value.data),
            (Data::Def(id), _) => self.is_a(id, ty).then_some(value.data),
            (_, TypeData::Int) => self.heap.store.int(value.data).map(Data::Int),
            (Data::Int(int @ (0 | 1)), TypeData::Bit) => Some(Data::Bit(int == 1)),
            (Data::Bits(run), TypeData::Bit) if run.len == 1 => Some(self.heap.store.items(run)[0].data),
            (Data::Bits(run), &TypeData::Bits(width)) if run.len == width => Some(value.data),
            (Data::Bit(_) | Data::FieldBit(..), TypeData::Bits(1)) => Some(self.new_bits(&[value], span)?.data),
            (Data::Int(int), &TypeData::Bits(width)) if fits_in(int, width) => {
                let bits: Vec<_> = (0..width).map(|bit| Data::Bit(bit < 64 && int >> bit & 1 == 1).at(span)).collect();
                Some(self.new_bits(&bits, span)?.data)
            }
            (Data::List(items), _) if items.run.len == 0 && self.program.types.element(ty).is_some() => {
                Some(value.data)
            }
            (Data::List(items), &TypeData::List(element)) => {
                self.charge(items.run.len as usize, span)?;
                let mut converted = Vec::new();
                for index in items.run.range() {
                    let Some(item) = self.try_convert(self.heap.store.items[index], element)? else { return Ok(None) };
                    converted.push(item);
                }
                Some(self.new_list(&converted, span)?.data)
            }
            _ => None,
        };
        Ok(data.map(|data| data.at(span)))
    }

    /// A string as it is, a number in decimal, or the name of a record.
    pub(super) fn stringify(&mut self, value: Datum, span: Span) -> Outcome {
        let text = match (value.data, self.heap.store.int(value.data)) {
            (Data::Text(_), _) => return Ok(value),
            (Data::Def(id), _) => self.heap.store.record_name(id).to_owned(),
            (_, Some(int)) => int.to_string(),
            _ => return Err(self.unusable(value, "a string, a number or a record", span)),
        };
        self.new_text(&text, false, value.span)
    }
}

/// Whether `width` bits hold `int`, either signed or unsigned.
fn fits_in(int: i64, width: u32) -> bool {
    width >= 64 || int >> width == 0 || width > 0 && int >> (width - 1) == -1
}
