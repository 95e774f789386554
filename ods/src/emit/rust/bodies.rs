//! The builder that takes a closure for each region.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

use super::builders::name_or;
use super::names::{Namespace, snake};
use super::{Emitter, index};
use crate::model::{Op, Region};
use crate::schema::{Arity, Part, Target, TypeList};

impl Emitter<'_> {
    /// The name of the builder, if the op can have one. It comes before `build`, so that it may take that name.
    pub(super) fn body_builder_name(&self, op: &Op, names: &mut Namespace) -> Option<Ident> {
        let name = op.body_builder.map_or("build_with".to_owned(), |name| snake(name.text));
        op.has_only_bodies().then(|| names.claim(&name))
    }

    /// Makes the op with the default builder `build`, and then fills each region in turn.
    pub(super) fn body_builder(&self, op: &Op, name: Ident, build: &Ident) -> TokenStream {
        let mut plan = self.plan(op);
        let source = source_of_results(op).filter(|_| plan.result_parameters == 1 && !plan.may_fail);
        // The results come first among the parameters. Until a region gives their types, the op has none.
        let no_results = source.map(|_| plan.parameters.remove(0)).map(|_| quote!([],));
        let (arguments, types): (Vec<_>, Vec<_>) = plan.parameters.into_iter().unzip();
        let (mut generics, mut closures, mut steps) = (Vec::new(), Vec::new(), Vec::new());
        for (position, region) in op.regions.iter().enumerate() {
            let closure = plan.parameter_names.claim(&name_or(region.name, "region", position));
            let groups = region.arguments().iter().enumerate().map(|(at, group)| match (index(at), group.is_single) {
                (at, true) => (quote!(__rt::Value), quote!(__arguments[#at][0])),
                (at, false) => (quote!(&[__rt::Value]), quote!(&__arguments[#at])),
            });
            let (inputs, passed): (Vec<_>, Vec<_>) = groups.unzip();
            let terminator = self.plain_terminator(op, region);
            let (mut outputs, mut variables, mut operands) = (Vec::new(), Vec::new(), Vec::new());
            for group in terminator.iter().flat_map(|it| &it.operands) {
                let (ty, value) =
                    (format_ident!("Yielded{}", generics.len()), format_ident!("__yielded{}", generics.len()));
                let (bound, values) = match group.arity {
                    Arity::Single => {
                        (quote!(IntoValue), quote!([__rt::IntoValue::<__rt::Value>::into_value(#value, b)].into()))
                    }
                    _ => (quote!(IntoValues), quote!(__rt::IntoValues::into_values(#value, b))),
                };
                generics.push(quote!(#ty: __rt::#bound));
                outputs.push(quote!(#ty));
                variables.push(quote!(#value));
                operands.push(values);
            }
            let tuple = |items: &[TokenStream]| if let [only] = items { only.clone() } else { quote!((#(#items),*)) };
            let (output, pattern) = (tuple(&outputs), tuple(&variables));
            let output = (!outputs.is_empty()).then(|| quote!(-> #output));
            closures.push(quote!(#closure: impl ::core::ops::FnOnce(&mut __rt::Builder<'_> #(, #inputs)*) #output));
            let end = terminator
                .map(|it| it.name)
                .map(|name| quote!(__rt::__private::terminate(b, #name, &[#(#operands),*]);));
            let (at, gives_results) = (index(position), source == Some(position));
            steps.push(quote! {
                let __op = __rt::__private::build_body(b, __op, #at, #gives_results, |b, __arguments| {
                    let #pattern = #closure(b #(, #passed)*);
                    #end
                });
            });
        }
        let (output, made, done) = match plan.may_fail {
            true => (
                quote!(::core::result::Result<Self, __rt::Diagnostic>),
                quote!(?),
                quote!(::core::result::Result::Ok(Self(__op))),
            ),
            false => (quote!(Self), quote!(), quote!(Self(__op))),
        };
        let results = source.map(|at| {
            format!(" The results have the types of what `{}` returns.", name_or(op.regions[at].name, "region", at))
        });
        let doc = format!(
            "Builds the op and its regions. Each closure is given the arguments of its region. It returns the operands of \
             the terminator, or else builds a terminator that has more than operands.{}",
            results.unwrap_or_default()
        );
        quote! {
            #[doc = #doc]
            #[track_caller]
            #[allow(clippy::let_unit_value, clippy::missing_errors_doc)]
            pub fn #name<#(#generics),*>(b: &mut __rt::Builder<'_>, #(#arguments: #types,)* #(#closures),*) -> #output {
                let __op = Self::#build(b, #no_results #(#arguments),*)#made.0;
                #(#steps)*
                #done
            }
        }
    }

    /// The op that ends `region`, if its operands are all that it takes to make one.
    fn plain_terminator(&self, op: &Op, region: &Region) -> Option<&Op<'_>> {
        let name = region.body?.terminator.or(op.implicit_terminator())?;
        self.model.ops.iter().find(|it| it.name == name).filter(|it| {
            it.results.is_empty()
                && it.regions.is_empty()
                && it.successors.is_empty()
                && it.attrs.iter().all(|attr| attr.optional || attr.default.is_some())
                && it.operands.iter().all(|group| !matches!(group.arity, Arity::VariadicOfVariadic(_)))
        })
    }
}

/// The first region whose terminator gives the op's one list of results, unless their types are needed before that.
fn source_of_results(op: &Op) -> Option<usize> {
    matches!(&op.results[..], [only] if only.arity == Arity::Variadic).then_some(())?;
    let flows_out = |at: usize| {
        op.flow().is_some_and(|flow| flow.results.is_some() && flow.regions[at].next.contains(&Target::Exit))
    };
    let yields_them =
        |region: &Region| matches!(region.body.map(|it| it.yields), Some([TypeList::Like(Part::Result(_), [])]));
    let may_need_them = |region: &Region| {
        region
            .arguments()
            .iter()
            .any(|group| matches!(group.types, TypeList::Like(Part::Result(_), _) | TypeList::Repeated(..)))
    };
    let mut candidates = op.regions.iter().enumerate().take_while(|(_, region)| !may_need_them(region));
    candidates.find(|&(at, region)| flows_out(at) || yields_them(region)).map(|(at, _)| at)
}
