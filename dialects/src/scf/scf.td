// Structured control flow.
#ifndef OPSMITH_SCF_TD
#define OPSMITH_SCF_TD
include "base.td"
include "conditionals.td"
include "loops.td"
include "parallel.td"
include "passes.td"
#endif
