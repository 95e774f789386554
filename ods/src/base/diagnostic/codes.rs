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
    E0201 MisplacedConstraint,
    E0202 DagOperator,
    E0203 NestedArity,
    E0204 DuplicateName,
    E0205 AmbiguousSegments,
    E0206 VariadicNotLast,
    E0207 DuplicateMnemonic,
    E0208 InvalidName,
    E0209 InvalidMember,
    E0210 UnknownWarning,
    E0211 UnknownDialect,

    // E03xx: traits.
    E0301 UnknownTrait,
    E0302 UnknownPart,
    E0303 UnknownOp,
    E0304 ConflictingTraits,
    E0305 UnfitTrait,
    E0306 MissingTrait,
    E0307 InvalidControlFlow,

    // E04xx: constraints.
    E0401 UnreadablePredicate,
    E0402 Unsatisfiable,
    E0403 UnsatisfiableRelation,
    E0404 InvalidDefault,
    E0405 InvalidMlirText,
    E0410 Unmeasurable,
    E0411 InvalidMessage,

    // E043x: shared hooks and algebra.
    E0430 InvalidSharedHooks,
    E0431 InvalidLaw,

    // E047x: the words of MLIR that need C++.
    E0470 OnlyForCpp,

    // E048x: ports.
    E0480 InvalidPort,

    // E05xx: assembly formats.
    E0501 FormatSyntax,
    E0502 InvalidLiteral,
    E0503 UnknownDirective,
    E0504 UnknownVariable,
    E0505 MisplacedElement,
    E0506 RepeatedElement,
    E0507 MissingElement,
    E0508 TypeNotInferable,
    E0509 InvalidGroup,
    E0510 AmbiguousFormat,
    E0511 LossyFormat,
    E0512 ConflictingSyntax,
    E0513 BuiltInDirective,

    // E06xx: enums, types, attributes, interfaces and passes.
    E0601 DuplicateCase,
    E0602 EnumValue,
    E0603 InvalidParameter,
    E0604 InvalidInterface,
    E0605 UnknownMethod,
    E0610 OptionType,
    E0611 OptionDefault,
    E0612 InvalidAnchor,

    // E07xx: patterns.
    E0701 InvalidPattern,
    E0702 PatternArgumentCount,
    E0703 UnboundSymbol,
    E0704 SymbolKind,
    E0705 PatternResultCount,
    E0706 PatternResultType,
    E0707 UnsatisfiablePattern,
    E0708 EndlessPattern,

    // E08xx: Rust in specs.
    E0801 RustSyntax,
    E0802 UnknownPlaceholder,
    E0803 RustSignature,

    // W0xxx: warnings, each with the name that allows or denies it.
    W0101 Dump "dump",
    W0201 UnmarkedSingleBlock "unmarked-single-block",
    W0202 UnrankedDestination "unranked-destination",
    W0203 UnusedField "unused-field",
    W0204 DroppedWrapper "dropped-wrapper",
    W0901 ForeignMistake "foreign-mistake",
    W0902 Unenforced "unenforced",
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
