//! Writes the types and attributes that specs define.

use std::sync::PoisonError;

use opsmith_ods::schema::{AttrStyle, Element, Field, ParamKind, ParamSyntax, Syntax};

use super::{enums, labels};
use crate::context::{Attr, AttrData, Context, Param, SubElement, Type, TypeData};
use crate::dialect::Spelling;
use crate::dialect::{DefInfo, Hook, has_its_hooks};
use crate::support::limits::MAX_NESTING;
use crate::text::{Parser, Printer};

/// A type or attribute that a spec defines.
#[derive(Clone, Copy)]
struct Instance<'a> {
    element: SubElement,
    info: &'a DefInfo,
    params: &'a [Param],
}

impl<'a> Instance<'a> {
    fn of(cx: &'a Context, element: SubElement) -> Option<Self> {
        let (def, params) = match element {
            SubElement::Type(ty) if let TypeData::Dialect { def, params } = ty.data(cx) => (def, params),
            SubElement::Attr(attr) if let AttrData::Dialect { def, params, .. } = attr.data(cx) => (def, params),
            _ => return None,
        };
        Some(Instance { element, info: cx.catalog.def(*def), params })
    }

    fn spelling(self, cx: &Context) -> Spelling {
        let DefInfo { schema, hooks, .. } = self.info;
        match schema.syntax {
            _ if !schema.has_mnemonic => Spelling::Generic,
            Syntax::Custom(hook) if matches!(hooks.get(hook), Hook::Missing) => Spelling::Generic,
            Syntax::Format(format) if !has_its_hooks(format, *hooks) => Spelling::Generic,
            Syntax::Format(format) if format.ambiguous => self.tried_spelling(cx),
            _ => Spelling::Usual,
        }
    }

    /// The first spelling that reads back. It is cached, since each trial prints everything that is nested within.
    #[inline(never)]
    fn tried_spelling(self, cx: &Context) -> Spelling {
        let spellings = &self.info.spellings;
        if let Some(&known) = spellings.read().unwrap_or_else(PoisonError::into_inner).get(&self.element) {
            return known;
        }
        // The parser would refuse this however it was spelled.
        if self.element.extent(cx).depth as usize > MAX_NESTING + 1 {
            return Spelling::Usual;
        }
        let mut candidates = [Spelling::Usual, Spelling::WithDefaults, Spelling::Spread].into_iter();
        let spelling = candidates.find(|&it| self.reads_back(cx, it)).unwrap_or(Spelling::Generic);
        spellings.write().unwrap_or_else(PoisonError::into_inner).insert(self.element, spelling);
        spelling
    }

    /// Whether `spelling` is read as the generic form is, with and without aliases.
    fn reads_back(self, cx: &Context, spelling: Spelling) -> bool {
        let mut texts = Vec::new();
        for uses_aliases in [false, true] {
            let mut draft = Printer::new(cx);
            draft.uses_aliases = uses_aliases;
            for spelling in [Spelling::Generic, spelling] {
                draft.spelled(self, spelling);
                if let SubElement::Attr(attr) = self.element
                    && let Some(ty) = attr.ty(cx)
                {
                    draft.text(" : ").ty(ty);
                }
                draft.text("\n");
            }
            // Both texts are tried, since something that only a property mentions is printed without its alias.
            texts.push(draft.draft(false));
            texts.extend(uses_aliases.then(|| draft.draft(true)));
        }
        texts.dedup();
        texts.iter().all(|text| match self.element {
            SubElement::Type(_) => Parser::reads_alike(cx, text, Parser::ty),
            _ => Parser::reads_alike(cx, text, Parser::attr),
        })
    }

    fn has_default(self, cx: &Context, index: usize) -> bool {
        let parsed = || self.info.default_param(index, &Parser::new(cx, "", "", 1)).ok().flatten();
        self.info.schema.params[index].default.is_some()
            && self.info.defaults[index].get().or_else(parsed) == Some(&self.params[index])
    }

    /// Whether the parser gives an attribute its type although no colon follows.
    fn implies_its_type(self, cx: &Context) -> bool {
        match (self.element, self.info.self_type()) {
            (_, Some(index)) => self.has_default(cx, index),
            (SubElement::Attr(attr), None) if self.info.schema.type_param.is_none() => {
                attr.ty(cx).is_none_or(|ty| ty == Type::NONE)
            }
            _ => true,
        }
    }
}

