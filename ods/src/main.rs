//! `opsmith-tblgen`: checks a spec, and generates code and docs from it.

fn main() -> std::process::ExitCode {
    opsmith_ods::cli::main()
}
