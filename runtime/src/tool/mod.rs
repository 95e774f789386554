//! The `opt` driver, loading specs and running file tests. Each is behind a feature, and no other folder knows them.

#[cfg(any(test, feature = "load"))]
pub(crate) mod load;
#[cfg(feature = "opt")]
pub mod opt;
#[cfg(feature = "testing")]
pub mod testing;
