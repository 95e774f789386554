//! Runs the patterns that specs declare.

use std::fmt;
use std::sync::Arc;

use opsmith_ods::schema::{self, Arity, Build, Part, Register, ResultTypes, Step};
use smallvec::SmallVec;

use super::patterns::Pattern;
use crate::constraints::Subject;
use crate::context::{Attr, AttrView, Location, Type};
use crate::dialect::{Hook, Hooks, OpKind};
use crate::ir::{Ir, Mapping, Op, OpState, Types, Value, Values};
use crate::support::List;
use crate::transform::{Patterns, Rewriter};

/// What one step of a pattern gave.
#[derive(Clone, Debug, PartialEq)]
pub enum Held {
    /// The step was a test.
    Nothing,
    /// An op.
    Op(Op),
    /// Any number of values.
    Values(Values),
    /// An attribute, which may be absent.
    Attr(Option<Attr>),
    /// Any number of types.
    Types(Types),
}

/// The matched op, and what each step of a pattern has given so far.
#[derive(Debug)]
pub struct Bound {
    root: Op,
    registers: SmallVec<[Held; 16]>,
}

#[allow(missing_docs, reason = "each gives what a register holds, to generated code")]
impl Bound {
    fn held(&self, register: Register) -> &Held {
        &self.registers[usize::from(register)]
    }

    fn values(&self, register: Register) -> &[Value] {
        if let Held::Values(values) = self.held(register) { values } else { &[] }
    }

    fn types(&self, register: Register) -> &[Type] {
        if let Held::Types(types) = self.held(register) { types } else { &[] }
    }

    fn attr(&self, register: Register) -> Option<Attr> {
        if let Held::Attr(attr) = self.held(register) { *attr } else { None }
    }

    pub fn op(&self, register: Register) -> Option<Op> {
        if let Held::Op(op) = self.held(register) { Some(*op) } else { None }
    }

    pub fn value(&self, register: Register) -> Option<Value> {
        if let [only] = self.values(register) { Some(*only) } else { None }
    }

    pub fn value_list(&self, register: Register) -> Values {
        self.values(register).into()
    }

    pub fn attr_as<T: AttrView>(&self, ir: &Ir, register: Register) -> Option<T> {
        self.attr(register)?.cast(ir)
    }

    pub fn ty(&self, register: Register) -> Option<Type> {
        self.types(register).first().copied()
    }

    pub fn loc(&self, ir: &Ir) -> Location {
        self.root.loc(ir)
    }
}

impl Patterns {
    pub(crate) fn add_declared(&mut self, root: &'static schema::Op, pattern: &'static schema::Pattern, hooks: Hooks) {
        let producer = needed_producer(pattern);
        let apply = move |op: Op, r: &mut Rewriter<'_>| {
            let gives =
                |name: &str| op.operands(r).iter().any(|it| it.defining_op(r).is_some_and(|it| it.name(r) == name));
            // Most attempts end here, unless the step at which they fail is to be named.
            if producer.is_some_and(|name| !r.rewriting.wants_reasons() && !gives(name)) {
                return None;
            }
            (0..1 << pattern.choices).find_map(|swaps| apply(pattern, hooks, swaps, op, r))
        };
        let (name, benefit) = (pattern.name.into(), pattern.benefit);
        self.insert(Some(root), Pattern { name, benefit, fits: |_, _| true, rewrite: Arc::new(apply) });
    }
}

/// The name of an op that must give an operand of the root, for `pattern` to match.
fn needed_producer(pattern: &schema::Pattern) -> Option<&'static str> {
    let may_lead_elsewhere = |step: &Step| {
        matches!(
            step,
            Step::DefinedBy(..) | Step::Call(_) | Step::Build(_) | Step::Results(_) | Step::Part(_, Part::Result(_))
        )
    };
    if let Step::DefinedBy(_, name) = *pattern.steps.iter().find(|step| may_lead_elsewhere(step))? {
        Some(name)
    } else {
        None
    }
}

/// Applies `pattern` with its `either`s swapped as the bits of `swaps` say. If it fails, what it built is erased.
fn apply(pattern: &schema::Pattern, hooks: Hooks, swaps: u32, root: Op, r: &mut Rewriter<'_>) -> Option<()> {
    let last_old = root.previous_op(r);
    let mut run = Run { hooks, swaps, bound: Bound { root, registers: smallvec::smallvec![Held::Op(root)] } };
    if let Some(values) = run.replacements(pattern, r).filter(|_| run.keep_attrs(pattern, r).is_some()) {
        r.replace_op(root, values);
        if !root.is_live(r) {
            return Some(());
        }
    }
    while let Some(built) = root.previous_op(r).filter(|&op| Some(op) != last_old && op.is_unused(r)) {
        r.erase_op(built);
    }
    None
}

