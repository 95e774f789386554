//! `linalg.contract`.

use opsmith::{Ir, ShapedType, Verify, VerifyResult};

use super::ContractOp;
use super::verify::require_plainly;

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
