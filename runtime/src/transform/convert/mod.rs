//! Lowering: replacing the ops and types that must go by others, in one pass.
//!
//! Old and new values are joined by unrealized casts while it runs, so an op keeps its old types until its own turn, and
//! there is no table of replacements to keep right. The casts that meet cancel at the end.

mod borders;
mod driver;
mod retype;
mod rules;
mod structure;
mod values;

use std::sync::Arc;

use self::borders::CastRules;
use self::rules::Rules;
pub(crate) use self::values::Converting;
use crate::context::{AttrView, Context, TypeView};
use crate::ir::{Builder, Ir, Op, OpView, Value};
use crate::transform::type_converter::TypeRules;
use crate::transform::{GivesAttr, GivesTypes, GivesValues, PassResult, Patterns};

/// A lowering: what each type becomes, which ops must go, and the patterns that replace them.
///
/// Functions, calls, returns, branches and ops that declare their control flow need no pattern, since their interfaces
/// say which values to convert.
///
/// ```
/// use opsmith::{ComplexType, Conversion, Ir, Patterns, Registry};
///
/// let mut ir = Ir::new(&Registry::new());
/// let module = ir.parse("module attributes {my.outer = f32} { module attributes {my.is = tuple<complex<f32>>} {} }")?;
/// Conversion::new(Patterns::new())
///     .convert_type(|ty: ComplexType, cx| [ty.element(cx); 2])
///     .retype::<opsmith::builtin::ModuleOp>()
///     .apply_full(&mut ir, module)?;
/// assert!(module.display(&ir).to_string().contains("my.is = tuple<f32, f32>"));
/// # Ok::<(), opsmith::Diagnostics>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Conversion {
    patterns: Patterns,
    types: TypeRules,
    casts: CastRules,
    legal: Rules,
    retyped: Rules,
    skipped: Vec<Arc<rules::Test<bool>>>,
    folds: bool,
}

crate::support::debug_by_name!(Conversion);

/// The types. A type or attribute is *old* if these rules change it, or anything within it.
impl Conversion {
    /// A conversion that changes no type, and in which only the builtin dialect is known to be legal.
    pub fn new(patterns: Patterns) -> Self {
        let (types, casts, legal, retyped, skipped) = Default::default();
        Self { patterns, types, casts, legal, retyped, skipped, folds: false }.legal_dialect("builtin")
    }

    /// Says what a type becomes: one type, or an array or list of any number. With `None` the next rule is asked, and a
    /// type that is given back stays whole. Any other answer is converted in turn.
    ///
    /// The rule also applies within other types and attributes.
    pub fn convert_type<T: TypeView, R: GivesTypes>(
        mut self,
        rule: impl Fn(T, &Context) -> R + Send + Sync + 'static,
    ) -> Self {
        self.types.of_types.push(Arc::new(move |ty, cx| rule(ty.cast(cx)?, cx).into_types()));
        self
    }

    /// Says likewise what an attribute becomes. Without a rule, numbers and elements keep their types.
    pub fn convert_attr<T: AttrView, R: GivesAttr>(
        mut self,
        rule: impl Fn(T, &Context) -> R + Send + Sync + 'static,
    ) -> Self {
        self.types.of_attrs.push(Arc::new(move |attr, cx| rule(attr.cast(cx)?, cx).into_attr()));
        self
    }

    /// Builds the new values for one that keeps the old type `T`, in place of an unrealized cast.
    pub fn cast_to_new<T: TypeView, R: GivesValues>(
        mut self,
        cast: impl Fn(T, Value, &mut Builder<'_>) -> R + Send + Sync + 'static,
    ) -> Self {
        self.casts.to_new.push(Arc::new(move |ty, old, b| cast(ty.cast(b)?, old[0], b).into_values(b)));
        self
    }

    /// Builds a value of the old type `T` from the new ones, for an op that stays, in place of an unrealized cast.
    pub fn cast_to_old<T: TypeView, R: GivesValues>(
        mut self,
        cast: impl Fn(T, &[Value], &mut Builder<'_>) -> R + Send + Sync + 'static,
    ) -> Self {
        self.casts.to_old.push(Arc::new(move |ty, new, b| cast(ty.cast(b)?, new, b).into_values(b)));
        self
    }
}

/// The target. `T` is a generated op type or the dynamic view of an interface. A rule for an op goes before one for an
/// interface, and that before one for a dialect; among equals the last counts.
impl Conversion {
    /// Lets each `T` stay.
    pub fn legal<T: OpView>(self) -> Self {
        self.legal_if(|_: T, _| true)
    }

    /// Demands that each `T` goes.
    pub fn illegal<T: OpView>(self) -> Self {
        self.legal_if(|_: T, _| false)
    }

    /// Lets a `T` stay if it passes `test`, and demands that it goes otherwise.
    pub fn legal_if<T: OpView>(mut self, test: impl Fn(T, &Ir) -> bool + Send + Sync + 'static) -> Self {
        self.legal.add(test);
        self
    }

    /// Lets the ops of a registered dialect stay.
    pub fn legal_dialect(mut self, name: &str) -> Self {
        self.legal.add_dialect(name, true);
        self
    }

    /// Demands that the ops of a registered dialect go.
    pub fn illegal_dialect(mut self, name: &str) -> Self {
        self.legal.add_dialect(name, false);
        self
    }

    /// Converts all the types of each `T` that no pattern takes, and leaves it otherwise as it is. That suits an op
    /// which only hands values on, such as a select or a load.
    pub fn retype<T: OpView>(self) -> Self {
        self.retype_if(|_: T, _| true)
    }

    /// [Retypes](Self::retype) a `T` if it passes `test`. Otherwise it keeps its old types, even if it is a function or
    /// a loop; its terminators and calls then do too.
    pub fn retype_if<T: OpView>(mut self, test: impl Fn(T, &Ir) -> bool + Send + Sync + 'static) -> Self {
        self.retyped.add(test);
        self
    }

    /// [Retypes](Self::retype) the ops of a registered dialect.
    pub fn retype_dialect(mut self, name: &str) -> Self {
        self.retyped.add_dialect(name, true);
        self
    }

    /// Leaves alone each op of the input that passes `test`, and all that it holds.
    pub fn skip_if(mut self, test: impl Fn(Op, &Ir) -> bool + Send + Sync + 'static) -> Self {
        self.skipped.push(Arc::new(test));
        self
    }

    /// Tries to fold each op that is not marked legal before it is offered to the patterns.
    pub fn fold_first(self) -> Self {
        Self { folds: true, ..self }
    }
}

impl Conversion {
    /// Converts the ops within `op`, each before those that it holds and the last of a block first. So a pattern still
    /// finds the original ops that define its operands.
    ///
    /// An op that no rule calls legal or illegal may stay. Casts remain where old and new types meet.
    ///
    /// # Errors
    /// For each illegal op that stays, with a note for each pattern that declined it. Nothing is rolled back, so the IR
    /// is then partly converted and may be invalid.
    pub fn apply_partial(&self, ir: &mut Ir, op: impl Into<Op>) -> PassResult {
        driver::run(self, ir, op.into(), false)
    }

    /// As [`apply_partial`](Self::apply_partial), but every op that stays must be legal, and have no old type unless
    /// it was told to keep it. No unrealized cast may remain between old and new types.
    pub fn apply_full(&self, ir: &mut Ir, op: impl Into<Op>) -> PassResult {
        driver::run(self, ir, op.into(), true)
    }
}
