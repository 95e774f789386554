//! The trait through which a dialect takes part in its bytecode.

use super::{ReadResult, Reader, Writer};
use crate::context::{Attr, Context, Diagnostic, NamedAttr, Type};
use crate::dialect::{Hook, asks};
use crate::ir::{Ir, Op};

/// What `hasBytecodeHooks` asks of a dialect: its own encoding of types and attributes, and the upgrade of files that
/// have an older `bytecodeVersion`. By default everything is stored as text, and an older file needs no change.
///
/// A method that reads is called again if it asks for a type or an attribute that is not decoded yet, so it must pass
/// on each error and have no other effect.
#[diagnostic::on_unimplemented(
    message = "`{Self}` sets `hasBytecodeHooks` but does not implement `opsmith::BytecodeHooks`",
    note = "write `impl opsmith::BytecodeHooks for {Self} {{}}`, and add the methods that you need"
)]
pub trait BytecodeHooks: Sync + asks::AsksForBytecodeHooks {
    /// Writes a type of this dialect and returns true, or returns false to have it stored as its text.
    fn write_type(&self, _w: &mut Writer<'_>, _ty: Type) -> bool {
        false
    }

    /// Writes an attribute of this dialect and returns true, or returns false to have it stored as its text.
    fn write_attr(&self, _w: &mut Writer<'_>, _attr: Attr) -> bool {
        false
    }

    /// Reads what [`write_type`](Self::write_type) wrote, in this or an older version of the dialect.
    fn read_type(&self, r: &mut Reader<'_>) -> ReadResult<Type> {
        Err(r.unknown_encoding("a type"))
    }

    /// Reads what [`write_attr`](Self::write_attr) wrote, in this or an older version of the dialect.
    fn read_attr(&self, r: &mut Reader<'_>) -> ReadResult<Attr> {
        Err(r.unknown_encoding("an attribute"))
    }

    /// Reads the properties of the op with this full name, in a file that has an older version of the dialect. It
    /// returns `None`, having read nothing, if the op declares the same attributes as it did then.
    ///
    /// A name that the op no longer declares becomes a discardable attribute, for [`upgrade`](Self::upgrade) to take.
    fn read_old_properties(&self, _r: &mut Reader<'_>, _op: &str) -> ReadResult<Option<Vec<NamedAttr>>> {
        Ok(None)
    }

    /// Changes the ops within `top`, which were read from a file with the older `version` of the dialect, into those of
    /// today. They are not verified yet, and an op that the dialect no longer declares is an unregistered one.
    fn upgrade(&self, _ir: &mut Ir, _top: Op, _version: u64) -> Result<(), Diagnostic> {
        Ok(())
    }
}

/// What is known of a dialect's bytecode. One that is not registered has version 0 and no hooks.
#[derive(Clone, Copy, Default)]
pub(super) struct Support {
    pub version: u64,
    pub hooks: Option<&'static dyn BytecodeHooks>,
}

impl Support {
    pub fn of(cx: &Context, dialect: &str) -> Self {
        let Some((dialect, hooks)) = cx.catalog.dialect(dialect) else { return Self::default() };
        let hooks = if let Hook::Bytecode(hooks) = *hooks.get(dialect.bytecode) { Some(hooks) } else { None };
        Self { version: dialect.bytecode_version, hooks }
    }
}
