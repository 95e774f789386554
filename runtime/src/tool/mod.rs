//! The `opt` driver, loading specs, generating ops and running file tests. Each is behind a feature, and no other
//! folder knows them.

#[cfg(feature = "generate")]
pub mod generate;
#[cfg(any(test, feature = "load"))]
pub(crate) mod load;
#[cfg(feature = "opt")]
pub mod opt;
#[cfg(feature = "testing")]
pub mod testing;
