include "base.td"

def Right_Dialect : Dialect { let name = "right"; }
def Right_Taxed : OpInterface<"Taxed", [Base_Costed]>;
def Right_PayOp : Op<Right_Dialect, "pay", [Right_Taxed]>;
