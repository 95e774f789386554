//! The passes that a registry knows by name.

use std::any::TypeId;

use opsmith_ods::schema::is_pass_name;

use super::{Pass, PassManager, PassOptions, PipelineError};
use crate::dialect::Registry;

#[derive(Clone, Copy)]
pub(crate) struct RegisteredPass {
    pub name: &'static str,
    pub summary: &'static str,
    pub options: &'static [(&'static str, &'static str)],
    op_name: Option<&'static str>,
    id: TypeId,
    /// Takes the text of the options.
    append: fn(&mut PassManager, &str) -> Result<(), PipelineError>,
}

impl Registry {
    /// Makes a pass known by its name, as a flag of the `opt` tool and in pipelines. Adding it again does nothing.
    /// The `register` of a spec adds the passes that it declares.
    ///
    /// # Panics
    /// If another pass has that name, or the name is not made of letters, digits, `-` and `_`.
    #[track_caller]
    pub fn add_pass<P: Pass>(&mut self) {
        let (name, id) = (P::NAME, TypeId::of::<P>());
        assert!(is_pass_name(name), "'{name}' cannot be the name of a pass");
        match self.passes.binary_search_by_key(&name, |known| known.name) {
            Ok(position) => {
                assert!(self.passes[position].id == id, "another pass named '{name}' is already registered")
            }
            Err(position) => {
                let append = |manager: &mut PassManager, text: &str| {
                    let pass = P::from_options(&PassOptions::parse(text, P::OPTIONS)?)?;
                    let options = Some(pass.options()).filter(|it| !it.is_empty());
                    manager.add_with_options(options.unwrap_or_else(|| text.trim().to_owned()), pass);
                    Ok(())
                };
                let (summary, options, op_name) = (P::SUMMARY, P::OPTIONS, P::OP_NAME);
                self.passes.insert(position, RegisteredPass { name, summary, options, op_name, id, append });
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
        if let Some(op) = pass.op_name.filter(|op| !self.may_run_on(op)) {
            return Err(PipelineError::WrongOp { pass: pass.name, op, pipeline: self.anchor.clone() });
        }
        (pass.append)(self, options)
            .map_err(|error| PipelineError::Options { pass: pass.name, error: Box::new(error) })?;
        Ok(self)
    }
}
