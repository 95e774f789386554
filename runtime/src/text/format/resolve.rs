//! Makes an op's state from the parts that were read: works out the unwritten types, and looks up the operands.

use std::fmt::Display;

use opsmith_ods::schema::{
    Arity, BodySyntax, Field, Format, Part, Segments, Select, Transform, TypeSource, UnwrittenType, ValueGroup,
};
use smallvec::SmallVec;

use super::parsed::{Groups, Parsed};
use crate::constraints::bodies::expand;
use crate::constraints::pred::element_count;
use crate::constraints::relation::listed;
use crate::constraints::{related_type, transformed};
use crate::context::{Attr, Context, DenseI32ArrayAttr, Diagnostic, Type};
use crate::ir::Types;
use crate::text::{Argument, OpParser, ParseResult};

impl<'a> Parsed<'a, '_> {
    #[cold]
    pub(super) fn error_at_name(&self, p: &OpParser<'_>, message: impl Display) -> Diagnostic {
        Diagnostic::error(p.cx(), self.state.loc, format_args!("custom op '{}' {message}", self.schema.name))
    }

    pub(super) fn finish(&mut self, p: &mut OpParser<'a>, format: &Format) -> ParseResult {
        let (cx, schema) = (p.cx(), self.schema);
        self.apply_defaults(p, format, true)?;
        if !format.unwritten_types.is_empty()
            && (self.operands.is_whole || self.operand_types.is_whole || self.result_types.is_whole)
        {
            let (operands_fit, _) = self.divide_for_references(cx);
            if !operands_fit {
                let count = self.operands(Select::All).len().max(self.operand_types(Select::All).len());
                return Err(
                    self.error_at_name(p, format_args!("cannot divide {count} operands among its operand groups"))
                );
            }
        }
        format.unwritten_types.iter().try_for_each(|unwritten| self.work_out(p, unwritten))?;
        self.resolve_operands(p)?;
        if !self.operands.is_whole {
            for (declared, group) in schema.operands.iter().zip(0..) {
                // A list of lists may have been left out with its optional group.
                if let Arity::VariadicOfVariadic(slot) = declared.arity
                    && self.operands(Select::One(group)).is_empty()
                {
                    self.set_sizes(cx, slot, &[]);
                }
            }
            self.record_sizes(p, "operand", schema.operands, schema.operand_segments, |this, group| {
                this.operands(group).len()
            })?;
        }
        self.successors.add_to(&mut self.state.successors, schema.successors.len());
        self.add_regions(p);
        if format.infers_results {
            return self
                .state
                .infer_result_types(p.ir())
                .map_err(|message| Diagnostic::error(cx, self.state.loc, message));
        }
        self.result_types.add_to(&mut self.state.result_types, schema.results.len());
        if !self.result_types.is_whole {
            self.record_sizes(p, "result", schema.results, schema.result_segments, |this, group| {
                this.result_types(group).len()
            })?;
        }
        Ok(())
    }

    /// Gives its default to each type that the text has left out so far, and to each attribute if `with_attrs`.
    fn apply_defaults(&mut self, p: &OpParser<'a>, format: &Format, with_attrs: bool) -> ParseResult {
        for &(field, text) in format.defaults {
            if let Field::Attr(slot) = field {
                self.set_attr(slot, p.cx().fixed_attr(text).filter(|_| with_attrs));
                continue;
            }
            let (types, select) = self.type_groups(field);
            if types.get(select).is_empty() {
                types.push(select, p.cx().fixed_type(text).ok_or_else(|| p.unknown_type(text))?);
            }
        }
        Ok(())
    }

    /// The arguments that were named for a region, with the types that follow from the text so far.
    #[inline(never)]
    pub(super) fn typed_arguments(
        &mut self,
        p: &OpParser<'a>,
        format: &Format,
        syntax: &BodySyntax,
    ) -> ParseResult<Vec<Argument<'a>>> {
        let declared = &self.schema.regions[usize::from(syntax.named_for)];
        let Some(body) = declared.body.filter(|_| syntax.has_named_arguments) else { return Ok(Vec::new()) };
        // The rest of the text may still give types, so those that are worked out here are not kept.
        let written = (self.operand_types.clone(), self.result_types.clone());
        self.divide_for_references(p.cx());
        self.apply_defaults(p, format, false)?;
        syntax.known_types.iter().try_for_each(|unwritten| self.work_out(p, unwritten))?;
        let (cx, mut arguments) = (p.cx(), Vec::with_capacity(self.arguments.len()));
        for (group, index) in body.arguments.iter().zip(0..) {
            let names = self.arguments.iter().filter(|it| (it.0, it.1) == (syntax.named_for, index)).map(|it| it.2);
            let types_of = |part| match part {
                Part::Operand(group) => Types::from(self.operand_types(Select::One(group))).into_iter(),
                Part::Result(group) => Types::from(self.result_types(Select::One(group))).into_iter(),
                Part::Attr(slot) => {
                    Types::from_iter(self.attr(cx, slot).and_then(|attr| related_type(cx, attr))).into_iter()
                }
            };
            let count = names.clone().count();
            match expand(cx, group.types.or_assigned(syntax.assigned), types_of, count) {
                Some(types) if types.len() == count => {
                    arguments.extend(names.zip(types).map(|(name, ty)| name.with_type(ty)))
                }
                Some(_) if group.is_carried => {
                    return Err(self.error_at_name(p, "mismatch in number of loop-carried values and defined values"));
                }
                Some(types) => {
                    return Err(self.error_at_name(
                        p,
                        format_args!("names {count} of the {} arguments '{}'", types.len(), group.name),
                    ));
                }
                None => {
                    return Err(
                        self.error_at_name(p, format_args!("cannot infer the type of the argument '{}'", group.name))
                    );
                }
            }
        }
        (self.operand_types, self.result_types) = written;
        Ok(arguments)
    }

    /// Divides the lists that were read whole among their groups, so that those can be referred to. Says whether that was
    /// possible for the operands, and for the results.
    pub(super) fn divide_for_references(&mut self, cx: &Context) -> (bool, bool) {
        let (schema, slots) = (self.schema, &self.state.slots[..]);
        let operands = divide(cx, &mut self.operands, schema.operands, schema.operand_segments, slots);
        let types = match self.operand_types.is_whole && !self.operands.is_whole {
            true => {
                let sizes = (0..schema.operands.len() as u16).map(|group| self.operands.get(Select::One(group)).len());
                // A mismatch is reported when the operands are looked up.
                self.operand_types.divide(sizes);
                true
            }
            false => divide(cx, &mut self.operand_types, schema.operands, schema.operand_segments, slots),
        };
        if self.regions.is_whole {
            divide_tail(&mut self.regions, schema.regions.len());
        }
        if self.successors.is_whole {
            divide_tail(&mut self.successors, schema.successors.len());
        }
        (operands && types, divide(cx, &mut self.result_types, schema.results, schema.result_segments, slots))
    }

    fn work_out(&mut self, p: &OpParser<'a>, unwritten: &UnwrittenType) -> ParseResult {
        let cx = p.cx();
        let (is_operand, group) = match unwritten.part {
            Part::Operand(group) => (true, Select::One(group)),
            Part::Result(group) => (false, Select::One(group)),
            Part::Attr(_) => return Ok(()),
        };
        let mut count = if is_operand { self.operands(group).len() } else { 1 };
        let ty = match unwritten.source {
            _ if count == 0 && !unwritten.pairwise && !is_list(unwritten.source) => return Ok(()),
            TypeSource::Fixed(text) => cx.fixed_type(text).ok_or_else(|| p.unknown_type(text))?,
            TypeSource::From(from, transforms) => {
                let attr_type;
                let sources = match from {
                    Part::Operand(group) => self.operand_types(Select::One(group)),
                    Part::Result(group) => self.result_types(Select::One(group)),
                    Part::Attr(slot) => {
                        attr_type = self.attr(cx, slot).and_then(|attr| related_type(cx, attr));
                        attr_type.as_slice()
                    }
                };
                let derive = |ty: Option<&Type>| {
                    let derived = ty.and_then(|&ty| transformed(cx, self.hooks, ty, transforms));
                    derived.ok_or_else(|| self.underivable(p, unwritten.part, from, ty.copied()))
                };
                if let Some(types) = sources.first().and_then(|&ty| listed(cx, ty, transforms)) {
                    self.types_mut(is_operand).set(group, Types::from(types));
                    return Ok(());
                }
                if let ([Transform::Spread], &[shaped]) = (transforms, sources) {
                    let wanted = element_count(cx, shaped).and_then(|wanted| usize::try_from(wanted).ok());
                    // A short text must not ask for endless memory.
                    let wanted = wanted.filter(|&wanted| is_operand || wanted <= u16::MAX.into());
                    let wanted = wanted.ok_or_else(|| self.underivable(p, unwritten.part, from, Some(shaped)))?;
                    if is_operand && count != wanted {
                        return Err(self.miscounted(p, group, count, wanted));
                    }
                    count = wanted;
                }
                if count == 0 && sources.is_empty() {
                    return Ok(());
                }
                if unwritten.pairwise {
                    let types: Types = sources.iter().map(|ty| derive(Some(ty))).collect::<ParseResult<_>>()?;
                    self.types_mut(is_operand).set(group, types);
                    return Ok(());
                }
                derive(sources.first())?
            }
        };
        let types = self.types_mut(is_operand);
        (0..count).for_each(|_| types.push(group, ty));
        Ok(())
    }

    fn types_mut(&mut self, of_operands: bool) -> &mut Groups<Type> {
        if of_operands { &mut self.operand_types } else { &mut self.result_types }
    }

    #[cold]
    fn underivable(&self, p: &OpParser<'a>, part: Part, from: Part, found: Option<Type>) -> Diagnostic {
        let declared = |part| match part {
            Part::Operand(group) => {
                (self.schema.operands[usize::from(group)].name, self.schema.operands[usize::from(group)].constraint)
            }
            Part::Result(group) => {
                (self.schema.results[usize::from(group)].name, self.schema.results[usize::from(group)].constraint)
            }
            Part::Attr(slot) => {
                (self.schema.attrs[usize::from(slot)].name, self.schema.attrs[usize::from(slot)].constraint)
            }
        };
        let ((name, _), (source, constraint)) = (declared(part), declared(from));
        match found {
            Some(ty) => self.error_at_name(
                p,
                format_args!("'{source}' must be {}, but got {}", constraint.summary, ty.quoted(p.cx())),
            ),
            None => {
                self.error_at_name(p, format_args!("cannot infer the type of '{name}' without a type for '{source}'"))
            }
        }
    }

    fn resolve_operands(&mut self, p: &mut OpParser<'a>) -> ParseResult {
        let groups = self.schema.operands.len();
        if self.operands.is_whole || self.operand_types.is_whole {
            let (operands, types) = (self.operands.in_order(groups), self.operand_types.in_order(groups));
            if operands.clone().count() != types.clone().count() {
                return Err(self.miscounted(p, Select::All, operands.count(), types.count()));
            }
            for (operand, ty) in operands.zip(types) {
                self.state.operands.push(p.resolve(operand, ty)?);
            }
            return Ok(());
        }
        for group in (0..groups as u16).map(Select::One) {
            let (operands, types) = (self.operands.get(group), self.operand_types.get(group));
            if operands.len() != types.len() {
                return Err(self.miscounted(p, group, operands.len(), types.len()));
            }
            for (&operand, &ty) in operands.iter().zip(types) {
                self.state.operands.push(p.resolve(operand, ty)?);
            }
        }
        Ok(())
    }

    #[cold]
    fn miscounted(&self, p: &OpParser<'a>, select: Select, operands: usize, types: usize) -> Diagnostic {
        let message = format!("number of operands and types do not match: got {operands} operands and {types} types");
        match self.operands(select).first().filter(|_| select != Select::All || self.operands.is_whole) {
            Some(first) => p.error_at(first.position(), message),
            None => self.error_at_name(p, message),
        }
    }

    /// Makes sure that the op will divide its values as the text did.
    #[inline]
    fn record_sizes(
        &mut self,
        p: &OpParser<'a>,
        noun: &str,
        groups: &[ValueGroup],
        segments: Segments,
        size: fn(&Self, Select) -> usize,
    ) -> ParseResult {
        let sizes = (0..groups.len() as u16).map(|group| size(self, Select::One(group)));
        match segments {
            Segments::Fixed => {}
            Segments::Stored(slot) => {
                let sizes: SmallVec<[i32; 8]> = sizes.map(|size| size.try_into().unwrap_or(i32::MAX)).collect();
                self.set_sizes(p.cx(), slot, &sizes);
            }
            Segments::Equal => {
                let mut sizes = sizes.zip(groups).filter(|(_, group)| group.arity != Arity::Single).map(|it| it.0);
                if sizes.next().is_some_and(|first| sizes.any(|size| size != first)) {
                    return Err(self
                        .error_at_name(p, format_args!("expected all variadic {noun} groups to have the same size")));
                }
            }
        }
        Ok(())
    }

    /// A region that the text left out has no block.
    fn add_regions(&mut self, p: &mut OpParser<'a>) {
        if self.regions.is_whole {
            return self.state.regions.extend(self.regions.get(Select::All).iter().copied());
        }
        for (declared, group) in self.schema.regions.iter().zip(0..) {
            match self.regions.get(Select::One(group)) {
                [] if !declared.variadic => self.state.regions.push(p.empty_region()),
                regions => self.state.regions.extend(regions.iter().copied()),
            }
        }
    }
}

