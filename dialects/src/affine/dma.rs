//! `affine.dma_start` and `affine.dma_wait`.

use opsmith::{
    AffineMapAttr, AffineRole, AffineScope, Builder, Delimiter, Effect, Folded, Folder, IntoValue, Ir, List,
    MemRefType, Op, OpParser, OpPrinter, OpState, ParseResult, Type, Value, VerifyResult,
};

use super::{AppliedMap, DmaStartOp, DmaWaitOp};
use crate::memref::fold_cast_operands;

/// An element of a memref that a transfer starts at or is tagged by.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DmaEndpoint {
    memref: Value,
    subscripts: AppliedMap,
}

impl DmaEndpoint {
    /// The element of `memref` at `subscripts`.
    pub fn new(memref: Value, subscripts: AppliedMap) -> Self {
        Self { memref, subscripts }
    }

    /// The memref.
    pub fn memref(&self) -> Value {
        self.memref
    }

    /// Where the element is.
    pub fn subscripts(&self) -> &AppliedMap {
        &self.subscripts
    }
}

/// How an endpoint is stored, and how messages call it.
pub(super) struct Part {
    attr: &'static str,
    noun: &'static str,
    index: &'static str,
}

pub(super) const START: &[Part] = &[
    Part { attr: "src_map", noun: "source", index: "src index" },
    Part { attr: "dst_map", noun: "destination", index: "dst index" },
    Part { attr: "tag_map", noun: "tag", index: "tag index" },
];
pub(super) const WAIT: &[Part] = &[Part { attr: "tag_map", noun: "tag", index: "index" }];

/// The endpoints of `op` and the operands after them, or why it has none.
fn split<'a>(ir: &'a Ir, op: Op, parts: &[Part]) -> Result<(Vec<DmaEndpoint>, &'a [Value]), String> {
    const MISCOUNTED: &str = "incorrect number of operands";
    let (mut endpoints, mut rest) = (Vec::new(), op.operands(ir));
    for part in parts {
        let map = op.attr(ir, part.attr).and_then(|attr| attr.cast::<AffineMapAttr>(ir));
        let map = map.ok_or_else(|| format!("requires an affine map attribute '{}'", part.attr))?.value(ir);
        let (&memref, after) = rest.split_first().ok_or(MISCOUNTED)?;
        if !memref.ty(ir).is::<MemRefType>(ir) {
            return Err(format!("expected DMA {} to be of memref type", part.noun));
        }
        let indices;
        (indices, rest) = after.split_at_checked(map.num_inputs(ir)).ok_or(MISCOUNTED)?;
        endpoints.push(DmaEndpoint::new(memref, AppliedMap::new(map, indices.iter().copied())));
    }
    // As in MLIR, a wait may have more operands, which mean nothing.
    let is_complete = if parts.len() > 1 { matches!(rest.len(), 1 | 3) } else { !rest.is_empty() };
    if is_complete { Ok((endpoints, rest)) } else { Err(MISCOUNTED.into()) }
}

#[track_caller]
fn verified<'a>(ir: &'a Ir, op: Op, parts: &[Part]) -> (Vec<DmaEndpoint>, &'a [Value]) {
    match split(ir, op, parts) {
        Ok(parts) => parts,
        Err(fault) => panic!("'{}' op {fault}", op.name(ir)),
    }
}

fn assemble(b: &mut Builder<'_>, mut state: OpState, parts: &[Part], endpoints: &[DmaEndpoint], sizes: &[Value]) -> Op {
    for (part, DmaEndpoint { memref, subscripts }) in parts.iter().zip(endpoints) {
        state.set_attr(b, part.attr, AffineMapAttr::new(b, subscripts.map()));
        state.add_operands([*memref]).add_operands(subscripts.operands().iter().copied());
    }
    state.add_operands(sizes.iter().copied());
    b.create(state)
}

impl DmaStartOp {
    /// Builds the start of a copy of `count` elements. `strides` are a stride and the number of elements in each.
    pub fn build(
        b: &mut Builder<'_>,
        [source, destination, tag]: [DmaEndpoint; 3],
        count: impl IntoValue,
        strides: Option<[Value; 2]>,
    ) -> Self {
        let count = count.into_value(b);
        let sizes: Vec<_> = [count].into_iter().chain(strides.into_iter().flatten()).collect();
        let op = assemble(b, OpState::of::<Self>(b), START, &[source, destination, tag], &sizes);
        b.cast(op).expect("the op was built as one")
    }

    /// The source, the destination and the tag.
    ///
    /// # Panics
    /// If the op is not valid, as do the other accessors.
    #[track_caller]
    pub fn endpoints(self, ir: &Ir) -> [DmaEndpoint; 3] {
        verified(ir, *self, START).0.try_into().expect("there are three parts")
    }

    /// The number of elements.
    #[track_caller]
    pub fn count(self, ir: &Ir) -> Value {
        verified(ir, *self, START).1[0]
    }

