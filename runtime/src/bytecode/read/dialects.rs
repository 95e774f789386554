//! The dialects of a file, their versions, and the names of its ops.

use hashbrown::HashSet;

use super::cursor::{ReadError, ReadResult};
use super::reader::Reader;
use crate::bytecode::format::{self, Field, section, since};
use crate::bytecode::hooks::{BytecodeHooks, Support};
use crate::context::Ident;
use crate::dialect::{OpKind, dialect_of};

pub(super) struct Dialect {
    pub name: Ident,
    pub is_builtin: bool,
    /// The version in the file.
    pub version: u64,
    pub support: Support,
}

impl Dialect {
    /// The dialect's hooks, if the file has an older version of it.
    pub fn upgrader(&self) -> Option<&'static dyn BytecodeHooks> {
        self.support.hooks.filter(|_| self.version < self.support.version)
    }
}

pub(super) struct OpName<'a> {
    pub kind: OpKind,
    pub dialect: &'a Dialect,
    /// Whether the writer knew the op. If not, its properties are one attribute.
    pub was_registered: bool,
    pub fields: Box<[(usize, Field)]>,
}

impl Reader<'_> {
    pub(super) fn dialects(&mut self) -> ReadResult<Vec<Dialect>> {
        let mut seen = HashSet::new();
        self.list(|r| {
            let dialect = r.dialect()?;
            if seen.insert(dialect.name) { Ok(dialect) } else { Err(r.error("a dialect is listed twice")) }
        })
    }

    fn dialect(&mut self) -> ReadResult<Dialect> {
        let start = self.cursor.offset();
        let (name, has_version) = self.flagged_string(since::DIALECT_VERSIONS)?;
        let text = name.as_str(self.cx());
        let support = Support::of(self.cx(), text);
        let refuse = |version: &str, problem: &str| {
            ReadError::at(start, format_args!("the file has {version} of dialect '{text}'{problem}"))
        };
        let mut version = 0;
        if has_version {
            let mut contents = self.cursor.nested_section(section::DIALECT_VERSION)?;
            let known = contents.number().ok().filter(|_| contents.remaining() == 0 && support.version > 0);
            version = known.ok_or_else(|| refuse("an unknown version", ""))?;
        }
        let current = support.version;
        if version > current {
            return Err(refuse(&format!("version {version}"), &format!(", which is newer than version {current}")));
        }
        if version < current && support.hooks.is_none() {
            return Err(refuse(
                &format!("version {version}"),
                &format!(", and nothing upgrades that to version {current}"),
            ));
        }
        Ok(Dialect { name, is_builtin: text == "builtin", version, support })
    }

    /// Reads a string that has a flag from version `since` on.
    fn flagged_string(&mut self, since: u64) -> ReadResult<(Ident, bool)> {
        let (index, flag) =
            if self.tables.version < since { (self.number()?, false) } else { self.cursor.flagged()? };
        Ok((self.string_at(index)?, flag))
    }

    pub(super) fn op_names<'d>(
        &mut self,
        dialects: &'d [Dialect],
        allows_unregistered: bool,
    ) -> ReadResult<Vec<OpName<'d>>> {
        let cx = self.cx();
        if self.tables.version >= since::OP_NAME_COUNT {
            self.number()?;
        }
        let mut names = Vec::new();
        while self.cursor.remaining() > 0 {
            let dialect = &dialects[self.cursor.index(dialects.len(), "dialect")?];
            for _ in 0..self.cursor.count()? {
                let (rest, was_registered) = self.flagged_string(since::PROPERTIES)?;
                let kind = self.op_kind(dialect.name, rest)?;
                let name = kind.name(cx);
                if !kind.is_registered(cx) && !allows_unregistered && cx.catalog.dialect(dialect_of(name)).is_none() {
                    let advice = "If this is intended, pass --allow-unregistered-dialect";
                    return Err(self.error(format_args!("'{name}' is of an unregistered dialect. {advice}")));
                }
                let fields = kind.info(cx).schema.map(|schema| format::fields(schema, self.tables.version));
                names.push(OpName { kind, dialect, was_registered, fields: fields.unwrap_or_default() });
            }
        }
        Ok(names)
    }

    fn op_kind(&mut self, dialect: Ident, rest: Ident) -> ReadResult<OpKind> {
        let (dialect, rest) = (dialect.as_bytes(self.cx()), rest.as_bytes(self.cx()));
        self.expand(dialect.len())?;
        let name = if rest.is_empty() { dialect.to_vec() } else { [dialect, b".", rest].concat() };
        let name = crate::text::parse::op::checked_op_name(&name).map_err(|problem| self.error(problem))?;
        Ok(OpKind::new(self.cx(), name))
    }
}
