//! Turns C++ conditions into constraint data, by evaluating them on terms that stand for whatever will be tested.

use super::classes::Class;
use super::cpp::{self, Expr};
use super::term::{Measure, Place, Root, Step, Term, Test, all, any, same};
use crate::base::leak::{leak, leak_slice, leak_str};
use crate::base::limits;
use crate::model::{DataTest, Model, Op, Scalar, Subject, View};
use crate::schema::{Arity, Aspect, OpPred, Part, Pred, Transform};

/// The meaning of a condition on `$_self`. What is not recognised is [`Pred::Unknown`].
pub(crate) fn pred(model: &Model, condition: &str, subject: Subject) -> Pred {
    let variables = vec![("$_self".to_owned(), Term::Place(Place::new(Root::Variable(0), subject)))];
    Recogniser::new(model, None, variables).term(&cpp::parse(condition)).test().on(Root::Variable(0))
}

/// The meaning of a condition on the parts of `op`. What is not recognised is [`OpPred::Unknown`].
pub(crate) fn op_pred(model: &Model, op: &Op, condition: &str) -> OpPred {
    let variables = ["$_op", "$_self"].map(|name| (name.to_owned(), Term::Op)).into();
    Recogniser::new(model, Some(op), variables).term(&cpp::parse(condition)).test().on_op()
}

/// The type that an expression builds, as MLIR text.
pub(crate) fn built_type(model: &Model, expression: &str) -> Option<String> {
    // The prelude's `builderCall`s, which a spec may paste into its own, are the names of scalar types.
    let words =
        expression.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| crate::literal::parse_type(it).is_ok());
    let types = words.map(|word| (word.to_owned(), Term::Type(word.to_owned()))).collect();
    let term = Recogniser::new(model, None, types).term(&cpp::parse(expression));
    if let Term::Type(text) = term { Some(text) } else { None }
}

pub(super) struct Recogniser<'m> {
    pub(super) model: &'m Model<'m>,
    pub(super) op: Option<&'m Op<'m>>,
    /// Innermost last.
    variables: Vec<(String, Term)>,
    depth: usize,
}

impl<'m> Recogniser<'m> {
    fn new(model: &'m Model<'m>, op: Option<&'m Op<'m>>, variables: Vec<(String, Term)>) -> Self {
        Recogniser { model, op, variables, depth: 0 }
    }

    pub(super) fn term(&mut self, expr: &Expr) -> Term {
        self.depth += 1;
        let term = if self.depth > limits::NESTING { Term::Unknown } else { self.evaluate(expr) };
        self.depth -= 1;
        term
    }

    fn evaluate(&mut self, expr: &Expr) -> Term {
        match expr {
            Expr::Int(value) | Expr::Unsigned(value) => Term::Int(*value),
            Expr::Str(text) => Term::Str(text.clone()),
            Expr::Let(name, parts) => {
                let value = self.term(&parts[0]);
                // A variable can be repeated, and conditions that are made of repeats would grow exponentially.
                let is_small =
                    !matches!(value, Term::List(_) | Term::ShapeIf(..)) && value.clone().test().is_small(&mut 0);
                self.variables.push((name.clone(), if is_small { value } else { Term::Unknown }));
                let term = self.term(&parts[1]);
                self.variables.pop();
                term
            }
            Expr::Name(name, _) => self.variable(name),
            Expr::List(items) => Term::List(self.terms(items)),
            Expr::Not(operand) => Term::Test(Test::Not(Box::new(self.term(operand).test()))),
            Expr::And(operands) => Term::Test(Test::All(operands.iter().map(|it| self.term(it).test()).collect())),
            Expr::Or(operands) => Term::Test(Test::Any(operands.iter().map(|it| self.term(it).test()).collect())),
            Expr::Binary(operator, left, right) => {
                let is_unsigned = [left, right].iter().any(|it| matches!(***it, Expr::Unsigned(_)));
                let (left, right) = (self.term(left).passed(), self.term(right).passed());
                // An unsigned operand makes a large number of a negative one.
                let is_ordering = operator.starts_with(['<', '>']);
                let may_wrap = |term: &Term| match *term {
                    Term::Int(value) => value < 0,
                    Term::Measure(_, measure) => is_ordering && !measure.is_count(),
                    _ => false,
                };
                let wraps = may_wrap(&left) || may_wrap(&right);
                let term = self.binary(operator, left, right);
                term.filter(|term| !(is_unsigned && (wraps || may_wrap(term)))).unwrap_or(Term::Unknown)
            }
            Expr::Index(list, index) => element_at(self.term(list), self.term(index)).unwrap_or(Term::Unknown),
            Expr::Choice(parts) => match (self.term(&parts[1]), self.term(&parts[2])) {
                (Term::Shape(place), Term::List(none)) if none.is_empty() => {
                    Term::ShapeIf(self.term(&parts[0]).test(), place)
                }
                (Term::Place(_) | Term::Int(..0 | 2..), _) | (_, Term::Place(_) | Term::Int(..0 | 2..)) => {
                    Term::Unknown
                }
                (then, otherwise) => Term::Test(self.term(&parts[0]).test().choose(then.test(), otherwise.test())),
            },
            Expr::Call(callee, arguments) => self.call(callee, arguments).unwrap_or(Term::Unknown),
            Expr::Member(..) | Expr::Lambda(..) | Expr::Unknown => Term::Unknown,
        }
    }

