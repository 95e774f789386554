//! Properties, and what a dialect can say of its bytecode.

use opsmith::bytecode::{ReadResult, Reader, VERSION, Writer};
use opsmith::{
    Attr, BytecodeHooks, Diagnostic, DistinctAttr, IntegerAttr, Ir, LoadOptions, NamedAttr, Op, Registry, Type,
};

use super::{at_a_byte, decoded, encoded, round_trip};

mod depot {
    opsmith::dialect!("tests/runtime/bytecode/depot.td");
}

impl BytecodeHooks for depot::DepotDialect {
    fn write_type(&self, w: &mut Writer<'_>, ty: Type) -> bool {
        let cx = w.cx();
        ty.cast::<depot::CrateType>(cx).map(|it| w.signed(it.count(cx)).ty(it.content(cx))).is_some()
    }

    fn read_type(&self, r: &mut Reader<'_>) -> ReadResult<Type> {
        let (count, content) = (r.signed()?, r.ty::<Type>()?);
        r.checked(depot::CrateType::try_new(r.cx(), content, count)).map(Type::from)
    }

    /// A label of a distinct attribute is left to the text, after something has been written.
    fn write_attr(&self, w: &mut Writer<'_>, attr: Attr) -> bool {
        let value = attr.cast::<depot::LabelAttr>(w.cx()).unwrap().value(w.cx());
        !value.is::<DistinctAttr>(w.attr(value).cx())
    }

    fn read_attr(&self, r: &mut Reader<'_>) -> ReadResult<Attr> {
        let value: Attr = r.attr()?;
        r.checked(depot::LabelAttr::try_new(r.cx(), value)).map(Attr::from)
    }

    fn read_old_properties(&self, r: &mut Reader<'_>, op: &str) -> ReadResult<Option<Vec<NamedAttr>>> {
        assert_eq!((op, r.dialect_version()), ("depot.ship", 1));
        Ok(Some(vec![NamedAttr::new(r.cx(), "kilos", r.attr::<IntegerAttr>()?)]))
    }

    fn upgrade(&self, ir: &mut Ir, top: Op, version: u64) -> Result<(), Diagnostic> {
        if version == 0 {
            return Err(top.error(ir, "is too old"));
        }
        for op in Vec::from_iter(top.walk(ir).filter(|op| op.name(ir) == "depot.ship")) {
            let kilos = ir.remove_attr(op, "kilos").and_then(|it| it.cast::<IntegerAttr>(ir)).unwrap();
            let grams = IntegerAttr::i64(ir, 1000 * kilos.as_i64(ir));
            ir.set_attr(op, "grams", grams);
        }
        Ok(())
    }
}

fn compiled() -> Registry {
    let mut registry = Registry::new();
    depot::register(&mut registry);
    registry
}

fn loaded_as(spec: &str, options: &LoadOptions) -> Registry {
    let mut registry = Registry::new();
    registry.load_text("depot.td", spec, options).unwrap();
    registry
}

fn loaded() -> Registry {
    loaded_as(include_str!("depot.td"), &LoadOptions::new())
}

fn old_depot(version: u64) -> Registry {
    let spec = format!(
        r#"include "mlir/IR/OpBase.td"
        def Depot_Dialect : Dialect {{ let name = "depot"; let bytecodeVersion = {version}; }}
        def Depot_ShipOp : Op<Depot_Dialect, "ship"> {{ let arguments = (ins I64Attr:$kilos); }}"#
    );
    loaded_as(&spec, &LoadOptions::new())
}

const PACK: &str = r#"%0 = "x.make"() : () -> i1
    "depot.pack"(%0, %0) <{weight = 300, shift = -1 : i32, fragile, sealed = false, speed = 200 : i32, owner = "me",
      stops = [1 : i32, 2 : i32], sizes = array<i64: 3>, limit = [4], floor = 5 : i8, insured,
      operandSegmentSizes = array<i32: 0, 0, 2>}> : (i1, i1) -> ()"#;

#[test]
fn properties_are_stored_as_mlir_stores_them() {
    let bytes = round_trip(&compiled(), PACK);
    // Attributes go by name, as numbers in their table: `floor` is 3, `insured` is 4 with a flag, and `note` is absent.
    let attrs = [7, 19, 1];
    let (weight, shift, speed) = ([0xb2, 4], [0, 255, 255, 255, 255, 255, 255, 255, 255], [0x22, 3]);
    let (flags, owner, stops, sizes, limit) = ([1, 0], [1], [5, 3, 5], [3, 7], [1, 9]);
    // One group is not empty. Its position takes two bits, below its size.
    let segments = [7, 5, 21];
    let wanted = [&attrs[..], &weight, &shift, &flags, &speed, &owner, &stops, &sizes, &limit, &segments].concat();
    assert_eq!(bytes[bytes.len() - wanted.len()..], wanted);
    assert_eq!(round_trip(&loaded(), PACK), bytes);
    let older = encoded(&compiled(), PACK, 5).unwrap();
    assert_eq!(decoded(&loaded(), &older).unwrap(), decoded(&compiled(), &bytes).unwrap());
}

#[test]
fn an_old_version_holds_a_property_only_at_its_default() {
    let ship =
        |tries| encoded(&compiled(), &format!("\"depot.ship\"() <{{grams = 1, tries = {tries} : i32}}> : () -> ()"), 4);
    assert!(decoded(&compiled(), &ship(1).unwrap()).unwrap().contains("<{grams = 1 : i64, tries = 1 : i32}>"));
    assert!(ship(2).unwrap_err().ends_with("version 4 cannot hold its property 'tries'"));
}

