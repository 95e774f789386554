//! Makes a record of a body: sets up the frames, evaluates the fields and checks the assertions.

use super::{Failure, Frame, Lazy, Machine, Outcome, STEPS_PER_RECORD};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::tablegen::body::{Body, Check, Let, Scope};
use crate::tablegen::program::{ExprId, Op, Parameter};
use crate::tablegen::store::{Data, Datum, FieldData, RecordData, RecordId, SiteId, Symbol};
use crate::tablegen::types::{Type, TypeData};

/// A record whose fields are being evaluated. They are in the store already, with unset values.
pub(super) struct Unfinished {
    pub(super) id: RecordId,
    /// Whether a `def` statement makes it, and not a mention of a class.
    pub(super) is_stated: bool,
    states: Vec<State>,
    bit_lets: Vec<(Let, Frame)>,
}

#[derive(Clone, Copy)]
struct State {
    value: Option<ExprId>,
    frame: Frame,
    progress: Progress,
}

#[derive(Clone, Copy)]
enum Progress {
    Pending,
    Busy,
    Done,
    Failed,
}

impl Unfinished {
    pub(super) fn has_bit_lets(&self, field: Symbol) -> bool {
        !self.bit_lets.is_empty() && self.bit_lets.iter().any(|(set, _)| set.field == field)
    }
}

