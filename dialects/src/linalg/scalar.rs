//! The expressions in which a spec gives the body of a named op, and the ops that they become.

use std::cell::RefCell;
use std::ops::{Add, Div, Mul, Neg, Sub};

use opsmith::{Builder, ComplexType, Context, List, OpKind, OpState, Type, Value};

use super::{BinaryFn, IndexOp, TypeFn, UnaryFn};
use crate::{arith, math};

/// One step of a body, which names earlier steps by their positions.
#[derive(Clone, Copy, Debug)]
enum Step {
    Argument(usize),
    Integer(i64),
    Float(f64),
    Index(i64),
    /// To the output's element type unless a type is given, and as the op says unless a sign is.
    Cast(usize, Option<Type>, Option<TypeFn>),
    Unary(UnaryFn, usize),
    Binary(BinaryFn, usize, usize),
    Select(usize, usize, usize),
}

/// Records the scalar computation of a named op. Its ops are later made in the order in which Rust evaluated it.
#[derive(Debug, Default)]
pub struct Body {
    steps: RefCell<Vec<Step>>,
}

/// An element in the body of a named op. It has the arithmetic operators, which suit the element type at hand.
#[derive(Clone, Copy, Debug)]
pub struct Scalar<'a> {
    body: &'a Body,
    step: usize,
}

impl Body {
    fn push(&self, step: Step) -> Scalar<'_> {
        let mut steps = self.steps.borrow_mut();
        steps.push(step);
        Scalar { body: self, step: steps.len() - 1 }
    }

    /// The element of each operand.
    pub fn arguments<const N: usize>(&self) -> [Scalar<'_>; N] {
        std::array::from_fn(|position| self.push(Step::Argument(position)))
    }

    /// A constant of type `i64`.
    pub fn integer(&self, value: i64) -> Scalar<'_> {
        self.push(Step::Integer(value))
    }

    /// A constant of type `f64`.
    pub fn float(&self, value: f64) -> Scalar<'_> {
        self.push(Step::Float(value))
    }

    /// The index of the loop at this position.
    pub fn index(&self, position: u16) -> Scalar<'_> {
        self.push(Step::Index(position.into()))
    }
}

macro_rules! unary_methods {
    ($($method:ident $function:ident $doc:literal,)*) => {$(
        #[doc = concat!("The ", $doc, " of a float.")]
        pub fn $method(self) -> Self {
            self.unary(UnaryFn::$function)
        }
    )*};
}

macro_rules! binary_methods {
    ($($method:ident $function:ident $doc:literal,)*) => {$(
        #[doc = $doc]
        pub fn $method(self, other: Self) -> Self {
            self.binary(BinaryFn::$function, other)
        }
    )*};
}

macro_rules! operators {
    ($($operator:ident $method:ident,)*) => {$(
        impl $operator for Scalar<'_> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                self.binary(BinaryFn::$operator, other)
            }
        }
    )*};
}

operators!(Add add, Sub sub, Mul mul, Div div,);

impl Neg for Scalar<'_> {
    type Output = Self;

    fn neg(self) -> Self {
        self.unary(UnaryFn::Negf)
    }
}

