//! `--new`: a dialect crate to start from.

use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use heck::{ToShoutySnakeCase, ToUpperCamelCase};

/// Each file's path and text. `{{key}}` in either is filled in.
const FILES: [(&str, &str); 7] = [
    (".gitignore", "/target\n"),
    ("Cargo.toml", include_str!("../../../templates/Cargo.toml.in")),
    ("src/{{dialect}}.td", include_str!("../../../templates/spec.td.in")),
    ("src/lib.rs", include_str!("../../../templates/lib.rs.in")),
    ("src/bin/{{package}}-opt.rs", include_str!("../../../templates/opt.rs.in")),
    ("tests/files.rs", include_str!("../../../templates/files.rs.in")),
    ("tests/files/scale.mlir", include_str!("../../../templates/scale.mlir.in")),
];

/// The crates that the new one refers to, and the dialects that it registers.
const TAKEN: [&str; 13] = [
    "alloc",
    "arith",
    "builtin",
    "cf",
    "core",
    "func",
    "gen",
    "opsmith",
    "opsmith_dialects",
    "proc_macro",
    "std",
    "test",
    "ub",
];

/// A crate that is yet to be made.
#[derive(Clone, Debug)]
pub(super) struct NewCrate {
    folder: PathBuf,
    package: String,
}

/// Where the new crate gets opsmith from.
#[derive(Clone, Debug)]
pub(super) enum Source {
    Registry,
    Git(String),
    Checkout(PathBuf),
}

impl NewCrate {
    /// The crate in `folder`, whose last part names both the package and the dialect.
    pub(super) fn at(folder: &str) -> Result<NewCrate, String> {
        let package = Path::new(folder).file_name().unwrap_or_default().to_string_lossy().into_owned();
        let is_allowed = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-' || c == '_';
        if !package.starts_with(|c: char| c.is_ascii_lowercase()) || !package.chars().all(is_allowed) {
            return Err("a name starts with a lower-case letter, and goes on with those, digits, `-` and `_`".into());
        }
        let library = package.replace('-', "_");
        if TAKEN.contains(&library.as_str()) || syn::parse_str::<syn::Ident>(&library).is_err() {
            return Err(format!("`{package}` is a keyword of Rust, or names a crate or dialect that the new one uses"));
        }
        Ok(NewCrate { folder: folder.into(), package })
    }

    /// Writes the crate into a folder that must not exist, and gives the text that tells the user how to go on.
    pub(super) fn create(&self, source: &Source) -> Result<String, String> {
        let folder = self.folder.display();
        let failure = |error: io::Error| match error.kind() {
            ErrorKind::AlreadyExists => format!("`{folder}` already exists; nothing was written"),
            _ => format!("cannot create `{folder}`: {error}"),
        };
        fs::create_dir(&self.folder).map_err(failure)?;
        self.write_files(source).map_err(|error| {
            // The folder is this run's own, and half a crate would stand in the way of the next.
            let _ = fs::remove_dir_all(&self.folder);
            failure(error)
        })?;
        let dependency = source.dependency("runtime");
        Ok(format!("Created `{folder}`, with `opsmith = {{ {dependency} }}`.\nRun `cargo test` there.\n"))
    }

    fn write_files(&self, source: &Source) -> io::Result<()> {
        let dialect = self.package.replace('-', "_");
        let values = [
            ("package", self.package.clone()),
            ("Prefix", dialect.to_upper_camel_case()),
            ("GUARD", dialect.to_shouty_snake_case() + "_DIALECT_TD"),
            ("dialect", dialect),
            ("opsmith", source.dependency("runtime")),
            ("opsmith-dialects", source.dependency("dialects")),
        ];
        for (path, text) in FILES {
            let path = self.folder.join(fill(path, &values));
            fs::create_dir_all(path.parent().unwrap_or(&self.folder))?;
            fs::write(path, fill(text, &values))?;
        }
        Ok(())
    }
}

/// Replaces each `{{key}}` in one pass, so that a value stays text. Other braces are left as they are.
fn fill(template: &str, values: &[(&str, String)]) -> String {
    let mut pieces = template.split("{{");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let known = values.iter().find_map(|(key, value)| Some([value, piece.strip_prefix(key)?.strip_prefix("}}")?]));
        text.extend(known.unwrap_or(["{{", piece]));
    }
    text
}

impl Source {
    /// Reads the value of `--opsmith`.
    pub(super) fn named(text: &str) -> Result<Source, String> {
        match text {
            "registry" => Ok(Source::Registry),
            _ if text.contains("://") => Ok(Source::Git(text.to_owned())),
            _ => Source::checkout(Path::new(text))
                .ok_or_else(|| "that is neither `registry`, a git URL nor a folder with opsmith's sources".to_owned()),
        }
    }

    /// The sources that this program was built from if they are still there, and otherwise the registry.
    pub(super) fn of_this_program() -> Source {
        Path::new(env!("CARGO_MANIFEST_DIR")).parent().and_then(Source::checkout).unwrap_or(Source::Registry)
    }

    fn checkout(root: &Path) -> Option<Source> {
        let root = fs::canonicalize(root).ok().filter(|root| root.to_str().is_some())?;
        let has_crates = ["runtime", "dialects"].iter().all(|name| root.join(name).join("Cargo.toml").is_file());
        has_crates.then_some(Source::Checkout(root))
    }

    /// The keys of a dependency on the crate that a checkout has in `folder`.
    fn dependency(&self, folder: &str) -> String {
        // A JSON string is also a TOML string.
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        match self {
            Source::Registry => format!("version = {}", quoted(env!("CARGO_PKG_VERSION"))),
            Source::Git(url) => format!("git = {}", quoted(url)),
            Source::Checkout(root) => format!("path = {}", quoted(&root.join(folder).to_string_lossy())),
        }
    }
}
