//! Adding, renaming and erasing symbols, with the references to them.

use hashbrown::{HashMap, HashSet};

use super::references::{References, defined_values};
use super::type_converter::{TypeConverter, TypeRules};
use crate::context::{Attr, Diagnostic, Ident, IntoIdent, StringAttr, SubElement, SymbolRefAttr, Type, VerifyResult};
use crate::dialect::Trait;
use crate::interfaces::symbols::{NAME, SymbolOp, SymbolTables, Visibility};
use crate::ir::{Ir, Op, Value};

impl SymbolOp {
    /// The ops that refer to this symbol, or to one within it, in the order of the text. A reference counts wherever it
    /// is in an op's attributes or in the types of the values that the op defines.
    pub fn users(self, ir: &Ir) -> Vec<Op> {
        let mut references = References::default();
        let mut names_it = |op: &Op| {
            let mut found = false;
            references.visit_symbols(ir, *op, |symbol| found |= symbol == *self);
            found
        };
        self.reach(ir).walk(ir).filter(&mut names_it).collect()
    }

    /// The op that holds all that can refer to this symbol.
    fn reach(self, ir: &Ir) -> Op {
        let mut around = self.ancestors(ir);
        if self.visibility(ir) == Visibility::Private { around.next() } else { around.last() }.unwrap_or(*self)
    }
}

impl Ir {
    /// Erases `symbol`, unless an op outside it still refers to it.
    pub fn erase_symbol(&mut self, symbol: SymbolOp) -> VerifyResult {
        if let Some(user) = symbol.users(self).into_iter().find(|&user| !symbol.contains(self, user)) {
            let error = symbol.error(self, "cannot be erased while it is referred to");
            return Err(error.with_note(self, user.loc(self), "see a reference here"));
        }
        self.erase_op(symbol);
        Ok(())
    }

    /// Gives `symbol` another name, in all references to it too.
    ///
    /// # Errors
    /// If its table has that name, or a reference cannot be changed. Then nothing changes.
    pub fn rename_symbol(&mut self, symbol: SymbolOp, name: impl IntoIdent) -> VerifyResult {
        self.rename_symbols(&[(symbol, name.into_ident(self))])
    }

    /// [Renames](Self::rename_symbol) several symbols in one walk of the IR. No new name may be in use before.
    pub fn rename_symbols(&mut self, renames: &[(SymbolOp, Ident)]) -> VerifyResult {
        let (mut references, mut taken, mut names) = (References::default(), HashSet::new(), HashMap::new());
        let (mut roots, mut seen) = (Vec::new(), HashSet::new());
        for &(symbol, name) in renames {
            let table = symbol.parent_op(self);
            let holder = table.and_then(|table| references.tables.lookup(self, table, name));
            if holder.is_some_and(|holder| holder != *symbol) || !taken.insert((table, name)) {
                return Err(
                    symbol.error(self, format_args!("cannot be renamed to '{}', which is taken", name.as_str(self)))
                );
            }
            names.insert(*symbol, name);
            roots.extend(Some(symbol.ancestors(self).last().unwrap_or(*symbol)).filter(|&root| seen.insert(root)));
        }
        let mut edits = Vec::new();
        for op in roots.into_iter().flat_map(|root| root.walk(self)) {
            edits.extend(Edit::plan(self, op, &names, &mut references)?);
        }
        edits.into_iter().for_each(|edit| edit.apply(self));
        for (symbol, _) in renames {
            let name = StringAttr::new(self, names[&**symbol]);
            self.set_attr(*symbol, NAME, name);
        }
        Ok(())
    }
}

/// What one op has once its references are changed.
struct Edit {
    op: Op,
    slots: Vec<Option<Attr>>,
    discardable: Option<Attr>,
    types: Vec<(Value, Type)>,
}

impl Edit {
    fn plan(
        ir: &Ir,
        op: Op,
        names: &HashMap<Op, Ident>,
        references: &mut References,
    ) -> Result<Option<Self>, Diagnostic> {
        let mut changed = HashMap::<Attr, Attr>::new();
        references.visit(ir, op, |tables, old| {
            let new = renamed(ir, op, old, names, tables);
            changed.extend((new != old).then(|| (Attr::from(old), Attr::from(new))));
        });
        if changed.is_empty() {
            return Ok(None);
        }
        let refusal = |reason: &str| op.error(ir, format_args!("has a reference that cannot be renamed: {reason}"));
        if SymbolTables::nearest_table(ir, op).is_none() {
            return Err(refusal("an unregistered op around it may be a symbol table"));
        }
        let old: HashSet<Attr> = changed.keys().copied().collect();
        let mut rules = TypeRules::default();
        rules.of_attrs.push(std::sync::Arc::new(move |attr, _| changed.get(&attr).copied()));
        let converter = TypeConverter::new(rules);
        let mut convert = |attr: Attr| {
            let new = converter.attr(ir, attr).map_err(|reason| refusal(&reason))?;
            let is_left = references.within(ir, SubElement::Attr(new)).iter().any(|&it| old.contains(&Attr::from(it)));
            if is_left { Err(refusal("the attribute that holds it cannot be rebuilt")) } else { Ok(new) }
        };
        let slots = op.slots(ir).iter().map(|slot| slot.map(&mut convert).transpose()).collect::<Result<_, _>>()?;
        let discardable = op.discardable_attrs(ir).map(|attrs| convert(attrs.into())).transpose()?;
        let retype = |value: Value| Ok((value, converter.ty(ir, value.ty(ir)).map_err(|reason| refusal(&reason))?[0]));
        let types = defined_values(ir, op).map(retype).collect::<Result<_, Diagnostic>>()?;
        Ok(Some(Self { op, slots, discardable, types }))
    }

    fn apply(self, ir: &mut Ir) {
        self.slots.into_iter().enumerate().for_each(|(slot, attr)| ir.set_slot(self.op, slot, attr));
        ir.set_discardable_attrs(self.op, self.discardable.and_then(|attrs| attrs.cast(ir)));
        self.types.into_iter().for_each(|(value, ty)| ir.set_type(value, ty));
    }
}

/// `reference` as `user` must spell it after the renaming. That of a table is looked up in the table itself first.
fn renamed(
    ir: &Ir,
    user: Op,
    reference: SymbolRefAttr,
    names: &HashMap<Op, Ident>,
    tables: &mut SymbolTables,
) -> SymbolRefAttr {
    let is_table = |op: &Op| op.has_trait(ir, Trait::SymbolTable);
    let mut scopes = Some(user).filter(is_table).into_iter().chain(user.ancestors(ir).find(is_table));
    let mut scope = scopes.find(|&scope| tables.lookup(ir, scope, reference.root(ir)).is_some());
    let mut step = |name: Ident| {
        scope = tables.lookup(ir, scope?, name);
        names.get(&scope?).copied()
    };
    let path = [reference.root(ir)].into_iter().chain(reference.nested(ir).iter().copied());
    let path: Vec<Ident> = path.map(|name| step(name).unwrap_or(name)).collect();
    SymbolRefAttr::new(ir, path[0], &path[1..])
}
