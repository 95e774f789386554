//! The arguments of `dialect!`, which the macro and the language server both read.

use std::path::PathBuf;

use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Ident, LitStr, Path, Token, bracketed};

use crate::base::diagnostic::Level as LintLevel;

/// What stands between the parentheses of `dialect!`.
pub struct Arguments {
    /// The spec's root file, as it is written.
    pub path: LitStr,
    /// Where includes are sought, from the package's folder.
    pub include: Vec<PathBuf>,
    /// The modules of the specs that it builds on.
    pub uses: Vec<Path>,
    /// Whether the spec is written for C++.
    pub foreign: bool,
    /// The hooks of such a spec that are written in Rust.
    pub ported: Vec<String>,
    /// Generates the prelude's own items, which only the runtime does.
    pub prelude: bool,
    /// What becomes of the warnings with these names or codes.
    pub lints: Vec<(String, LintLevel)>,
}

impl Parse for Arguments {
    fn parse(input: ParseStream) -> syn::Result<Arguments> {
        if !input.peek(LitStr) {
            return Err(input.error("expected the path of a spec from `Cargo.toml`, such as \"src/toy.td\""));
        }
        let (include, uses, foreign, ported, prelude, lints) = Default::default();
        let mut arguments = Arguments { path: input.parse()?, include, uses, foreign, ported, prelude, lints };
        while !input.is_empty() {
            input.parse::<Token![,]>()?;
            if !input.is_empty() {
                arguments.parse_option(input)?;
            }
        }
        if !arguments.foreign && !arguments.ported.is_empty() {
            let message = "`ported` needs `foreign`: a native spec calls all its hooks";
            return Err(syn::Error::new(arguments.path.span(), message));
        }
        Ok(arguments)
    }
}

impl Arguments {
    /// The path as it is written, unless there is no such file in the package and there is one beside the calling file.
    pub fn spec_path(&self, package_dir: &std::path::Path, caller: impl FnOnce() -> Option<PathBuf>) -> PathBuf {
        let path = PathBuf::from(self.path.value());
        let beside = || std::path::absolute(caller()?.parent()?.join(&path)).ok();
        match package_dir.join(&path).exists() {
            true => path,
            false => beside().filter(|beside| beside.exists()).unwrap_or(path),
        }
    }

    fn parse_option(&mut self, input: ParseStream) -> syn::Result<()> {
        let name = input.call(Ident::parse_any)?;
        match name.to_string().as_str() {
            "include" => self.include.extend(list(input, <LitStr as Parse>::parse)?.iter().map(|it| it.value().into())),
            "uses" => self.uses.extend(list(input, Path::parse_mod_style)?),
            "allow" => self.parse_lints(input, LintLevel::Allow)?,
            "deny" => self.parse_lints(input, LintLevel::Deny)?,
            "foreign" => self.foreign = true,
            "ported" => {
                let key = |path: &Path| path.segments.iter().map(|it| it.ident.unraw().to_string()).collect::<Vec<_>>();
                self.ported.extend(list(input, Path::parse_mod_style)?.iter().map(|path| key(path).join("::")));
            }
            "__prelude" => self.prelude = true,
            _ => {
                let message = format!(
                    "unknown option `{name}`; expected `include`, `uses`, `allow`, `deny`, `foreign` or `ported`"
                );
                return Err(syn::Error::new(name.span(), message));
            }
        }
        Ok(())
    }

    fn parse_lints(&mut self, input: ParseStream, level: LintLevel) -> syn::Result<()> {
        self.lints.extend(list(input, <LitStr as Parse>::parse)?.iter().map(|name| (name.value(), level)));
        Ok(())
    }
}

/// Parses `= [ITEM, …]`.
fn list<T>(input: ParseStream, item: fn(ParseStream) -> syn::Result<T>) -> syn::Result<Vec<T>> {
    input.parse::<Token![=]>()?;
    let items;
    bracketed!(items in input);
    Ok(items.parse_terminated(item, Token![,])?.into_iter().collect())
}
