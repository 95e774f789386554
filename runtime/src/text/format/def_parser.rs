//! Reads the types and attributes that specs define.

use opsmith_ods::schema::{
    Argument, AttrStyle, Directive, Element, Field, First, Format, ParamKind, ParamSyntax, Syntax,
};

use super::lookahead::{is_at, leading_directive};
use super::{enums, labels};
use crate::context::{Attr, DefId, Diagnostic, Param, Type};
use crate::dialect::{DefInfo, Hook, has_its_hooks};
use crate::support::{ApFloat, FloatKind};
use crate::text::parse::lexer::TokenKind;
use crate::text::{Delimiter, ParseResult, Parser, TextPosition};

impl Parser<'_> {
    /// Reads what follows the mnemonic of a type. With `has_prefix`, the type must take all the remaining input.
    pub(crate) fn defined_type(&mut self, def: DefId, has_prefix: bool) -> ParseResult<Type> {
        let (cx, position) = (self.cx(), self.position());
        let info = cx.catalog.def(def);
        if let Syntax::Custom(hook) = info.schema.syntax
            && let Hook::TypeSyntax { parse, .. } = info.hooks.get(hook)
        {
            return parse(self);
        }
        let params = self.params_of(info, None, has_prefix)?;
        self.checked(position, def.make_type(cx, params))
    }

    /// Likewise for an attribute. `ty` is the type after it, or the one that is expected.
    pub(crate) fn defined_attr(&mut self, def: DefId, ty: Option<Type>, has_prefix: bool) -> ParseResult<Attr> {
        let (position, info) = (self.position(), self.cx().catalog.def(def));
        if let Syntax::Custom(hook) = info.schema.syntax
            && let Hook::AttrSyntax { parse, .. } = info.hooks.get(hook)
        {
            return parse(self, ty);
        }
        let params = self.params_of(info, ty, has_prefix)?;
        self.attr_with(def, params, ty, position)
    }

    /// Reads `"name" parameter(value) …`.
    pub(crate) fn generic_type(&mut self, def: DefId) -> ParseResult<Type> {
        let (cx, position) = (self.cx(), self.position());
        let params = Reader::new(self, cx.catalog.def(def), None).generic()?;
        self.checked(position, def.make_type(cx, params))
    }

    pub(crate) fn generic_attr(&mut self, def: DefId, ty: Option<Type>) -> ParseResult<Attr> {
        let (cx, position) = (self.cx(), self.position());
        let params = Reader::new(self, cx.catalog.def(def), ty).generic()?;
        self.attr_with(def, params, ty, position)
    }

    /// Reads the parameters of an attribute by a format other than its own.
    pub(super) fn attr_in_format(&mut self, def: DefId, format: &Format) -> ParseResult<Attr> {
        let (position, info) = (self.position(), self.cx().catalog.def(def));
        let params = Reader::new(self, info, None).format(format)?;
        self.attr_with(def, params, None, position)
    }

    fn attr_with(&self, def: DefId, params: Vec<Param>, ty: Option<Type>, position: TextPosition) -> ParseResult<Attr> {
        let cx = self.cx();
        let self_type = ty.filter(|_| cx.catalog.def(def).schema.has_self_type);
        let attr = self.checked(position, def.make_attr(cx, params, self_type))?;
        match ty.zip(attr.ty(cx)) {
            Some((expected, found)) if expected != found => Err(self.wrong_attr_type(position, expected, found)),
            _ => Ok(attr),
        }
    }

    fn params_of(&mut self, info: &DefInfo, ty: Option<Type>, has_prefix: bool) -> ParseResult<Vec<Param>> {
        let format = match info.schema.syntax {
            Syntax::None => &Format::default(),
            Syntax::Verbatim => return Ok(vec![self.verbatim_group()?]),
            Syntax::Format(format) if has_its_hooks(format, info.hooks) => format,
            _ => {
                let hook = "`CustomTypeSyntax` or `CustomAttrSyntax`";
                let (name, missing) = (info.schema.name, super::missing_syntax(info.schema.syntax, info.hooks, hook));
                return Err(self.error(format_args!("'{name}' is read by {missing}, which is not linked in")));
            }
        };
        match format.ambiguous {
            true if has_prefix => self.search_once(ty, |p| p.search_params(info, format, ty, true)),
            // Without a prefix, only the format around this one can tell where it ends.
            true if !self.is_choosing() => self.search_params(info, format, ty, false),
            _ => Reader::new(self, info, ty).format(format),
        }
    }

    /// Takes the first reading of an ambiguous format that succeeds.
    #[inline(never)]
    fn search_params(
        &mut self,
        info: &DefInfo,
        format: &Format,
        ty: Option<Type>,
        reads_all: bool,
    ) -> ParseResult<Vec<Param>> {
        let mut attempts = self.begin_search(true);
        loop {
            let mut params = Reader::new(self, info, ty).format(format);
            if params.is_ok() && reads_all && !self.at_kind(TokenKind::End) {
                params = Err(self.syntax_error(format_args!("unexpected '{}'", self.token().text)));
            }
            if !self.try_again(&mut attempts, params.is_ok()) {
                return params;
            }
        }
    }

    fn param(&mut self, kind: ParamKind, style: AttrStyle) -> ParseResult<Param> {
        let position = self.position();
        Ok(match kind {
            ParamKind::Bool => match self.integer::<i128>()? {
                value @ (0 | 1) => Param::Bool(value == 1),
                _ => return Err(self.error_at(position, "expected 'true' or 'false'")),
            },
            ParamKind::Int { bits, signed } => {
                let (value, magnitude) = (self.integer::<i128>()?, 1_i128 << (bits - u8::from(signed)));
                if !(if signed { -magnitude } else { 0 }..magnitude).contains(&value) {
                    return Err(self.error_at(position, "integer value too large"));
                }
                Param::Int(value)
            }
            ParamKind::Float { bits } => Param::from_float(self.float_param(bits)?),
            ParamKind::Str => Param::Str(self.string()?),
            ParamKind::Enum(cases) => Param::Int(enums::parse_param(self, cases)?.into()),
            ParamKind::Type(_) => {
                Param::Type(if let AttrStyle::Stripped(name) = style { self.stripped_type(name)? } else { self.ty()? })
            }
            ParamKind::Attr(_) => Param::Attr(self.styled_attr(style, "")?),
            ParamKind::List(&element) => {
                let mut items = vec![self.list_item(element, style)?];
                while self.eat_separator(",") {
                    items.push(self.list_item(element, style)?);
                }
                Param::List(items.into())
            }
        })
    }

    /// Reads a float parameter. A hexadecimal literal that is too long for an `f32` is read as an `f64` and converted.
    fn float_param(&mut self, bits: u8) -> ParseResult<ApFloat> {
        let is_wide = |digits: &str| digits.trim_start_matches('0').len() > 8;
        let kind = if bits == 32 { FloatKind::F32 } else { FloatKind::F64 };
        let written = if self.token().text.strip_prefix("0x").is_some_and(is_wide) { FloatKind::F64 } else { kind };
        Ok(self.float_of_kind(written)?.convert(kind).0)
    }

    /// The lists inside a list are in square brackets.
    fn list_item(&mut self, kind: ParamKind, style: AttrStyle) -> ParseResult<Param> {
        let ParamKind::List(&element) = kind else { return self.param(kind, style) };
        Ok(Param::List(self.list_of(Delimiter::Square, |p| p.list_item(element, style))?.into()))
    }
}

