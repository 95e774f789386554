//! What the `%names` in scope stand for.

use hashbrown::HashMap;

use super::{OpParser, Operand};
use crate::context::{Diagnostic, Location, Type};
use crate::ir::{Value, ValueRun};
use crate::text::{ParseResult, TextPosition};

#[derive(Default)]
pub(super) struct Names<'a> {
    /// The values in scope, innermost last. The members of a result group are adjacent.
    defined: Vec<Definition<'a>>,
    /// The first definition of each name. Those such as `%12` are looked up by their number, if it is below
    /// `direct_numbers`.
    by_number: Vec<Option<Entry>>,
    by_text: HashMap<&'a str, Entry>,
    direct_numbers: usize,
    /// A cache for consecutively numbered names such as `%7`, `%8`, `%9`: their values, and the last number.
    latest: (ValueRun, usize),
    /// The stand-ins for values that were used and are not defined yet.
    pending: HashMap<(&'a str, u32), (Value, TextPosition)>,
}

struct Definition<'a> {
    name: &'a str,
    location: Location,
    value: Value,
    number: u32,
}

#[derive(Clone, Copy)]
struct Entry {
    /// The place in `defined`.
    index: u32,
    /// A copy of that definition's value, which saves most uses a cache miss.
    value: Value,
}

impl<'a> Names<'a> {
    pub fn new(source_len: usize) -> Self {
        // This bound keeps the table of numbered values no larger than the text, however sparse the numbers are.
        Self { direct_numbers: source_len / size_of::<Option<Entry>>(), ..Self::default() }
    }

    /// The number that `%name` spells, unless that is large or has a leading zero.
    #[inline]
    fn direct_number(limit: usize, name: &str) -> Option<usize> {
        let digits @ ([b'0'] | [b'1'..=b'9', ..]) = &name.as_bytes()[1..] else { return None };
        // The lexer lets only digits follow a digit.
        let number =
            (digits.len() < 10).then(|| digits.iter().fold(0, |sum, digit| sum * 10 + usize::from(digit - b'0')))?;
        (number < limit).then_some(number)
    }

    #[inline]
    fn first_value(&self, name: &str) -> Option<Value> {
        let Some(number) = Self::direct_number(self.direct_numbers, name) else {
            return self.by_text.get(name).map(|entry| entry.value);
        };
        let (run, last) = self.latest;
        run.back(last.wrapping_sub(number)).or_else(|| self.by_number.get(number)?.map(|entry| entry.value))
    }

    /// The value with this `number` in the result group `name`, if that is defined.
    #[inline]
    pub fn value(&self, name: &str, number: u32) -> Option<Value> {
        if number == 0 {
            return self.first_value(name);
        }
        self.find(name)?.get(number as usize).filter(|member| member.number == number).map(|member| member.value)
    }

    /// Whether no name is in scope or has been used.
    pub fn is_empty(&self) -> bool {
        self.defined.is_empty() && self.pending.is_empty()
    }

    /// The definition of `name`, and all that come after it.
    fn find(&self, name: &str) -> Option<&[Definition<'a>]> {
        let entry = match Self::direct_number(self.direct_numbers, name) {
            Some(number) => self.by_number.get(number)?.as_ref(),
            None => self.by_text.get(name),
        };
        Some(&self.defined[entry?.index as usize..])
    }

    /// Adds a definition, or returns where its name already has one.
    fn push(&mut self, definition: Definition<'a>) -> Result<(), Location> {
        let entry = Entry { index: self.defined.len() as u32, value: definition.value };
        let first = match Self::direct_number(self.direct_numbers, definition.name) {
            _ if definition.number > 0 => entry,
            Some(number) => {
                if number >= self.by_number.len() {
                    self.by_number.resize((number + 1).next_multiple_of(64), None);
                }
                let first = *self.by_number[number].get_or_insert(entry);
                let mut run = if number == self.latest.1 + 1 { self.latest.0 } else { ValueRun::default() };
                run.push(first.value);
                self.latest = (run, number);
                first
            }
            None => *self.by_text.entry(definition.name).or_insert(entry),
        };
        if first.index != entry.index {
            return Err(self.defined[first.index as usize].location);
        }
        self.defined.push(definition);
        Ok(())
    }

    /// Marks the start of a scope, for [`leave_scope`](Self::leave_scope).
    pub fn scope(&self) -> usize {
        self.defined.len()
    }

