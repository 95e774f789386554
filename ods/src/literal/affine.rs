//! Affine maps and integer sets: their names are declared, and their expressions are affine.

use std::collections::HashMap;

use super::attrs::fits_i64;
use super::{Node, Read, Rule, children, mistake, require};

/// Whether an expression depends on a dimension once it is simplified.
#[derive(Clone, Copy, PartialEq, Eq)]
enum DimDependence {
    No,
    Perhaps,
    Yes,
}

/// Checks a map or a set, and gives the number of its dimensions.
pub(super) fn count_dims(node: Node) -> Read<usize> {
    let ([dims, symbols], expressions) = children(node);
    let mut names = HashMap::new();
    for (list, varies) in [(&dims, DimDependence::Yes), (&symbols, DimDependence::No)] {
        for name in list.clone().into_inner() {
            require(names.insert(name.as_str(), varies).is_none(), &name, "is declared twice")?;
        }
    }
    expressions.into_iter().try_for_each(|expression| varies(expression, &names).map(drop))?;
    Ok(dims.into_inner().len())
}

fn varies(node: Node, names: &HashMap<&str, DimDependence>) -> Read<DimDependence> {
    match node.as_rule() {
        Rule::integer => require(fits_i64(&node), &node, "is too large for an index").map(|()| DimDependence::No),
        Rule::word => names.get(node.as_str()).copied().ok_or_else(|| mistake(&node, "is not declared")),
        // Two terms that depend on dimensions may cancel.
        Rule::sum => node.into_inner().try_fold(DimDependence::No, |sum, term| {
            Ok(match (sum, varies(term, names)?) {
                (DimDependence::No, other) | (other, DimDependence::No) => other,
                _ => DimDependence::Perhaps,
            })
        }),
        _ => {
            let ([first], rest) = children(node.clone());
            rest.chunks(2).try_fold(varies(first, names)?, |lhs, step| {
                let rhs = varies(step[1].clone(), names)?;
                let is_affine = rhs != DimDependence::Yes || (lhs != DimDependence::Yes && step[0].as_str() == "*");
                require(is_affine, &node, "is not affine")?;
                Ok(if (lhs, rhs) == (DimDependence::No, DimDependence::No) {
                    DimDependence::No
                } else {
                    DimDependence::Perhaps
                })
            })
        }
    }
}
