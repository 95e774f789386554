//! Decides which types and attributes get an alias, and numbers and orders the aliases as MLIR does.

use super::Printer;
use super::marker::{self, Kind, Marker, Visit};
use crate::context::{Attr, AttrData, Context, DefId, Location, SubElement, Type, TypeData};
use hashbrown::HashMap;
use opsmith_ods::order;

/// A tuple of more types than this gets an alias.
const LONGEST_PLAIN_TUPLE: usize = 16;

/// What the alias of `attr` is called before it is numbered, if it should get one.
pub(super) fn attr_alias_name(cx: &Context, attr: Attr) -> Option<&str> {
    match attr.data(cx) {
        AttrData::AffineMap(_) => Some("map"),
        AttrData::IntegerSet(_) => Some("set"),
        AttrData::Location(_) => Some("loc"),
        AttrData::Distinct { referenced, .. } if *referenced != Attr::UNIT => Some("distinct"),
        AttrData::Dialect { def, .. } => def_alias_name(cx, *def),
        _ => None,
    }
}

/// What the alias of `ty` is called before it is numbered, if it should get one.
pub(super) fn type_alias_name(cx: &Context, ty: Type) -> Option<&str> {
    match ty.data(cx) {
        TypeData::Tuple(types) if types.len() > LONGEST_PLAIN_TUPLE => Some("tuple"),
        TypeData::Dialect { def, .. } => def_alias_name(cx, *def),
        _ => None,
    }
}

fn def_alias_name(cx: &Context, def: DefId) -> Option<&str> {
    let schema = cx.catalog.def(def).schema;
    schema.has_alias.then(|| Some(schema.name.split_once('.')?.1))?
}

fn alias_name(cx: &Context, element: SubElement) -> Option<&str> {
    match element {
        SubElement::Type(ty) => type_alias_name(cx, ty),
        SubElement::Attr(attr) => attr_alias_name(cx, attr),
        SubElement::Location(_) => Some("loc"),
    }
}

/// Aliases are numbered in the order of the text. These methods are for the places where MLIR's order differs.
impl Printer<'_> {
    /// Asks now for the aliases that printing `ty` would ask for.
    pub(crate) fn visit_type(&mut self, ty: Type) -> &mut Self {
        self.visit(SubElement::Type(ty), Marker::of_type(Kind::HiddenType, Visit::Yes, ty))
    }

    /// Asks now for the aliases that printing `attr` would ask for.
    pub(crate) fn visit_attr(&mut self, attr: Attr) -> &mut Self {
        self.visit(SubElement::Attr(attr), Marker::of_attr(Kind::HiddenAttr, Visit::Yes, attr))
    }

    /// Asks for an alias for `location`. Only that of an op `can_be_deferred` to the end of the file.
    pub(crate) fn visit_location(&mut self, location: Location, can_be_deferred: bool) -> &mut Self {
        if !self.uses_aliases {
            return self;
        }
        let visit = if can_be_deferred { Visit::Deferred } else { Visit::Yes };
        self.mark(Marker::of_attr(Kind::HiddenAttr, visit, location.to_attr(self.cx)))
    }

    /// Runs `print`, which uses the aliases that something else asks for but asks for none itself.
    pub(crate) fn unvisited(&mut self, print: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        let start = self.buffer.len();
        print(self);
        self.forget_visits_since(start)
    }

    /// The length of the buffer, for [`forget_visits_since`](Self::forget_visits_since).
    pub(crate) fn offset(&self) -> usize {
        self.buffer.len()
    }

    /// Makes what was printed since `offset` [unvisited](Self::unvisited).
    pub(crate) fn forget_visits_since(&mut self, offset: usize) -> &mut Self {
        marker::clear_visits(&mut self.buffer[offset..]);
        self
    }

    fn visit(&mut self, element: SubElement, marker: Marker) -> &mut Self {
        if self.uses_aliases && may_hold_alias(self.cx, element, 4) { self.mark(marker) } else { self }
    }
}

