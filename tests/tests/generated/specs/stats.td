include "linalg/named.td"

def Stats_Dialect : Dialect { let name = "stats"; }

def Stats_EvenNormOp : Linalg_NamedOp<Stats_Dialect, "even_norm", "m, k", "k",
    (ins "m * 2, k":$x, "m":$out), "out + x.cast().square()">;
