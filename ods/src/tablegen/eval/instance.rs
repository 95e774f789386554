//! Anonymous records, which are made once for each class and list of arguments.

use super::{BYTES_PER_STEP, Frame, Lazy, Machine, Outcome};
use crate::base::source::Span;
use crate::tablegen::program::{ExprId, Op};
use crate::tablegen::store::{ClassId, Data, Datum, RecordId, Run, Store, Symbol};

/// Spells out a mention of a class, so that equal mentions have equal bytes.
struct Key<'a> {
    store: &'a Store,
    bytes: Vec<u8>,
    has_spans: bool,
}

impl Key<'_> {
    fn of(store: &Store, class: ClassId, arguments: &[Option<Datum>], span: Option<Span>) -> Box<[u8]> {
        let mut key = Key { store, bytes: Vec::with_capacity(128), has_spans: span.is_some() };
        key.word(b'C', u64::from(class.0) << 32 | span.map_or(0, |span| u64::from(span.start())));
        for argument in arguments {
            match argument {
                Some(value) => key.value(*value),
                None => key.bytes.push(b'='),
            }
        }
        key.bytes.into()
    }

    fn word(&mut self, tag: u8, word: u64) {
        self.bytes.push(tag);
        self.bytes.extend_from_slice(&word.to_le_bytes());
    }

    fn run(&mut self, tag: u8, run: Run) {
        self.word(tag, run.len.into());
        self.store.items(run).iter().for_each(|&item| self.value(item));
    }

    fn value(&mut self, value: Datum) {
        if self.has_spans {
            self.word(b'@', u64::from(value.span.start()) << 32 | value.span.len() as u64);
        }
        match value.data {
            Data::Unset => self.bytes.push(b'?'),
            Data::Bit(bit) => self.bytes.push(b'0' + u8::from(bit)),
            Data::FieldBit(field, bit) => self.word(b'f', u64::from(field.0) << 32 | bit.map_or(1 << 16, u64::from)),
            Data::Int(int) => self.word(b'i', int.cast_unsigned()),
            Data::Bits(run) => self.run(b'b', run),
            Data::List(items) => self.run(b'l', items.run),
            Data::Def(id) => self.word(b'd', if self.has_spans { id } else { self.store.record(id).identity }.0.into()),
            Data::Text(id) => {
                let text = self.store.texts[id.0 as usize];
                self.word(if text.is_code { b'c' } else { b's' }, text.bytes.len.into());
                self.bytes.extend_from_slice(self.store.text(id).as_bytes());
            }
            Data::Dag(id) => {
                let dag = self.store.dag(id);
                self.run(b'(', dag.args.run);
                self.run(b'$', dag.names);
                self.value(dag.operator);
                self.value(dag.operator_name);
            }
        }
    }
}

impl Machine<'_> {
    pub(super) fn anonymous_name(&mut self) -> Symbol {
        loop {
            let name = self.heap.store.names.intern(&format!("anonymous_{}", self.heap.anonymous_count));
            self.heap.anonymous_count += 1;
            if self.heap.store.defs_by_name.get(name).is_none() {
                return name;
            }
        }
    }

    fn key(&mut self, class: ClassId, arguments: &[Option<Datum>], span: Span, has_spans: bool) -> Outcome<Box<[u8]>> {
        let weight: usize = arguments.iter().flatten().map(|&value| self.extent(value).0).sum();
        self.charge(weight + arguments.len() / BYTES_PER_STEP, span)?;
        Ok(Key::of(&self.heap.store, class, arguments, has_spans.then_some(span)))
    }

    pub(super) fn instance(&mut self, class: ClassId, operands: &[ExprId], outer: Frame, span: Span) -> Outcome {
        let mut arguments = Vec::with_capacity(operands.len());
        for &operand in operands {
            let is_given = !matches!(self.program.expr(operand).op, Op::Default);
            arguments.push(if is_given { Some(self.eval(operand, outer)?) } else { None });
        }
        let key = self.key(class, &arguments, span, !self.heap.share_spans)?;
        if let Some(&id) = self.heap.instances.get(&key) {
            return Ok(Data::Def(id).at(span));
        }
        let shared_key = if self.heap.share_spans { None } else { Some(self.key(class, &arguments, span, false)?) };
        let first = shared_key.as_ref().and_then(|key| self.heap.instances.get(key)).copied();
        let id = self.make_instance(class, &arguments, first, outer, span)?;
        self.heap.instances.insert(key, id);
        if first.is_none() {
            self.heap.instances.extend(shared_key.map(|key| (key, id)));
            self.heap.store.defs.push(id);
            self.heap.store.defs_by_name.replace(self.heap.store.record(id).name, Some(id));
        }
        Ok(Data::Def(id).at(span))
    }

    /// Makes an anonymous record, which is a copy of `first` with other spans if that is given.
    fn make_instance(
        &mut self,
        class_id: ClassId,
        arguments: &[Option<Datum>],
        first: Option<RecordId>,
        outer: Frame,
        span: Span,
    ) -> Outcome<RecordId> {
        let class = self.program.class(class_id);
        if class.is_broken {
            return Err(super::Failure(None));
        }
        let name = match first {
            Some(first) => self.heap.store.record(first).name,
            None => self.anonymous_name(),
        };
        let id = self.new_record(name, true, span, outer.site);
        let record = &mut self.heap.store.records[id.0 as usize];
        record.identity = first.unwrap_or(id);
        record.classes.push(class_id);
        let outer = Frame { record: self.unfinished.len(), ..outer };
        let frame = self.new_frame((&class.parameters, class.slot_count), &[], span, outer);
        for (index, argument) in arguments.iter().enumerate() {
            if let Some(value) = *argument {
                self.slots[frame.slots + index] = Lazy::Done(value);
            }
        }
        let outcome = self.fill(id, &class.body, frame);
        self.slots.truncate(frame.slots);
        outcome.map(|()| id)
    }
}