    fn terms(&mut self, exprs: &[Expr]) -> Vec<Term> {
        exprs.iter().map(|it| self.term(it).passed()).collect()
    }

    pub(super) fn class(&self, path: &str, subject: Subject) -> Option<Class> {
        Class::named(self.model, path, subject)
    }

    fn variable(&self, name: &str) -> Term {
        let bound = self.variables.iter().rfind(|it| it.0 == name).map(|it| it.1.clone());
        let part = || {
            let part = self.op?.part_named(name.strip_prefix('$')?)?;
            let attr = if let Part::Attr(slot) = part { self.op?.attrs.get(usize::from(slot)) } else { None };
            let is_value = attr.is_some_and(|it| it.default.is_some() || !it.optional);
            Some(if is_value { Term::Held(part) } else { Term::Part(part) })
        };
        bound.or_else(part).unwrap_or_else(|| match core_name(name) {
            Some("true") => Term::Int(1),
            Some("false") => Term::Int(0),
            Some("kDynamic") => Term::Int(i64::MIN.into()),
            Some("nullopt") => Term::List(Vec::new()),
            Some("$_builder" | "odsBuilder") => Term::Builder,
            Some("$_ctxt" | "$_ctx" | "context" | "ctx") => Term::Context,
            _ => Term::Unknown,
        })
    }

    fn call(&mut self, callee: &Expr, arguments: &[Expr]) -> Option<Term> {
        match (callee, arguments) {
            (Expr::Name(name, _), [Expr::Str(leaf), subject]) if name == "opsmith::data" => Some(Term::Test(
                match (*self.model.foreign.as_ref()?.data.get(leaf.trim_matches('"'))?, self.term(subject)) {
                    (DataTest::OfOp(relation), _) => Test::Relation(relation),
                    (DataTest::Of { ty, attr }, Term::Place(place)) => match place.subject {
                        Subject::Type | Subject::Region => place.satisfies(ty),
                        _ => place.satisfies(attr),
                    },
                    _ => return None,
                },
            )),
            (Expr::Name(name, _), [range, Expr::Lambda(parameters, body)]) => {
                let range = self.term(range).present();
                self.quantified(core_name(name)?, range, parameters.first()?, body)
            }
            (Expr::Lambda(parameters, body), [argument]) => match self.term(argument) {
                Term::Place(place) => {
                    let bound = |root| Term::Place(Place { view: place.view, ..Place::new(root, place.subject) });
                    let pred = self.body(parameters.first()?, body, bound);
                    Some(Term::Test(place.satisfies(pred)))
                }
                _ => None,
            },
            (Expr::Lambda(_, body), []) => Some(self.term(body)),
            (Expr::Call(comparator, _), [left, right]) => {
                let is_equality = matches!(&**comparator, Expr::Name(name, _) if core_name(name) == Some("equal_to"));
                let (left, right) = (self.term(left), self.term(right));
                is_equality
                    .then(|| self.derived(&left, &right).map(Term::Test).or_else(|| self.binary("==", left, right)))?
            }
            (Expr::Member(object, name, templates), _) => {
                let (object, arguments) = (self.term(object).present(), self.terms(arguments));
                self.method(object, name, templates, &arguments)
            }
            (Expr::Name(path, templates), _) => {
                let arguments = self.terms(arguments);
                self.function(path, templates, &arguments)
            }
            _ => None,
        }
    }

    /// What the body of a lambda says of its parameter.
    fn body(&mut self, parameter: &str, body: &Expr, term: impl FnOnce(Root) -> Term) -> Pred {
        let root = Root::Variable(self.variables.len() + 1);
        self.variables.push((parameter.to_owned(), term(root)));
        let pred = self.term(body).test().on(root);
        self.variables.pop();
        pred
    }

