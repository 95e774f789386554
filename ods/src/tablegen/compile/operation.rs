//! The types that each bang operator takes and gives.

use super::Compiler;
use super::expression::Purpose;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::source::Span;
use crate::tablegen::operators::{MANY, Operator, TypeArgument};
use crate::tablegen::program::{ExprId, Op};
use crate::tablegen::store::Data;
use crate::tablegen::syntax::{Node, Rule};
use crate::tablegen::types::{Fit, Type, TypeData};

/// The operand types, of which the last repeats, and the result type of an operator that has just one signature.
fn signature(operator: Operator, argument: Type) -> Option<(&'static [Type], Type)> {
    use Operator::*;
    Some(match operator {
        Add | And | Div | LogTwo | Mul | Not | Or | Shl | Sra | Srl | Sub | Xor => (&[Type::INT], Type::INT),
        StrConcat | ToLower | ToUpper => (&[Type::STRING], Type::STRING),
        Substr => (&[Type::STRING, Type::INT], Type::STRING),
        Find => (&[Type::STRING, Type::STRING, Type::INT], Type::INT),
        Match | Exists => (&[Type::STRING], Type::BIT),
        Repr => (&[Type::ANY], Type::STRING),
        Initialized => (&[Type::ANY], Type::INT),
        Con => (&[Type::DAG], Type::DAG),
        GetDagArg => (&[Type::DAG, Type::ANY], argument),
        GetDagName => (&[Type::DAG, Type::INT], Type::STRING),
        GetDagOp => (&[Type::DAG], argument),
        GetDagOpName => (&[Type::DAG], Type::STRING),
        SetDagArg => (&[Type::DAG, Type::ANY], Type::DAG),
        SetDagName => (&[Type::DAG, Type::ANY, Type::STRING], Type::DAG),
        SetDagOp => (&[Type::DAG, Type::RECORD], Type::DAG),
        SetDagOpName => (&[Type::DAG, Type::STRING], Type::DAG),
        _ => return None,
    })
}

/// An operator as it is written, with as many operands as it takes.
struct Call<'t> {
    operator: Operator,
    /// The type in angle brackets.
    argument: Type,
    operands: Vec<Node<'t>>,
    span: Span,
}

