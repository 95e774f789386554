// Every op of the linalg dialect.
#ifndef LINALG_LINALG_TD
#define LINALG_LINALG_TD
include "base.td"
include "contractions.td"
include "convolutions.td"
include "layout.td"
include "pointwise.td"
include "structured.td"
include "patterns.td"
include "passes.td"
#endif
