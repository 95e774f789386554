//! Reads an op by its format.

use opsmith_ods::schema::{
    Arity, AttrSyntax, Count, Directive, Element, Field, First, Format, Group, Select, ValueGroup, starts_line,
};
use smallvec::SmallVec;

use super::built_in;
use super::lookahead::{at_next_statement, is_at, leading_directive};
use super::parsed::{Groups, Parsed};
use crate::hooks::Hook;
use crate::parse::lexer::TokenKind;
use crate::verify::Subject;
use crate::{Attr, Delimiter, Diagnostic, OpParser, OpState, ParseResult, Trait, Type};

const OPERAND: First = First { classes: First::VALUE, literals: &[] };
const SUCCESSOR: First = First { classes: First::BLOCK, literals: &[] };
const REGION: First = First { classes: First::REGION, literals: &[] };
const TYPE: First = First { classes: First::TYPE_KEYWORD | First::BANG, literals: &["("] };

/// Reads what follows an op's name. `outer_dialect` is the default one where the op stands.
pub(crate) fn parse_op<'a>(
    p: &mut OpParser<'a>,
    state: &mut OpState,
    format: &Format,
    outer_dialect: &'a str,
) -> ParseResult {
    let info = state.kind.info(p.cx());
    let Some(schema) = info.schema else { return Ok(()) };
    let parsed = Parsed::new(state, schema, info.hooks);
    let next_op_dialect = format.open_ended.then_some(outer_dialect);
    let mut reader = Reader { p, parsed, next_op_dialect, breaks: (0, 0) };
    reader.sequence(format.elements, format.required)?;
    reader.parsed.finish(reader.p, format)
}

struct Reader<'a, 'p> {
    p: &'p mut OpParser<'a>,
    parsed: Parsed<'a, 'p>,
    /// Where the op may end, the next one could be taken for an optional part. This is the dialect that its name may
    /// leave out.
    next_op_dialect: Option<&'a str>,
    /// The offset of a token, and how many line breaks the format itself puts before it.
    breaks: (usize, usize),
}

fn arity(groups: &[ValueGroup], select: Select) -> Arity {
    match select {
        Select::One(group) => groups[usize::from(group)].arity,
        Select::All => Arity::Variadic,
    }
}

impl Reader<'_, '_> {
    /// Whether an optional part that begins with one of `first` comes next.
    #[inline]
    fn sees(&self, first: &First) -> bool {
        is_at(self.p, first) && !self.is_at_next_op()
    }

    #[inline]
    fn is_at_next_op(&self) -> bool {
        self.next_op_dialect.is_some_and(|dialect| at_next_statement(self.p, dialect, self.own_breaks()))
    }

    fn own_breaks(&self) -> usize {
        if self.breaks.0 == self.p.position().offset { self.breaks.1 } else { 0 }
    }

    /// Reads `elements`, of which the first `required` go up to the last that always has a token.
    #[inline]
    fn sequence(&mut self, elements: &[Element], required: u32) -> ParseResult {
        let Some(dialect) = self.next_op_dialect.take() else { return self.elements(elements) };
        let (head, tail) = elements.split_at(required.saturating_sub(1) as usize);
        self.elements(head)?;
        self.next_op_dialect = Some(dialect);
        self.elements(tail)
    }

    fn elements(&mut self, elements: &[Element]) -> ParseResult {
        for element in elements {
            match *element {
                Element::Space => continue,
                Element::Newline => {
                    self.breaks = (self.p.position().offset, self.own_breaks() + 1);
                    continue;
                }
                Element::Literal(text) => self.p.expect(text),
                Element::Group(group) => self.group(group),
                Element::Clauses(clauses) => self.clauses(clauses),
                Element::Custom(directive) => self.directive(directive),
                Element::Operands(select) => self.operands(select),
                Element::Types(field, count) => self.types(field, count),
                Element::StrippedType(field, name) => self.p.stripped_type(name).map(|ty| self.set_types(field, [ty])),
                Element::FunctionalType(inputs, results) => self.functional_type(inputs, results),
                Element::Attr(syntax) => self.attr(syntax),
                Element::Regions(select) => self.regions(select),
                Element::Successors(select) => self.successors(select),
                Element::AttrDict(with_keyword) => self.attr_dict(with_keyword),
                Element::PropDict => self.prop_dict(),
                Element::Flag(slot) => {
                    self.parsed.set_attr(slot, Some(Attr::UNIT));
                    continue;
                }
                Element::Param(_) | Element::Params(_) | Element::Struct(_) => continue,
            }?;
        }
        Ok(())
    }

