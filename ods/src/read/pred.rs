//! Reads predicates on types, attributes and regions.

use super::{Reader, refusal, spoken_name, unqualified};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::Span;
use crate::model::{Hook, Subject, Text};
use crate::schema::{AttrKind, Bounds, Pred, Signedness, TypeKind};
use crate::tablegen::{Record, Value};

macro_rules! by_name {
    ($kind:ident: $($variant:ident)*) => { &[$((stringify!($variant), $kind::$variant)),*] };
}

const TYPE_KINDS: &[(&str, TypeKind)] = by_name!(TypeKind: Integer Index Float Complex Function None Tuple Vector
    RankedTensor UnrankedTensor MemRef UnrankedMemRef Opaque);
const ATTR_KINDS: &[(&str, AttrKind)] = by_name!(AttrKind: Unit Integer Float String Type Array Dictionary SymbolRef
    FlatSymbolRef AffineMap IntegerSet DenseArray DenseElements SparseElements DenseResource StridedLayout Distinct
    Location Opaque);

impl<'a> Reader<'a, '_> {
    /// The predicate of a constraint that is mentioned at `mention`. After an error it is [`Pred::Unknown`].
    pub(super) fn predicate(&mut self, constraint: Record<'a>, subject: Subject, mention: Span) -> &'static Pred {
        match constraint.value("predicate") {
            _ if self.is_foreign() => self.foreign_predicate(constraint, subject, mention),
            Some(pred) => self.pred(pred, subject, mention, 0),
            None => &Pred::All(&[]),
        }
    }

    pub(super) fn pred(&mut self, value: Value<'a>, subject: Subject, mention: Span, depth: usize) -> &'static Pred {
        let span = self.sources.first_authored([value.span(), mention]);
        let Some(record) = value.as_def() else {
            self.error(Diagnostic::new(Code::UnreadablePredicate, span, "this predicate is `?`"));
            return &Pred::Unknown;
        };
        if let Some(known) = self.preds.get(&(record.id(), subject)) {
            return known;
        }
        let pred =
            if depth > limits::DEPTH { Err(too_large(span)) } else { self.new_pred(record, subject, span, depth + 1) };
        let pred = pred.and_then(|pred| {
            pred.is_within(limits::DEPTH, limits::COUNT, &mut 0).then_some(pred).ok_or_else(|| too_large(span))
        });
        let pred = pred.unwrap_or_else(|error| {
            self.error(error.related(mention, "used here"));
            &Pred::Unknown
        });
        self.preds.insert((record.id(), subject), pred);
        pred
    }

    fn new_pred(
        &mut self,
        record: Record<'a>,
        subject: Subject,
        span: Span,
        depth: usize,
    ) -> Result<&'static Pred, Diagnostic> {
        if let Some(test) = record.string("test").filter(|_| record.is_a("TestPred")) {
            let leaf = match self.foreign_leaf(record, test, subject, span, depth) {
                Some(leaf) => leaf,
                None => self.leaf(record, test, subject, span, depth)?,
            };
            return Ok(self.pool.pred(leaf));
        }
        if let Some(path) = self.text(record, "path").filter(|_| record.is_a("RustPred")) {
            return Ok(self.pool.pred(Pred::Hook(self.model.hooks.add(Hook::Pred(subject, path)))));
        }
        let Some(combinator) = record.classes().find(|class| matches!(*class, "And" | "Or" | "Neg")) else {
            if record.string("pattern") == Some("$_self")
                && record.string("replacement") == Some("element($_self)")
                && let Some(child) = record.list("children").next()
            {
                let element = self.pred(child, Subject::Type, span, depth);
                return Ok(self.pool.pred(Pred::Element(element)));
            }
            if !self.is_foreign() {
                return Err(not_data(record, span));
            }
            self.share_data(record, None, span, depth);
            let pred = crate::foreign::pred(&self.model, &crate::foreign::condition(record), subject);
            return Ok(self.pool.pred(pred));
        };
        let children: Vec<_> = record.list("children").map(|child| self.pred(child, subject, span, depth)).collect();
        Ok(match combinator {
            "And" => self.pool.all(children),
            "Or" => self.pool.any(children),
            _ => {
                let child = self.pool.all(children);
                self.pool.pred(Pred::Not(child))
            }
        })
    }

    fn leaf(
        &mut self,
        record: Record<'a>,
        test: &str,
        subject: Subject,
        span: Span,
        depth: usize,
    ) -> Result<Pred, Diagnostic> {
        if let Some(error) = refusal(record, self.sources.text(span), span) {
            return Err(error);
        }
        let text = record.string("text").unwrap_or("");
        let bounds = Bounds { min: record.int("min").unwrap_or(i64::MIN), max: record.int("max").unwrap_or(i64::MAX) };
        let index = record.int("index").unwrap_or(0);
        let is_in_pattern = self.current.as_ref().is_some_and(|it| it.record.is_a("Pattern"));
        let mut inner = |subject| match record.value("inner") {
            Some(inner) => self.pred(inner, subject, span, depth),
            None => &Pred::All(&[]),
        };
        let unknown = |what: &str| Diagnostic::new(Code::UnreadablePredicate, span, format!("there is no {what}"));
        Ok(match test {
            "Exactly" => {
                let written = self
                    .text(record, "text")
                    .map(|it| Text { span: self.sources.first_authored([it.value.span(), span]), ..it });
                written
                    .and_then(|it| self.mlir_text(text, it, subject, "what the constraint allows"))
                    .map_or(Pred::Unknown, Pred::Is)
            }
            "TypeKind" => Pred::Type(kind_named(TYPE_KINDS, text, span)?),
            "AttrKind" => Pred::Attr(kind_named(ATTR_KINDS, text, span)?),
            "Interface" => Pred::Interface(self.pool.text(unqualified(text))),
            "Listed" => Pred::Any(&[]),
            "Spelled" if text.contains('.') => Pred::Spelled(self.pool.text(text)),
            "Spelled" => return Err(unknown(&format!("dialect in the name `{text}`"))),
            "View" => {
                let view = self
                    .find_view(text, subject)
                    .ok_or_else(|| unknown(&format!("view named `{}`", text.trim_start_matches("::mlir::"))))?;
                *self.view_pred(view)
            }
            "Definition" => {
                let mut defs = self.model.defs.iter().filter(|def| def.item.rust_name == text);
                let def = defs.find(|def| Some(self.model[def.dialect].item.record) == record.def("dialect"));
                // The def is missing only if it was refused.
                def.map_or(Pred::Unknown, |def| Pred::Def(def.name))
            }
            "Case" => self.enum_of_pred(record).map_or(Pred::Unknown, |id| Pred::Case(self.model[id].schema)),
            "Constant" => self.constant_pred(record, span, depth),
            "Signless" => Pred::Signedness(Signedness::Signless),
            "Signed" => Pred::Signedness(Signedness::Signed),
            "Unsigned" => Pred::Signedness(Signedness::Unsigned),
            "StaticShape" => Pred::StaticShape,
            "Scalable" => Pred::Scalable,
            "AllScalable" => Pred::AllScalable,
            "Strided" => Pred::Strided,
            "IdentityLayout" => Pred::IdentityLayout,
            "PowerOfTwo" => Pred::PowerOfTwo,
            "Sorted" => Pred::Sorted(false),
            "StrictlySorted" => Pred::Sorted(true),
            "Distinct" => Pred::Distinct,
            // A constraint only tests an attribute that is there. A pattern may meet one that is not.
            "Absent" if !is_in_pattern => Pred::Any(&[]),
            "Splat" => Pred::Splat,
            "Width" => Pred::Width(bounds),
            "Rank" => Pred::Rank(bounds),
            "ElementCount" => Pred::ElementCount(bounds),
            "Dim" => Pred::Dim(index, bounds),
            "Value" => self.value_within(bounds, record.int("min").is_some(), record.int("max").is_some()),
            "Len" => Pred::Len(bounds),
            "Blocks" => Pred::Blocks(bounds),
            "Element" => Pred::Element(inner(Subject::Type)),
            "Members" => Pred::Members(inner(Subject::Type)),
            "NestedMembers" => Pred::NestedMembers(inner(Subject::Type)),
            "AttrType" => Pred::AttrType(inner(Subject::Type)),
            "HeldType" => Pred::HeldType(inner(Subject::Type)),
            "Each" => Pred::Each(inner(Subject::Attr)),
            "Nth" => {
                let index = u32::try_from(index).map_err(|_| unknown(&format!("element at index {index}")))?;
                Pred::Nth(index, inner(Subject::Attr))
            }
            _ if record.is_a("PartsPred") => {
                let message = format!("`{}` is about the parts of an op, not {}", spoken_name(record), subject.noun());
                let help = "list it among the op's traits, in a `PredOpTrait`";
                return Err(Diagnostic::new(Code::UnreadablePredicate, span, message).help(help));
            }
            _ => return Err(unknown(&format!("test `{test}` for {}", subject.noun()))),
        })
    }

    /// The test for a value within bounds. In [`Bounds`] the ends of `i64` mean "unbounded", so a spec that gives one
    /// as a real bound gets a separate test for it.
    fn value_within(&mut self, bounds: Bounds, has_min: bool, has_max: bool) -> Pred {
        let (mut range, mut options) = (bounds, Vec::new());
        for (end, limit, is_given) in [(&mut range.min, i64::MIN, has_min), (&mut range.max, i64::MAX, has_max)] {
            if is_given && *end == limit && bounds.min < bounds.max {
                options.push(self.pool.pred(Pred::Value(Bounds::exactly(limit))));
                *end -= limit.signum();
            }
        }
        options.push(self.pool.pred(Pred::Value(range)));
        *self.pool.any(options)
    }
}

