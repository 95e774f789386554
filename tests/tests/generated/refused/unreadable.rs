// Where no op can be told from the spec, their names are not reported as missing.
mod toy {
    opsmith::dialect!("unreadable.td");

    impl AddOp {
        pub fn again(self) -> Option<AddOp> {
            Some(self)
        }
    }
}

pub fn first(ops: &[toy::AddOp]) -> toy::AddOp {
    ops[0]
}

fn main() {
    toy::register(&mut opsmith::Registry::new());
}
