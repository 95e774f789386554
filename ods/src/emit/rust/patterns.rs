//! What declarative patterns need beside their tables: their Rust, and a function for each group.

use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};

use super::code::{self, argument_named};
use super::table::{table_enum, table_struct};
use super::{Emitter, index, repr};
use crate::model::{DefKind, Expression, Input, Native, NativeResult, SymbolKind, Text};
use crate::order;
use crate::schema::{Build, Pattern, ResultTypes, Step};

table_struct!(Pattern { name, root, group, benefit, choices, steps, replacements });
table_struct!(Build { name, operands, attrs, regions, types, locations, location_name });
table_enum!(ResultTypes { Inferred, Given(lists), Replaced(before, after) });
table_enum!(Step {
    Part(op, part),
    Results(op),
    Either(op, first, second, choice),
    Item(list, position, len),
    DefinedBy(value, name),
    Constant(value),
    TypeOf(source),
    FixedAttr(text),
    FixedType(text),
    Concat(lists),
    NoAttr,
    Same(first, second),
    Satisfies(subject, pred),
    Present(subject, wanted),
    Unused(values),
    Call(hook),
    Build(build),
});

impl Emitter<'_> {
    /// For each group of patterns, the function that adds it to a set.
    pub(super) fn pattern_groups(&self) -> TokenStream {
        let patterns = &self.model.patterns;
        let mut groups: Vec<&str> =
            patterns.iter().map(|it| it.compiled.group).filter(|group| !group.is_empty()).collect();
        order::sort(&mut groups);
        groups.dedup();
        let function = |group: &str| {
            let (name, doc) =
                (format_ident!("add_{group}_patterns"), format!("Adds the spec's patterns of the group `{group}`."));
            let members =
                patterns.iter().enumerate().filter(|(_, it)| it.compiled.group == group).map(|(position, it)| {
                    let (position, root) = (index(position), self.path(&self.model[it.root].item));
                    quote!((#position, <#root as __rt::DeclaredOp>::SCHEMA))
                });
            quote! {
                #[doc = #doc]
                pub fn #name(patterns: &mut __rt::Patterns) {
                    __rt::__private::patterns::add(patterns, &self::__opsmith_tables::SPEC, &self::__OPSMITH_HOOKS, &[#(#members),*]);
                }
            }
        };
        groups.into_iter().map(function).collect()
    }

    pub(super) fn native_hook(&self, native: &Native) -> TokenStream {
        let context = if native.builds { quote!(b) } else { quote!(ir) };
        let value = self.pattern_expression(&native.expression, &context);
        let convert = match native.gives {
            NativeResult::Truth => quote!(truth),
            NativeResult::Values => quote!(values),
            NativeResult::Attr => quote!(attr),
            NativeResult::Types => quote!(types),
            NativeResult::Nothing => quote!(nothing),
        };
        let shared = (!native.builds).then(|| quote!(let ir: &__rt::Ir = b;));
        let hook = quote!(__rt::__private::Hook::Native(|b, __bound| {
            #shared
            let __given = #value;
            __rt::__private::patterns::#convert(#context, __given)
        }));
        match native.expression.texts().first() {
            Some(&(text, _)) => self.in_scope(Input::Own, self.traced_expression("Pattern", text, hook)),
            None => hook,
        }
    }

    fn pattern_expression(&self, expression: &Expression, context: &TokenStream) -> TokenStream {
        let each = |members: &[Expression]| -> Vec<TokenStream> {
            members.iter().map(|member| self.pattern_expression(member, context)).collect()
        };
        match expression {
            Expression::Symbol(register, kind) => self.symbol(Literal::u16_unsuffixed(*register), *kind, context),
            Expression::Code(text, arguments) | Expression::Function(text, arguments) => {
                let names: Vec<_> =
                    (0..arguments.len()).map(|position| format_ident!("__argument{position}")).collect();
                let (values, mut code) = (each(arguments), self.pattern_code(*text, arguments.len(), context));
                if matches!(expression, Expression::Function(..)) {
                    code = quote!(#code(#(#names,)* #context));
                }
                let code = if text.input == Input::Own { code } else { self.in_scope(text.input, code) };
                quote!(({ let (#(#names,)*) = (#(#values,)*); #code }))
            }
            Expression::All(members) => {
                let members = each(members);
                quote!((true #(&& #members)*))
            }
            Expression::Any(members) => {
                let members = each(members);
                quote!((false #(|| #members)*))
            }
            Expression::Not(inner) => {
                let inner = self.pattern_expression(inner, context);
                quote!(!#inner)
            }
        }
    }

    fn pattern_code(&self, text: Text, arguments: usize, context: &TokenStream) -> TokenStream {
        let resolve = |name: &str| match (name, argument_named(name, arguments)) {
            (_, Some(position)) => Some(format_ident!("__argument{position}")).map(|name| quote!(#name)),
            ("_builder", _) => Some(context.clone()),
            ("_loc", _) => Some(quote!(__bound.loc(#context))),
            _ => self.module_named(name),
        };
        code::read(text.text, &resolve).unwrap_or_else(|_| quote!(loop {}))
    }

    fn symbol(&self, register: Literal, kind: SymbolKind, context: &TokenStream) -> TokenStream {
        match kind {
            SymbolKind::Value => quote!(__bound.value(#register)?),
            SymbolKind::OptionalValue => quote!(__bound.value(#register)),
            SymbolKind::Values => quote!(__bound.value_list(#register)),
            SymbolKind::Type => quote!(__bound.ty(#register)?),
            SymbolKind::Attr { view, optional } => {
                let view = self.view(view, DefKind::Attr);
                let (ty, required) = if optional { (repr::option(view), None) } else { (view, Some(quote!(?))) };
                quote!({ let __attr: #ty = __bound.attr_as(#context, #register) #required; __attr })
            }
            SymbolKind::Op(op) => {
                let view = self.path(&self.model[op].item);
                quote!(#context.cast::<#view>(__bound.op(#register)?)?)
            }
        }
    }
}