#[test]
fn properties_of_an_op_that_was_not_registered_find_their_slots() {
    let spec = include_str!("depot.td").replace("let bytecodeVersion = 2;", "");
    let (registry, bytes) = (loaded_as(&spec, &LoadOptions::new()), round_trip(&Registry::new(), PACK));
    assert_eq!(decoded(&registry, &bytes).unwrap(), decoded(&registry, &round_trip(&registry, PACK)).unwrap());
    assert_eq!(
        at_a_byte(decoded(&Registry::new(), &round_trip(&registry, PACK))),
        "cannot read the properties of 'depot.pack' in the unknown encoding of dialect 'depot'"
    );
}

#[test]
fn a_dialect_can_encode_its_types_and_attributes() {
    let holds = |bytes: &[u8], text: &str| bytes.windows(text.len()).any(|it| it == text.as_bytes());
    for (what, text) in [("a type", "!depot.crate<!depot.crate<i7, -2>, 3>"), ("an attribute", "#depot.label<[1]>")] {
        let module = format!("module attributes {{x.a = {text}}} {{}}");
        let (own, plain) = (round_trip(&compiled(), &module), round_trip(&loaded(), &module));
        assert!(!holds(&own, text) && holds(&plain, text));
        assert!(decoded(&compiled(), &plain).unwrap().contains(text));
        assert_eq!(
            at_a_byte(decoded(&loaded(), &own)),
            format!("cannot read {what} in the unknown encoding of dialect 'depot'")
        );
    }
}

#[test]
fn a_text_keeps_its_distinct_attributes_and_resources() {
    let text = r#"module attributes {
      x.a = [#depot.label<distinct[0]<>>, #depot.label<distinct[1]<>>, #depot.label<[distinct[0]<>]>, distinct[1]<>],
      x.b = #depot.label<dense_resource<data> : tensor<1xi8>>} {}
      {-# dialect_resources: {builtin: {data: "0x0100000007"}} #-}"#;
    for registry in [compiled(), loaded()] {
        assert!(decoded(&registry, &round_trip(&registry, text)).unwrap().contains("data: \"0x0100000007\""));
    }
}

#[test]
fn an_older_file_is_upgraded() {
    let stored = |version, format| encoded(&old_depot(version), "\"depot.ship\"() <{kilos = 3}> : () -> ()", format);
    for format in [1, VERSION] {
        let text = decoded(&compiled(), &stored(1, format).unwrap()).unwrap();
        assert_eq!(text, "module {\n  \"depot.ship\"() <{grams = 3000 : i64, tries = 1 : i32}> : () -> ()\n}\n");
    }
    assert_eq!(decoded(&compiled(), &stored(0, 0).unwrap()).unwrap_err(), "'builtin.module' op is too old");
    assert!(stored(1, 0).unwrap_err().ends_with("version 0 cannot hold the version of dialect 'depot'"));
    let refusal = |registry: Registry, version| at_a_byte(decoded(&registry, &stored(version, VERSION).unwrap()));
    assert_eq!(refusal(compiled(), 3), "the file has version 3 of dialect 'depot', which is newer than version 2");
    assert_eq!(
        refusal(loaded(), 1),
        "the file has version 1 of dialect 'depot', and nothing upgrades that to version 2"
    );
    assert_eq!(refusal(Registry::new(), 1), "the file has an unknown version of dialect 'depot'");
}

#[test]
fn a_dialect_may_keep_its_attributes_in_the_dictionary() {
    let spec = r#"include "mlir/IR/OpBase.td"
        def Plain_Dialect : Dialect { let name = "plain"; let usePropertiesForAttributes = 0; }
        def Plain_CountOp : Op<Plain_Dialect, "count"> { let arguments = (ins I64Attr:$n); }"#;
    let bytes = round_trip(&loaded_as(spec, &LoadOptions::new()), "\"plain.count\"() <{n = 1}> : () -> ()");
    assert!(decoded(&Registry::new(), &bytes).unwrap().contains("\"plain.count\"() {n = 1 : i64}"));
}

#[test]
fn an_encoding_in_cpp_is_not_guessed() {
    let spec = r#"include "mlir/IR/OpBase.td"
        def Far_Dialect : Dialect { let name = "far"; }
        def Far_Own : IntProp<"int64_t"> { let writeToMlirBytecode = "$_writer.writeSignedVarInt($_storage);"; }
        def Far_UsualOp : Op<Far_Dialect, "usual"> { let arguments = (ins I64Prop:$n); }
        def Far_OwnOp : Op<Far_Dialect, "own"> { let arguments = (ins Far_Own:$n); }
        def Far_WholeOp : Op<Far_Dialect, "whole"> { let arguments = (ins I64Attr:$n); let useCustomPropertiesEncoding = 1; }"#;
    let registry = loaded_as(spec, &LoadOptions::new().foreign(true));
    let text = |name| format!("\"far.{name}\"() <{{n = 1}}> : () -> ()");
    round_trip(&registry, &text("usual"));
    for name in ["own", "whole"] {
        assert!(
            encoded(&registry, &text(name), VERSION)
                .unwrap_err()
                .ends_with("dialect 'far' gives 'n' an unknown encoding")
        );
    }
}
