//! Reads a `Pattern` and compiles it to steps: first its source, then its constraints, then its results.

mod build;
mod conditions;
mod results;
mod source;
mod symbols;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use self::symbols::Symbol;
use super::{Reader, spoken_name};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::leak::leak_slice;
use crate::base::limits;
use crate::base::source::Span;
use crate::model::{
    AttrRepr, ConstraintPair, Expression, Hook, Name, Native, NativeResult, OpId, Pattern, PlacedConstraint, Subject,
    SymbolKind,
};
use crate::schema::{self, Arity, Constraint, Part, Pred, Register, Step};
use crate::tablegen::{Dag, DagArg, Record, Value};

/// The register of the matched op.
const ROOT: Register = 0;

impl<'a> Reader<'a, '_> {
    pub(super) fn read_pattern(&mut self, record: Record<'a>) {
        self.begin(record, if record.is_anonymous() { "Pattern" } else { record.name() });
        let is_own = self.current.as_ref().is_some_and(|item| item.is_own());
        let mut compiler = Compiler {
            reader: self,
            steps: Vec::new(),
            symbols: HashMap::new(),
            constraint_pairs: Vec::new(),
            matched_ops: Vec::new(),
            choices: 0,
            depth: 0,
            size: 0,
        };
        let compiled = is_own.then(|| compiler.pattern(record)).flatten();
        let constraint_pairs = compiler.constraint_pairs;
        let item = self.end();
        if let Some((root, compiled)) = compiled.filter(|_| !item.is_broken) {
            self.model.patterns.push(Pattern { item, root, compiled, constraint_pairs });
        }
    }
}

/// Each method that gives `None` has reported why, unless an op that it met was itself refused.
struct Compiler<'c, 'a, 'r> {
    reader: &'c mut Reader<'a, 'r>,
    steps: Vec<Step>,
    symbols: HashMap<&'a str, Symbol>,
    constraint_pairs: Vec<ConstraintPair>,
    /// Outermost first.
    matched_ops: Vec<(OpId, Register)>,
    choices: u8,
    depth: usize,
    size: usize,
}

/// A dag and the def that is its operator.
#[derive(Clone)]
struct Node<'a> {
    operator: Record<'a>,
    span: Span,
    /// The name that the dag is bound to, inside or after its parentheses.
    name: Option<Name<'a>>,
    args: Vec<DagArg<'a>>,
}

impl Node<'_> {
    fn is(&self, directive: &str) -> bool {
        self.operator.name() == directive
    }

    fn called(&self) -> &str {
        spoken_name(self.operator)
    }
}

/// An operand or attribute of an op.
#[derive(Clone)]
struct Slot<'a> {
    op: Record<'a>,
    part: Part,
    name: Name<'a>,
    kind: SymbolKind,
    constraint: &'static Constraint,
    repr: Option<AttrRepr>,
    may_be_left_out: bool,
}

impl Slot<'_> {
    fn described(&self) -> String {
        let role = if self.kind.is_attr() { "attribute" } else { "operand" };
        match self.name.text {
            "" => format!("an {role} of `{}`", self.op.name()),
            name => format!("the {role} `{name}` of `{}`", self.op.name()),
        }
    }
}

impl<'a> Compiler<'_, 'a, '_> {
    fn pattern(&mut self, record: Record<'a>) -> Option<(OpId, schema::Pattern)> {
        let group = self.group(record);
        let source = self.dag_in(record.value("sourcePattern"), "the source pattern")?;
        let root = self.root(&source)?;
        let conditions: Vec<_> = record.list("constraints").map(|value| self.condition(value)).collect();
        let matched_pairs = self.constraint_pairs.len();
        let replacements = self.results(record, root, source.span);
        // A group may be applied by a conversion, which changes the type of each value that a result pattern uses.
        if group != Some("") {
            let built = self.constraint_pairs.split_off(matched_pairs);
            self.constraint_pairs.extend(built.into_iter().filter(|pair| pair.subject != Subject::Type));
        }
        let benefit = self.benefit(record);
        conditions.into_iter().collect::<Option<()>>()?;
        let compiled = schema::Pattern {
            name: self.name(record),
            root: self.reader.model[root].name,
            group: group?,
            benefit: benefit?,
            choices: self.choices,
            replacements: leak_slice(replacements?),
            steps: leak_slice(self.steps.drain(..)),
        };
        Some((root, compiled))
    }

