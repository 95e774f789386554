//! `custom<DimensionLabels>`: a label for each dimension, such as `[b, 0, 1, f]`, where `?` is none.

use opsmith_ods::order;
use opsmith_ods::schema::Argument::{Bound, Code};
use opsmith_ods::schema::{Argument, Field};

use crate::context::Param;
use crate::text::{Delimiter, ParseResult, Parser, Printer};

/// The most dimensions. A position fits any integer parameter that the directive takes.
const MAX_RANK: usize = 1 << 12;

/// The parameter that lists the numbered dimensions, and those that have a keyword.
fn parts(arguments: &[Argument]) -> (usize, Vec<(&'static str, usize)>) {
    let list = if let Some(&Bound(Field::Param(index))) = arguments.first() { index.into() } else { 0 };
    let named = arguments.windows(2).filter_map(|pair| match *pair {
        [Code(label), Bound(Field::Param(index))] => Some((label, index.into())),
        _ => None,
    });
    (list, named.collect())
}

pub(super) fn parse(p: &mut Parser<'_>, params: &mut [Param], arguments: &[Argument]) -> ParseResult {
    let ((list, mut missing), start) = (parts(arguments), p.position());
    let (mut numbered, mut rank) = (Vec::<(usize, usize)>::new(), 0);
    p.list(Delimiter::Square, |p| {
        if rank == MAX_RANK {
            return Err(p.error(format_args!("expected at most {MAX_RANK} dimensions")));
        }
        if let Some(found) = missing.iter().position(|it| p.at(it.0)) {
            p.bump();
            params[missing.remove(found).1] = Param::Int(rank as i128);
        } else if !p.eat("?") {
            let labels: String = missing.iter().map(|it| format!("'{}', ", it.0)).collect();
            let number =
                p.optional_integer()?.ok_or_else(|| p.error(format_args!("expected {labels}'?' or a number")))?;
            numbered.push((number, rank));
        }
        rank += 1;
        Ok(())
    })?;
    order::sort(&mut numbered);
    if let Some((label, _)) = missing.first() {
        return Err(p.error_at(start, format_args!("expected a dimension with the label '{label}'")));
    }
    if let Some(number) = (0..numbered.len()).find(|&number| numbered[number].0 != number) {
        return Err(p.error_at(start, format_args!("expected each number once, from 0 up, and {number} comes next")));
    }
    params[list] = Param::List(numbered.iter().map(|it| Param::Int(it.1 as i128)).collect());
    Ok(())
}

/// A position that is out of range or taken twice is lost. The text then does not read back, and is not used.
pub(super) fn print(p: &mut Printer<'_>, params: &[Param], arguments: &[Argument]) {
    let (list, named) = parts(arguments);
    let numbered = if let Param::List(positions) = &params[list] { &positions[..] } else { &[] };
    let numbered = numbered.iter().enumerate().map(|(number, position)| (number.to_string(), position));
    let mut labels = Vec::new();
    for (label, position) in numbered.chain(named.iter().map(|&(label, index)| (label.to_owned(), &params[index]))) {
        if let Param::Int(position) = *position
            && let Ok(position @ ..MAX_RANK) = usize::try_from(position)
        {
            labels.resize(labels.len().max(position + 1), "?".to_owned());
            labels[position] = label;
        }
    }
    p.text("[").text(&labels.join(", ")).text("]");
}
