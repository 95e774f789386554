//! Reads, verifies, transforms and prints programs in the clock dialect.

fn main() -> std::process::ExitCode {
    opsmith::opt::main(clock::registry())
}
