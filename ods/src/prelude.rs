//! The vocabulary of specs, embedded at the paths where MLIR keeps it.

use crate::tablegen::MemoryFile;

macro_rules! files {
    ($($name:literal,)*) => {
        /// Every file of the prelude.
        pub(crate) static FILES: &[MemoryFile<'static>] =
            &[$(MemoryFile { name: $name, text: include_str!(concat!("../prelude/", $name)) },)*];
    };
}

files! {
}
