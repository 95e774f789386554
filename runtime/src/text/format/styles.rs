//! The shortened spellings of types and attributes, which both kinds of format use.

use opsmith_ods::schema::AttrStyle;

use super::{enums, numbers};
use crate::context::{ArrayAttr, Attr, AttrData, Context, Diagnostic, StringAttr, SubElement, Type, TypeData};
use crate::text::parse::lexer::TokenKind;
use crate::text::{Delimiter, ParseResult, Parser, Printer};

/// Whether the attributes of the `AttrDef` with this name have a type.
pub(super) fn is_typed(cx: &Context, name: &str) -> bool {
    let def = cx.catalog.attr_named(name).map(|def| cx.catalog.def(def).schema);
    def.is_some_and(|def| def.has_self_type || def.type_param.is_some())
}

impl Parser<'_> {
    /// Reads a type, which may lack its prefix if it is the one called `name`.
    pub(super) fn stripped_type(&mut self, name: &str) -> ParseResult<Type> {
        let (cx, position) = (self.cx(), self.position());
        let Some(def) = cx.catalog.type_named(name) else { return self.ty() };
        if !self.at_kind(TokenKind::Bang) {
            return self.nested(|p| p.defined_type(def, false));
        }
        let ty = self.ty()?;
        match ty.data(cx) {
            TypeData::Dialect { def: found, .. } if *found == def => Ok(ty),
            _ => Err(self.error_at(position, "invalid kind of Type specified")),
        }
    }

    /// Reads an attribute in `style`. Messages call it `name`.
    pub(super) fn styled_attr(&mut self, style: AttrStyle, name: &str) -> ParseResult<Attr> {
        let cx = self.cx();
        match style {
            AttrStyle::Full => self.attr(),
            AttrStyle::Flag if self.eat("unit") || self.eat("true") => Ok(Attr::UNIT),
            AttrStyle::Flag if self.eat("unit_absent") || self.eat("false") => Ok(Attr::FALSE),
            AttrStyle::Flag => Err(self.error("expected 'unit' or 'unit_absent'")),
            AttrStyle::Enum(cases) => enums::parse_attr(self, cases, name),
            AttrStyle::Cases(keyword, cases) => enums::parse_property(self, keyword, cases),
            AttrStyle::Each(&each) => {
                let elements = self.list_of(Delimiter::Square, |p| p.styled_attr(each, name))?;
                Ok(ArrayAttr::new(cx, &elements).into())
            }
            AttrStyle::AtMostOne(..) if self.eat("none") => Ok(ArrayAttr::new(cx, &[]).into()),
            AttrStyle::AtMostOne(&held, true) => Ok(ArrayAttr::new(cx, &[self.styled_attr(held, name)?]).into()),
            AttrStyle::AtMostOne(&held, false) => {
                if !self.eat("some") {
                    return Err(self.error("expected 'none' or 'some<prop>'"));
                }
                self.expect("<")?;
                let held = self.styled_attr(held, name)?;
                self.expect(">").map(|()| ArrayAttr::new(cx, &[held]).into())
            }
            AttrStyle::SymbolName => Ok(StringAttr::new(cx, self.symbol_name()?).into()),
            AttrStyle::Untyped(ty) => {
                let ty = cx.fixed_type(ty).ok_or_else(|| self.unknown_type(ty))?;
                self.attr_of_type(Some(ty))
            }
            AttrStyle::Stripped(def) if self.at_kind(TokenKind::Hash) && is_typed(cx, def) => self.attr(),
            AttrStyle::Stripped(_) | AttrStyle::DenseArray(_) | AttrStyle::Rows(_) | AttrStyle::Params(..)
                if self.at_kind(TokenKind::Hash) =>
            {
                self.nested(Self::attr_without_type)
            }
            AttrStyle::Stripped(name) => match cx.catalog.attr_named(name) {
                Some(def) => self.nested(|p| p.defined_attr(def, None, false)),
                None => self.attr(),
            },
            AttrStyle::Rows(columns) => numbers::parse_rows(self, columns),
            AttrStyle::Params(name, format) => match cx.catalog.attr_named(name) {
                Some(def) => self.nested(|p| p.attr_in_format(def, format)),
                None => self.attr(),
            },
            AttrStyle::DenseArray(element) => {
                let element = cx.fixed_type(element).ok_or_else(|| self.unknown_type(element))?;
                self.bracketed_dense_array(element)
            }
        }
    }

    #[cold]
    pub(super) fn unknown_type(&self, text: &str) -> Diagnostic {
        self.error(format_args!("needs the type '{text}', which is not registered"))
    }
}

impl Printer<'_> {
    /// Writes a dialect's type without its prefix, unless nothing would be left.
    pub(super) fn stripped_type(&mut self, ty: Type) {
        let start = self.offset();
        self.stripped(SubElement::Type(ty));
        if self.offset() == start {
            self.ty(ty);
        }
    }

    pub(super) fn styled_attr(&mut self, style: AttrStyle, attr: Attr) {
        let start = self.offset();
        match (style, attr.data(self.cx())) {
            (AttrStyle::Untyped(_), _) => _ = self.attr_without_type(attr),
            (AttrStyle::Flag, _) => _ = self.text(if attr == Attr::FALSE { "unit_absent" } else { "unit" }),
            (AttrStyle::Enum(cases), _) => enums::print_attr(self, cases, attr),
            (AttrStyle::Cases(keyword, cases), _) => enums::print_property(self, keyword, cases, attr),
            (AttrStyle::Each(AttrStyle::Stripped(_)), AttrData::Array(entries)) => {
                self.text("[").list(entries.iter().copied(), Self::bare_entry).text("]");
            }
            (AttrStyle::Each(&each), AttrData::Array(elements)) => {
                self.text("[").list(elements.iter(), |p, &element| {
                    p.styled_attr(each, element);
                    p
                });
                self.text("]");
            }
            (AttrStyle::AtMostOne(..), AttrData::Array(held)) if held.is_empty() => _ = self.text("none"),
            (AttrStyle::AtMostOne(&style, is_bare), AttrData::Array(held)) if let [held] = held[..] => {
                self.text(if is_bare { "" } else { "some<" }).styled_attr(style, held);
                self.text(if is_bare { "" } else { ">" });
            }
            (AttrStyle::SymbolName, AttrData::String { value, .. }) => _ = self.symbol_name(*value),
            (AttrStyle::DenseArray(_), AttrData::DenseArray(_)) => {
                _ = self.text("[").dense_array_elements(attr).text("]")
            }
            (AttrStyle::Stripped(_), _) => self.stripped(SubElement::Attr(attr)),
            (AttrStyle::Rows(columns), _) => numbers::print_rows(self, attr, columns),
            (AttrStyle::Params(_, format), _) => self.attr_in_format(attr, format.elements),
            _ => {}
        }
        if self.offset() == start {
            self.attr(attr);
        }
    }
}
