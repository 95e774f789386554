//! Canonicalization of `affine.linearize_index` and `affine.delinearize_index`.

use opsmith::{
    AffineExpr, AffineMap, Builder, Canonicalize, FoldResult, InsertionPoint, Ir, List, Rewriter, Type, Value,
};

use super::{DelinearizeIndexOp, LinearizeIndexOp, folded_apply, is_valid_symbol};

/// An index of a multi-index with its basis element, which only the first may lack.
#[derive(Clone, Copy)]
struct Digit {
    value: Value,
    radix: Option<FoldResult>,
}

impl Digit {
    fn has_unit_radix(self, ir: &Ir) -> bool {
        self.radix.is_some_and(|radix| radix.constant_int(ir) == Some(1))
    }

    fn has_radix_of(self, ir: &Ir, other: Digit) -> bool {
        self.radix.zip(other.radix).is_some_and(|(a, b)| a.is_known_equal(ir, b))
    }
}

fn digits(values: &[Value], basis: List<FoldResult>) -> Vec<Digit> {
    let radixes =
        std::iter::repeat_n(None, values.len().saturating_sub(basis.len())).chain(basis.into_iter().map(Some));
    values.iter().zip(radixes).map(|(&value, radix)| Digit { value, radix }).collect()
}

fn basis(digits: &[Digit]) -> Vec<FoldResult> {
    digits.iter().filter_map(|digit| digit.radix).collect()
}

fn zero(b: &mut Builder<'_>) -> Option<Value> {
    let zero = FoldResult::index(b, 0);
    b.materialize("affine", zero, Type::INDEX)
}

/// An op like `old` that joins `digits`.
fn linearize(b: &mut Builder<'_>, old: LinearizeIndexOp, digits: &[Digit]) -> Value {
    let new = LinearizeIndexOp::build(b, digits.iter().map(|digit| digit.value), &basis(digits), old.disjoint(b));
    b.inherit_attrs(new, old);
    new.linear_index(b)
}

/// Splits `index` into as many values as there are `digits`, by their radixes, to stand for results of `old`.
fn delinearize(b: &mut Builder<'_>, old: DelinearizeIndexOp, index: Value, digits: &[Digit]) -> Vec<Value> {
    let Some(first) = digits.first() else { return Vec::new() };
    let new = DelinearizeIndexOp::build(b, index, &basis(digits), first.radix.is_some());
    b.inherit_attrs(new, old);
    new.results(b).to_vec()
}

/// The product of `radixes`, or `None` with nothing built if it is not known to stay within an index and positive.
fn product(b: &mut Builder<'_>, radixes: &[FoldResult]) -> Option<FoldResult> {
    let mut constants = radixes.iter().filter_map(|radix| radix.constant_int(b));
    constants.try_fold(1_i64, |product, radix| product.checked_mul(radix).filter(|_| radix > 0))?;
    // Only symbols may be multiplied.
    if !radixes.iter().filter_map(|radix| radix.as_value()).all(|value| is_valid_symbol(b, value)) {
        return None;
    }
    let product = (0..radixes.len()).try_fold(AffineExpr::constant(b, 1), |product, position| {
        Some(product.mul(b, AffineExpr::symbol(b, position))).filter(|product| !product.is_oversized(b))
    })?;
    let map = AffineMap::new(b, 0, radixes.len(), &[product]);
    Some(folded_apply(b, map, radixes))
}

impl DelinearizeIndexOp {
    fn digits(self, ir: &Ir) -> Vec<Digit> {
        digits(self.results(ir), self.basis(ir))
    }

    /// A digit of radix 1 is zero.
    fn drop_unit_digits(self, r: &mut Rewriter<'_>) -> Option<()> {
        let all = self.digits(r);
        let kept: Vec<_> = all.iter().copied().filter(|digit| !digit.has_unit_radix(r)).collect();
        if kept.len() == all.len() {
            return None;
        }
        let (zero, index) = (zero(r)?, self.linear_index(r));
        let mut values = delinearize(r, self, index, &kept).into_iter();
        let results: Option<Vec<_>> =
            all.iter().map(|digit| if digit.has_unit_radix(r) { Some(zero) } else { values.next() }).collect();
        r.replace_op(self, results?);
        Some(())
    }

    /// The last digits of a disjoint linearization come back out if they are split off by the same radixes.
    fn cancel_last_digits(self, r: &mut Rewriter<'_>) -> Option<()> {
        let source = self.linear_index(r).defined_by::<LinearizeIndexOp>(r).filter(|op| op.disjoint(r))?;
        let (outer, inner) = (self.digits(r), source.digits(r));
        let mut shared = outer.iter().rev().zip(inner.iter().rev()).take_while(|(a, b)| a.has_radix_of(r, **b)).count();
        // The first result takes all that is left, which is more than one digit if the source has more.
        if shared == outer.len() && inner.len() > shared {
            shared = shared.checked_sub(1)?;
        }
        if shared == 0 {
            return None;
        }
        let (outer, (inner, tail)) = (&outer[..outer.len() - shared], inner.split_at(inner.len() - shared));
        let index = linearize(r, source, inner);
        let head = delinearize(r, self, index, outer);
        r.replace_op(self, head.into_iter().chain(tail.iter().map(|digit| digit.value)));
        Some(())
    }