/// Whether `source` says how many types there are.
fn is_list(source: TypeSource) -> bool {
    matches!(source, TypeSource::From(_, [only]) if only.gives_a_list())
}

fn divide<T: Copy>(
    cx: &Context,
    items: &mut Groups<T>,
    groups: &[ValueGroup],
    segments: Segments,
    slots: &[Option<Attr>],
) -> bool {
    if !items.is_whole {
        return true;
    }
    if let Segments::Stored(slot) = segments {
        let sizes = slots[usize::from(slot)]
            .and_then(|attr| attr.cast::<DenseI32ArrayAttr>(cx))
            .map_or(&[][..], |it| it.values(cx));
        return items.divide(sizes.iter().map(|&size| usize::try_from(size).unwrap_or(usize::MAX)));
    }
    let singles = groups.iter().filter(|group| group.arity == Arity::Single).count();
    let each = items.get(Select::All).len().saturating_sub(singles) / (groups.len() - singles).max(1);
    items.divide(groups.iter().map(|group| if group.arity == Arity::Single { 1 } else { each }))
}

/// Divides regions or successors, of which only the last group can be a list.
fn divide_tail<T: Copy>(items: &mut Groups<T>, groups: usize) {
    let singles = groups.saturating_sub(1);
    let rest = items.get(Select::All).len().saturating_sub(singles);
    items.divide(std::iter::repeat_n(1, singles).chain([rest]));
}
