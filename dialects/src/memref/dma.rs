//! `memref.dma_start`.

use opsmith::{
    Builder, CustomSyntax, Delimiter, Diagnostic, Ir, MemRefType, Op, OpParser, OpPrinter, OpState, Operand, Operands,
    ParseResult, Type, Value, Values, Verify, VerifyResult,
};

use super::DmaStartOp;

/// An element of a memref that a transfer starts at or is tagged by.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DmaEndpoint {
    /// The memref.
    pub memref: Value,
    /// An index for each dimension.
    pub indices: Values,
}

impl DmaEndpoint {
    /// The element of `memref` at `indices`.
    pub fn new(memref: Value, indices: impl IntoIterator<Item = Value>) -> Self {
        Self { memref, indices: indices.into_iter().collect() }
    }

    fn operands(&self) -> impl Iterator<Item = Value> {
        std::iter::once(self.memref).chain(self.indices.iter().copied())
    }

    fn print(&self, p: &mut OpPrinter<'_>) {
        p.operand(self.memref).text("[").operands(&self.indices).text("]");
    }
}

/// The operands of a [`DmaStartOp`], by meaning.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DmaTransfer {
    /// The first element that is read.
    pub source: DmaEndpoint,
    /// The first element that is written.
    pub destination: DmaEndpoint,
    /// How many elements are moved.
    pub count: Value,
    /// What identifies the transfer to a [`DmaWaitOp`](super::DmaWaitOp).
    pub tag: DmaEndpoint,
    /// The stride, and the number of elements at each step.
    pub stride: Option<[Value; 2]>,
}

impl DmaTransfer {
    /// A transfer without a stride.
    pub fn new(source: DmaEndpoint, destination: DmaEndpoint, count: Value, tag: DmaEndpoint) -> Self {
        Self { source, destination, count, tag, stride: None }
    }
}

/// Takes a transfer's parts off the front of its operands, whose ranks say how many there must be.
struct Reader<'a> {
    ir: &'a Ir,
    rest: std::slice::Iter<'a, Value>,
    total: usize,
    needed: usize,
}

impl Reader<'_> {
    fn check_count(&self) -> Result<(), String> {
        if self.total < self.needed { Err(format!("expected at least {} operands", self.needed)) } else { Ok(()) }
    }

    fn place(&mut self, role: &str) -> Result<DmaEndpoint, String> {
        let memref = self.rest.next().and_then(|&value| Some((value, value.ty(self.ir).cast::<MemRefType>(self.ir)?)));
        let (memref, ty) = memref.ok_or_else(|| format!("expected {role} to be of memref type"))?;
        self.needed += ty.rank(self.ir);
        self.check_count()?;
        let place = DmaEndpoint::new(memref, self.rest.by_ref().take(ty.rank(self.ir)).copied());
        let are_indices = place.indices.iter().all(|index| index.ty(self.ir).is_index());
        if are_indices { Ok(place) } else { Err(format!("expected {role} indices to be of index type")) }
    }

    fn transfer(&mut self) -> Result<DmaTransfer, String> {
        let ir = self.ir;
        self.check_count()?;
        let (source, destination) = (self.place("source")?, self.place("destination")?);
        let count = self.rest.next().filter(|count| count.ty(ir).is_index());
        let (&count, tag) = (count.ok_or("expected num elements to be of index type")?, self.place("tag")?);
        let stride = match *self.rest.as_slice() {
            [] => None,
            [stride, step] if stride.ty(ir).is_index() && step.ty(ir).is_index() => Some([stride, step]),
            [_, _] => return Err("expected stride and num elements per stride to be of type index".into()),
            _ => return Err("incorrect number of operands".into()),
        };
        Ok(DmaTransfer { source, destination, count, tag, stride })
    }
}

impl DmaStartOp {
    /// Builds the start of `transfer`.
    pub fn of(b: &mut Builder<'_>, transfer: &DmaTransfer) -> Self {
        let DmaTransfer { source, destination, count, tag, stride } = transfer;
        let places = source.operands().chain(destination.operands()).chain([*count]).chain(tag.operands());
        Self::build(b, places.chain(stride.iter().flatten().copied()))
    }

    /// The operands by meaning, or why they have none.
    pub fn transfer(self, ir: &Ir) -> Result<DmaTransfer, Diagnostic> {
        let operands = Op::operands(*self, ir);
        Reader { ir, rest: operands.iter(), total: operands.len(), needed: 4 }
            .transfer()
            .map_err(|message| self.error(ir, message))
    }
}

impl Verify for DmaStartOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        self.transfer(ir).map(drop)
    }
}

fn parse_place<'a>(p: &mut OpParser<'a>) -> ParseResult<(Operand<'a>, Operands<'a>)> {
    Ok((p.operand()?, p.operands(Delimiter::Square)?))
}

impl CustomSyntax for DmaStartOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        let source = parse_place(p)?;
        p.expect(",")?;
        let mut destination = parse_place(p)?;
        p.expect(",")?;
        destination.1.push(p.operand()?);
        p.expect(",")?;
        let mut tag = parse_place(p)?;
        if p.eat(",") {
            let (position, stride) = (p.position(), p.operands(Delimiter::None)?);
            if stride.len() != 2 {
                return Err(p.error_at(position, "expected two stride related operands"));
            }
            tag.1.extend(stride);
        }
        p.attr_dict_into(state)?;
        p.expect(":")?;
        let (position, types) = (p.position(), p.type_list()?);
        if types.len() != 3 {
            return Err(p.error_at(position, "fewer/more types expected"));
        }
        [source, destination, tag].into_iter().zip(types).try_for_each(|((memref, numbers), ty)| {
            p.add_operands(state, &[memref], ty)?;
            p.add_operands(state, &numbers, Type::INDEX)
        })
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let Ok(DmaTransfer { source, destination, count, tag, stride }) = self.transfer(p.ir()) else { return };
        source.print(p.text(" "));
        destination.print(p.text(", "));
        tag.print(p.text(", ").operand(count).text(", "));
        if let Some(stride) = stride {
            p.text(", ").operands(stride);
        }
        p.op_attrs(self, &[]).text(" : ").types_of([source.memref, destination.memref, tag.memref]);
    }
}
