//! Lets `{:?}` show an interned handle as its text, by finding the live context that holds it.

use std::fmt;
use std::sync::{Arc, LazyLock, Mutex, PoisonError, Weak};

use super::{AffineExpr, AffineMap, Attr, Context, Ident, IntegerSet, Type, index_of};

static CONTEXTS: Mutex<Vec<Weak<Context>>> = Mutex::new(Vec::new());

/// Holds only the constants, such as `Type::I32`, which are the same in every context.
static CONSTANTS: LazyLock<Arc<Context>> = LazyLock::new(|| Arc::new(Context::new()));

impl Context {
    /// Makes the context one that `Debug` can find for as long as it lives.
    pub(crate) fn share(self) -> Arc<Self> {
        let (shared, mut all) = (Arc::new(self), CONTEXTS.lock().unwrap_or_else(PoisonError::into_inner));
        if all.len() == all.capacity() {
            all.retain(|context| context.strong_count() > 0);
        }
        all.push(Arc::downgrade(&shared));
        shared
    }
}

/// The context that `holds` a handle, unless several might. Only with debug assertions does a handle name its owner.
fn holder(holds: impl Fn(&Context) -> bool) -> Option<Arc<Context>> {
    if holds(&CONSTANTS) {
        return Some(Arc::clone(&CONSTANTS));
    }
    let all = CONTEXTS.lock().unwrap_or_else(PoisonError::into_inner).clone();
    let mut holders = all.iter().filter_map(Weak::upgrade).filter(|context| holds(context));
    holders.next().filter(|_| holders.next().is_none())
}

macro_rules! debug_as_text {
    ($($handle:ident in $($table:ident).+ by $text:ident),*) => {$(
        /// Shows the text, or a number if it cannot be told which `Ir` the handle is of.
        impl fmt::Debug for $handle {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match holder(|cx| cx.$($table).+.find_id(self.0).is_some()) {
                    Some(cx) => fmt::Debug::fmt(&self.$text(&cx), f),
                    None => write!(f, "{}({})", stringify!($handle), index_of(self.0)),
                }
            }
        }
    )*};
}
debug_as_text!(
    Type in types by display, Attr in attrs by display, Ident in idents by as_str,
    AffineExpr in affine.exprs by display, AffineMap in affine.maps by display, IntegerSet in affine.sets by display
);
