include "base/base.td"

def Left_Dialect : Dialect { let name = "left"; }
def Left_MakeOp : Base_Op<Left_Dialect, "make">;
