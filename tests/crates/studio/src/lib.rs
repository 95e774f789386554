//! Uses the dialects of other crates through Rust alone, and so tests them.

#![cfg(test)]

use dsp::{BlendOp, DelayOp, DynCosted, MuteAttr, PlayOp, RingType};
use opsmith::builtin::ModuleOp;
use opsmith::{Builder, Ir, Op, Patterns, Registry, Type};
use wave::{AmplifyOp, DynDelayed, DynLevel, DynSampled, GainAttr, MixOp, Shape, StreamType, ToneOp};

fn new_ir() -> Ir {
    let mut registry = Registry::new();
    dsp::register_with_costs(&mut registry);
    Ir::new(&registry)
}

/// Two tones that are mixed, amplified, delayed and played.
fn patch(ir: &mut Ir, rate: u32) -> Op {
    *ModuleOp::define(ir, |b| {
        let (stream, gain, mute) = (StreamType::new(b, rate), GainAttr::new(b, 3), MuteAttr::new(b));
        let [sine, saw] = [Shape::Sine, Shape::Saw].map(|shape| ToneOp::build(b, *stream, shape).output(b));
        let mixed = MixOp::build(b, sine, saw).output(b);
        let loud = AmplifyOp::build(b, mixed, gain).output(b);
        let late = DelayOp::builder(b, loud).latency(64).build().output(b);
        PlayOp::builder(b, late).level(mute.into()).dither(Shape::Saw).build();
    })
}

fn latencies(ir: &Ir, module: Op) -> Vec<(&str, i64)> {
    module.walk(ir).filter_map(|op| Some((op.name(ir), ir.cast::<DynDelayed>(op)?.latency(ir)))).collect()
}

#[test]
fn ops_of_both_crates_are_built_printed_and_parsed() -> dsp::Result<()> {
    let expected = r#"module {
  %0 = wave.tone sine : <48000>
  %1 = wave.tone saw : <48000>
  %2 = wave.mix %0, %1 : <48000>
  %3 = wave.amplify %2 by <3> : <48000>
  %4 = dsp.delay %3 by 64 : <48000>
  "dsp.play"(%4) <{dither = 1 : i32, level = #dsp.mute}> : (!wave.stream<48000>) -> ()
}
"#;
    let ir = &mut new_ir();
    for module in [patch(ir, 48000), ir.parse(expected)?] {
        assert_eq!(format!("{}", module.display(ir)), expected);
        assert_eq!(format!("{:?}", module.display(ir)), expected);
    }
    Ok(())
}

#[test]
#[should_panic(expected = "'wave.tone' is not registered")]
fn building_an_op_of_an_unregistered_dialect_names_it() {
    ToneOp::build(&mut Builder::new(&mut Ir::new(&Registry::new())), Type::I1, Shape::Saw);
}

#[test]
fn a_derived_op_keeps_the_constraints_and_traits_of_its_class() {
    let ir = &mut new_ir();
    let module = patch(ir, 8);
    let delay = module.walk(ir).find_map(|op| ir.cast::<DelayOp>(op)).unwrap();
    assert_eq!(ir.verify(delay).unwrap_err().first().message(), "'dsp.delay' op cannot be heard at a rate of 8");

    let refusal = ir.parse("%0 = arith.constant 1 : i8\n\"dsp.delay\"(%0) : (i8) -> i8").unwrap_err();
    assert_eq!(refusal.first().message(), "'dsp.delay' op operand #0 must be a stream of samples, but got 'i8'");
}

#[test]
fn one_crate_implements_the_interfaces_of_another() {
    let ir = &mut new_ir();
    let module = patch(ir, 48000);
    assert_eq!(latencies(ir, module), [("wave.amplify", 0), ("dsp.delay", 64)]);
    let types = [*StreamType::new(ir, 100), *RingType::new(ir)];
    assert_eq!(types.map(|ty| ty.cast::<DynSampled>(ir).map(|it| it.rate(ir))), [Some(100), Some(8000)]);
    let attrs = [*GainAttr::new(ir, 5), *MuteAttr::new(ir)];
    assert_eq!(attrs.map(|attr| attr.cast::<DynLevel>(ir).map(|it| it.factor(ir))), [Some(5), Some(0)]);
}

#[test]
fn an_interface_is_attached_to_ops_of_other_crates() -> dsp::Result<()> {
    let ir = &mut new_ir();
    let modules = [patch(ir, 48000), ir.parse("%0 = arith.constant 1.0 : f64\n%1 = arith.mulf %0, %0 : f64")?];
    let ops = modules.iter().flat_map(|module| module.walk(ir));
    let costs: Vec<_> = ops.filter_map(|op| Some((op.name(ir), ir.cast::<DynCosted>(op)?.cycles(ir)))).collect();
    assert_eq!(costs, [("wave.mix", 1), ("arith.mulf", 8)]);
    Ok(())
}

#[test]
fn a_pattern_rewrites_the_ops_of_another_crate() -> dsp::Result<()> {
    let ir = &mut new_ir();
    let module = patch(ir, 48000);
    let mut patterns = Patterns::new();
    dsp::add_lowering_patterns(&mut patterns);
    ir.apply_patterns(module, &patterns);
    ir.verify(module)?;
    let blend = module.walk(ir).find_map(|op| ir.cast::<BlendOp>(op)).unwrap();
    assert_eq!(blend.display(ir).to_string(), "%2 = dsp.blend %0, %1 by <3> : <48000>");
    assert_eq!(latencies(ir, module), [("dsp.blend", 2), ("dsp.delay", 64)]);
    Ok(())
}

#[test]
fn a_named_op_of_another_crate_is_transformed_as_linalg_s_own() {
    let mut registry = Registry::new();
    graph::register(&mut registry);
    opsmith::testing::run_folder(registry, "files");
}
