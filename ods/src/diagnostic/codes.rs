//! The stable code of every error and warning.
//!
//! Each has a page, `explanations/CODE.md`: a title, a paragraph, a `tablegen,wrong` block and a `tablegen,mended`
//! block. A code is never renumbered or reused.

macro_rules! codes {
    ($($number:ident $variant:ident $($lint:literal)?,)*) => {
        /// A kind of mistake.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Code {
            $($variant,)*
        }

        impl Code {
            pub(crate) const ALL: &[Code] = &[$(Code::$variant,)*];

            /// The code as it is printed, such as `E0101`.
            pub(crate) fn number(self) -> &'static str {
                match self {
                    $(Code::$variant => stringify!($number),)*
                }
            }

            /// The name by which a warning is allowed or denied. An error has none.
            pub(crate) fn lint_name(self) -> Option<&'static str> {
                match self {
                    $(Code::$variant => [$($lint)?].first().copied(),)*
                }
            }

            /// The page that explains the code, in Markdown.
            #[cfg(feature = "cli")]
            pub(crate) fn explanation(self) -> &'static str {
                match self {
                    $(Code::$variant => include_str!(concat!("explanations/", stringify!($number), ".md")),)*
                }
            }
        }
    };
}

codes! {
    // E01xx: TableGen.
    E0101 Syntax,
    E0102 Unterminated,
    E0103 UnreadableFile,
    E0104 Preprocessor,
    E0105 UnknownName,
    E0106 UnknownClass,
    E0107 UnknownField,
    E0108 Redefinition,
    E0109 TemplateArguments,
    E0110 TypeMismatch,
    E0111 OperatorMisuse,
    E0112 Evaluation,
    E0113 UnresolvedField,
    E0114 FailedAssertion,
    E0115 MisplacedStatement,
    E0116 LimitExceeded,

    // E02xx: the shape of dialects and ops.

    // E03xx: traits.

    // E04xx: constraints.

    // E05xx: assembly formats.

    // E06xx: enums, types, attributes and interfaces.

    // E07xx: patterns.

    // E08xx: Rust in specs.

    // W0xxx: warnings, each with the name that allows or denies it.
    W0101 Dump "dump",
}

impl Code {
    /// Finds a code by its number, in either case, or a warning by its name.
    pub(crate) fn find(name: &str) -> Option<Code> {
        Code::ALL
            .iter()
            .copied()
            .find(|code| code.number().eq_ignore_ascii_case(name) || code.lint_name() == Some(name))
    }
}
