//! What a name means where it is written.

use super::Compiler;
use crate::base::diagnostic::{Code, Diagnostic};
use crate::base::for_editors;
use crate::base::limits;
use crate::base::source::Span;
use crate::tablegen::program::{Expr, ExprId, Op};
use crate::tablegen::store::{ClassId, Data, RecordId, Symbol, SymbolMap};
use crate::tablegen::syntax::{Node, Rule};
use crate::tablegen::types::{Type, TypeData};

const BUILT_IN_TYPES: [&str; 7] = ["bit", "int", "string", "code", "dag", "bits", "list"];

#[derive(Clone, Copy)]
struct Local {
    /// The expression that is copied wherever the variable is mentioned.
    meaning: ExprId,
    span: Span,
    depth: usize,
}

/// The variables of the enclosing blocks.
#[derive(Default)]
pub(super) struct Locals {
    visible: SymbolMap<Local>,
    /// For each open block, its variables and what they hide.
    blocks: Vec<Vec<(Symbol, Option<Local>)>>,
}

impl Locals {
    pub(super) fn depth(&self) -> usize {
        self.blocks.len()
    }

    pub(super) fn enter(&mut self) {
        self.blocks.push(Vec::new());
    }

    pub(super) fn leave(&mut self) {
        for (name, hidden) in self.blocks.pop().into_iter().flatten().rev() {
            self.visible.replace(name, hidden);
        }
    }
}

pub(super) fn redefinition(name: &str, span: Span, first: Span) -> Diagnostic {
    Diagnostic::new(Code::Redefinition, span, format!("`{name}` is defined twice")).related(first, "first defined here")
}

