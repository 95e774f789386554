//! Answers that an author gives for ops, by kind, by interface or by dialect.

use std::sync::Arc;

use hashbrown::HashMap;

use crate::dialect::address;
use crate::ir::{Ir, Op, OpView};

pub(super) type Test<T> = dyn Fn(Op, &Ir) -> T + Send + Sync;

#[derive(Clone, Default)]
pub(super) struct Rules {
    /// The key is the address of the op's description.
    by_kind: HashMap<usize, Arc<Test<Option<bool>>>>,
    by_interface: Vec<Arc<Test<Option<bool>>>>,
    by_dialect: Vec<(String, bool)>,
}

impl Rules {
    pub fn add<T: OpView>(&mut self, test: impl Fn(T, &Ir) -> bool + Send + Sync + 'static) {
        let test = Arc::new(move |op, ir: &Ir| Some(test(ir.cast(op)?, ir)));
        match T::__ONLY_KIND {
            Some(kind) => drop(self.by_kind.insert(address(kind), test)),
            None => self.by_interface.push(test),
        }
    }

    pub fn add_dialect(&mut self, name: &str, answer: bool) {
        self.by_dialect.push((name.to_owned(), answer));
    }

    pub fn dialects(&self) -> impl Iterator<Item = &str> {
        self.by_dialect.iter().map(|(name, _)| name.as_str())
    }

    /// The answer of the most specific rule that covers `op`.
    pub fn answer(&self, ir: &Ir, op: Op) -> Option<bool> {
        let own = op.info(ir).schema.and_then(|schema| self.by_kind.get(&address(schema)));
        own.into_iter().chain(self.by_interface.iter().rev()).find_map(|test| test(op, ir)).or_else(|| {
            let dialect = op.kind(ir).dialect(ir);
            self.by_dialect.iter().rfind(|(name, _)| name == dialect).map(|&(_, answer)| answer)
        })
    }
}
