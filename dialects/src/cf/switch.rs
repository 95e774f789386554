//! `cf.switch`.

use std::ops::Range;

use opsmith::interfaces::BranchOpInterface;
use opsmith::{
    Attr, Block, Builder, CustomSyntax, DenseElementsAttr, DenseI32ArrayAttr, IntegerAttr, IntegerType, IntoValue, Ir,
    OpParser, OpPrinter, OpState, ParseResult, Type, Value, Values, VectorType,
};

use super::SwitchOp;

/// A successor with the values that it receives.
pub(super) type Edge = (Block, Values);

/// The widest flag of the custom form. Each case takes that much space, however short its text is.
const MOST_FLAG_BITS: u32 = 1024;

/// A case as the custom form writes it: unsigned, unless that takes more than 64 bits.
fn written_case(ir: &Ir, case: Attr) -> Option<i128> {
    let value = case.cast::<IntegerAttr>(ir)?.value(ir);
    value.to_u64().map(i128::from).or_else(|| value.to_decimal(true).parse().ok())
}

/// Adds the parts of a switch to `state`. Each case is an integer of the type of `flag`.
fn fill(ir: &Ir, state: &mut OpState, flag: Value, default: Edge, cases: Vec<(Attr, Edge)>) {
    let sizes: Vec<i32> = cases.iter().map(|(_, (_, values))| values.len() as i32).collect();
    if !cases.is_empty() {
        let values: Vec<Attr> = cases.iter().map(|&(value, _)| value).collect();
        let ty = VectorType::new(ir, &[values.len() as i64], flag.ty(ir));
        state.set_attr(ir, "case_values", DenseElementsAttr::new(ir, ty, &values));
    }
    let default_count = default.1.len();
    state.set_attr(ir, "case_operand_segments", DenseI32ArrayAttr::new(ir, &sizes)).add_operands([flag]);
    for (block, values) in std::iter::once(default).chain(cases.into_iter().map(|(_, edge)| edge)) {
        state.add_successors([block]).add_operands(values);
    }
    let case_count = state.operands().len() - 1 - default_count;
    state.set_operand_segments(ir, &[1, default_count, case_count]);
}

impl SwitchOp {
    /// Builds a switch from its cases: each a value of `flag`, a successor, and what that receives.
    ///
    /// # Panics
    /// If `flag` is not an integer.
    #[track_caller]
    pub fn with_cases(
        b: &mut Builder<'_>,
        flag: impl IntoValue,
        default: (Block, Values),
        cases: impl IntoIterator<Item = (i64, Block, Values)>,
    ) -> Self {
        let flag = flag.into_value(b);
        let ty = flag.ty(b);
        assert!(ty.is_integer(b) || ty.is_index(), "'cf.switch' needs an integer flag, but got {}", ty.quoted(b));
        let case = |(value, block, values)| (IntegerAttr::new(b, ty, value).into(), (block, values));
        let cases = cases.into_iter().map(case).collect();
        Self::from_edges(b, flag, default, cases)
    }

    pub(super) fn from_edges(b: &mut Builder<'_>, flag: Value, default: Edge, cases: Vec<(Attr, Edge)>) -> Self {
        let mut state = OpState::of::<Self>(b);
        fill(b, &mut state, flag, default, cases);
        let op = b.create(state);
        b.cast(op).expect("a switch was made")
    }

    pub(super) fn default_edge(self, ir: &Ir) -> Edge {
        (self.default_destination(ir), self.default_operands(ir))
    }

    pub(super) fn cases(self, ir: &Ir) -> Vec<(Attr, Edge)> {
        let values = self.case_values(ir).into_iter().flat_map(|values| values.values(ir));
        values.zip(self.case_destinations(ir).into_iter().zip(self.case_operands(ir))).collect()
    }
}

impl BranchOpInterface for SwitchOp {
    fn successor_operands(self, ir: &Ir, successor: usize) -> Range<usize> {
        let default = self.default_operands_operands(ir);
        let Some(case) = successor.checked_sub(1) else { return default };
        let sizes = self.case_operand_segments(ir);
        // This is asked of each successor, so a plain sum that the compiler vectorises matters.
        let before = sizes[..case.min(sizes.len())].iter().fold(0_u32, |sum, &size| sum.wrapping_add(size as u32));
        let start = default.end + before as usize;
        start..start + sizes.get(case).map_or(0, |&size| size as usize)
    }

    fn successor_for_operands(self, ir: &Ir, constants: &[Option<Attr>]) -> Option<Block> {
        let flag = constants.first().copied()?.filter(|flag| flag.is::<IntegerAttr>(ir))?;
        let case = self.cases(ir).into_iter().find(|&(value, _)| value == flag);
        Some(case.map_or(self.default_destination(ir), |(_, (block, _))| block))
    }
}

impl CustomSyntax for SwitchOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        let flag = p.operand()?;
        p.expect(":")?;
        let (position, ty) = (p.position(), p.ty_as::<IntegerType>()?);
        if ty.width(p.cx()) > MOST_FLAG_BITS {
            return Err(
                p.error_at(position, format_args!("a flag of more than {MOST_FLAG_BITS} bits needs the generic form"))
            );
        }
        let flag = p.resolve(flag, ty)?;
        [",", "[", "default", ":"].into_iter().try_for_each(|text| p.expect(text))?;
        let (default, mut cases) = (p.successor_with_operands()?, Vec::new());
        while p.eat(",") {
            let value = opsmith::ApInt::from_i128(ty.width(p.cx()), p.integer()?);
            p.expect(":")?;
            cases.push((IntegerAttr::from_ap_int(p.cx(), ty, value).into(), p.successor_with_operands()?));
        }
        p.expect("]")?;
        fill(p.ir(), state, flag, default, cases);
        p.attr_dict_into(state)
    }

    fn fits_custom_form(self, ir: &Ir) -> bool {
        let mut cases = self.case_values(ir).into_iter().flat_map(|values| values.values(ir));
        let count = self.case_destinations(ir).len() as i64;
        let is_list =
            |ty: Type| VectorType::try_new(ir, &[count], self.flag(ir).ty(ir), &[]).is_ok_and(|it| ty == it.into());
        self.flag(ir).ty(ir).int_or_float_width(ir) <= Some(MOST_FLAG_BITS)
            && self.case_values(ir).is_none_or(|values| is_list(values.ty(ir).into()))
            && cases.all(|case| written_case(ir, case).is_some())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        let ir = p.ir();
        p.text(" ").typed_operands(&[self.flag(ir)]).text(", [").newline();
        p.text("  default: ").successor_with_operands(self.default_destination(ir), &self.default_operands(ir));
        for (value, (block, values)) in self.cases(ir) {
            p.text(",").newline();
            p.text("  ")
                .integer(written_case(ir, value).unwrap_or_default())
                .text(": ")
                .successor_with_operands(block, &values);
        }
        if self.case_values(ir).is_some() {
            p.newline();
        }
        p.text("]").op_attrs(self, &["case_values", "case_operand_segments", "operandSegmentSizes"]);
    }
}