impl Compiler<'_> {
    /// The symbol of a name that is being defined.
    pub(super) fn new_name(&mut self, name: Node) -> Symbol {
        let word = name.word();
        if BUILT_IN_TYPES.contains(&word) || matches!(word, "true" | "false") {
            let message = format!("expected a name, found the keyword `{word}`");
            self.report(Diagnostic::new(Code::Syntax, name.span(), message));
        }
        self.symbol(name)
    }

    /// Defines a variable in the innermost block, or globally outside any.
    pub(super) fn bind(&mut self, name: Symbol, span: Span, meaning: ExprId) {
        let depth = self.locals.depth();
        if depth == 0 {
            return self.bind_global(name, span, meaning);
        }
        let hidden = self.locals.visible.replace(name, Some(Local { meaning, span, depth }));
        self.locals.blocks[depth - 1].push((name, hidden));
        if let Some(first) = hidden.filter(|hidden| hidden.depth == depth) {
            self.report(redefinition(self.name(name), span, first.span));
        }
    }

    pub(super) fn bind_global(&mut self, name: Symbol, span: Span, meaning: ExprId) {
        let def = self.heap.store.defs_by_name.get(name).map(|id| self.heap.store.record(id).span);
        match def.or(self.globals.get(name).map(|(_, first)| first)) {
            Some(first) => self.report(redefinition(self.name(name), span, first)),
            None => drop(self.globals.replace(name, Some((meaning, span)))),
        }
    }

    /// Defines a variable that has a slot in the current frame.
    pub(super) fn bind_slot(&mut self, name: Symbol, span: Span, ty: Type) -> (u32, ExprId) {
        let slot = self.new_slot();
        let meaning = self.program.add(Op::Slot(slot), &[], ty, span);
        self.bind(name, span, meaning);
        (slot, meaning)
    }

    /// The value that a name stands for. With `is_text`, a name that is not local stands for its own spelling.
    pub(super) fn mention(&mut self, node: Node, is_text: bool) -> ExprId {
        let span = node.span();
        let name = match node.word().as_bytes() {
            b"true" => return self.constant(Data::Int(1), Type::INT, span),
            b"false" => return self.constant(Data::Int(0), Type::INT, span),
            _ => self.symbol(node),
        };
        let local = self.locals.visible.get(name);
        if let Some(record) = &self.record
            && local.is_none_or(|local| local.depth < record.depth)
            && let Some(index) = record.body.position(name)
        {
            for_editors!(self.recorder.mention(span, record.body.fields[index].declared_at));
            return self.program.add(Op::OwnField(name, index as u32), &[], record.body.fields[index].ty, span);
        }
        if let Some(local) = local {
            for_editors!(self.recorder.mention(span, local.span));
            return self.copy(local.meaning, span);
        }
        if is_text {
            return self.text_constant(node.word(), false, span, false);
        }
        if let Some(id) = self.heap.store.defs_by_name.get(name) {
            for_editors!(self.recorder.mention(span, self.heap.store.record(id).span));
            let ty = self.type_of_record(id);
            return self.constant(Data::Def(id), ty, span);
        }
        if let Some((meaning, _defined_at)) = self.globals.get(name) {
            for_editors!(self.recorder.mention(span, _defined_at));
            return self.copy(meaning, span);
        }
        if let Some(record) = self.record.as_ref().filter(|record| record.name == Some(name)) {
            let ty = self.program.record_type(&record.body.classes);
            return self.program.add(Op::OwnRecord, &[], ty, span);
        }
        if self.heap.is_poisoned(name) || self.record.as_ref().is_some_and(|record| record.lacks_fields) {
            return self.fail_silently(span);
        }
        self.refuse(self.unknown_name(name, span))
    }

    fn copy(&mut self, meaning: ExprId, span: Span) -> ExprId {
        let expr = *self.program.expr(meaning);
        let op = match expr.op {
            // A bound variable is stored by its distance from the outermost, and evaluated by that from the innermost.
            Op::Bound(level) => Op::Bound(self.bound_count - 1 - level),
            Op::Default => return self.fail_silently(span),
            op => op,
        };
        self.program.add_expr(Expr { op, span, ..expr })
    }

    pub(super) fn type_of_record(&mut self, id: RecordId) -> Type {
        let index = id.0 as usize;
        if self.record_types.len() <= index {
            self.record_types.resize(index + 1, None);
        }
        *self.record_types[index].get_or_insert_with(|| self.program.record_type(&self.heap.store.record(id).classes))
    }

    fn unknown_name(&self, symbol: Symbol, span: Span) -> Diagnostic {
        let name = self.name(symbol);
        let error = Diagnostic::new(Code::UnknownName, span, format!("nothing named `{name}` is defined here"));
        if let Some(class) = self.heap.store.classes_by_name.get(symbol) {
            let parameters: Vec<_> = self.program.class(class).parameters.iter().map(|p| self.name(p.name)).collect();
            return error
                .help(format!("`{name}` is a class; make a record of it with `{name}<{}>`", parameters.join(", ")));
        }
        if name == "NAME" {
            return error.note("only classes and multiclasses have a `NAME`");
        }
        let fields = self.record.iter().flat_map(|record| &record.body.fields).map(|field| field.name);
        let candidates = (self.locals.visible.symbols().chain(fields))
            .chain(self.heap.store.defs_by_name.symbols())
            .chain(self.globals.symbols());
        let error = error.suggest(name, candidates.map(|symbol| self.name(symbol)));
        if error.helps.is_empty() {
            error.help("define it above this line, or include the file that does")
        } else {
            error
        }
    }

    /// The class that a name stands for.
    pub(super) fn class_named(&mut self, node: Node) -> Option<ClassId> {
        let name = self.symbol(node);
        let class = self.heap.store.classes_by_name.get(name);
        match class {
            Some(class) => {
                for_editors!(self.recorder.class(node.span(), class));
                self.has_failed |= self.program.class(class).is_broken;
            }
            None => self.unknown_class(node, "class", &[]),
        }
        class
    }

    /// Reports that `node` names no `kind`, which is a class, a multiclass or a type.
    pub(super) fn unknown_class(&mut self, node: Node, kind: &str, built_in: &[&'static str]) {
        let symbol = self.symbol(node);
        self.has_failed = true;
        if self.heap.is_halted || self.heap.poisoned.get(symbol).is_some() {
            return;
        }
        let (name, store) = (node.word(), &self.heap.store);
        let error = Diagnostic::new(Code::UnknownClass, node.span(), format!("there is no {kind} named `{name}`"));
        let error = if self.multiclasses.get(symbol).is_some() {
            error.help(format!("`{name}` is a multiclass, which only `defm` and other multiclasses can use"))
        } else if store.classes_by_name.get(symbol).is_some() {
            error.help(format!("`{name}` is a class; use `def` for one record of it"))
        } else if let Some(def) = store.defs_by_name.get(symbol) {
            error
                .related(store.record(def).span, "this is a def")
                .help("a def takes no arguments and has no subclasses")
        } else if kind == "multiclass" {
            error.suggest(name, self.multiclasses.symbols().map(|symbol| self.name(symbol)))
        } else {
            let classes = store.classes_by_name.symbols().map(|symbol| self.name(symbol));
            error.suggest(name, built_in.iter().copied().chain(classes))
        };
        let help = "define it above this line, or include the file that does";
        self.report(if error.helps.is_empty() { error.help(help) } else { error });
    }

    pub(super) fn read_type(&mut self, node: Node) -> Type {
        match node.rule() {
            Rule::list_type => {
                let element = self.read_type(node.children().required());
                self.list_type(element, node.span())
            }
            Rule::bits_type => {
                let width = node.children().required();
                match width
                    .word()
                    .parse()
                    .ok()
                    .or_else(|| self.integer(width).and_then(|int| usize::try_from(int).ok()))
                {
                    Some(width) if width <= limits::BITS_WIDTH => {
                        self.program.types.intern(TypeData::Bits(width as u32))
                    }
                    _ => {
                        self.report(limits::exceeded(width.span(), "this width", limits::BITS_WIDTH, "bits"));
                        Type::ANY
                    }
                }
            }
            _ => self.named_type(node),
        }
    }

    fn named_type(&mut self, node: Node) -> Type {
        match node.word().as_bytes() {
            b"bit" => return Type::BIT,
            b"int" => return Type::INT,
            b"string" | b"code" => return Type::STRING,
            b"dag" => return Type::DAG,
            word @ (b"list" | b"bits") => {
                let example = if word == b"list" { "list<int>" } else { "bits<8>" };
                let message = format!("expected `<` after `{}`, as in `{example}`", node.word());
                self.report(Diagnostic::new(Code::Syntax, node.span(), message));
                return Type::ANY;
            }
            _ => {}
        }
        let name = self.symbol(node);
        if let Some((ty, _defined_at)) = self.aliases.get(name) {
            for_editors!(self.recorder.mention(node.span(), _defined_at));
            return ty;
        }
        let Some(class) = self.heap.store.classes_by_name.get(name) else {
            self.unknown_class(node, "type", &BUILT_IN_TYPES);
            return Type::ANY;
        };
        for_editors!(self.recorder.class(node.span(), class));
        if self.incomplete_classes.contains(&class) {
            self.has_failed = true;
            return Type::ANY;
        }
        self.program.class(class).ty
    }
}