impl DefInfo {
    /// The parameter that is written after a colon.
    pub(super) fn self_type(&self) -> Option<usize> {
        self.schema.type_param.filter(|_| self.schema.has_self_type).map(usize::from)
    }

    /// The default of a parameter, read by a parser that is nested as deep as `outer` says. A default may mention its own
    /// type, so the limit on nesting is what ends a cycle.
    pub(super) fn default_param(&self, index: usize, outer: &Parser<'_>) -> ParseResult<Option<&Param>> {
        let declared = &self.schema.params[index];
        let (Some(text), cell) = (declared.default, &self.defaults[index]) else { return Ok(None) };
        if let Some(known) = cell.get() {
            return Ok(Some(known));
        }
        let value = outer.for_text(text).nested(|p| match declared.kind {
            ParamKind::List(_) if p.at_kind(TokenKind::End) => Ok(Param::List(Box::default())),
            kind => p.param(kind, AttrStyle::Full),
        })?;
        Ok(Some(cell.get_or_init(|| value)))
    }
}

struct Reader<'a, 'p> {
    p: &'p mut Parser<'a>,
    info: &'p DefInfo,
    params: Vec<Param>,
}

impl<'a, 'p> Reader<'a, 'p> {
    fn new(p: &'p mut Parser<'a>, info: &'p DefInfo, ty: Option<Type>) -> Self {
        let mut params = vec![Param::Absent; info.schema.params.len()];
        if let Some((index, ty)) = info.self_type().zip(ty) {
            params[index] = Param::Type(ty);
        }
        Reader { p, info, params }
    }

