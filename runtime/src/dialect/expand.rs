//! The macro that turns a spec into Rust.

/// Checks a spec and generates its ops, types, attributes, enums, interfaces and passes in the current module, with a
/// function `register` that adds them to a [`Registry`](crate::Registry).
///
/// ```text
/// pub mod toy {
///     opsmith::dialect!("src/toy.td");
/// }
/// ```
///
/// The path is relative to the package's `Cargo.toml` or, if there is no such file, to the calling file. Options may
/// follow it:
///
/// | Option | Meaning |
/// |---|---|
/// | `include = ["dir"]` | Folders in which `include` looks, after that of the including file. |
/// | `uses = [path::to::module]` | Modules that called `dialect!`. The spec may include their files, whose items are then not generated again. |
/// | `allow = ["name"]`, `deny = ["name"]` | Warnings to leave out, or to make errors. |
/// | `foreign` | The spec is written for C++. |
/// | `ported = [AddOp::Verify]` | The hooks of a foreign spec that are written in Rust, as `opsmith-tblgen --porting-report` names them. |
///
/// A mistake in the spec is a compile error that shows its place there. Editing any file that was read rebuilds the
/// crate. A module can hold one call.
#[macro_export]
macro_rules! dialect {
    ($($arguments:tt)*) => {
        $crate::__private::expand_dialect! { $crate ($($arguments)*) }
    };
}
