//! Prints a compiled assembly format, and the glue between its `custom` directives and the author's functions.

use std::collections::BTreeSet;

use heck::ToSnakeCase;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::Emitter;
use super::table::{table_enum, table_struct};
use crate::model::{self, DirectiveOwner, Input, ParamRepr};
use crate::schema::*;

table_struct!(Format {
    elements,
    unwritten_types,
    defaults,
    infers_results,
    dict_slots,
    has_prop_dict,
    open_ended,
    ambiguous,
    partial,
    hooks
});
table_struct!(UnwrittenType { part, source, pairwise });
table_enum!(Element {
    Space,
    Newline,
    Literal(text),
    Group(group),
    Custom(directive),
    Operands(select),
    Types(field, count),
    StrippedType(field, name),
    FunctionalType(inputs, results),
    Attr(syntax),
    Flag(slot),
    Regions(select),
    Body(syntax),
    Arguments(region, group, located),
    Successors(select),
    AttrDict(with_keyword),
    PropDict,
    Clauses(clauses, has_commas),
    Param(param),
    Params(params),
    Struct(params),
});
table_enum!(Select { One(index), All });
table_enum!(Field {
    Operands(select),
    OperandTypes(select),
    ResultTypes(select),
    Attr(slot),
    Regions(select),
    Arguments(region, group),
    Successors(select),
    AttrDict,
    Param(index),
});
table_enum!(Count { Some, AsOperands, Any });
table_struct!(Group { first, anchors, inverted, then, otherwise });
table_struct!(First { classes, literals });
table_struct!(AttrSyntax { slot, style, optional, excludes_dictionary });
table_enum!(AttrStyle { Full, Untyped(ty), Stripped(name), DenseArray(element), Enum(cases), Cases(keyword, cases), Each(each), AtMostOne(held, is_bare), Flag, SymbolName, Rows(columns), Params(name, format) });
table_struct!(ParamSyntax { index, style, first, is_bracketed });
table_struct!(Directive { name, arguments, hook, built_in });
table_enum!(Argument { Bound(field), Ref(field), Code(code) });
table_struct!(IndexList { operands, slot, scalable, parenthesized });
table_struct!(BodySyntax { region, named_for, assigned, has_named_arguments, known_types, keeps_terminator });
table_enum!(BuiltIn {
    IndexList(list),
    Dimensions(slot),
    Assignments,
    ResultTypes(parenthesized),
    Applied,
    Subscripts,
    Bound(keyword),
    Function,
    Either,
    TypedValue,
    SameOrFunctionType,
    ColonRanges,
    NumberedWord(ty),
    KeyedPairs,
    AppliedOp,
    PairedRegion(needed),
    DimensionLabels,
});

/// How one field passes between the runtime and the functions of a directive.
struct Passing {
    /// An argument of the parser, for a `ref`.
    parser_input: TokenStream,
    /// A statement that stores what the parser returned.
    store: TokenStream,
    printer_input: TokenStream,
}