struct Run {
    hooks: Hooks,
    swaps: u32,
    bound: Bound,
}

impl Run {
    fn replacements(&mut self, pattern: &schema::Pattern, r: &mut Rewriter<'_>) -> Option<Values> {
        for step in pattern.steps {
            let Some(held) = self.step(step, r) else { return r.decline(fmt::from_fn(|f| self.explain(f, step, r))) };
            self.bound.registers.push(held);
        }
        let values: Values = pattern.replacements.iter().flat_map(|&list| self.bound.values(list)).copied().collect();
        let given = r.converted_types(values.iter().map(|value| value.ty(r)));
        let needed = r.converted_types(self.bound.root.result_types(r));
        r.require(given == needed, format_args!("it gives {} in place of {}", listed(r, &given), listed(r, &needed)))?;
        Some(values)
    }

    /// Writes why `step` failed.
    fn explain(&self, f: &mut fmt::Formatter<'_>, step: &Step, ir: &Ir) -> fmt::Result {
        match *step {
            Step::Item(list, _, len) => write!(f, "a list has {} values, not {len}", self.bound.values(list).len()),
            Step::DefinedBy(_, name) => write!(f, "an operand is not a result of '{name}'"),
            Step::Constant(_) => f.write_str("an operand is not a constant"),
            Step::Same(..) => f.write_str("two parts that must be the same differ"),
            Step::Satisfies(subject, _) => match self.bound.attr(subject) {
                Some(attr) => write!(f, "the attribute {} does not meet a constraint", attr.display(ir)),
                None => {
                    let types: Types = self.bound.values(subject).iter().map(|value| value.ty(ir)).collect();
                    write!(f, "a value of {} does not meet a constraint", listed(ir, &types))
                }
            },
            Step::Present(_, true) => f.write_str("an optional part is absent"),
            Step::Present(_, false) => f.write_str("an optional part is present"),
            Step::Unused(_) => f.write_str("a value that must be unused is used"),
            Step::Call(hook) if matches!(self.hooks.get(hook), Hook::Missing) => {
                f.write_str("its Rust is not compiled")
            }
            Step::Call(_) => f.write_str("its Rust gives `false` or `None`"),
            Step::Build(build) => write!(f, "the '{}' that it builds would not be valid", build.name),
            _ => f.write_str("a type or attribute that it names does not exist"),
        }
    }

    /// The last op of each kind that was built takes the discardable attributes of the outermost matched op of that
    /// kind. This fails if another matched op of that kind has attributes that would be lost.
    fn keep_attrs(&self, pattern: &schema::Pattern, ir: &mut Ir) -> Option<()> {
        let ops_of = |is_wanted: fn(&Step) -> bool| {
            let steps = pattern.steps.iter().zip(1..).filter(move |(step, _)| is_wanted(step));
            steps.filter_map(|(_, register)| self.bound.op(register))
        };
        let matched = || std::iter::once(self.bound.root).chain(ops_of(|step| matches!(step, Step::DefinedBy(..))));
        if matched().all(|op| op.discardable_attrs(ir).is_none()) {
            return Some(());
        }
        let built: List<Op> = ops_of(|step| matches!(step, Step::Build(_))).collect();
        for (position, &heir) in built.iter().enumerate() {
            let is_alike = |op: &Op| op.kind(ir) == heir.kind(ir);
            if let Some(outermost) = matched().find(is_alike).filter(|_| !built[position + 1..].iter().any(is_alike)) {
                if !matched().filter(is_alike).all(|inner| outermost.has_attrs_of(ir, inner)) {
                    return ir.decline("a discardable attribute would be lost");
                }
                ir.inherit_attrs(heir, outermost);
            }
        }
        Some(())
    }

