//! The default builders of an op, and the builders that a spec names.

use std::fmt::{Display, Write};

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use super::code::Grammar;
use super::names::{Namespace, ident, snake};
use super::ops::{composite_input, many, operand_input};
use super::repr::Repr;
use super::{Emitter, markdown};
use crate::model::{AttrRepr, Item, Members, Name, Op, Relation};
use crate::schema::{Arity, Composite, Part};

/// What the default builders of an op take, and the steps that put it in a draft. It is text, as the accessors are.
#[derive(Default)]
pub(super) struct Plan {
    /// Their names and types.
    pub(super) parameters: Vec<(Ident, String)>,
    /// How many of them, at the start, give the types of results.
    pub(super) result_parameters: usize,
    /// Whether Rust infers the types of the results, and may refuse to.
    pub(super) may_fail: bool,
    /// The calls on `draft` for the parameters.
    steps: String,
    /// The methods of the builder type, for what can be left out.
    options: String,
    pub(super) parameter_names: Namespace,
    option_names: Namespace,
}

impl Plan {
    /// Adds a parameter. In `step`, which is a call of a method of the draft, `$` stands for it.
    fn parameter(&mut self, name: &str, ty: &dyn Display, step: &str) {
        let name = self.parameter_names.claim(name);
        let (before, after) = step.rsplit_once('$').expect("a step uses its parameter");
        _ = write!(self.steps, "draft.{before}{name}{after};");
        self.parameters.push((name, ty.to_string()));
    }

    fn option(&mut self, name: &str, noun: &str, ty: &dyn Display, step: &str) {
        let (name, doc) = (self.option_names.claim(name), format!("Sets the {noun}."));
        _ = write!(
            self.options,
            "#[doc = {doc:?}] #[inline] pub fn {name}(mut self, value: {ty}) -> Self {{ self.0.{step}; self }}"
        );
    }

    /// The parameters as a signature lists them and as a call passes them, with a comma after each.
    pub(super) fn parameters_and_arguments(&self) -> (String, String) {
        let (mut parameters, mut arguments) = (String::new(), String::new());
        for (name, ty) in &self.parameters {
            _ = write!(parameters, "{name}: {ty},");
            _ = write!(arguments, "{name},");
        }
        (parameters, arguments)
    }
}

/// The name of the parameter for a part, which may have none of its own.
pub(super) fn name_or(name: Name, kind: &str, position: usize) -> String {
    if name.text.is_empty() { format!("{kind}{position}") } else { snake(name.text) }
}