    /// The last digits that together have the radix of the last one of a disjoint linearization come from that alone.
    fn split_at_last_digit(self, r: &mut Rewriter<'_>) -> Option<()> {
        let source = self.linear_index(r).defined_by::<LinearizeIndexOp>(r).filter(|op| op.disjoint(r))?;
        let (outer, inner) = (self.digits(r), source.digits(r));
        let (last, inner) = inner.split_last()?;
        let radix = last.radix?.constant_int(r)?;
        let mut products = outer.iter().rev().scan(1_i64, |product, digit| {
            *product = product.checked_mul(digit.radix?.constant_int(r)?)?;
            Some(*product)
        });
        let count = products.position(|product| product == radix)? + 1;
        if count < 2 || inner.is_empty() || count == outer.len() {
            return None;
        }
        let (head, tail) = outer.split_at(outer.len() - count);
        let index = linearize(r, source, inner);
        let results = [delinearize(r, self, index, head), delinearize(r, self, last.value, tail)].concat();
        r.replace_op(self, results);
        Some(())
    }
}

impl Canonicalize for DelinearizeIndexOp {
    fn canonicalize(self, r: &mut Rewriter<'_>) -> Option<()> {
        self.cancel_last_digits(r).or_else(|| self.drop_unit_digits(r)).or_else(|| self.split_at_last_digit(r))
    }
}

impl LinearizeIndexOp {
    fn digits(self, ir: &Ir) -> Vec<Digit> {
        digits(&self.multi_index(ir), self.basis(ir))
    }

    fn replace_digits(self, r: &mut Rewriter<'_>, digits: &[Digit]) {
        let index = linearize(r, self, digits);
        r.replace_op(self, [index]);
    }

    /// A zero adds nothing if it comes first, and shifts nothing if its radix is 1.
    fn drop_zero_digits(self, r: &mut Rewriter<'_>) -> Option<()> {
        let all = self.digits(r);
        let is_idle = |position: usize, digit: Digit| {
            let is_zero = digit.value.constant_int(r) == Some(0);
            (position == 0 && is_zero) || (digit.has_unit_radix(r) && (is_zero || self.disjoint(r)))
        };
        let kept: Vec<_> = (0..all.len()).filter(|&at| !is_idle(at, all[at])).map(|at| all[at]).collect();
        (kept.len() < all.len()).then(|| self.replace_digits(r, &kept))
    }

    /// Adjacent digits that were split from one index by the same radixes need not have been split.
    fn merge_split_digits(self, r: &mut Rewriter<'_>) -> Option<()> {
        let mut all = self.digits(r);
        let (start, source, first, length) = (0..all.len()).find_map(|start| {
            let source = all[start].value.defined_by::<DelinearizeIndexOp>(r)?;
            let first = all[start].value.position(r);
            (source.results(r).get(first + 1) == Some(&all.get(start + 1)?.value)).then_some(())?;
            let pairs = all[start..].iter().zip(source.digits(r).into_iter().skip(first)).enumerate();
            let fits = |&(at, (own, split)): &(usize, (&Digit, Digit))| {
                // The radix of the very first digit matters on neither side, and `disjoint` vouches for a missing one.
                let is_free = first + at == 0 && (start == 0 || (self.disjoint(r) && split.radix.is_none()));
                own.value == split.value && (own.has_radix_of(r, split) || is_free)
            };
            Some((start, source, first, pairs.take_while(fits).count())).filter(|&(.., length)| length > 1)
        })?;
        let (mut split, index) = (source.digits(r), source.linear_index(r));
        let parts: Vec<_> = split.drain(first..first + length).collect();
        // What this op promises does not hold for the other users of the digits, which then keep their own op.
        let is_promised = self.disjoint(r) && parts[0].radix.is_none() && all[start].radix.is_some();
        let radixes = basis(if is_promised { &all[start..][..length] } else { &parts });
        let is_bounded = is_promised || all[start].has_radix_of(r, parts[0]);
        let b = &mut r.at(InsertionPoint::Before(if is_promised { *self } else { *source }));
        let radix = if is_bounded { Some(product(b, &radixes)?) } else { None };
        split.insert(first, Digit { value: index, radix });
        let mut values = if split.len() == 1 { vec![index] } else { delinearize(b, source, index, &split) };
        let value = values[first];
        let replaces_source = split.len() > 1 && !is_promised;
        if replaces_source {
            values.splice(first..=first, delinearize(b, source, value, &parts));
        }
        all.splice(start..start + length, [Digit { value, radix }]);
        self.replace_digits(r, &all);
        if replaces_source {
            r.replace_op(source, values);
        }
        Some(())
    }
}

impl Canonicalize for LinearizeIndexOp {
    fn canonicalize(self, r: &mut Rewriter<'_>) -> Option<()> {
        self.merge_split_digits(r).or_else(|| self.drop_zero_digits(r))
    }
}
