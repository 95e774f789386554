//! The bang operators on dags.

use super::build::DagParts;
use super::{Frame, Machine, Outcome, fault};
use crate::base::source::Span;
use crate::tablegen::operators::Operator;
use crate::tablegen::program::ExprId;
use crate::tablegen::store::{DagData, Data, Datum};
use crate::tablegen::types::Type;

impl Machine<'_> {
    pub(super) fn dag_operation(&mut self, operator: Operator, ty: Type, values: &[Datum], span: Span) -> Outcome {
        match operator {
            Operator::Dag => return self.assemble(values[0], values[1], values[2], span),
            Operator::Con => return self.connect(values, span),
            _ => {}
        }
        let dag = self.dag(values[0], span)?;
        let index = match operator {
            Operator::GetDagOp => {
                return self.def(dag.operator, span).and_then(|_| self.convert(dag.operator, ty, span));
            }
            Operator::GetDagOpName => return Ok(dag.operator_name),
            Operator::SetDagOp | Operator::SetDagOpName => 0,
            _ => self.argument_index(dag, values[1], span)?,
        };
        let mut parts = match operator {
            Operator::GetDagName => return Ok(self.heap.store.items(dag.names)[index]),
            Operator::GetDagArg => {
                let argument = self.heap.store.items(dag.args.run)[index];
                return Ok(self.try_convert(argument, ty)?.unwrap_or(Data::Unset.at(span)));
            }
            _ => self.parts(dag),
        };
        match operator {
            Operator::SetDagOp => (parts.operator, parts.operator_name) = (values[1], Data::Unset.at(span)),
            Operator::SetDagOpName => parts.operator_name = values[1],
            Operator::SetDagName => parts.names[index] = values[2],
            _ => parts.args[index] = values[2],
        }
        self.new_dag(&parts, span)
    }

    fn parts(&self, dag: DagData) -> DagParts {
        let (args, names) = (self.heap.store.items(dag.args.run).to_vec(), self.heap.store.items(dag.names).to_vec());
        DagParts { operator: dag.operator, operator_name: dag.operator_name, args, names }
    }

    /// The index of the argument that a number or a name selects.
    fn argument_index(&mut self, dag: DagData, key: Datum, span: Span) -> Outcome<usize> {
        let count = dag.names.len as usize;
        let index = if key.text().is_some() {
            self.charge(count, span)?;
            dag.names.range().position(|index| self.is_same(self.heap.store.items[index], key))
        } else {
            usize::try_from(self.int(key, span)?).ok().filter(|&index| index < count)
        };
        index.ok_or_else(|| fault(span, format!("this dag has no argument {}", self.quote(key))))
    }

    fn assemble(&mut self, operator: Datum, args: Datum, names: Datum, span: Span) -> Outcome {
        let unset = Data::Unset.at(span);
        let (args, names) = match (args.data, names.data) {
            (Data::Unset, Data::List(items)) => (vec![unset; items.run.len as usize], self.elements(names, span)?),
            (Data::List(items), Data::Unset) => (self.elements(args, span)?, vec![unset; items.run.len as usize]),
            _ => (self.elements(args, span)?, self.elements(names, span)?),
        };
        if args.len() != names.len() {
            let message =
                format!("`!dag` needs as many names as arguments, but has {} and {}", names.len(), args.len());
            return Err(fault(span, message));
        }
        self.new_dag(&DagParts { operator, operator_name: unset, args, names }, span)
    }

    fn connect(&mut self, dags: &[Datum], span: Span) -> Outcome {
        let mut whole = self.parts(self.dag(dags[0], span)?);
        for &value in &dags[1..] {
            let dag = self.dag(value, span)?;
            if matches!(whole.operator.data, Data::Unset) {
                whole.operator = dag.operator;
            } else if !matches!(dag.operator.data, Data::Unset) && !self.is_same(whole.operator, dag.operator) {
                let (first, second) = (self.quote(whole.operator), self.quote(dag.operator));
                let span = self.sources.first_authored([span, dag.operator.span, whole.operator.span]);
                return Err(fault(
                    span,
                    format!("`!con` joins dags of one operator, but these have {first} and {second}"),
                ));
            }
            if matches!(whole.operator_name.data, Data::Unset) {
                whole.operator_name = dag.operator_name;
            }
            self.reserve_list(whole.args.len() + dag.names.len as usize, span)?;
            whole.args.extend_from_slice(self.heap.store.items(dag.args.run));
            whole.names.extend_from_slice(self.heap.store.items(dag.names));
        }
        self.new_dag(&whole, span)
    }

    /// `!foreach` over the operator and the arguments of a dag, and of the dags among them.
    pub(super) fn map_dag(&mut self, value: Datum, body: ExprId, frame: Frame, span: Span) -> Outcome {
        let mut parts = self.parts(self.dag(value, span)?);
        self.descend(span)?;
        let outcome = std::iter::once(&mut parts.operator).chain(&mut parts.args).try_for_each(|part| {
            *part = match part.data {
                Data::Dag(_) => self.map_dag(*part, body, frame, span)?,
                _ => self.eval_with(&[*part], body, frame)?,
            };
            Ok(())
        });
        self.depth -= 1;
        outcome.and_then(|()| self.new_dag(&parts, span))
    }
}
