//! The `custom` directives that a native spec has without any Rust, and the syntax of composite arguments.

use std::ops::Range;

use super::Report;
use super::directive::{self, Scope, holds};
use super::layout::{Sequence, refuse_anchors};
use super::op_elements::{Lowerer, Place};
use super::outline::{Ending, Outline, Reason};
use super::syntax::{Node, NodeKind, is_keyword};
use super::tokens::Tokens;
use crate::base::diagnostic::Code;
use crate::base::leak::{leak, leak_slice, leak_str};
use crate::literal;
use crate::model::{AttrRepr, Scalar};
use crate::schema::Argument::{Bound, Code as Text};
use crate::schema::{
    Argument, Arity, BodySyntax, BuiltIn, Composite, CompositeKind, Directive, Element, Field, First, IndexList, Pred,
    Select, TypeList,
};

/// Each directive, with the arguments that it takes.
const USAGE: &[(&str, &str)] = &[
    (
        "AppliedOp",
        "a region that a `custom<PairedRegion>` writes later, and in quotes a keyword and the name of a trait",
    ),
    ("AsSymbol", "a string attribute"),
    ("Assignments", "a group of a region's arguments, and an operand"),
    ("BareEntries", "an array of the attributes of one `AttrDef`"),
    ("ColonRanges", "three `DenseI64ArrayAttr`s that are always there"),
    ("DimensionLabels", "parameters, in the format of a type or attribute"),
    ("Either", "a `BoolAttr` that is always there, and two different keywords in quotes"),
    ("Function", "`attr-dict` and the region of an op with `FunctionOpInterface`"),
    ("IntegerRows", "an attribute of dense elements, and its number of columns in quotes"),
    ("KeyedPairs", "a variadic operand, a keyword in quotes and another variadic operand"),
    ("LowerBound", "an `AppliedMap`, or its operands and its map"),
    ("NumberedWord", "letters in quotes and a required integer attribute, by turns, all of one type"),
    ("OrDefault", "a required attribute or the `type(...)` of one value, and its default as MLIR text in quotes"),
    ("PairedRegion", "one region, and a keyword in quotes"),
    ("ParenTypes", "the `type(...)` of a variadic operand or result"),
    ("ResultTypes", "the `type(...)` of a variadic operand or result"),
    ("SameOrFunctionType", "the `type(...)` of operands that have been read, and last that of a result"),
    ("Subscripts", "an `AppliedMap`, or its operands and its map"),
    ("TypedValue", "an attribute that is always there, and the `type(...)` of one value"),
    ("UpperBound", "an `AppliedMap`, or its operands and its map"),
    ("WithArgumentsOf", "a region, and an earlier one whose arguments the format has named"),
    ("WithLocation", "a group of a region's arguments"),
    ("WithTerminator", "one region"),
];

/// Whether a native spec has a directive of this name without any Rust.
pub(crate) fn is_built_in(name: &str) -> bool {
    USAGE.iter().any(|it| it.0 == name)
}

