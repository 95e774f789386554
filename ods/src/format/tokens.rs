//! Sets of tokens, and those with which a type, an attribute or an enum may begin.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::syntax::is_keyword;
use crate::base::leak::leak_slice;
use crate::schema::{AttrKind, Enum, First, Pred, TypeKind};

const TYPE_KEYWORDS: &[&str] = &[
    "index", "none", "complex", "tuple", "vector", "tensor", "memref", "bf16", "tf32", "f16", "f32", "f64", "f80",
    "f128",
];

/// How each builtin kind of attribute begins, unless by an alias.
const ATTR_STARTS: &[(AttrKind, u16, &[&str])] = &[
    (AttrKind::Unit, 0, &["unit"]),
    (AttrKind::Integer, First::NUMBER, &["-", "true", "false"]),
    (AttrKind::Float, First::NUMBER, &["-"]),
    (AttrKind::String, First::STRING, &[]),
    (AttrKind::Type, First::TYPE_KEYWORD | First::BANG, &["("]),
    (AttrKind::Array, 0, &["["]),
    (AttrKind::Dictionary, 0, &["{"]),
    (AttrKind::SymbolRef, First::SYMBOL, &[]),
    (AttrKind::FlatSymbolRef, First::SYMBOL, &[]),
    (AttrKind::AffineMap, First::HASH, &["affine_map"]),
    (AttrKind::IntegerSet, First::HASH, &["affine_set"]),
    (AttrKind::DenseArray, 0, &["array"]),
    (AttrKind::DenseElements, 0, &["dense"]),
    (AttrKind::SparseElements, 0, &["sparse"]),
    (AttrKind::DenseResource, 0, &["dense_resource"]),
    (AttrKind::StridedLayout, 0, &["strided"]),
    (AttrKind::Distinct, First::HASH, &["distinct"]),
    (AttrKind::Location, First::HASH, &["loc"]),
    (AttrKind::Opaque, First::HASH, &[]),
];

/// A set of tokens: a [`First`] that is still being built.
#[derive(Clone, Debug, Default)]
pub(super) struct Tokens {
    pub(super) classes: u16,
    /// Shared, since many formats may begin a part with the keywords of one large enum.
    literals: Rc<BTreeSet<&'static str>>,
}

impl Tokens {
    pub(super) fn new(classes: u16, literals: &[&'static str]) -> Tokens {
        let mut set = BTreeSet::new();
        set.extend(literals);
        Tokens { classes, literals: Rc::new(set) }
    }

    pub(super) fn class(classes: u16) -> Tokens {
        Tokens::new(classes, &[])
    }

    pub(super) fn literal(text: &'static str) -> Tokens {
        Tokens::new(0, &[text])
    }

    pub(super) fn any_type() -> Tokens {
        Tokens::new(First::TYPE_KEYWORD | First::BANG, &["("])
    }

    /// How a type that satisfies `pred` may begin.
    pub(super) fn of_type(pred: &Pred) -> Tokens {
        let function = may_hold(pred, &|leaf| match leaf {
            Pred::Type(kind) => *kind == TypeKind::Function,
            Pred::Is(text) => text.starts_with('('),
            _ => false,
        });
        let bang = if may_be_dialect_type(pred) { First::BANG } else { 0 };
        Tokens::new(First::TYPE_KEYWORD | bang, if function { &["("] } else { &[] })
    }

    /// How an attribute that satisfies `pred` may begin.
    pub(super) fn of_attr(pred: &Pred) -> Tokens {
        let mut tokens = Tokens::default();
        for &(kind, classes, literals) in ATTR_STARTS {
            if may_be_attr(pred, kind) {
                tokens.extend(&Tokens::new(classes, literals));
            }
        }
        tokens
    }

    /// How a case of an enum may begin.
    pub(super) fn of_enum(cases: &Enum) -> Tokens {
        let literals: Vec<_> = cases.cases.iter().map(|case| case.keyword).filter(|it| is_keyword(it)).collect();
        Tokens::new(if literals.len() < cases.cases.len() { First::STRING } else { 0 }, &literals)
    }

    pub(super) fn contains(&self, literal: &str) -> bool {
        self.literals.contains(literal)
    }

    /// Whether one of the keywords is, or looks like, the name of an op wherever it stands.
    pub(super) fn has_op_name(&self) -> bool {
        self.literals.iter().any(|&it| it == "module" || (is_keyword(it) && it.contains('.')))
    }

    pub(super) fn without(mut self, literal: &str) -> Tokens {
        Rc::make_mut(&mut self.literals).remove(literal);
        self
    }

    pub(super) fn extend(&mut self, other: &Tokens) {
        self.classes |= other.classes;
        if self.literals.is_empty() {
            self.literals = other.literals.clone();
        } else if !other.literals.is_subset(&self.literals) {
            Rc::make_mut(&mut self.literals).extend(other.literals.iter());
        }
    }

    /// Describes, for a message, a token that is in both sets.
    pub(super) fn overlap(&self, other: &Tokens) -> Option<String> {
        let class = match (self.classes & other.classes).trailing_zeros() {
            0 => Some("an operand"),
            1 => Some("a block"),
            2 => Some("a symbol"),
            3 => Some("`#`"),
            4 | 7 => Some("a type"),
            5 => Some("a string"),
            6 => Some("a number"),
            8 | 9 => Some("`{`"),
            _ => None,
        };
        let literal = || self.accepted_literal(other).or_else(|| other.accepted_literal(self));
        class.map(str::to_owned).or_else(|| literal().map(|literal| format!("`{literal}`")))
    }

    fn accepted_literal(&self, other: &Tokens) -> Option<&'static str> {
        let brace = (self.classes & (First::REGION | First::DICT) != 0 && other.contains("{")).then_some("{");
        let keywords = other.literals.iter().take_while(|_| self.classes & First::TYPE_KEYWORD != 0);
        let shared = self.literals.intersection(&other.literals);
        shared.chain(keywords.filter(|it| is_type_keyword(it))).next().copied().or(brace)
    }

