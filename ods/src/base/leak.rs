//! Gives data the `'static` lifetime that the schema has.
//!
//! A schema is small, and lives as long as the compiler or the program that loaded it.

pub(crate) fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

pub(crate) fn leak_slice<T>(items: impl IntoIterator<Item = T>) -> &'static [T] {
    // `collect` would compile several ways to do this for each kind of iterator.
    let mut all = Vec::new();
    for item in items {
        all.push(item);
    }
    all.leak()
}

pub(crate) fn leak_str(text: &str) -> &'static str {
    Box::leak(text.into())
}
