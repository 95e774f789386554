//! The passes that a registry knows by name.

use std::any::TypeId;

use super::{Pass, PassManager, PassOptions, PipelineError};
use crate::dialect::Registry;

#[derive(Clone, Copy)]
pub(crate) struct RegisteredPass {
    pub name: &'static str,
    #[cfg_attr(not(feature = "opt"), expect(dead_code, reason = "only the driver's help shows it"))]
    pub summary: &'static str,
    pub options: &'static [(&'static str, &'static str)],
    id: TypeId,
    append: fn(&mut PassManager, &PassOptions<'_>) -> Result<(), PipelineError>,
}

impl Registry {
    /// Makes a pass known by its name, as a flag of the `opt` tool and in pipelines. Adding it again does nothing.
    ///
    /// # Panics
    /// If another pass has that name, or the name is not made of letters, digits, `-` and `_`.
    #[track_caller]
    pub fn add_pass<P: Pass>(&mut self) {
        let (name, id) = (P::NAME, TypeId::of::<P>());
        let is_word =
            name.starts_with(char::is_alphanumeric) && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c));
        assert!(is_word, "'{name}' cannot be the name of a pass");
        match self.passes.binary_search_by_key(&name, |known| known.name) {
            Ok(position) => {
                assert!(self.passes[position].id == id, "another pass named '{name}' is already registered")
            }
            Err(position) => {
                let append = |manager: &mut PassManager, options: &PassOptions<'_>| {
                    manager.add(P::from_options(options)?);
                    Ok(())
                };
                self.passes
                    .insert(position, RegisteredPass { name, summary: P::SUMMARY, options: P::OPTIONS, id, append });
            }
        }
    }

    /// The names of the passes, sorted.
    pub fn passes(&self) -> Vec<&'static str> {
        self.passes.iter().map(|pass| pass.name).collect()
    }
}

impl PassManager {
    /// Adds the pass that `registry` knows by this name, with [`options`](PassOptions) such as `sizes=2,3 fast`.
    pub fn add_named(&mut self, registry: &Registry, name: &str, options: &str) -> Result<&mut Self, PipelineError> {
        let pass = registry
            .passes
            .iter()
            .find(|pass| pass.name == name)
            .ok_or_else(|| PipelineError::UnknownPass { name: name.to_owned(), known: registry.passes() })?;
        let added = PassOptions::parse(options, pass.options).and_then(|options| (pass.append)(self, &options));
        added.map_err(|error| PipelineError::Options { pass: pass.name, error: Box::new(error) })?;
        Ok(self)
    }
}
