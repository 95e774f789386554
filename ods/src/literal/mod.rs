//! Reads the MLIR text in a spec: a type to build, a default, a constant.
//!
//! It knows the builtin types and attributes well enough to refuse what the runtime's parser would, and to say what a
//! constraint may ask of them. It refuses nothing that that parser reads. The fuzz target `literal` holds both to this.
//!
//! It must not know records or the model.

mod affine;
mod attrs;
mod elements;
mod types;

use std::ops::Range;

use pest::Parser;
use pest::error::InputLocation;

use crate::base::limits;
use crate::schema::{AttrKind, Signedness, TypeKind};

#[allow(dead_code, clippy::all, reason = "pest has generated it")]
mod grammar {
    pub(super) struct Grammar;

    include!("grammar.generated.rs");
}

use grammar::Rule;

type Node<'t> = pest::iterators::Pair<'t, Rule>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Type<'t> {
    Integer(Signedness, u32),
    Index,
    /// Its name and its width.
    Float(&'t str, u32),
    None,
    Function,
    Complex(Box<Type<'t>>),
    Tuple(Vec<Type<'t>>),
    Shaped(Box<Shaped<'t>>),
    /// What follows the `!`, up to any bracket.
    Dialect(&'t str),
}

/// A vector, a tensor or a memref.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Shaped<'t> {
    pub(crate) kind: TypeKind,
    /// Empty if it is unranked. A dynamic size is `None`.
    pub(crate) sizes: Vec<Option<i64>>,
    pub(crate) is_scalable: bool,
    pub(crate) element: Type<'t>,
    /// Whether a memref's layout is written.
    pub(crate) has_layout: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Attr<'t> {
    Number(Number, Type<'t>),
    /// What stands between its quotes.
    String(&'t str, Type<'t>),
    Type(Type<'t>),
    Array(Vec<Attr<'t>>),
    DenseArray(Type<'t>, Vec<Number>),
    /// Dense, sparse or in a resource.
    Elements(AttrKind, Type<'t>),
    /// An affine map with this many dimensions, or a strided layout with this many strides.
    Layout(AttrKind, usize),
    /// What follows the `#`, up to any bracket.
    Dialect(&'t str),
    /// One of which only the kind matters.
    Other(AttrKind),
}

#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) enum Number {
    Integer(i128),
    Float(f64),
    /// An integer that is too wide to hold here.
    Wide,
    /// A float that is written as its bits.
    Bits,
}

/// A type or attribute of a dialect, which only that dialect can read.
pub(crate) struct Mention<'t> {
    pub(crate) is_type: bool,
    pub(crate) dialect: &'t str,
    pub(crate) mnemonic: &'t str,
    /// Whether anything follows the mnemonic.
    pub(crate) has_body: bool,
    pub(crate) range: Range<usize>,
}

/// Why a text is no type or attribute, and at which bytes.
#[derive(Debug)]
pub(crate) struct Mistake {
    pub(crate) range: Range<usize>,
    pub(crate) message: String,
}

type Read<T> = Result<T, Mistake>;

/// The type that `text` spells.
pub(crate) fn parse_type(text: &str) -> Read<Type<'_>> {
    // Nearly every text is such a name, and there are many.
    types::named(text).map_or_else(|| types::read(tree(Rule::whole_type, text)?), Ok)
}

/// The attribute that `text` spells.
pub(crate) fn parse_attr(text: &str) -> Read<Attr<'_>> {
    attrs::read(tree(Rule::whole_attr, text)?)
}

/// The types and attributes of dialects in a type or an attribute, other than those within such.
pub(crate) fn mentions(text: &str) -> Vec<Mention<'_>> {
    let root = text.contains(['!', '#']).then(|| tree(Rule::whole_attr, text).ok()).flatten();
    let nodes = root.into_iter().flat_map(|root| pest::iterators::Pairs::single(root).flatten());
    nodes.filter(|node| matches!(node.as_rule(), Rule::dialect_type | Rule::dialect_attr)).map(mention).collect()
}

fn mention(node: Node<'_>) -> Mention<'_> {
    let text = &node.as_str()[1..];
    let (dialect, rest) = text.split_once(['.', '<']).unwrap_or((text, ""));
    let rest = if text[dialect.len()..].starts_with('<') { rest[..rest.len() - 1].trim() } else { rest };
    let end = rest.find(|c: char| !c.is_ascii_alphanumeric() && !"_$.".contains(c)).unwrap_or(rest.len());
    let (is_type, range) = (node.as_rule() == Rule::dialect_type, range_of(&node));
    Mention { is_type, dialect, mnemonic: &rest[..end], has_body: end < rest.len(), range }
}

fn tree(rule: Rule, text: &str) -> Read<Node<'_>> {
    let too_deep =
        || Mistake { range: 0..text.len(), message: format!("it nests more than {} deep", limits::MLIR_NESTING) };
    if !has_few_open_brackets(text) {
        return Err(too_deep());
    }
    let mut nodes = grammar::Grammar::parse(rule, text).map_err(|error| {
        let (InputLocation::Pos(at) | InputLocation::Span((at, _))) = error.location;
        match text[at..].trim_end() {
            "" => Mistake { range: 0..text.len(), message: "it ends too early".to_owned() },
            rest => Mistake { range: at..at + rest.len(), message: format!("it cannot be read from `{rest}` on") },
        }
    })?;
    let mut depth = 0;
    for token in nodes.clone().tokens() {
        match token {
            pest::Token::Start { rule, .. } => depth += usize::from(nests(rule)),
            pest::Token::End { rule, .. } => depth -= usize::from(nests(rule)),
        }
        if depth > limits::MLIR_NESTING {
            return Err(too_deep());
        }
    }
    Ok(nodes.next().expect("the whole text is one node"))
}

/// Bounds the parser's recursion, each level of which starts with a bracket. After a quote or a slash, a closing bracket
/// may be part of a string or a comment, and so is not believed.
fn has_few_open_brackets(text: &str) -> bool {
    let (mut open, mut is_plain, mut previous) = (Vec::new(), true, 0);
    text.bytes().all(|byte| {
        match byte {
            b'"' | b'/' => is_plain = false,
            b'(' => open.push(b')'),
            b'[' => open.push(b']'),
            b'{' => open.push(b'}'),
            b'<' => open.push(b'>'),
            b'>' if previous == b'-' => {}
            _ => _ = open.pop_if(|closer| is_plain && *closer == byte),
        }
        previous = byte;
        open.len() <= limits::MLIR_BRACKETS
    })
}

/// Whether the rule may hold its like.
fn nests(rule: Rule) -> bool {
    use Rule::*;
    matches!(rule, function | complex | tuple | vector | tensor | memref | array | dictionary | distinct | row | sum)
}

fn range_of(node: &Node) -> Range<usize> {
    node.as_span().start()..node.as_span().end()
}

/// Refuses `node` unless `holds`. The message follows the node's text.
fn require(holds: bool, node: &Node, message: &str) -> Read<()> {
    if holds { Ok(()) } else { Err(mistake(node, message)) }
}

fn mistake(node: &Node, message: &str) -> Mistake {
    Mistake { range: range_of(node), message: format!("`{}` {message}", node.as_str().trim_end()) }
}

/// The children of a node that has at least `N`: the first `N`, and the others.
fn children<const N: usize>(node: Node<'_>) -> ([Node<'_>; N], Vec<Node<'_>>) {
    let mut inner = node.into_inner();
    (std::array::from_fn(|_| inner.next().expect("the grammar demands it")), inner.collect())
}

/// The name of a dialect's type or attribute. Without a dot or a body it would be an alias, and a spec has none.
fn dialect_name<'t>(node: Node<'t>) -> Read<&'t str> {
    let ([name], body) = children(node.clone());
    require(name.as_str().contains('.') || !body.is_empty(), &node, "lacks the name of its dialect")?;
    Ok(name.as_str())
}
