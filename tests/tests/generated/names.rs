//! Names that Rust reserves, that clash, or that the author's module gives another meaning.

use opsmith::{Builder, Type};

use crate::ir_with;

#[expect(dead_code, non_snake_case, reason = "they are there to mislead generated code")]
mod odd {
    opsmith::dialect!("tests/generated/specs/names.td");

    #[derive(Debug, PartialEq)]
    pub struct Value(pub &'static str);
    struct Option;
    struct Result;
    struct Vec;
    struct Op;
    trait Copy {}
    trait From {}
    fn Some() {}
    fn None() {}
    fn Ok() {}
    mod core {}
    mod diagnostic {}
    mod opsmith_ods {}
}

#[test]
fn keywords_are_raw_or_gain_an_underscore() {
    let (mut ir, block, [w, x, y, z]) = ir_with(odd::register, [Type::I32; 4]);
    let b = &mut Builder::at_end(&mut ir, block);
    let op = odd::KeywordOp::builder(b, w, x, y, z, odd::Signedness::_2d).build_(true).build();
    assert_eq!((op.self_(b), op.r#in(b), op.b(b), op.draft(b), op.build_(b)), (w, x, y, z, true));
    assert_eq!((op.r#match(b), op.r#else(b)), (op.results(b)[0], op.regions(b)[0]));
    op.set_type(b, odd::Signedness::Self_);
    assert_eq!(odd::DynSigned::from(op).r#type(b).keyword(), "self");
}

#[test]
fn the_name_of_a_part_wins_over_a_derived_one() {
    let (mut ir, block, []) = ir_with(odd::register, []);
    let b = &mut Builder::at_end(&mut ir, block);
    let op = odd::ClashOp::builder(b, 1, 2, 3).builder(4).build();
    assert_eq!((op.size(b), op.size_attr(b), op.set_size(b), op.builder_(b)), (1, 2, 3, Some(4)));
    assert_eq!(odd::ClashOpBuilder::build(b).name(b), "odd.clash_builder");
    assert_eq!(odd::ClashOp::whose(), odd::Value("the author's"));
}

#[test]
fn no_accessor_changes_what_a_list_of_the_op_means() {
    let (mut ir, block, [x, y]) = ir_with(odd::register, [Type::I32; 2]);
    let b = &mut Builder::at_end(&mut ir, block);
    let op = odd::ListsOp::build(b, x, [y]);
    assert_eq!((op.operands(b), op.results(b)), (&[x, y][..], &[op.only(b)][..]));
    assert_eq!((op.results_(b), op.operands_(b)), (x, [y].into()));
    let owned: opsmith::Values = odd::WholeOp::build(b, [x, y]).operands(b);
    assert_eq!(*owned, [x, y]);
}
