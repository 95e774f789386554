//! `opsmith-opt`: reads, verifies and prints MLIR text in the bundled dialects.

fn main() -> std::process::ExitCode {
    let mut registry = opsmith::Registry::new();
    opsmith_dialects::register_all(&mut registry);
    opsmith::opt::main(registry)
}
