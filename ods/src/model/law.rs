//! How specs and their docs speak of the laws of algebra.

use super::{Op, Trait, TraitKind};
use crate::schema::{Law, Rule, Special};

/// A constant that a law can name.
pub(crate) struct NamedSpecial {
    pub(crate) special: Special,
    /// Its name in a spec, after `Const`.
    pub(crate) name: &'static str,
    pub(crate) words: &'static str,
    pub(crate) can_be_integer: bool,
    pub(crate) can_be_float: bool,
}

const fn named(special: Special, name: &'static str, words: &'static str, kinds: (bool, bool)) -> NamedSpecial {
    NamedSpecial { special, name, words, can_be_integer: kinds.0, can_be_float: kinds.1 }
}

/// In the order of [`Special`].
pub(crate) static SPECIALS: [NamedSpecial; 9] = [
    named(Special::Zero, "Zero", "0", (true, true)),
    named(Special::One, "One", "1", (true, true)),
    named(Special::AllOnes, "AllOnes", "all ones", (true, false)),
    named(Special::SignedMin, "SignedMin", "the least signed integer", (true, false)),
    named(Special::SignedMax, "SignedMax", "the greatest signed integer", (true, false)),
    named(Special::NegativeZero, "NegativeZero", "-0", (false, true)),
    named(Special::Infinity, "Infinity", "infinity", (false, true)),
    named(Special::NegativeInfinity, "NegativeInfinity", "negative infinity", (false, true)),
    named(Special::QuietNaN, "QuietNaN", "a quiet NaN", (false, true)),
];

impl<'a> Op<'a> {
    /// Its laws, each with its trait.
    pub(crate) fn laws(&self) -> impl Iterator<Item = (Law, &Trait<'a>)> + Clone {
        self.traits.iter().filter_map(|it| match it.kind {
            TraitKind::Rule(Rule::Law(law)) => Some((law, it)),
            _ => None,
        })
    }

    /// A sentence in Markdown that states `law`.
    pub(crate) fn law_in_words(&self, law: Law) -> String {
        let words = |special: Special| SPECIALS[special as usize].words;
        let operand = |at: u16| match self.operands.get(usize::from(at)).map_or("", |it| it.name.text) {
            "" => format!("operand #{at}"),
            name => format!("`{name}`"),
        };
        let (condition, result) = match law {
            Law::Identity(at, given) => (format!("{} is {}", operand(at), words(given)), operand(1 - at)),
            Law::Absorbing(at, given) => (format!("{} is {}", operand(at), words(given)), operand(at)),
            Law::Gives(at, given, result) => (format!("{} is {}", operand(at), words(given)), words(result).to_owned()),
            Law::SelfGives(result) => ("both operands are one value".to_owned(), words(result).to_owned()),
            Law::Undoes(inner) => {
                let with = if self.operands.len() > 1 { format!(" and {}", operand(1)) } else { String::new() };
                (format!("{} is the `{inner}` of some value{with}", operand(0)), "that value".to_owned())
            }
            Law::SameType(at) => (format!("{} is one value of the result's type", operand(at)), operand(at)),
        };
        format!("If {condition}, the result is {result}.")
    }
}