impl<'a> Lowerer<'a, '_, '_> {
    pub(super) fn built_in(
        &mut self,
        node: &Node<'a>,
        name: &str,
        nodes: &[Node<'a>],
        place: &Place,
    ) -> Option<(Element, Outline)> {
        self.partial = true;
        let lowered = match name {
            "OrDefault" | "WithArgumentsOf" | "WithLocation" | "WithTerminator" => {
                self.wrapper(node, name, nodes, place)
            }
            "AsSymbol" | "BareEntries" | "IntegerRows" => self.styled(node, name, nodes, place),
            _ => {
                let arguments = directive::arguments(&mut self.fields, nodes, self.report);
                if let (
                    "Assignments",
                    &[Bound(Field::Arguments(region, group)), Bound(Field::Operands(Select::One(from)))],
                ) = (name, &arguments[..])
                    && matches!(
                        self.fields.op.regions[usize::from(region)].arguments()[usize::from(group)].types,
                        TypeList::Any
                    )
                {
                    self.fields.assigned.push((region, from));
                }
                self.recognise(name, &arguments).map(|built_in| element(name, arguments, built_in, &node.range))
            }
        };
        if lowered.is_none() {
            self.misused(node, name);
        }
        lowered
    }

    pub(super) fn misused(&mut self, node: &Node, name: &str) {
        if !std::mem::replace(&mut self.fields.misspelled, true) {
            let usage = USAGE.iter().find(|it| it.0 == name).map_or("", |it| it.1);
            let error = self.report.at(Code::BuiltInDirective, &node.range, format!("`custom<{name}>` takes {usage}"));
            self.report.error(error.note("it is built in, so a directive of your own needs another name"));
        }
    }

    fn recognise(&self, name: &str, arguments: &[Argument]) -> Option<BuiltIn> {
        let (fields, op) = (&self.fields, self.fields.op);
        let is_types = |field| matches!(field, Field::OperandTypes(_) | Field::ResultTypes(_));
        let has_arity = |field, arity| fields.groups(field).iter().all(|group| group.arity == arity);
        let is_flat = |field| !fields.groups(field).iter().any(|it| matches!(it.arity, Arity::VariadicOfVariadic(_)));
        let is_required = |slot: u16| !op.attrs[usize::from(slot)].optional;
        Some(match (name, arguments) {
            ("Assignments", &[Bound(Field::Arguments(..)), Bound(operands @ Field::Operands(Select::One(_)))])
                if is_flat(operands) =>
            {
                BuiltIn::Assignments
            }
            ("ResultTypes" | "ParenTypes", &[Bound(types)])
                if is_types(types) && fields.is_list(types) && is_flat(types) =>
            {
                BuiltIn::ResultTypes(name == "ParenTypes")
            }
            (
                "Subscripts" | "LowerBound" | "UpperBound",
                &[Bound(operands @ Field::Operands(Select::One(_))), Bound(Field::Attr(map))],
            ) if has_arity(operands, Arity::Variadic) && holds(op, map, "AffineMapAttr") => match name {
                "Subscripts" => BuiltIn::Subscripts,
                _ => BuiltIn::Bound(if name == "LowerBound" { "max" } else { "min" }),
            },
            ("Either", &[Bound(Field::Attr(slot)), Text(yes), Text(no)])
                if holds(op, slot, "BoolAttr")
                    && is_required(slot)
                    && is_keyword(yes)
                    && is_keyword(no)
                    && yes != no =>
            {
                BuiltIn::Either
            }
            ("TypedValue", &[Bound(Field::Attr(slot)), Bound(ty)])
                if is_required(slot) && is_types(ty) && !fields.may_be_empty(ty) && !fields.is_list(ty) =>
            {
                BuiltIn::TypedValue
            }
            ("SameOrFunctionType", [operands @ .., Bound(result @ Field::ResultTypes(_))]) if is_flat(*result) => {
                let fits = |position: usize| match operands[..=position] {
                    [.., Bound(types @ Field::OperandTypes(select))] => {
                        is_flat(types) && fields.is_bound(Field::Operands(select))
                    }
                    [.., Bound(types), Text("own")] => has_arity(types, Arity::Single) && !fields.is_list(types),
                    [.., Bound(_), Text("members" | "real")] => true,
                    _ => false,
                };
                (0..operands.len()).all(fits).then_some(BuiltIn::SameOrFunctionType)?
            }
            ("ColonRanges", [_, _, _])
                if arguments.iter().all(
                    |it| matches!(*it, Bound(Field::Attr(slot)) if is_required(slot) && holds(op, slot, "DenseI64ArrayAttr")),
                ) =>
            {
                BuiltIn::ColonRanges
            }
            ("KeyedPairs", &[Bound(first @ Field::Operands(Select::One(_))), Text(key), Bound(second @ Field::Operands(Select::One(_)))])
                if has_arity(first, Arity::Variadic) && has_arity(second, Arity::Variadic) && is_keyword(key) =>
            {
                BuiltIn::KeyedPairs
            }
            ("NumberedWord", _) => {
                let mut types = arguments.chunks(2).map(|pair| match *pair {
                    [Text(letters), Bound(Field::Attr(slot))]
                        if is_keyword(letters) && letters.bytes().all(|it| it.is_ascii_alphabetic() || it == b'_') && is_required(slot) =>
                    {
                        match op.attrs[usize::from(slot)].repr {
                            AttrRepr::Scalar(Scalar::Int { .. }, ty) => Some(ty),
                            _ => None,
                        }
                    }
                    _ => None,
                });
                let ty = types.next()??;
                types.all(|it| it == Some(ty)).then_some(BuiltIn::NumberedWord(ty))?
            }
            _ => return None,
        })
    }

    /// A directive that only changes how its first argument is written.
    fn wrapper(
        &mut self,
        node: &Node<'a>,
        name: &str,
        nodes: &[Node<'a>],
        place: &Place,
    ) -> Option<(Element, Outline)> {
        refuse_anchors(nodes, self.report);
        let (inner, options) = nodes.split_first()?;
        let (element, outline) = match &inner.kind {
            NodeKind::Custom(name @ "WithArgumentsOf", nodes) => self.wrapper(inner, name, nodes, place)?,
            _ => self.field(inner, false, place)?,
        };
        let field = self.fields.bound.last()?.0;
        let element = match (name, element, options) {
            ("WithLocation", Element::Arguments(region, group, _), []) => Element::Arguments(region, group, true),
            ("WithTerminator", Element::Body(&syntax), []) => {
                Element::Body(leak(BodySyntax { keeps_terminator: true, ..syntax }))
            }
            ("WithTerminator", Element::Regions(select), []) if !self.fields.is_list(field) => {
                self.region(inner, select, true)
            }
            ("WithArgumentsOf", Element::Regions(Select::One(region)), [earlier]) if !self.fields.is_list(field) => {
                let earlier @ Field::Regions(select) = self.peek_field(earlier)? else { return None };
                (self.fields.is_bound(earlier) && self.fields.names_arguments_of(select)).then_some(())?;
                let Element::Body(&syntax) = self.region(inner, select, false) else { return None };
                Element::Body(leak(BodySyntax { region, ..syntax }))
            }
            ("OrDefault", Element::Attr(_) | Element::Types(..) | Element::StrippedType(..), [option])
                if !self.fields.may_be_absent(field) && !self.fields.is_list(field) =>
            {
                let NodeKind::Code(text) = &option.kind else { return None };
                let is_attr = matches!(field, Field::Attr(_));
                if let Some(mistake) =
                    if is_attr { literal::parse_attr(text).err() } else { literal::parse_type(text).err() }
                {
                    let message =
                        format!("the default `{text}` is not {}", if is_attr { "an attribute" } else { "a type" });
                    self.report
                        .error(self.report.at(Code::InvalidMlirText, &option.range, message).label(mistake.message));
                }
                if !place.nested {
                    self.report.misplaced(
                        node,
                        "is always written, so its default is never used",
                        "put it in an optional group",
                    );
                }
                self.fields.defaults.push((field, leak_str(text)));
                element
            }
            _ => return None,
        };
        Some((element, outline))
    }

    /// `custom<Function>`, which prints its own leading space and the attributes that `FunctionOpInterface` names.
    pub(super) fn function(&mut self, node: &Node<'a>, nodes: &[Node<'a>], out: &mut Sequence) {
        let (op, arguments) = (self.fields.op, directive::arguments(&mut self.fields, nodes, self.report));
        if !matches!(arguments[..], [Bound(Field::AttrDict), Bound(Field::Regions(Select::One(0)))])
            || op.trait_named("FunctionOpInterface").is_none()
            || op.part_named("function_type").is_none()
        {
            return self.misused(node, "Function");
        }
        let (element, outline) = element("Function", arguments, BuiltIn::Function, &node.range);
        out.push(element, outline, self.report);
    }

    /// A composite argument that stands alone.
    pub(super) fn composite(&mut self, node: &Node<'a>, composite: &Composite) -> (Element, Outline) {
        self.partial = true;
        let Composite { operands, slot, .. } = *composite;
        let arguments = [Field::Operands(Select::One(operands)), Field::Attr(slot)];
        arguments.iter().for_each(|&field| self.fields.bind(field, &node.range, self.report));
        let built_in = match composite.kind {
            CompositeKind::MixedList => {
                BuiltIn::IndexList(IndexList { operands, slot, scalable: None, parenthesized: false })
            }
            _ => BuiltIn::Applied,
        };
        element(composite.name, arguments.map(Bound).into(), built_in, &node.range)
    }
}

pub(super) fn element(
    name: &str,
    arguments: Vec<Argument>,
    built_in: BuiltIn,
    range: &Range<usize>,
) -> (Element, Outline) {
    let (name, arguments) = (leak_str(name), leak_slice(arguments));
    let directive = leak(Directive { name, arguments, hook: None, built_in: Some(built_in) });
    (Element::Custom(directive), outline(built_in, arguments, range))
}

/// What the text of a built-in directive looks like from outside.
pub(super) fn outline(built_in: BuiltIn, arguments: &[Argument], range: &Range<usize>) -> Outline {
    let closed =
        |classes, literals: &[&'static str], ending| Outline::closed(Tokens::new(classes, literals), ending, range);
    let with_symbols = |outline: Outline| outline.consuming(Tokens::literal("["), Reason::Continued, range);
    match built_in {
        BuiltIn::Dimensions(_) => closed(First::NUMBER, &["?", "["], Ending::WORD),
        BuiltIn::IndexList(IndexList { parenthesized: true, .. }) | BuiltIn::Assignments => {
            closed(0, &["("], Ending::CLOSED)
        }
        BuiltIn::IndexList(_) | BuiltIn::Subscripts | BuiltIn::ColonRanges | BuiltIn::DimensionLabels => {
            closed(0, &["["], Ending::CLOSED)
        }
        BuiltIn::KeyedPairs => closed(0, &["("], Ending::CLOSED).list(range).optional(Tokens::literal("("), range),
        // No set of tokens says how such a word begins.
        BuiltIn::NumberedWord(_) => closed(First::UNKNOWN, &[], Ending::WORD),
        BuiltIn::AppliedOp | BuiltIn::PairedRegion(_) => {
            let keyword = if let [_, Text(keyword), ..] = *arguments { keyword } else { "" };
            match built_in {
                BuiltIn::AppliedOp => {
                    closed(0, &[keyword], Ending::WORD).spaced().optional(Tokens::literal(keyword), range)
                }
                BuiltIn::PairedRegion(None) => closed(0, &[keyword], Ending::CLOSED).spaced(),
                _ => closed(0, &[keyword], Ending::CLOSED).spaced().or(Outline::empty()),
            }
        }
        BuiltIn::ResultTypes(_) | BuiltIn::SameOrFunctionType => {
            Outline::closed(Tokens::any_type(), Ending::DIALECT, range)
        }
        BuiltIn::Applied => with_symbols(closed(First::HASH, &["affine_map", "affine_set"], Ending::CLOSED)),
        BuiltIn::Bound(keyword) => with_symbols(closed(
            First::VALUE | First::NUMBER | First::HASH,
            &["-", "affine_map", keyword],
            Ending::NAME,
        )),
        BuiltIn::Function => closed(First::SYMBOL, &["public", "private", "nested"], Ending::CLOSED).spaced(),
        BuiltIn::Either => {
            let keywords = arguments.iter().filter_map(|it| if let Text(keyword) = *it { Some(keyword) } else { None });
            closed(0, &Vec::from_iter(keywords), Ending::WORD)
        }
        BuiltIn::TypedValue => {
            let first = Tokens::of_attr(&Pred::AttrType(&Pred::All(&[])));
            Outline::closed(first, Ending::DIALECT, range).consuming(Tokens::literal(":"), Reason::Typed, range)
        }
    }
}

/// `custom<Function>` prints every attribute, so any other element would repeat one.
pub(super) fn check_function_is_alone(nodes: &[Node], elements: &[Element], report: &mut Report) {
    let is_function = |it: &Element| matches!(it, Element::Custom(Directive { built_in: Some(BuiltIn::Function), .. }));
    let has_function = super::op::contains(elements, &is_function);
    if let Some(other) = nodes.iter().find(|node| has_function && !matches!(node.kind, NodeKind::Custom("Function", _)))
    {
        report.misplaced(other, "cannot stand beside `custom<Function>`", "that directive is a whole format");
    }
}