    fn group(&mut self, group: &Group) -> ParseResult {
        let otherwise = (group.otherwise, group.otherwise_required);
        let (elements, required) = match leading_directive(group) {
            Some((directive, rest)) => {
                let (start, done) = (self.p.position(), (group.then.len() - rest.len()) as u32);
                self.directive(directive)?;
                if self.p.position() == start { otherwise } else { (rest, group.then_required.saturating_sub(done)) }
            }
            None if self.sees_group(group) => (group.then, group.then_required),
            None => otherwise,
        };
        self.sequence(elements, required)
    }

    fn sees_group(&self, group: &Group) -> bool {
        // Where a group starts a line with the name of an op, nothing tells the two apart. As in MLIR, the group wins.
        let is_own_keyword = || self.p.token().kind == TokenKind::Keyword && starts_line(group.then);
        is_at(self.p, &group.first) && (group.otherwise_required > 0 || !self.is_at_next_op() || is_own_keyword())
    }

    fn clauses(&mut self, clauses: &[Group]) -> ParseResult {
        let mut seen = 0_u128;
        while let Some(index) = clauses.iter().position(|clause| self.sees(&clause.first)) {
            if seen & (1 << index) != 0 {
                return Err(self.repeated_clause());
            }
            seen |= 1 << index;
            self.sequence(clauses[index].then, clauses[index].then_required)?;
        }
        Ok(())
    }

    #[cold]
    fn repeated_clause(&self) -> Diagnostic {
        let keyword = self.p.token().text;
        let message =
            format_args!("`{keyword}` clause can appear at most once in the expansion of the oilist directive");
        self.parsed.error_at_name(self.p, message)
    }

    fn directive(&mut self, directive: &Directive) -> ParseResult {
        match (self.parsed.hooks.get(directive.hook), directive.built_in) {
            (Hook::OpDirective { parse, .. }, _) => {
                self.parsed.divide_for_references(self.p.cx());
                parse(self.p, &mut self.parsed)
            }
            (_, Some(directive)) => built_in::parse(self.p, &mut self.parsed, directive),
            _ => Err(self.p.error(format_args!("needs the Rust parser of custom<{}>", directive.name))),
        }
    }

    fn operands(&mut self, select: Select) -> ParseResult {
        self.parsed.operands.is_whole |= select == Select::All;
        let arity = arity(self.parsed.schema.operands, select);
        if let Arity::VariadicOfVariadic(slot) = arity {
            return self.nested_operands(select, slot);
        }
        if arity != Arity::Single && !self.sees(&OPERAND) {
            return Ok(());
        }
        loop {
            self.parsed.operands.push(select, self.p.operand()?);
            if arity != Arity::Variadic || !self.p.eat(",") {
                return Ok(());
            }
        }
    }

    fn nested_operands(&mut self, select: Select, slot: u16) -> ParseResult {
        let mut sizes = SmallVec::<[i32; 8]>::new();
        while self.p.at("(") {
            let operands = self.p.operands(Delimiter::Paren)?;
            sizes.push(operands.len().try_into().unwrap_or(i32::MAX));
            self.parsed.operands.set(select, operands);
            if !self.p.eat(",") {
                break;
            }
        }
        self.parsed.set_sizes(self.p.cx(), slot, &sizes);
        Ok(())
    }

    fn type_groups(&mut self, field: Field) -> (&mut Groups<Type>, Select) {
        match field {
            Field::OperandTypes(select) => (&mut self.parsed.operand_types, select),
            Field::ResultTypes(select) => (&mut self.parsed.result_types, select),
            _ => unreachable!("only operands and results have types in a format"),
        }
    }

    fn set_types(&mut self, field: Field, types: impl IntoIterator<Item = Type>) {
        let (groups, select) = self.type_groups(field);
        groups.set(select, types);
    }

