//! Reads predicates that relate the parts of an op.

use super::pred::{not_data, too_large};
use super::transform::known_transforms;
use super::{Reader, refusal, spoken_name};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::for_editors;
use crate::base::leak::{leak, leak_slice};
use crate::base::limits;
use crate::base::source::Span;
use crate::model::{Hook, Input, Op, Subject, Text};
use crate::schema::{Arity, Aspect, Comparison, OpPred, Part, Pred, Transform};
use crate::tablegen::{Record, Value};

/// The trait whose predicate is being read.
pub(super) struct OwningTrait<'a, 'o> {
    pub(super) op: &'o Op<'a>,
    pub(super) listed_as: &'a str,
    pub(super) span: Span,
    /// How many tests were read so far.
    pub(super) size: usize,
}

impl<'a> Reader<'a, '_> {
    /// After an error, the predicate or a part of it is [`OpPred::Unknown`].
    pub(super) fn op_pred(&mut self, holder: &mut OwningTrait<'a, '_>, value: Value<'a>, depth: usize) -> OpPred {
        holder.size += 1;
        let span = self.sources.first_authored([value.span(), holder.span]);
        let pred = match value.as_def() {
            _ if depth > limits::DEPTH || holder.size > limits::COUNT => Err(too_large(holder.span)),
            Some(record) => self.new_op_pred(holder, record, span, depth + 1),
            None => Err(Diagnostic::new(Code::UnreadablePredicate, span, "this predicate is `?`")),
        };
        pred.unwrap_or_else(|error| {
            self.error(error);
            OpPred::Unknown
        })
    }

    pub(super) fn new_op_pred(
        &mut self,
        holder: &mut OwningTrait<'a, '_>,
        record: Record<'a>,
        span: Span,
        depth: usize,
    ) -> Result<OpPred, Diagnostic> {
        if let Some(error) = refusal(record, holder.listed_as, span) {
            return Err(error);
        }
        if let Some(name) = self.text(record, "regionName").filter(|_| record.is_a("HasBlock")) {
            let regions = holder.op.regions.iter().filter(|it| !it.variadic).map(|it| it.name.text).zip(0..).collect();
            return Ok(self
                .named(holder.op, "HasBlock", name, "region", regions)
                .map_or(OpPred::Unknown, OpPred::HasBlock));
        }
        if record.is_a("ComparisonPred") {
            let compared = record.list("compared").map(|it| self.quantity(holder, it, depth));
            let compared: Vec<_> = compared.collect::<Result<_, _>>()?;
            let comparison = match record.string("test") {
                Some("Equal") => Comparison::Equal,
                Some("AtMost") => Comparison::AtMost,
                Some("LessThan") => Comparison::LessThan,
                _ => return Err(not_data(record, span)),
            };
            let [Some(first), Some(second)] = compared[..] else { return Ok(OpPred::Unknown) };
            return Ok(OpPred::Compare(comparison, leak(first), leak(second)));
        }
        if record.is_a("KnownOperandPred") {
            let message =
                format!("`{}` can only stand in a `SpeculatableIf`, and not within `Neg`", spoken_name(record));
            let note = "folding changes what is known of an operand, and what is not known may still be so";
            return Err(Diagnostic::new(Code::UnreadablePredicate, span, message).note(note));
        }
        if record.is_a("PartsPred") {
            return self.parts_pred(holder, record, span);
        }
        if let Some(path) = self.text(record, "path").filter(|_| record.is_a("RustPred")) {
            return Ok(OpPred::Hook(self.model.hooks.add(Hook::Pred(Subject::Op, path))));
        }
        if let Some(replacement) =
            self.text(record, "replacement").filter(|_| record.string("pattern") == Some("$_self"))
            && let Some(name) = replacement.text.strip_prefix('$').and_then(|it| it.strip_suffix(".getType()"))
            && let Some(child) = record.list("children").next()
        {
            let part = self.part(holder, Text { text: name, ..replacement });
            let pred = self.pred(child, Subject::Type, span, 0);
            return Ok(part.map_or(OpPred::Unknown, |part| OpPred::TypeOf(part, pred)));
        }
        if record.is_a("TestPred") {
            let message = format!("`{}` tests a type or an attribute, not an op", spoken_name(record));
            let help = "say which part it is about, as in `TypeIsPred<\"name\", ...>`";
            return Err(Diagnostic::new(Code::UnreadablePredicate, span, message).help(help));
        }
        let Some(combinator) = record.classes().find(|class| matches!(*class, "And" | "Or" | "Neg")) else {
            return Err(not_data(record, span));
        };
        let children = leak_slice(record.list("children").map(|child| self.op_pred(holder, child, depth)));
        Ok(match (combinator, children) {
            ("And" | "Or", [only]) => *only,
            ("And", _) => OpPred::All(children),
            ("Or", _) => OpPred::Any(children),
            (_, [only]) => OpPred::Not(only),
            _ => OpPred::Not(leak(OpPred::All(children))),
        })
    }

    fn parts_pred(
        &mut self,
        holder: &OwningTrait<'a, '_>,
        record: Record<'a>,
        span: Span,
    ) -> Result<OpPred, Diagnostic> {
        let parts: Vec<Option<Part>> =
            self.texts(record, "parts").into_iter().map(|it| self.part(holder, it)).collect();
        let Some(parts) = parts.into_iter().collect::<Option<Vec<Part>>>() else { return Ok(OpPred::Unknown) };
        let same = |aspect| OpPred::Same(aspect, leak_slice(parts.iter().copied()));
        let transformer = self.text(record, "transformer");
        Ok(match (record.string("test").unwrap_or(""), &parts[..], transformer) {
            ("SameType", ..) => same(Aspect::Type),
            ("SameElementType", ..) => same(Aspect::ElementType),
            ("SameShape", ..) => same(Aspect::Shape),
            ("SameRank", ..) => same(Aspect::Rank),
            ("SameElementCount", ..) => same(Aspect::ElementCount),
            ("CompatibleShape", ..) => same(Aspect::CompatibleShape),
            ("SameMemorySpace", ..) => same(Aspect::MemorySpace),
            ("AttrIs", &[Part::Attr(slot)], _) => {
                let inner = record.value("inner").map(|inner| self.pred(inner, Subject::Attr, span, 0));
                OpPred::AttrIs(slot, inner.unwrap_or(&Pred::All(&[])))
            }
            ("AttrIs", &[part], _) => {
                let name = holder.op.part_name(part);
                let message = format!("{} of `{}` is not an attribute", name.described("value"), holder.op.name);
                let error = Diagnostic::new(Code::UnknownPart, span, message).related(name.span, "declared here");
                return Err(error.help("to test its type, use `TypeIsPred`"));
            }
            ("TypeOf", &[part], _) => {
                let inner = record.value("inner").map(|inner| self.pred(inner, Subject::Type, span, 0));
                OpPred::TypeOf(part, inner.unwrap_or(&Pred::All(&[])))
            }
            ("Derived", &[from, to], Some(transformer)) => {
                let transforms = known_transforms(transformer.text)
                    .unwrap_or_else(|| vec![Transform::Hook(self.model.hooks.add(Hook::Transform(transformer)))]);
                OpPred::Derived(from, to, self.checked_transforms(transforms, transformer))
            }
            ("SameTypeLists", &[from, to], Some(transformer)) => {
                let list: &[Transform] = match &*transformer.text.split_whitespace().collect::<String>() {
                    "inputs($_self)" => &[Transform::Inputs],
                    "results($_self)" => &[Transform::Results],
                    "elements($_self)" => &[Transform::Spread],
                    _ if known_transforms(transformer.text).is_some_and(|transforms| transforms.is_empty()) => {
                        return Ok(OpPred::SameTypeLists(from, to));
                    }
                    _ => {
                        let message = "a list of types is `$_self`, or its `inputs`, `results` or `elements`";
                        let help = "for any other relation between lists, use a `PredOpTrait` with a `RustPred`";
                        return Err(Diagnostic::new(Code::UnreadablePredicate, transformer.span, message).help(help));
                    }
                };
                if holder.op.group(from).is_some_and(|it| !matches!(it.arity, Arity::Single | Arity::Optional)) {
                    let name = holder.op.part_name(from).described("part");
                    let message = format!("{name} is a list, and `{}` takes one type", transformer.text.trim());
                    return Err(Diagnostic::new(Code::Unmeasurable, transformer.span, message));
                }
                OpPred::Derived(from, to, list)
            }
            (test, ..) => {
                let message = format!("there is no test `{test}` for {} parts of an op", parts.len());
                return Err(Diagnostic::new(Code::UnreadablePredicate, span, message));
            }
        })
    }

    /// Reports any MLIR text in `transforms` that is not a type.
    pub(super) fn checked_transforms(&mut self, transforms: Vec<Transform>, written: Text<'a>) -> &'static [Transform] {
        for transform in &transforms {
            if let Transform::WithElement(element) = transform {
                self.mlir_text(element, written, Subject::Type, "the new element type");
            }
        }
        leak_slice(transforms)
    }

    /// The part with this name, or at a position such as `operand 0`.
    pub(super) fn part(&mut self, holder: &OwningTrait<'a, '_>, name: Text<'a>) -> Option<Part> {
        let op = holder.op;
        let span = if name.input == Input::Own { name.span } else { holder.span };
        let (groups, part, index): (_, fn(u16) -> Part, _) = match name.text.split_once(' ') {
            Some(("operand", index)) => (&op.operands, Part::Operand, index),
            Some(("result", index)) => (&op.results, Part::Result, index),
            _ => {
                for_editors!(self.model.mentions.push((op.item.record, name)));
                let part = op.part_named(name.text);
                // The name may be that of an argument which was refused.
                if part.is_none() && !op.item.is_broken {
                    let message = format!("`{}` has no operand, attribute or result named `{}`", op.name, name.text);
                    let error = Diagnostic::new(Code::UnknownPart, span, message)
                        .label(format!("`{}` needs it", holder.listed_as));
                    self.error(error.suggest(name.text, op.parts().map(|part| op.part_name(part).text)));
                }
                return part;
            }
        };
        let index = index.parse::<u16>().ok().filter(|&index| usize::from(index) < groups.len());
        let index = index.filter(|&index| groups[..usize::from(index)].iter().all(|it| it.arity == Arity::Single));
        if index.is_none() && !op.item.is_broken {
            let message = format!("`{}` has no {} at a fixed position", op.name, name.text);
            self.error(
                Diagnostic::new(Code::UnknownPart, span, message).label(format!("`{}` needs it", holder.listed_as)),
            );
        }
        index.map(part)
    }
}
