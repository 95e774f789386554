//! Traits and interfaces that find what they need among an op's parts.

use super::Checker;
use super::solver::Formula;
use super::traits::{can_be, name_in_message};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::model::{Attr, Op, Trait, TraitKind, method_rust_name};
use crate::schema::{Arity, AttrKind, NativeTrait, Pred, TypeKind};

pub(super) fn check_op(checker: &mut Checker, op: &Op) {
    constants_have_a_value(checker, op);
    symbols_have_a_name(checker, op);
    functions_have_a_signature(checker, op);
    calls_have_a_callee(checker, op);
    views_have_a_source(checker, op);
    destinations_are_declared(checker, op);
    inferred_types_have_a_source(checker, op);
}

fn unfit(op: &Op, it: &Trait, need: &str) -> Diagnostic {
    Diagnostic::new(
        Code::UnfitTrait,
        it.span,
        format!("{} does not fit `{}`: it needs {need}", name_in_message(it), op.name),
    )
}

fn attr_named<'o, 'a>(op: &'o Op<'a>, name: &str) -> Option<&'o Attr<'a>> {
    op.attrs.iter().find(|attr| attr.name.text == name)
}

/// The op's interface of this name, if the op leaves `method` to the interface's default.
fn left_to_default<'o, 'a>(op: &'o Op<'a>, interface: &str, method: &str) -> Option<&'o Trait<'a>> {
    op.trait_named(interface).filter(|it| !op.may_override(it, &method_rust_name(method)))
}

fn or_override(help: &str, interface: &str, method: &str) -> String {
    format!("{help}, or list `DeclareOpInterfaceMethods<{interface}, [\"{method}\"]>`")
}

/// A `ConstantLike` op must say what its value is, since passes merge equal constants and compute with them.
fn constants_have_a_value(checker: &mut Checker, op: &Op) {
    let Some(it) = op.native_trait(NativeTrait::ConstantLike).filter(|_| op.has_folder.is_none()) else { return };
    let error = unfit(op, it, "`hasFolder` to give its value").help("add `let hasFolder = 1;`");
    let error = match (&op.attrs[..], &op.regions[..], &op.results[..]) {
        ([], ..) => unfit(op, it, "an attribute or `hasFolder` to give its value").help("add one of them"),
        ([_, second, ..], ..) => error.related(second.span, "with a second attribute, neither is the value"),
        (_, [region, ..], _) => error.related(region.span, "with a region, the attribute is not the value"),
        ([attr], _, [result]) if !Formula::can_be_value(attr.constraint.pred, result.constraint.pred) => error
            .related(attr.span, format!("this is: {}", attr.constraint.summary.trim()))
            .related(result.span, "it cannot be a value of this type"),
        _ => return,
    };
    checker.report(error);
}

/// A symbol needs a string attribute `sym_name`, by which symbol tables find it.
fn symbols_have_a_name(checker: &mut Checker, op: &Op) {
    let Some(symbol) = op.native_trait(NativeTrait::Symbol) else { return };
    match (attr_named(op, "sym_name"), op.results.iter().find(|result| result.arity == Arity::Single)) {
        (None, _) => {
            let error = unfit(op, symbol, "an attribute named `sym_name`");
            checker.report(match op.attrs.iter().find(|attr| attr.is_symbol_name) {
                Some(attr) => error.related(attr.name.span, "perhaps this was meant").help("rename it to `$sym_name`"),
                None => error.help("add `SymbolNameAttr:$sym_name` to its arguments"),
            });
        }
        // An op that may go without a name is no symbol then, and so may have results.
        (Some(name), Some(result)) if !name.optional => {
            let error = unfit(op, symbol, "an op without results");
            let error = error.related(result.span, format!("{} is declared here", result.name.described("result")));
            checker.report(error.help("refer to the symbol by its name, with an op that gives its value"));
        }
        _ => {}
    }
    let of_symbols = op.attrs.iter().filter(|attr| matches!(attr.name.text, "sym_name" | "sym_visibility"));
    for attr in of_symbols.filter(|attr| !can_be(attr.constraint.pred, AttrKind::String)) {
        let message = format!("the `{}` of a `Symbol` must be a string", attr.name.text);
        let error = Diagnostic::new(Code::UnfitTrait, attr.span, message).related(symbol.span, "the op is a symbol");
        checker.report(error.help("use `SymbolNameAttr` or `StrAttr`"));
    }
}

