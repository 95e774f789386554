//! Reads an op by its format.

use hashbrown::HashMap;
use opsmith_ods::schema::{
    Arity, AttrSyntax, BodySyntax, BuiltIn, Count, Directive, Element, Field, First, Format, Group, Select, ValueGroup,
    leading_line_breaks,
};
use smallvec::SmallVec;

use super::lookahead::{at_end_of_op, at_statement, is_at, leading_directive, line_breaks};
use super::parsed::{Parsed, Snapshot};
use super::{built_in, reduction};
use crate::constraints::Subject;
use crate::context::{Attr, Diagnostic};
use crate::dialect::{Hook, Trait};
use crate::ir::{OpState, Region};
use crate::text::parse::Checkpoint;
use crate::text::{Argument, Delimiter, OpParser, ParseResult, Parser};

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
    let mut reader = Reader { p, parsed, format, search: None };
    match format.open_ended || format.ambiguous {
        true => reader.search(format, outer_dialect)?,
        false => reader.elements(format.elements)?,
    }
    reader.parsed.finish(reader.p, format)
}

struct Reader<'a, 'p> {
    p: &'p mut OpParser<'a>,
    parsed: Parsed<'a, 'p>,
    format: &'p Format,
    search: Option<Box<Search<'a>>>,
}

/// The state that is kept while several readings of an op are tried.
#[derive(Default)]
struct Search<'a> {
    /// The dialect that the name of the next op may leave out.
    outer_dialect: &'a str,
    /// The offset of a token, and how many line breaks the format itself puts before it.
    breaks: (usize, usize),
    /// The regions by their offsets, each with its end. A region is read once: it defines names and may be large.
    regions: HashMap<usize, (Region, Checkpoint<'a>)>,
    /// The same for the directives that read regions.
    directives: Vec<(&'static Directive, Snapshot<'a>, Checkpoint<'a>)>,
}

impl Search<'_> {
    fn breaks_before(&self, offset: usize) -> usize {
        if self.breaks.0 == offset { self.breaks.1 } else { 0 }
    }
}

fn arity(groups: &[ValueGroup], select: Select) -> Arity {
    match select {
        Select::One(group) => groups[usize::from(group)].arity,
        Select::All => Arity::Variadic,
    }
}

