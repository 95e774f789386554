//! The expressions in which a spec gives the body of a named op, and the ops that they become.

use std::cell::RefCell;
use std::ops::{Add, Div, Mul, Neg, Sub};

use opsmith::{Attr, ComplexType, Context, FloatAttr, IntegerAttr, List, OpKind, Type};

use super::recipe::{Element, Recipe};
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

    /// The element of each of `count` operands.
    pub(super) fn elements(&self, count: usize) -> List<Scalar<'_>> {
        (0..count).map(|position| self.push(Step::Argument(position))).collect()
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

    /// The ops of a body that yields this for arguments of these types, or which step does not suit its operands.
    pub(super) fn recipe(self, cx: &Context, arguments: &[Type], sign: TypeFn) -> Result<Recipe, String> {
        const MISSING: &str = "the body names an operand that is not there";
        let (mut recipe, output) = (Recipe::new(arguments.len()), *arguments.last().ok_or(MISSING)?);
        let (r, mut elements) = (&mut recipe, List::<Element>::new());
        for &step in self.body.steps.borrow().iter() {
            elements.push(match step {
                Step::Argument(position) => Element::argument(position, *arguments.get(position).ok_or(MISSING)?),
                Step::Integer(value) => constant(cx, r, IntegerAttr::i64(cx, value).into(), Type::I64),
                Step::Float(value) => float(cx, r, value, Type::F64),
                Step::Index(position) => {
                    let dim = ("dim", IntegerAttr::i64(cx, position).into());
                    r.push(OpKind::of::<IndexOp>(cx), &[], Some(dim), Type::INDEX)
                }
                Step::Cast(x, ty, own) => convert(cx, r, elements[x], ty.unwrap_or(output), own.unwrap_or(sign)),
                Step::Unary(function, x) => unary(cx, r, function, elements[x])?,
                Step::Binary(function, x, y) => binary(cx, r, function, elements[x], elements[y])?,
                Step::Select(condition, x, y) => {
                    let operands = [condition, x, y].map(|step| elements[step]);
                    r.push(OpKind::of::<arith::SelectOp>(cx), &operands, None, elements[x].ty)
                }
            });
        }
        recipe.set_yielded(elements[self.step]);
        Ok(recipe)
    }
}

fn constant(cx: &Context, recipe: &mut Recipe, value: Attr, ty: Type) -> Element {
    let element = recipe.push(OpKind::of::<arith::ConstantOp>(cx), &[], Some(("value", value)), ty);
    Element { constant: Some(value), ..element }
}

fn float(cx: &Context, recipe: &mut Recipe, value: f64, ty: Type) -> Element {
    constant(cx, recipe, FloatAttr::new(cx, ty, value).into(), ty)
}

fn unary(cx: &Context, recipe: &mut Recipe, function: UnaryFn, x: Element) -> Result<Element, String> {
    if !x.ty.is_float() {
        return Err("unsupported non numeric type".to_owned());
    }
    let kind = match function {
        UnaryFn::Abs => OpKind::of::<math::AbsFOp>,
        UnaryFn::Ceil => OpKind::of::<math::CeilOp>,
        UnaryFn::Erf => OpKind::of::<math::ErfOp>,
        UnaryFn::Exp => OpKind::of::<math::ExpOp>,
        UnaryFn::Floor => OpKind::of::<math::FloorOp>,
        UnaryFn::Log => OpKind::of::<math::LogOp>,
        UnaryFn::Negf => OpKind::of::<arith::NegFOp>,
        UnaryFn::Round => OpKind::of::<math::RoundOp>,
        UnaryFn::Rsqrt => OpKind::of::<math::RsqrtOp>,
        UnaryFn::Sqrt => OpKind::of::<math::SqrtOp>,
        UnaryFn::Tanh => OpKind::of::<math::TanhOp>,
        UnaryFn::Square => return binary(cx, recipe, BinaryFn::Mul, x, x),
        UnaryFn::Reciprocal => {
            let one = float(cx, recipe, 1.0, x.ty);
            return binary(cx, recipe, BinaryFn::Div, one, x);
        }
    };
    Ok(recipe.push(kind(cx), &[x], None, x.ty))
}

/// The kinds of element that have arithmetic.
#[derive(Clone, Copy, PartialEq)]
enum Domain {
    Bool,
    Integer,
    Float,
    Complex,
}

