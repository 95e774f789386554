include "specs/left.td"
include "opsmith-tests/tests/generated/specs/right.td"

def Top_MakeOp : Base_Op<Left_Dialect, "make_more">;
