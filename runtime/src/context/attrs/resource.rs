//! Elements that are kept outside the IR proper, in a file's resource section.

use std::sync::{Arc, PoisonError, RwLock};

use hashbrown::HashMap;

use super::{Attr, AttrData, ElementsAttr};
use crate::context::{Context, Ident, IntoIdent, ShapedType};

/// The data of a resource. Clones share it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ResourceBlob {
    alignment: u32,
    bytes: Arc<Vec<u8>>,
}

impl ResourceBlob {
    /// Data that asks to be loaded at a multiple of `alignment`.
    pub fn new(alignment: u32, bytes: Vec<u8>) -> Self {
        Self { alignment, bytes: Arc::new(bytes) }
    }

    /// The alignment that the data asks for.
    pub fn alignment(&self) -> u32 {
        self.alignment
    }

    /// The data.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }
}

#[derive(Default)]
pub(crate) struct Resources(RwLock<Blobs>);

type Blobs = HashMap<Ident, Option<ResourceBlob>>;

impl Resources {
    pub(crate) fn saved(&self) -> Blobs {
        self.0.read().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(crate) fn has_more_than(&self, saved: &Blobs) -> bool {
        self.0.read().unwrap_or_else(PoisonError::into_inner).len() > saved.len()
    }

    pub(crate) fn restore(&self, saved: Blobs) {
        *self.0.write().unwrap_or_else(PoisonError::into_inner) = saved;
    }
}

impl Context {
    /// The resource with this key, if it has data.
    pub fn resource(&self, key: Ident) -> Option<ResourceBlob> {
        self.resources.0.read().unwrap_or_else(PoisonError::into_inner).get(&key)?.clone()
    }

    /// Gives the resource with this key its data.
    pub fn set_resource(&self, key: Ident, blob: ResourceBlob) {
        self.resources.0.write().unwrap_or_else(PoisonError::into_inner).insert(key, Some(blob));
    }

    /// Reserves a key that no resource has yet: `name`, or else `name` with a number.
    pub fn declare_resource(&self, name: Ident) -> Ident {
        let mut resources = self.resources.0.write().unwrap_or_else(PoisonError::into_inner);
        let (mut key, mut number) = (name, 0_u64);
        while resources.try_insert(key, None).is_err() {
            number += 1;
            key = Ident::new(self, &format!("{}_{number}", name.as_str(self)));
        }
        key
    }
}

attr_view! {
    /// `dense_resource<key>`: the elements of a shaped type, held by the resource with that key.
    DenseResourceElementsAttr, AttrData::DenseResource { .. }
}

impl DenseResourceElementsAttr {
    /// The elements in the resource with this key, which need not have data yet.
    pub fn new(cx: &Context, ty: ShapedType, key: impl IntoIdent) -> Self {
        Self(Attr::intern(cx, AttrData::DenseResource { ty: ty.into(), key: key.into_ident(cx) }))
    }

    /// The type.
    pub fn ty(self, cx: &Context) -> ShapedType {
        ElementsAttr(self.0).ty(cx)
    }

    /// The key, for [`Context::resource`].
    pub fn key(self, cx: &Context) -> Ident {
        let AttrData::DenseResource { key, .. } = *self.data(cx) else { unreachable!() };
        key
    }
}
