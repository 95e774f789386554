//! The resources that the attributes refer to, and those of other tools.

use super::buffer::{Buffer, Piece};
use super::writer::Writer;
use crate::bytecode::format::resource_kind;
use crate::context::Ident;
use crate::context::external_resources::Entry;

/// The two sections of resources.
#[derive(Default)]
pub(super) struct Resources<'a> {
    pub list: Buffer<'a>,
    pub data: Buffer<'a>,
    /// The greatest alignment of a blob.
    pub alignment: u32,
    /// How many bytes of `data` are padding.
    pub padding: usize,
}

impl<'a> Writer<'a> {
    /// Encodes the resources, if there are any.
    pub(super) fn resources(&mut self) -> Result<Option<Resources<'a>>, String> {
        let (cx, keys) = (self.cx(), std::mem::take(&mut self.resources.list));
        let external: Vec<_> = cx.external_resources.iter().map(|(_, group)| group).collect();
        if keys.is_empty() && external.is_empty() {
            return Ok(None);
        }
        let mut resources = Resources { alignment: 1, ..Resources::default() };
        resources.list.count(external.len());
        for group in external {
            resources.list.count(self.string_number(group.name));
            resources.list.count(group.entries.len());
            group.entries.iter().try_for_each(|(key, entry)| self.resource(&mut resources, *key, Some(entry)))?;
        }
        if !keys.is_empty() {
            resources.list.count(self.dialects.number(Ident::new(cx, "builtin")));
            resources.list.count(keys.len());
            for key in keys {
                self.resource(&mut resources, key, cx.resource(key).map(Entry::Blob).as_ref())?;
            }
        }
        Ok(Some(resources))
    }

    fn resource(&mut self, resources: &mut Resources<'a>, key: Ident, entry: Option<&Entry>) -> Result<(), String> {
        let (start, data) = (resources.data.len(), &mut resources.data);
        let kind = match entry {
            None => resource_kind::BLOB,
            Some(&Entry::Bool(value)) => {
                data.byte(value.into());
                resource_kind::BOOL
            }
            Some(&Entry::String(value)) => {
                data.count(self.string_number(value));
                resource_kind::STRING
            }
            Some(Entry::Blob(blob)) => {
                // Text can ask for no alignment with 0, and bytecode only with 1.
                let alignment = blob.alignment().max(1);
                if !alignment.is_power_of_two() {
                    return Err(format!("the alignment of resource '{}' is not a power of two", key.as_str(self.cx())));
                }
                data.number(alignment.into());
                data.count(blob.bytes().len());
                resources.padding += data.pad(alignment);
                data.link(Piece::Resource(blob.clone()));
                resources.alignment = resources.alignment.max(alignment);
                resource_kind::BLOB
            }
        };
        resources.list.count(self.string_number(key));
        resources.list.count(resources.data.len() - start);
        resources.list.byte(kind);
        Ok(())
    }
}
