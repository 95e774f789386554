//! The C++ that makes a type from the sizes of a vector.

use super::term::{Measure, Place, Step, Term};
use crate::base::leak::{leak, leak_slice, leak_str};
use crate::schema::{Resize, Size, Transform};

/// A number as a size, with the vector that it is read off, if any.
fn size(term: &Term) -> Option<(Option<&Place>, Size)> {
    match term {
        &Term::Int(value) => Some((None, Size { dim: None, times: value.try_into().ok()?, per: 1 })),
        Term::Measure(place, Measure::Dim(index)) => Some((Some(place), Size { dim: Some(*index), times: 1, per: 1 })),
        Term::Size(place, size) => Some((Some(place), *size)),
        _ => None,
    }
}

/// A size multiplied or divided by a constant.
pub(super) fn scaled(operator: &str, term: &Term, by: i128) -> Option<Term> {
    let ((place, size), by) = (size(term).filter(|it| it.1.per == 1)?, i64::try_from(by).ok()?);
    let size =
        if operator == "*" { Size { times: size.times.checked_mul(by)?, ..size } } else { Size { per: by, ..size } };
    Some(Term::Size(place?.clone(), size))
}

fn resized(place: &Place, how: Resize) -> Term {
    place.clone().transformed(Transform::Resized(leak(how)))
}

fn is_at(place: &Place, other: &Place) -> bool {
    (place.root, &place.steps) == (other.root, &other.steps)
}

/// `IntegerType::get(width)`.
pub(super) fn integer(width: &Term) -> Option<Term> {
    let (place, width) = size(width)?;
    Some(resized(place?, Resize::Integer(width)))
}

/// `VectorType::get(shape, element, scalable)`.
pub(super) fn vector(shape: &Term, element: &Term, scalable: &[Term]) -> Option<Term> {
    let flags: Vec<bool> = scalable.iter().map(|it| Some(size(it)?.1.times != 0)).collect::<Option<_>>()?;
    let (place, sizes): (_, Vec<Size>) = match shape {
        Term::Shape(place) if !flags.is_empty() => {
            (place, (0..flags.len() as i64).map(|index| Size { dim: Some(index), times: 1, per: 1 }).collect())
        }
        Term::List(sizes) => {
            let sizes: Vec<_> = sizes.iter().map(size).collect::<Option<_>>()?;
            let mut places = sizes.iter().filter_map(|it| it.0);
            let place = places.next().filter(|first| places.all(|it| is_at(it, first)))?;
            (place, sizes.iter().map(|it| it.1).collect())
        }
        _ => return None,
    };
    let flags = if flags.is_empty() { vec![false; sizes.len()] } else { flags };
    let Term::Place(vector) = resized(place, Resize::Vector(leak_slice(sizes), leak_slice(flags))) else { return None };
    match element {
        Term::Type(text) => Some(vector.transformed(Transform::WithElement(leak_str(text)))),
        Term::Place(own) if own.root == place.root => {
            let keeps_elements = |step: &Step| matches!(step, Step::Transform(Transform::Resized(Resize::DropDim(_))));
            let holder = own.steps.strip_suffix(&[Step::Transform(Transform::Element)])?;
            place.steps.strip_prefix(holder)?.iter().all(keeps_elements).then_some(Term::Place(vector))
        }
        _ => None,
    }
}

/// A method of `VectorType` or of its `Builder` that gives another vector.
pub(super) fn method(place: &Place, name: &str, arguments: &[Term]) -> Option<Term> {
    let index = |term: &Term| match term {
        &Term::Int(index @ 0..) => index.try_into().ok(),
        Term::Measure(of, Measure::FromEnd(index)) if is_at(of, place) => Some(*index),
        _ => None,
    };
    let how = match (name, arguments) {
        ("dropDim", [dim]) => Resize::DropDim(index(dim)?),
        ("setDim", [dim, new]) => {
            Resize::SetDim(index(dim)?, size(new).filter(|it| it.0.is_none_or(|of| is_at(of, place)))?.1)
        }
        ("scaleElementBitwidth", &[Term::Int(factor)]) => Resize::Widen(factor.try_into().ok()?),
        _ => return None,
    };
    Some(resized(place, how))
}
