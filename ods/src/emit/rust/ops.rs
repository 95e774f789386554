//! The view of an op, with its accessors and setters.

use std::fmt::Display;

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::ext::IdentExt;

use super::code::Grammar;
use super::implementations::Inherent;
use super::names::{Namespace, ident, snake};
use super::repr::Repr;
use super::{Emitter, docs, markdown};
use crate::model::{Attr, AttrRepr, DefKind, Name, Op, ValueGroup, View};
use crate::schema::{Arity, Composite, CompositeKind};

/// A generated method that is named after a part of the op.
struct Accessor {
    name: String,
    /// Whether it is named exactly as the part. Any other accessor is dropped if its name is taken.
    is_primary: bool,
    doc: String,
    is_setter: bool,
    /// What follows the name. It is text, since there are many and the macro is not optimised.
    rest: String,
}

/// The accessors of one part of an op.
struct PartAccessors<'a> {
    name: String,
    /// How the docs call the part, such as "operand `lhs`".
    noun: String,
    out: &'a mut Vec<Accessor>,
}

impl<'a> PartAccessors<'a> {
    fn new(kind: &str, name: Name, out: &'a mut Vec<Accessor>) -> PartAccessors<'a> {
        PartAccessors { name: snake(name.text), noun: format!("{kind} {}", markdown::code(name.text)), out }
    }

    fn primary(&mut self, about: &str, output: &dyn Display, body: &dyn Display) {
        let about = markdown::line(about);
        let doc = format!("The {}{}{about}.", self.noun, if about.is_empty() { "" } else { ": " });
        self.out.push(Accessor {
            name: self.name.clone(),
            is_primary: true,
            doc,
            is_setter: false,
            rest: getting(output, body),
        });
    }

    fn getter(&mut self, suffix: &str, doc: &str, output: &dyn Display, body: &dyn Display) {
        let (name, doc) = (format!("{}_{suffix}", self.name), doc.replace("{}", &self.noun));
        self.out.push(Accessor { name, is_primary: false, doc, is_setter: false, rest: getting(output, body) });
    }

    fn setter(&mut self, suffix: &str, value: &dyn Display, body: &dyn Display) {
        let (name, doc) = (format!("set_{}{suffix}", self.name), format!("Replaces the {}.", self.noun));
        let rest = format!("(self, ir: &mut __rt::Ir, value: {value}) {{ {body} }}");
        self.out.push(Accessor { name, is_primary: false, doc, is_setter: true, rest });
    }
}

fn getting(output: &dyn Display, body: &dyn Display) -> String {
    format!("(self, ir: &__rt::Ir) -> {output} {{ {body} }}")
}

const OPTIONAL_VALUE: &str = "::core::option::Option<__rt::Value>";

impl Emitter<'_> {
    /// Everything that is generated for the op at `position` in the schema. `items` holds the module's names.
    pub(super) fn op(&self, op: &Op, position: usize, items: &mut Namespace) -> String {
        let name = ident(&op.item.rust_name);
        let doc = docs::op(self.model, op, 0);
        let extra = self.extra_declarations(&op.item, op.members.extra_declarations);
        let mut names = Namespace::default();
        let mut inherent = Inherent::written(&extra.functions);
        extra.functions.iter().for_each(|function| drop(names.try_claim(&function.unraw().to_string())));
        let named_builders = self.named_builders(&op.item, &op.members, quote!(b: &mut __rt::Builder<'_>), &mut names);
        let (default_builders, builder_type) = self.default_builders(op, &mut names, items);
        let derived = self.derived_attrs(op, &mut names, &mut inherent);
        let flow = op.flow().and_then(|_| names.try_claim("successor_regions")).map(|method| {
            inherent.add(&method, 3);
            let point = quote!(__rt::interfaces::RegionPoint);
            quote! {
                /// Where the spec says that control may go from the start of the op, or from the end of a region.
                pub fn #method(self, ir: &__rt::Ir, from: #point) -> __rt::List<#point> {
                    __rt::__private::declared_successors(ir, self.0, from)
                }
            }
        });
        let accessors = self.accessors(op, &mut names, &mut inherent);
        let verifier = op.verifier.map(|text| {
            let body = self.code(&op.item, text, Grammar::Body);
            let method = quote!(fn verify(self, ir: &__rt::Ir) -> __rt::VerifyResult { #body });
            self.scoped(&op.item, "verifier", text, quote!(impl __rt::Verify for self::#name { #method }))
        });
        let implementations = self.implementations(&op.item, &op.traits, &inherent);
        let shared = self.shared_hooks(op, &inherent);
        let (extra, definitions) = (extra.tokens, self.extra_definitions(&op.item, op.members.extra_definitions));
        let single_result =
            if has_single_result(op) { format!("impl __rt::SingleResult for {name} {{}}") } else { String::new() };
        let rest = quote!(#named_builders #derived #extra #definitions #verifier #implementations #shared);
        let flow = flow.unwrap_or_default();
        format!(
            "#[doc = {doc:?}]
            pub struct {name}(__rt::Op);
            __rt::__private::op_view!({name}, &self::__opsmith_tables::SPEC.ops[{position}]);
            #[allow(clippy::too_many_arguments)]
            impl {name} {{ {default_builders} {accessors} {flow} }}
            {single_result} {builder_type} {rest}"
        )
    }

    fn derived_attrs(&self, op: &Op, names: &mut Namespace, inherent: &mut Inherent) -> TokenStream {
        let path = self.path(&op.item);
        let methods = op.derived_attrs.iter().map(|derived| {
            let name = names.claim(&snake(derived.name.text));
            inherent.add(&name, 2);
            let doc = format!("The derived attribute {}.", markdown::code(derived.name.text));
            let output = self.code(&op.item, derived.return_type, Grammar::Type);
            let body = self.code(&op.item, derived.body, Grammar::Body);
            let method = quote!(#[doc = #doc] pub fn #name(self, ir: &__rt::Ir) -> #output { #body });
            self.scoped(&op.item, derived.name.text, derived.body, quote!(impl #path { #method }))
        });
        methods.collect()
    }

    fn accessors(&self, op: &Op, names: &mut Namespace, inherent: &mut Inherent) -> String {
        let mut all = Vec::new();
        for (position, group) in op.operands.iter().enumerate().filter(|(_, group)| !group.name.text.is_empty()) {
            self.operand_accessors(group, position, PartAccessors::new("operand", group.name, &mut all));
        }
        for (position, group) in op.results.iter().enumerate() {
            let mut part = PartAccessors::new("result", group.name, &mut all);
            if group.name.text.is_empty() && has_single_result(op) {
                (part.name, part.noun) = ("result".to_owned(), "result".to_owned());
            }
            if !part.name.is_empty() {
                self.result_accessors(group, position, part);
            }
        }
        for (slot, attr) in op.attrs.iter().enumerate().filter(|(_, attr)| !attr.name.text.is_empty()) {
            self.attr_accessors(attr, slot, PartAccessors::new("attribute", attr.name, &mut all));
        }
        for (position, region) in op.regions.iter().enumerate().filter(|(_, it)| !it.name.text.is_empty()) {
            let mut part = PartAccessors::new("region", region.name, &mut all);
            match region.variadic {
                true => part.primary(
                    "",
                    &"__rt::List<__rt::Region>",
                    &format_args!("__rt::__private::regions(ir, self.0, {position})"),
                ),
                false => {
                    part.primary("", &"__rt::Region", &format_args!("__rt::__private::region(ir, self.0, {position})"))
                }
            }
        }
        for (name, region, group) in op.region_arguments().filter(|it| !it.0.text.is_empty()) {
            let is_single = op.regions[usize::from(region)].arguments()[usize::from(group)].is_single;
            let (output, getter) = if is_single { ("Value", "argument") } else { ("Values", "arguments") };
            let body = &format_args!("__rt::__private::{getter}(ir, self.0, {region}, {group})");
            PartAccessors::new("region argument", name, &mut all).primary("", &format_args!("__rt::{output}"), body);
        }
        for (name, composite) in op.composites() {
            composite_accessors(composite, PartAccessors::new("argument", name, &mut all));
        }
        for (position, successor) in op.successors.iter().enumerate().filter(|(_, it)| !it.name.text.is_empty()) {
            successor_accessors(
                successor.variadic,
                position,
                PartAccessors::new("successor", successor.name, &mut all),
            );
        }

        for list in lists_not_to_hide(op) {
            names.try_claim(list);
        }
        let primary: Vec<Option<Ident>> = all.iter().map(|it| it.is_primary.then(|| names.claim(&it.name))).collect();
        let methods =
            all.into_iter().zip(primary).filter_map(|(Accessor { name, doc, is_setter, rest, .. }, primary)| {
                primary.iter().for_each(|method| inherent.name_accessor(&name, method));
                let name = primary.or_else(|| names.try_claim(&name))?;
                inherent.add(&name, 2 + usize::from(is_setter));
                Some(format!("#[doc = {doc:?}] #[inline] #[track_caller] pub fn {name}{rest}\n"))
            });
        methods.collect()
    }

    fn operand_accessors(&self, group: &ValueGroup, at: usize, mut part: PartAccessors) {
        let (output, getter, setter) = match group.arity {
            Arity::Single => ("__rt::Value", "operand", "set_operand"),
            Arity::Optional => (OPTIONAL_VALUE, "optional_operand", "set_optional_operand"),
            Arity::Variadic => ("__rt::Values", "operands", "set_operands"),
            Arity::VariadicOfVariadic(_) => ("::std::vec::Vec<__rt::Values>", "operand_lists", "set_operand_lists"),
        };
        part.primary(about(group), &output, &format_args!("__rt::__private::{getter}(ir, self.0, {at})"));
        part.setter(
            "",
            &operand_input(group.arity),
            &format_args!("__rt::__private::{setter}(ir, self.0, {at}, value)"),
        );
        if group.arity == Arity::Single {
            let body = &format_args!("__rt::__private::operand_use(ir, self.0, {at})");
            part.getter(
                "operand",
                "The {} as a use: the op and a position among its operands.",
                &"__rt::OpOperand",
                body,
            );
        } else {
            let body = &format_args!("__rt::__private::operand_positions(ir, self.0, {at})");
            part.getter("operands", "The positions of the {} among all operands.", &"::core::ops::Range<usize>", body);
        }
        self.type_accessor(group, &format_args!("__rt::__private::operand_type(ir, self.0, {at})"), part);
    }

    fn result_accessors(&self, group: &ValueGroup, at: usize, mut part: PartAccessors) {
        let (output, getter) = match group.arity {
            Arity::Single => ("__rt::Value", "result"),
            Arity::Optional => (OPTIONAL_VALUE, "optional_result"),
            Arity::Variadic | Arity::VariadicOfVariadic(_) => ("__rt::Values", "results"),
        };
        part.primary(about(group), &output, &format_args!("__rt::__private::{getter}(ir, self.0, {at})"));
        self.type_accessor(group, &format_args!("__rt::__private::result_type(ir, self.0, {at})"), part);
    }

    /// Adds the getter `NAME_type` for a single value, if its constraint gives a typed view and allows several types.
    fn type_accessor(&self, group: &ValueGroup, body: &dyn Display, mut part: PartAccessors) {
        if group.arity == Arity::Single && group.view != View::Any && group.buildable.is_none() {
            part.getter("type", "The type of the {}.", &self.view(group.view, DefKind::Type), body);
        }
    }

    fn attr_accessors(&self, attr: &Attr, slot: usize, mut part: PartAccessors) {
        let mut about = if attr.description.is_empty() { attr.constraint.summary } else { attr.description }.to_owned();
        about.extend(attr.default.map(|(default, _)| format!(", by default {}", markdown::code(default))));
        let Repr { output, input, codec } = self.attr_value(attr);
        part.primary(&about, &output, &format_args!("__rt::__private::attr(ir, self.0, {slot}, {codec})"));
        part.setter("", &input, &format_args!("__rt::__private::set_attr(ir, self.0, {slot}, {codec}, value)"));

        let stored = self.attr_repr(&AttrRepr::Attr(attr.view));
        let Repr { output, input, codec } = if attr.optional { stored.optional() } else { stored };
        part.getter(
            "attr",
            "The {} as it is stored.",
            &output,
            &format_args!("__rt::__private::stored_attr(ir, self.0, {slot}, {codec})"),
        );
        part.setter("_attr", &input, &format_args!("__rt::__private::set_attr(ir, self.0, {slot}, {codec}, value)"));
    }

    /// What the accessor of an attribute returns and its setter takes.
    fn attr_value(&self, attr: &Attr) -> Repr {
        let repr = self.attr_repr(&attr.repr);
        if attr.optional && attr.default.is_none() && attr.repr != AttrRepr::Unit { repr.optional() } else { repr }
    }
}

fn has_single_result(op: &Op) -> bool {
    matches!(&op.results[..], [only] if only.arity == Arity::Single)
}

/// The names of `Op`'s own lists, such as `operands`, that no accessor may hide. A variadic group that is the whole
/// list may take the name, since its accessor returns the same items.
fn lists_not_to_hide(op: &Op) -> impl Iterator<Item = &'static str> {
    let values =
        |groups: &[ValueGroup]| groups.iter().map(|it| (snake(it.name.text), it.arity == Arity::Variadic)).collect();
    let lists: [(_, Vec<_>); 4] = [
        ("operands", values(&op.operands)),
        ("results", values(&op.results)),
        ("regions", op.regions.iter().map(|it| (snake(it.name.text), it.variadic)).collect()),
        ("successors", op.successors.iter().map(|it| (snake(it.name.text), it.variadic)).collect()),
    ];
    let hidden = lists.into_iter().filter(|(list, groups)| !matches!(&groups[..], [(name, true)] if name == list));
    hidden.map(|(list, _)| list)
}

fn composite_accessors(composite: &Composite, mut part: PartAccessors) {
    let (group, slot) = (composite.operands, composite.slot);
    let (about, output, getter) = match composite.kind {
        CompositeKind::MixedList => ("constants and values", "__rt::List<__rt::FoldResult>", "mixed_list"),
        CompositeKind::AppliedSet => ("the constraints of a set, with its operands", "__rt::AppliedMap", "applied_map"),
        _ => ("a map with its operands", "__rt::AppliedMap", "applied_map"),
    };
    part.primary(about, &output, &format_args!("__rt::__private::{getter}(ir, self.0, {group}, {slot})"));
    if let Some((input, convert)) = composite_input(composite.kind) {
        part.setter(
            "",
            &input,
            &format_args!("__rt::__private::set_composite(ir, self.0, {group}, {slot}, value, {convert})"),
        );
    }
}

/// What a builder or a setter takes for a composite, and the function that splits it. A set has no such type.
pub(super) fn composite_input(kind: CompositeKind) -> Option<(&'static str, &'static str)> {
    match kind {
        CompositeKind::MixedList => Some(("&[__rt::FoldResult]", "__rt::__private::split_list")),
        CompositeKind::AppliedMap => Some(("impl __rt::IntoAppliedMap", "__rt::__private::split_map")),
        CompositeKind::AffineBound => Some(("impl __rt::IntoBound", "__rt::__private::split_bound")),
        CompositeKind::AppliedSet => None,
    }
}

fn successor_accessors(variadic: bool, at: usize, mut part: PartAccessors) {
    if variadic {
        part.primary("", &"__rt::List<__rt::Block>", &format_args!("__rt::__private::successors(ir, self.0, {at})"));
        part.setter(
            "",
            &many("__rt::Block"),
            &format_args!("__rt::__private::set_successors(ir, self.0, {at}, value)"),
        );
    } else {
        part.primary("", &"__rt::Block", &format_args!("__rt::__private::successor(ir, self.0, {at})"));
        part.setter("", &"__rt::Block", &format_args!("ir.set_successor(self.0, {at}, value)"));
    }
}

fn about<'a>(group: &ValueGroup<'a>) -> &'a str {
    if group.description.is_empty() { group.constraint.summary } else { group.description }
}

/// What a builder or a setter takes for a group of operands.
pub(super) fn operand_input(arity: Arity) -> &'static str {
    match arity {
        Arity::Single => "impl __rt::IntoValue",
        Arity::Optional => "impl __rt::IntoValue<::core::option::Option<__rt::Value>>",
        Arity::Variadic => "impl __rt::IntoValues",
        Arity::VariadicOfVariadic(_) => "&[__rt::Values]",
    }
}

/// A parameter that takes any number of `item`s.
pub(super) fn many(item: &str) -> String {
    format!("impl ::core::iter::IntoIterator<Item = {item}>")
}