    fn step(&self, step: &Step, r: &mut Rewriter<'_>) -> Option<Held> {
        let bound = &self.bound;
        let values = |values: &[Value]| Some(Held::Values(values.into()));
        let test = |holds: bool| holds.then_some(Held::Nothing);
        match *step {
            Step::Part(op, Part::Operand(group)) => values(bound.op(op)?.operand_group(r, group.into())),
            Step::Part(op, Part::Result(group)) => values(bound.op(op)?.result_group(r, group.into())),
            Step::Part(op, Part::Attr(slot)) => Some(Held::Attr(bound.op(op)?.slot_or_default(r, slot.into()))),
            Step::Results(op) => values(bound.op(op)?.results(r)),
            Step::Either(op, first, second, choice) => {
                let group = if self.swaps >> choice & 1 == 0 { first } else { second };
                values(bound.op(op)?.operand_group(r, group.into()))
            }
            Step::Item(list, position, len) => {
                let list = Some(bound.values(list)).filter(|list| list.len() == usize::from(len))?;
                values(&[list[usize::from(position)]])
            }
            Step::DefinedBy(value, name) => {
                let is_wanted = |op: &Op| op.info(r).schema.is_some_and(|schema| schema.name == name);
                bound.value(value)?.defining_op(r).filter(is_wanted).map(Held::Op)
            }
            Step::Constant(value) => Some(Held::Attr(Some(bound.value(value)?.constant(r)?))),
            Step::TypeOf(source) => Some(Held::Types(match bound.held(source) {
                Held::Attr(attr) => [attr.as_ref()?.ty(r)?].into(),
                _ => bound.values(source).iter().map(|value| value.ty(r)).collect(),
            })),
            Step::FixedAttr(text) => Some(Held::Attr(Some(r.fixed_attr(text)?))),
            Step::FixedType(text) => Some(Held::Types([r.fixed_type(text)?].into())),
            Step::Concat(lists) => {
                Some(Held::Values(lists.iter().flat_map(|&list| bound.values(list)).copied().collect()))
            }
            Step::NoAttr => Some(Held::Attr(None)),
            Step::Same(first, second) => test(bound.held(first) == bound.held(second)),
            Step::Satisfies(subject, pred) => {
                let types = bound.values(subject).iter().map(|value| Subject::Type(value.ty(r)));
                test(types.chain(bound.attr(subject).map(Subject::Attr)).all(|it| it.satisfies(r, self.hooks, pred)))
            }
            Step::Present(subject, wanted) => {
                test((bound.attr(subject).is_some() || !bound.values(subject).is_empty()) == wanted)
            }
            Step::Unused(list) => test(bound.values(list).iter().all(|value| value.is_unused(r))),
            Step::Call(hook) => match self.hooks.get(hook) {
                Hook::Native(call) => call(r, bound),
                _ => None,
            },
            Step::Build(build) => self.build(build, r).map(Held::Op),
        }
    }

    fn build(&self, build: &Build, r: &mut Rewriter<'_>) -> Option<Op> {
        let mut state = self.state(build, r)?;
        let Some(original) = build.regions.and_then(|matched| self.bound.op(matched)) else {
            return Some(r.create(state));
        };
        for region in List::from(original.regions(r)) {
            let copy = r.create_region();
            r.clone_region(region, copy, &mut Mapping::new());
            state.add_region(copy);
        }
        let op = r.create(state);
        // Only the op's verifier knows whether the regions suit the new operands.
        let deeper = op.ancestors(r).count().saturating_sub(original.ancestors(r).count());
        (deeper <= original.spare_nesting(r) && r.verify(op).is_ok()).then_some(op)
    }

