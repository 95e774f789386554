//! Runs every `.mlir` file in `tests/files`.

#[test]
fn files() {
    opsmith::testing::run_folder(clock::registry(), "tests/files");
}
