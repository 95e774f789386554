//! Symbols, the tables that hold them, and finding one by name.

use std::iter::successors;
use std::ops::Deref;

use hashbrown::HashMap;

use crate::context::{Ident, StringAttr, SymbolRefAttr, VerifyResult};
use crate::dialect::Trait;
use crate::interfaces::DynFunctionOpInterface;
use crate::ir::{InsertionPoint, Ir, Op, OpView};

pub(crate) const NAME: &str = "sym_name";
pub(crate) const VISIBILITY: &str = "sym_visibility";

/// Who may refer to a symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Visibility {
    /// Anyone, even from outside the IR.
    Public,
    /// Only the ops in its own table.
    Private,
    /// Only ops within the IR.
    Nested,
}

impl Visibility {
    /// How the text form spells it.
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Public => "public",
            Self::Private => "private",
            Self::Nested => "nested",
        }
    }

    /// The visibility that the text form spells so.
    pub fn from_keyword(keyword: &str) -> Option<Self> {
        [Self::Public, Self::Private, Self::Nested].into_iter().find(|visibility| visibility.keyword() == keyword)
    }
}

/// The view of any op that has the `Symbol` trait and a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SymbolOp {
    op: Op,
    name: Ident,
}

impl OpView for SymbolOp {
    fn from_op(ir: &Ir, op: Op) -> Option<Self> {
        op.has_trait(ir, Trait::Symbol).then(|| Some(Self { op, name: symbol_name(ir, op)? }))?
    }
}

impl Deref for SymbolOp {
    type Target = Op;

    fn deref(&self) -> &Op {
        &self.op
    }
}

impl From<SymbolOp> for Op {
    fn from(symbol: SymbolOp) -> Op {
        symbol.op
    }
}

impl SymbolOp {
    /// The name that the symbol had when the view was made.
    pub fn symbol_name(self) -> Ident {
        self.name
    }

    /// Who may refer to the symbol.
    pub fn visibility(self, ir: &Ir) -> Visibility {
        let keyword = self.attr(ir, VISIBILITY).and_then(|attr| attr.cast::<StringAttr>(ir));
        keyword.and_then(|keyword| Visibility::from_keyword(keyword.value(ir))).unwrap_or(Visibility::Public)
    }
}

/// The `sym_name` of an op. It counts as a name in the table even if the op lacks the `Symbol` trait.
fn symbol_name(ir: &Ir, op: Op) -> Option<Ident> {
    Some(op.attr(ir, NAME)?.cast::<StringAttr>(ir)?.ident(ir))
}

fn named_ops(ir: &Ir, table: Op) -> impl Iterator<Item = (Ident, Op)> {
    let blocks = table.regions(ir).iter().flat_map(|region| region.blocks(ir));
    blocks.flat_map(|block| ir.ops_to_index(block)).filter_map(|op| Some((symbol_name(ir, op)?, op)))
}

/// Finds symbols by name, indexing each table when it is first needed. Later on, it sees only the
/// symbols that it [inserts](Self::insert) itself.
#[derive(Debug, Default)]
pub struct SymbolTables {
    tables: HashMap<Op, HashMap<Ident, Op>>,
    /// The number to try next for making a name unique in each table.
    suffixes: HashMap<Op, usize>,
}

impl SymbolTables {
    /// An index of no table yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The symbol table in which references from `op` are resolved: `op` itself, or the nearest one around it. The
    /// search gives `None` at an unregistered op with one region, since that might be a table.
    pub fn nearest_table(ir: &Ir, op: impl Into<Op>) -> Option<Op> {
        let might_be_table = |op: &Op| !op.kind(ir).is_registered(ir) && op.regions(ir).len() == 1;
        let mut candidates = successors(Some(op.into()), |op| op.parent_op(ir)).take_while(|op| !might_be_table(op));
        candidates.find(|op| op.has_trait(ir, Trait::SymbolTable))
    }

    /// The op that `reference` names when `from` uses it.
    pub fn resolve(&mut self, ir: &Ir, from: impl Into<Op>, reference: impl Into<crate::context::Attr>) -> Option<Op> {
        let reference = reference.into().cast::<SymbolRefAttr>(ir)?;
        let root = self.lookup(ir, Self::nearest_table(ir, from)?, reference.root(ir))?;
        reference.nested(ir).iter().try_fold(root, |table, &name| self.lookup(ir, table, name))
    }

    /// The op of this name directly in `table`.
    pub fn lookup(&mut self, ir: &Ir, table: impl Into<Op>, name: Ident) -> Option<Op> {
        let table = Some(table.into()).filter(|table| table.has_trait(ir, Trait::SymbolTable))?;
        let index = self.tables.entry(table).or_insert_with(|| {
            // Of two with one name, the later is about to be inserted.
            let mut index = HashMap::new();
            named_ops(ir, table).for_each(|(name, op)| _ = index.try_insert(name, op));
            index
        });
        let found = index.get(&name).copied().filter(|op| op.is_live(ir));
        ir.note_lookup(table, found);
        found
    }

