//! Reads what a region takes and hands back.

use super::op_pred::OwningTrait;
use super::transform::known_transforms;
use super::{Reader, spoken_name};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::for_editors;
use crate::base::leak::{leak, leak_slice, leak_str};
use crate::model::{AttrRepr, Name, Op, Subject, Text, View};
use crate::schema::{ArgumentGroup, Arity, Body, Finding, ListMessages, MessagePiece, Part, TypeList};
use crate::tablegen::{DagArg, Record, Value};

fn is_any(list: Record) -> bool {
    list.name() == "AnyValues"
}

impl<'a> Reader<'a, '_> {
    /// Gives a body to each region of `op` whose entry in `regions` declares one.
    pub(super) fn read_region_bodies(&mut self, op: &mut Op<'a>, regions: &[DagArg<'a>]) {
        for (index, record) in regions.iter().filter_map(|arg| arg.value.as_def()).enumerate() {
            let record = record.def("baseRegion").unwrap_or(record);
            if record.is_a("Body") && record.is_a("ListMessages") {
                let entries = self.dag_args(record, "arguments", "ins");
                op.regions[index].argument_names = entries.iter().map(|&entry| self.name(entry)).collect();
                op.regions[index].body = Some(leak(self.body(op, record, &entries)));
            }
        }
    }

    fn body(&mut self, op: &Op<'a>, record: Record<'a>, entries: &[DagArg<'a>]) -> Body {
        let ending = record.def("ending");
        let operands: Vec<Value> = ending.into_iter().flat_map(|it| it.list("operands")).collect();
        for list in [&Vec::from_iter(entries.iter().map(|it| it.value)), &operands] {
            if let Some(early) = list.iter().rev().skip(1).find(|it| it.as_def().is_some_and(is_any)) {
                let message = "`AnyValues` takes all that is left, so it must come last";
                self.error(Diagnostic::new(Code::VariadicNotLast, self.place(early.span()), message));
            }
        }
        let unnamed = Name { text: "", span: op.item.span };
        Body {
            arguments: leak_slice(entries.iter().map(|&entry| self.argument_group(op, entry))),
            wrong_arguments: self.list_messages(op, record),
            terminator: ending.and_then(|it| self.op_named(op, self.code(it, "terminator")?)),
            wrong_terminator: ending.map_or(&[], |it| self.own_message(op, it, "wrongTerminator", &[Finding::First])),
            yields: leak_slice(operands.into_iter().filter_map(|it| self.type_list(op, unnamed, it))),
            wrong_yields: ending.map(|it| self.list_messages(op, it)).unwrap_or_default(),
        }
    }

    fn argument_group(&mut self, op: &Op<'a>, entry: DagArg<'a>) -> ArgumentGroup {
        let name = self.name(entry);
        // After an error, a stand-in keeps the names and the groups in step.
        let types = self.type_list(op, name, entry.value).unwrap_or(TypeList::One("none"));
        let is_single = op.is_single(types);
        let is_carried = entry.value.as_def().is_some_and(|it| it.is_a("Carried"));
        ArgumentGroup { name: leak_str(name.text), types, is_single, is_carried }
    }

    fn type_list(&mut self, op: &Op<'a>, name: Name<'a>, value: Value<'a>) -> Option<TypeList> {
        let Some(record) = value.as_def().filter(|it| it.is_a("TypeList") || it.is_a("TypeConstraint")) else {
            let noun = if name.text.is_empty() { "value of a region" } else { "region argument" };
            self.misplaced(noun, "a type, or a list of types such as `Like<\"name\">`", name, value);
            return None;
        };
        if !record.is_a("TypeList") {
            return self.known_type(value).map(TypeList::One);
        }
        if is_any(record) {
            return Some(TypeList::Any);
        }
        let (listed_as, span) = (spoken_name(record), self.place(value.span()));
        if record.is_a("Repeated") {
            let count = self.quantity(&mut OwningTrait { op, listed_as, span, size: 0 }, record.value("count")?, 0);
            let count = count.map_err(|error| self.error(error)).ok()??;
            return Some(TypeList::Repeated(self.known_type(record.value("each")?)?, leak(count)));
        }
        let part = self.text(record, "part")?;
        let parts = |is_fit: &dyn Fn(Part) -> bool| {
            op.parts().filter(|&it| is_fit(it)).map(|it| (op.part_name(it).text, it)).collect::<Vec<_>>()
        };
        let Some(transformer) = self.text(record, "transformer") else {
            let functions = parts(&|part| match part {
                Part::Attr(slot) => {
                    matches!(op.attrs[usize::from(slot)].repr, AttrRepr::Type(View::Builtin("FunctionType")))
                }
                _ => op
                    .group(part)
                    .is_some_and(|it| it.arity == Arity::Single && it.view == View::Builtin("FunctionType")),
            });
            let part = self.named(op, listed_as, part, "operand or `TypeAttr` of a function type", functions)?;
            return Some(if record.is_a("InputsOf") { TypeList::Inputs(part) } else { TypeList::Results(part) });
        };
        let part = match record.is_a("Carried") {
            true => self.named(op, listed_as, part, "operand", parts(&|part| matches!(part, Part::Operand(_)))),
            false => self.named(op, listed_as, part, "operand or result", parts(&|part| op.group(part).is_some())),
        }?;
        let Some(transforms) = known_transforms(transformer.text) else {
            let error = Diagnostic::new(Code::UnreadablePredicate, transformer.span, "this is not a known transform");
            self.error(
                error.help("nest `element`, `element_or_self`, `with_element`, `complex` and `tensor_of_memref`"),
            );
            return None;
        };
        Some(TypeList::Like(part, self.checked_transforms(transforms, transformer)))
    }

    /// The one type that a constraint allows. The parser and the builders have to make it.
    fn known_type(&mut self, mention: Value<'a>) -> Option<&'static str> {
        let (record, span) = (mention.as_def()?, self.place(mention.span()));
        let pred = self.predicate(record, Subject::Type, span);
        let ty = self.buildable(record, pred).filter(|_| !record.is_a("Variadic") && !record.is_a("Optional"));
        if ty.is_none() {
            let message = format!("`{}` does not stand for exactly one type", spoken_name(record));
            let help = "take the type from a part with `Like<\"name\">`, or repeat one with `Repeated<Index, LengthOf<\"name\">>`";
            self.error(Diagnostic::new(Code::MisplacedConstraint, span, message).help(help));
        }
        ty
    }

    /// That one of `candidates` which has this `name`. `word` needs it, and they are all that `noun` describes.
    pub(super) fn named<T>(
        &mut self,
        op: &Op<'a>,
        word: &str,
        name: Text<'a>,
        noun: &str,
        candidates: Vec<(&str, T)>,
    ) -> Option<T> {
        for_editors!(self.model.mentions.push((op.item.record, name)));
        let names: Vec<&str> = candidates.iter().map(|it| it.0).filter(|it| !it.is_empty()).collect();
        if names.contains(&name.text) {
            return candidates.into_iter().find(|it| it.0 == name.text).map(|it| it.1);
        }
        // The name may be that of an argument which was refused.
        if !op.item.is_broken {
            let error = Diagnostic::new(
                Code::UnknownPart,
                name.span,
                format!("`{}` has no {noun} named `{}`", op.name, name.text),
            );
            self.error(error.label(format!("`{word}` needs it")).suggest(name.text, names));
        }
        None
    }

    fn list_messages(&mut self, op: &Op<'a>, record: Record<'a>) -> ListMessages {
        ListMessages {
            count: self.own_message(op, record, "wrongCount", &[Finding::First, Finding::Second]),
            ty: self.own_message(op, record, "wrongType", &[Finding::First, Finding::Second, Finding::Index]),
            is_plain: record.flag("isPlain"),
        }
    }

    /// The message in `field`, for a check that has these `findings` to show. It is empty if the field is.
    pub(super) fn own_message(
        &mut self,
        op: &Op<'a>,
        record: Record<'a>,
        field: &str,
        findings: &[Finding],
    ) -> &'static [MessagePiece] {
        let Some(text) = self.code(record, field) else { return &[] };
        let holder = OwningTrait { op, listed_as: spoken_name(record), span: text.span, size: 0 };
        leak_slice(self.message(&holder, text, &|finding| findings.contains(&finding)))
    }
}
