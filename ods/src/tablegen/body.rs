//! What a class or def consists of, with all that it inherits laid out flat.

use super::program::{ExprId, Program};
use super::store::{ClassId, Run, Store, Symbol};
use super::types::{Fit, Type, TypeData};
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::limits;
use crate::base::source::Span;

/// Numbers the frames of a [`Body`]: 0 is its own, and `n` is that of `scopes[n - 1]`.
pub(super) type FrameIndex = u32;

/// A mention of a class, with an expression for each template argument.
#[derive(Clone, Copy)]
pub(super) struct Parent {
    pub(super) class: ClassId,
    pub(super) arguments: Run,
    pub(super) span: Span,
}

/// Where the variables of some of a body's expressions live.
#[derive(Clone, Copy)]
pub(super) enum Scope {
    /// An inherited class, whose arguments are evaluated in the given frame.
    Class(Parent, FrameIndex),
    /// The `defm` with this index among those that are being expanded.
    Defm(usize),
}

#[derive(Clone, Copy)]
pub(super) struct FieldSpec {
    pub(super) name: Symbol,
    pub(super) ty: Type,
    /// It is converted to `ty` when it is evaluated, unless it has that very type.
    pub(super) value: Option<ExprId>,
    pub(super) frame: FrameIndex,
    pub(super) declared_at: Span,
    pub(super) set_at: Span,
    pub(super) is_overridden: bool,
    pub(super) may_be_unresolved: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Let {
    pub(super) field: Symbol,
    pub(super) span: Span,
    /// The bits that it sets, least significant first, if not the whole field.
    pub(super) bits: Option<Run>,
    pub(super) value: ExprId,
}

/// An `assert`, or without a condition a `dump`.
#[derive(Clone, Copy)]
pub(super) struct Check {
    pub(super) condition: Option<ExprId>,
    pub(super) message: ExprId,
}

#[derive(Clone, Default)]
pub(super) struct Body {
    /// Each after those that it derives from.
    pub(super) classes: Vec<ClassId>,
    pub(super) scopes: Vec<Scope>,
    pub(super) fields: Vec<FieldSpec>,
    /// The `let`s that set some bits of a field, in order.
    pub(super) bit_lets: Vec<(Let, FrameIndex)>,
    pub(super) checks: Vec<(Check, FrameIndex)>,
    /// The slots and values of the body's own `defvar`s.
    pub(super) variables: Vec<(u32, ExprId)>,
}

impl Body {
    pub(super) fn position(&self, name: Symbol) -> Option<usize> {
        let fields = self.fields.as_slice();
        let mut index = 0;
        while index < fields.len() {
            if fields[index].name.0 == name.0 {
                return Some(index);
            }
            index += 1;
        }
        None
    }

    /// The steps that copying or instantiating it takes.
    pub(super) fn size(&self) -> usize {
        self.scopes.len() + 2 * self.fields.len() + self.bit_lets.len() + self.checks.len() + self.variables.len()
    }

    /// The steps that inheriting `base` takes.
    pub(super) fn cost_of_inheriting(&self, base: &Body) -> usize {
        base.size() + self.size() * base.size() / 64
    }

    pub(super) fn add_scope(&mut self, scope: Scope) -> FrameIndex {
        self.scopes.push(scope);
        self.scopes.len() as FrameIndex
    }

    pub(super) fn inherit(
        &mut self,
        program: &Program,
        store: &Store,
        parent: Parent,
        frame: FrameIndex,
    ) -> Result<(), Diagnostic> {
        if self.classes.contains(&parent.class) {
            let message = format!("this record already derives from `{}`", store.class_name(parent.class));
            return Err(Diagnostic::new(Code::Redefinition, parent.span, message));
        }
        let base = &program.class(parent.class).body;
        let offset = self.add_scope(Scope::Class(parent, frame));
        for scope in &base.scopes {
            self.scopes.push(match *scope {
                Scope::Class(parent, frame) => Scope::Class(parent, frame + offset),
                outer @ Scope::Defm(_) => outer,
            });
        }
        self.classes.extend_from_slice(&base.classes);
        self.classes.push(parent.class);
        if self.fields.is_empty() {
            self.fields.extend_from_slice(&base.fields);
            for field in &mut self.fields {
                field.frame += offset;
            }
        } else {
            for field in &base.fields {
                let field = FieldSpec { frame: field.frame + offset, ..*field };
                self.declare(program, store, field, parent.span)?;
            }
        }
        self.bit_lets.extend(base.bit_lets.iter().map(|&(set, frame)| (set, frame + offset)));
        self.checks.extend(base.checks.iter().map(|&(check, frame)| (check, frame + offset)));
        self.check_size(parent.span)
    }

