//! A marker for each hook's trait, which is generated where a spec asks for that hook. The trait needs its marker, so an
//! impl that nothing would call does not compile.

#![allow(missing_docs, reason = "each stands for the trait of its name")]

macro_rules! markers {
    ($($hook:ident $name:ident $note:literal,)*) => {$(
        #[diagnostic::on_unimplemented(
            message = "nothing would call this impl: the spec of `{Self}` does not ask for it",
            label = "not asked for",
            note = $note,
            note = "for a foreign spec, list the hook in `ported`"
        )]
        pub trait $name {}
    )*};
}

opsmith_ods::__hook_traits!(markers);
