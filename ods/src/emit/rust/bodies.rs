//! The builder that takes a closure for each region.

use proc_macro2::Ident;

use super::Emitter;
use super::builders::name_or;
use super::names::{Namespace, snake};
use crate::model::{Op, Region};
use crate::schema::{Arity, Part, Target, TypeList};

impl Emitter<'_> {
    /// The name of the builder, if the op can have one. It comes before `build`, so that it may take that name.
    pub(super) fn body_builder_name(&self, op: &Op, names: &mut Namespace) -> Option<Ident> {
        let name = op.body_builder.map_or("build_with".to_owned(), |name| snake(name.text));
        op.has_only_bodies().then(|| names.claim(&name))
    }

    /// Makes the op with the default builder `build`, and then fills each region in turn.
    pub(super) fn body_builder(&self, op: &Op, name: Ident, build: &Ident) -> String {
        let mut plan = self.plan(op);
        let source = source_of_results(op).filter(|_| plan.result_parameters == 1 && !plan.may_fail);
        // The results come first among the parameters. Until a region gives their types, the op has none.
        let no_results = source.map(|_| plan.parameters.remove(0)).map_or("", |_| "[],");
        let (mut parameters, arguments) = plan.parameters_and_arguments();
        let (mut generics, mut steps) = (Vec::new(), String::new());
        for (position, region) in op.regions.iter().enumerate() {
            let closure = plan.parameter_names.claim(&name_or(region.name, "region", position));
            let (mut inputs, mut passed) = (String::new(), String::new());
            for (at, group) in region.arguments().iter().enumerate() {
                inputs += if group.is_single { ", __rt::Value" } else { ", &[__rt::Value]" };
                passed +=
                    &if group.is_single { format!(", __arguments[{at}][0]") } else { format!(", &__arguments[{at}]") };
            }
            let terminator = self.plain_terminator(op, region);
            let (mut outputs, mut variables, mut operands) = (Vec::new(), Vec::new(), String::new());
            for group in terminator.map_or(&[][..], |it| &it.operands) {
                let (ty, value) = (format!("Yielded{}", generics.len()), format!("__yielded{}", generics.len()));
                let (bound, values) = match group.arity {
                    Arity::Single => {
                        ("IntoValue", format!("[__rt::IntoValue::<__rt::Value>::into_value({value}, b)].into(),"))
                    }
                    _ => ("IntoValues", format!("__rt::IntoValues::into_values({value}, b),")),
                };
                generics.push(format!("{ty}: __rt::{bound}"));
                outputs.push(ty);
                variables.push(value);
                operands += &values;
            }
            let tuple =
                |items: &[String]| if let [only] = items { only.clone() } else { format!("({})", items.join(",")) };
            let output = if outputs.is_empty() { String::new() } else { format!("-> {}", tuple(&outputs)) };
            parameters += &format!("{closure}: impl ::core::ops::FnOnce(&mut __rt::Builder<'_> {inputs}) {output},");
            let end = terminator.map(|it| format!("__rt::__private::terminate(b, {:?}, &[{operands}]);", it.name));
            let (pattern, end, gives_results) = (tuple(&variables), end.unwrap_or_default(), source == Some(position));
            steps += &format!(
                "let __op = __rt::__private::build_body(b, __op, {position}, {gives_results}, |b, __arguments| {{
                    let {pattern} = {closure}(b {passed});
                    {end}
                }});"
            );
        }
        let (output, made, done) = match plan.may_fail {
            true => ("::core::result::Result<Self, __rt::Diagnostic>", "?", "::core::result::Result::Ok(Self(__op))"),
            false => ("Self", "", "Self(__op)"),
        };
        let results = source.map(|at| {
            format!(" The results have the types of what `{}` returns.", name_or(op.regions[at].name, "region", at))
        });
        let doc = format!(
            "Builds the op and its regions. Each closure is given the arguments of its region. It returns the operands of \
             the terminator, or else builds a terminator that has more than operands.{}",
            results.unwrap_or_default()
        );
        let generics = generics.join(",");
        format!(
            "#[doc = {doc:?}]
            #[track_caller]
            #[allow(clippy::let_unit_value, clippy::missing_errors_doc)]
            pub fn {name}<{generics}>(b: &mut __rt::Builder<'_>, {parameters}) -> {output} {{
                let __op = Self::{build}(b, {no_results} {arguments}){made}.0;
                {steps}
                {done}
            }}"
        )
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