impl Scalar<'_> {
    unary_methods! {
        abs Abs "absolute value",
        ceil Ceil "ceiling",
        erf Erf "error function",
        exp Exp "exponential",
        floor Floor "floor",
        log Log "natural logarithm",
        reciprocal Reciprocal "reciprocal",
        round Round "nearest whole number",
        rsqrt Rsqrt "reciprocal square root",
        sqrt Sqrt "square root",
        square Square "square",
        tanh Tanh "hyperbolic tangent",
    }

    binary_methods! {
        div_unsigned DivUnsigned "The quotient of unsigned integers.",
        max MaxSigned "The greater of two signed integers or floats.",
        max_unsigned MaxUnsigned "The greater of two unsigned integers.",
        min MinSigned "The lesser of two signed integers or floats.",
        min_unsigned MinUnsigned "The lesser of two unsigned integers.",
        powf Powf "This float to the power of another.",
    }

    pub(super) fn unary(self, function: UnaryFn) -> Self {
        self.body.push(Step::Unary(function, self.step))
    }

    pub(super) fn binary(self, function: BinaryFn, other: Self) -> Self {
        self.body.push(Step::Binary(function, self.step, other.step))
    }

    /// `chosen` if this `i1` is true, and else `other`.
    pub fn select(self, chosen: Self, other: Self) -> Self {
        self.body.push(Step::Select(self.step, chosen.step, other.step))
    }

    /// This converted to the output's element type: as signed, unless the op has a `cast` attribute that says otherwise.
    pub fn cast(self) -> Self {
        self.body.push(Step::Cast(self.step, None, None))
    }

    /// This converted to the output's element type, as unsigned.
    pub fn cast_unsigned(self) -> Self {
        self.body.push(Step::Cast(self.step, None, Some(TypeFn::CastUnsigned)))
    }

    /// This converted to `ty`, as signed.
    pub fn cast_to(self, ty: Type) -> Self {
        self.body.push(Step::Cast(self.step, Some(ty), Some(TypeFn::CastSigned)))
    }

    /// The type of this element for arguments of these types, if [`build`](Self::build) would make valid ops.
    pub(super) fn ty(self, cx: &Context, arguments: &[Type]) -> Option<Type> {
        let mut types = List::<Type>::new();
        for &step in self.body.steps.borrow().iter() {
            types.push(match step {
                Step::Argument(position) => *arguments.get(position)?,
                Step::Integer(_) => Type::I64,
                Step::Float(_) => Type::F64,
                Step::Index(_) => Type::INDEX,
                Step::Cast(x, ty, _) => converted_type(cx, types[x], ty.unwrap_or(*arguments.last()?))?,
                Step::Unary(_, x) => Some(types[x]).filter(|ty| ty.is_float())?,
                Step::Binary(function, x, y) => has_binary(cx, function, types[x], types[y]).then_some(types[x])?,
                Step::Select(condition, x, y) => {
                    let is_condition =
                        types[condition] == Type::I1 || types[x].try_with_element(cx, Type::I1) == Ok(types[condition]);
                    (is_condition && types[x] == types[y]).then_some(types[x])?
                }
            });
        }
        Some(types[self.step])
    }

    /// Makes the ops of the whole body and returns this one's value, or says which step does not suit its operands.
    pub(super) fn build(self, b: &mut Builder<'_>, arguments: &[Value], sign: TypeFn) -> Result<Value, String> {
        let argument =
            |position: usize| arguments.get(position).copied().ok_or("the body names an operand that is not there");
        let output = argument(arguments.len().wrapping_sub(1))?.ty(b);
        let mut values: Vec<Value> = Vec::new();
        for &step in self.body.steps.borrow().iter() {
            values.push(match step {
                Step::Argument(position) => argument(position)?,
                Step::Integer(value) => arith::ConstantOp::integer(b, Type::I64, value),
                Step::Float(value) => arith::ConstantOp::float(b, Type::F64, value),
                Step::Index(position) => IndexOp::build(b, position).result(b),
                Step::Cast(x, ty, own_sign) => convert(b, values[x], ty.unwrap_or(output), own_sign.unwrap_or(sign)),
                Step::Unary(function, x) => unary(b, function, values[x])?,
                Step::Binary(function, x, y) => binary(b, function, values[x], values[y])?,
                Step::Select(condition, x, y) => {
                    arith::SelectOp::build(b, values[condition], values[x], values[y]).result(b)
                }
            });
        }
        Ok(values[self.step])
    }
}

/// Builds an op of one result, and gives that.
macro_rules! value {
    ($b:ident, $op:ty $(, $argument:expr)*) => {
        <$op>::build($b $(, $argument)*).results($b)[0]
    };
}

fn unary(b: &mut Builder<'_>, function: UnaryFn, x: Value) -> Result<Value, String> {
    let ty = x.ty(b);
    if !ty.is_float() {
        return Err("unsupported non numeric type".to_owned());
    }
    Ok(match function {
        UnaryFn::Abs => value!(b, math::AbsFOp, x),
        UnaryFn::Ceil => value!(b, math::CeilOp, x),
        UnaryFn::Erf => value!(b, math::ErfOp, x),
        UnaryFn::Exp => value!(b, math::ExpOp, x),
        UnaryFn::Floor => value!(b, math::FloorOp, x),
        UnaryFn::Log => value!(b, math::LogOp, x),
        UnaryFn::Negf => value!(b, arith::NegFOp, x),
        UnaryFn::Round => value!(b, math::RoundOp, x),
        UnaryFn::Rsqrt => value!(b, math::RsqrtOp, x),
        UnaryFn::Sqrt => value!(b, math::SqrtOp, x),
        UnaryFn::Square => value!(b, arith::MulFOp, x, x),
        UnaryFn::Tanh => value!(b, math::TanhOp, x),
        UnaryFn::Reciprocal => {
            let one = arith::ConstantOp::float(b, ty, 1.0);
            value!(b, arith::DivFOp, one, x)
        }
    })
}

