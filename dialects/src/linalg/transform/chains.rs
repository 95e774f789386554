//! Following values back to where they come from.

use hashbrown::HashMap;
use opsmith::{Ir, Value};

/// Remembers where chains of values end, so that each link is followed once.
#[derive(Default)]
pub(super) struct Chains {
    ends: HashMap<Value, Value>,
}

impl Chains {
    /// The last value that `previous` leads to from `start`. A ring, which a graph region or an unreachable block may
    /// hold, ends where it closes.
    pub fn end(&mut self, ir: &Ir, start: Value, previous: impl Fn(Value) -> Option<Value>) -> Value {
        let (mut path, mut at) = (Vec::new(), start);
        let end = loop {
            if let Some(&end) = self.ends.get(&at).filter(|end| end.is_live(ir)) {
                break end;
            }
            let Some(next) = previous(at) else { break at };
            self.ends.insert(at, at);
            path.push(std::mem::replace(&mut at, next));
        };
        self.ends.extend(path.into_iter().map(|value| (value, end)));
        end
    }
}
