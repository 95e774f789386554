//! Counts how far the ops of each dialect get by declaration alone.

use std::collections::HashMap;

use super::markdown::{code, row};
use crate::lower::Checked;
use crate::model::{Hook, InterfaceUse, Method, Model, Op, OpId, TraitKind};
use crate::schema::{self, Arity, OpPred, Pred, Rule, Safety, Syntax, Transform};

/// A Markdown table with a row for each dialect that the spec declares.
pub(crate) fn stats(Checked { model, lowered }: Checked) -> String {
    let schemas: HashMap<OpId, &schema::Op> = model.own_ops().map(|(id, _)| id).zip(lowered.spec.ops).collect();
    let mut dialects: Vec<_> = model.own_dialects().collect();
    dialects.sort_by_key(|(_, dialect)| dialect.name.text);
    let mut table = row(&["Dialect", "Ops", "No Rust at all", "No Rust to parse or print", "No Rust to verify"]);
    table += &row(&["---", "--:", "--:", "--:", "--:"]);
    let mut add_row = |name: &str, ops: Vec<OpId>| {
        let without = |needs: &dyn Fn(OpId) -> bool| ops.iter().filter(|&&id| !needs(id)).count().to_string();
        let syntax = |id| has_rust_syntax(schemas[&id]);
        let checks = |id| has_rust_checks(&model[id]) || has_checks_in_impls(model, id);
        let any = |id| syntax(id) || checks(id) || has_other_rust(model, &model[id]);
        table += &row(&[name, &ops.len().to_string(), &without(&any), &without(&syntax), &without(&checks)]);
    };
    let ops = || model.own_ops().map(|(id, _)| id);
    for (id, dialect) in &dialects {
        add_row(&code(dialect.name.text), ops().filter(|&op| model[op].dialect == *id).collect());
    }
    if dialects.len() != 1 {
        add_row("All", ops().collect());
    }
    table
}

fn has_rust_syntax(op: &schema::Op) -> bool {
    match op.syntax {
        Syntax::Format(format) => !format.hooks.is_empty(),
        other => matches!(other, Syntax::Custom(_)),
    }
}

fn has_rust_checks(op: &Op) -> bool {
    let parts = op.parts().map(|part| op.constraint(part).0);
    let mut constraints = parts.chain(op.regions.iter().map(|region| region.constraint));
    op.verifier.is_some()
        || op.has_verifier.or(op.has_region_verifier).is_some()
        || constraints.any(|constraint| calls_rust(constraint.pred))
        || op.traits.iter().any(|listed| match listed.kind {
            TraitKind::Rule(rule) if let Some(pred) = rule.relation() => op_pred_calls_rust(pred),
            TraitKind::Rule(Rule::Verify(_)) => true,
            _ => false,
        })
}

/// Whether an interface has a verifier that a loaded spec would go without, since the op implements it in Rust.
fn has_checks_in_impls(model: &Model, id: OpId) -> bool {
    let op = &model[id];
    let gives_an_index =
        matches!(&op.results[..], [only] if only.arity == Arity::Single && *only.constraint.pred == Pred::Is("index"));
    op.traits.iter().any(|listed| match &listed.kind {
        // That is all that its verifier asks.
        TraitKind::Interface(_) if listed.name == "ShapedDimOpInterface" && gives_an_index => false,
        TraitKind::Interface(used) => {
            (model[used.interface].verify.is_some() || listed.name == "SymbolUserOpInterface")
                && model.default_interface(&Hook::OpInterface(id, used.interface)).is_none()
        }
        TraitKind::Rule(_) => false,
    })
}

/// Folders, patterns, builders, methods and impls of interfaces, whether the op or its class has them.
fn has_other_rust(model: &Model, op: &Op) -> bool {
    let members = &op.members;
    op.has_folder.or(op.has_canonicalizer).or(op.has_canonicalize_method).or(members.skip_default_builders).is_some()
        || members.extra_declarations.or(members.extra_definitions).is_some()
        || !members.builders.is_empty()
        || !op.derived_attrs.is_empty()
        || !op.shared.is_empty()
        || op
            .traits
            .iter()
            .any(|it| matches!(it.kind, TraitKind::Rule(Rule::Speculates(_, it)) if safety_calls_rust(it)))
        || op.traits.iter().any(|it| matches!(&it.kind, TraitKind::Interface(used) if asks_for_rust(model, op, used)))
}

/// Whether the interface has a method that neither a default nor an accessor of the op supplies.
fn asks_for_rust(model: &Model, op: &Op, used: &InterfaceUse) -> bool {
    let parts = op.parts().map(|part| op.part_name(part)).chain(op.regions.iter().map(|region| region.name));
    let accessors: Vec<String> = parts.map(|name| heck::AsSnakeCase(name.text).to_string()).collect();
    let mut required = model[used.interface].methods.iter().filter(|method| method.body.or(method.default).is_none());
    let is_missing =
        |method: &Method| method.declared_by(&op.traits).is_none() && !accessors.contains(&method.rust_name());
    used.declares_methods || (!op.declares(&model[used.interface].item.rust_name) && required.any(is_missing))
}

fn calls_rust(pred: &Pred) -> bool {
    matches!(pred, Pred::Hook(_)) || pred.children().iter().any(calls_rust)
}

fn safety_calls_rust(safety: &Safety) -> bool {
    match safety {
        Safety::All(each) | Safety::Any(each) => each.iter().any(safety_calls_rust),
        Safety::Holds(pred) => op_pred_calls_rust(pred),
        Safety::Constant(_, pred) => calls_rust(pred),
        _ => false,
    }
}

fn op_pred_calls_rust(pred: &OpPred) -> bool {
    match pred {
        OpPred::Hook(_) => true,
        OpPred::All(preds) | OpPred::Any(preds) => preds.iter().any(op_pred_calls_rust),
        OpPred::Not(inner) => op_pred_calls_rust(inner),
        OpPred::TypeOf(_, inner) | OpPred::AttrIs(_, inner) => calls_rust(inner),
        OpPred::Derived(.., transforms) => transforms.iter().any(|transform| matches!(transform, Transform::Hook(_))),
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use crate::driver::pipeline::testing::checked;

    #[test]
    fn each_kind_of_rust_counts_where_it_belongs() {
        let spec = r#"
            def Costed : OpInterface<"Costed"> { let methods = [InterfaceMethod<"", "i64", "getCost">]; }
            def A : Op<D, "plain", [Pure]>;
            def B : Op<D, "priced", [Costed]> { let arguments = (ins I64Attr:$cost); }
            def C : Op<D, "guessed", [Costed]>;
            def E : Op<D, "folded"> { let hasFolder = 1; }
            def F : Op<D, "picky"> { let arguments = (ins TensorOf<[Type<RustPred<"f">, "odd">]>:$x); }
            def G : Op<D, "checked"> { let hasVerifier = 1; }
            include "opsmith/Relations.td"
            class Cast<string name, Trait how> : Op<D, name, [how]> {
              let arguments = (ins AnyInteger:$x);
              let results = (outs AnyInteger:$y);
            }
            def I : Cast<"by_hand", DeclareOpInterfaceMethods<CastOpInterface>>;
            def J : Cast<"declared", CastsIf<LessThan<BitWidthOf<"x">, BitWidthOf<"y">>>>;
            def H : Op<D, "spelt"> { let assemblyFormat = "custom<Own>(attr-dict)"; }
        "#;
        let table = checked(spec, super::stats);
        assert_eq!(table.lines().skip(2).collect::<Vec<_>>(), ["| `d` | 9 | 3 | 8 | 6 |"]);
    }
}
