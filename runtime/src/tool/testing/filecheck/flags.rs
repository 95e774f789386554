//! FileCheck's command line.

use super::is_word;

/// The arguments of one `FileCheck` command.
#[derive(Default)]
pub(in crate::tool::testing) struct Flags {
    /// The file with the directives.
    pub file: Option<String>,
    pub input_file: Option<String>,
    pub(super) prefixes: Vec<String>,
    pub(super) has_default_prefix: bool,
    pub(super) comment_prefixes: Vec<String>,
    pub(super) definitions: Vec<String>,
    pub(super) implicit_nots: Vec<String>,
    pub(super) allow_dag_overlap: bool,
    pub(super) allow_empty: bool,
    pub(super) allow_unused_prefixes: bool,
    pub(super) ignore_case: bool,
    pub(super) match_full_lines: bool,
    pub(super) scope_variables: bool,
    pub(super) strict_whitespace: bool,
}

impl Flags {
    /// Reads options as LLVM's tools do: with one dash or two, and a value after `=` or in the next word.
    pub fn parse<'a>(words: impl IntoIterator<Item = &'a str>) -> Result<Self, String> {
        let (mut flags, mut words) = (Self::default(), words.into_iter());
        while let Some(word) = words.next() {
            let Some(option) = word.strip_prefix("--").or(word.strip_prefix('-')) else {
                if flags.file.replace(word.to_owned()).is_some() {
                    return Err(format!("FileCheck takes one file, and `{word}` is a second"));
                }
                continue;
            };
            if let Some(definition) = option.strip_prefix('D') {
                flags.definitions.push(definition.to_owned());
                continue;
            }
            let (name, glued) = option.split_once('=').map_or((option, None), |(name, value)| (name, Some(value)));
            let mut value = || glued.or_else(|| words.next()).ok_or_else(|| format!("`--{name}` needs a value"));
            let switch = || match glued {
                None | Some("" | "true" | "True" | "TRUE" | "1") => Ok(true),
                Some("false" | "False" | "FALSE" | "0") => Ok(false),
                Some(other) => Err(format!("`--{name}` is true or false, not `{other}`")),
            };
            let require =
                |is_valid: bool| is_valid.then_some(()).ok_or_else(|| format!("`--{name}` has a wrong value"));
            match name {
                "check-prefix" => flags.prefixes.push(value()?.to_owned()),
                "check-prefixes" => flags.prefixes.extend(value()?.split(',').map(str::to_owned)),
                "comment-prefixes" => flags.comment_prefixes.extend(value()?.split(',').map(str::to_owned)),
                "implicit-check-not" => flags.implicit_nots.push(value()?.to_owned()),
                "input-file" => flags.input_file = Some(value()?.to_owned()).filter(|path| path != "-"),
                "allow-deprecated-dag-overlap" => flags.allow_dag_overlap = switch()?,
                "allow-empty" => flags.allow_empty = switch()?,
                "allow-unused-prefixes" => flags.allow_unused_prefixes = switch()?,
                "enable-var-scope" => flags.scope_variables = switch()?,
                "ignore-case" => flags.ignore_case = switch()?,
                "match-full-lines" => flags.match_full_lines = switch()?,
                "strict-whitespace" => flags.strict_whitespace = switch()?,
                // These shape LLVM's report and never its verdict.
                "v" | "vv" | "color" => _ = switch()?,
                "dump-input" => require(matches!(value()?, "always" | "fail" | "never"))?,
                "dump-input-context" => require(value()?.parse::<u32>().is_ok())?,
                "dump-input-filter" => require(matches!(value()?, "all" | "annotation-full" | "annotation" | "error"))?,
                _ => return Err(format!("FileCheck has no option `{word}`")),
            }
        }
        flags.settle_prefixes()?;
        Ok(flags)
    }

    fn settle_prefixes(&mut self) -> Result<(), String> {
        self.has_default_prefix = self.prefixes.is_empty();
        if self.has_default_prefix {
            self.prefixes.push("CHECK".to_owned());
        }
        if self.comment_prefixes.is_empty() {
            self.comment_prefixes = vec!["COM".to_owned(), "RUN".to_owned()];
        }
        let mut seen = std::collections::HashSet::new();
        for prefix in self.prefixes.iter().chain(&self.comment_prefixes) {
            if prefix.is_empty() || !prefix.chars().all(is_word) {
                return Err(format!("a prefix is made of letters, digits, `-` and `_`, unlike `{prefix}`"));
            }
            if !seen.insert(prefix) {
                return Err(format!("`{prefix}` is already a prefix of checks or of comments"));
            }
        }
        Ok(())
    }
}