    /// The stride and the number of elements in each, if the copy is strided.
    #[track_caller]
    pub fn strides(self, ir: &Ir) -> Option<[Value; 2]> {
        verified(ir, *self, START).1[1..].try_into().ok()
    }
}

impl DmaWaitOp {
    /// Builds a wait for the copy of `count` elements that has this `tag`.
    pub fn build(b: &mut Builder<'_>, tag: DmaEndpoint, count: impl IntoValue) -> Self {
        let count = count.into_value(b);
        let op = assemble(b, OpState::of::<Self>(b), WAIT, &[tag], &[count]);
        b.cast(op).expect("the op was built as one")
    }

    /// The tag.
    ///
    /// # Panics
    /// If the op is not valid, as does [`count`](Self::count).
    #[track_caller]
    pub fn tag(self, ir: &Ir) -> DmaEndpoint {
        verified(ir, *self, WAIT).0.remove(0)
    }

    /// The number of elements.
    #[track_caller]
    pub fn count(self, ir: &Ir) -> Value {
        verified(ir, *self, WAIT).1[0]
    }
}

/// The hooks of both ops.
pub(super) struct Transfer {
    pub parts: &'static [Part],
}

impl Transfer {
    pub fn verify(&self, op: Op, ir: &Ir) -> VerifyResult {
        let (endpoints, _) = split(ir, op, self.parts).map_err(|fault| op.error(ir, fault))?;
        let (scope, name) = (AffineScope::around(ir, op), op.name(ir).trim_start_matches("affine."));
        for (Part { index: noun, .. }, endpoint) in self.parts.iter().zip(endpoints) {
            for &index in endpoint.subscripts.operands() {
                if !index.ty(ir).is_index() {
                    return Err(op.error(ir, format_args!("{noun} to {name} must have 'index' type")));
                }
                if !scope.accepts(op, &[index], AffineRole::Dim)? {
                    return Err(op.error(ir, format_args!("{noun} must be a valid dimension or symbol identifier")));
                }
            }
        }
        Ok(())
    }

    pub fn parse(&self, p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        let mut endpoints = Vec::new();
        for part in self.parts {
            let (memref, (map, indices)) = (p.operand()?, p.affine_map_of_operands(Delimiter::Square)?);
            state.set_attr(p.cx(), part.attr, AffineMapAttr::new(p.cx(), map));
            endpoints.push((memref, indices));
            p.expect(",")?;
        }
        let mut sizes = vec![p.operand()?];
        if p.eat(",") {
            sizes.extend(p.operands(Delimiter::None)?);
        }
        p.expect(":")?;
        let position = p.position();
        let types = p.type_list()?;
        if types.len() != self.parts.len() {
            return Err(p.error_at(position, format_args!("expected {} types", self.parts.len())));
        }
        for ((memref, indices), ty) in endpoints.into_iter().zip(types) {
            p.add_operands(state, &[memref], ty)?;
            p.add_operands(state, &indices, Type::INDEX)?;
        }
        p.add_operands(state, &sizes, Type::INDEX)
    }

    /// The custom form has no room for other attributes or operands, or for the types of the sizes.
    pub fn fits_custom_form(&self, op: Op, ir: &Ir) -> bool {
        let (_, sizes) = verified(ir, op, self.parts);
        op.discardable_attrs(ir).is_some_and(|attrs| attrs.len(ir) == self.parts.len())
            && sizes.len() <= self.parts.len()
            && sizes.iter().all(|size| size.ty(ir).is_index())
    }

    pub fn print(&self, op: Op, p: &mut OpPrinter<'_>) {
        let (endpoints, sizes) = verified(p.ir(), op, self.parts);
        p.text(" ");
        for DmaEndpoint { memref, subscripts } in &endpoints {
            p.operand(*memref).text("[").affine_map_of_operands(subscripts.map(), subscripts.operands()).text("], ");
        }
        p.operands(sizes).text(" : ").types_of(endpoints.iter().map(DmaEndpoint::memref));
    }

    /// The tag is written as well as read, and a wait is when the destination changes for certain, so neither op can be
    /// removed or moved past an access to the memory.
    pub fn effects(&self, op: Op, ir: &Ir) -> List<Effect> {
        let endpoints = split(ir, op, self.parts).map(|(endpoints, _)| endpoints).unwrap_or_default();
        match &endpoints[..] {
            [source, destination, tag] => {
                let tag = tag.memref;
                [Effect::read(source.memref), Effect::write(destination.memref), Effect::read(tag), Effect::write(tag)]
                    .into()
            }
            _ => [Effect::new(opsmith::EffectKind::Read), Effect::new(opsmith::EffectKind::Write)].into(),
        }
    }

    pub fn fold(&self, op: Op, f: &mut Folder<'_>) -> Option<Folded> {
        let count = op.operands(f).len();
        fold_cast_operands(f, op, 0..count)
    }
}