impl<'a> Reader<'a, '_> {
    /// Takes the first reading of `format` after which the op can end.
    #[inline(never)]
    fn search(&mut self, format: &Format, outer_dialect: &'a str) -> ParseResult {
        self.search = Some(Box::new(Search { outer_dialect, ..Search::default() }));
        let mut attempts = self.p.begin_search(format.ambiguous);
        loop {
            let outcome = self.elements(format.elements);
            let has_succeeded = outcome.is_ok() && (!self.p.has_chosen() || at_end_of_op(self.p, outer_dialect));
            if !self.p.try_again(&mut attempts, has_succeeded) {
                return outcome;
            }
            self.parsed.clear();
            self.search.iter_mut().for_each(|search| search.breaks = (0, 0));
        }
    }

    /// Whether to read an optional part that begins with one of `first`.
    #[inline]
    fn sees(&mut self, first: &First) -> bool {
        is_at(self.p, first) && self.takes(&[])
    }

    /// Whether to read an optional part that can begin with the next token. `elements` are those of a group.
    ///
    /// As in MLIR, the first choice is to read it. The exception is a token that looks like the next op and starts a
    /// line where the format has no line break: that is first taken for the next op.
    #[inline]
    fn takes(&mut self, elements: &[Element]) -> bool {
        let Some(search) = &self.search else { return true };
        let breaks = line_breaks(self.p);
        if breaks == 0 || !at_statement(self.p, search.outer_dialect) {
            return !self.p.tries_other_way();
        }
        let is_own_line = breaks <= search.breaks_before(self.p.position().offset) + leading_line_breaks(elements);
        is_own_line != self.p.choose()
    }

    fn elements(&mut self, elements: &[Element]) -> ParseResult {
        for element in elements {
            match *element {
                Element::Space => continue,
                Element::Newline => {
                    let offset = self.p.position().offset;
                    self.search.iter_mut().for_each(|it| it.breaks = (offset, it.breaks_before(offset) + 1));
                    continue;
                }
                Element::Literal(text) => self.p.expect(text),
                Element::Group(group) => self.group(group),
                Element::Clauses(clauses, false) => self.clauses(clauses),
                Element::Clauses(clauses, true) => self.separated_clauses(clauses),
                Element::Custom(directive) => self.directive(directive),
                Element::Operands(select) => self.operands(select),
                Element::Types(field, count) => self.types(field, count),
                Element::StrippedType(field, name) => {
                    self.p.stripped_type(name).map(|ty| self.parsed.set_types(field, [ty]))
                }
                Element::FunctionalType(inputs, results) => self.functional_type(inputs, results),
                Element::Attr(syntax) => self.attr(syntax),
                Element::Regions(select) => self.regions(select, &[]),
                Element::Body(syntax) => self.body(syntax),
                Element::Arguments(region, group, _) => self.arguments(region, group),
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
        let elements = match leading_directive(group) {
            Some((directive, rest)) => {
                let start = self.p.position();
                self.directive(directive)?;
                if self.p.position() == start { group.otherwise } else { rest }
            }
            None if is_at(self.p, &group.first) && self.takes(group.then) => group.then,
            None => group.otherwise,
        };
        self.elements(elements)
    }

    fn clauses(&mut self, clauses: &[Group]) -> ParseResult {
        let mut seen = 0_u128;
        loop {
            let mut unseen = (0..clauses.len()).filter(|index| seen & (1 << index) == 0);
            let Some(index) = unseen.find(|&index| self.sees(&clauses[index].first)) else { break };
            seen |= 1 << index;
            self.elements(clauses[index].then)?;
        }
        let is_repeated = (0..clauses.len()).any(|index| seen & (1 << index) != 0 && self.sees(&clauses[index].first));
        if is_repeated { Err(self.repeated_clause()) } else { Ok(()) }
    }

    fn separated_clauses(&mut self, clauses: &[Group]) -> ParseResult {
        let mut seen = 0_u128;
        while seen == 0 || self.p.eat_separator(",") {
            let Some(index) = (0..clauses.len()).find(|&index| self.sees(&clauses[index].first)) else {
                return if seen == 0 { Ok(()) } else { Err(self.p.error("expected a clause after ','")) };
            };
            if seen & (1 << index) != 0 {
                return Err(self.repeated_clause());
            }
            seen |= 1 << index;
            self.elements(clauses[index].then)?;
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

    fn directive(&mut self, directive: &'static Directive) -> ParseResult {
        if self.search.is_none() { self.run_directive(directive) } else { self.directive_in_search(directive) }
    }

    #[inline(never)]
    fn directive_in_search(&mut self, directive: &'static Directive) -> ParseResult {
        let mut done = self.search.iter().flat_map(|search| &search.directives);
        if let Some((_, snapshot, end)) = done.find(|it| std::ptr::eq(it.0, directive)) {
            self.parsed.restore(snapshot.clone());
            self.p.rewind(*end);
            return Ok(());
        }
        let regions = self.p.regions_made();
        let outcome = self.run_directive(directive);
        match &mut self.search {
            Some(search) if self.p.regions_made() > regions && outcome.is_ok() => {
                self.p.commit_choices();
                search.directives.push((directive, self.parsed.snapshot(), self.p.checkpoint()));
            }
            _ if self.p.regions_made() > regions => self.p.stop_searching(),
            _ => {}
        }
        outcome
    }

    fn run_directive(&mut self, directive: &Directive) -> ParseResult {
        match (self.parsed.hooks.get(directive.hook), directive.built_in) {
            (Hook::OpDirective { parse, .. }, _) => {
                self.parsed.divide_for_references(self.p.cx());
                Parser::without_choices(self.p, |p| parse(p, &mut self.parsed))
            }
            // The body of a function nests, so it stays out of the large frame of the other directives.
            (_, Some(BuiltIn::Function)) => {
                Parser::without_choices(self.p, |p| p.function(self.parsed.state))?;
                self.parsed.regions.set(Select::One(0), std::mem::take(&mut self.parsed.state.regions));
                Ok(())
            }
            (_, Some(BuiltIn::PairedRegion(_))) => {
                Parser::without_choices(self.p, |p| reduction::parse_region(p, &mut self.parsed, directive.arguments))
            }
            (_, Some(built_in)) => built_in::parse(self.p, &mut self.parsed, built_in, directive.arguments),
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
            if arity != Arity::Variadic || !self.p.eat_separator(",") {
                return Ok(());
            }
        }
    }

    fn nested_operands(&mut self, select: Select, slot: u16) -> ParseResult {
        let mut sizes = SmallVec::<[i32; 8]>::new();
        while self.sees_inner_list(sizes.is_empty()) {
            let operands = self.p.operands(Delimiter::Paren)?;
            sizes.push(operands.len().try_into().unwrap_or(i32::MAX));
            self.parsed.operands.set(select, operands);
            if !self.p.eat_separator(",") {
                break;
            }
        }
        self.parsed.set_sizes(self.p.cx(), slot, &sizes);
        Ok(())
    }

    /// Whether an inner list is read here. In an ambiguous format, a comma with no `(` after it is left unread.
    fn sees_inner_list(&mut self, is_first: bool) -> bool {
        if is_first { self.p.at("(") && self.takes(&[]) } else { self.p.at("(") || self.p.is_choosing() }
    }

    fn types(&mut self, field: Field, count: Count) -> ParseResult {
        let select = self.parsed.type_groups(field).1;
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
            self.parsed.set_types(field, []);
            return Ok(());
        }
        loop {
            let ty = self.p.ty()?;
            self.parsed.set_types(field, [ty]);
            if arity != Arity::Variadic || !self.p.eat_separator(",") {
                return Ok(());
            }
        }
    }

    fn nested_types(&mut self, field: Field) -> ParseResult {
        let mut is_first = true;
        while self.sees_inner_list(std::mem::take(&mut is_first)) {
            let types = self.p.delimited_types(Delimiter::Paren)?;
            self.parsed.set_types(field, types);
            if !self.p.eat_separator(",") {
                break;
            }
        }
        Ok(())
    }

    fn functional_type(&mut self, inputs: Field, results: Field) -> ParseResult {
        // The function type may also be written as an alias.
        if !self.p.at("(") {
            let (cx, ty) = (self.p.cx(), self.p.ty_as::<crate::context::FunctionType>()?);
            self.parsed.set_types(inputs, ty.inputs(cx).iter().copied());
            self.parsed.set_types(results, ty.results(cx).iter().copied());
            return Ok(());
        }
        let (input_types, result_types) = self.p.functional_type()?;
        self.parsed.set_types(inputs, input_types);
        self.parsed.set_types(results, result_types);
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

    fn arguments(&mut self, region: u16, group: u16) -> ParseResult {
        let is_single = self.parsed.schema.regions[usize::from(region)]
            .body
            .is_some_and(|it| it.arguments[usize::from(group)].is_single);
        let mut goes_on = is_single || self.sees(&OPERAND);
        while goes_on {
            self.parsed.arguments.push((region, group, self.p.argument()?));
            goes_on = !is_single && self.p.eat_separator(",");
        }
        Ok(())
    }

    fn body(&mut self, syntax: &BodySyntax) -> ParseResult {
        let arguments = self.parsed.typed_arguments(self.p, self.format, syntax)?;
        self.regions(Select::One(syntax.region), &arguments)
    }

    fn regions(&mut self, select: Select, arguments: &[Argument<'a>]) -> ParseResult {
        self.parsed.regions.is_whole |= select == Select::All;
        let is_list = !matches!(select, Select::One(group) if !self.parsed.schema.regions[usize::from(group)].variadic);
        if is_list && !self.sees(&REGION) {
            return Ok(());
        }
        let info = self.parsed.state.kind.info(self.p.cx());
        loop {
            let region =
                if self.search.is_none() { self.p.region(arguments) } else { self.region_in_search(arguments) }?;
            if info.has_trait(Trait::SingleBlock) {
                self.p.ensure_terminator(self.parsed.state, region);
            }
            self.parsed.regions.push(select, region);
            if !is_list || !self.p.eat_separator(",") {
                return Ok(());
            }
        }
    }

    #[inline(never)]
    fn region_in_search(&mut self, arguments: &[Argument<'a>]) -> ParseResult<Region> {
        let Some(search) = self.search.as_mut().filter(|_| self.p.at("{")) else { return self.p.region(arguments) };
        let offset = self.p.position().offset;
        if let Some(&(region, end)) = search.regions.get(&offset) {
            self.p.rewind(end);
            return Ok(region);
        }
        let region =
            Parser::without_choices(self.p, |p| p.region(arguments)).inspect_err(|_| self.p.stop_searching())?;
        search.regions.insert(offset, (region, self.p.checkpoint()));
        Ok(region)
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
            if !is_list || !self.p.eat_separator(",") {
                return Ok(());
            }
        }
    }

    #[inline]
    fn attr_dict(&mut self, with_keyword: bool) -> ParseResult {
        if !self.p.at(if with_keyword { "attributes" } else { "{" }) || !self.takes(&[]) {
            return Ok(());
        }
        let position = self.p.position();
        let entries = if with_keyword { self.p.attr_dict_with_keyword()? } else { self.p.attr_dict()? };
        self.parsed.set_dictionary(self.p, position, &entries)
    }

    fn prop_dict(&mut self) -> ParseResult {
        if !self.p.at("<") || !self.takes(&[]) {
            return Ok(());
        }
        self.p.bump();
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
