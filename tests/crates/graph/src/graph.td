include "linalg/named.td"

def Graph_Dialect : Dialect { let name = "graph"; }

def Graph_ShortenOp : Linalg_NamedOp<Graph_Dialect, "shorten", "from, to, via", "via",
    (ins "from, via":$first, "via, to":$second, "from, to":$best), "best.min(first + second)"> {
  let summary = "shortens paths by taking two steps";
}
