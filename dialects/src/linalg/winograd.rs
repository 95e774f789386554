//! The shapes that the three steps of a Winograd convolution take and give.

use opsmith::{DYNAMIC, Ir, Op, Value, Verify, VerifyResult, compatible_shapes};

use super::interface::shape_of;
use super::verify::require;
use super::{WinogradConv2DFmr, WinogradFilterTransformOp, WinogradInputTransformOp, WinogradOutputTransformOp};

impl WinogradConv2DFmr {
    /// The size `m` of a tile of outputs, the size `r` of the filter, and the size of the tile of inputs that they span.
    pub fn sizes(self) -> (i64, i64, i64) {
        let (m, r) = match self {
            Self::F2By3 => (2, 3),
            Self::F4By3 => (4, 3),
            Self::F2By5 => (2, 5),
        };
        (m, r, m + r - 1)
    }
}

/// The shape of an operand whose rank the spec fixes.
fn sizes<const RANK: usize>(ir: &Ir, operand: Value) -> [i64; RANK] {
    std::array::from_fn(|dim| shape_of(ir, operand)[dim])
}

fn expect_output(ir: &Ir, op: Op, output: Value, expected: &[i64]) -> VerifyResult {
    require!(op, ir, compatible_shapes(expected, shape_of(ir, output)), "the output shape is not expected");
    Ok(())
}

impl Verify for WinogradFilterTransformOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let ([filters, height, width, channels], (_, r, span)) = (sizes(ir, self.filter(ir)), self.fmr(ir).sizes());
        require!(self, ir, height == r || height == 1, "expect filter height either equals to r or 1");
        require!(self, ir, width == r || width == 1, "expect filter width either equals to r or 1");
        require!(self, ir, height == r || width == r, "expect either filter height or width equals to r");
        let spanned = |size| if size == r { span } else { 1 };
        expect_output(ir, *self, self.output(ir), &[spanned(height), spanned(width), channels, filters])
    }
}

impl Verify for WinogradInputTransformOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let ([batch, height, width, channels], (m, r, span)) = (sizes(ir, self.input(ir)), self.fmr(ir).sizes());
        let [tile_height, tile_width, ..] = sizes::<6>(ir, self.output(ir));
        // The size of a tile along one axis, and their number. An axis whose tiles have size 1 is left alone.
        let tiles = |size: i64, tile: i64| match (size, tile) {
            (DYNAMIC, _) => (span, DYNAMIC),
            (_, 1) => (1, size),
            _ => (span, (size - (r - 1)) / m),
        };
        let ((tile_height, rows), (tile_width, columns)) = (tiles(height, tile_height), tiles(width, tile_width));
        expect_output(ir, *self, self.output(ir), &[tile_height, tile_width, rows, columns, batch, channels])
    }
}

impl Verify for WinogradOutputTransformOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let [tile_height, tile_width, rows, columns, batch, filters] = sizes(ir, self.value(ir));
        let (m, _, span) = self.fmr(ir).sizes();
        let joined = |axis: &str, tile: i64, count: i64| {
            if tile == DYNAMIC || count == DYNAMIC {
                return Ok(DYNAMIC);
            }
            require!(self, ir, tile == 1 || tile == span, "expect input {axis} equals to input tile size");
            Ok(if tile == 1 { count } else { count.saturating_mul(m) })
        };
        let (height, width) = (joined("height", tile_height, rows)?, joined("width", tile_width, columns)?);
        expect_output(ir, *self, self.output(ir), &[batch, height, width, filters])
    }
}
