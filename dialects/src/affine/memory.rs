//! Loads, stores and prefetches.

use hashbrown::HashSet;
use opsmith::{
    AffineMapAttr, Attr, Builder, CustomSyntax, Delimiter, Folded, Folder, IntegerAttr, IntoValue, IntoValues, Ir,
    MemRefType, Op, OpParser, OpPrinter, OpState, Operand, Operands, ParseResult, Rewriter, Type, Value, VectorType,
    Verify, VerifyResult,
};

use super::scope::{Role, Scope};
use super::{AppliedMap, DynAffineAccess, LoadOp, PrefetchOp, StoreOp, VectorLoadOp, VectorStoreOp};
use crate::memref::fold_cast_operands;

impl LoadOp {
    /// Builds a load of the element at `indices`.
    pub fn build(b: &mut Builder<'_>, memref: impl IntoValue, indices: impl IntoValues) -> Self {
        let (memref, indices) = (memref.into_value(b), indices.into_values(b));
        let subscripts = AppliedMap::identity(b, indices);
        Self::at(b, memref, subscripts)
    }

    /// Builds a load of the element that `subscripts` give.
    pub fn at(b: &mut Builder<'_>, memref: impl IntoValue, subscripts: AppliedMap) -> Self {
        let memref = memref.into_value(b);
        let element = memref.ty(b).element_or_self(b);
        Self::default_build(b, element, memref, subscripts.operands, subscripts.map)
    }
}

impl StoreOp {
    /// Builds a store to the element at `indices`.
    pub fn build(b: &mut Builder<'_>, value: impl IntoValue, memref: impl IntoValue, indices: impl IntoValues) -> Self {
        let (value, memref, indices) = (value.into_value(b), memref.into_value(b), indices.into_values(b));
        let subscripts = AppliedMap::identity(b, indices);
        Self::at(b, value, memref, subscripts)
    }

    /// Builds a store to the element that `subscripts` give.
    pub fn at(b: &mut Builder<'_>, value: impl IntoValue, memref: impl IntoValue, subscripts: AppliedMap) -> Self {
        Self::default_build(b, value, memref, subscripts.operands, subscripts.map)
    }
}

impl DynAffineAccess {
    /// The map together with its operands.
    pub fn subscripts(self, ir: &Ir) -> AppliedMap {
        AppliedMap::new(self.map(ir), self.indices(ir))
    }
}

fn access(ir: &Ir, op: Op) -> DynAffineAccess {
    ir.cast(op).expect("the op has the interface")
}

fn verify_subscripts(ir: &Ir, op: Op) -> VerifyResult {
    let (memref, subscripts) = (access(ir, op).memref(ir), access(ir, op).subscripts(ir));
    if Some(subscripts.map.num_results(ir)) != memref.ty(ir).ranked_shape(ir).map(<[i64]>::len) {
        return Err(op.error(ir, "affine map num results must equal memref rank"));
    }
    if !subscripts.has_all_operands(ir) {
        return Err(op.error(ir, "expects as many subscripts as affine map inputs"));
    }
    Scope::around(ir, op).verify(op, &subscripts)
}

fn verify_vector(ir: &Ir, op: Op, memref: Value, vector: Value) -> VerifyResult {
    verify_subscripts(ir, op)?;
    if memref.ty(ir).element_or_self(ir) != vector.ty(ir).element_or_self(ir) {
        return Err(op.error(ir, "requires memref and vector types of the same elemental type"));
    }
    Ok(())
}

impl Verify for LoadOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        if self.result(ir).ty(ir) != self.memref_type(ir).element(ir) {
            return Err(self.error(ir, "result type must match element type of memref"));
        }
        verify_subscripts(ir, *self)
    }
}

impl Verify for StoreOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        if self.value(ir).ty(ir) != self.memref_type(ir).element(ir) {
            return Err(self.error(ir, "value to store must have the same type as memref element type"));
        }
        verify_subscripts(ir, *self)
    }
}

