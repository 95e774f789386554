//! Changes to a generated instance: some bring out its folds, and some break it slightly.

use std::ops::Range;

use opsmith_ods::schema::{Arity, Law, Rule};

use super::examine::{self, Coverage, Subject, Violation, guarded};
use super::panics::caught;
use super::text;
use crate::builtin::UnrealizedConversionCastOp;
use crate::context::{
    ArrayAttr, Attr, DYNAMIC, IntegerAttr, MemRefType, ShapedType, StringAttr, Type, UnrankedMemRefType,
    UnrankedTensorType,
};
use crate::dialect::{OpKind, dialect_of};
use crate::forward::generic_text;
use crate::ir::{Builder, Ir, Mapping, Op, OpState, Value};
use crate::tool::generate::{Choices, Instance};

/// The name of a discardable attribute that no dialect looks at.
const TAG: &str = "generated.tag";

/// How many tokens from the op's name on may be edited.
const MOST_TOKENS: usize = 80;

const NUMBERS: [&str; 9] =
    ["0", "1", "2", "5", "-1", "64", "2147483648", "9223372036854775807", "-9223372036854775808"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Variation {
    Unchanged,
    /// With a discardable attribute, which a printer must not drop.
    Tagged,
    /// With constants or one value for several operands.
    Specialized,
    /// With its first operand from an op like itself, or from one that it undoes.
    Stacked,
    /// With an operand, a type, an attribute or a region that may not fit.
    Damaged,
    /// With an edit to its custom or generic form.
    Edited {
        is_generic: bool,
    },
}

impl Variation {
    pub fn for_case(case: usize) -> impl Iterator<Item = Self> {
        use Variation::*;
        let turn = [Tagged, Stacked, Specialized][case % 3];
        [Unchanged, Specialized, turn, Damaged, Damaged, Edited { is_generic: true }, Edited { is_generic: false }]
            .into_iter()
    }

    pub fn may_break(self) -> bool {
        matches!(self, Self::Damaged | Self::Edited { .. })
    }

    /// Examines a copy of `instance` with this change. A violation comes with the text of that copy.
    pub fn examine(
        self,
        Instance { ir, module, op, .. }: &mut Instance,
        dialects: &[&str],
        subject: Subject<'_>,
    ) -> Result<Coverage, (Violation, String)> {
        let (choices, module) = (&mut Choices::from_seed(subject.seed.into()), *module);
        let shown = |ir: &Ir, module| caught(|| generic_text(ir, module)).unwrap_or_default();
        if let Self::Edited { is_generic } = self {
            let printed = guarded("printing", || Ok(text::print(ir, module, is_generic)));
            let source = edited(&printed.map_err(|violation| (violation, shown(ir, module)))?, subject.op, choices);
            return examine::text(&mut ir.scratch(), &source, subject).map_err(|violation| (violation, source));
        }
        let copy = ir.clone_op(module, &mut Mapping::new());
        let (_, op) =
            module.walk(ir).zip(copy.walk(ir)).find(|(original, _)| original == op).expect("it is in the module");
        let is_changed = guarded("building a constant", || {
            Ok(match self {
                Self::Tagged => tag(ir, op),
                Self::Specialized => specialize(ir, op, dialects, choices),
                Self::Stacked => stack(ir, op, choices),
                Self::Damaged => (0..8).find_map(|_| damage(ir, op, choices)),
                _ => Some(()),
            })
        });
        let outcome =
            is_changed.and_then(|it| it.map_or(Ok(Coverage::NotTried), |()| examine::module(ir, copy, subject)));
        outcome.map_err(|violation| (violation, shown(ir, copy)))
    }
}

fn pick<T: Copy>(choices: &mut Choices, items: &[T]) -> Option<T> {
    items.get(choices.below(items.len())).copied()
}

fn tag(ir: &mut Ir, op: Op) -> Option<()> {
    ir.set_attr(op, TAG, Attr::UNIT);
    Some(())
}

fn specialize(ir: &mut Ir, op: Op, dialects: &[&str], choices: &mut Choices) -> Option<()> {
    let (operands, own) = (op.operands(ir).to_vec(), dialect_of(op.name(ir)).to_owned());
    let are_all_constant = choices.one_in(3);
    for (position, operand) in operands.iter().enumerate() {
        let ty = operand.ty(ir);
        let other = match if are_all_constant { 0 } else { choices.below(5) } {
            0 | 1 => choices.constant(ir, ty).and_then(|value| {
                let mut dialects = std::iter::once(&*own).chain(dialects.iter().copied());
                dialects.find_map(|dialect| Builder::before(ir, op).materialize_constant(dialect, value, ty))
            }),
            2 => op.operands(ir)[..position].iter().copied().rfind(|earlier| earlier.ty(ir) == ty),
            _ => None,
        };
        other.into_iter().for_each(|other| ir.set_operand(op, position, other));
    }
    (op.operands(ir) != operands).then_some(())
}

fn stack(ir: &mut Ir, op: Op, choices: &mut Choices) -> Option<()> {
    let undone = op.info(ir).rules().filter_map(|rule| match rule {
        Rule::Law(Law::Undoes(inner)) => OpKind::registered(ir, inner),
        _ => None,
    });
    let kinds: Vec<OpKind> = undone.chain([op.kind(ir)]).collect();
    let (kind, first, &result) = (pick(choices, &kinds)?, *op.operands(ir).first()?, op.results(ir).first()?);
    let inner = if kind == op.kind(ir) {
        (first.ty(ir) == result.ty(ir)).then(|| ir.clone_op(op, &mut Mapping::new()))?
    } else {
        let mut state = OpState::new(ir, kind);
        state.add_operands(op.operands(ir).iter().copied()).add_results([first.ty(ir)]);
        // What undoes a conversion converts back, so the inner op needs a value of the result's type.
        if first.ty(ir) != result.ty(ir) {
            let twin = Builder::before(ir, op).insert_clone(op, &mut Mapping::new());
            state.operands[0] = twin.results(ir)[0];
        }
        ir.create_op(state)
    };
    Builder::before(ir, op).insert(inner);
    ir.set_operand(op, 0, inner.results(ir)[0]);
    Some(())
}

/// Makes one change, unless the op lacks the part that is chosen.
fn damage(ir: &mut Ir, op: Op, choices: &mut Choices) -> Option<()> {
    let (operands, schema) = (op.operands(ir).to_vec(), op.info(ir).schema?);
    let (position, slot) = (choices.below(operands.len()), choices.below(schema.attrs.len()));
    let region = pick(choices, op.regions(ir));
    let block = region.and_then(|region| region.entry(ir));
    match choices.below(11) {
        0 | 1 => {
            let other = other_type(ir, operands.get(position)?.ty(ir), choices)?;
            let value = any_value(ir, op, other);
            ir.set_operand(op, position, value);
        }
        2 | 3 => {
            let values = [op.results(ir), block.map_or(&[], |block| block.arguments(ir))].concat();
            let value = pick(choices, &values)?;
            let (old, new) = (value.ty(ir), other_type(ir, value.ty(ir), choices)?);
            // The users keep their types, so that their verifiers do not speak first.
            if !value.is_unused(ir) {
                let place = value.defining_op(ir).or(block.and_then(|block| block.first_op(ir)))?;
                let stand_in = any_value(ir, place, old);
                ir.replace_all_uses(value, stand_in);
            }
            ir.set_type(value, new);
        }
        4 | 5 => {
            let group = choices.below(schema.operands.len());
            schema.operands.get(group).filter(|it| matches!(it.arity, Arity::Optional | Arity::Variadic))?;
            let mut values = op.operand_group(ir, group).to_vec();
            if choices.one_in(2) {
                values.pop()?;
            } else {
                values.push(values.last().copied().or(pick(choices, &operands))?);
            }
            ir.set_operand_group(op, group, &values);
        }
        6 | 7 => {
            schema.attrs.get(slot)?;
            let numbers = [-1, 0, 7, i64::MAX, i64::MIN].map(|number| IntegerAttr::new(ir, Type::I64, number).into());
            let others = [Attr::UNIT, ArrayAttr::new(ir, &[]).into(), StringAttr::new(ir, "").into()];
            let held: Vec<Attr> = op.slots(ir).iter().flatten().copied().collect();
            let attr = pick(choices, &[&numbers[..], &others, &held].concat()).filter(|_| !choices.one_in(3));
            ir.set_slot(op, slot, attr);
        }
        8 if choices.one_in(2) => ir.clear_region(region?),
        8 => _ = ir.append_block(region?, []),
        9 => _ = ir.add_argument(block?, Type::INDEX, op.loc(ir)),
        _ => {
            let last = block?.last_op(ir).filter(|last| last.is_unused(ir))?;
            match last.operands(ir).len() {
                count if count > 0 && choices.one_in(2) => {
                    ir.retain_operands(last, &(1..=count).map(|at| at < count).collect::<Vec<_>>());
                }
                _ => ir.erase_op(last),
            }
        }
    }
    Some(())
}

fn any_value(ir: &mut Ir, before: Op, ty: Type) -> Value {
    let cast = UnrealizedConversionCastOp::build(&mut Builder::before(ir, before), [ty], []);
    Op::from(cast).results(ir)[0]
}

/// A type that differs from `ty` in its element, its rank or one size, or is a scalar.
fn other_type(ir: &Ir, ty: Type, choices: &mut Choices) -> Option<Type> {
    let scalar = pick(choices, &[Type::I1, Type::I32, Type::I64, Type::INDEX, Type::F32, Type::NONE])?;
    let Some(shaped) = ty.cast::<ShapedType>(ir).filter(|_| !choices.one_in(6)) else {
        return Some(scalar).filter(|&scalar| scalar != ty);
    };
    let (mut shape, mut element) = (shaped.shape(ir).unwrap_or_default().to_vec(), shaped.element(ir));
    let (size, dim) = (pick(choices, &[0, 1, 5, DYNAMIC, i64::MAX])?, choices.below(shape.len()));
    match choices.below(7) {
        0 => element = scalar,
        1 if ty.is::<MemRefType>(ir) => return UnrankedMemRefType::try_new(ir, element, None).ok().map(Type::from),
        1 => return UnrankedTensorType::try_new(ir, element).ok().map(Type::from),
        2 => _ = shape.pop()?,
        3 => shape.push(size),
        _ => *shape.get_mut(dim)? = size,
    }
    shaped.try_with_shape_and_element(ir, &shape, element).ok().map(Type::from).filter(|&other| other != ty)
}

/// `source` with one token changed, near the op called `name`.
fn edited(source: &str, name: &str, choices: &mut Choices) -> String {
    let start = source.find(name).map_or(0, |at| at + name.len());
    let class = |c: char| (c.is_ascii_digit(), c.is_alphabetic() || c == '_');
    let mut tokens: Vec<Range<usize>> = Vec::new();
    for (at, c) in source.char_indices().filter(|&(at, c)| at >= start && !c.is_whitespace()) {
        match tokens.last_mut() {
            Some(last)
                if last.end == at && c.is_alphanumeric() && source[..at].ends_with(|it| class(it) == class(c)) =>
            {
                last.end += c.len_utf8();
            }
            _ => tokens.push(at..at + c.len_utf8()),
        }
    }
    tokens.truncate(MOST_TOKENS);
    // The digits in `%0` and `i32` are part of a name.
    let is_number = |token: &&Range<usize>| {
        source[token.start..].starts_with(|c: char| c.is_ascii_digit())
            && !source[..token.start].ends_with(|c: char| c == '%' || c.is_alphabetic() && c != 'x')
    };
    let numbers: Vec<&Range<usize>> = tokens.iter().filter(is_number).collect();
    let all: Vec<&Range<usize>> = tokens.iter().collect();
    let (Some(token), Some(other)) = (pick(choices, &all), pick(choices, &all)) else { return source.to_owned() };
    let (range, new) = match (choices.below(8), pick(choices, &numbers)) {
        (0..3, Some(number)) => (number.clone(), NUMBERS[choices.below(NUMBERS.len())].to_owned()),
        (3, Some(number)) => (number.clone(), format!("{0}, {0}", &source[number.clone()])),
        // Up to the next comma, which takes an element out of a list.
        (4, _) => {
            (token.start..source[token.start..].find(',').map_or(token.end, |at| token.start + at + 1), String::new())
        }
        (5, _) => (token.clone(), String::new()),
        _ => (token.clone(), source[other.clone()].to_owned()),
    };
    format!("{}{new}{}", &source[..range.start], &source[range.end..])
}