fn binary(cx: &Context, recipe: &mut Recipe, function: BinaryFn, x: Element, y: Element) -> Result<Element, String> {
    use Domain::{Bool, Complex, Float, Integer};

    let types = [x.ty, y.ty];
    let domains = [
        (Bool, types.iter().all(|ty| ty.is_integer(cx) && ty.int_or_float_width(cx) == Some(1))),
        (Integer, types.iter().all(|ty| ty.is_integer(cx))),
        (Float, types.iter().all(|ty| ty.is_float())),
        (Complex, types.iter().all(|ty| ty.is::<ComplexType>(cx))),
    ];
    let Some((domain, _)) = domains.into_iter().find(|&(_, holds)| holds) else {
        let [x, y] = types.map(|ty| ty.quoted(cx));
        return Err(format!(
            "Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, or allInteger, got {x} and {y}"
        ));
    };
    let unsupported = |what: &str| Err(format!("unsupported operation: {what}"));
    let kind = match (function, domain) {
        (BinaryFn::Add | BinaryFn::Sub | BinaryFn::Mul | BinaryFn::Div, Complex) => {
            return Ok(complex_op(cx, recipe, function.keyword(), &[x, y], x.ty));
        }
        (BinaryFn::Add, Bool) => OpKind::of::<arith::OrIOp>,
        (BinaryFn::Add, Integer) => OpKind::of::<arith::AddIOp>,
        (BinaryFn::Add, Float) => OpKind::of::<arith::AddFOp>,
        (BinaryFn::Sub, Bool) => return unsupported("sub with bools"),
        (BinaryFn::Sub, Integer) => OpKind::of::<arith::SubIOp>,
        (BinaryFn::Sub, Float) => OpKind::of::<arith::SubFOp>,
        (BinaryFn::Mul, Bool) => OpKind::of::<arith::AndIOp>,
        (BinaryFn::Mul, Integer) => OpKind::of::<arith::MulIOp>,
        (BinaryFn::Mul, Float) => OpKind::of::<arith::MulFOp>,
        (BinaryFn::Div, Bool) => return unsupported("div with bools"),
        (BinaryFn::Div, Integer) => OpKind::of::<arith::DivSIOp>,
        (BinaryFn::Div, Float) => OpKind::of::<arith::DivFOp>,
        (BinaryFn::DivUnsigned, Integer) => OpKind::of::<arith::DivUIOp>,
        (BinaryFn::DivUnsigned, _) => return unsupported("unsigned div not on uint"),
        (BinaryFn::MaxSigned, Float) => OpKind::of::<arith::MaximumFOp>,
        (BinaryFn::MaxSigned, _) => OpKind::of::<arith::MaxSIOp>,
        (BinaryFn::MinSigned, Float) => OpKind::of::<arith::MinimumFOp>,
        (BinaryFn::MinSigned, _) => OpKind::of::<arith::MinSIOp>,
        (BinaryFn::MaxUnsigned, Integer) => OpKind::of::<arith::MaxUIOp>,
        (BinaryFn::MaxUnsigned, _) => return unsupported("unsigned max not on uint"),
        (BinaryFn::MinUnsigned, Integer) => OpKind::of::<arith::MinUIOp>,
        (BinaryFn::MinUnsigned, _) => return unsupported("unsigned min not on uint"),
        (BinaryFn::Powf, _) => OpKind::of::<math::PowFOp>,
    };
    Ok(recipe.push(kind(cx), &[x, y], None, x.ty))
}

/// `x` as a `ty`. Where there is no such conversion it is `x` itself, which the verifier then refuses.
fn convert(cx: &Context, recipe: &mut Recipe, x: Element, ty: Type, sign: TypeFn) -> Element {
    let (from, signed) = (x.ty, sign == TypeFn::CastSigned);
    if let Some(complex) = ty.cast::<ComplexType>(cx).filter(|_| from != ty) {
        return convert_to_complex(cx, recipe, x, complex, sign);
    }
    if from.is_index() && ty.is_integer(cx) {
        return recipe.push(OpKind::of::<arith::IndexCastOp>(cx), &[x], None, ty);
    }
    let Some((old, new)) = from.int_or_float_width(cx).zip(ty.int_or_float_width(cx)) else { return x };
    let kind = match (from.is_float(), ty.is_float()) {
        (true, false) if signed => OpKind::of::<arith::FPToSIOp>,
        (true, false) => OpKind::of::<arith::FPToUIOp>,
        (false, true) if signed => OpKind::of::<arith::SIToFPOp>,
        (false, true) => OpKind::of::<arith::UIToFPOp>,
        _ if old == new => return x,
        (true, true) if old < new => OpKind::of::<arith::ExtFOp>,
        (true, true) => OpKind::of::<arith::TruncFOp>,
        (false, false) if old > new => OpKind::of::<arith::TruncIOp>,
        (false, false) if signed => OpKind::of::<arith::ExtSIOp>,
        (false, false) => OpKind::of::<arith::ExtUIOp>,
    };
    let constant = x.constant.and_then(|value| arith::fold::converted(cx, value, from, ty, signed));
    Element { constant, ..recipe.push(kind(cx), &[x], None, ty) }
}

fn convert_to_complex(cx: &Context, recipe: &mut Recipe, x: Element, ty: ComplexType, sign: TypeFn) -> Element {
    let element = ty.element(cx);
    let parts = match x.ty.cast::<ComplexType>(cx).map(|from| from.element(cx)) {
        Some(old) if old.is_float() && element.is_float() => ["re", "im"]
            .map(|part| complex_op(cx, recipe, part, &[x], old))
            .map(|part| convert(cx, recipe, part, element, sign)),
        None if x.ty.is_int_or_float(cx) && element.is_float() => {
            [convert(cx, recipe, x, element, sign), float(cx, recipe, 0.0, element)]
        }
        _ => return x,
    };
    complex_op(cx, recipe, "create", &parts, *ty)
}

/// An op of MLIR's `complex` dialect, which is not among ours.
fn complex_op(cx: &Context, recipe: &mut Recipe, mnemonic: &str, operands: &[Element], ty: Type) -> Element {
    recipe.push(OpKind::new(cx, &format!("complex.{mnemonic}")), operands, None, ty)
}
