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
    AsksForVerify "add `let hasVerifier = 1;` to its def",
    AsksForVerifyRegions "add `let hasRegionVerifier = 1;` to its def",
    AsksForVerifyParams "add `let genVerifyDecl = 1;` to its def",
    AsksForCustomSyntax "add `let hasCustomAssemblyFormat = 1;` to its def",
    AsksForCustomTypeSyntax "add `let hasCustomAssemblyFormat = 1;` to its def",
    AsksForCustomAttrSyntax "add `let hasCustomAssemblyFormat = 1;` to its def",
    AsksForFold "add `let hasFolder = 1;` to its def",
    AsksForCanonicalPatterns "add `let hasCanonicalizer = 1;` to its def",
    AsksForCanonicalize "add `let hasCanonicalizeMethod = 1;` to its def",
    AsksForMaterializeConstant "add `let hasConstantMaterializer = 1;` to its def",
    AsksForVerifyOpAttr "add `let hasOperationAttrVerify = 1;` to its def",
    AsksForInline "add `let hasInliner = 1;` to its def",
}
