//! `custom<Name>(...)`, in the formats of ops, types and attributes alike.

use std::ops::Range;

use super::Report;
use super::layout::refuse_anchors;
use super::syntax::{Node, NodeKind};
use crate::base::diagnostic::Code;
use crate::base::leak::{leak, leak_slice, leak_str};
use crate::model::{DirectiveOwner, Hook, Hooks, Op, View};
use crate::schema::{Argument, Arity, BuiltIn, Composite, Directive, Field, IndexList, Select};

/// What the names in a format stand for.
pub(super) trait Scope<'a> {
    /// What `node` names as an argument of a `custom` directive. Reports it if it names nothing.
    fn field(&mut self, node: &Node<'a>, report: &mut Report<'a, '_>) -> Option<Field>;

    /// Records that the format spells `field` at `range`, and reports a field that is spelled twice.
    fn bind(&mut self, field: Field, range: &Range<usize>, report: &mut Report<'a, '_>);

    fn is_bound(&self, field: Field) -> bool;

    /// The composite argument that `node` names.
    fn composite(&self, _: &Node) -> Option<&'static Composite> {
        None
    }
}

pub(super) fn arguments<'a>(
    scope: &mut impl Scope<'a>,
    nodes: &[Node<'a>],
    report: &mut Report<'a, '_>,
) -> Vec<Argument> {
    refuse_anchors(nodes, report);
    // Each `ref` is resolved first, so that it cannot name a field that this same directive reads.
    let inputs: Vec<_> = nodes.iter().map(|node| input(scope, node, report)).collect();
    let mut arguments = Vec::new();
    for (node, input) in nodes.iter().zip(inputs) {
        let node = unqualified(node);
        let fields = match (&node.kind, scope.composite(node)) {
            (NodeKind::Code(_) | NodeKind::Directive("ref", _), _) => Vec::new(),
            (_, Some(composite)) => vec![Field::Operands(Select::One(composite.operands)), Field::Attr(composite.slot)],
            _ => Vec::from_iter(scope.field(node, report)),
        };
        fields.iter().for_each(|&field| scope.bind(field, &node.range, report));
        arguments.extend(fields.into_iter().map(Argument::Bound).chain(input));
    }
    arguments
}

/// A directive decides on prefixes itself, so `qualified` around an argument says nothing.
fn unqualified<'n, 'a>(node: &'n Node<'a>) -> &'n Node<'a> {
    match &node.kind {
        NodeKind::Directive("qualified", inner) if let [inner] = &inner[..] => inner,
        _ => node,
    }
}

fn input<'a>(scope: &mut impl Scope<'a>, node: &Node<'a>, report: &mut Report<'a, '_>) -> Option<Argument> {
    match &node.kind {
        NodeKind::Code(code) => Some(Argument::Code(leak_str(code))),
        NodeKind::Directive("ref", arguments) => {
            refuse_anchors(arguments, report);
            let argument = report.only_argument(node, arguments)?;
            let field = scope.field(unqualified(argument), report)?;
            if !scope.is_bound(field) {
                report.misplaced(node, "refers to something that has not been read yet", "move the directive after it");
            }
            Some(Argument::Ref(field))
        }
        _ => None,
    }
}

/// Lowers a directive whose arguments are known, and gives it a hook if it needs one.
pub(super) fn lower<'a>(
    node: &Node<'a>,
    arguments: Vec<Argument>,
    built_in: Option<BuiltIn>,
    owner: DirectiveOwner,
    hooks: &mut Hooks<'a>,
    report: &mut Report<'a, '_>,
) -> &'static Directive {
    let (name, nodes) =
        if let NodeKind::Custom(name, nodes) = &node.kind { (*name, &nodes[..]) } else { ("", &[][..]) };
    let (name, arguments) = (leak_str(name), leak_slice(arguments));
    let is_native = built_in.is_none() || arguments.len() == 2;
    for node in nodes.iter().filter(|_| is_native) {
        if let NodeKind::Code(code) = &node.kind
            && let Err(error) = syn::parse_str::<syn::Expr>(code)
        {
            let message = format!("this argument of `custom<{name}>` is not a Rust expression: {error}");
            report.error(report.at(Code::FormatSyntax, &node.range, message));
        }
    }
    let hook = is_native.then(|| hooks.add(Hook::Directive { owner, name, arguments }));
    leak(Directive { name, arguments, hook, built_in })
}

/// Recognises the directives of MLIR's library. A native spec gets only the plain index list, which leaves the other
/// names free for its author's functions.
pub(super) fn built_in(op: &Op, name: &str, arguments: &[Argument], is_foreign: bool) -> Option<BuiltIn> {
    match (name, arguments) {
        ("DelimitedIndexList", [_, _, _]) if !is_foreign => {
            index_list(op, arguments).filter(|list| list.scalable.is_none()).map(BuiltIn::IndexList)
        }
        ("DynamicIndexList", _) => {
            index_list(op, arguments).filter(|list| is_foreign || list.scalable.is_none()).map(BuiltIn::IndexList)
        }
        ("DimensionList", &[Argument::Bound(Field::Attr(slot))])
            if is_foreign && holds(op, slot, "DenseI64ArrayAttr") =>
        {
            Some(BuiltIn::Dimensions(slot))
        }
        _ => None,
    }
}

pub(super) fn holds(op: &Op, slot: u16, class: &'static str) -> bool {
    op.attrs[usize::from(slot)].view == View::Builtin(class)
}

/// `($values, $integers)`, and MLIR's ways to ask for scalable entries and for other brackets.
fn index_list(op: &Op, arguments: &[Argument]) -> Option<IndexList> {
    let [Argument::Bound(Field::Operands(Select::One(operands))), Argument::Bound(Field::Attr(slot)), ref options @ ..] =
        *arguments
    else {
        return None;
    };
    let (scalable, options) = match *options {
        [Argument::Bound(Field::Attr(flags)), ref rest @ ..] if holds(op, flags, "DenseBoolArrayAttr") => {
            (Some(flags), rest)
        }
        _ => (None, options),
    };
    let parenthesized = match options {
        [] => false,
        [Argument::Code(delimiter)] | [Argument::Code("{}"), Argument::Code(delimiter)] => {
            match delimiter.rsplit_once("Delimiter::")?.1 {
                "Paren" => true,
                "Square" => false,
                _ => return None,
            }
        }
        _ => return None,
    };
    let fits = op.operands[usize::from(operands)].arity == Arity::Variadic && holds(op, slot, "DenseI64ArrayAttr");
    fits.then_some(IndexList { operands, slot, scalable, parenthesized })
}