/// The kinds of element that have arithmetic.
#[derive(Clone, Copy, PartialEq)]
enum Domain {
    Bool,
    Integer,
    Float,
    Complex,
}

fn binary(b: &mut Builder<'_>, function: BinaryFn, x: Value, y: Value) -> Result<Value, String> {
    use Domain::{Bool, Complex, Float, Integer};

    let types = [x.ty(b), y.ty(b)];
    let domains = [
        (Bool, types.iter().all(|ty| ty.is_integer(b) && ty.int_or_float_width(b) == Some(1))),
        (Integer, types.iter().all(|ty| ty.is_integer(b))),
        (Float, types.iter().all(|ty| ty.is_float())),
        (Complex, types.iter().all(|ty| ty.is::<ComplexType>(b))),
    ];
    let Some((domain, _)) = domains.into_iter().find(|&(_, holds)| holds) else {
        let [x, y] = types.map(|ty| ty.quoted(b));
        return Err(format!(
            "Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, or allInteger, got {x} and {y}"
        ));
    };
    let unsupported = |what: &str| Err(format!("unsupported operation: {what}"));
    Ok(match (function, domain) {
        (BinaryFn::Add | BinaryFn::Sub | BinaryFn::Mul | BinaryFn::Div, Complex) => {
            complex_op(b, function.keyword(), &[x, y], types[0])
        }
        (BinaryFn::Add, Bool) => value!(b, arith::OrIOp, x, y),
        (BinaryFn::Add, Integer) => value!(b, arith::AddIOp, x, y),
        (BinaryFn::Add, Float) => value!(b, arith::AddFOp, x, y),
        (BinaryFn::Sub, Bool) => return unsupported("sub with bools"),
        (BinaryFn::Sub, Integer) => value!(b, arith::SubIOp, x, y),
        (BinaryFn::Sub, Float) => value!(b, arith::SubFOp, x, y),
        (BinaryFn::Mul, Bool) => value!(b, arith::AndIOp, x, y),
        (BinaryFn::Mul, Integer) => value!(b, arith::MulIOp, x, y),
        (BinaryFn::Mul, Float) => value!(b, arith::MulFOp, x, y),
        (BinaryFn::Div, Bool) => return unsupported("div with bools"),
        (BinaryFn::Div, Integer) => value!(b, arith::DivSIOp, x, y),
        (BinaryFn::Div, Float) => value!(b, arith::DivFOp, x, y),
        (BinaryFn::DivUnsigned, Integer) => value!(b, arith::DivUIOp, x, y),
        (BinaryFn::DivUnsigned, _) => return unsupported("unsigned div not on uint"),
        (BinaryFn::MaxSigned, Float) => value!(b, arith::MaximumFOp, x, y),
        (BinaryFn::MaxSigned, _) => value!(b, arith::MaxSIOp, x, y),
        (BinaryFn::MinSigned, Float) => value!(b, arith::MinimumFOp, x, y),
        (BinaryFn::MinSigned, _) => value!(b, arith::MinSIOp, x, y),
        (BinaryFn::MaxUnsigned, Integer) => value!(b, arith::MaxUIOp, x, y),
        (BinaryFn::MaxUnsigned, _) => return unsupported("unsigned max not on uint"),
        (BinaryFn::MinUnsigned, Integer) => value!(b, arith::MinUIOp, x, y),
        (BinaryFn::MinUnsigned, _) => return unsupported("unsigned min not on uint"),
        (BinaryFn::Powf, _) => value!(b, math::PowFOp, x, y),
    })
}