    fn types(&mut self, field: Field, count: Count) -> ParseResult {
        let select = self.type_groups(field).1;
        let schema = self.parsed.schema;
        let arity =
            arity(if matches!(field, Field::OperandTypes(_)) { schema.operands } else { schema.results }, select);
        if let Arity::VariadicOfVariadic(_) = arity {
            return self.nested_types(field);
        }
        let is_empty = match count {
            Count::Some => false,
            Count::AsOperands => self.parsed.operands(select).is_empty(),
            Count::Any => !self.sees(&TYPE),
        };
        if is_empty {
            self.set_types(field, []);
            return Ok(());
        }
        loop {
            let ty = self.p.ty()?;
            self.set_types(field, [ty]);
            if arity != Arity::Variadic || !self.p.eat(",") {
                return Ok(());
            }
        }
    }

    fn nested_types(&mut self, field: Field) -> ParseResult {
        while self.p.at("(") {
            let types = self.p.delimited_types(Delimiter::Paren)?;
            self.set_types(field, types);
            if !self.p.eat(",") {
                break;
            }
        }
        Ok(())
    }

    fn functional_type(&mut self, inputs: Field, results: Field) -> ParseResult {
        // An alias of a function type does as well.
        if !self.p.at("(") {
            let (cx, ty) = (self.p.cx(), self.p.ty_as::<crate::FunctionType>()?);
            self.set_types(inputs, ty.inputs(cx).iter().copied());
            self.set_types(results, ty.results(cx).iter().copied());
            return Ok(());
        }
        let (input_types, result_types) = self.p.functional_type()?;
        self.set_types(inputs, input_types);
        self.set_types(results, result_types);
        Ok(())
    }

    fn attr(&mut self, syntax: &AttrSyntax) -> ParseResult {
        if syntax.optional.as_ref().is_some_and(|first| !self.sees(first)) {
            return Ok(());
        }
        let (position, slot) = (self.p.position(), &self.parsed.schema.attrs[usize::from(syntax.slot)]);
        let attr = self.p.styled_attr(syntax.style, slot.name)?;
        if !Subject::Attr(attr).may_satisfy(self.p.cx(), self.parsed.hooks, slot.storage) {
            return Err(self.p.error_at(position, "invalid kind of attribute specified"));
        }
        self.parsed.set_attr(syntax.slot, Some(attr));
        Ok(())
    }

    fn regions(&mut self, select: Select) -> ParseResult {
        self.parsed.regions.is_whole |= select == Select::All;
        let is_list = !matches!(select, Select::One(group) if !self.parsed.schema.regions[usize::from(group)].variadic);
        if is_list && !self.sees(&REGION) {
            return Ok(());
        }
        let info = self.parsed.state.kind.info(self.p.cx());
        loop {
            let region = self.p.region(&[])?;
            if info.has_trait(Trait::SingleBlock) {
                self.p.ensure_terminator(self.parsed.state, region);
            }
            self.parsed.regions.push(select, region);
            if !is_list || !self.p.eat(",") {
                return Ok(());
            }
        }
    }

    fn successors(&mut self, select: Select) -> ParseResult {
        self.parsed.successors.is_whole |= select == Select::All;
        let is_list =
            !matches!(select, Select::One(group) if !self.parsed.schema.successors[usize::from(group)].variadic);
        if is_list && !self.sees(&SUCCESSOR) {
            return Ok(());
        }
        loop {
            self.parsed.successors.push(select, self.p.successor()?);
            if !is_list || !self.p.eat(",") {
                return Ok(());
            }
        }
    }

    #[inline]
    fn attr_dict(&mut self, with_keyword: bool) -> ParseResult {
        if !self.p.at(if with_keyword { "attributes" } else { "{" }) {
            return Ok(());
        }
        let position = self.p.position();
        let entries = if with_keyword { self.p.attr_dict_with_keyword()? } else { self.p.attr_dict()? };
        self.parsed.set_dictionary(self.p, position, &entries)
    }

    fn prop_dict(&mut self) -> ParseResult {
        if !self.p.eat("<") {
            return Ok(());
        }
        let (cx, position) = (self.p.cx(), self.p.position());
        let entries = self.p.dictionary()?.entries(cx);
        let is_declared = |name| self.parsed.schema.attrs.iter().any(|slot| slot.name == name);
        if let Some(name) = entries.iter().map(|entry| entry.name.as_str(cx)).find(|&name| !is_declared(name)) {
            return Err(self.p.error_at(position, format_args!("has no property '{name}'")));
        }
        self.parsed.set_dictionary(self.p, position, entries)?;
        self.p.expect(">")
    }
}
