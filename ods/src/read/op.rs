//! Reads ops.

use heck::ToUpperCamelCase;

use super::constraint::{Viewed, summary};
use super::property::needs_cpp_storage;
use super::{Reader, composite, infer, refusal, rust_type_name, spoken_name};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::for_editors;
use crate::base::leak::leak_str;
use crate::base::source::Span;
use crate::model::{
    AttrRepr, DerivedAttr, DialectId, Item, Members, Name, Op, OpId, Region, Scalar, Subject, Successor, Text,
    ValueGroup,
};
use crate::schema::{Arity, NativeTrait, Part, Pred, Segments};
use crate::tablegen::{DagArg, Record, Value};

/// An entry of `arguments` or `results`, less any `Arg` or `Res` around it.
struct Entry<'a> {
    name: Name<'a>,
    constraint: Value<'a>,
    span: Span,
    description: &'a str,
    effects: Vec<Value<'a>>,
    is_destination: bool,
}

impl<'a> Reader<'a, '_> {
    /// Adds an op with nothing but its names.
    pub(super) fn declare_op(&mut self, record: Record<'a>) {
        let rust_name = match record.string("opName").filter(|_| record.is_anonymous()) {
            Some(mnemonic) => rust_type_name(&format!("{}Op", mnemonic.to_upper_camel_case()), "Op"),
            None => rust_type_name(record.name(), "Op"),
        };
        self.begin(record, &rust_name);
        let Some(dialect) = self.dialect_of(record, "opDialect") else { return };
        let Some(mnemonic) = self.required_name(record, "opName", "an op") else { return };
        let name = leak_str(&format!("{}.{}", self.model[dialect].name.text, mnemonic.text));
        let op = bare_op(self.end(), dialect, mnemonic, name);
        self.model.ops.push(op);
    }

    pub(super) fn read_op(&mut self, id: OpId) {
        let Op { item, dialect, mnemonic, name, .. } = &self.model[id];
        let mut op = bare_op(item.clone(), *dialect, *mnemonic, name);
        let record = op.item.record;
        self.current = Some(op.item.clone());
        let errors = self.diagnostics.error_count();
        self.read_arguments(&mut op);
        self.read_results(&mut op);
        op.item.is_broken = errors != self.diagnostics.error_count();
        let regions = self.dag_args(record, "regions", "region");
        op.regions = regions.iter().filter_map(|&it| self.region(it)).collect();
        if op.regions.len() == regions.len() {
            self.read_region_bodies(&mut op, &regions);
        }
        let successors = self.dag_args(record, "successors", "successor");
        op.successors = successors.into_iter().filter_map(|it| self.successor(it)).collect();
        op.traits_span = record.value("traits").map_or(op.item.span, |traits| self.place(traits.span()));
        self.read_op_traits(&mut op);
        if op.native_trait(NativeTrait::RecursiveMemoryEffects).is_some() && op.effects_hook().is_none() {
            op.effects.get_or_insert_default();
        }
        divide_into_segments(&mut op);
        if let ([only], Some(_)) =
            (&mut op.operands[..], op.traits.iter().find(|it| it.name == "DestinationStyleOpInterface"))
        {
            only.is_destination = true;
        }
        op.relations = infer::relations(&op);
        op.result_types = infer::result_types(&op);
        let mut op = Op {
            derived_attrs: if self.is_foreign() { Vec::new() } else { self.derived_attrs(record) },
            members: self.members(record),
            verifier: self.code(record, "verifier").filter(|_| !self.is_foreign()),
            has_verifier: self.flag(record, "hasVerifier"),
            has_region_verifier: self.flag(record, "hasRegionVerifier"),
            has_folder: self.flag(record, "hasFolder"),
            has_canonicalizer: self.flag(record, "hasCanonicalizer"),
            has_canonicalize_method: self.flag(record, "hasCanonicalizeMethod"),
            levels: self.levels(record),
            ..op
        };
        self.read_shared_hooks(&mut op);
        self.model.ops[id.0] = Op { item: self.end(), ..op };
    }

    fn read_arguments(&mut self, op: &mut Op<'a>) {
        let mut nested_lists = Vec::new();
        let written = self.dag_args(op.item.record, "arguments", "ins");
        // The parts of a composite are placed where it is.
        let entries = written.iter().flat_map(|&arg| match &composite::parts_of(arg)[..] {
            [] => vec![(arg, None)],
            parts => parts.iter().map(|&part| (part, Some(arg.value.span()))).collect(),
        });
        for (arg, place) in entries {
            let mut entry = self.entry(arg);
            if let Some(span) = place.map(|span| self.place(span)) {
                (entry.span, entry.name.span) = (span, span);
            }
            let part = match entry.constraint.as_def() {
                Some(record) if record.is_a("TypeConstraint") => {
                    let Some(group) = self.value_group(record, &entry) else { continue };
                    nested_lists.extend(self.text(record, "segmentAttrName").map(|sizes| (op.operands.len(), sizes)));
                    op.operands.push(group);
                    Part::Operand(op.operands.len() as u16 - 1)
                }
                Some(record) if needs_cpp_storage(record) && !self.is_foreign() => {
                    let hint = "use `IntProp`, `StringProp`, `EnumProp` or an `ArrayProp` of them, or an attribute";
                    self.error(super::only_for_cpp(spoken_name(record), entry.span, hint));
                    continue;
                }
                Some(record) if record.is_a("Attr") && !record.is_a("DerivedAttr") && !needs_cpp_storage(record) => {
                    if entry.name.text.is_empty() {
                        let error = Diagnostic::new(Code::InvalidName, entry.span, "an attribute needs a name");
                        self.error(error.help(format!("add one, as in `{}:$name`", spoken_name(record))));
                    }
                    op.attrs.push(self.attr(record, entry.name, entry.span, entry.description));
                    Part::Attr(op.attrs.len() as u16 - 1)
                }
                Some(record) if self.is_foreign() && record.is_a("Property") => {
                    op.attrs.push(self.property(record, entry.name, entry.span, entry.description));
                    Part::Attr(op.attrs.len() as u16 - 1)
                }
                _ => {
                    self.misplaced("argument", "a type or attribute constraint", entry.name, entry.constraint);
                    continue;
                }
            };
            op.arguments.push(part);
            self.only_operands_are_destinations(part, &entry);
            self.add_effects(op, part, &entry);
        }
        op.traits = written.into_iter().filter_map(|arg| self.composite(op, arg)).collect();
        for (index, sizes) in nested_lists {
            if let Some(slot) = self.sizes_slot(op, sizes) {
                op.operands[index].arity = Arity::VariadicOfVariadic(slot);
            }
        }
    }

    /// The slot of the attribute that a `VariadicOfVariadic` names.
    fn sizes_slot(&mut self, op: &Op<'a>, name: Text<'a>) -> Option<u16> {
        for_editors!(self.model.mentions.push((op.item.record, name)));
        let slot = op.attrs.iter().position(|attr| attr.name.text == name.text);
        let error = match slot.map(|slot| &op.attrs[slot]) {
            Some(attr)
                if attr.repr == AttrRepr::DenseArray(Scalar::Int { bits: 32, signed: true }) && !attr.optional =>
            {
                return slot.map(|slot| slot as u16);
            }
            Some(attr) => {
                let message = format!("`{}` holds the sizes of lists, so it must be a `DenseI32ArrayAttr`", name.text);
                Diagnostic::new(Code::MisplacedConstraint, attr.span, message).related(name.span, "named here")
            }
            None => Diagnostic::new(
                Code::UnknownPart,
                name.span,
                format!("`{}` has no attribute named `{}`", op.name, name.text),
            )
            .note(format!("the sizes of a `VariadicOfVariadic` are in an argument `DenseI32ArrayAttr:${}`", name.text))
            .suggest(name.text, op.attrs.iter().map(|attr| attr.name.text)),
        };
        self.error(error);
        None
    }

    fn read_results(&mut self, op: &mut Op<'a>) {
        for arg in self.dag_args(op.item.record, "results", "outs") {
            let entry = self.entry(arg);
            match entry.constraint.as_def() {
                Some(record) if record.is_a("VariadicOfVariadic") => {
                    let message = format!("{} cannot be a `VariadicOfVariadic`", entry.name.described("result"));
                    self.error(Diagnostic::new(Code::NestedArity, entry.span, message).help("use `Variadic`"));
                }
                Some(record) if record.is_a("TypeConstraint") => {
                    let Some(group) = self.value_group(record, &entry) else { continue };
                    op.results.push(group);
                    let part = Part::Result(op.results.len() as u16 - 1);
                    self.only_operands_are_destinations(part, &entry);
                    self.add_effects(op, part, &entry);
                }
                _ => self.misplaced("result", "a type constraint", entry.name, entry.constraint),
            }
        }
    }

    fn entry(&mut self, arg: DagArg<'a>) -> Entry<'a> {
        self.cpp.part = arg.name.unwrap_or("result");
        let span = self.place(arg.value.span());
        let mut entry = Entry {
            name: self.name(arg),
            constraint: arg.value,
            span,
            description: "",
            effects: Vec::new(),
            is_destination: false,
        };
        if let Some(variable) = arg.value.as_def().filter(|it| it.is_a("OpVariable")) {
            entry.constraint = variable.value("constraint").unwrap_or(arg.value);
            entry.span = self.sources.first_authored([entry.constraint.span(), span]);
            entry.description = variable.string("summary").unwrap_or("");
            entry.effects = variable.list("decorators").collect();
            entry.is_destination = variable.is_a("Destination") && !self.is_foreign();
        }
        entry
    }

    fn only_operands_are_destinations(&mut self, part: Part, entry: &Entry<'a>) {
        if entry.is_destination && !matches!(part, Part::Operand(_)) {
            let message = format!("{} is no operand, so it cannot be a `Destination`", entry.name.described("part"));
            self.error(Diagnostic::new(Code::MisplacedConstraint, entry.span, message));
        }
    }

    fn add_effects(&mut self, op: &mut Op<'a>, part: Part, entry: &Entry<'a>) {
        for &mention in &entry.effects {
            op.effects.get_or_insert_default().extend(self.effect(mention, Some(part), entry.span));
        }
    }

    fn value_group(&mut self, record: Record<'a>, entry: &Entry<'a>) -> Option<ValueGroup<'a>> {
        let arity = arity_of(record);
        if let Some(error) =
            refusal(record, "minSize", entry.span).filter(|_| arity == Arity::Variadic && !self.is_foreign())
        {
            self.error(error);
        }
        let each = if arity == Arity::Single { Some(record) } else { record.def("baseType") };
        let Some(each) = each.filter(|it| it.is_a("TypeConstraint")) else {
            let message =
                format!("the `{}` of {} needs a type constraint", spoken_name(record), entry.name.described("value"));
            let help = match arity {
                Arity::Optional => "for an attribute that may be absent, use `OptionalAttr`",
                _ => "for a list of attributes, use an array such as `I64ArrayAttr` or `TypedArrayAttrBase`",
            };
            self.error(Diagnostic::new(Code::MisplacedConstraint, entry.span, message).help(help));
            return None;
        };
        if arity_of(each) != Arity::Single {
            let (outer, inner) = (spoken_name(record), spoken_name(each));
            let message = format!("{} is both `{outer}` and `{inner}`", entry.name.described("value"));
            let help = match (arity, arity_of(each)) {
                (Arity::Variadic, Arity::Variadic) => "for a list of lists, use `VariadicOfVariadic`",
                (Arity::Optional, Arity::Optional) => "one `Optional` is enough",
                _ => "a `Variadic` may be empty, so it needs no `Optional`",
            };
            self.error(Diagnostic::new(Code::NestedArity, entry.span, message).help(help));
            return None;
        }
        let Viewed { constraint, view, .. } = self.viewed_constraint(each, Subject::Type, entry.span);
        let buildable = self.buildable(each, constraint.pred);
        let Entry { name, span, description, is_destination, .. } = *entry;
        Some(ValueGroup { name, span, description, arity, constraint, view, buildable, is_destination })
    }

    fn region(&mut self, arg: DagArg<'a>) -> Option<Region<'a>> {
        self.cpp.part = arg.name.unwrap_or("region");
        let (name, span) = (self.name(arg), self.place(arg.value.span()));
        let Some(record) = arg.value.as_def().filter(|it| it.is_a("RegionConstraint")) else {
            self.misplaced("region", "a region constraint, such as `AnyRegion`", name, arg.value);
            return None;
        };
        self.refuse_nested(record, "baseRegion", "VariadicRegion", span);
        let pred = self.predicate(record, Subject::Region, span);
        let constraint = self.pool.constraint(summary(record), pred);
        Some(Region {
            name,
            span,
            variadic: record.is_a("VariadicRegion"),
            constraint,
            body: None,
            argument_names: Vec::new(),
        })
    }

    fn successor(&mut self, arg: DagArg<'a>) -> Option<Successor<'a>> {
        let (name, span) = (self.name(arg), self.place(arg.value.span()));
        let Some(record) = arg.value.as_def().filter(|it| it.is_a("SuccessorConstraint")) else {
            self.misplaced("successor", "a successor constraint, such as `AnySuccessor`", name, arg.value);
            return None;
        };
        self.refuse_nested(record, "baseSuccessor", "VariadicSuccessor", span);
        if self.is_foreign() {
            self.omit_successor_predicate(record, name);
        } else if !matches!(self.predicate(record, Subject::Region, span), Pred::All([]) | Pred::Unknown) {
            let message = format!("{} cannot have a predicate", name.described("successor"));
            let help = "use `AnySuccessor`, and test the block in the op's verifier";
            self.error(Diagnostic::new(Code::UnreadablePredicate, span, message).help(help));
        }
        Some(Successor { name, span, variadic: record.is_a("VariadicSuccessor") })
    }

    fn refuse_nested(&mut self, record: Record<'a>, base: &str, class: &str, span: Span) {
        if record.def(base).is_some_and(|each| each.is_a(class)) {
            let error = Diagnostic::new(Code::NestedArity, span, format!("a `{class}` cannot hold another"));
            self.error(error.help(format!("one `{class}` is enough")));
        }
    }

    pub(super) fn misplaced(&mut self, role: &str, expected: &str, name: Name, found: Value<'a>) {
        let kinds = [
            (
                "DerivedAttr",
                "a derived attribute",
                "declare it as a field of the op: `DerivedAttr name = DerivedAttr<...>;`",
            ),
            ("Attr", "an attribute constraint", "an attribute belongs in `arguments`"),
            ("AttrConstraint", "a condition on an attribute", "apply it to one, as in `ConfinedAttr<I64Attr, [...]>`"),
            ("TypeList", "a list of types", "it belongs among the arguments of a `Body`"),
            ("Composite", "a composite argument", "it belongs in `arguments`, with nothing around it"),
            ("TypeConstraint", "a type constraint", "a value belongs in `arguments` or `results`"),
            ("RegionConstraint", "a region constraint", "a region belongs in `regions`"),
            ("SuccessorConstraint", "a successor constraint", "a successor belongs in `successors`"),
            ("EnumInfo", "an enum", "to store it on an op, wrap it in an `EnumAttr`"),
            ("Trait", "a trait", "a trait belongs in the op's list of traits"),
            ("Pred", "a predicate", "make a constraint of it, as in `Type<predicate, \"summary\">`"),
        ];
        let kind = found.as_def().and_then(|record| kinds.into_iter().find(|(class, ..)| record.is_a(class)));
        let message = format!("{} needs {expected}", name.described(role));
        let error = Diagnostic::new(Code::MisplacedConstraint, self.place(found.span()), message);
        self.error(match kind {
            Some((_, what, help)) => error.label(format!("this is {what}")).help(help),
            None => error.label("this is not a constraint"),
        });
    }

    fn derived_attrs(&mut self, record: Record<'a>) -> Vec<DerivedAttr<'a>> {
        let mut attrs = Vec::new();
        for field in record.fields() {
            let Some(attr) = field.value().as_def().filter(|it| it.is_a("DerivedAttr")) else { continue };
            let name = Name { text: field.name(), span: self.place(field.span()) };
            match (self.code(attr, "returnType"), self.code(attr, "body")) {
                (Some(return_type), Some(body)) => attrs.push(DerivedAttr { name, return_type, body }),
                _ => {
                    let message = format!("the derived attribute `{}` needs a Rust type and a body", name.text);
                    self.error(Diagnostic::new(Code::InvalidMember, name.span, message));
                }
            }
        }
        attrs
    }
}

/// A `VariadicOfVariadic` counts as variadic here, since its slot is not known yet.
fn arity_of(constraint: Record) -> Arity {
    match constraint.classes().find(|class| matches!(*class, "Variadic" | "Optional")) {
        Some("Variadic") => Arity::Variadic,
        Some(_) => Arity::Optional,
        None => Arity::Single,
    }
}

fn divide_into_segments(op: &mut Op) {
    let mut next_slot = op.attrs.len() as u16;
    let mut segments = |groups: &[ValueGroup], stored| {
        if op.native_trait(stored).is_some() {
            next_slot += 1;
            Segments::Stored(next_slot - 1)
        } else if groups.iter().all(|group| group.arity == Arity::Single) {
            Segments::Fixed
        } else {
            Segments::Equal
        }
    };
    let operands = segments(&op.operands, NativeTrait::AttrSizedOperandSegments);
    let results = segments(&op.results, NativeTrait::AttrSizedResultSegments);
    (op.operand_segments, op.result_segments) = (operands, results);
}

fn bare_op<'a>(item: Item<'a>, dialect: DialectId, mnemonic: Text<'a>, name: &'static str) -> Op<'a> {
    Op {
        traits_span: item.span,
        item,
        dialect,
        mnemonic,
        name,
        operands: Vec::new(),
        results: Vec::new(),
        attrs: Vec::new(),
        arguments: Vec::new(),
        derived_attrs: Vec::new(),
        regions: Vec::new(),
        successors: Vec::new(),
        operand_segments: Segments::Fixed,
        result_segments: Segments::Fixed,
        traits: Vec::new(),
        relations: Vec::new(),
        result_types: None,
        effects: None,
        members: Members::default(),
        shared: Vec::new(),
        body_builder: None,
        verifier: None,
        has_verifier: None,
        has_region_verifier: None,
        has_folder: None,
        has_canonicalizer: None,
        has_canonicalize_method: None,
        levels: Vec::new(),
    }
}