impl Emitter<'_> {
    /// The methods `build` and `builder`, and the type that the latter returns.
    pub(super) fn default_builders(&self, op: &Op, names: &mut Namespace, items: &mut Namespace) -> (String, String) {
        let plan = self.plan(op);
        let (may_fail, body_builder) = (plan.may_fail, self.body_builder_name(op, names));
        let is_skipped = op.members.skip_default_builders.is_some() || names.contains("build");
        let (visibility, prefix) = if is_skipped { ("", "default_") } else { ("pub", "") };
        let (build, builder) = (names.claim(&format!("{prefix}build")), format!("{prefix}builder"));
        let body_builder = body_builder.map(|name| self.body_builder(op, name, &build)).unwrap_or_default();
        let name = ident(&op.item.rust_name).to_string();
        let output = if may_fail { &format!("::core::result::Result<{name}, __rt::Diagnostic>") } else { &name };
        let finish = |draft: &str| match may_fail {
            true => format!("{draft}.finish_inferring().map({name})"),
            false => format!("{name}({draft}.finish())"),
        };

        let (parameters, arguments) = plan.parameters_and_arguments();
        let draft = format!("let mut draft = __rt::__private::Draft::of::<Self>(b); {}", plan.steps);
        let errors =
            if may_fail { r"\n\n# Errors\n\nIf the types of its results cannot be inferred from these." } else { "" };
        let attributes = format!(
            r#"#[doc = "Builds the op at the insertion point of `b`, without verifying it.{errors}"] #[inline] #[track_caller]"#
        );
        let head = format!("{attributes} {visibility} fn {build}(b: &mut __rt::Builder<'_>, {parameters}) -> {output}");
        if plan.options.is_empty() {
            return (format!("{head} {{ {draft} {} }} {body_builder}", finish("draft")), String::new());
        }

        let (builder, builder_type) = (names.claim(&builder), items.claim(&format!("{}Builder", op.item.rust_name)));
        let methods = format!(
            "{head} {{ Self::{builder}(b, {arguments}).build() }}
            /// Starts to build the op, so that its optional parts can be given.
            #[inline] #[track_caller]
            {visibility} fn {builder}<'b, 'ir>(b: &'b mut __rt::Builder<'ir>, {parameters}) -> {builder_type}<'b, 'ir> {{
                {draft} {builder_type}(draft)
            }}
            {body_builder}"
        );
        let doc = format!("Takes the optional parts of a new {}.", markdown::code(op.name));
        let (options, finish) = (plan.options, finish("self.0"));
        let builder_type = format!(
            r#"#[doc = {doc:?}]
            #[derive(::core::fmt::Debug)]
            #[must_use = "no op is made until `build` is called"]
            {visibility} struct {builder_type}<'b, 'ir>(__rt::__private::Draft<'b, 'ir>);
            impl {builder_type}<'_, '_> {{ {options} {attributes} pub fn build(self) -> {output} {{ {finish} }} }}"#
        );
        (methods, builder_type)
    }

    pub(super) fn plan(&self, op: &Op) -> Plan {
        let is_inferred = op.result_types.as_ref().is_some_and(|sources| self.model.can_derive(sources));
        let mut plan = Plan {
            may_fail: !is_inferred && self.model.infers_results(op),
            parameter_names: Namespace::with(&["b", "draft"]),
            option_names: Namespace::with(&["build"]),
            ..Plan::default()
        };
        let copied_types = if is_inferred || plan.may_fail { String::new() } else { plan_results(op, &mut plan) };
        plan.result_parameters = plan.parameters.len();
        for &part in &op.arguments {
            let holds = |it: &&Composite| part == Part::Operand(it.operands) || part == Part::Attr(it.slot);
            match part {
                _ if let Some(composite) = op.composites().map(|it| it.1).find(holds) => {
                    if matches!(part, Part::Operand(_)) {
                        self.plan_composite(op, composite, &mut plan);
                    }
                }
                Part::Operand(position) => plan_operand(op, usize::from(position), &mut plan),
                Part::Attr(slot) => self.plan_attr(op, slot, &mut plan),
                Part::Result(_) => {}
            }
        }
        plan.steps += &copied_types;
        for (position, successor) in op.successors.iter().enumerate() {
            let name = name_or(successor.name, "successor", position);
            match successor.variadic {
                true => plan.parameter(&name, &many("__rt::Block"), "successors($)"),
                false => plan.parameter(&name, &"__rt::Block", "successors([$])"),
            }
        }
        if let Some(region) = op.regions.last().filter(|region| region.variadic) {
            let name = format!("{}_count", name_or(region.name, "region", op.regions.len() - 1));
            plan.parameter(&name, &"usize", "variadic_regions($)");
        }
        plan
    }

    fn plan_composite(&self, op: &Op, composite: &Composite, plan: &mut Plan) {
        let (group, slot) = (composite.operands, composite.slot);
        let Some((input, convert)) = composite_input(composite.kind) else {
            self.plan_attr(op, composite.slot, plan);
            return plan_operand(op, composite.operands.into(), plan);
        };
        plan.parameter(&snake(composite.name), &input, &format!("composite({group}, {slot}, $, {convert})"));
    }

    fn plan_attr(&self, op: &Op, slot: u16, plan: &mut Plan) {
        if op.operands.iter().any(|group| group.arity == Arity::VariadicOfVariadic(slot)) {
            return;
        }
        let attr = &op.attrs[usize::from(slot)];
        let name = name_or(attr.name, "attr", usize::from(slot));
        let Repr { input, codec, .. } = self.attr_repr(&attr.repr);
        if !attr.optional && attr.default.is_none() {
            return plan.parameter(&name, &input, &format!("attr({slot}, {codec}, $)"));
        }
        let noun = format!("attribute {}", markdown::code(attr.name.text));
        plan.option(&name, &noun, &input, &format!("attr({slot}, {codec}, value)"));
        if attr.repr != AttrRepr::Unit {
            let Repr { input, codec, .. } = self.attr_repr(&AttrRepr::Attr(attr.view)).optional();
            let step = format!("attr({slot}, {codec}, value)");
            plan.option(&format!("{name}_attr"), &(noun + " as it is stored"), &input, &step);
        }
    }

    /// The builders that a spec names, whose first parameter is `context`.
    pub(super) fn named_builders(
        &self,
        owner: &Item,
        members: &Members,
        context: TokenStream,
        names: &mut Namespace,
    ) -> TokenStream {
        let path = self.path(owner);
        let builders = members.builders.iter().map(|builder| {
            let name = names.claim(&snake(builder.name.text));
            let doc = markdown::sentence(if builder.summary.is_empty() {
                "builds one from these parts"
            } else {
                builder.summary
            });
            let (mut parameters, mut conversions) = (Vec::new(), Vec::new());
            for (at, parameter) in builder.parameters.iter().enumerate() {
                let name = ident(&name_or(parameter.name, "argument", at));
                let mut ty = self.code(owner, parameter.rust_type, Grammar::Type);
                if owner.record.is_a("Op") && parameter.rust_type.text == "Value" {
                    conversions.push(quote!(let #name = __rt::IntoValue::<#ty>::into_value(#name, b);));
                    ty = quote!(impl __rt::IntoValue<#ty>);
                }
                parameters.push(quote!(#name: #ty));
            }
            let output = builder.return_type.map_or_else(|| quote!(Self), |it| self.code(owner, it, Grammar::Type));
            let body = self.code(owner, builder.body, Grammar::Body);
            let method = quote!(#[doc = #doc] #[track_caller] pub fn #name(#context, #(#parameters),*) -> #output { #(#conversions)* #body });
            self.scoped(owner, &format!("builders_{}", builder.name.text), builder.body, quote!(impl #path { #method }))
        });
        builders.collect()
    }
}

/// Asks for the result types that nothing determines. Returns the steps for those that are copied from other parts.
fn plan_results(op: &Op, plan: &mut Plan) -> String {
    let mut copied = String::new();
    for (at, group) in op.results.iter().enumerate() {
        let name = if group.name.text.is_empty() { "result".to_owned() } else { snake(group.name.text) };
        match (group.arity, group.buildable, same_type_as(op, at)) {
            (Arity::Single, Some(text), _) => _ = write!(plan.steps, "draft.fixed_result({at}, {text:?});"),
            (Arity::Single, None, Some(Part::Operand(source))) => {
                _ = write!(copied, "draft.result_like_operand({at}, {source});");
            }
            (Arity::Single, None, Some(Part::Result(source) | Part::Attr(source))) => {
                _ = write!(copied, "draft.result_like_result({at}, {source});");
            }
            (Arity::Single, None, None) => {
                plan.parameter(&format!("{name}_type"), &"__rt::Type", &format!("result({at}, $)"));
            }
            (Arity::Optional, ..) => {
                let noun = format!("type of the result {}", markdown::code(group.name.text));
                let input = "impl ::core::convert::Into<::core::option::Option<__rt::Type>>";
                plan.option(&format!("{name}_type"), &noun, &input, &format!("results({at}, value.into())"));
            }
            (Arity::Variadic, ..) if let Some(source) = paired_operands(op, at) => {
                _ = write!(copied, "draft.results_like_operands({at}, {source});");
            }
            _ => plan.parameter(&format!("{name}_types"), &many("__rt::Type"), &format!("results({at}, $)")),
        }
    }
    copied
}

/// The index of the operand group whose types the results at `position` have, one for one.
fn paired_operands(op: &Op, position: usize) -> Option<u16> {
    op.relations.iter().find_map(|relation| match *relation {
        Relation::Derived { from: Part::Operand(from), to: Part::Result(to), transforms: [], each: true }
            if usize::from(to) == position && op.operands[usize::from(from)].arity != Arity::Optional =>
        {
            Some(from)
        }
        _ => None,
    })
}

/// A single operand, or an earlier single result, whose type a trait gives to the result at `position`.
fn same_type_as(op: &Op, position: usize) -> Option<Part> {
    let result = Part::Result(position as u16);
    let mut peers = op.relations.iter().flat_map(|relation| match relation {
        Relation::Same(parts) if parts.contains(&result) => parts.as_slice(),
        _ => &[],
    });
    let is_known = |part: Part| !matches!(part, Part::Result(other) if usize::from(other) >= position);
    peers.find(|&&part| is_known(part) && op.group(part).is_some_and(|group| group.arity == Arity::Single)).copied()
}

fn plan_operand(op: &Op, at: usize, plan: &mut Plan) {
    let group = &op.operands[at];
    let (name, input) = (name_or(group.name, "operand", at), operand_input(group.arity));
    match group.arity {
        Arity::Single => plan.parameter(&name, &input, &format!("operand({at}, $)")),
        Arity::Variadic => plan.parameter(&name, &input, &format!("operands({at}, $)")),
        Arity::VariadicOfVariadic(_) => plan.parameter(&name, &input, &format!("operand_lists({at}, $)")),
        Arity::Optional => {
            let noun = format!("operand {}", markdown::code(group.name.text));
            plan.option(&name, &noun, &input, &format!("optional_operand({at}, value)"));
        }
    }
}
