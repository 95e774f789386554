//! What a pattern asks of the running conversion, and the casts between old and new values.

use hashbrown::HashSet;

use crate::builtin::UnrealizedConversionCastOp;
use crate::context::{Attr, Type};
use crate::ir::{Builder, IntoValues, Ir, Op, OpView, Types, Value, Values};
use crate::transform::rewrite::patterns::name_of;
use crate::transform::type_converter::{TypeConverter, TypeRules};
use crate::transform::{GivesValues, Patterns, Rewriter};

/// A result with more uses is replaced through a cast even if its type stays. Ops are visited last first, so along a
/// chain that hands one value on, all the uses would otherwise move again at each link.
const MOST_USES_MOVED: usize = 16;

/// The part of a running conversion that its patterns reach through the [`Ir`].
pub(crate) struct Converting {
    pub(super) types: TypeConverter,
    /// The casts that it has made, some of which may be erased.
    pub(super) casts: HashSet<Op>,
}

impl Converting {
    pub(super) fn new(rules: TypeRules) -> Self {
        Self { types: TypeConverter::new(rules), casts: HashSet::new() }
    }
}

impl Patterns {
    /// Adds a pattern for a [`Conversion`](super::Conversion) that is given the op with its converted operands, and
    /// returns what replaces its results.
    ///
    /// The operands come in one list, with none, one or several values for each. Take them as [`Values`], or as an array
    /// to decline where their number differs. The op itself still has its original operands and types.
    #[track_caller]
    pub fn add_lowering<T: OpView, Operands: for<'a> TryFrom<&'a [Value]>, R: GivesValues>(
        &mut self,
        lowering: impl Fn(T, Operands, &mut Rewriter<'_>) -> R + Send + Sync + 'static,
    ) -> &mut Self {
        let name = name_of(std::any::type_name_of_val(&lowering));
        let pattern = move |op: T, r: &mut Rewriter<'_>| {
            let operands = r.converted(Values::from(op.operands(r)));
            let Ok(operands) = Operands::try_from(&operands) else {
                return r.decline(format_args!("it does not take {} converted operands", operands.len()));
            };
            let values = lowering(op, operands, r).into_values(r)?;
            r.replace_op(op, values);
            Some(())
        };
        self.add(pattern).named(&name)
    }
}

/// Outside a conversion, and for what cannot be converted, these give what they are given.
impl Ir {
    /// What `types` become in the running [`Conversion`](super::Conversion), in one list.
    pub fn converted_types(&self, types: impl IntoIterator<Item = Type>) -> Types {
        let Some(conversion) = &self.rewriting.conversion else { return types.into_iter().collect() };
        types.into_iter().flat_map(|ty| conversion.types.ty(self, ty).unwrap_or_else(|_| [ty].into())).collect()
    }

    /// What `attr` becomes in the running [`Conversion`](super::Conversion).
    pub fn converted_attr(&self, attr: impl Into<Attr>) -> Attr {
        let attr = attr.into();
        self.rewriting.conversion.as_ref().and_then(|it| it.types.attr(self, attr).ok()).unwrap_or(attr)
    }

    /// The type of each of `values`.
    pub(super) fn types_of(&self, values: &[Value]) -> Types {
        values.iter().map(|value| value.ty(self)).collect()
    }
}

impl Builder<'_> {
    /// The values that stand for `values` in the running [`Conversion`](super::Conversion), in one list. Outside a
    /// conversion these are the values themselves.
    pub fn converted(&mut self, values: impl IntoValues) -> Values {
        let values = values.into_values(self);
        if !self.rewriting.conversion.as_ref().is_some_and(|it| it.types.has_rules()) {
            return values;
        }
        let mut new = Values::new();
        for value in values {
            let types = self.converted_types([value.ty(self)]);
            let cast = value.defined_by::<UnrealizedConversionCastOp>(self).filter(|cast| {
                *types != [value.ty(self)]
                    && cast.results(self).len() == 1
                    && self.types_of(cast.operands(self)) == types
            });
            new.extend(cast.map(|cast| cast.inputs(self)).unwrap_or_else(|| self.cast_values(&[value], &types)));
        }
        new
    }

    /// A value for each result of `op`, of its type, from the `values` that replace them.
    #[track_caller]
    pub(crate) fn cast_to_results(&mut self, op: Op, values: Values) -> Values {
        if self.rewriting.conversion.is_none() || op.parent_block(self).is_none() {
            return values;
        }
        let (results, b) = (Values::from(op.results(self)), &mut Builder::before(self, op));
        let mut values = b.cast_to_types_of(&results, values);
        for (value, result) in values.iter_mut().zip(results) {
            if result.users(b).nth(MOST_USES_MOVED).is_some() {
                *value = b.build_cast(&[*value], &[value.ty(b)])[0];
            }
        }
        values
    }

    /// A value for each of `old`, of its type, from the values that it converts to.
    #[track_caller]
    pub(crate) fn cast_to_types_of(&mut self, old: &[Value], new: Values) -> Values {
        let types = self.types_of(old);
        if self.rewriting.conversion.is_none() || types == self.types_of(&new) {
            return new;
        }
        let (new, needed) = (self.converted(new), self.converted_types(types.iter().copied()).len());
        assert!(new.len() == needed, "cannot replace what converts to {needed} values by {} values", new.len());
        let mut rest = &new[..];
        let cast = |ty| {
            let own = rest.split_off(..self.converted_types([ty]).len()).unwrap_or_default();
            self.cast_values(own, &[ty])[0]
        };
        types.into_iter().map(cast).collect()
    }

    /// `values` themselves if they are of these `types`, and otherwise the results of a cast.
    pub(super) fn cast_values(&mut self, values: &[Value], types: &[Type]) -> Values {
        match types {
            [] => Values::new(),
            _ if *self.types_of(values) == *types => values.into(),
            _ => self.build_cast(values, types),
        }
    }

    fn build_cast(&mut self, values: &[Value], types: &[Type]) -> Values {
        let cast = UnrealizedConversionCastOp::build(self, types.iter().copied(), values.iter().copied());
        if let Some(conversion) = &mut self.rewriting.conversion {
            conversion.casts.insert(*cast);
        }
        cast.outputs(self)
    }
}