impl Compiler<'_> {
    pub(super) fn operation(&mut self, node: Node, expected: Type) -> ExprId {
        let call = match self.call(node) {
            Ok(call) => call,
            Err(error) => return self.refuse(error),
        };
        let purpose = Purpose::Operand(call.operator);
        if let Some((types, result)) = signature(call.operator, call.argument) {
            let mut operands = Vec::new();
            for (index, &operand) in call.operands.iter().enumerate() {
                operands.push(self.value_of_type(operand, types[index.min(types.len() - 1)], purpose));
            }
            return self.apply(&call, &operands, result);
        }
        match call.operator {
            Operator::If | Operator::Cond => self.choice(&call, expected),
            Operator::Foreach | Operator::Filter => self.iteration(&call, expected),
            Operator::Foldl => self.fold(&call, expected),
            Operator::ListConcat => {
                let mut lists: Vec<_> = call.operands.iter().map(|&list| self.value(list, expected)).collect();
                self.concatenate_lists(call.operator, &mut lists, call.span)
            }
            _ => {
                let mut operands: Vec<_> =
                    call.operands.iter().map(|&operand| self.value(operand, Type::ANY)).collect();
                match self.result_type(&call, &mut operands) {
                    Some(ty) => self.apply(&call, &operands, ty),
                    None => self.fail_silently(call.span),
                }
            }
        }
    }

    fn apply(&mut self, call: &Call, operands: &[ExprId], ty: Type) -> ExprId {
        if call.operator == Operator::Isa && self.program.fit(self.ty(operands[0]), call.argument) == Fit::AsItIs {
            return self.constant(Data::Int(1), ty, call.span);
        }
        let expr = self.program.add(Op::Bang(call.operator, call.argument), operands, ty, call.span);
        // The answer depends on which defs there are by the time that it is asked.
        self.program.exprs[expr.0 as usize].is_open |= matches!(call.operator, Operator::Exists | Operator::Instances);
        expr
    }

    fn call<'t>(&mut self, node: Node<'t>) -> Result<Call<'t>, Diagnostic> {
        let mut children = node.children();
        let head = children.required();
        let (name, span) = (head.word(), node.span());
        let misuse = |span, message: String| Diagnostic::new(Code::OperatorMisuse, span, message);
        let operator = Operator::find(name).ok_or_else(|| {
            misuse(head.span(), format!("there is no operator `{name}`")).suggest(name, Operator::NAMES.iter().copied())
        })?;
        let (least, most, type_argument) = operator.shape();
        let argument = match (children.take_if(Rule::type_argument), type_argument) {
            (Some(written), TypeArgument::Never) => {
                return Err(misuse(written.span(), format!("`{name}` takes no type")));
            }
            (Some(written), _) => self.read_type(written.children().required()),
            (None, TypeArgument::Required) => {
                return Err(misuse(head.span(), format!("`{name}` needs a type, as in `{name}<Class>(...)`")));
            }
            (None, _) => Type::RECORD,
        };
        if matches!(operator, Operator::Exists | Operator::Instances | Operator::GetDagOp)
            && self.program.fit(argument, Type::RECORD) == Fit::Never
        {
            return Err(misuse(span, format!("`{name}` needs a class, not `{}`", self.type_name(argument))));
        }
        let (mut operands, mut count) = (Vec::new(), 0);
        while let Some(operand) = children.next() {
            count += 1;
            operands.push(operand);
            match (children.take_if(Rule::outcome), operator == Operator::Cond) {
                (Some(outcome), true) => operands.push(outcome.children().required()),
                (Some(outcome), false) => {
                    return Err(misuse(outcome.span(), format!("`{name}` has `,` between operands")));
                }
                (None, true) => {
                    return Err(misuse(operand.span(), "a case of `!cond` is `condition: value`".to_owned()));
                }
                (None, false) => {}
            }
        }
        if count < least || count > most {
            let wanted = match most {
                MANY => format!("at least {least}"),
                _ if least == most => least.to_string(),
                _ => format!("{least} to {most}"),
            };
            let plural = if least == 1 && matches!(most, 1 | MANY) { "" } else { "s" };
            return Err(misuse(span, format!("`{name}` takes {wanted} operand{plural}, not {count}")));
        }
        Ok(Call { operator, argument, operands, span })
    }

    /// `!if` and `!cond`. Both become pairs of a condition and a value, and `!if` has one more value.
    fn choice(&mut self, call: &Call, expected: Type) -> ExprId {
        let (mut conditions, mut values) = (Vec::new(), Vec::new());
        for pair in call.operands.chunks(2) {
            if let [condition, _] = pair {
                conditions.push(self.value_of_type(*condition, Type::INT, Purpose::Role("a condition")));
            }
            values.push(self.value(pair[pair.len() - 1], expected));
        }
        let written = values.clone();
        let ty = self.unify(&mut values, "the values to choose from");
        // `!if` gives what it chose as it is, whereas `!cond` converts it to an `int` if its last value is one.
        let converts = call.operator == Operator::Cond && written.last().is_some_and(|&last| self.ty(last) == ty);
        let is_bits = matches!(self.program.types.data(ty), TypeData::Bit | TypeData::Bits(_));
        if !converts && !is_bits && written.iter().all(|&it| self.ty(it) != Type::ANY) {
            values = written;
        }
        let mut operands = Vec::new();
        for (index, &value) in values.iter().enumerate() {
            operands.extend(conditions.get(index));
            operands.push(value);
        }
        self.apply(call, &operands, ty)
    }

    /// Reads `body` with `variables` bound, the last one innermost.
    fn with_bound(&mut self, call: &Call, variables: &[(Node, Type)], body: Node, expected: Type) -> ExprId {
        self.locals.enter();
        for &(variable, ty) in variables {
            let meaning = self.program.add(Op::Bound(self.bound_count), &[], ty, variable.span());
            self.bound_count += 1;
            match variable.only(Rule::name) {
                Some(name) => {
                    let name = self.new_name(name);
                    self.bind(name, variable.span(), meaning);
                }
                None => {
                    let message = format!("`{}` needs the name of a new variable here", call.operator.name());
                    self.report(Diagnostic::new(Code::OperatorMisuse, variable.span(), message));
                }
            }
        }
        let are_named = variables.iter().all(|(variable, _)| variable.only(Rule::name).is_some());
        let body = if are_named { self.value(body, expected) } else { self.fail_silently(body.span()) };
        self.bound_count -= variables.len() as u32;
        self.locals.leave();
        body
    }

    fn iteration(&mut self, call: &Call, expected: Type) -> ExprId {
        let (variable, body) = (call.operands[0], call.operands[2]);
        let sequence = self.value(call.operands[1], Type::ANY);
        if call.operator == Operator::Foreach && self.ty(sequence) == Type::DAG {
            let body = self.with_bound(call, &[(variable, Type::ANY)], body, Type::ANY);
            return self.apply(call, &[sequence, body], Type::DAG);
        }
        let element = self.element_type(sequence, Purpose::Operand(call.operator)).unwrap_or(Type::ANY);
        if call.operator == Operator::Filter {
            let body = self.with_bound(call, &[(variable, element)], body, Type::ANY);
            let body = self.coerce(body, Type::INT, Purpose::Role("a condition"));
            let ty = self.program.types.list(element);
            return self.apply(call, &[sequence, body], ty);
        }
        let wanted = self.program.types.element(expected).unwrap_or(Type::ANY);
        let body = self.with_bound(call, &[(variable, element)], body, wanted);
        let ty = self.list_type(self.ty(body), call.span);
        self.apply(call, &[sequence, body], ty)
    }

    fn fold(&mut self, call: &Call, expected: Type) -> ExprId {
        let start = self.value(call.operands[0], expected);
        let list = self.value(call.operands[1], Type::ANY);
        let element = self.element_type(list, Purpose::Operand(call.operator)).unwrap_or(Type::ANY);
        let ty = self.ty(start);
        let body = self.with_bound(call, &[(call.operands[2], ty), (call.operands[3], element)], call.operands[4], ty);
        let body = self.coerce(body, ty, Purpose::Role("each step of `!foldl`, like its start,"));
        self.apply(call, &[start, list, body], ty)
    }

    /// Checks the operands of an operator whose types depend on one another.
    fn result_type(&mut self, call: &Call, operands: &mut [ExprId]) -> Option<Type> {
        use Operator::*;
        let purpose = Purpose::Operand(call.operator);
        let first = operands.first().map_or(Type::ANY, |&first| self.ty(first));
        let first_data = self.program.types.data(first).clone();
        Some(match call.operator {
            Isa => Type::INT,
            Cast => self.cast(operands[0], call.argument)?,
            Eq | Ne | Lt | Le | Gt | Ge => self.comparison(call.operator, operands)?,
            Size | Empty => {
                if !matches!(first_data, TypeData::Any | TypeData::List(_) | TypeData::String | TypeData::Dag) {
                    self.report(self.mismatch(operands[0], "a list, a string or a dag", purpose));
                }
                Type::INT
            }
            Head => self.element_type(operands[0], purpose)?,
            Tail => self.element_type(operands[0], purpose).map(|_| first)?,
            ListFlatten => {
                let element = self.element_type(operands[0], purpose)?;
                if self.program.types.element(element).is_some() { element } else { first }
            }
            ListRemove => {
                let lists = self.concatenate_lists(call.operator, &mut operands.to_vec(), call.span);
                if self.ty(lists) == Type::ANY { Type::ANY } else { first }
            }
            ListSplat => {
                operands[1] = self.coerce(operands[1], Type::INT, purpose);
                self.list_type(first, call.span)
            }
            Interleave => {
                let element = self.element_type(operands[0], purpose)?;
                if element != Type::STRING && self.program.fit(element, Type::INT) == Fit::Never {
                    self.report(self.mismatch(operands[0], "a list of strings or numbers", purpose));
                }
                operands[1] = self.coerce(operands[1], Type::STRING, purpose);
                Type::STRING
            }
            Range => {
                if operands.len() > 1 || !matches!(first_data, TypeData::List(_)) {
                    operands.iter_mut().for_each(|operand| *operand = self.coerce(*operand, Type::INT, purpose));
                }
                self.program.types.list(Type::INT)
            }
            Dag => {
                operands[0] = self.coerce(operands[0], Type::RECORD, purpose);
                self.element_type(operands[1], purpose)?;
                let names = self.program.types.list(Type::STRING);
                operands[2] = self.coerce(operands[2], names, purpose);
                Type::DAG
            }
            Instances => {
                operands.iter_mut().for_each(|operand| *operand = self.coerce(*operand, Type::STRING, purpose));
                self.list_type(call.argument, call.span)
            }
            _ => {
                debug_assert_eq!(call.operator, Subst);
                let ty = self.ty(operands[2]);
                if ty == Type::STRING {
                    operands[..2].iter_mut().for_each(|operand| *operand = self.coerce(*operand, ty, purpose));
                }
                ty
            }
        })
    }

    fn cast(&mut self, value: ExprId, to: Type) -> Option<Type> {
        let from = self.ty(value);
        let is_possible = match (self.program.types.data(from), self.program.types.data(to)) {
            (TypeData::List(_) | TypeData::Dag, TypeData::String) => false,
            (_, TypeData::String) | (TypeData::String | TypeData::Record(_), TypeData::Record(_)) => true,
            (TypeData::List(_), TypeData::List(_)) => true,
            _ => self.program.fit(from, to) != Fit::Never,
        };
        if !is_possible {
            let message = format!("`!cast` cannot turn `{}` into `{}`", self.type_name(from), self.type_name(to));
            self.report(Diagnostic::new(Code::TypeMismatch, self.span(value), message));
        }
        is_possible.then_some(to)
    }

    fn comparison(&mut self, operator: Operator, operands: &mut [ExprId]) -> Option<Type> {
        let purpose = Purpose::Operand(operator);
        let is_equality = matches!(operator, Operator::Eq | Operator::Ne);
        let Some(&typed) = operands.iter().find(|&&operand| self.ty(operand) != Type::ANY) else {
            return Some(Type::BIT);
        };
        let ty = match self.program.types.data(self.ty(typed)) {
            TypeData::Bit | TypeData::Bits(_) | TypeData::Int => Type::INT,
            TypeData::String => Type::STRING,
            TypeData::Record(_) if is_equality => Type::RECORD,
            _ => {
                let wanted = if is_equality { "a number, a string or a record" } else { "a number or a string" };
                self.report(self.mismatch(typed, wanted, purpose));
                return None;
            }
        };
        operands.iter_mut().for_each(|operand| *operand = self.coerce(*operand, ty, purpose));
        Some(Type::BIT)
    }
}
