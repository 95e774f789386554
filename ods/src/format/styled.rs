//! Attributes that an op's format writes in a way of its own choice.

use super::def;
use super::layout::{Sequence, Spacing, refuse_anchors};
use super::op_elements::{Lowerer, Place};
use super::outline::{Ending, Outline};
use super::syntax::{Node, NodeKind};
use super::tokens::{Tokens, may_be_attr};
use crate::base::leak::leak;
use crate::model::{AttrRepr, View};
use crate::schema::{AttrKind, AttrStyle, AttrSyntax, Element, First};

impl<'a> Lowerer<'a, '_, '_> {
    /// `custom<AsSymbol>`, `custom<BareEntries>` or `custom<IntegerRows>`.
    pub(super) fn styled(
        &mut self,
        node: &Node<'a>,
        name: &str,
        nodes: &[Node<'a>],
        place: &Place,
    ) -> Option<(Element, Outline)> {
        refuse_anchors(nodes, self.report);
        let (inner, options) = nodes.split_first()?;
        let Element::Attr(syntax) = self.field(inner, false, place)?.0 else { return None };
        let attr = &self.fields.op.attrs[usize::from(syntax.slot)];
        let bracketed = || Outline::closed(Tokens::literal("["), Ending::CLOSED, &node.range);
        let (style, outline) = match (name, &attr.repr, options) {
            ("AsSymbol", AttrRepr::Str, []) => {
                (AttrStyle::SymbolName, Outline::closed(Tokens::class(First::SYMBOL), Ending::WORD, &node.range))
            }
            ("BareEntries", AttrRepr::Array(each), []) => {
                let (AttrRepr::EnumDef(_, id) | AttrRepr::Attr(View::Def(id))) = **each else { return None };
                // Only the text of a case is known to end before the comma.
                self.report.is_ambiguous |=
                    self.formats.model[id].wrapped_enum.is_none_or(|it| self.formats.model[it].schema.flags.is_some());
                (AttrStyle::Each(leak(AttrStyle::Stripped(self.formats.model[id].name))), bracketed())
            }
            ("IntegerRows", _, [Node { kind: NodeKind::Code(columns), .. }])
                if may_be_attr(attr.constraint.pred, AttrKind::DenseElements) =>
            {
                (AttrStyle::Rows(columns.parse().ok().filter(|&it| it > 0)?), bracketed())
            }
            _ => return None,
        };
        Some(self.restyled(node, syntax, style, outline, place))
    }

    /// `params($attribute: elements)`. As in the format of an attribute, the elements bring their own leading space.
    pub(super) fn params(
        &mut self,
        node: &Node<'a>,
        variable: &Node<'a>,
        nodes: &[Node<'a>],
        place: &Place,
        out: &mut Sequence,
    ) {
        refuse_anchors(std::slice::from_ref(variable), self.report);
        let Some((element, _)) = self.field(variable, false, place) else { return };
        let viewed = if let Element::Attr(syntax) = element { Some(syntax) } else { None };
        let viewed = viewed.map(|syntax| (syntax, self.fields.op.attrs[usize::from(syntax.slot)].view));
        let Some((syntax, View::Def(id))) = viewed else {
            return self.report.misplaced(variable, "has no parameters", "name an attribute that is an `AttrDef`");
        };
        let (format, outline) = def::lower(self.formats, id, nodes, &mut Default::default(), self.report);
        if !format.hooks.is_empty() {
            self.report.misplaced(node, "has a directive in Rust", "let a directive read the whole attribute");
        }
        self.partial = true;
        let style = AttrStyle::Params(self.formats.model[id].name, leak(format));
        let is_spaced = nodes.first().is_some_and(|it| !matches!(it.kind, NodeKind::Literal("<" | "(" | "[" | "{")));
        let (element, outline) = self.restyled(node, syntax, style, outline, place);
        match is_spaced {
            true => out.push(element, outline, self.report),
            false => out.push_spaced(element, outline, &mut self.spacing, self.report),
        }
        self.spacing = Spacing::AFTER_WORD;
    }

    /// In a group or a clause, the attribute is there whenever that is.
    fn restyled(
        &mut self,
        node: &Node,
        syntax: &AttrSyntax,
        style: AttrStyle,
        outline: Outline,
        place: &Place,
    ) -> (Element, Outline) {
        let first = outline.first();
        let optional = syntax.optional.filter(|_| !place.nested).map(|_| first.lower());
        let outline = if optional.is_some() { outline.optional(first, &node.range) } else { outline };
        (Element::Attr(leak(AttrSyntax { slot: syntax.slot, style, optional, excludes_dictionary: false })), outline)
    }
}
