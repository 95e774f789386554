//! Runs `def`, `defm`, `foreach` and the other statements that make records.

use std::borrow::Cow;

use super::{Failure, Frame, Lazy, Machine, Outcome, fault};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::tablegen::body::{Body, Scope};
use crate::tablegen::program::{Defm, ExprId, RecordName, Statement};
use crate::tablegen::store::Symbol;

/// A `defm` whose multiclasses are being run.
pub(super) struct ActiveDefm<'a> {
    defm: &'a Defm,
    pub(super) frame: Frame,
}

impl<'a> Machine<'a> {
    pub(super) fn run_block(&mut self, statements: &'a [Statement], frame: Frame) -> Outcome<()> {
        for statement in statements {
            self.heap.steps += 1;
            match statement {
                Statement::Def(name, body) => self.def_statement(*name, body, frame)?,
                Statement::Defm(defm) => self.defm(defm, frame)?,
                Statement::Defvar(slot, value) => {
                    self.slots[frame.slots + *slot as usize] = Lazy::Pending(*value, frame)
                }
                Statement::Foreach(name, slot, list, body) => self.foreach(*name, *slot, *list, body, frame)?,
                Statement::If(condition, then, otherwise) => {
                    let block = if self.eval_int(*condition, frame)? != 0 { then } else { otherwise };
                    self.run_nested(block, frame, self.program.expr(*condition).span)?;
                }
                Statement::Check(check) => {
                    self.check(*check, frame).map_err(|failure| self.report(failure, frame.site))?
                }
            }
        }
        Ok(())
    }

    fn run_nested(&mut self, statements: &'a [Statement], frame: Frame, span: Span) -> Outcome<()> {
        self.descend(span)?;
        let outcome = self.run_block(statements, frame);
        self.depth -= 1;
        outcome.map_err(|failure| self.report(failure, frame.site))
    }

    fn foreach(&mut self, name: Symbol, slot: u32, list: ExprId, body: &'a [Statement], frame: Frame) -> Outcome<()> {
        let span = self.program.expr(list).span;
        let list = self.eval(list, frame)?;
        for index in self.list(list, span)?.range() {
            let value = self.heap.store.items[index];
            self.slots[frame.slots + slot as usize] = Lazy::Done(value);
            self.loops.push((name, value));
            let outcome = self.run_nested(body, frame, span);
            self.loops.pop();
            outcome?;
        }
        Ok(())
    }

    /// The name as a string; an anonymous one if none is written.
    fn record_name(&mut self, name: RecordName, frame: Frame) -> Outcome {
        let own = match name.written {
            Some(written) => self.eval(written, frame)?,
            None => {
                let symbol = self.anonymous_name();
                let text = self.heap.store.names.text(symbol).to_owned();
                self.new_text(&text, false, name.span)?
            }
        };
        let Some(prefix) = name.prefix else { return Ok(own) };
        let prefix = self.eval(prefix, frame)?;
        self.join_texts(&[prefix, own], name.span)
    }

    fn def_name(&mut self, name: RecordName, frame: Frame) -> Outcome<Symbol> {
        if name.written.is_none() {
            return Ok(self.anonymous_name());
        }
        let text = self.record_name(name, frame)?;
        if self.text(text, name.span)?.is_empty() {
            return Err(fault(name.span, "the name of this def is empty"));
        }
        self.charge(self.extent(text).0 + 4, name.span)?;
        let symbol = self.heap.store.intern_text(self.text_id(text, name.span)?);
        let store = &self.heap.store;
        let Some(first) = store.defs_by_name.get(symbol).map(|id| store.record(id)) else { return Ok(symbol) };
        let first_span = first.span;
        if self.heap.shadows(self.sources, name.span, first_span) {
            return Ok(symbol);
        }
        let message = format!("`{}` is defined twice", store.names.text(symbol));
        let mut error =
            Diagnostic::new(Code::Redefinition, name.span, message).related(first_span, "first defined here");
        if let Some(expansion) = store.chain(first.site).last() {
            error = error.related(expansion, "first defined through this");
        } else if first_span == name.span {
            error = error.help("paste the loop's variable to the name, as in `def Name # i`");
        }
        let is_included_later = frame.site.is_none() && !self.sources.is_authored(name.span);
        Err(if is_included_later { error.moved_to_author(self.sources, [first_span]) } else { error }.into())
    }

    fn def_statement(&mut self, name: RecordName, body: &Body, frame: Frame) -> Outcome<()> {
        let symbol = self.def_name(name, frame)?;
        let body = self.extended_by_defms(body)?;
        let id = self.new_record(symbol, name.written.is_none(), name.span, frame.site);
        self.heap.store.defs_by_name.replace(symbol, Some(id));
        if let Err(failure) = self.fill(id, &body, Frame { record: self.unfinished.len(), ..frame }) {
            self.heap.store.defs_by_name.replace(symbol, None);
            return Err(failure);
        }
        self.heap.store.defs.push(id);
        self.heap.stated_defs.push(id);
        Ok(())
    }

    /// The body with the classes and `let`s that the enclosing `defm`s add, innermost first.
    fn extended_by_defms<'b>(&mut self, body: &'b Body) -> Result<Cow<'b, Body>, Failure> {
        let mut body = Cow::Borrowed(body);
        self.heap.steps += self.defms.len() / 8;
        for (index, active) in self.defms.iter().enumerate().rev() {
            let defm = active.defm;
            if defm.parents.is_empty() && defm.lets.is_empty() {
                continue;
            }
            let body = body.to_mut();
            let frame = body.add_scope(Scope::Defm(index));
            for &parent in &defm.parents {
                self.heap.charge(body.cost_of_inheriting(&self.program.class(parent.class).body), parent.span)?;
                body.inherit(self.program, &self.heap.store, parent, frame)?;
            }
            for &set in &defm.lets {
                self.heap.charge(1 + body.size() / 64, set.span)?;
                body.set(self.program, &self.heap.store, set, frame)?;
            }
        }
        Ok(body)
    }

    fn defm(&mut self, defm: &'a Defm, outer: Frame) -> Outcome<()> {
        let name = self.record_name(defm.name, outer)?;
        self.defms.push(ActiveDefm { defm, frame: outer });
        let outcome = defm.expansions.iter().try_for_each(|expansion| {
            let multiclass = &self.program.multiclasses[expansion.multiclass];
            let arguments = self.program.operands(expansion.arguments);
            let frame =
                self.new_frame((&multiclass.parameters, multiclass.slot_count), arguments, expansion.span, outer);
            self.slots[frame.slots + multiclass.parameters.len()] = Lazy::Done(name);
            let outcome = self.run_nested(&multiclass.statements, frame, expansion.span);
            self.slots.truncate(frame.slots);
            outcome
        });
        self.defms.pop();
        outcome
    }
}
