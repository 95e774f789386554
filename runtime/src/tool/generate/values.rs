//! Where operands come from: inputs, values in scope, constants and other random ops.

use std::panic::{AssertUnwindSafe, catch_unwind};

use opsmith_ods::schema::{Bounds, Part, ValueGroup};

use super::draft::Pins;
use super::index::Known;
use super::scene::Scene;
use crate::builtin::UnrealizedConversionCastOp;
use crate::constraints::Subject;
use crate::context::{Attr, IntegerAttr, Location, Type};
use crate::dialect::Trait;
use crate::ir::{Block, Builder, InsertionPoint, Op, Value};

/// How many ops are tried as the producer or the user of a value.
const TRIES: usize = 5;

impl Scene<'_> {
    /// A value of type `ty` that can be used at `at`. With `limits`, it is a loop's bound or step: an input, or a
    /// constant within them.
    pub fn value(&mut self, at: InsertionPoint, ty: Type, limits: Option<Bounds>) -> Value {
        let is_nested = self.depth > 0 || self.inputs.is_none();
        let known: Vec<Value> = self.scope.iter().rev().copied().filter(|value| value.ty(&self.ir) == ty).collect();
        let recent = &known[..known.len().min(2)];
        let found = match limits {
            // A narrower type could not hold the number.
            Some(limits) if self.spare > 0 && ty.int_or_index_width(self.cx) > Some(3) && !self.choices.one_in(4) => {
                let limit =
                    self.choices.within(limits.min, limits.max).map(|it| IntegerAttr::new(self.cx, ty, it).into());
                self.constant(at, ty, limit)
            }
            Some(_) => None,
            // A body should mostly work on its own arguments.
            None if is_nested => match self.choices.below(if self.spare > 0 { 7 } else { 2 }) {
                0 | 2 => self.choices.pick(recent),
                1 => self.choices.pick(&known),
                3 => self.constant(at, ty, None),
                _ => self.produced(at, ty).or_else(|| self.choices.pick(recent)),
            },
            None => match self.choices.below(if self.spare > 0 { 10 } else { 0 }) {
                0..5 => None,
                5 => self.choices.pick(&known),
                6 | 7 => self.constant(at, ty, None),
                _ => self.produced(at, ty),
            },
        };
        let value = found.or_else(|| Some(self.ir.add_argument(self.inputs?, ty, Location::UNKNOWN)));
        let value = value.or_else(|| limits.is_none().then(|| self.constant(at, ty, None))?).unwrap_or_else(|| {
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

    /// Sometimes adds an op that writes to memory to `block`, so that running a body shows.
    pub fn write_in(&mut self, block: Block) {
        if self.spare > 0
            && self.inputs.is_some()
            && self.choices.one_in(4)
            && let Some(known) = self.choices.pick(&self.index.writers)
            && let Some(stand_in) = self.valid_draft(known, Pins::new())
        {
            self.realize(InsertionPoint::End(block), known, stand_in, None);
        }
    }

    /// The stand-in of a valid op that has `ty` in one of its `groups`. It is a partner of the op under test, another
    /// op of its dialect or, within a region, an elementwise op of any.
    fn neighbour(
        &mut self,
        ty: Type,
        groups: fn(Known) -> &'static [ValueGroup],
        part: fn(u16) -> Part,
    ) -> Option<(Known, Op)> {
        let (cx, dialect, is_nested) = (self.cx, self.subject.dialect(), self.depth > 0);
        let partners = (!is_nested && self.choices.one_in(2)).then(|| self.subject.partners(cx));
        let is_near = |op: &&Known| match &partners {
            Some(partners) => partners.contains(&op.schema.name),
            None => op.dialect() == dialect || (is_nested && op.kind.has_trait(cx, Trait::Elementwise)),
        };
        let near: Vec<Known> = self.index.plain.iter().filter(is_near).copied().collect();
        (0..TRIES).find_map(|_| {
            let known = self.choices.pick(&near)?;
            let takes =
                |group: &ValueGroup| Subject::Type(ty).satisfies(cx, known.kind.info(cx).hooks, group.constraint.pred);
            let fitting: Vec<u16> =
                groups(known).iter().zip(0..).filter(|(group, _)| takes(group)).map(|(_, at)| at).collect();
            let pins = vec![(part(self.choices.pick(&fitting)?), vec![ty])];
            Some((known, self.valid_draft(known, pins)?))
        })
    }

    /// The stand-in of a spare op, if the verifier accepts it.
    fn valid_draft(&mut self, known: Known, pins: Pins) -> Option<Op> {
        // A panic of another op's hook is for that op's own test to report.
        let valid = catch_unwind(AssertUnwindSafe(|| {
            self.draft(known, pins, &[]).ok().filter(|&stand_in| self.workbench.0.verify(stand_in).is_ok())
        }));
        self.suspect = None;
        valid.ok()?.inspect(|_| self.spare -= 1)
    }
}
