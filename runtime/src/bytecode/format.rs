//! What the reader and the writer agree on: the numbers of the format, and the order of an op's properties.

use opsmith_ods::schema::{self, Packing, Segments};

/// The newest version of the format. Every version from 0 up to it can be read and written.
pub const VERSION: u64 = 6;

pub(super) const MAGIC: &[u8] = b"ML\xefR";
pub(super) const PADDING: u8 = 0xcb;

/// Whether `bytes` start as bytecode does. No text does.
pub fn is_bytecode(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC)
}

/// The version that brought each feature.
pub(super) mod since {
    pub const DIALECT_VERSIONS: u64 = 1;
    pub const NESTED_SECTIONS: u64 = 2;
    pub const USE_ORDERS: u64 = 3;
    pub const OPTIONAL_ARGUMENT_LOCATIONS: u64 = 4;
    pub const OP_NAME_COUNT: u64 = 4;
    pub const PROPERTIES: u64 = 5;
    pub const PACKED_SEGMENT_SIZES: u64 = 6;
}

pub(super) mod section {
    pub const STRINGS: u8 = 0;
    pub const DIALECTS: u8 = 1;
    pub const ENTRIES: u8 = 2;
    pub const ENTRY_SIZES: u8 = 3;
    pub const OPS: u8 = 4;
    pub const RESOURCES: u8 = 5;
    pub const RESOURCE_SIZES: u8 = 6;
    pub const DIALECT_VERSION: u8 = 7;
    pub const PROPERTIES: u8 = 8;
    /// Set in the id of a section that states an alignment.
    pub const ALIGNED: u8 = 0x80;
}

/// The bits that say which parts an op has.
pub(super) mod has {
    pub const ATTRS: u8 = 1;
    pub const RESULTS: u8 = 2;
    pub const OPERANDS: u8 = 4;
    pub const SUCCESSORS: u8 = 8;
    pub const REGIONS: u8 = 16;
    pub const USE_ORDERS: u8 = 32;
    pub const PROPERTIES: u8 = 64;
}

pub(super) mod resource_kind {
    pub const BLOB: u8 = 0;
    pub const BOOL: u8 = 1;
    pub const STRING: u8 = 2;
}

/// The number that starts each builtin attribute.
pub(super) mod attr_code {
    pub const ARRAY: u64 = 0;
    pub const DICTIONARY: u64 = 1;
    pub const STRING: u64 = 2;
    pub const TYPED_STRING: u64 = 3;
    pub const FLAT_SYMBOL_REF: u64 = 4;
    pub const SYMBOL_REF: u64 = 5;
    pub const TYPE: u64 = 6;
    pub const UNIT: u64 = 7;
    pub const INTEGER: u64 = 8;
    pub const FLOAT: u64 = 9;
    pub const CALL_SITE: u64 = 10;
    pub const FILE_POINT: u64 = 11;
    pub const FUSED: u64 = 12;
    pub const FUSED_WITH_METADATA: u64 = 13;
    pub const NAME: u64 = 14;
    pub const UNKNOWN: u64 = 15;
    pub const DENSE_RESOURCE: u64 = 16;
    pub const DENSE_ARRAY: u64 = 17;
    pub const DENSE_ELEMENTS: u64 = 18;
    pub const DENSE_STRINGS: u64 = 19;
    pub const SPARSE_ELEMENTS: u64 = 20;
    pub const DISTINCT: u64 = 21;
    pub const FILE_RANGE: u64 = 22;
}

/// The number that starts each builtin type.
pub(super) mod type_code {
    use crate::context::Signedness;
    use crate::support::FloatKind;

    pub const INTEGER: u64 = 0;
    pub const INDEX: u64 = 1;
    pub const FUNCTION: u64 = 2;
    /// The code of the first of [`FLOATS`]. The others follow it.
    pub const FIRST_FLOAT: u64 = 3;
    pub const COMPLEX: u64 = 9;
    pub const MEMREF: u64 = 10;
    pub const MEMREF_IN_SPACE: u64 = 11;
    pub const NONE: u64 = 12;
    pub const TENSOR: u64 = 13;
    pub const TENSOR_WITH_ENCODING: u64 = 14;
    pub const TUPLE: u64 = 15;
    pub const UNRANKED_MEMREF: u64 = 16;
    pub const UNRANKED_MEMREF_IN_SPACE: u64 = 17;
    pub const UNRANKED_TENSOR: u64 = 18;
    pub const VECTOR: u64 = 19;
    pub const SCALABLE_VECTOR: u64 = 20;

    /// The other float types are stored as their text.
    pub const FLOATS: [FloatKind; 6] =
        [FloatKind::BF16, FloatKind::F16, FloatKind::F32, FloatKind::F64, FloatKind::F80, FloatKind::F128];
    /// By the two bits below the width of an integer type.
    pub const SIGNEDNESS: [Signedness; 3] = [Signedness::Signless, Signedness::Signed, Signedness::Unsigned];
}

/// The most bits that the position of a segment size takes, in a list that leaves out the zeros.
pub(super) const MAX_POSITION_BITS: u64 = 8;

/// One of the values that make up the properties of an op.
#[derive(Clone, Copy)]
pub(super) enum Field {
    /// A reference to an attribute, with a flag that says whether there is one.
    Optional,
    Packed(Packing),
    /// The sizes of this many groups.
    SegmentSizes(usize),
}

/// The slots that are among the properties of `op`, in the order in which they are stored: attributes by name, then
/// properties as the spec lists them, then segment sizes.
pub(super) fn fields(op: &schema::Op, version: u64) -> Box<[(usize, Field)]> {
    let sized = [(op.operand_segments, op.operands), (op.result_segments, op.results)];
    let field = |(slot, declared): (usize, &schema::AttrSlot)| {
        let groups = sized.iter().find(|it| it.0 == Segments::Stored(slot as u16)).map(|it| it.1.len());
        let field = match (declared.packing, groups) {
            (Packing::Dictionary, _) => return None,
            (Packing::Attr, Some(groups)) if version >= since::PACKED_SEGMENT_SIZES => Field::SegmentSizes(groups),
            (Packing::Attr, _) if declared.optional || declared.default.is_some() => Field::Optional,
            (packing, _) => Field::Packed(packing),
        };
        Some((slot, field))
    };
    let mut fields: Box<[_]> = op.attrs.iter().enumerate().filter_map(field).collect();
    fields.sort_by_key(|&(slot, field)| match field {
        Field::Optional | Field::Packed(Packing::Attr) => (0, op.attrs[slot].name),
        Field::Packed(_) => (1, ""),
        Field::SegmentSizes(_) => (2, ""),
    });
    fields
}