impl Verify for VectorLoadOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        verify_vector(ir, *self, self.memref(ir), self.result(ir))
    }
}

impl Verify for VectorStoreOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        verify_vector(ir, *self, self.memref(ir), self.value(ir))
    }
}

impl Verify for PrefetchOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let (map, indices, scope) = (self.map(ir), self.indices(ir), Scope::around(ir, self));
        let fault = if map.num_results(ir) != self.memref_type(ir).rank(ir) {
            "affine.prefetch affine map num results must equal memref rank"
        } else if map.num_inputs(ir) != indices.len() {
            "too few operands"
        } else if !scope.accepts(*self, &indices, Role::Dim)? {
            "index must be a valid dimension or symbol identifier"
        } else {
            return Ok(());
        };
        Err(self.error(ir, fault))
    }
}

/// The folder and the pattern of every access.
pub(super) struct Access;

impl Access {
    /// Looks through a cast of the memref.
    pub fn fold(&self, op: DynAffineAccess, f: &mut Folder<'_>) -> Option<Folded> {
        let position = op.operands(f).len() - op.indices(f).len() - 1;
        fold_cast_operands(f, *op, position..position + 1)
    }

    pub fn canonicalize(&self, op: DynAffineAccess, r: &mut Rewriter<'_>) -> Option<()> {
        let old = op.subscripts(r);
        Some(old.composed(r).narrowed(r)).filter(|new| *new != old).map(|new| new.store_in(r, *op, &old))
    }
}

/// A `%memref[subscripts]` whose operands have no types yet.
pub(super) struct Subscripted<'a> {
    memref: Operand<'a>,
    indices: Operands<'a>,
}

impl<'a> Subscripted<'a> {
    /// Reads it, and gives `state` the map under the name `attr`.
    pub fn parse(p: &mut OpParser<'a>, state: &mut OpState, attr: &str) -> ParseResult<Self> {
        let memref = p.operand()?;
        let (map, indices) = p.affine_map_of_operands(Delimiter::Square)?;
        state.set_attr(p.cx(), attr, AffineMapAttr::new(p.cx(), map));
        Ok(Self { memref, indices })
    }

    pub fn add_to(self, p: &mut OpParser<'a>, state: &mut OpState, memref_type: Type) -> ParseResult {
        p.add_operands(state, &[self.memref], memref_type)?;
        p.add_operands(state, &self.indices, Type::INDEX)
    }
}

/// Reads `%memref[subscripts] {attributes} : type`, after a stored value if there is one, and returns the type of what
/// is loaded or stored.
fn parse_transfer(p: &mut OpParser<'_>, state: &mut OpState, stores: bool, is_vector: bool) -> ParseResult<Type> {
    let stored = stores.then(|| p.operand().and_then(|value| p.expect(",").map(|()| value))).transpose()?;
    let subscripted = Subscripted::parse(p, state, "map")?;
    p.attr_dict_into(state)?;
    p.expect(":")?;
    let memref_type: MemRefType = p.ty_as()?;
    let ty = if is_vector {
        p.expect(",").and_then(|()| p.ty_as::<VectorType>())?.into()
    } else {
        memref_type.element(p.cx())
    };
    p.add_operands(state, stored.as_slice(), ty)?;
    subscripted.add_to(p, state, memref_type.into())?;
    Ok(ty)
}

pub(super) fn print_subscripted(p: &mut OpPrinter<'_>, memref: Value, subscripts: &AppliedMap) {
    p.operand(memref).text("[").affine_map_of_operands(subscripts.map, &subscripts.operands).text("]");
}

