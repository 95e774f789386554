//! Makes a type or attribute of a dialect from its parameters, if they meet its spec.

use opsmith_ods::schema::{ParamKind, Rule};

use crate::constraints::Subject;
use crate::context::{Attr, AttrData, Context, DefId, InvalidParameters, Param, ParameterKind, Type, TypeData};
use crate::dialect::{Hook, Hooks};

impl DefId {
    /// The type with these parameters, which are of the declared kinds.
    pub(crate) fn make_type(self, cx: &Context, params: Vec<Param>) -> Result<Type, InvalidParameters> {
        self.check_constraints(cx, &params)?;
        let ty = Type::intern(cx, TypeData::Dialect { def: self, params: params.into() });
        self.run_verifiers(cx, |hook| if let Hook::VerifyType(verify) = hook { verify(ty, cx) } else { Ok(()) })?;
        Ok(ty)
    }

    /// The attribute with these parameters, which are of the declared kinds. `ty` is its type, if none of them is.
    pub(crate) fn make_attr(
        self,
        cx: &Context,
        params: Vec<Param>,
        ty: Option<Type>,
    ) -> Result<Attr, InvalidParameters> {
        self.check_constraints(cx, &params)?;
        let schema = cx.catalog.def(self).schema;
        let ty = match schema.type_param.map(|index| &params[usize::from(index)]) {
            Some(&Param::Type(own)) => Some(own),
            Some(_) => None,
            None => ty.or(schema.has_self_type.then_some(Type::NONE)),
        };
        let attr = Attr::intern(cx, AttrData::Dialect { def: self, params: params.into(), ty });
        self.run_verifiers(cx, |hook| if let Hook::VerifyAttr(verify) = hook { verify(attr, cx) } else { Ok(()) })?;
        Ok(attr)
    }

    fn check_constraints(self, cx: &Context, params: &[Param]) -> Result<(), InvalidParameters> {
        let info = cx.catalog.def(self);
        for (declared, param) in info.schema.params.iter().zip(params) {
            if let Some(summary) = unmet_constraint(cx, info.hooks, declared.kind, param) {
                return Err(ParameterKind::Declared(declared.name)
                    .error(format!("failed to verify '{}': {summary}", declared.name)));
            }
        }
        Ok(())
    }

    /// Runs the verifiers on the interned value, so that they can use its accessors. A refused value is never returned.
    fn run_verifiers(
        self,
        cx: &Context,
        run: impl Fn(&Hook) -> Result<(), InvalidParameters>,
    ) -> Result<(), InvalidParameters> {
        let info = cx.catalog.def(self);
        let of_traits =
            info.schema.traits.iter().filter_map(|it| if let Rule::Verify(id) = it.rule { Some(id) } else { None });
        of_traits.chain(info.schema.verify).try_for_each(|id| run(info.hooks.get(id)))
    }
}

/// The summary of the constraint that `param`, or an element of it, breaks.
fn unmet_constraint(cx: &Context, hooks: Hooks, kind: ParamKind, param: &Param) -> Option<&'static str> {
    let (constraint, subject) = match (kind, param) {
        (ParamKind::Type(constraint), &Param::Type(ty)) => (constraint, Subject::Type(ty)),
        (ParamKind::Attr(constraint), &Param::Attr(attr)) => (constraint, Subject::Attr(attr)),
        (ParamKind::List(&kind), Param::List(items)) => {
            return items.iter().find_map(|item| unmet_constraint(cx, hooks, kind, item));
        }
        _ => return None,
    };
    (!subject.may_satisfy(cx, hooks, constraint.pred)).then_some(constraint.summary)
}
