//! A marker for each hook's trait, which is generated where a spec asks for that hook. The trait needs its marker, so an
//! impl that nothing would call does not compile.

#![allow(missing_docs, reason = "each stands for the trait of its name")]

macro_rules! markers {
    ($($name:ident $note:literal,)*) => {$(
        #[diagnostic::on_unimplemented(
            message = "nothing would call this impl: the spec of `{Self}` does not ask for it",
            label = "not asked for",
            note = $note,
            note = "for a foreign spec, list the hook in `ported`"
        )]
        pub trait $name {}
    )*};
}

markers! {
    Verify "add `let hasVerifier = 1;` to its def",
    VerifyRegions "add `let hasRegionVerifier = 1;` to its def",
    VerifyParams "add `let genVerifyDecl = 1;` to its def",
    CustomSyntax "add `let hasCustomAssemblyFormat = 1;` to its def",
    CustomTypeSyntax "add `let hasCustomAssemblyFormat = 1;` to its def",
    CustomAttrSyntax "add `let hasCustomAssemblyFormat = 1;` to its def",
    Fold "add `let hasFolder = 1;` to its def",
    CanonicalPatterns "add `let hasCanonicalizer = 1;` to its def",
    Canonicalize "add `let hasCanonicalizeMethod = 1;` to its def",
    MaterializeConstant "add `let hasConstantMaterializer = 1;` to its def",
    VerifyOpAttr "add `let hasOperationAttrVerify = 1;` to its def",
    Inline "add `let hasInliner = 1;` to its def",
}
