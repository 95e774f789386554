//! The interfaces of the prelude.

crate::dialect!("src/interfaces/all.td", prelude);