    /// A place has only the last folder of its file, so that it is the same wherever the spec is built.
    fn name(&mut self, record: Record<'a>) -> &'static str {
        let sources = self.reader.sources;
        let Some(place) = sources.location(record.authored_span(sources)).filter(|_| record.is_anonymous()) else {
            return self.reader.pool.text(record.name());
        };
        let mut path: Vec<&str> = place.file.rsplit(['/', '\\']).take(2).collect();
        path.reverse();
        self.reader.pool.text(&format!("{}:{}", path.join("/"), place.line))
    }

    fn group(&mut self, record: Record<'a>) -> Option<&'static str> {
        let Some(group) = self.reader.code(record, "group") else { return Some("") };
        if !group.text.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '_') {
            let message = format!("the group `{}` cannot be part of a function's name", group.text);
            return self.refuse(Diagnostic::new(Code::InvalidName, group.span, message).help("write it in snake case"));
        }
        Some(self.reader.pool.text(group.text))
    }

    /// The number of matched ops, and what the pattern adds to it.
    fn benefit(&mut self, record: Record<'a>) -> Option<u32> {
        let node = self.dag_in(record.value("benefitDelta"), "the benefit")?;
        let added = node.args.first().and_then(|arg| arg.value.as_int());
        let Some(added) = added.filter(|_| node.is("addBenefit") && node.args.len() == 1) else {
            return self.invalid(node.span, "a benefit is written `(addBenefit N)`".to_owned());
        };
        let own = self.matched_ops.len() as i64;
        u32::try_from(added.saturating_add(own))
            .ok()
            .or_else(|| self.invalid(node.span, format!("adding {added} to a benefit of {own} puts it out of range")))
    }

    fn dag_in(&mut self, value: Option<Value<'a>>, what: &str) -> Option<Node<'a>> {
        match value.and_then(Value::as_dag) {
            Some(dag) => self.node(dag, None),
            None => self.invalid(self.reader.current.as_ref()?.span, format!("{what} is `?`")),
        }
    }

    /// Reads `dag`, which is the value of `holder` if that is given.
    fn node(&mut self, dag: Dag<'a>, holder: Option<DagArg<'a>>) -> Option<Node<'a>> {
        let head = dag.operator();
        let span = self.reader.place(head.value.span());
        self.grow(span, 1 + dag.args().len())?;
        let Some(operator) = head.value.as_def() else {
            return self.invalid(span, format!("a dag in a pattern cannot start with `{}`", head.value));
        };
        let name = [Some(head), holder].into_iter().flatten().find_map(|arg| self.name_of(arg));
        Some(Node { operator, span, name, args: dag.args().collect() })
    }

    fn grow(&mut self, span: Span, size: usize) -> Option<()> {
        if self.size > limits::MEMBERS {
            return None;
        }
        self.size += size;
        if self.size <= limits::MEMBERS && self.depth <= limits::DEPTH {
            return Some(());
        }
        self.size = usize::MAX;
        let message = format!("a pattern is limited to {} levels and {} parts", limits::DEPTH, limits::MEMBERS);
        self.refuse(Diagnostic::new(Code::LimitExceeded, span, message))
    }

    fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> T {
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// The name of an argument, unless it has none or it is `$_`.
    fn name_of(&self, arg: DagArg<'a>) -> Option<Name<'a>> {
        Some(self.reader.name(arg)).filter(|name| !matches!(name.text, "" | "_"))
    }

    fn span_of(&self, arg: DagArg<'a>) -> Span {
        let written = arg.value.as_dag().map_or(arg.value, |dag| dag.operator().value);
        self.reader.place(if arg.value.is_unset() { arg.name_span } else { written.span() })
    }

    /// The op that is the operator of `node`.
    fn op(&mut self, node: &Node<'a>, expected: &str) -> Option<OpId> {
        if !node.operator.is_a("Op") {
            return self.invalid(node.span, format!("expected {expected}, found `{}`", node.called()));
        }
        self.reader.model.ops.iter().position(|op| op.item.record == node.operator && !op.item.is_broken).map(OpId)
    }

    /// The arguments of `op`, if `given` is their number.
    fn slots(&mut self, op: OpId, node: &Node<'a>, given: usize) -> Option<Vec<Slot<'a>>> {
        let op = &self.reader.model[op];
        let slot = |&part: &Part| {
            let attr = if let Part::Attr(slot) = part { op.attrs.get(usize::from(slot)) } else { None };
            let of_attr =
                attr.map(|it| SymbolKind::Attr { view: it.view, optional: it.optional && it.default.is_none() });
            let kind = of_attr.unwrap_or_else(|| kind_of(op.group(part).map_or(Arity::Single, |group| group.arity)));
            Slot {
                op: op.item.record,
                part,
                name: op.part_name(part),
                kind,
                constraint: op.constraint(part).0,
                repr: attr.map(|attr| attr.repr.clone()),
                may_be_left_out: attr.map_or(kind != SymbolKind::Value, |attr| attr.optional || attr.default.is_some()),
            }
        };
        let slots: Vec<Slot> = op.arguments.iter().map(slot).collect();
        if slots.len() == given {
            return Some(slots);
        }
        let message =
            format!("`{}` has {}, but the pattern gives it {given}", node.called(), counted(slots.len(), "argument"));
        let names: String = slots
            .iter()
            .map(|slot| format!(" ${},", if slot.name.text.is_empty() { "_" } else { slot.name.text }))
            .collect();
        let help =
            format!("give every operand and attribute, as in `({}{})`", node.called(), names.trim_end_matches(','));
        let error =
            Diagnostic::new(Code::PatternArgumentCount, node.span, message).related(op.item.span, "declared here");
        self.refuse(error.help(help))
    }

    fn expect_args(&mut self, node: &Node<'a>, wanted: usize) -> Option<()> {
        if node.args.len() == wanted {
            return Some(());
        }
        let message =
            format!("`{}` takes {}, but is given {}", node.called(), counted(wanted, "argument"), node.args.len());
        self.refuse(Diagnostic::new(Code::PatternArgumentCount, node.span, message))
    }

    /// The one attribute that `record` stands for, as MLIR text, if it is a constant or a case of the enum in `slot`.
    fn constant_text(&mut self, record: Record<'a>, span: Span, slot: Option<&Slot<'a>>) -> Option<&'static str> {
        let of_enum = slot.and_then(|slot| Some((slot, slot.repr.as_ref()?)));
        let of_enum = of_enum.filter(|(_, repr)| matches!(repr, AttrRepr::Enum(_) | AttrRepr::EnumDef(..)));
        if let Some((slot, repr)) = of_enum.filter(|_| record.is_a("EnumCase")) {
            let symbol = crate::model::Text { span, ..self.reader.text(record, "symbol")? };
            return self.reader.attr_default(symbol, slot.name, repr, slot.constraint.pred);
        }
        match record.is_a("AttrConstraint").then(|| self.reader.predicate(record, Subject::Attr, span))? {
            Pred::Is(text) => Some(text),
            _ => None,
        }
    }

    fn push(&mut self, step: Step) -> Register {
        self.steps.push(step);
        self.steps.len() as Register
    }

    fn call(&mut self, expression: Expression<'a>, gives: NativeResult, builds: bool) -> Register {
        let model = &mut self.reader.model;
        let hook = model.hooks.add(Hook::Native(model.natives.len()));
        model.natives.push(Native { expression, gives, builds });
        self.push(Step::Call(hook))
    }

    /// Notes that the pattern applies only if `symbol` can meet `wanted`.
    fn meet(&mut self, symbol: Symbol, wanted: PlacedConstraint) {
        let subject = match symbol.kind {
            SymbolKind::Value => Subject::Type,
            SymbolKind::Attr { optional: false, .. } => Subject::Attr,
            _ => return,
        };
        self.constraint_pairs.extend(symbol.claim.map(|offered| ConstraintPair { subject, offered, wanted }));
    }

    fn invalid<T>(&mut self, span: Span, message: String) -> Option<T> {
        self.refuse(Diagnostic::new(Code::InvalidPattern, span, message))
    }

    fn refuse<T>(&mut self, error: Diagnostic) -> Option<T> {
        self.reader.error(error);
        None
    }
}

fn kind_of(arity: Arity) -> SymbolKind {
    match arity {
        Arity::Single => SymbolKind::Value,
        Arity::Optional => SymbolKind::OptionalValue,
        Arity::Variadic | Arity::VariadicOfVariadic(_) => SymbolKind::Values,
    }
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Collects all of `results`, so that each can report its mistakes, and gives them if none failed.
fn all<T>(results: impl Iterator<Item = Option<T>>) -> Option<Vec<T>> {
    let (mut all, mut is_whole) = (Vec::new(), true);
    for result in results {
        match result {
            Some(result) => all.push(result),
            None => is_whole = false,
        }
    }
    is_whole.then_some(all)
}
