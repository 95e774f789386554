//! Reads a file: its sections, then the tables that the ops refer to, then the ops.

mod builtin;
mod cursor;
mod dialects;
mod entries;
mod ops;
mod properties;
mod reader;
mod resources;
mod use_orders;

pub use self::cursor::{ReadError, ReadResult};
pub use self::reader::Reader;

use self::cursor::Cursor;
use self::dialects::Dialect;
use self::entries::{Decoder, Shared};
use self::ops::OpReader;
use self::properties::Properties;
use self::reader::Tables;
use self::resources::Resources;
use super::format::{MAGIC, VERSION, is_bytecode, section};
use super::limits::{self, Expansion};
use crate::context::{Context, Diagnostic, Diagnostics, Ident, Location};
use crate::ir::{Block, Ir, Op};
use crate::text::ParseOptions;
use crate::text::parse::Fragments;

/// Reads bytecode as [`Ir::parse_with`] reads text, and returns its top op, which has no parent. A failure adds no op
/// to the IR.
///
/// # Errors
/// If the file is damaged, exceeds a limit or has an encoding that no registered dialect knows; the message then gives
/// the offset of a byte. Also if a dialect cannot upgrade it, or the ops are not valid.
pub fn read(ir: &mut Ir, bytes: &[u8], options: &ParseOptions) -> Result<Op, Diagnostics> {
    let cx = ir.shared_context();
    let refuse = |message: String| Diagnostic::error(&cx, Location::file(&cx, &options.file_name, 0, 0), message);
    let (region, placeholders) = (ir.create_region(), ir.create_block([]));
    let block = ir.append_block(region, []);
    let contents = read_into(&cx, ir, bytes, options, [block, placeholders]).map_err(|it| refuse(it.to_string()));
    let read = contents.and_then(|contents| {
        let too_deep = contents.is_deepest.then(|| refuse(limits::regions_too_deep()));
        Ok((options.top_op(ir, region, too_deep)?, contents))
    });
    ir.discard(&[placeholders], &[region]);
    let (top, Contents { dialects, resources, .. }) = read?;
    // An upgrade or a verifier may look at the data of a resource.
    resources.keep_builtin(&cx);
    let mut upgrades = dialects.iter().filter_map(|dialect| Some((dialect.upgrader()?, dialect.version)));
    let upgraded = upgrades.try_for_each(|(hooks, version)| hooks.upgrade(ir, top, version));
    let verified =
        upgraded.map_err(Diagnostics::from).and_then(|()| if options.verify { ir.verify(top) } else { Ok(()) });
    verified.inspect_err(|_| ir.erase_op(top))?;
    resources.keep_external(&cx);
    Ok(top)
}

/// What a file has beside its ops.
struct Contents {
    dialects: Vec<Dialect>,
    resources: Resources,
    /// Whether some region is too deep to be put in a module.
    is_deepest: bool,
}

fn read_into(
    cx: &Context,
    ir: &mut Ir,
    bytes: &[u8],
    options: &ParseOptions,
    blocks: [Block; 2],
) -> ReadResult<Contents> {
    let (version, sections) = sections(bytes)?;
    let missing = |id| ReadError::at(bytes.len(), format_args!("section {id} is missing"));
    let section = |id: u8| sections[usize::from(id)].ok_or_else(|| missing(id));
    let (file_size, strings) = (bytes.len(), strings(cx, section(section::STRINGS)?)?);
    let (resources, attrs, types) = Default::default();
    let mut tables = Tables { cx, version, file_size, strings, resources, attrs, types };

    let mut r = Reader::new(section(section::DIALECTS)?, &tables, Expansion::default());
    let dialects = r.dialects()?;
    let names = r.op_names(&dialects, options.allow_unregistered_dialects)?;
    let mut fragments = Fragments::new(file_size, options.allow_unregistered_dialects);
    let mut resources = Resources::default();
    if section(section::RESOURCE_SIZES).is_ok() || section(section::RESOURCES).is_ok() {
        r.cursor = section(section::RESOURCE_SIZES)?;
        resources = r.resources(section(section::RESOURCES)?, &dialects, &mut fragments)?;
    }
    let mut expansion = r.expansion;
    tables.resources = resources.keys();

    let decoder = Decoder { tables: &mut tables, expansion: &mut expansion, shared: Shared { fragments, file: None } };
    decoder.decode_all(&dialects, section(section::ENTRY_SIZES)?, section(section::ENTRIES)?)?;
    let properties = Properties::table(section(section::PROPERTIES).unwrap_or_default())?;
    let r = Reader::new(section(section::OPS)?, &tables, expansion);
    let is_deepest = OpReader::new(r, ir, &names, properties, blocks).read()?;
    Ok(Contents { dialects, resources, is_deepest })
}

/// The sections by their ids.
type Sections<'a> = [Option<Cursor<'a>>; section::PROPERTIES as usize + 1];

/// The version of a file, and its sections.
fn sections(bytes: &[u8]) -> ReadResult<(u64, Sections<'_>)> {
    let mut file = Cursor::new(bytes);
    if !is_bytecode(bytes) {
        return Err(file.error("this is not MLIR bytecode"));
    }
    file.bytes(MAGIC.len() as u64)?;
    let version = file.number()?;
    if version > VERSION {
        return Err(file.error(format_args!("bytecode version {version} is newer than the current version {VERSION}")));
    }
    let _producer = file.terminated()?;
    let mut sections = Sections::default();
    while file.remaining() > 0 {
        let (start, (id, contents)) = (file.offset(), file.section()?);
        match sections.get_mut(usize::from(id)) {
            Some(vacant @ None) => *vacant = Some(contents),
            Some(_) => return Err(ReadError::at(start, format_args!("section {id} comes twice"))),
            None => return Err(ReadError::at(start, format_args!("there is no section {id}"))),
        }
    }
    Ok((version, sections))
}

/// Reads the sizes of the strings, the last first, and then the strings, each of which ends with a zero.
fn strings(cx: &Context, mut section: Cursor<'_>) -> ReadResult<Vec<Ident>> {
    let sizes: Vec<u64> = (0..section.count()?).map(|_| section.number()).collect::<ReadResult<_>>()?;
    let string = |&size: &u64| match section.bytes(size)? {
        [text @ .., 0] => Ok(Ident::from_bytes(cx, text)),
        _ => Err(section.error("a string has no end")),
    };
    let strings = sizes.iter().rev().map(string).collect::<ReadResult<_>>()?;
    section.finish("the strings").map(|()| strings)
}