impl Machine<'_> {
    /// Adds a record that has no fields yet.
    pub(super) fn new_record(
        &mut self,
        name: Symbol,
        is_anonymous: bool,
        span: Span,
        site: Option<SiteId>,
    ) -> RecordId {
        let records = &mut self.heap.store.records;
        let identity = RecordId(records.len() as u32);
        records.push(RecordData { name, identity, is_anonymous, span, site, classes: Vec::new(), fields: Vec::new() });
        identity
    }

    /// Makes room for a frame's slots, and fills those of its template arguments.
    pub(super) fn new_frame(
        &mut self,
        (parameters, slot_count): (&[Parameter], u32),
        arguments: &[ExprId],
        span: Span,
        outer: Frame,
    ) -> Frame {
        let frame = Frame { slots: self.slots.len(), site: self.new_site(span, outer.site), record: outer.record };
        self.heap.steps += slot_count as usize / 4;
        // A class that was only declared when it was mentioned has more parameters than the mention has arguments.
        for (index, parameter) in parameters.iter().enumerate() {
            self.slots.push(match (arguments.get(index), parameter.default) {
                (Some(&given), _) if !matches!(self.program.expr(given).op, Op::Default) => Lazy::Pending(given, outer),
                (_, Some(default)) => Lazy::Pending(default, frame),
                (_, None) => Lazy::Done(Data::Unset.at(span)),
            });
        }
        if slot_count as usize > parameters.len() {
            self.slots.resize(frame.slots + slot_count as usize, Lazy::Failed);
        }
        frame
    }

    fn set_variables(&mut self, body: &Body, frame: Frame) {
        for &(slot, value) in &body.variables {
            self.slots[frame.slots + slot as usize] = Lazy::Pending(value, frame);
        }
    }

    /// Evaluates `body` into the record `id`. The `record` of `own`, the body's own frame, must be the next one.
    pub(super) fn fill(&mut self, id: RecordId, body: &Body, own: Frame) -> Outcome<()> {
        let span = self.heap.store.record(id).span;
        self.charge(STEPS_PER_RECORD + body.size() + body.fields.len(), span)?;
        let first_slot = self.slots.len();
        let frames = self.lay_out(id, body, own)?;
        let mut is_sound = true;
        for index in 0..body.fields.len() {
            is_sound &= self.force_field(own.record, index, span).is_ok();
        }
        for &(check, frame) in &body.checks {
            let frame = frames[frame as usize];
            is_sound &= self.check(check, frame).map_err(|failure| self.report(failure, frame.site)).is_ok();
        }
        self.unfinished.pop();
        self.slots.truncate(first_slot);
        if is_sound { Ok(()) } else { Err(Failure(None)) }
    }

    fn lay_out(&mut self, id: RecordId, body: &Body, own: Frame) -> Outcome<Vec<Frame>> {
        let mut frames = Vec::with_capacity(body.scopes.len() + 1);
        frames.push(own);
        self.set_variables(body, own);
        for scope in &body.scopes {
            frames.push(match *scope {
                Scope::Defm(index) => Frame { record: own.record, ..self.defms[index].frame },
                Scope::Class(parent, outer) => {
                    let class = self.program.class(parent.class);
                    self.charge(class.body.variables.len() / 4, parent.span)?;
                    let arguments = self.program.operands(parent.arguments);
                    let frame = self.new_frame(
                        (&class.parameters, class.slot_count),
                        arguments,
                        parent.span,
                        frames[outer as usize],
                    );
                    self.set_variables(&class.body, frame);
                    frame
                }
            });
        }
        let record = &mut self.heap.store.records[id.0 as usize];
        let is_stated = record.classes.is_empty();
        record.classes.splice(0..0, body.classes.iter().copied());
        record.fields.reserve_exact(body.fields.len());
        let mut states = Vec::with_capacity(body.fields.len());
        for field in &body.fields {
            let frame = frames[field.frame as usize];
            states.push(State { value: field.value, frame, progress: Progress::Pending });
            record.fields.push(FieldData {
                name: field.name,
                ty: field.ty,
                value: Datum { data: Data::Unset, span: field.set_at },
                set_at: field.set_at,
                site: frame.site,
                is_overridden: field.is_overridden,
                may_be_unresolved: field.may_be_unresolved,
            });
        }
        let bit_lets = body.bit_lets.iter().map(|&(set, frame)| (set, frames[frame as usize])).collect();
        self.unfinished.push(Unfinished { id, is_stated, states, bit_lets });
        Ok(frames)
    }

    /// The value of a field of an unfinished record, which `span` asks for. A failure in it is reported here.
    fn force_field(&mut self, record: usize, index: usize, span: Span) -> Outcome {
        let unfinished = &mut self.unfinished[record];
        let (id, state) = (unfinished.id.0 as usize, &mut unfinished.states[index]);
        let field = self.heap.store.records[id].fields[index];
        match state.progress {
            Progress::Done => return Ok(field.value),
            Progress::Failed => return Err(Failure(None)),
            Progress::Busy => return Err(self.circular(&field, span)),
            Progress::Pending => state.progress = Progress::Busy,
        }
        let state = *state;
        let (progress, outcome) = match self.field_value(record, &field, state) {
            Ok(value) => {
                self.heap.store.records[id].fields[index].value = value;
                (Progress::Done, Ok(value))
            }
            Err(Failure(Some(error))) if field.may_be_unresolved && error.code == Code::UnresolvedField => {
                self.failure_site = None;
                (Progress::Done, Ok(field.value))
            }
            Err(failure) => (Progress::Failed, Err(self.report_in_field(failure, record, &field))),
        };
        self.unfinished[record].states[index].progress = progress;
        outcome
    }

    fn circular(&self, field: &FieldData, span: Span) -> Failure {
        let message = format!("the value of the field `{}` depends on itself", self.heap.store.names.text(field.name));
        Diagnostic::new(Code::UnresolvedField, span, message)
            .note("a field's name means its final value, not the one that it had before this `let`")
            .into()
    }

    fn report_in_field(&mut self, failure: Failure, record: usize, field: &FieldData) -> Failure {
        let store = &self.heap.store;
        let record = store.record(self.unfinished[record].id);
        let owner = match record.classes.last() {
            Some(&class) if record.is_anonymous => store.class_name(class),
            _ => store.names.text(record.name),
        };
        let note = format!("while evaluating the field `{}` of `{owner}`", store.names.text(field.name));
        self.report(Failure(failure.0.map(|error| error.note(note))), field.site)
    }

    fn field_value(&mut self, record: usize, field: &FieldData, state: State) -> Outcome {
        let mut value = match state.value {
            Some(expr) => self.eval_as(expr, field.ty, state.frame)?,
            None => field.value,
        };
        if let TypeData::Bits(width) = *self.program.types.data(field.ty) {
            let mut bits: Vec<Datum> = (0..width).map(|index| self.bit(value, index)).collect();
            for index in 0..self.unfinished[record].bit_lets.len() {
                let (set, frame) = self.unfinished[record].bit_lets[index];
                let Some(targets) = set.bits.filter(|_| set.field == field.name) else { continue };
                let source = self.eval(set.value, frame)?;
                self.charge(targets.len as usize, set.span)?;
                for (position, &target) in self.program.bit_indices[targets.range()].iter().enumerate() {
                    bits[target as usize] = self.bit(source, position as u32);
                }
            }
            value = self.new_bits(&bits, value.span)?;
        }
        if let Data::FieldBit(name, _) = value.data {
            return Err(self.never_set(name, value.span));
        }
        // The value is charged for each field that shares it, since later phases walk it once for each.
        self.heap.steps += self.extent(value).0 / 4;
        Ok(value)
    }

    fn eval_as(&mut self, expr: ExprId, ty: Type, frame: Frame) -> Outcome {
        let value = self.eval(expr, frame)?;
        let expr = self.program.expr(expr);
        // An `int` is always converted, since an `!if` of that type may have chosen a `bits` value.
        if expr.ty == ty && ty != Type::INT { Ok(value) } else { self.convert(value, ty, expr.span) }
    }

    fn never_set(&self, field: Symbol, span: Span) -> Failure {
        let name = self.heap.store.names.text(field);
        Diagnostic::new(Code::UnresolvedField, span, format!("the field `{name}` is used, but has no value"))
            .help(format!("set it with `let {name} = ...;`"))
            .into()
    }

    fn field_index(&mut self, id: RecordId, name: Symbol, guess: usize, span: Span) -> Outcome<usize> {
        let fields = &self.heap.store.record(id).fields;
        if guess < fields.len() && fields[guess].name.0 == name.0 {
            return Ok(guess);
        }
        self.heap.steps += fields.len() / 32;
        fields.iter().position(|field| field.name.0 == name.0).ok_or_else(|| {
            let (record, name) = (self.heap.store.record_name(id), self.heap.store.names.text(name));
            Diagnostic::new(Code::UnknownField, span, format!("`{record}` has no field `{name}`")).into()
        })
    }

    /// A field of an unfinished record, which may be unset.
    pub(super) fn own_value(
        &mut self,
        record: usize,
        name: Symbol,
        guess: usize,
        span: Span,
    ) -> Outcome<(Datum, Type)> {
        let id = self.unfinished[record].id;
        let index = self.field_index(id, name, guess, span)?;
        Ok((self.force_field(record, index, span)?, self.heap.store.record(id).fields[index].ty))
    }

    /// A field that its own record mentions. Only bits may lack a value; they stay references to the field.
    pub(super) fn own_field(&mut self, record: usize, name: Symbol, guess: usize, span: Span) -> Outcome {
        let (value, ty) = self.own_value(record, name, guess, span)?;
        match value.data {
            Data::Unset if ty == Type::BIT => Ok(Data::FieldBit(name, None).at(span)),
            Data::Unset => Err(self.never_set(name, span)),
            Data::Bits(run) => {
                let bits: Vec<_> =
                    (0..run.len).map(|index| referring(self.bit(value, index), name, index, span)).collect();
                self.new_bits(&bits, value.span)
            }
            _ => Ok(value),
        }
    }

    /// One bit of a field that `let`s set piece by piece.
    pub(super) fn own_bit(&mut self, record: usize, name: Symbol, index: u32, span: Span) -> Outcome {
        let (id, sets) = (self.unfinished[record].id, &self.unfinished[record].bit_lets);
        let mut steps = sets.len() / 8;
        let source = sets.iter().rev().filter(|(set, _)| set.field == name).find_map(|&(set, frame)| {
            let targets = &self.program.bit_indices[set.bits?.range()];
            steps += targets.len() / 32;
            Some((set.value, frame, targets.iter().rposition(|&target| target == index)? as u32))
        });
        self.charge(steps, span)?;
        let bit = match source {
            Some((expr, frame, position)) => self.eval(expr, frame).map(|value| self.bit(value, position))?,
            None => {
                let field = self.field_index(id, name, 0, span)?;
                let (state, ty) = (self.unfinished[record].states[field], self.heap.store.record(id).fields[field].ty);
                let whole = state.value.map_or(Ok(Data::Unset.at(span)), |expr| self.eval_as(expr, ty, state.frame))?;
                self.bit(whole, index)
            }
        };
        Ok(referring(bit, name, index, span))
    }

    pub(super) fn field_of(&mut self, record: Datum, name: Symbol, span: Span) -> Outcome {
        let id = self.def(record, span)?;
        let index = self.field_index(id, name, 0, span)?;
        // The unfinished records are in the order in which they were begun.
        match self.unfinished.binary_search_by_key(&id, |unfinished| unfinished.id) {
            Ok(record) => self.force_field(record, index, span),
            Err(_) => Ok(self.heap.store.record(id).fields[index].value),
        }
    }

    /// Runs an `assert` or a `dump`.
    pub(super) fn check(&mut self, check: Check, frame: Frame) -> Outcome<()> {
        if let Some(condition) = check.condition
            && self.eval_int(condition, frame)? != 0
        {
            return Ok(());
        }
        let span = self.program.expr(check.condition.unwrap_or(check.message)).span;
        let message = self.eval(check.message, frame)?;
        let message = match self.view(message).as_str() {
            Some(text) => text.to_owned(),
            None => self.repr(message, span)?,
        };
        self.charge(message.len(), span)?;
        if check.condition.is_none() {
            let dump = Diagnostic::new(Code::Dump, span, message.trim_end());
            self.report(dump.into(), frame.site);
            return Ok(());
        }
        // The error points at the outermost instantiation, so that each record which fails gets an error of its own.
        let chain = self.heap.store.chain(frame.site).filter(|&span| self.sources.is_authored(span));
        let error = Diagnostic::new(
            Code::FailedAssertion,
            chain.last().unwrap_or(span),
            format!("assertion failed: {message}"),
        );
        Err(match self.sources.location(span) {
            Some(place) if !self.sources.is_authored(span) => error.note(format!("the assertion is at {place}")),
            _ => error.related(span, "this does not hold"),
        }
        .into())
    }
}

/// A bit as it is, or if it is unset, a reference to it.
fn referring(bit: Datum, field: Symbol, index: u32, span: Span) -> Datum {
    if matches!(bit.data, Data::Unset) { Data::FieldBit(field, Some(index as u16)).at(span) } else { bit }
}
