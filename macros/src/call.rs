//! The arguments of the macro.

use opsmith_ods::expansion::{LintLevel, UsedSpec};
use proc_macro2::{TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream};
use syn::{Ident, LitStr, Path, Token, braced, bracketed, parenthesized};

use crate::relay;

/// `RUNTIME (ARGUMENTS) {ANSWER}*`, with an answer from each of the first few `uses`.
pub(crate) struct Call {
    /// The `$crate` of `opsmith::dialect!`.
    pub(crate) runtime: TokenTree,
    /// All that was parsed, to be handed through the relay.
    pub(crate) tokens: TokenStream,
    pub(crate) path: LitStr,
    pub(crate) include: Vec<LitStr>,
    pub(crate) uses: Vec<Path>,
    pub(crate) foreign: bool,
    pub(crate) ported: Vec<String>,
    /// Generates the prelude's own items, which only the runtime does.
    pub(crate) prelude: bool,
    pub(crate) lints: Vec<(String, LintLevel)>,
    /// How many of `uses` have answered.
    pub(crate) answered: usize,
    /// The specs that they named, without repeats, each after those that it uses.
    pub(crate) used: Vec<UsedSpec>,
}

impl Parse for Call {
    fn parse(input: ParseStream) -> syn::Result<Call> {
        let tokens = input.cursor().token_stream();
        let runtime = input.parse()?;
        let arguments;
        parenthesized!(arguments in input);
        if !arguments.peek(LitStr) {
            return Err(arguments.error("expected the path of a spec from `Cargo.toml`, such as \"src/toy.td\""));
        }
        let mut call = Call {
            runtime,
            tokens,
            path: arguments.parse()?,
            include: Vec::new(),
            uses: Vec::new(),
            foreign: false,
            ported: Vec::new(),
            prelude: false,
            lints: Vec::new(),
            answered: 0,
            used: Vec::new(),
        };
        while !arguments.is_empty() {
            arguments.parse::<Token![,]>()?;
            if !arguments.is_empty() {
                call.parse_option(&arguments)?;
            }
        }
        if !call.foreign && !call.ported.is_empty() {
            return Err(syn::Error::new(
                call.path.span(),
                "`ported` needs `foreign`: a native spec calls all its hooks",
            ));
        }
        while !input.is_empty() {
            let answer;
            braced!(answer in input);
            relay::parse_answer(&answer, call.answered, &mut call.used)?;
            call.answered += 1;
        }
        Ok(call)
    }
}

impl Call {
    fn parse_option(&mut self, input: ParseStream) -> syn::Result<()> {
        let name = input.call(Ident::parse_any)?;
        match name.to_string().as_str() {
            "include" => self.include.extend(list(input, <LitStr as Parse>::parse)?),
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
