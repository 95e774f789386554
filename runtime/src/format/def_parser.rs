//! Reads the types and attributes that specs define.

use opsmith_ods::schema::{Argument, AttrStyle, Directive, Element, Field, Format, ParamKind, ParamSyntax, Syntax};

use super::lookahead::{is_at, leading_directive};
use super::{enums, has_its_hooks};
use crate::hooks::Hook;
use crate::parse::lexer::TokenKind;
use crate::registry::DefInfo;
use crate::{Attr, DefId, Delimiter, Diagnostic, Param, ParseResult, Parser, Type};

impl Parser<'_> {
    /// Reads what follows the mnemonic of a type.
    pub(crate) fn defined_type(&mut self, def: DefId) -> ParseResult<Type> {
        let (cx, position) = (self.cx(), self.position());
        let info = cx.catalog.def(def);
        if let Syntax::Custom(hook) = info.schema.syntax
            && let Hook::TypeSyntax { parse, .. } = info.hooks.get(hook)
        {
            return parse(self);
        }
        let params = self.params_of(info)?;
        self.checked(position, def.make_type(cx, params))
    }

    /// Reads what follows the mnemonic of an attribute. `ty` is the type after it, or the one that is expected.
    pub(crate) fn defined_attr(&mut self, def: DefId, ty: Option<Type>) -> ParseResult<Attr> {
        let (cx, position) = (self.cx(), self.position());
        let info = cx.catalog.def(def);
        if let Syntax::Custom(hook) = info.schema.syntax
            && let Hook::AttrSyntax { parse, .. } = info.hooks.get(hook)
        {
            return parse(self, ty);
        }
        let params = self.params_of(info)?;
        self.checked(position, def.make_attr(cx, params, info.schema.typed.then(|| ty.unwrap_or(Type::NONE))))
    }

    fn params_of(&mut self, info: &DefInfo) -> ParseResult<Vec<Param>> {
        let format = match info.schema.syntax {
            Syntax::None => &Format::default(),
            Syntax::Verbatim => return Ok(vec![self.verbatim_group()?]),
            Syntax::Format(format) if has_its_hooks(format, info.hooks) => format,
            _ => {
                return Err(
                    self.error(format_args!("'{}' is read by Rust code that is not linked in", info.schema.name))
                );
            }
        };
        let mut reader = Reader { p: self, info, params: vec![Param::Absent; info.schema.params.len()] };
        reader.elements(format.elements)?;
        (0..info.schema.params.len()).try_for_each(|index| reader.fill_default(index))?;
        Ok(reader.params)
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
            ParamKind::Float => Param::Float(self.float()?.to_bits()),
            ParamKind::Str => Param::Str(self.string()?),
            ParamKind::Enum(cases) => Param::Int(enums::parse_param(self, cases)?.into()),
            ParamKind::Type(_) => {
                Param::Type(if let AttrStyle::Stripped(name) = style { self.stripped_type(name)? } else { self.ty()? })
            }
            ParamKind::Attr(_) => Param::Attr(self.styled_attr(style, "")?),
            ParamKind::List(&element) => self.param_list(element, style, Delimiter::None)?,
        })
    }

    /// The lists inside a list are in square brackets.
    fn param_list(&mut self, kind: ParamKind, style: AttrStyle, delimiter: Delimiter) -> ParseResult<Param> {
        let items = self.list_of(delimiter, |p| match kind {
            ParamKind::List(&element) => p.param_list(element, style, Delimiter::Square),
            _ => p.param(kind, style),
        })?;
        Ok(Param::List(items.into()))
    }
}

impl DefInfo {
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

impl Reader<'_, '_> {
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
                    None if is_at(self.p, &group.first) => group.then,
                    None => group.otherwise,
                };
                self.elements(elements)
            }
            _ => Ok(()),
        })
    }

    fn param(&mut self, syntax: &ParamSyntax) -> ParseResult {
        let index = usize::from(syntax.index);
        self.params[index] = match self.info.schema.params[index].kind {
            ParamKind::List(_) if !is_at(self.p, &syntax.first) => Param::List(Box::default()),
            kind => self.p.param(kind, syntax.style)?,
        };
        Ok(())
    }

    fn may_be_left_out(&self, syntax: &ParamSyntax) -> bool {
        let declared = &self.info.schema.params[usize::from(syntax.index)];
        declared.optional || declared.default.is_some()
    }

    fn positional(&mut self, params: &[ParamSyntax]) -> ParseResult {
        // Whether a value has been read and no comma since, and the other way round.
        let (mut needs_comma, mut needs_value) = (false, false);
        for (position, syntax) in params.iter().enumerate() {
            if needs_comma {
                if !self.p.at(",") && params[position..].iter().all(|it| self.may_be_left_out(it)) {
                    break;
                }
                self.p.expect(",")?;
                (needs_comma, needs_value) = (false, true);
            }
            let is_last_chance = needs_value && position + 1 == params.len();
            if is_last_chance || !self.may_be_left_out(syntax) || is_at(self.p, &syntax.first) {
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
        if optional_count == params.len() && !at_entry {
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
                _ if !self.p.eat(",") => break,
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
                self.fill_default(index.into())?;
            }
        }
        match self.info.hooks.get(directive.hook) {
            Hook::DefDirective { parse, .. } => parse(self.p, &mut self.params),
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
