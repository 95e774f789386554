//! Writes the types and attributes that specs define.

use opsmith_ods::schema::{AttrStyle, Element, Field, ParamKind, ParamSyntax, Syntax};

use super::enums;
use crate::hooks::Hook;
use crate::registry::DefInfo;
use crate::{ApFloat, Attr, DefId, FloatKind, Param, Parser, Printer, Type};

impl Printer<'_> {
    /// Whether no alias stands for it, and a parser could tell where its body ends without the prefix and brackets.
    pub(super) fn can_strip(&self, def: DefId, params: &[Param]) -> bool {
        let schema = self.cx().catalog.def(def).schema;
        match (schema.syntax, params) {
            _ if schema.has_alias && self.uses_aliases => false,
            (Syntax::Verbatim, [Param::Str(text)]) => crate::print::is_one_group(text.as_bytes(self.cx())),
            _ => true,
        }
    }

    /// Writes what follows the mnemonic of a type.
    pub(crate) fn type_body(&mut self, ty: Type, def: DefId, params: &[Param]) -> &mut Self {
        let info = self.cx().catalog.def(def);
        match info.schema.syntax {
            Syntax::Format(format) => Writer { p: self, info, params }.elements(format.elements),
            Syntax::Custom(hook) if let Hook::TypeSyntax { print, .. } = info.hooks.get(hook) => print(ty, self),
            Syntax::Verbatim if let [Param::Str(text)] = params => _ = self.text(text.as_str(self.cx())),
            _ => {}
        }
        self
    }

    /// Writes what follows the mnemonic of an attribute, without its type.
    pub(crate) fn attr_body(&mut self, attr: Attr, def: DefId, params: &[Param]) -> &mut Self {
        let info = self.cx().catalog.def(def);
        match info.schema.syntax {
            Syntax::Format(format) => Writer { p: self, info, params }.elements(format.elements),
            Syntax::Custom(hook) if let Hook::AttrSyntax { print, .. } = info.hooks.get(hook) => print(attr, self),
            Syntax::Verbatim if let [Param::Str(text)] = params => _ = self.text(text.as_str(self.cx())),
            _ => {}
        }
        self
    }

    fn param(&mut self, kind: ParamKind, style: AttrStyle, param: &Param) -> &mut Self {
        match (param, kind) {
            (Param::Absent, _) => {}
            (Param::Bool(value), _) => _ = self.text(if *value { "true" } else { "false" }),
            (Param::Int(value), ParamKind::Enum(cases)) => enums::print_param(self, cases, *value as u64),
            (Param::Int(value), _) => _ = self.integer(*value),
            (Param::Float(bits), _) => _ = self.float(ApFloat::from_bits(FloatKind::F64, (*bits).into())),
            (Param::Str(text), _) => _ = self.string(text.as_bytes(self.cx())),
            (Param::Type(ty), _) if matches!(style, AttrStyle::Stripped(_)) => self.stripped_type(*ty),
            (Param::Type(ty), _) => _ = self.ty(*ty),
            (Param::Attr(attr), _) => self.styled_attr(style, *attr),
            (Param::List(items), _) => {
                let kind = if let ParamKind::List(&element) = kind { element } else { kind };
                self.list(items, |p, item| match item {
                    Param::List(_) => p.text("[").param(kind, style, item).text("]"),
                    _ => p.param(kind, style, item),
                });
            }
        }
        self
    }
}

struct Writer<'a, 'p> {
    p: &'p mut Printer<'a>,
    info: &'p DefInfo,
    params: &'p [Param],
}

impl Writer<'_, '_> {
    fn elements(&mut self, elements: &[Element]) {
        for element in elements {
            match *element {
                Element::Space => _ = self.p.text(" "),
                Element::Newline => _ = self.p.newline(),
                Element::Literal(text) => _ = self.p.text(text),
                Element::Param(syntax) => self.param(syntax),
                Element::Params(params) => self.positional(params),
                Element::Struct(params) => self.keyed(params),
                Element::Custom(directive) => {
                    if let Hook::DefDirective { print, .. } = self.info.hooks.get(directive.hook) {
                        print(self.p, self.params);
                    }
                }
                Element::Group(group) => {
                    let is_present =
                        group.anchors.iter().any(|&it| matches!(it, Field::Param(index) if self.is_present(index)));
                    self.elements(if is_present != group.inverted { group.then } else { group.otherwise });
                }
                _ => {}
            }
        }
    }

    fn is_present(&self, index: u16) -> bool {
        let (index, param) = (usize::from(index), &self.params[usize::from(index)]);
        if self.info.schema.params[index].default.is_none() {
            return *param != Param::Absent;
        }
        let default = self.info.defaults[index].get();
        let parsed = || self.info.default_param(index, &Parser::new(self.p.cx(), "", "", 1)).ok().flatten();
        *param != Param::Absent && default.or_else(parsed) != Some(param)
    }

    fn param(&mut self, syntax: &ParamSyntax) {
        let index = usize::from(syntax.index);
        self.p.param(self.info.schema.params[index].kind, syntax.style, &self.params[index]);
    }

    /// A default is left out only at the end, where nothing else could be read in its place.
    fn positional(&mut self, params: &[ParamSyntax]) {
        let end = params.iter().rposition(|it| self.is_present(it.index)).map_or(0, |last| last + 1);
        let values = self.params;
        for (position, syntax) in
            params[..end].iter().filter(|it| values[usize::from(it.index)] != Param::Absent).enumerate()
        {
            self.p.text(if position == 0 { "" } else { ", " });
            self.param(syntax);
        }
    }

    fn keyed(&mut self, params: &[ParamSyntax]) {
        let mut separator = "";
        for syntax in params {
            if self.is_present(syntax.index) {
                let name = self.info.schema.params[usize::from(syntax.index)].name;
                self.p.text(std::mem::replace(&mut separator, ", ")).text(name).text(" = ");
                self.param(syntax);
            }
        }
    }
}
