//! The traits through which an author gives hooks.

/// Calls the macro `$then` with each trait, the name of its marker, and how a spec asks for it.
#[doc(hidden)]
#[macro_export]
macro_rules! __hook_traits {
    ($then:ident) => {
        $then! {
            Verify AsksForVerify "add `let hasVerifier = 1;` to its def",
            VerifyRegions AsksForVerifyRegions "add `let hasRegionVerifier = 1;` to its def",
            VerifyParams AsksForVerifyParams "add `let genVerifyDecl = 1;` to its def",
            CustomSyntax AsksForCustomSyntax "add `let hasCustomAssemblyFormat = 1;` to its def",
            CustomTypeSyntax AsksForCustomTypeSyntax "add `let hasCustomAssemblyFormat = 1;` to its def",
            CustomAttrSyntax AsksForCustomAttrSyntax "add `let hasCustomAssemblyFormat = 1;` to its def",
            Fold AsksForFold "add `let hasFolder = 1;` to its def",
            CanonicalPatterns AsksForCanonicalPatterns "add `let hasCanonicalizer = 1;` to its def",
            Canonicalize AsksForCanonicalize "add `let hasCanonicalizeMethod = 1;` to its def",
            MaterializeConstant AsksForMaterializeConstant "add `let hasConstantMaterializer = 1;` to its def",
            VerifyOpAttr AsksForVerifyOpAttr "add `let hasOperationAttrVerify = 1;` to its def",
            Inline AsksForInline "add `let hasInliner = 1;` to its def",
            BytecodeHooks AsksForBytecodeHooks "add `let hasBytecodeHooks = 1;` to its def",
        }
    };
}

macro_rules! hook_trait_enum {
    ($($name:ident $marker:ident $note:literal,)*) => {
        /// The runtime's trait of this name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[expect(missing_docs, reason = "each stands for the trait of its name")]
        pub enum HookTrait {
            $($name,)*
        }

        impl HookTrait {
            /// Every trait.
            pub const ALL: &[HookTrait] = &[$(Self::$name,)*];

            /// The trait's name in Rust.
            pub fn name(self) -> &'static str {
                [$(stringify!($name)),*][self as usize]
            }

            /// The name of the marker that allows an impl of the trait.
            pub fn marker(self) -> &'static str {
                [$(stringify!($marker)),*][self as usize]
            }
        }
    };
}

__hook_traits!(hook_trait_enum);
