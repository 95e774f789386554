//! `linalg.contract`.

use opsmith::{
    AffineMap, Builder, CustomSyntax, Diagnostic, IntoValue, Ir, OpParser, OpPrinter, OpState, ParseResult, ShapedType,
    Value, Verify, VerifyResult,
};

use super::body::Formula;
use super::verify::require_plainly;
use super::{ContractOp, IteratorType, LinalgOp, syntax};

const MULTIPLY_ADD: Formula = Formula { inputs: 2, scalar: &|_, x| x[2] + x[0].cast() * x[1].cast() };

impl ContractOp {
    /// Builds the op with its body.
    ///
    /// # Errors
    /// If the elements cannot be multiplied and added.
    pub fn build(
        b: &mut Builder<'_>,
        inputs: [Value; 2],
        output: impl IntoValue,
        maps: [AffineMap; 3],
    ) -> Result<Self, Diagnostic> {
        let output = output.into_value(b);
        let mut state = OpState::of::<Self>(b);
        state.set_attr(b, "indexing_maps", syntax::maps_attr(b, &maps));
        MULTIPLY_ADD.build(b, state, &inputs, output).map(Self)
    }
}

impl LinalgOp for ContractOp {
    fn indexing_maps(self, ir: &Ir) -> Vec<AffineMap> {
        ContractOp::indexing_maps(self, ir)
    }

    fn iterator_types(self, ir: &Ir) -> Vec<IteratorType> {
        let Some(&output) = self.indexing_maps(ir).last() else { return Vec::new() };
        let used = output.used_inputs(ir).into_iter().take(output.num_dims(ir));
        used.map(|is_used| if is_used { IteratorType::Parallel } else { IteratorType::Reduction }).collect()
    }
}

impl CustomSyntax for ContractOp {
    fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult {
        let maps = syntax::parse_maps(p)?.ok_or_else(|| p.error("expected 'indexing_maps' attribute"))?;
        state.set_attr(p.cx(), "indexing_maps", maps);
        syntax::parse_named(p, state)?;
        MULTIPLY_ADD.parsed(p, state)
    }

    fn fits_custom_form(self, ir: &Ir) -> bool {
        MULTIPLY_ADD.is_body_of(ir, self.into())
    }

    fn print(self, p: &mut OpPrinter<'_>) {
        syntax::print_maps(p, &self.indexing_maps(p.ir()));
        syntax::print_named(p, self.into(), &["indexing_maps"]);
    }
}

impl Verify for ContractOp {
    fn verify(self, ir: &Ir) -> VerifyResult {
        let maps = self.indexing_maps(ir);
        let loops = maps.first().map_or(0, |map| map.num_dims(ir));
        // How often the inputs use each loop, and how often the output does.
        let mut uses = vec![[0, 0]; loops];
        for ((map, ty), role) in maps.iter().zip(self.operand_types(ir)).zip([0, 0, 1]) {
            require_plainly!(
                self,
                ir,
                map.is_projected_permutation(ir),
                "provided affine_map is not a projected permutation"
            );
            let (rank, mismatch) = match ty.cast::<ShapedType>(ir) {
                Some(shaped) => {
                    (shaped.rank(ir), "ranks of shaped operand and results of corresponding affine_map differ")
                }
                None => (Some(0), "affine_map specifies shaped access while operand has non-shaped type"),
            };
            require_plainly!(self, ir, rank == Some(map.num_results(ir)), "{mismatch}");
            require_plainly!(self, ir, map.num_dims(ir) == loops, "iteration spaces of provided affine_maps differ");
            map.results(ir).iter().filter_map(|subscript| subscript.as_dim(ir)).for_each(|dim| uses[dim][role] += 1);
        }
        for (dim, &uses) in uses.iter().enumerate() {
            require_plainly!(
                self,
                ir,
                uses != [0, 0],
                "iteration space dim at index {dim} not used to access any operand"
            );
            let message = "is neither a contracting dim nor of parallel iteration type";
            require_plainly!(self, ir, uses != [1, 0], "iteration space dim at index {dim} {message}");
        }
        require_plainly!(self, ir, uses.contains(&[2, 0]), "'indexing_maps' do not specify a contracting dimension");
        Ok(())
    }
}
