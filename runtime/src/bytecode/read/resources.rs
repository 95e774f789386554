//! The resources of the builtin dialect and those of other tools.

use super::cursor::{Cursor, ReadResult};
use super::dialects::Dialect;
use super::reader::Reader;
use crate::bytecode::format::resource_kind;
use crate::context::external_resources::{Entry, Group};
use crate::context::{Context, Ident, ResourceBlob};
use crate::support::is_bare_identifier;
use crate::text::parse::Fragments;

/// The resources of a file, which are not in the context yet.
#[derive(Default)]
pub(super) struct Resources {
    /// The key in the context of each builtin resource, and its data unless the file only declares it.
    builtin: Vec<(Ident, Option<ResourceBlob>)>,
    external: Vec<Group>,
}

impl Resources {
    pub fn keys(&self) -> Vec<Ident> {
        self.builtin.iter().map(|&(key, _)| key).collect()
    }

    pub fn keep_builtin(&self, cx: &Context) {
        for (key, blob) in &self.builtin {
            blob.iter().for_each(|blob| cx.set_resource(*key, blob.clone()));
        }
    }

    /// Everything that is written from the context will have these, so they must come from a file that is accepted.
    pub fn keep_external(self, cx: &Context) {
        for group in self.external {
            cx.external_resources.push(group);
        }
    }
}

impl<'a> Reader<'a> {
    /// Reads the list of resources, whose values lie in `data`.
    pub(super) fn resources(
        &mut self,
        mut data: Cursor<'a>,
        dialects: &[Dialect],
        fragments: &mut Fragments,
    ) -> ReadResult<Resources> {
        let cx = self.cx();
        let external = self.list(|r| {
            let name = r.string()?;
            if !is_bare_identifier(name.as_bytes(cx)) {
                return Err(r.error("the name of a group of resources must be an identifier"));
            }
            let entries = r.list(|r| match r.resource(&mut data)? {
                (key, Some(entry)) => Ok((key, entry)),
                (_, None) => Err(r.error("an external resource has no value")),
            })?;
            Ok(Group { name, entries })
        })?;
        let mut builtin = Vec::new();
        while self.cursor.remaining() > 0 {
            let dialect = &dialects[self.cursor.index(dialects.len(), "dialect")?];
            for _ in 0..self.cursor.count()? {
                if !dialect.is_builtin {
                    let name = dialect.name.as_str(cx);
                    return Err(self.error(format_args!("unexpected 'resource' section for dialect '{name}'")));
                }
                let (name, blob) = match self.resource(&mut data)? {
                    (name, Some(Entry::Blob(blob))) => (name, Some(blob)),
                    (name, None) => (name, None),
                    _ => return Err(self.error("a resource of dialect 'builtin' must be a blob")),
                };
                let key = fragments.declare_resource(cx, name);
                builtin.push((key.ok_or_else(|| self.error("a resource is listed twice"))?, blob));
            }
        }
        Ok(Resources { builtin, external })
    }

    fn resource(&mut self, data: &mut Cursor<'a>) -> ReadResult<(Ident, Option<Entry>)> {
        let (key, size, kind) = (self.string()?, self.number()?, self.cursor.byte()?);
        let mut value = data.part(size)?;
        let entry = match kind {
            _ if size == 0 => return Ok((key, None)),
            resource_kind::BOOL => Entry::Bool(value.byte()? != 0),
            resource_kind::STRING => Entry::String(self.string_at(value.number()?)?),
            resource_kind::BLOB => {
                let (alignment, size) = (value.alignment()?, value.number()?);
                value.pad(alignment)?;
                Entry::Blob(ResourceBlob::new(alignment, value.bytes(size)?.to_vec()))
            }
            _ => return Err(self.error(format_args!("there is no kind of resource number {kind}"))),
        };
        value.finish("a resource").map(|()| (key, Some(entry)))
    }
}
