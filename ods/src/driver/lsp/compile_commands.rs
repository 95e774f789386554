//! Reads `tablegen_compile_commands.yml`, in which a build of LLVM lists each root file with its include folders.

use std::io::Read;
use std::path::{Path, PathBuf};

use super::project::Spec;
use crate::base::source::identity;
use crate::driver::cli::COPY_HEADER;

const NAME: &str = "tablegen_compile_commands.yml";

/// The specs in the nearest such file that is in a folder above `path`, or in the `build` folder of one.
pub(super) fn specs_near(path: &Path) -> Vec<Spec> {
    let mut folders =
        path.ancestors().skip(1).filter(|it| it.is_absolute()).flat_map(|it| [it.to_owned(), it.join("build")]);
    let Some(folder) = folders.find(|folder| folder.join(NAME).is_file()) else { return Vec::new() };
    let mut specs: Vec<Spec> = Vec::new();
    for entry in std::fs::read_to_string(folder.join(NAME)).unwrap_or_default().split("!FileInfo") {
        let Some(root) = field(entry, "filepath") else { continue };
        let includes = field(entry, "includes").unwrap_or("").split(';').filter(|it| !it.is_empty());
        let mut spec = Spec { root: identity(&folder.join(root)), ..Spec::default() };
        includes.for_each(|dir| add_folder(&mut spec, folder.join(dir)));
        specs.push(spec);
    }
    specs
}

fn field<'a>(entry: &'a str, key: &str) -> Option<&'a str> {
    let value = entry.lines().find_map(|line| line.trim_start().strip_prefix(key)?.strip_prefix(':'))?;
    Some(value.trim().trim_matches(['"', '\'']))
}

/// A spec that is built against MLIR's own include files is foreign. A copy of the prelude is for other tools.
fn add_folder(spec: &mut Spec, dir: PathBuf) {
    let mut start = Vec::new();
    let base = std::fs::File::open(dir.join("mlir/IR/OpBase.td"));
    let has_base = base.and_then(|file| file.take(COPY_HEADER.len() as u64).read_to_end(&mut start)).is_ok();
    if start != COPY_HEADER.as_bytes() {
        spec.foreign |= has_base;
        spec.include_dirs.push(dir);
    }
}
