//! Enums, and the types and attributes that a spec defines.

use opsmith::{Attr, Builder, Type};

use crate::ir_with;
use shape::{Access, AccessAttr, NamedAttr, OpenOp, RingType, Side, TicksAttr, TokenType};

mod shape {
    opsmith::dialect!("tests/generated/specs/defs.td");

    impl opsmith::VerifyParams for RingType {
        fn verify_params(self, cx: &opsmith::Context) -> Result<(), opsmith::InvalidParameters> {
            if self.capacity(cx) == 0 { Err("a ring needs room".into()) } else { Ok(()) }
        }
    }
}

#[test]
fn an_integer_enum_knows_its_numbers_and_keywords() {
    assert_eq!(Side::ALL, [Side::Left, Side::Right]);
    assert_eq!((Side::Left.value(), Side::from_value(u64::MAX), Side::from_value(0)), (5, Some(Side::Right), None));
    assert_eq!((Side::Right.keyword(), format!("{:>5}", Side::Left)), ("to \"right\"", " left".to_owned()));
    assert_eq!("left".parse(), Ok(Side::Left));
    assert_eq!("up".parse::<Side>().unwrap_err().message(), "expected Side to be one of: left, to \"right\"");
}

#[test]
fn a_bit_enum_is_a_set_of_flags() {
    let flags = Access::READ | Access::NO_ALIAS;
    assert_eq!((flags.bits(), !flags, flags & Access::UPDATE), (0x8000_0001, Access::WRITE, Access::READ));
    assert_eq!((flags.contains(Access::UPDATE), flags.intersects(Access::UPDATE)), (false, true));
    assert_eq!(
        (Access::from_bits(3), Access::from_bits(4), Access::default()),
        (Some(Access::UPDATE), None, Access::NONE)
    );
    let texts = [Access::empty(), flags, Access::all()].map(|flags| flags.to_string());
    assert_eq!(texts, ["none", "read, noAlias", "update, noAlias"]);
    assert_eq!(texts.map(|text| text.parse()), [Ok(Access::NONE), Ok(flags), Ok(Access::all())]);
    assert_eq!(format!("{flags:?}"), "Access(read, noAlias)");
}

#[test]
fn a_type_gives_back_its_parameters() {
    let (ir, _, []) = ir_with(shape::register, []);
    let element = Type::F16.cast(&ir).unwrap();
    let make = || RingType::new(&ir, element, 8, Some(Attr::TRUE), &[-1, 2], "hot", Side::Right, true, 0.25);
    let ring = make();
    assert_eq!((ring.element(&ir), ring.capacity(&ir), ring.layout(&ir)), (element, 8, Some(Attr::TRUE)));
    assert_eq!((ring.strides(&ir), ring.tag(&ir), ring.side(&ir)), (vec![-1, 2], "hot", Side::Right));
    assert_eq!((ring.wraps(&ir), ring.load(&ir)), (true, 0.25));
    assert_eq!(
        (ring.cast(&ir), ring.cast::<TokenType>(&ir), Type::I1.cast::<RingType>(&ir)),
        (Some(make()), None, None)
    );
    assert_eq!(RingType::of_capacity(&ir, 1).unwrap().layout(&ir), None);
    assert_eq!(RingType::of_capacity(&ir, 0).unwrap_err().message(), "a ring needs room");
}

#[test]
fn an_op_takes_and_returns_the_views() {
    let (mut ir, block, []) = ir_with(shape::register, []);
    let b = &mut Builder::at_end(&mut ir, block);
    let (ring, name) = (RingType::of_capacity(b, 2).unwrap(), NamedAttr::new(b, "n", Type::I8));
    let open = OpenOp::build(b, *ring, Access::UPDATE, name);
    assert_eq!((open.access(b), open.access_attr(b)), (Access::UPDATE, AccessAttr::new(b, Access::UPDATE)));
    assert_eq!((open.token(b).ty(b), open.ring_type(b)), (*TokenType::new(b), ring));
    assert_eq!((open.name(b).text(b), open.name(b).r#type(b), name.ty(b)), ("n", Type::I8, Some(Type::I8)));
}

#[test]
fn an_attribute_reads_back_with_its_type() {
    let (ir, _, []) = ir_with(shape::register, []);
    let (ticks, named) = (TicksAttr::new(&ir, &[1, 2], 0.1, Type::I8), NamedAttr::new(&ir, "n", Type::F32));
    for (attr, text) in [
        (*ticks, "#shape.ticks<i8, marks = 1, 2, scale = 1.000000e-01> : i8"),
        (*named, "#shape<\"NamedAttr\" text(\"n\")> : f32"),
    ] {
        assert_eq!((attr.display(&ir).to_string().as_str(), ir.parse_attr(text).unwrap()), (text, attr));
    }
    assert_eq!(ir.parse_attr("#shape.ticks<i8, scale = 0.1, marks = 1, 2>").unwrap().ty(&ir), Some(Type::I8));
}

#[test]
fn a_vector_holds_only_the_types_that_ask_for_it() {
    let (ir, _, []) = ir_with(shape::register, []);
    let (token, ring) = (TokenType::new(&ir), RingType::of_capacity(&ir, 4).unwrap());
    assert_eq!(opsmith::VectorType::new(&ir, &[2], token).element(&ir), *token);
    let refusal = opsmith::VectorType::try_new(&ir, &[2], ring, &[]).unwrap_err();
    assert_eq!(refusal.message(), "failed to verify 'elementType': VectorElementTypeInterface instance");
}
