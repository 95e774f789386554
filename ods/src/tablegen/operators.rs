//! The names and shapes of the bang operators.

/// Whether an operator takes a type in angle brackets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TypeArgument {
    Never,
    Optional,
    Required,
}

/// As a largest number of operands: there is none.
pub(super) const MANY: usize = usize::MAX;

macro_rules! operators {
    ($($variant:ident $name:literal $least:literal $most:tt $type_argument:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum Operator {
            $($variant,)*
        }

        impl Operator {
            pub(super) const NAMES: &[&str] = &[$($name,)*];

            pub(super) fn find(name: &str) -> Option<Operator> {
                match name {
                    $($name => Some(Operator::$variant),)*
                    _ => None,
                }
            }

            pub(super) fn name(self) -> &'static str {
                Operator::NAMES[self as usize]
            }

            /// The least and the most operands that it takes, and whether it takes a type.
            pub(super) fn shape(self) -> (usize, usize, TypeArgument) {
                match self {
                    $(Operator::$variant => ($least, $most, TypeArgument::$type_argument),)*
                }
            }
        }
    };
}

operators! {
    Add "!add" 2 MANY Never,
    And "!and" 2 MANY Never,
    Cast "!cast" 1 1 Required,
    Con "!con" 2 MANY Never,
    Cond "!cond" 1 MANY Never,
    Dag "!dag" 3 3 Never,
    Div "!div" 2 2 Never,
    Empty "!empty" 1 1 Never,
    Eq "!eq" 2 2 Never,
    Exists "!exists" 1 1 Required,
    Filter "!filter" 3 3 Never,
    Find "!find" 2 3 Never,
    Foldl "!foldl" 5 5 Never,
    Foreach "!foreach" 3 3 Never,
    Ge "!ge" 2 2 Never,
    GetDagArg "!getdagarg" 2 2 Required,
    GetDagName "!getdagname" 2 2 Never,
    GetDagOp "!getdagop" 1 1 Optional,
    GetDagOpName "!getdagopname" 1 1 Never,
    Gt "!gt" 2 2 Never,
    Head "!head" 1 1 Never,
    If "!if" 3 3 Never,
    Initialized "!initialized" 1 1 Never,
    Instances "!instances" 0 1 Required,
    Interleave "!interleave" 2 2 Never,
    Isa "!isa" 1 1 Required,
    Le "!le" 2 2 Never,
    ListConcat "!listconcat" 2 MANY Never,
    ListFlatten "!listflatten" 1 1 Never,
    ListRemove "!listremove" 2 2 Never,
    ListSplat "!listsplat" 2 2 Never,
    LogTwo "!logtwo" 1 1 Never,
    Lt "!lt" 2 2 Never,
    Match "!match" 2 2 Never,
    Mul "!mul" 2 MANY Never,
    Ne "!ne" 2 2 Never,
    Not "!not" 1 1 Never,
    Or "!or" 2 MANY Never,
    Range "!range" 1 3 Never,
    Repr "!repr" 1 1 Never,
    SetDagArg "!setdagarg" 3 3 Never,
    SetDagName "!setdagname" 3 3 Never,
    SetDagOp "!setdagop" 2 2 Never,
    SetDagOpName "!setdagopname" 2 2 Never,
    Shl "!shl" 2 2 Never,
    Size "!size" 1 1 Never,
    Sra "!sra" 2 2 Never,
    Srl "!srl" 2 2 Never,
    StrConcat "!strconcat" 2 MANY Never,
    Sub "!sub" 2 2 Never,
    Subst "!subst" 3 3 Never,
    Substr "!substr" 2 3 Never,
    Tail "!tail" 1 1 Never,
    ToLower "!tolower" 1 1 Never,
    ToUpper "!toupper" 1 1 Never,
    Xor "!xor" 2 MANY Never,
}
