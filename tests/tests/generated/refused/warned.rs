// A warning reaches the author, unless it is allowed, and can be denied.
#![deny(warnings)]

mod warned {
    opsmith::dialect!("warned.td");
}

mod allowed {
    opsmith::dialect!("warned.td", allow = ["dump"]);
}

mod denied {
    opsmith::dialect!("warned.td", deny = ["dump"]);
}

fn main() {}
