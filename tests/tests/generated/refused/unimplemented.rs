// The spec asks for a folder, an impl of an interface and a method.
mod toy {
    opsmith::dialect!("unimplemented.td");
}

fn main() {}
