//! What the parser has read of an op so far.

use std::ops::Range;

use opsmith_ods::schema::{self, Field, Select};
use smallvec::SmallVec;

use crate::constraints::Subject;
use crate::context::{Attr, Context, DenseI32ArrayAttr, DictionaryAttr, NamedAttr, Type};
use crate::dialect::{Hooks, OpKind};
use crate::ir::{Block, OpState, Region};
use crate::support::List;
use crate::text::{Argument, OpParser, Operand, ParseResult, TextPosition};

/// The items of an op's groups, which a format may read in any order.
#[derive(Clone)]
pub(super) struct Groups<T> {
    items: SmallVec<[T; 6]>,
    /// Where each group is in `items`. Groups past the end are empty.
    ranges: SmallVec<[Range<u32>; 6]>,
    /// Whether `items` were read as one list, so that `ranges` is empty until they are divided.
    pub(super) is_whole: bool,
}

impl<T: Copy> Groups<T> {
    fn new() -> Self {
        Self { items: SmallVec::new(), ranges: SmallVec::new(), is_whole: false }
    }

    #[inline]
    pub(super) fn get(&self, select: Select) -> &[T] {
        match select {
            Select::All => &self.items,
            Select::One(group) => self
                .ranges
                .get(usize::from(group))
                .map_or(&[], |range| &self.items[range.start as usize..range.end as usize]),
        }
    }

    #[inline]
    pub(super) fn push(&mut self, select: Select, item: T) {
        let end = self.items.len() as u32;
        self.items.push(item);
        let Select::One(group) = select else { return };
        if self.ranges.len() <= usize::from(group) {
            (self.ranges.len()..group.into()).for_each(|_| self.ranges.push(0..0));
            return self.ranges.push(end..end + 1);
        }
        // A group is read in one go, so its items are adjacent.
        let range = &mut self.ranges[usize::from(group)];
        *range = if range.start == range.end { end..end + 1 } else { range.start..end + 1 };
    }

    pub(super) fn set(&mut self, select: Select, items: impl IntoIterator<Item = T>) {
        self.is_whole |= select == Select::All;
        items.into_iter().for_each(|item| self.push(select, item));
    }

    /// Divides a whole list among groups of these sizes, and says whether they add up.
    pub(super) fn divide(&mut self, sizes: impl Iterator<Item = usize>) -> bool {
        let mut end = 0_usize;
        self.ranges.clear();
        self.ranges.extend(sizes.map(|size| {
            let start = end;
            end = end.saturating_add(size);
            start as u32..end as u32
        }));
        if end != self.items.len() {
            self.ranges.clear();
        }
        end == self.items.len()
    }

    /// Adds the items to `list`, in the order of the op's `count` groups.
    #[inline]
    pub(super) fn add_to(&self, list: &mut List<T>, count: usize) {
        match self.items[..] {
            [] => {}
            [only] => list.push(only),
            _ => list.extend(self.in_order(count)),
        }
    }

    /// The items in the order of the op's `count` groups.
    #[inline]
    pub(super) fn in_order(&self, count: usize) -> impl Iterator<Item = T> + Clone {
        let selects = (0..if self.is_whole { 1 } else { count as u16 })
            .map(|group| if self.is_whole { Select::All } else { Select::One(group) });
        selects.flat_map(|select| self.get(select).iter().copied())
    }
}