    fn format(mut self, format: &Format) -> ParseResult<Vec<Param>> {
        self.elements(format.elements)?;
        self.finish()
    }

    fn generic(mut self) -> ParseResult<Vec<Param>> {
        self.p.bump();
        for (index, declared) in self.info.schema.params.iter().enumerate() {
            if Some(index) != self.info.self_type() && self.p.eat(declared.name) {
                self.p.expect("(")?;
                self.params[index] = match declared.kind {
                    ParamKind::List(_) if self.p.at(")") => Param::List(Box::default()),
                    kind => self.p.param(kind, AttrStyle::Full)?,
                };
                self.p.expect(")")?;
            }
        }
        self.finish()
    }

    fn finish(mut self) -> ParseResult<Vec<Param>> {
        for (index, declared) in self.info.schema.params.iter().enumerate() {
            self.fill_default(index)?;
            if self.params[index] == Param::Absent && !declared.optional {
                return Err(self.missing(index));
            }
        }
        Ok(self.params)
    }

    #[cold]
    fn missing(&self, index: usize) -> Diagnostic {
        let (def, param) = (self.info.schema.name, self.info.schema.params[index].name);
        match Some(index) == self.info.self_type() {
            true => self.p.error(format_args!("expected ':' and the type of '{def}'")),
            false => self.p.error(format_args!("expected parameter '{param}' of '{def}'")),
        }
    }

    /// Whether to read an optional part that begins with one of `first`.
    fn sees(&mut self, first: &First) -> bool {
        is_at(self.p, first) && !self.p.tries_other_way()
    }

    fn elements(&mut self, elements: &[Element]) -> ParseResult {
        elements.iter().try_for_each(|element| match *element {
            Element::Literal(text) => self.p.expect(text),
            Element::Param(syntax) => self.param(syntax),
            Element::Params(params) => self.positional(params),
            Element::Struct(params) => self.keyed(params),
            Element::Custom(directive) => self.directive(directive),
            Element::Group(group) => {
                let elements = match leading_directive(group) {
                    Some((directive, rest)) => {
                        let start = self.p.position();
                        self.directive(directive)?;
                        if self.p.position() == start { group.otherwise } else { rest }
                    }
                    None if self.sees(&group.first) => group.then,
                    None => group.otherwise,
                };
                self.elements(elements)
            }
            _ => Ok(()),
        })
    }

    fn param(&mut self, syntax: &ParamSyntax) -> ParseResult {
        let index = usize::from(syntax.index);
        let kind = self.info.schema.params[index].kind;
        self.params[index] = match kind {
            _ if syntax.is_bracketed => self.p.list_item(kind, syntax.style)?,
            ParamKind::List(_) if !self.sees(&syntax.first) => Param::List(Box::default()),
            kind => self.p.param(kind, syntax.style)?,
        };
        Ok(())
    }