    pub fn leave_scope(&mut self, scope: usize) {
        self.latest.0 = ValueRun::default();
        for definition in self.defined.drain(scope..).filter(|definition| definition.number == 0) {
            match Self::direct_number(self.direct_numbers, definition.name) {
                Some(number) => self.by_number[number] = None,
                None => _ = self.by_text.remove(definition.name),
            }
        }
    }

    /// Where each value that has not been defined was first used.
    pub fn undefined_uses(&self) -> Vec<TextPosition> {
        self.pending.values().map(|&(_, position)| position).collect()
    }
}

impl<'a> OpParser<'a> {
    /// The value that `operand` names, which must have type `ty`. It may be defined later in the text.
    #[inline]
    pub fn resolve(&mut self, operand: Operand<'a>, ty: impl Into<Type>) -> ParseResult<Value> {
        let ty = ty.into();
        match self.names.first_value(operand.name) {
            Some(value) if operand.number == 0 && value.ty(self.ir) == ty => Ok(value),
            _ => self.resolve_unusual(operand, ty),
        }
    }

    fn resolve_unusual(&mut self, operand: Operand<'a>, ty: Type) -> ParseResult<Value> {
        let Some(group) = self.names.find(operand.name) else { return self.placeholder(operand, ty) };
        match group.get(operand.number as usize).filter(|member| member.number == operand.number) {
            Some(member) if member.value.ty(self.ir) == ty => Ok(member.value),
            Some(member) => Err(self.type_conflict(operand, ty, member.value, member.location)),
            None => Err(self.syntax_error_at(operand.position, "reference to invalid result number")),
        }
    }

    fn placeholder(&mut self, operand: Operand<'a>, ty: Type) -> ParseResult<Value> {
        let (ir, block) = (&mut *self.ir, self.placeholders);
        let make = || (ir.add_argument(block, ty, Location::UNKNOWN), operand.position);
        let (value, first_use) = *self.names.pending.entry((operand.name, operand.number)).or_insert_with(make);
        if value.ty(self.ir) != ty {
            return Err(self.type_conflict(operand, ty, value, self.location_at(first_use)));
        }
        Ok(value)
    }

    #[cold]
    fn type_conflict(&self, operand: Operand<'a>, ty: Type, prior: Value, prior_location: Location) -> Diagnostic {
        let cx = self.cx();
        let (name, ty, prior) = (operand.name, ty.display(cx), prior.ty(self.ir).display(cx));
        let message = format!("use of value '{name}' expects different type than prior uses: '{ty}' vs '{prior}'");
        self.syntax_error_at(operand.position, message).with_note(cx, prior_location, "prior use here")
    }

    /// Lets `name` stand for `value`. The members of a group must be defined in order.
    pub(super) fn define(&mut self, name: Operand<'a>, value: Value) -> ParseResult {
        let location = self.location_at(name.position);
        if let Err(earlier) = self.names.push(Definition { name: name.name, location, value, number: name.number }) {
            let error = self.syntax_error_at(name.position, format_args!("redefinition of SSA value '{}'", name.name));
            return Err(error.with_note(self.cx(), earlier, "previously defined here"));
        }
        if self.names.pending.is_empty() { Ok(()) } else { self.replace_placeholder(name, value) }
    }

    fn replace_placeholder(&mut self, name: Operand<'a>, value: Value) -> ParseResult {
        let Some((placeholder, first_use)) = self.names.pending.remove(&(name.name, name.number)) else {
            return Ok(());
        };
        let (cx, defined, used) = (self.cx(), value.ty(self.ir), placeholder.ty(self.ir));
        if defined != used {
            let Operand { name, number, position } = name;
            let message = format!("definition of SSA value '{name}#{number}' has type '{}'", defined.display(cx));
            let note = format!("previously used here with type '{}'", used.display(cx));
            return Err(self.syntax_error_at(position, message).with_note(cx, self.location_at(first_use), note));
        }
        self.ir.replace_all_uses(placeholder, value);
        self.replaced.insert(placeholder, value);
        Ok(())
    }

    /// Where `name` was defined or first used, if it was.
    pub(super) fn first_mention(&self, name: &'a str) -> Option<Location> {
        let used = || self.names.pending.get(&(name, 0)).map(|&(_, position)| self.location_at(position));
        self.names.find(name).map(|group| group[0].location).or_else(used)
    }
}
