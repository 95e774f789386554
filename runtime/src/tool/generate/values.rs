//! Where operands come from: inputs, values in scope, constants and other random ops.

use std::panic::{AssertUnwindSafe, catch_unwind};

use opsmith_ods::schema::{Part, ValueGroup};

use super::index::Known;
use super::scene::Scene;
use crate::builtin::UnrealizedConversionCastOp;
use crate::constraints::Subject;
use crate::context::{Attr, IntegerAttr, Location, Type};
use crate::dialect::Trait;
use crate::ir::{Block, Builder, InsertionPoint, Op, Value};

impl Scene<'_> {
    /// A value of type `ty` that can be used at `at`. With `least`, it is a loop's bound or step: an input, or a small
    /// constant of at least that.
    pub fn value(&mut self, at: InsertionPoint, ty: Type, least: Option<i64>) -> Value {
        let is_nested = self.depth > 0 || self.inputs.is_none();
        let known: Vec<Value> = self.scope.iter().rev().copied().filter(|value| value.ty(&self.ir) == ty).collect();
        let found = match least {
            Some(least) if self.spare > 0 && ty.is_int_or_index(self.cx) && !self.choices.one_in(4) => {
                let limit = IntegerAttr::new(self.cx, ty, least + self.choices.below(4) as i64);
                self.constant(at, ty, Some(limit.into())).filter(|it| it.constant_int(&self.ir) >= Some(least))
            }
            Some(_) => None,
            // A body should mostly work on its arguments.
            None if is_nested => match self.choices.below(if self.spare > 0 { 6 } else { 0 }) {
                0 | 1 => self.choices.pick(&known),
                2 => self.constant(at, ty, None),
                _ => self.produced(at, ty).or_else(|| self.choices.pick(&known)),
            },
            None => match self.choices.below(if self.spare > 0 { 10 } else { 0 }) {
                0..5 => None,
                5 => self.choices.pick(&known),
                6 | 7 => self.constant(at, ty, None),
                _ => self.produced(at, ty),
            },
        };
        let value = found.or_else(|| Some(self.ir.add_argument(self.inputs?, ty, Location::UNKNOWN)));
        let value = value.or_else(|| least.is_none().then(|| self.constant(at, ty, None))?).unwrap_or_else(|| {
            let cast = UnrealizedConversionCastOp::build(&mut Builder::new(&mut self.ir).at(at), [ty], []);
            Op::results(*cast, &self.ir)[0]
        });
        if !self.scope.contains(&value) {
            self.scope.push(value);
        }
        value
    }

    /// A constant op, of the dialect under test if that can make one.
    fn constant(&mut self, at: InsertionPoint, ty: Type, value: Option<Attr>) -> Option<Value> {
        let value = value.or_else(|| self.choices.constant(self.cx, ty))?;
        let others = self.cx.catalog.specs.iter().flat_map(|(spec, _)| spec.dialects).map(|dialect| dialect.name);
        let constant = std::iter::once(self.subject.dialect()).chain(others).find_map(|dialect| {
            let constant = Builder::new(&mut self.ir).at(at).materialize_constant(dialect, value, ty)?;
            let op = constant.defining_op(&self.ir)?;
            self.ir.verify(op).inspect_err(|_| self.ir.erase_op(op)).ok().map(|()| constant)
        })?;
        self.spare = self.spare.saturating_sub(1);
        Some(constant)
    }

    /// The result of a new op.
    fn produced(&mut self, at: InsertionPoint, ty: Type) -> Option<Value> {
        let (known, stand_in) = self.neighbour(ty, |op| op.schema.results, Part::Result)?;
        let op = self.realize(at, known, stand_in, None);
        op.results(&self.ir).iter().copied().find(|result| result.ty(&self.ir) == ty)
    }

    /// Sometimes adds an op to `block` that uses one of `values`. Returns its results.
    pub fn use_one_of(&mut self, block: Block, values: &[Value]) -> Vec<Value> {
        // Other ops are all that can tell the modules of an op without operands apart.
        let odds = if self.subject.schema.operands.is_empty() { 2 } else { 4 };
        let user = (self.spare > 0 && self.choices.one_in(odds)).then(|| {
            let value = self.choices.pick(values)?;
            let (known, stand_in) = self.neighbour(value.ty(&self.ir), |op| op.schema.operands, Part::Operand)?;
            Some(self.realize(InsertionPoint::End(block), known, stand_in, Some(value)))
        });
        user.flatten().map_or_else(Vec::new, |op| op.results(&self.ir).to_vec())
    }

    /// The stand-in of a valid op that has `ty` in one of its `groups`. It is of the dialect under test or, within a
    /// region, an elementwise op of any.
    fn neighbour(
        &mut self,
        ty: Type,
        groups: fn(Known) -> &'static [ValueGroup],
        part: fn(u16) -> Part,
    ) -> Option<(Known, Op)> {
        let (cx, dialect, is_nested) = (self.cx, self.subject.dialect(), self.depth > 0);
        let is_near = |op: &&Known| op.dialect() == dialect || (is_nested && op.kind.has_trait(cx, Trait::Elementwise));
        let mut candidates = Vec::new();
        for &op in self.index.plain.iter().filter(is_near) {
            let takes =
                |group: &ValueGroup| Subject::Type(ty).satisfies(cx, op.kind.info(cx).hooks, group.constraint.pred);
            candidates.extend(groups(op).iter().zip(0..).filter(|(group, _)| takes(group)).map(|(_, at)| (op, at)));
        }
        let found = (0..3).find_map(|_| {
            let (known, group) = self.choices.pick(&candidates)?;
            // A panic of another op's hook is for that op's own test to report.
            let valid = catch_unwind(AssertUnwindSafe(|| {
                let stand_in = self.draft(known, vec![(part(group), vec![ty])], &[]).ok()?;
                self.workbench.0.verify(stand_in).is_ok().then_some(stand_in)
            }));
            self.suspect = None;
            Some((known, valid.ok()??))
        })?;
        self.spare -= 1;
        Some(found)
    }
}