impl Emitter<'_> {
    /// The hook that calls `parse_name` and `print_name`.
    pub(super) fn directive_hook(&self, owner: DirectiveOwner, name: &str, arguments: &[Argument]) -> TokenStream {
        let (mut parser_inputs, mut outputs, mut stores, mut printer_inputs) = (vec![], vec![], vec![], vec![]);
        for (position, argument) in arguments.iter().enumerate() {
            let output = format_ident!("__output{position}");
            let passing = |field| match (owner, field) {
                (DirectiveOwner::Op(op), _) => op_passing(&self.model[op], field, &output),
                (DirectiveOwner::Def(def), Field::Param(index)) => {
                    self.param_passing(&self.model[def].params[usize::from(index)], index, &output)
                }
                (DirectiveOwner::Def(_), _) => unreachable!("a type or attribute has only parameters"),
            };
            match *argument {
                Argument::Bound(field) => {
                    let passing = passing(field);
                    stores.push(passing.store);
                    printer_inputs.push(passing.printer_input);
                    outputs.push(output);
                }
                Argument::Ref(field) => {
                    let passing = passing(field);
                    parser_inputs.push(passing.parser_input);
                    printer_inputs.push(passing.printer_input);
                }
                Argument::Code(code) => {
                    let code: TokenStream = code.parse().unwrap_or_default();
                    parser_inputs.push(code.clone());
                    printer_inputs.push(code);
                }
            }
        }
        let varies = self.model.takes_any_number(&self.lowered.hooks, name);
        let name = name.to_snake_case();
        let (parse, print) = (format_ident!("parse_{name}"), format_ident!("print_{name}"));
        let pattern = if let [output] = &outputs[..] { quote!(#output) } else { quote!((#(#outputs),*)) };
        let mut call = quote!(let #pattern = #parse(__p #(, #parser_inputs)*)?;);
        if varies {
            let count = outputs.len();
            call = quote! {
                let __items = #parse(__p, #count)?;
                let [#(#outputs),*] = __glue::exactly(__p, __items)?;
            };
            printer_inputs = vec![quote!(&[#(#printer_inputs),*])];
        }
        let (variant, op) = match owner {
            DirectiveOwner::Op(_) => (quote!(OpDirective), Some(quote!(, __subject))),
            DirectiveOwner::Def(_) => (quote!(DefDirective), None),
        };
        let hook = quote! {
            use self::*;
            use self::__rt::__private::directive as __glue;
            __rt::__private::Hook::#variant {
                parse: |__p, __read| {
                    let (__cx, __position) = (__p.cx(), __p.position());
                    #call
                    #(#stores)*
                    ::core::result::Result::Ok(())
                },
                print: |__p, __subject| {
                    let __cx = __glue::Source::source(&*__p);
                    #print(__p #op #(, #printer_inputs)*);
                },
            }
        };
        // Inner imports hide outer ones, so a name is sought in the author's module first and in the runtime last.
        let used =
            self.direct_uses().into_iter().fold(quote!({ #hook }), |inner, used| quote!({ use #used::*; #inner }));
        self.in_scope(Input::Prelude, quote!({ use self::__rt::directives::*; #used }))
    }

    /// Refuses a function in the spec's module that was written for a directive which is built in, and would never run.
    /// A glob import of that module hides the constant of that name, if there is such a function.
    pub(super) fn built_in_directives_hide_nothing(&self) -> TokenStream {
        let formats = self
            .model
            .own_ops()
            .filter_map(|(_, op)| op.members.assembly_format)
            .filter(|_| self.model.foreign.is_none());
        let mut names = BTreeSet::new();
        for format in formats {
            for call in format.text.split("custom<").skip(1) {
                names.extend(call.split('>').next().map(str::trim).filter(|name| crate::format::is_built_in(name)));
            }
        }
        let parsers: Vec<Ident> = names.iter().map(|name| format_ident!("parse_{}", name.to_snake_case())).collect();
        if parsers.is_empty() {
            return TokenStream::new();
        }
        quote! {
            #[allow(non_upper_case_globals, unused_imports, dead_code)]
            const _: () = {
                #(const #parsers: () = ();)*
                fn check() {
                    use self::*;
                    #(__rt::__private::directive::is_built_in(#parsers);)*
                }
            };
        }
    }

    fn param_passing(&self, param: &model::Param, index: u16, output: &Ident) -> Passing {
        let index = Literal::u16_unsuffixed(index);
        let repr = self.param_repr(&param.repr);
        let (ty, codec) = (repr.output, repr.codec);
        let borrow = matches!(param.repr, ParamRepr::List(_)).then(|| quote!(&));
        let input = |params| match param.optional && param.default.is_none() {
            true => quote!(__glue::optional_param::<#ty>(__cx, &#params[#index], #codec)),
            false => quote!(#borrow __glue::param::<#ty>(__cx, &#params[#index], #codec)),
        };
        let value = self.stored_param(&param.repr);
        let store = match param.optional || param.default.is_some() {
            true => quote!(__read[#index] = __glue::maybe(#output, |__value| #value);),
            false => quote!(__read[#index] = { let __value = #output; #value };),
        };
        Passing { parser_input: input(quote!(__read)), store, printer_input: input(quote!(__subject)) }
    }

    /// Turns `__value` into a `Param`.
    fn stored_param(&self, repr: &ParamRepr) -> TokenStream {
        match repr {
            ParamRepr::Str => quote!(__glue::text(__cx, __value)),
            ParamRepr::List(element) => {
                let element = self.stored_param(element);
                quote!(__glue::list(__value, |__value| #element))
            }
            _ => {
                let repr = self.param_repr(repr);
                let (ty, codec) = (repr.output, repr.codec);
                quote!(__rt::__private::to_param::<#ty>(__cx, #codec, __value))
            }
        }
    }
}

fn op_passing(op: &model::Op, field: Field, output: &Ident) -> Passing {
    let variadic = |is_variadic| if is_variadic { Arity::Variadic } else { Arity::Single };
    let (name, select, arity): (_, _, &dyn Fn(usize) -> Arity) = match field {
        Field::Attr(slot) => return attr_passing(&op.attrs[usize::from(slot)], slot, output),
        Field::AttrDict | Field::Param(_) => {
            return Passing {
                parser_input: quote!(__read.dictionary(__cx)),
                store: quote!(__read.set_dictionary(__p, __position, &#output)?;),
                printer_input: quote!(__glue::dictionary(__cx, __subject)),
            };
        }
        Field::Arguments(..) => unreachable!("only a built-in directive takes the arguments of a region"),
        Field::Operands(select) => ("operands", select, &|index| op.operands[index].arity),
        Field::OperandTypes(select) => ("operand_types", select, &|index| op.operands[index].arity),
        Field::ResultTypes(select) => ("result_types", select, &|index| op.results[index].arity),
        Field::Regions(select) => ("regions", select, &|index| variadic(op.regions[index].variadic)),
        Field::Successors(select) => ("successors", select, &|index| variadic(op.successors[index].variadic)),
    };
    let (arity, select) = match select {
        Select::One(index) => (arity(index.into()), quote!(__glue::Select::One(#index))),
        Select::All => (Arity::Variadic, quote!(__glue::Select::All)),
    };
    let (getter, setter) = (format_ident!("{name}"), format_ident!("set_{name}"));
    let (read, held) = (quote!(__read.#getter(#select)), quote!(&__glue::#getter(__cx, __subject, #select)));
    let (parser_input, printer_input, stored) = match arity {
        Arity::Single => (quote!(__glue::required(__p, #read.first())?), quote!((#held)[0]), quote!([#output])),
        Arity::Optional => {
            (quote!(#read.first().copied()), quote!((#held).first().copied()), quote!(__glue::option(#output)))
        }
        Arity::Variadic => (read, held, quote!(#output)),
        Arity::VariadicOfVariadic(slot) => {
            let sizes = matches!(field, Field::Operands(_)).then(|| quote!(__read.set_sizes(__cx, #slot, &__sizes);));
            return Passing {
                parser_input: quote!(&__glue::nested(__cx, #read, __read.attr(__cx, #slot))),
                store: quote! {
                    let (__items, __sizes) = __glue::flattened(#output);
                    __read.#setter(#select, __items);
                    #sizes
                },
                printer_input: quote!(&__glue::nested(__cx, #held, __glue::attr(__cx, __subject, #slot))),
            };
        }
    };
    Passing { parser_input, store: quote!(__read.#setter(#select, #stored);), printer_input }
}

/// How an attribute is passed. If it has a default, the functions always get a value, and the parser may return none.
fn attr_passing(attr: &model::Attr, slot: u16, output: &Ident) -> Passing {
    let (read, held) = (quote!(__read.attr(__cx, #slot)), quote!(__glue::attr(__cx, __subject, #slot)));
    let store = match attr.optional || attr.default.is_some() {
        true => quote!(__read.set_attr(#slot, #output);),
        false => quote!(__read.set_attr(#slot, ::core::option::Option::Some(#output));),
    };
    match attr.optional && attr.default.is_none() {
        true => Passing { parser_input: read, store, printer_input: held },
        false => Passing {
            parser_input: quote!(__glue::required(__p, #read.as_ref())?),
            store,
            printer_input: quote!(__glue::verified(#held)),
        },
    }
}
