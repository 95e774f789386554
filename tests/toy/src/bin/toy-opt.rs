//! A complete `opt` tool for the toy dialect.

fn main() -> std::process::ExitCode {
    opsmith::opt::main(toy::registry())
}