    /// Puts `symbol` at the end of `table`, unless it is there already. If its name is taken, it gets one such as
    /// `name_0`; references are left as they are. It gives the name that the symbol then has.
    ///
    /// # Panics
    /// If `table` is no symbol table with a block, or `symbol` has no `sym_name`.
    #[track_caller]
    pub fn insert(&mut self, ir: &mut Ir, table: impl Into<Op>, symbol: impl Into<Op>) -> Ident {
        let (table, symbol) = (table.into(), symbol.into());
        let body = table.regions(ir).first().filter(|_| table.has_trait(ir, Trait::SymbolTable));
        let Some(block) = body.and_then(|body| body.entry(ir)) else {
            panic!("'{}' is no symbol table", table.name(ir))
        };
        let Some(wanted) = symbol_name(ir, symbol) else { panic!("'{}' has no '{NAME}'", symbol.name(ir)) };
        // The symbol itself must not hide an older one of its name.
        let others = || named_ops(ir, table).filter(|&(_, op)| op != symbol).collect();
        self.tables.entry(table).or_insert_with(others);
        let mut name = wanted;
        while self.lookup(ir, table, name).is_some_and(|holder| holder != symbol) {
            let suffix = self.suffixes.entry(table).or_default();
            name = Ident::from_bytes(ir, &[wanted.as_bytes(ir), format!("_{suffix}").as_bytes()].concat());
            *suffix += 1;
        }
        ir.set_attr(symbol, NAME, StringAttr::new(ir, name));
        if symbol.parent_block(ir) != Some(block) {
            let terminator = block.last_op(ir).filter(|last| last.has_trait(ir, Trait::Terminator));
            ir.move_op(symbol, terminator.map_or(InsertionPoint::End(block), InsertionPoint::Before));
        }
        self.tables.entry(table).or_default().insert(name, symbol);
        name
    }
}

pub(crate) fn verify_symbol(ir: &Ir, op: Op) -> VerifyResult {
    let info = op.info(ir);
    let may_be_anonymous =
        info.schema.zip(info.slot_named(NAME)).is_some_and(|(schema, slot)| schema.attrs[slot].optional);
    if may_be_anonymous && op.attr(ir, NAME).is_none() {
        return Ok(());
    }
    if symbol_name(ir, op).is_none() {
        return Err(op.error(ir, format_args!("requires string attribute '{NAME}'")));
    }
    if let Some(attr) = op.attr(ir, VISIBILITY) {
        let demand = match attr.cast::<StringAttr>(ir).map(|keyword| Visibility::from_keyword(keyword.value(ir))) {
            None => Some("requires visibility attribute 'sym_visibility' to be a string attribute"),
            Some(None) => Some(r#"visibility expected to be one of ["public", "private", "nested"]"#),
            Some(Some(_)) => None,
        };
        if let Some(demand) = demand {
            return Err(op.error(ir, format_args!("{demand}, but got {}", attr.display(ir))));
        }
    }
    let declares_function =
        op.is::<DynFunctionOpInterface>(ir) && op.regions(ir).first().is_none_or(|body| body.is_empty(ir));
    if declares_function && ir.cast::<SymbolOp>(op).is_some_and(|symbol| symbol.visibility(ir) == Visibility::Public) {
        return Err(op.error(ir, "symbol declaration cannot have public visibility"));
    }
    if !op.results(ir).is_empty() {
        return Err(op.error(ir, "symbols must not have results"));
    }
    if op.parent_op(ir).is_some_and(|parent| !parent.kind(ir).may_have_trait(ir, Trait::SymbolTable)) {
        return Err(op.error(ir, "symbol's parent must have the SymbolTable trait"));
    }
    Ok(())
}

pub(crate) fn verify_symbol_table(ir: &Ir, table: Op) -> VerifyResult {
    let &[region] = table.regions(ir) else {
        return Err(table.error(ir, "Operations with a 'SymbolTable' must have exactly one region"));
    };
    if region.num_blocks(ir) != 1 {
        return Err(table.error(ir, "Operations with a 'SymbolTable' must have exactly one block"));
    }
    let mut index = HashMap::new();
    for (name, op) in named_ops(ir, table) {
        if let Some(first) = index.insert(name, op) {
            let error = op.plain_error(ir, format_args!("redefinition of symbol named '{}'", name.as_str(ir)));
            return Err(error.with_note(ir, first.loc(ir), "see existing symbol definition here"));
        }
    }
    crate::interfaces::verify_symbol_users(
        ir,
        table,
        &mut SymbolTables { tables: [(table, index)].into_iter().collect(), ..SymbolTables::new() },
    )
}