/// Whether [`binary`] makes a valid op.
fn has_binary(cx: &Context, function: BinaryFn, x: Type, y: Type) -> bool {
    use BinaryFn::{Add, Div, DivUnsigned, MaxUnsigned, MinUnsigned, Mul, Powf, Sub};
    let is_unsigned = matches!(function, DivUnsigned | MaxUnsigned | MinUnsigned);
    match x {
        _ if x.is::<ComplexType>(cx) => y.is::<ComplexType>(cx) && matches!(function, Add | Sub | Mul | Div),
        _ if x != y => false,
        Type::I1 => !is_unsigned && !matches!(function, Sub | Div | Powf),
        _ if x.is_float() => !is_unsigned,
        _ => x.is_signless_integer(cx) && function != Powf,
    }
}

/// The type of what [`convert`] gives, if the ops that it makes are valid.
fn converted_type(cx: &Context, from: Type, ty: Type) -> Option<Type> {
    let part = |ty: Type| Some(ty.cast::<ComplexType>(cx)?.element(cx));
    if let Some(element) = part(ty) {
        let converts = element.is_float() && part(from).map_or(from.is_int_or_float(cx), Type::is_float);
        return if converts { converted_type(cx, part(from).unwrap_or(from), element).map(|_| ty) } else { Some(from) };
    }
    let is_resized = from.is_float() != ty.is_float() || from.int_or_float_width(cx) != ty.int_or_float_width(cx);
    let converts =
        (from.is_index() && ty.is_integer(cx)) || (from.is_int_or_float(cx) && ty.is_int_or_float(cx) && is_resized);
    let is_arithmetic = |ty: Type| ty.is_float() || ty.is_signless_int_or_index(cx);
    if converts { (is_arithmetic(from) && is_arithmetic(ty)).then_some(ty) } else { Some(from) }
}

/// `x` as a `ty`. Where there is no such conversion it is `x` itself, which the verifier then refuses.
fn convert(b: &mut Builder<'_>, x: Value, ty: Type, sign: TypeFn) -> Value {
    let (from, signed) = (x.ty(b), sign == TypeFn::CastSigned);
    if let Some(complex) = ty.cast::<ComplexType>(b).filter(|_| from != ty) {
        return convert_to_complex(b, x, complex, sign);
    }
    if from.is_index() && ty.is_integer(b) {
        return value!(b, arith::IndexCastOp, ty, x);
    }
    let Some((old, new)) = from.int_or_float_width(b).zip(ty.int_or_float_width(b)) else { return x };
    match (from.is_float(), ty.is_float()) {
        (true, false) if signed => value!(b, arith::FPToSIOp, ty, x),
        (true, false) => value!(b, arith::FPToUIOp, ty, x),
        (false, true) if signed => value!(b, arith::SIToFPOp, ty, x),
        (false, true) => value!(b, arith::UIToFPOp, ty, x),
        _ if old == new => x,
        (true, true) if old < new => value!(b, arith::ExtFOp, ty, x),
        (true, true) => value!(b, arith::TruncFOp, ty, x),
        (false, false) if old > new => value!(b, arith::TruncIOp, ty, x),
        (false, false) if signed => value!(b, arith::ExtSIOp, ty, x),
        (false, false) => value!(b, arith::ExtUIOp, ty, x),
    }
}

fn convert_to_complex(b: &mut Builder<'_>, x: Value, ty: ComplexType, sign: TypeFn) -> Value {
    let (from, element) = (x.ty(b), ty.element(b));
    let parts = match from.cast::<ComplexType>(b).map(|from| from.element(b)) {
        Some(old) if old.is_float() && element.is_float() => {
            ["re", "im"].map(|part| complex_op(b, part, &[x], old)).map(|part| convert(b, part, element, sign))
        }
        None if from.is_int_or_float(b) && element.is_float() => {
            [convert(b, x, element, sign), arith::ConstantOp::float(b, element, 0.0)]
        }
        _ => return x,
    };
    complex_op(b, "create", &parts, *ty)
}

/// An op of MLIR's `complex` dialect, which is not among ours.
fn complex_op(b: &mut Builder<'_>, mnemonic: &str, operands: &[Value], ty: Type) -> Value {
    let mut state = OpState::new(b, OpKind::new(b, &format!("complex.{mnemonic}")));
    state.add_operands(operands.iter().copied()).add_results([ty]);
    b.create(state).results(b)[0]
}
