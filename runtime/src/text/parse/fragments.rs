//! Reads the types and attributes that bytecode holds as text.

use std::mem;

use hashbrown::HashMap;

use super::aliases::FIRST_SHARED_DISTINCT_ID;
use super::{ParseResult, Parser};
use crate::context::{Attr, Context, DistinctAttr, Ident, SubElement};
use crate::support::limits::EXPANSION;

/// What the texts in one file share. Each field stands in for the parser's own while a text is read.
#[derive(Default)]
pub(crate) struct Fragments {
    shared_distinct: HashMap<u64, DistinctAttr>,
    resources: HashMap<Ident, Ident>,
    spellings: HashMap<String, Ident>,
    expansion_limit: usize,
    expanded: usize,
    allows_unregistered_dialects: bool,
    is_draft: bool,
}

impl Fragments {
    pub fn new(file_size: usize, allows_unregistered_dialects: bool) -> Self {
        Self { expansion_limit: EXPANSION.of(file_size), allows_unregistered_dialects, ..Self::default() }
    }

    /// For texts that have just been printed, to try whether they read back.
    pub fn for_drafts() -> Self {
        Self { is_draft: true, ..Self::new(usize::MAX, true) }
    }

    /// How many bytes the wide elements in the texts have stood for.
    pub fn expanded(&self) -> usize {
        self.expanded
    }

    /// Reserves a key in the context for the resource that the file calls `name`, unless it has one.
    pub fn declare_resource(&mut self, cx: &Context, name: Ident) -> Option<Ident> {
        (!self.resources.contains_key(&name)).then(|| *self.resources.entry(name).or_insert(cx.declare_resource(name)))
    }

    /// The distinct attribute at `index` of the file's table, unless a text has made it refer to something else.
    pub fn distinct(&mut self, cx: &Context, index: usize, referenced: Attr) -> Option<Attr> {
        let entry = self.shared_distinct.entry(FIRST_SHARED_DISTINCT_ID + index as u64);
        let distinct = *entry.or_insert_with(|| DistinctAttr::new(cx, referenced));
        (distinct.referenced(cx) == referenced).then_some(distinct.into())
    }

    pub fn parse(&mut self, cx: &Context, text: &str, is_type: bool) -> ParseResult<SubElement> {
        let mut parser = Parser::new(cx, text, "<text>", 1);
        (parser.allows_unregistered_dialects, parser.is_draft) = (self.allows_unregistered_dialects, self.is_draft);
        self.trade_with(&mut parser);
        let element = match is_type {
            true => parser.whole(Parser::ty).map(SubElement::Type),
            false => parser.whole(Parser::attr).map(SubElement::Attr),
        };
        self.trade_with(&mut parser);
        element
    }

    fn trade_with(&mut self, Parser { definitions, .. }: &mut Parser<'_>) {
        mem::swap(&mut self.shared_distinct, &mut definitions.shared_distinct);
        mem::swap(&mut self.resources, &mut definitions.resources);
        mem::swap(&mut self.spellings, &mut definitions.spellings);
        mem::swap(&mut self.expansion_limit, &mut definitions.expansion_limit);
        mem::swap(&mut self.expanded, &mut definitions.expanded);
    }
}
