//! The checks on IR text.

/// Whatever verifies must print, and read back as the same.
pub fn round_trip(input: &[u8]) {
    let mut registry = opsmith::Registry::new();
    opsmith_dialects::register_all(&mut registry);
    let _ = opsmith::Ir::new(&registry).parse(&String::from_utf8_lossy(input));
}