fn kind_named<T: Copy>(kinds: &[(&str, T)], name: &str, span: Span) -> Result<T, Diagnostic> {
    kinds.iter().find(|(known, _)| *known == name).map(|&(_, kind)| kind).ok_or_else(|| {
        Diagnostic::new(Code::UnreadablePredicate, span, format!("there is no builtin kind `{name}`"))
            .suggest(name, kinds.iter().map(|&(known, _)| known))
    })
}

pub(super) fn not_data(record: Record, span: Span) -> Diagnostic {
    let message = match record.classes().find(|class| matches!(*class, "CPred" | "Concat" | "SubstLeaves")) {
        Some(class) => format!("`{class}` holds C++, which cannot be run here"),
        None => format!("`{}` is not a predicate that opsmith knows", spoken_name(record)),
    };
    let error = Diagnostic::new(Code::UnreadablePredicate, span, message);
    if record.string("replacement").is_some_and(|it| it.contains("getElementType()")) {
        return error.help("for the element type of a builtin type, write `element($_self)`");
    }
    error.help("combine the prelude's constraints, or name a Rust function with `RustPred<\"path::to::function\">`")
}

pub(super) fn too_large(span: Span) -> Diagnostic {
    let message = format!("a predicate is limited to {} levels and {} tests", limits::DEPTH, limits::COUNT);
    Diagnostic::new(Code::LimitExceeded, span, message)
}
