//! Which body each call enters, and what each body returns.

use hashbrown::{HashMap, HashSet};

use super::Fact;
use super::solver::Cargo;
use crate::interfaces::{DynCallOpInterface, DynCallableOpInterface};
use crate::ir::{Ir, Op, Region};
use crate::support::limits::MAX_FACT_CHANGES;
use crate::transform::references::{References, is_hidden_symbol};

#[derive(PartialEq)]
pub(super) enum Returned<F> {
    /// No way out has been reached.
    Nothing,
    Facts(Cargo<F>),
    Anything,
}

struct Body<F> {
    calls: Vec<Op>,
    returned: Returned<F>,
    changes: usize,
}

pub(super) struct Calls<F> {
    callees: HashMap<Op, Region>,
    bodies: HashMap<Region, Body<F>>,
    closed: HashSet<Region>,
}

impl<F: Fact> Calls<F> {
    pub fn new(ir: &Ir, root: Op) -> Self {
        let body_of = |op: Op| ir.cast::<DynCallableOpInterface>(op)?.callable_region(ir).filter(|it| !it.is_empty(ir));
        let hidden = root.walk(ir).skip(1).filter(|&op| is_hidden_symbol(ir, root, op));
        let mut this =
            Self { callees: HashMap::new(), bodies: HashMap::new(), closed: hidden.filter_map(body_of).collect() };
        let mut references = References::default();
        for op in root.walk(ir) {
            let call = ir.cast::<DynCallOpInterface>(op).filter(|_| op != root);
            let callee = call.and_then(|call| call.resolve_callable(ir, &mut references.tables)).map(Op::from);
            let mut callee = callee.filter(|&callee| root.contains(ir, callee));
            if let Some(body) = callee.and_then(body_of) {
                this.callees.insert(op, body);
                let new = Body { calls: Vec::new(), returned: Returned::Nothing, changes: 0 };
                this.bodies.entry(body).or_insert(new).calls.push(op);
            }
            // Any other mention of a symbol may lead to a call that is not seen.
            references.visit_symbols(ir, op, |symbol| {
                if callee.take_if(|callee| *callee == symbol).is_none()
                    && let Some(body) = body_of(symbol)
                {
                    this.closed.remove(&body);
                }
            });
        }
        this
    }

    pub fn callee(&self, call: Op) -> Option<Region> {
        self.callees.get(&call).copied()
    }

    /// Whether only the known calls enter `body`.
    pub fn is_closed(&self, body: Region) -> bool {
        self.closed.contains(&body)
    }

    pub fn returned(&self, body: Region) -> &Returned<F> {
        &self.bodies[&body].returned
    }

    /// Takes note of a way out of `region`, and gives the calls for which that is news.
    pub fn add_return(&mut self, region: Region, cargo: Option<Cargo<F>>) -> &[Op] {
        let Some(body) = self.bodies.get_mut(&region) else { return &[] };
        let joined = match (&body.returned, cargo) {
            (Returned::Nothing, Some(cargo)) => Returned::Facts(cargo),
            (Returned::Facts(known), Some(cargo))
                if known.iter().map(|it| it.0).eq(cargo.iter().map(|it| it.0))
                    && body.changes <= MAX_FACT_CHANGES * known.len() =>
            {
                Returned::Facts(known.iter().zip(cargo).map(|((ty, a), (_, b))| (*ty, a.join(&b))).collect())
            }
            _ => Returned::Anything,
        };
        if joined == body.returned {
            return &[];
        }
        body.changes += usize::from(body.returned != Returned::Nothing);
        body.returned = joined;
        &body.calls
    }
}