    /// The op to build, unless it would lack its declared shape.
    ///
    /// In a conversion its operands, attributes and result types are converted, unless only the original ones suit it.
    /// So a pattern can also build ops that are to be lowered in turn.
    fn state(&self, build: &Build, r: &mut Rewriter<'_>) -> Option<OpState> {
        let (bound, name) = (&self.bound, build.name);
        let kind = OpKind::registered(r, name).or_else(|| r.decline(format_args!("'{name}' is not registered")))?;
        let (schema, hooks, mut state) = (kind.info(r).schema?, kind.info(r).hooks, OpState::new(r, kind));
        let mut sizes = List::new();
        for (&list, group) in build.operands.iter().zip(schema.operands) {
            let mut values = Values::from(bound.values(list));
            let original: Types = values.iter().map(|value| value.ty(r)).collect();
            let converted = r.converted_types(original.iter().copied());
            if admits(r, hooks, group, &converted) {
                values = r.converted(values);
            } else if !admits(r, hooks, group, &original) {
                return r.decline(format_args!("'{name}' cannot take {} as '{}'", listed(r, &converted), group.name));
            }
            sizes.push(values.len());
            state.add_operands(values);
        }
        let slots = state.slots.iter_mut().zip(kind.info(r).defaults(r));
        for ((&register, declared), (slot, &default)) in build.attrs.iter().zip(schema.attrs).zip(slots) {
            // Matching reads the default of an absent attribute, which must not appear by being handed on.
            let Some(attr) = bound.attr(register).filter(|&attr| !declared.optional || Some(attr) != default) else {
                let may_be_absent = declared.optional || declared.default.is_some();
                r.require(may_be_absent, format_args!("'{name}' needs the attribute '{}'", declared.name))?;
                continue;
            };
            let meets = |&attr: &Attr| Subject::Attr(attr).may_satisfy(r, hooks, declared.constraint.pred);
            *slot = [r.converted_attr(attr), attr].into_iter().find(meets);
            r.require(slot.is_some(), format_args!("'{name}' cannot take {} as '{}'", attr.display(r), declared.name))?;
        }
        state.set_operand_segments(r, &sizes).set_loc(self.location(build, r));
        match build.types {
            ResultTypes::Inferred if schema.results.is_empty() => {}
            ResultTypes::Inferred => state.infer_result_types(r).ok()?,
            ResultTypes::Given(lists) => {
                state.result_types.extend(lists.iter().flat_map(|&list| bound.types(list)).copied())
            }
            ResultTypes::Replaced(before, after) => {
                let replaced = bound.root.results(r);
                let replaced = replaced.get(before.into()..replaced.len().checked_sub(after.into())?)?;
                state.result_types.extend(replaced.iter().map(|value| value.ty(r)));
            }
        }
        let converted = r.converted_types(state.result_types.iter().copied());
        if let Some(sizes) = result_sizes(r, hooks, schema, &converted) {
            state.result_types = converted;
            state.set_result_segments(r, &sizes);
        } else {
            let sizes = result_sizes(r, hooks, schema, &state.result_types);
            let sizes = sizes.or_else(|| r.decline(format_args!("'{name}' cannot give {}", listed(r, &converted))))?;
            state.set_result_segments(r, &sizes);
        }
        Some(state)
    }

    fn location(&self, build: &Build, ir: &Ir) -> Location {
        let bound = &self.bound;
        let of = |&source: &Register| {
            bound.op(source).map(|op| op.loc(ir)).or_else(|| Some(bound.values(source).first()?.loc(ir)))
        };
        let sources: List<Location> = build.locations.iter().filter_map(of).collect();
        let location = if sources.is_empty() { bound.loc(ir) } else { Location::fused(ir, &sources, None) };
        let is_shallow = (location.extent(ir).depth as usize) < crate::support::limits::MAX_NESTING / 2;
        if build.location_name.is_empty() || !is_shallow {
            location
        } else {
            Location::name(ir, build.location_name, location)
        }
    }
}

/// Whether a group of operands or results can hold values of `types`.
pub(crate) fn admits(ir: &Ir, hooks: Hooks, group: &schema::ValueGroup, types: &[Type]) -> bool {
    let has_room = match group.arity {
        Arity::Single => types.len() == 1,
        Arity::Optional => types.len() <= 1,
        Arity::Variadic | Arity::VariadicOfVariadic(_) => true,
    };
    has_room && types.iter().all(|&ty| Subject::Type(ty).may_satisfy(ir, hooks, group.constraint.pred))
}

/// How results of `types` divide among their groups, if these admit them. The last group that can takes what the single
/// ones leave.
fn result_sizes(ir: &Ir, hooks: Hooks, schema: &schema::Op, mut types: &[Type]) -> Option<List<usize>> {
    let mut sizes: List<usize> = schema.results.iter().map(|group| usize::from(group.arity == Arity::Single)).collect();
    if let Some(last) = schema.results.iter().rposition(|group| group.arity != Arity::Single) {
        sizes[last] = types.len().checked_sub(sizes.iter().sum())?;
    }
    for (group, &size) in schema.results.iter().zip(&sizes) {
        types.split_off(..size).filter(|own| admits(ir, hooks, group, own))?;
    }
    types.is_empty().then_some(sizes)
}

/// Types as a reason shows them: `'i32'`, `('i32', 'f32')` or `()`.
pub(crate) fn listed<'a>(ir: &'a Ir, types: &'a [Type]) -> impl fmt::Display + use<'a> {
    fmt::from_fn(move |f| match types {
        [only] => write!(f, "{}", only.quoted(ir)),
        _ => write!(f, "({})", types.iter().map(|ty| ty.quoted(ir).to_string()).collect::<Vec<_>>().join(", ")),
    })
}
