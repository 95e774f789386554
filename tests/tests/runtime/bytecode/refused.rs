//! What the writer refuses, and what it does not copy.

use std::io::{self, Write};

use opsmith::bytecode::{self, VERSION};
use opsmith::{
    ArrayAttr, Attr, DenseElementsAttr, DenseResourceElementsAttr, Ident, Ir, Op, OpaqueAttr, RankedTensorType,
    Registry, ResourceBlob, StringAttr, Type,
};

use super::{encoded, options, round_trip};

const PREFIX: &str = "cannot be written as bytecode: ";

#[track_caller]
fn problem(ir: &Ir, op: Op, version: u64) -> String {
    bytecode::encode(ir, op, version).unwrap_err().message().split_once(PREFIX).unwrap().1.to_owned()
}

/// A module that has the attribute that `make` gives.
fn holding(make: impl FnOnce(&Ir) -> Attr) -> (Ir, Op) {
    let mut ir = Ir::new(&Registry::new());
    let (module, attr) = (ir.parse("").unwrap(), make(&ir));
    ir.set_attr(module, "x.held", attr);
    (ir, module)
}

fn resource(ir: &Ir, blob: ResourceBlob) -> Attr {
    let ty = RankedTensorType::new(ir, &[blob.bytes().len() as i64], Type::I8);
    ir.set_resource(Ident::new(ir, "data"), blob);
    DenseResourceElementsAttr::new(ir, ty.into(), "data").into()
}

#[test]
fn an_op_that_is_no_whole_file_is_refused() {
    let mut ir = Ir::new(&Registry::new());
    let text = "%0 = \"x.make\"() : () -> i1 \"x.nest\"() ({ \"x.use\"(%0) : (i1) -> () }) : () -> () module @whole {}";
    let module = ir.parse_with(text, &options()).unwrap();
    let ops: Vec<Op> = module.regions(&ir)[0].ops(&ir).collect();
    assert_eq!(problem(&ir, ops[0], VERSION), "the op at the top of a file can have no results or successors");
    assert_eq!(problem(&ir, ops[1], VERSION), "operand #0 is defined outside the regions that it can see");
    assert_eq!(problem(&ir, module, 7), "version 7 is newer than the current version 6");
    let bytes = bytecode::encode(&ir, ops[2], VERSION).unwrap().to_vec();
    assert_eq!(super::decoded(&Registry::new(), &bytes).unwrap(), "module @whole {\n}\n");
}

#[test]
fn an_old_version_does_not_drop_properties() {
    let error = encoded(&Registry::new(), "\"x.op\"() <{a}> : () -> ()", 4).unwrap_err();
    assert_eq!(error, format!("'x.op' op {PREFIX}version 4 cannot hold its properties"));
}

#[test]
fn what_could_not_be_read_back_is_refused() {
    let refusal = |make: &dyn Fn(&Ir) -> Attr| {
        let (ir, module) = holding(make);
        problem(&ir, module, VERSION)
    };
    let nest =
        |ir: &Ir, depth, width| (0..depth).fold(Attr::UNIT, |inner, _| ArrayAttr::new(ir, &vec![inner; width]).into());
    assert_eq!(refusal(&|ir| nest(ir, 5000, 1)), "types and attributes may nest at most 200 deep");
    for depth in [26, 100] {
        assert!(refusal(&|ir| nest(ir, depth, 2)).starts_with("shared types and attributes may expand to at most"));
    }
    let long = |ir: &Ir| ArrayAttr::collect(ir, [StringAttr::new(ir, "s".repeat(100_000)); 1000]).into();
    assert!(refusal(&long).starts_with("shared types and attributes may expand to at most"));
    assert_eq!(
        refusal(&|ir| OpaqueAttr::new(ir, "x", "(").into()),
        "the text `#x<(>` would not read back: unbalanced '(' character in pretty dialect name"
    );
    let aligned = |alignment| refusal(&|ir| resource(ir, ResourceBlob::new(alignment, vec![1])));
    assert_eq!(aligned(3), "the alignment of resource 'data' is not a power of two");
    assert!(aligned(1 << 30).starts_with("the alignments of the resources need "));
}

#[test]
fn the_deepest_text_can_be_stored() {
    let attr = format!("{}1{}", "[".repeat(199), "]".repeat(199));
    let inner = format!("\"x.op\"() {{a = {attr}}} : () -> ()");
    let text = format!("{}{inner}{}", "\"x.nest\"() ({".repeat(255), "}) : () -> ()".repeat(255));
    let thread = std::thread::Builder::new().stack_size(3 << 20);
    thread.spawn(move || round_trip(&Registry::new(), &text)).unwrap().join().unwrap();
}

#[test]
fn a_small_number_of_a_wide_type_stays_small() {
    let text = "module attributes {x.a = -1 : i16777215, x.b = 1 : i16777215} {}";
    assert!(round_trip(&Registry::new(), text).len() < 300);
}

#[test]
fn large_constants_go_to_the_output_from_where_they_are() {
    struct Addresses(Vec<*const u8>);

    impl Write for Addresses {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0.push(bytes.as_ptr());
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let data: Vec<u8> = (0..100_000_u32).map(|it| it as u8).collect();
    let blob = ResourceBlob::new(64, data.clone());
    let mut dense = None;
    let (ir, module) = holding(|ir| {
        let ty = RankedTensorType::new(ir, &[25_000], Type::F32);
        let dense = dense.insert(DenseElementsAttr::from_bytes(ir, ty, data.clone()).unwrap());
        ArrayAttr::new(ir, &[**dense, resource(ir, blob.clone())]).into()
    });
    let (encoded, mut output) = (bytecode::encode(&ir, module, VERSION).unwrap(), Addresses(Vec::new()));
    encoded.write_to(&mut output).unwrap();
    assert!(output.0.contains(&dense.unwrap().bytes(&ir).unwrap().as_ptr()));
    assert!(output.0.contains(&blob.bytes().as_ptr()));
    let bytes = encoded.to_vec();
    let start = (0..bytes.len()).rev().find(|&start| bytes[start..].starts_with(&data)).unwrap();
    assert_eq!(start % 64, 0);
}

#[test]
fn a_resource_that_is_read_again_gets_its_own_key() {
    let (mut ir, module) = holding(|ir| resource(ir, ResourceBlob::new(4, vec![1, 2])));
    let bytes = bytecode::encode(&ir, module, VERSION).unwrap().to_vec();
    let copy = bytecode::read(&mut ir, &bytes, &options()).unwrap();
    let key = copy.attr(&ir, "x.held").unwrap().cast::<DenseResourceElementsAttr>(&ir).unwrap().key(&ir);
    assert_eq!((key.as_str(&ir), ir.resource(key)), ("data_1", Some(ResourceBlob::new(4, vec![1, 2]))));
}