/// Whether MLIR can read the subscripts of `op`. It refuses a second mention of a result group, as in `[%0#0, %0#1]`.
fn subscripts_read_back(ir: &Ir, op: Op) -> bool {
    let subscripts = access(ir, op).subscripts(ir);
    let mut groups = Vec::new();
    for result in subscripts.map.results(ir) {
        result.walk(ir, &mut |part| {
            let position = part.as_dim(ir).or_else(|| Some(subscripts.map.num_dims(ir) + part.as_symbol(ir)?));
            let source = position.and_then(|position| subscripts.operands[position].defining_op(ir));
            groups.extend(source.filter(|source| source.results(ir).len() > 1));
        });
    }
    groups.iter().collect::<HashSet<_>>().len() == groups.len()
}

fn print_transfer(p: &mut OpPrinter<'_>, op: Op, stored: Option<Value>, vector: Option<Value>) {
    let ir = p.ir();
    let memref = access(ir, op).memref(ir);
    p.text(" ").list(stored, |p, value| p.operand(value).text(", "));
    print_subscripted(p, memref, &access(ir, op).subscripts(ir));
    p.op_attrs(op, &["map"]).text(" : ").types_of([memref].into_iter().chain(vector));
}

impl CustomSyntax for LoadOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        parse_transfer(p, state, false, false).map(|ty| state.result_types_mut().push(ty))
    }

    fn fits_custom_form(self, ir: &Ir) -> bool {
        subscripts_read_back(ir, *self)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        print_transfer(p, *self, None, None);
    }
}

impl CustomSyntax for VectorLoadOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        parse_transfer(p, state, false, true).map(|ty| state.result_types_mut().push(ty))
    }

    fn fits_custom_form(self, ir: &Ir) -> bool {
        subscripts_read_back(ir, *self)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        print_transfer(p, *self, None, Some(self.result(p.ir())));
    }
}

impl CustomSyntax for StoreOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        parse_transfer(p, state, true, false).map(drop)
    }

    fn fits_custom_form(self, ir: &Ir) -> bool {
        subscripts_read_back(ir, *self)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        print_transfer(p, *self, Some(self.value(p.ir())), None);
    }
}

impl CustomSyntax for VectorStoreOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        parse_transfer(p, state, true, true).map(drop)
    }

    fn fits_custom_form(self, ir: &Ir) -> bool {
        subscripts_read_back(ir, *self)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let value = Some(self.value(p.ir()));
        print_transfer(p, *self, value, value);
    }
}

/// Reads `, yes` or `, no` as a truth value.
fn parse_choice(p: &mut OpParser<'_>, yes: &str, no: &str, fault: &str) -> ParseResult<Attr> {
    p.expect(",")?;
    let position = p.position();
    match p.keyword()? {
        word if word == yes => Ok(Attr::TRUE),
        word if word == no => Ok(Attr::FALSE),
        _ => Err(p.error_at(position, fault)),
    }
}

impl CustomSyntax for PrefetchOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        let cx = p.cx();
        let subscripted = Subscripted::parse(p, state, "map")?;
        state.set_attr(cx, "isWrite", parse_choice(p, "write", "read", "rw specifier has to be 'read' or 'write'")?);
        [",", "locality", "<"].into_iter().try_for_each(|token| p.expect(token))?;
        state.set_attr(cx, "localityHint", IntegerAttr::i32(cx, p.integer()?));
        p.expect(">")?;
        state.set_attr(cx, "isDataCache", parse_choice(p, "data", "instr", "cache type has to be 'data' or 'instr'")?);
        p.attr_dict_into(state)?;
        let memref_type = p.colon_type()?;
        subscripted.add_to(p, state, memref_type)
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let ir = p.ir();
        print_subscripted(p.text(" "), self.memref(ir), &access(ir, *self).subscripts(ir));
        p.text(if self.is_write(ir) { ", write" } else { ", read" });
        p.text(", locality<").integer(self.locality_hint(ir));
        p.text(if self.is_data_cache(ir) { ">, data" } else { ">, instr" });
        p.op_attrs(self, &["map", "isWrite", "localityHint", "isDataCache"]).text(" : ").type_of(self.memref(ir));
    }
}