/// A function must say what its signature is, or it would be taken to have no arguments and no results.
fn functions_have_a_signature(checker: &mut Checker, op: &Op) {
    let Some(function) = op.trait_named("FunctionOpInterface") else { return };
    let holds_a_signature = |attr: &Attr| {
        let signature = Formula::of_attr(&Pred::HeldType(&Pred::Type(TypeKind::Function)));
        !attr.optional && (Formula::of_attr(attr.constraint.pred) & signature).is_satisfiable()
    };
    if !op.may_override(function, "signature") && !attr_named(op, "function_type").is_some_and(holds_a_signature) {
        let help = or_override("add `TypeAttrOf<FunctionType>:$function_type`", function.name, "getSignature");
        checker.report(unfit(op, function, "a function type in an attribute named `function_type`").help(help));
    }
    let of_lists = ["arg_attrs", "res_attrs"].into_iter().filter_map(|name| attr_named(op, name));
    for attr in of_lists.filter(|attr| !can_be(attr.constraint.pred, AttrKind::Array)) {
        let error = unfit(op, function, &format!("an array of dictionaries in `{}`", attr.name.text));
        checker.report(error.related(attr.span, "this is no array").help("use `OptionalAttr<DictArrayAttr>`"));
    }
}

/// A call must say what it calls, or its first argument would be taken for the callee.
fn calls_have_a_callee(checker: &mut Checker, op: &Op) {
    let Some(call) = left_to_default(op, "CallOpInterface", "getCallableForCallee") else { return };
    let is_symbol = |attr: &&Attr| {
        !(Formula::of_attr(attr.constraint.pred) & !Formula::of_attr(&Pred::Attr(AttrKind::SymbolRef))).is_satisfiable()
    };
    let operand = op.operands.iter().position(|operand| operand.name.text == "callee");
    let doubt = match (attr_named(op, "callee"), operand) {
        (Some(attr), _) if can_be(attr.constraint.pred, AttrKind::SymbolRef) => return,
        (Some(attr), _) => Some((attr.span, "this is no symbol")),
        (None, Some(0)) => return,
        (None, Some(position)) => Some((op.operands[position].span, "this is not the first operand")),
        (None, None) => match op.attrs.iter().find(is_symbol) {
            Some(attr) => Some((attr.name.span, "perhaps this was meant")),
            None if op.operands.is_empty() => None,
            None => return,
        },
    };
    let error = unfit(op, call, "a symbol in an attribute named `callee`, or what it calls as its first operand");
    let error = doubt.into_iter().fold(error, |error, (span, label)| error.related(span, label));
    checker.report(error.help(or_override("add `FlatSymbolRefAttr:$callee`", call.name, "getCallableForCallee")));
}

/// A view must say what it views, or it would be taken not to alias that.
fn views_have_a_source(checker: &mut Checker, op: &Op) {
    let Some(view) = left_to_default(op, "ViewLikeOpInterface", "getViewSource") else { return };
    let numbers = Pred::Any(&[Pred::Type(TypeKind::Integer), Pred::Type(TypeKind::Index), Pred::Type(TypeKind::Float)]);
    let can_be_memory = |pred| (Formula::of(pred) & !Formula::of(&numbers)).is_satisfiable();
    if !op.operands.first().is_some_and(|it| it.arity == Arity::Single && can_be_memory(it.constraint.pred)) {
        let help = or_override("put that operand first", view.name, "getViewSource");
        checker.report(unfit(op, view, "the value that it views as its first operand").help(help));
    }
}

/// A destination-style op must declare its destinations, since passes assume that every other operand is only read.
fn destinations_are_declared(checker: &mut Checker, op: &Op) {
    let is_destination = |position: &usize| op.operands[*position].is_destination;
    let declared: Vec<usize> = (0..op.operands.len()).filter(is_destination).collect();
    let names_the_method = |it: &Trait| matches!(&it.kind, TraitKind::Interface(used) if used.overrides.iter().any(|it| method_rust_name(it.text) == "init_positions"));
    let error = match (op.trait_named("DestinationStyleOpInterface"), &declared[..]) {
        (None, &[first, ..]) => {
            let message =
                format!("`Destination` needs `DestinationStyleOpInterface`, which `{}` does not have", op.name);
            Diagnostic::new(Code::MissingTrait, op.operands[first].span, message).help("add it to the op's traits")
        }
        (Some(it), [])
            if !op.operands.is_empty()
                && !op.has_method("init_positions")
                && !op.traits.iter().any(names_the_method) =>
        {
            let help = or_override("mark each as in `Destination<AnyRankedTensor>:$dest`", it.name, "getInitPositions");
            unfit(op, it, "to know which operands are destinations").help(help)
        }
        (Some(it), &[first, .., last]) if last - first >= declared.len() => {
            unfit(op, it, "its destinations next to each other")
                .related(op.operands[first].span, "this is the first")
                .related(op.operands[last].span, "this is the last")
        }
        _ => return,
    };
    checker.report(error);
}

/// An op that infers its result types needs a source for each, or inference would fail and no op would verify.
fn inferred_types_have_a_source(checker: &mut Checker, op: &Op) {
    if let (Some(it), None) = (left_to_default(op, "InferTypeOpInterface", "inferReturnTypes"), &op.result_types) {
        let help = or_override("add a trait such as `AllTypesMatch`", it.name, "inferReturnTypes");
        checker.report(unfit(op, it, "something that gives the type of each result").help(help));
    }
}