impl Printer<'_> {
    /// Writes a type or attribute that a spec defines, the latter without its type.
    pub(crate) fn defined(&mut self, element: SubElement) -> &mut Self {
        let instance = Instance::of(self.cx(), element).expect("a spec defines it");
        self.spelled(instance, instance.spelling(self.cx()))
    }

    /// Whether `attr`, which a spec defines, is read with its type although that is not written.
    pub(crate) fn can_leave_out_type(&self, attr: Attr) -> bool {
        Instance::of(self.cx(), SubElement::Attr(attr)).is_some_and(|it| it.implies_its_type(self.cx()))
    }

    /// Writes what follows the mnemonic, if that loses nothing, no alias stands for it, and a parser can tell its end.
    pub(super) fn stripped(&mut self, element: SubElement) {
        let cx = self.cx();
        let Some(instance) = Instance::of(cx, element) else { return };
        let can_strip = match (instance.info.schema.syntax, instance.params) {
            _ if instance.info.schema.has_alias && self.uses_aliases => false,
            (Syntax::Verbatim, [Param::Str(text)]) => crate::text::print::is_one_group(text.as_bytes(cx)),
            _ => instance.spelling(cx) == Spelling::Usual,
        };
        if can_strip && instance.implies_its_type(cx) {
            self.nested(|p| p.body(instance, Spelling::Usual));
        }
    }

    /// Writes the parameters of `attr` by elements other than those of its own format.
    pub(super) fn attr_in_format(&mut self, attr: Attr, elements: &[Element]) {
        if let Some(instance) = Instance::of(self.cx(), SubElement::Attr(attr)) {
            self.nested(|p| {
                Writer { p, instance, spelling: Spelling::Usual }.elements(elements);
                p
            });
        }
    }

    /// Writes an entry of an array without its prefix. The case of an enum has no space before it.
    pub(super) fn bare_entry(&mut self, attr: Attr) -> &mut Self {
        let schema = Instance::of(self.cx(), SubElement::Attr(attr)).map(|it| it.info.schema);
        match schema.map(|it| (it.syntax, it.params)) {
            Some((Syntax::Format(format), [param]))
                if let (ParamKind::Enum(_), [Element::Space, case @ Element::Param(_)]) =
                    (param.kind, format.elements) =>
            {
                self.attr_in_format(attr, &[*case])
            }
            _ => self.styled_attr(AttrStyle::Stripped(""), attr),
        }
        self
    }

    fn spelled(&mut self, instance: Instance<'_>, spelling: Spelling) -> &mut Self {
        let name = instance.info.schema.name;
        let (dialect, mnemonic) = name.split_once('.').unwrap_or((name, ""));
        let sigil = if matches!(instance.element, SubElement::Type(_)) { "!" } else { "#" };
        self.dialect_symbol(sigil, dialect, |p| match spelling {
            Spelling::Generic => p.string(mnemonic).generic_params(instance),
            _ => p.text(mnemonic).body(instance, spelling),
        })
    }

    fn generic_params(&mut self, Instance { info, params, .. }: Instance<'_>) -> &mut Self {
        for (index, (declared, param)) in info.schema.params.iter().zip(params).enumerate() {
            if *param != Param::Absent && Some(index) != info.self_type() {
                self.text(" ").text(declared.name).text("(").param(declared.kind, AttrStyle::Full, param).text(")");
            }
        }
        self
    }

    /// Writes what follows the mnemonic.
    fn body(&mut self, instance: Instance<'_>, spelling: Spelling) -> &mut Self {
        let Instance { element, info, params } = instance;
        match info.schema.syntax {
            Syntax::Format(format) => Writer { p: self, instance, spelling }.elements(format.elements),
            Syntax::Custom(hook) => match (info.hooks.get(hook), element) {
                (Hook::TypeSyntax { print, .. }, SubElement::Type(ty)) => print(ty, self),
                (Hook::AttrSyntax { print, .. }, SubElement::Attr(attr)) => print(attr, self),
                _ => {}
            },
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
            (Param::Float(value), ParamKind::Float { bits }) => _ = self.float(Param::to_float(*value, bits)),
            (Param::Float(_), _) => unreachable!("a parameter is of its declared kind"),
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
    instance: Instance<'p>,
    spelling: Spelling,
}

impl Writer<'_, '_> {
    fn elements(&mut self, elements: &[Element]) {
        for element in elements {
            if self.spelling == Spelling::Spread {
                self.p.space();
            }
            match *element {
                Element::Space if self.spelling == Spelling::Spread => {}
                Element::Space => _ = self.p.text(" "),
                Element::Newline => _ = self.p.newline(),
                Element::Literal(text) => _ = self.p.text(text),
                Element::Param(syntax) => self.param(syntax),
                Element::Params(params) => self.positional(params),
                Element::Struct(params) => self.keyed(params),
                Element::Custom(directive) if directive.built_in.is_some() => {
                    labels::print(self.p, self.instance.params, directive.arguments)
                }
                Element::Custom(directive) => {
                    if let Hook::DefDirective { print, .. } = self.instance.info.hooks.get(directive.hook) {
                        print(self.p, self.instance.params);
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
        let (index, param) = (usize::from(index), &self.instance.params[usize::from(index)]);
        let shows_default =
            self.spelling != Spelling::Usual && !matches!(param, Param::List(items) if items.is_empty());
        *param != Param::Absent && (shows_default || !self.instance.has_default(self.p.cx(), index))
    }

    fn param(&mut self, syntax: &ParamSyntax) {
        let (index, Instance { info, params, .. }) = (usize::from(syntax.index), self.instance);
        let style = match syntax.style {
            AttrStyle::Stripped(_) if self.spelling == Spelling::Spread => AttrStyle::Full,
            style => style,
        };
        let (open, close) = if syntax.is_bracketed { ("[", "]") } else { ("", "") };
        self.p.text(open).param(info.schema.params[index].kind, style, &params[index]).text(close);
    }

    /// A default is left out only at the end, where nothing else could be read in its place.
    fn positional(&mut self, params: &[ParamSyntax]) {
        let end = params.iter().rposition(|it| self.is_present(it.index)).map_or(0, |last| last + 1);
        let values = self.instance.params;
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
                let name = self.instance.info.schema.params[usize::from(syntax.index)].name;
                self.p.text(std::mem::replace(&mut separator, ", ")).text(name).text(" = ");
                self.param(syntax);
            }
        }
    }
}
