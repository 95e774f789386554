//! Shortest paths as a linalg named op. Its spec is all that linalg's transformations need.

opsmith::dialect!("src/graph.td", uses = [opsmith_dialects::linalg]);