    fn may_be_left_out(&self, syntax: &ParamSyntax) -> bool {
        let declared = &self.info.schema.params[usize::from(syntax.index)];
        declared.optional || declared.default.is_some()
    }

    fn positional(&mut self, params: &[ParamSyntax]) -> ParseResult {
        // `needs_comma` holds just after a value, and `needs_value` just after a comma.
        let (mut needs_comma, mut needs_value) = (false, false);
        for (position, syntax) in params.iter().enumerate() {
            if needs_comma {
                let may_end = params[position..].iter().all(|it| self.may_be_left_out(it));
                if may_end && (!self.p.at(",") || self.p.tries_other_way()) {
                    break;
                }
                self.p.expect(",")?;
                (needs_comma, needs_value) = (false, true);
            }
            let is_last_chance = needs_value && position + 1 == params.len();
            if is_last_chance || !self.may_be_left_out(syntax) || self.sees(&syntax.first) {
                self.param(syntax)?;
                (needs_comma, needs_value) = (true, false);
            }
        }
        Ok(())
    }

    fn keyed(&mut self, params: &[ParamSyntax]) -> ParseResult {
        let declared = self.info.schema.params;
        let name = |syntax: &ParamSyntax| declared[usize::from(syntax.index)].name;
        let optional_count = params.iter().filter(|it| self.may_be_left_out(it)).count();
        // A keyword that names no parameter may belong to what follows. With `=` after it, it is a mistake.
        let at_entry = self
            .p
            .peek_keyword()
            .is_some_and(|key| params.iter().any(|it| name(it) == key) || self.p.lexer().next().text == "=");
        if optional_count == params.len() && (!at_entry || self.p.tries_other_way()) {
            return Ok(());
        }
        let mut missing: smallvec::SmallVec<[&ParamSyntax; 8]> = params.iter().collect();
        loop {
            let key = self.p.optional_keyword().ok_or_else(|| self.p.error("expected a parameter name in struct"))?;
            self.p.expect("=")?;
            let Some(found) = missing.iter().position(|it| name(it) == key) else {
                return Err(self.p.error(format_args!("duplicate or unknown struct parameter name: {key}")));
            };
            self.param(missing.remove(found))?;
            match optional_count {
                0 if missing.is_empty() => break,
                0 => self.p.expect(",")?,
                _ if !self.p.eat_separator(",") => break,
                _ => {}
            }
        }
        match missing.iter().find(|it| !self.may_be_left_out(it)) {
            Some(syntax) => Err(self.p.error(format_args!("struct is missing required parameter: {}", name(syntax)))),
            None => Ok(()),
        }
    }

    fn directive(&mut self, directive: &Directive) -> ParseResult {
        for argument in directive.arguments {
            if let Argument::Ref(Field::Param(index)) = *argument {
                let index = usize::from(index);
                self.fill_default(index)?;
                if Some(index) == self.info.self_type() && self.params[index] == Param::Absent {
                    return Err(self.missing(index));
                }
            }
        }
        match self.info.hooks.get(directive.hook) {
            Hook::DefDirective { parse, .. } => parse(self.p, &mut self.params),
            _ if directive.built_in.is_some() => labels::parse(self.p, &mut self.params, directive.arguments),
            _ => Ok(()),
        }
    }

    fn fill_default(&mut self, index: usize) -> ParseResult {
        if self.params[index] == Param::Absent
            && let Some(default) = self.info.default_param(index, self.p).map_err(|_| self.bad_default(index))?
        {
            self.params[index] = default.clone();
        }
        Ok(())
    }

    #[cold]
    fn bad_default(&self, index: usize) -> Diagnostic {
        let (def, param) = (self.info.schema.name, &self.info.schema.params[index]);
        let text = param.default.unwrap_or_default();
        self.p.error(format_args!("the default of parameter '{}' of '{def}' is not valid: {text}", param.name))
    }
}
