//! The interfaces of the prelude.