    /// `all_of`, `any_of` or `none_of`.
    fn quantified(&mut self, function: &str, range: Term, parameter: &str, body: &Expr) -> Option<Term> {
        let number = |root| Term::Measure(Place::new(root, Subject::Attr), Measure::Value);
        let (place, each, pred): (_, fn(&'static Pred) -> Pred, _) = match range {
            Term::Shape(place) => (place, Pred::Dims, self.body(parameter, body, number)),
            Term::Numbers(place) => {
                let number =
                    |root| Term::Measure(Place { view: place.view, ..Place::new(root, Subject::Attr) }, Measure::Value);
                let pred = self.body(parameter, body, number);
                (place, Pred::Each, pred)
            }
            Term::Members(place) => return self.quantified(function, Term::Place(place), parameter, body),
            Term::Place(place) if matches!(place.view, View::Builtin("ArrayAttr" | "TupleType")) => {
                let pred = self.body(parameter, body, |root| Term::Place(Place::new(root, place.subject)));
                let each = if place.subject == Subject::Attr { Pred::Each } else { Pred::Members };
                (place, each, pred)
            }
            _ => return None,
        };
        let none = || place.satisfies(each(leak(Pred::Not(leak(pred)))));
        Some(Term::Test(match function {
            "all_of" => place.satisfies(each(leak(pred))),
            "none_of" => none(),
            "any_of" => Test::Not(Box::new(none())),
            _ => return None,
        }))
    }

    pub(super) fn binary(&self, operator: &str, left: Term, right: Term) -> Option<Term> {
        Some(match (operator, left, right) {
            ("!=", left, right) => Term::Test(Test::Not(Box::new(self.binary("==", left, right)?.test()))),
            ("==", left, right) => Term::Test(self.equal(&left, &right).or_else(|| self.equal(&right, &left))?),
            (">", Term::AtLeast(count), Term::Int(bound)) if count > bound => Term::Int(1),
            ("+", Term::Int(a), Term::Int(b)) => Term::Int(a.checked_add(b)?),
            ("-", Term::Int(a), Term::Int(b)) => Term::Int(a.checked_sub(b)?),
            ("*", Term::Int(a), Term::Int(b)) => Term::Int(a.checked_mul(b)?),
            ("*" | "/", size, Term::Int(by)) => super::sizes::scaled(operator, &size, by)?,
            ("+" | "-", Term::Measure(place, Measure::Rank), Term::Int(offset)) => {
                let offset = i64::try_from(if operator == "+" { offset } else { offset.checked_neg()? }).ok()?;
                Term::Measure(place, Measure::FromEnd(Some(offset).filter(|&it| it < 0)?))
            }
            // C++ has these as unsigned numbers.
            (_, Term::Measure(_, Measure::Len | Measure::Width), Term::Int(..0)) => return None,
            // There are floats between a bound and the next integer.
            ("<" | ">", Term::Measure(place, Measure::Value), Term::Int(bound))
                if matches!(place.number_type(), Some(Scalar::Float { .. })) =>
            {
                let (min, max) = if operator == "<" { (i128::MIN, bound) } else { (bound, i128::MAX) };
                let differs = Pred::Not(leak(Measure::Value.within(bound, bound)));
                Term::Test(place.satisfies(all([Measure::Value.within(min, max), differs])))
            }
            (_, Term::Measure(place, measure), Term::Int(bound)) => {
                let (min, max) = match operator {
                    "<" => (i128::MIN, bound.checked_sub(1)?),
                    "<=" => (i128::MIN, bound),
                    ">" => (bound.checked_add(1)?, i128::MAX),
                    ">=" => (bound, i128::MAX),
                    _ => return None,
                };
                Term::Test(place.satisfies(measure.within(min, max)))
            }
            ("<" | "<=" | ">" | ">=", bound @ Term::Int(_), measure @ Term::Measure(..)) => {
                let mirrored = operator.replace('<', "#").replace('>', "<").replace('#', ">");
                self.binary(&mirrored, measure, bound)?
            }
            _ => return None,
        })
    }

    fn equal(&self, left: &Term, right: &Term) -> Option<Test> {
        let parts = |a: &Place, b: &Place, aspect, through: &[Transform]| {
            let ((a, first), (b, second)) = (a.derivation()?, b.derivation()?);
            (first == through && second == through).then(|| same(aspect, a, b))
        };
        match (left, right) {
            (Term::Measure(place, measure), &Term::Int(value)) => Some(place.satisfies(measure.within(value, value))),
            (Term::Place(place), Term::Type(text)) => Some(place.satisfies(Pred::Is(leak_str(text)))),
            (Term::Text(place), Term::Str(text)) => Some(place.satisfies(Pred::Is(leak_str(text)))),
            (Term::Shape(place), Term::List(sizes)) => {
                let rank = Measure::Rank.within(sizes.len() as i128, sizes.len() as i128);
                let dims = sizes.iter().zip(0..).map(|(size, index)| match *size {
                    Term::Int(size) => Measure::Dim(index).within(size, size),
                    _ => Pred::Unknown,
                });
                Some(place.satisfies(all(std::iter::once(rank).chain(dims))))
            }
            (Term::Shape(a), Term::Shape(b)) => parts(a, b, Aspect::Shape, &[]),
            (Term::ShapeIf(has_a, a), Term::ShapeIf(has_b, b)) if has_b.is_small(&mut 0) => {
                let is_empty = |place: &Place| place.satisfies(Measure::Rank.within(0, 0));
                let if_a = has_b.clone().choose(parts(a, b, Aspect::Shape, &[])?, is_empty(a));
                Some(has_a.clone().choose(if_a, has_b.clone().choose(is_empty(b), Test::All(Vec::new()))))
            }
            (Term::Measure(a, Measure::Rank), Term::Measure(b, Measure::Rank)) => parts(a, b, Aspect::Rank, &[]),
            (Term::Measure(a, Measure::ElementCount), Term::Measure(b, Measure::ElementCount)) => {
                parts(a, b, Aspect::ElementCount, &[])
            }
            (Term::Place(a), Term::Place(b)) => parts(a, b, Aspect::Type, &[])
                .filter(|_| !self.is_list(a) && !self.is_list(b))
                .or_else(|| parts(a, b, Aspect::ElementType, &[Transform::ElementOrSelf]))
                .or_else(|| parts(a, b, Aspect::ElementType, &[Transform::Element]))
                .or_else(|| self.derived(left, right)),
            (Term::Test(a), Term::Test(b)) if b.is_small(&mut 0) => {
                Some(a.clone().choose(b.clone(), Test::Not(Box::new(b.clone()))))
            }
            _ => None,
        }
    }

    /// That the type `to`, which is that of a part, follows from another part's.
    pub(super) fn derived(&self, from: &Term, to: &Term) -> Option<Test> {
        let (Term::Place(source), Term::Place(target)) = (from, to) else { return None };
        let ((from, transforms), (to, _)) = (source.derivation()?, target.derivation().filter(|it| it.1.is_empty())?);
        Some(Test::Relation(match (self.is_list(source), self.is_list(target)) {
            (false, false) => OpPred::Derived(from, to, leak_slice(transforms)),
            _ if transforms.is_empty() => OpPred::SameTypeLists(from, to),
            _ => return None,
        }))
    }

    /// Whether C++ has a range of types there.
    pub(super) fn is_list(&self, place: &Place) -> bool {
        let group = |part: Part| self.op?.group(part);
        matches!(place.root, Root::Part(part) if group(part).is_some_and(|it| !matches!(it.arity, Arity::Single | Arity::Optional)))
    }

    /// `is_contained(list, item)`.
    pub(super) fn contained(&self, list: &Term, item: &Term) -> Option<Term> {
        let test = match (list, item) {
            (Term::List(members), Term::Place(place) | Term::Measure(place, _)) => {
                let tests: Vec<Test> = members.iter().map(|it| self.equal(item, it).unwrap_or(Test::Unknown)).collect();
                Test::Of(place.root, any(tests.iter().map(|it| it.on(place.root))))
            }
            (Term::Shape(place), &Term::Int(size)) => {
                let differs = Pred::Not(leak(Measure::Value.within(size, size)));
                Test::Not(Box::new(place.satisfies(Pred::Dims(leak(differs)))))
            }
            _ => return None,
        };
        Some(Term::Test(test))
    }
}

/// The last name of `path`, unless the path leads out of the namespaces of MLIR's core and of what that is built on.
pub(super) fn core_name(path: &str) -> Option<&str> {
    let mut names = path.rsplit("::");
    names.next().filter(|_| names.all(|it| matches!(it, "mlir" | "llvm" | "std" | "ShapedType")))
}

pub(super) fn element_at(list: Term, index: Term) -> Option<Term> {
    Some(match (list, index) {
        (Term::Shape(place), Term::Int(index)) => Term::Measure(place, Measure::Dim(u32::try_from(index).ok()?.into())),
        (Term::Shape(place), Term::Measure(of, Measure::FromEnd(index))) if of == place => {
            Term::Measure(place, Measure::Dim(index))
        }
        (Term::Numbers(place), Term::Int(index)) => {
            let view = place.view;
            Term::Measure(
                Place { view, ..place.then(Step::Nth(index.try_into().ok()?), Subject::Attr) },
                Measure::Value,
            )
        }
        (Term::Place(place), Term::Int(index)) if place.view == View::Builtin("ArrayAttr") => {
            Term::Place(place.then(Step::Nth(index.try_into().ok()?), Subject::Attr))
        }
        _ => return None,
    })
}
