// The call itself is wrong.
mod without_path {
    opsmith::dialect!(toy);
}

mod unknown_option {
    opsmith::dialect!("warned.td", using = [super::without_path]);
}

mod unknown_warning {
    opsmith::dialect!("warned.td", allow = ["dump", "everything"]);
}

fn main() {}