/// A quick test that keeps markers for common types out of the buffer. It says yes past `levels` of nesting.
fn may_hold_alias(cx: &Context, element: SubElement, levels: u32) -> bool {
    let mut found = levels == 0 || alias_name(cx, element).is_some();
    element.visit_sub_elements(cx, &mut |child| found = found || may_hold_alias(cx, child, levels - 1));
    found
}

pub(super) struct Alias<'a> {
    /// A type or an attribute.
    pub element: SubElement,
    pub name: &'a str,
    pub number: usize,
    pub is_deferred: bool,
}

/// The aliases of one file, in the order of their definitions.
#[derive(Default)]
pub(super) struct Aliases<'a> {
    pub list: Vec<Alias<'a>>,
    positions: HashMap<SubElement, usize>,
}

impl<'a> Aliases<'a> {
    /// The aliases that the markers in `buffers` ask for.
    pub fn collect<'b>(cx: &'a Context, buffers: impl Iterator<Item = &'b [u8]>) -> Self {
        let mut visitor = Visitor { cx, visited: HashMap::new(), named: Vec::new(), pending: Vec::new() };
        for marker in buffers.flat_map(marker::pieces).filter_map(|(_, marker)| marker) {
            if marker.visit != Visit::No {
                visitor.visit(marker.element(), marker.visit == Visit::Deferred);
            }
        }
        let Visitor { visited, mut named, .. } = visitor;
        // An alias is deeper than those it contains, so each is defined before its use.
        order::sort_by_key(&mut named, |&(element, name)| {
            (visited[&element].depth, !matches!(element, SubElement::Type(_)), name)
        });
        let mut counts = HashMap::<&str, usize>::new();
        let mut aliases = Aliases::default();
        for (element, name) in named {
            let count = counts.entry(name).or_default();
            aliases.positions.insert(element, aliases.list.len());
            aliases.list.push(Alias { element, name, number: *count, is_deferred: visited[&element].is_deferred });
            *count += 1;
        }
        aliases
    }

    pub fn find(&self, element: SubElement) -> Option<&Alias<'a>> {
        self.positions.get(&element).map(|&position| &self.list[position])
    }
}

#[derive(Clone, Copy)]
struct Visited {
    /// The longest way down to an alias, which is 1 for an alias that holds no other and 0 if there is none.
    depth: u32,
    is_deferred: bool,
}

enum Step {
    Enter(SubElement),
    Leave(SubElement),
}

struct Visitor<'a> {
    cx: &'a Context,
    visited: HashMap<SubElement, Visited>,
    /// What gets an alias, in the order in which it was first met.
    named: Vec<(SubElement, &'a str)>,
    pending: Vec<Step>,
}

impl Visitor<'_> {
    fn visit(&mut self, root: SubElement, is_deferred: bool) {
        let cx = self.cx;
        self.pending.push(Step::Enter(root));
        while let Some(step) = self.pending.pop() {
            match step {
                Step::Enter(element) => self.enter(element, is_deferred),
                Step::Leave(element) => {
                    let mut deepest = 0;
                    for_each_child(cx, element, |child| deepest = deepest.max(self.visited[&child].depth));
                    if deepest > 0 {
                        self.visited.insert(element, Visited { depth: deepest + 1, is_deferred });
                    }
                }
            }
        }
    }

    fn enter(&mut self, element: SubElement, is_deferred: bool) {
        match self.visited.get_mut(&element) {
            Some(visited) if visited.is_deferred && !is_deferred => visited.is_deferred = false,
            Some(_) => return,
            None => {
                let name = alias_name(self.cx, element);
                self.named.extend(name.map(|name| (element, name)));
                self.visited.insert(element, Visited { depth: name.is_some().into(), is_deferred });
                self.pending.push(Step::Leave(element));
            }
        }
        let first_child = self.pending.len();
        for_each_child(self.cx, element, |child| self.pending.push(Step::Enter(child)));
        self.pending[first_child..].reverse();
    }
}

/// Visits what `element` holds directly, with locations as attributes.
fn for_each_child(cx: &Context, element: SubElement, mut visit: impl FnMut(SubElement)) {
    element.visit_sub_elements(cx, &mut |child| match child {
        SubElement::Location(location) => visit(SubElement::Attr(location.to_attr(cx))),
        _ => visit(child),
    });
}