    pub(super) fn has_keyword(&self) -> bool {
        self.classes & First::TYPE_KEYWORD != 0 || self.literals.iter().any(|literal| is_keyword(literal))
    }

    pub(super) fn lower(&self) -> First {
        First { classes: self.classes, literals: leak_slice(self.literals.iter().copied()) }
    }
}

fn is_type_keyword(text: &str) -> bool {
    let width = ["i", "si", "ui"].iter().find_map(|prefix| text.strip_prefix(prefix));
    TYPE_KEYWORDS.contains(&text)
        || ["f4E", "f6E", "f8E"].iter().any(|prefix| text.starts_with(prefix))
        || width.is_some_and(|width| !width.is_empty() && width.bytes().all(|it| it.is_ascii_digit()))
}

/// Whether `pred` can be true of some subject. `kind_may_hold` answers that for the tests of a subject's kind.
fn may_hold(pred: &Pred, kind_may_hold: &dyn Fn(&Pred) -> bool) -> bool {
    match pred {
        Pred::All(all) => all.iter().all(|pred| may_hold(pred, kind_may_hold)),
        Pred::Any(any) => any.iter().any(|pred| may_hold(pred, kind_may_hold)),
        Pred::Type(_) | Pred::Attr(_) | Pred::Is(_) | Pred::Def(_) | Pred::Interface(_) | Pred::AttrType(_) => {
            kind_may_hold(pred)
        }
        _ => true,
    }
}

pub(super) fn may_be_dialect_type(pred: &Pred) -> bool {
    may_hold(pred, &|leaf| match leaf {
        Pred::Type(kind) => *kind == TypeKind::Opaque,
        Pred::Is(text) => text.starts_with('!'),
        _ => true,
    })
}

/// Whether an attribute of this kind may satisfy `pred`. `Opaque` stands for the attributes of dialects too.
pub(super) fn may_be_attr(pred: &Pred, wanted: AttrKind) -> bool {
    may_hold(pred, &|leaf| match leaf {
        Pred::Attr(kind) => *kind == wanted,
        Pred::Def(_) | Pred::Interface(_) => wanted == AttrKind::Opaque,
        Pred::AttrType(_) => {
            use AttrKind::*;
            matches!(
                wanted,
                Integer | Float | String | DenseArray | DenseElements | SparseElements | DenseResource | Opaque
            )
        }
        _ => true,
    })
}
