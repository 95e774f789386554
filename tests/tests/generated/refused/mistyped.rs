// The note names the op, the field and the line.
mod toy {
    opsmith::dialect!("mistyped.td");
}

fn main() {}