    fn check_size(&self, span: Span) -> Result<(), Diagnostic> {
        let most = self.fields.len().max(self.scopes.len()).max(self.checks.len()).max(self.bit_lets.len());
        limits::check(most, limits::MEMBERS, span, "this record", "fields, bases or assertions")
    }

    /// Adds a field. One that is there already keeps its type and takes the new value.
    pub(super) fn declare(
        &mut self,
        program: &Program,
        store: &Store,
        field: FieldSpec,
        span: Span,
    ) -> Result<(), Diagnostic> {
        let Some(index) = self.position(field.name) else {
            self.fields.push(field);
            return self.check_size(span);
        };
        let known = &mut self.fields[index];
        let ty = field.value.map_or(Type::ANY, |value| program.expr(value).ty);
        if program.fit(ty, known.ty) == Fit::Never {
            let (name, new, old) =
                (store.names.text(field.name), program.type_name(store, field.ty), program.type_name(store, known.ty));
            let message = format!("the field `{name}` is declared both as `{old}` and as `{new}`");
            return Err(Diagnostic::new(Code::TypeMismatch, span, message)
                .related(known.declared_at, format!("declared as `{old}` here"))
                .related(field.declared_at, format!("declared as `{new}` here")));
        }
        let is_overridden = field.is_overridden || field.declared_at != known.declared_at;
        *known = FieldSpec { value: field.value, frame: field.frame, set_at: field.set_at, is_overridden, ..*known };
        self.bit_lets.retain(|(set, _)| set.field != field.name);
        Ok(())
    }

    /// The index of the field that a `let` sets.
    pub(super) fn target(&self, store: &Store, name: Symbol, span: Span) -> Result<usize, Diagnostic> {
        self.position(name).ok_or_else(|| {
            let name = store.names.text(name);
            let message = match self.classes.last() {
                Some(&class) => format!("`{}` has no field `{name}` to set", store.class_name(class)),
                None => format!("this record has no field `{name}` to set"),
            };
            let error = Diagnostic::new(Code::UnknownField, span, message)
                .suggest(name, self.fields.iter().map(|field| store.names.text(field.name)));
            let help = format!("`let` sets an inherited field; a new one is declared like `string {name} = ...;`");
            if error.helps.is_empty() { error.help(help) } else { error }
        })
    }

    pub(super) fn set(
        &mut self,
        program: &Program,
        store: &Store,
        set: Let,
        frame: FrameIndex,
    ) -> Result<(), Diagnostic> {
        let index = self.target(store, set.field, set.span)?;
        let field = &mut self.fields[index];
        (field.set_at, field.is_overridden) = (set.span, true);
        let Some(bits) = set.bits else {
            (field.value, field.frame) = (Some(set.value), frame);
            self.bit_lets.retain(|(earlier, _)| earlier.field != set.field);
            return Ok(());
        };
        let width = if let TypeData::Bits(width) = program.types.data(field.ty) { *width } else { 0 };
        if let Some(bit) = program.bit_indices[bits.range()].iter().find(|&&bit| bit >= width) {
            let (name, ty) = (store.names.text(set.field), program.type_name(store, field.ty));
            let message = format!("the field `{name}` has type `{ty}`, which has no bit {bit}");
            return Err(Diagnostic::new(Code::TypeMismatch, set.span, message));
        }
        self.bit_lets.push((set, frame));
        self.check_size(set.span)
    }
}