/// The parts of an op that its format has read so far. A `custom` directive both reads and adds to them.
pub struct Parsed<'a, 's> {
    pub(super) state: &'s mut OpState,
    pub(super) schema: &'static schema::Op,
    pub(super) hooks: Hooks,
    pub(super) operands: Groups<Operand<'a>>,
    pub(super) operand_types: Groups<Type>,
    pub(super) result_types: Groups<Type>,
    pub(super) regions: Groups<Region>,
    /// The arguments that are named ahead of their regions, each with the index of its region and of its group.
    pub(super) arguments: Vec<(u16, u16, Argument<'a>)>,
    pub(super) successors: Groups<Block>,
    /// The op that `custom<AppliedOp>` has named, until its region is made.
    pub(super) applied: Option<OpKind>,
}

/// What a [`Parsed`] held at some point.
#[derive(Clone)]
pub(super) struct Snapshot<'a> {
    state: OpState,
    operands: Groups<Operand<'a>>,
    types: [Groups<Type>; 2],
    regions: Groups<Region>,
    arguments: Vec<(u16, u16, Argument<'a>)>,
    successors: Groups<Block>,
}

impl<'a> Parsed<'a, '_> {
    pub(super) fn snapshot(&self) -> Snapshot<'a> {
        Snapshot {
            state: self.state.clone(),
            operands: self.operands.clone(),
            types: [self.operand_types.clone(), self.result_types.clone()],
            regions: self.regions.clone(),
            arguments: self.arguments.clone(),
            successors: self.successors.clone(),
        }
    }

    pub(super) fn restore(&mut self, snapshot: Snapshot<'a>) {
        let Snapshot { state, operands, types, regions, arguments, successors } = snapshot;
        self.arguments = arguments;
        (*self.state, self.operands, self.regions, self.successors) = (state, operands, regions, successors);
        [self.operand_types, self.result_types] = types;
    }

    pub(super) fn type_groups(&mut self, field: Field) -> (&mut Groups<Type>, Select) {
        match field {
            Field::OperandTypes(select) => (&mut self.operand_types, select),
            Field::ResultTypes(select) => (&mut self.result_types, select),
            _ => unreachable!("only operands and results have types in a format"),
        }
    }

    pub(super) fn set_types(&mut self, field: Field, types: impl IntoIterator<Item = Type>) {
        let (groups, select) = self.type_groups(field);
        groups.set(select, types);
    }

    /// Forgets all that was read.
    pub(super) fn clear(&mut self) {
        self.state.slots.fill(None);
        self.state.discardable.clear();
        self.arguments.clear();
        self.applied = None;
        (self.operands, self.operand_types, self.result_types) = (Groups::new(), Groups::new(), Groups::new());
        (self.regions, self.successors) = (Groups::new(), Groups::new());
    }
}

macro_rules! groups {
    ($($field:ident $setter:ident $item:ty,)*) => {$(
        pub fn $field(&self, select: Select) -> &[$item] {
            self.$field.get(select)
        }

        pub fn $setter(&mut self, select: Select, items: impl IntoIterator<Item = impl Into<$item>>) {
            self.$field.set(select, items.into_iter().map(Into::into));
        }
    )*};
}

#[expect(missing_docs, reason = "only generated code calls these")]
impl<'a, 's> Parsed<'a, 's> {
    pub(super) fn new(state: &'s mut OpState, schema: &'static schema::Op, hooks: Hooks) -> Self {
        Self {
            state,
            schema,
            hooks,
            operands: Groups::new(),
            operand_types: Groups::new(),
            result_types: Groups::new(),
            regions: Groups::new(),
            arguments: Vec::new(),
            successors: Groups::new(),
            applied: None,
        }
    }

    groups! {
        operands set_operands Operand<'a>,
        operand_types set_operand_types Type,
        result_types set_result_types Type,
        regions set_regions Region,
        successors set_successors Block,
    }

    pub fn attr(&self, cx: &Context, slot: u16) -> Option<Attr> {
        self.state.slots[usize::from(slot)].or_else(|| self.state.kind.info(cx).defaults(cx)[usize::from(slot)])
    }

    /// As in MLIR, a value in the attribute dictionary takes precedence.
    pub fn set_attr(&mut self, slot: u16, attr: Option<impl Into<Attr>>) {
        let slot = &mut self.state.slots[usize::from(slot)];
        *slot = slot.or(attr.map(Into::into));
    }

    pub fn set_sizes(&mut self, cx: &Context, slot: u16, sizes: &[i32]) {
        self.set_attr(slot, Some(DenseI32ArrayAttr::new(cx, sizes)));
    }

    pub fn dictionary(&self, cx: &Context) -> DictionaryAttr {
        DictionaryAttr::new(cx, &self.state.discardable)
    }

    /// Adds the entries of the attribute dictionary, which starts at `position`.
    pub fn set_dictionary(&mut self, p: &OpParser<'_>, position: TextPosition, entries: &[NamedAttr]) -> ParseResult {
        let cx = p.cx();
        for &entry in entries {
            let name = entry.name.as_str(cx);
            let Some(slot) = self.schema.attrs.iter().position(|slot| slot.name == name) else {
                self.state.discardable.push(entry);
                continue;
            };
            let constraint = self.schema.attrs[slot].constraint;
            if !Subject::Attr(entry.value).may_satisfy(cx, self.hooks, constraint.pred) {
                let (op, summary) = (self.schema.name, constraint.summary);
                return Err(p.error_at(
                    position,
                    format_args!("'{op}' op attribute '{name}' failed to satisfy constraint: {summary}"),
                ));
            }
            self.state.slots[slot] = Some(entry.value);
        }
        Ok(())
    }
}
