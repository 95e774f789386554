//! Builds the model from records.

use super::{Input, Model};
use crate::diagnostic::Diagnostics;
use crate::source::Sources;
use crate::tablegen::Records;

/// Reads the records of a spec. `inputs` says where each file of `sources` came from.
pub(crate) fn build<'a>(_: &'a Records, _: &Sources, _inputs: &[Input], _: &mut Diagnostics) -> Model<'a> {
    Model::default()
}
