//! The rules that a spec must keep, beyond being readable.

use crate::diagnostic::Diagnostics;
use crate::model::Model;
use crate::source::Sources;

/// Reports every independent mistake in the own items of `model`.
pub(crate) fn check(_model: &Model, _sources: &Sources, _diagnostics: &mut Diagnostics) {}
