//! Compiles the results of a pattern, and works out which of them replace the matched op.

use super::build::Role;
use super::{Compiler, Node, ROOT, all, counted};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::model::{OpId, PlacedConstraint};
use crate::schema::{Arity, Register, ResultTypes, Step};
use crate::tablegen::Record;

impl<'a> Compiler<'_, 'a, '_> {
    /// Gives the values that replace the results of `root`: the last that the result patterns give.
    pub(super) fn results(&mut self, record: Record<'a>, root: OpId, root_span: Span) -> Option<Vec<Register>> {
        let mut nodes = |field| all(record.list(field).map(|value| self.dag_in(Some(value), "a result pattern")));
        let (results, supplements) = (nodes("resultPatterns")?, nodes("supplementalPatterns")?);
        let counts = all(results.iter().map(|node| self.count_of(node)))?;
        let roles = self.roles(root, root_span, &results, &counts)?;
        let (matching_steps, mut replacements) = (self.steps.len(), Vec::new());
        for (node, role) in results.iter().zip(roles).chain(supplements.iter().map(|node| (node, Role::Aside))) {
            let symbol = self.result_pattern(node, role)?;
            if let (Role::Replaces(before, _), Some(symbol)) = (role, symbol) {
                let replaced = &self.reader.model[root].results;
                if let Some(result) = replaced.get(usize::from(before)).filter(|_| fixed_count(self, root).is_some()) {
                    self.meet(symbol, PlacedConstraint { constraint: result.constraint, span: root_span });
                }
                replacements.push(symbol.register);
            }
        }
        if let [only] = &results[..]
            && self.rebuilds_root(root, matching_steps)
        {
            let error =
                Diagnostic::new(Code::EndlessPattern, only.span, "the pattern builds the very op that it matches");
            return self.refuse(error.label("it would apply again, for ever").related(root_span, "matched here"));
        }
        Some(replacements)
    }

    /// How many values a result pattern gives; `None` within if that is not known until it runs.
    fn count_of(&mut self, node: &Node<'a>) -> Option<Option<usize>> {
        if node.is("replaceWithValue") {
            let name = node.args.first().and_then(|&arg| self.name_of(arg));
            let symbol = name.and_then(|name| self.symbols.get(name.text));
            let is_list = symbol.is_some_and(|symbol| symbol.kind == crate::model::SymbolKind::Values);
            return Some((!is_list).then_some(1));
        }
        if node.operator.is_a("NativeCodeCall") {
            let count = usize::try_from(node.operator.int("numReturns").unwrap_or(1)).ok();
            return count.map(Some).or_else(|| self.invalid(node.span, "`numReturns` is negative".to_owned()));
        }
        let op = self.op(node, "an op, `replaceWithValue` or a `NativeCodeCall`")?;
        Some(fixed_count(self, op))
    }

    fn roles(
        &mut self,
        root: OpId,
        root_span: Span,
        nodes: &[Node<'a>],
        counts: &[Option<usize>],
    ) -> Option<Vec<Role>> {
        let name = self.reader.model[root].item.record.name();
        let total = fixed_count(self, root);
        let mut roles = vec![Role::Aside; nodes.len()];
        let mut left = total;
        for (position, &count) in counts.iter().enumerate().rev().filter(|(_, count)| **count != Some(0)) {
            if left == Some(0) {
                break;
            }
            // Where a number is open, this result pattern stands for all results that remain.
            let before = left.zip(count).map_or(Some(0), |(left, count)| left.checked_sub(count));
            let Some(before) = before else {
                let (node, given, left) = (&nodes[position], counted(count?, "value"), counted(left?, "result"));
                let message = format!("`{}` gives {given}, but has only {left} of `{name}` to replace", node.called());
                let error =
                    Diagnostic::new(Code::PatternResultCount, node.span, message).related(root_span, "matched here");
                return self.refuse(
                    error.help(
                        "bind it in a result pattern of its own, and follow that by `(replaceWithValue $name__0)`",
                    ),
                );
            };
            let after = total.zip(left).map_or(0, |(total, left)| total - left);
            roles[position] = Role::Replaces(before as u16, after as u16);
            left = Some(before);
        }
        let idle = nodes.iter().zip(&roles).find(|(node, role)| node.is("replaceWithValue") && **role == Role::Aside);
        let (span, message) = match (total.zip(left), idle) {
            (Some((total, left @ 1..)), _) => {
                let (has, given) = (counted(total, "result"), counted(total - left, "value"));
                (
                    nodes.last().map_or(root_span, |node| node.span),
                    format!("`{name}` has {has}, but the pattern gives {given}"),
                )
            }
            (_, Some((node, _))) => (node.span, format!("`{name}` has no result left for this value to replace")),
            _ => return Some(roles),
        };
        let error = Diagnostic::new(Code::PatternResultCount, span, message);
        self.refuse(if span == root_span { error } else { error.related(root_span, "matched here") })
    }

    /// Whether the steps after the first `matching` build just a copy of the matched op.
    fn rebuilds_root(&self, root: OpId, matching: usize) -> bool {
        let mut builds = self.steps[matching..].iter().filter(|step| matches!(step, Step::Build(_) | Step::Call(_)));
        let (Some(Step::Build(build)), None) = (builds.next(), builds.next()) else { return false };
        let op = &self.reader.model[root];
        let is_own = |&part| {
            let register = match part {
                crate::schema::Part::Attr(slot) => build.attrs[usize::from(slot)],
                crate::schema::Part::Operand(group) | crate::schema::Part::Result(group) => {
                    build.operands[usize::from(group)]
                }
            };
            usize::from(register).checked_sub(1).is_some_and(|step| self.steps[step] == Step::Part(ROOT, part))
        };
        build.name == op.name && !matches!(build.types, ResultTypes::Given(_)) && op.arguments.iter().all(is_own)
    }
}

/// How many results `op` has, if that is always the same.
pub(super) fn fixed_count(compiler: &Compiler, op: OpId) -> Option<usize> {
    let results = &compiler.reader.model[op].results;
    results.iter().all(|group| group.arity == Arity::Single).then_some(results.len())
}
