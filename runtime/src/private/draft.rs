//! An op that a generated builder is putting together.

use opsmith_ods::schema::{self, Arity, Segments};
use smallvec::{SmallVec, smallvec};

use super::codec::Encode;
use crate::context::{Attr, Diagnostic, InvalidParameters, Type};
use crate::dialect::OpKind;
use crate::ir::{Block, Builder, DeclaredOp, IntoValue, IntoValues, Ir, Op, OpState, Value, Values};
use crate::support::List;

/// How many values each declared group holds so far.
type Sizes = SmallVec<[usize; 6]>;

/// Takes the parts of an op by the index of their group, in any order, and keeps its segment sizes right.
pub struct Draft<'b, 'ir> {
    builder: &'b mut Builder<'ir>,
    schema: &'static schema::Op,
    state: OpState,
    operand_sizes: Sizes,
    result_sizes: Sizes,
    variadic_regions: usize,
}

crate::support::debug_by_name!(Draft<'_, '_>);

impl<'b, 'ir> Draft<'b, 'ir> {
    /// Generic, so that rustc need not evaluate the schema of every op whose builder it checks.
    #[inline]
    #[track_caller]
    pub fn of<T: DeclaredOp>(builder: &'b mut Builder<'ir>) -> Self {
        Self::new(builder, T::SCHEMA)
    }

    #[track_caller]
    fn new(builder: &'b mut Builder<'ir>, schema: &'static schema::Op) -> Self {
        let state = OpState::new(builder, OpKind::described_by(builder, schema));
        let (operand_sizes, result_sizes) = (smallvec![0; schema.operands.len()], smallvec![0; schema.results.len()]);
        Self { builder, schema, state, operand_sizes, result_sizes, variadic_regions: 0 }
    }

    pub fn operand(&mut self, group: usize, value: impl IntoValue) {
        let value = value.into_value(self.builder);
        replace_group(&mut self.state.operands, &mut self.operand_sizes, group, &[value]);
    }

    pub fn optional_operand(&mut self, group: usize, value: impl IntoValue<Option<Value>>) {
        self.operands(group, value.into_value(self.builder));
    }

    pub fn operands(&mut self, group: usize, values: impl IntoValues) {
        replace_group(&mut self.state.operands, &mut self.operand_sizes, group, &values.into_values(self.builder));
    }

    pub fn operand_lists(&mut self, group: usize, lists: &[Values]) {
        self.operands(group, lists.iter().flatten().copied());
        self.state.set_inner_segments(self.builder, group, &lists.iter().map(|list| list.len()).collect::<Sizes>());
    }

    pub fn composite<T>(&mut self, group: usize, slot: usize, value: T, split: fn(&Ir, T) -> (Values, Attr)) {
        let (operands, attr) = split(self.builder, value);
        self.operands(group, operands);
        self.state.slots[slot] = Some(attr);
    }

    pub fn result(&mut self, group: usize, ty: Type) {
        replace_group(&mut self.state.result_types, &mut self.result_sizes, group, &[ty]);
    }

    pub fn results(&mut self, group: usize, types: impl IntoIterator<Item = Type>) {
        replace_group(&mut self.state.result_types, &mut self.result_sizes, group, &List::from_iter(types));
    }

    pub fn fixed_result(&mut self, group: usize, text: &'static str) {
        let ty = self.builder.fixed_type(text);
        self.result(
            group,
            ty.unwrap_or_else(|| panic!("a result of '{}' has the unknown type '{text}'", self.schema.name)),
        );
    }

    pub fn result_like_operand(&mut self, group: usize, source: usize) {
        self.result(group, self.state.operands[start(&self.operand_sizes, source)].ty(self.builder));
    }

    pub fn results_like_operands(&mut self, group: usize, source: usize) {
        let operands = &self.state.operands[start(&self.operand_sizes, source)..][..self.operand_sizes[source]];
        self.results(group, List::from_iter(operands.iter().map(|operand| operand.ty(self.builder))));
    }

    pub fn result_like_result(&mut self, group: usize, source: usize) {
        self.result(group, self.state.result_types[start(&self.result_sizes, source)]);
    }

    pub fn attr<T>(&mut self, slot: usize, codec: impl Encode<T>, value: T) {
        self.state.slots[slot] = codec.encode(self.builder, value);
    }

    pub fn successors(&mut self, blocks: impl IntoIterator<Item = Block>) {
        self.state.add_successors(blocks);
    }

    pub fn variadic_regions(&mut self, count: usize) {
        self.variadic_regions = count;
    }

    /// Makes an op whose result types were given, or follow from its spec.
    #[track_caller]
    pub fn finish(mut self) -> Op {
        self.store_operand_sizes();
        if self.schema.result_types.is_some()
            && let Err(message) = self.infer_result_types()
        {
            panic!("{message}");
        }
        self.create()
    }

    /// Makes an op whose result types come from `InferTypeOpInterface`. If they do not, nothing is made.
    #[track_caller]
    pub fn finish_inferring(mut self) -> Result<Op, Diagnostic> {
        self.store_operand_sizes();
        match self.infer_result_types() {
            Ok(()) => Ok(self.create()),
            Err(message) => Err(Diagnostic::error(self.builder, self.builder.location(), message)),
        }
    }

    fn store_operand_sizes(&mut self) {
        self.state.set_operand_segments(self.builder, &self.operand_sizes);
    }

    fn infer_result_types(&mut self) -> Result<(), InvalidParameters> {
        self.state.infer_result_types(self.builder)?;
        // Inference gives one flat list. Each single group takes one type, and the last variadic group takes the rest.
        let groups = self.schema.results;
        self.result_sizes = groups.iter().map(|group| usize::from(group.arity == Arity::Single)).collect();
        let left = self.state.result_types.len().saturating_sub(self.result_sizes.iter().sum());
        if let Some(last) = groups.iter().rposition(|group| group.arity != Arity::Single) {
            self.result_sizes[last] = left;
        }
        Ok(())
    }

    #[track_caller]
    fn create(mut self) -> Op {
        if matches!(self.schema.result_segments, Segments::Stored(_)) {
            self.state.set_result_segments(self.builder, &self.result_sizes);
        }
        let single = self.schema.regions.iter().filter(|region| !region.variadic).count();
        for _ in 0..single + self.variadic_regions {
            self.state.add_region(self.builder.create_region());
        }
        self.builder.create(self.state)
    }
}

fn start(sizes: &[usize], group: usize) -> usize {
    sizes[..group].iter().sum()
}

fn replace_group<T: Copy>(all: &mut List<T>, sizes: &mut [usize], group: usize, items: &[T]) {
    let start = start(sizes, group);
    let end = start + std::mem::replace(&mut sizes[group], items.len());
    if start == all.len() {
        all.extend(items.iter().copied());
    } else {
        *all = all[..start].iter().chain(items).chain(&all[end..]).copied().collect();
    }
}
