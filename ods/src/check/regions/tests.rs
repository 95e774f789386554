use crate::driver::pipeline::testing::diagnostics;

const PRELUDE: &str = r#"include "opsmith/Composites.td" include "opsmith/Regions.td"
    def Plain : Op<D, "plain">;
    def End : Op<D, "end", [Terminator]>;
    def Yield : Op<D, "yield", [Terminator, ReturnLike]> { let arguments = (ins Variadic<AnyType>:$values); }
    class Base<list<Trait> traits> : Op<D, "a", !listconcat([SingleBlock], traits)> {
      let arguments = (ins Index:$start, I1:$flag, Variadic<AnyType>:$inits, StrAttr:$name);
      let results = (outs Variadic<AnyType>:$outs);
      let regions = (region Body<(ins Index:$i, Like<"inits">:$carried)>:$body);
    }"#;

/// The op with these traits and this field must get exactly the one diagnostic.
#[track_caller]
fn assert_gets(traits: &str, field: &str, expected: &str) {
    let spec = format!("{PRELUDE} def A : Base<[{traits}]> {{ {field} }}");
    assert_eq!(diagnostics(&spec), [expected], "with [{traits}] and {field}");
}

#[test]
fn mistakes_in_bodies() {
    let cases = [
        (
            "",
            r#"Body<(ins Like<"strat">:$i)>:$body"#,
            r#"error E0302 at `"strat"`: `d.a` has no operand or result named `strat`"#,
        ),
        (
            "",
            "Body<(ins AnyInteger:$i)>:$body",
            "error E0201 at `AnyInteger`: `AnyInteger` does not stand for exactly one type",
        ),
        (
            "",
            "Body<(ins I32Attr:$i)>:$body",
            r#"error E0201 at `I32Attr`: the region argument `i` needs a type, or a list of types such as `Like<"name">`"#,
        ),
        (
            "",
            "Body<(ins AnyValues:$all, Index:$i)>:$body",
            "error E0206 at `AnyValues`: `AnyValues` takes all that is left, so it must come last",
        ),
        (
            "",
            r#"Body<(ins InputsOf<"start">:$i)>:$body"#,
            r#"error E0302 at `"start"`: `d.a` has no operand or `TypeAttr` of a function type named `start`"#,
        ),
        (
            "",
            r#"Body<(ins Like<"start", "half($_self)">:$i)>:$body"#,
            r#"error E0401 at `"half($_self)"`: this is not a known transform"#,
        ),
        (
            "",
            r#"Body<(ins Repeated<Index, LengthOf<"steps">>:$i)>:$body"#,
            r#"error E0302 at `"steps"`: `d.a` has no operand, attribute or result named `steps`"#,
        ),
        ("", "Body<(ins Index:$start)>:$body", "error E0204 at `$start`: `d.a` has two parts named `start`"),
        (
            "",
            r#"Body<(ins Carried<"inits">:$i)>:$body"#,
            "error E0306 at `$i`: `Carried` needs `LoopLikeOpInterface`, which `d.a` does not have",
        ),
        (
            "LoopLikeOpInterface",
            r#"Body<(ins Carried<"outs">:$i)>:$body"#,
            r#"error E0302 at `"outs"`: `d.a` has no operand named `outs`"#,
        ),
        (
            "LoopLikeOpInterface",
            r#"Body<(ins Carried<"inits">:$i, Carried<"inits">:$j)>:$body"#,
            "error E0305 at `$j`: `d.a` has two groups of `Carried` arguments",
        ),
        (
            "NoRegionArguments",
            "Body<(ins Index:$i)>:$body",
            "error E0304 at `$i`: `d.a` has `NoRegionArguments`, but the region `body` takes some",
        ),
        (
            "",
            "VariadicRegion<Body<(ins Index:$i)>>:$bodies",
            "error E0208 at `$i`: the arguments of a `VariadicRegion` cannot have a name such as `i`",
        ),
        (
            "",
            r#"Body<(ins), Yields<"Plain">>:$body"#,
            r#"error E0305 at `Body<(ins), Yields<"Plain">>`: the region `body` is to end with `d.plain`, but that is no `Terminator`"#,
        ),
        (
            "",
            r#"Body<(ins), Yields<"End", [Index]>>:$body"#,
            r#"error E0305 at `Body<(ins), Yields<"End", [Index]>>`: the region `body` is to end with `d.end`, but that has 0 operands, not 1"#,
        ),
        ("", r#"Body<(ins), Yields<"Ned">>:$body"#, r#"error E0303 at `"Ned"`: there is no op named `Ned`"#),
        (
            r#"SingleBlockImplicitTerminator<"Yield">"#,
            r#"Body<(ins), Yields<"End">>:$body"#,
            r#"error E0305 at `Body<(ins), Yields<"End">>`: the region `body` is to end with `d.end`, but the op's implicit terminator is `d.yield`"#,
        ),
        (
            "",
            r#"Body<(ins Index:$i), AnyTerminator, AnyRegion, "has {it}">:$body"#,
            "error E0411 at `{it}`: a message has no placeholder `{it}`",
        ),
        (
            r#"BodyBuilder<"make">"#,
            "AnyRegion:$body",
            r#"error E0305 at `"make"`: `BodyBuilder` does not fit `d.a`: it needs regions that are each one `Body` with known arguments"#,
        ),
    ];
    for (traits, regions, expected) in cases {
        assert_gets(traits, &format!("let regions = (region {regions});"), expected);
    }
}

#[test]
fn mistakes_in_control_flow() {
    let cases = [
        (
            r#"ControlFlow<[After<"body", [Exit]>]>"#,
            r#"error E0307 at `ControlFlow<[After<"body", [Exit]>]>`: the control flow of `d.a` has no `Start`"#,
        ),
        (
            "ControlFlow<[Start<[]>]>",
            "error E0307 at `ControlFlow<[Start<[]>]>`: the control flow of `d.a` says that control goes nowhere at the start",
        ),
        (
            "ControlFlow<[Start<[Exit]>, Start<[Exit]>]>",
            "error E0307 at `ControlFlow<[Start<[Exit]>, Start<[Exit]>]>`: the control flow of `d.a` says twice where control goes at the start",
        ),
        (
            r#"ControlFlow<[Start<["body"]>]>"#,
            r#"error E0307 at `"body"`: the control flow of `d.a` never leaves `body`"#,
        ),
        (
            r#"ControlFlow<[Start<[Exit]>, After<"body", [Exit]>]>"#,
            r#"error E0307 at `ControlFlow<[Start<[Exit]>, After<"body", [Exit]>]>`: the control flow of `d.a` never enters `body`"#,
        ),
        (
            r#"ControlFlow<[Start<["boddy"]>]>"#,
            r#"error E0302 at `"boddy"`: `d.a` has no region, region argument or result named `boddy`"#,
        ),
        (
            r#"ControlFlow<[Start<["carried"]>, After<"body", [Exit]>]>"#,
            r#"error E0307 at `"carried"`: the control flow of `d.a` starts with no operand for this to receive"#,
        ),
        (
            r#"ControlFlow<[Start<["body"], "inits">, After<"body", [Exit]>]>"#,
            r#"error E0307 at `"body"`: the control flow of `d.a` starts with an operand that nothing receives here"#,
        ),
        (
            r#"ControlFlow<[Start<["carried"], "inits">, After<"body", ["body", Exit]>]>"#,
            r#"error E0307 at `"body"`: the control flow of `d.a` names one place in two ways"#,
        ),
        (
            r#"RunsOneOf<["body"], "outs", "flag">"#,
            r#"error E0307 at `RunsOneOf<["body"], "outs", "flag">`: the control flow of `d.a` has a condition, but not two targets for it"#,
        ),
        (
            r#"ControlFlow<[Start<["body", Exit], "", "start">, After<"body", [Exit]>]>"#,
            r#"error E0302 at `"start"`: `d.a` has no `I1` operand named `start`"#,
        ),
        (
            r#"RunsOneOf<["body"]>, RunsRepeatedly<"body">"#,
            r#"error E0304 at `RunsRepeatedly<"body">`: `d.a` has `ControlFlow` twice"#,
        ),
        (r#"CountingLoop<"start">"#, r#"error E0302 at `"start"`: `d.a` has no region argument named `start`"#),
        (
            r#"CountingLoop<"i", "start", "name">"#,
            r#"error E0302 at `"name"`: `d.a` has no argument that holds integers named `name`"#,
        ),
        (
            r#"CountingLoop<"i", "start", "start", "start", "flag">"#,
            r#"error E0302 at `"flag"`: `d.a` has no `UnitAttr` named `flag`"#,
        ),
        (
            "AffineOp, AffineLoop",
            "error E0306 at `AffineLoop`: `AffineLoop` needs `LoopLikeOpInterface`, which `d.a` does not have",
        ),
        (r#"SizedBy<"outs">"#, r#"error E0302 at `"outs"`: `d.a` has no operand named `outs`"#),
    ];
    for (traits, expected) in cases {
        assert_gets(traits, "", expected);
    }
}

#[test]
fn mistakes_in_formats() {
    let cases = [
        ("$body $i $inits `:` type($inits)", "error E0505 at `$i`: `$i` comes after its region"),
        (
            "$i $inits `:` type($inits) $body",
            "error E0507 at `$body`: the format names some arguments before `$body`, but not the region argument `carried`",
        ),
        (
            "$i custom<Assignments>($carried, $inits) $body `:` type($inits)",
            "error E0508 at `$body`: the type of the region argument `carried` is not known when `$body` is read",
        ),
        (
            "$i custom<Assignments>($carried, $inits) `:` type($inits) regions",
            "error E0505 at `regions`: `regions` includes a region whose arguments are named",
        ),
        (
            "$i custom<Assignments>($inits, $carried) `:` type($inits) $body",
            "error E0513 at `custom<Assignments>($inits, $carried)`: `custom<Assignments>` takes a group of a region's arguments, and an operand",
        ),
        (
            "$i custom<Mine>($carried, $inits) `:` type($inits) $body",
            "error E0505 at `custom<Mine>($carried, $inits)`: `custom<Mine>($carried, $inits)` is written in Rust, so it cannot share a region's arguments with the format",
        ),
        (
            "$inits `:` custom<ResultTypes>(type($start)) $body",
            "error E0513 at `custom<ResultTypes>(type($start))`: `custom<ResultTypes>` takes the `type(...)` of a variadic operand or result",
        ),
        (
            r#"$inits `:` type($inits) custom<OrDefault>($name, "unit") $body"#,
            r#"error E0505 at `custom<OrDefault>($name, "unit")`: `custom<OrDefault>($name, "unit")` is always written, so its default is never used"#,
        ),
        (
            r#"$inits `:` type($inits) (`as` custom<OrDefault>($name, "[1,")^)? $body"#,
            r#"error E0405 at `"[1,"`: the default `[1,` is not an attribute"#,
        ),
        (
            r#"$inits `:` type($inits) custom<Either>($name, "a", "b") $body"#,
            r#"error E0513 at `custom<Either>($name, "a", "b")`: `custom<Either>` takes a `BoolAttr` that is always there, and two different keywords in quotes"#,
        ),
        (
            "custom<Function>($body)",
            "error E0513 at `custom<Function>($body)`: `custom<Function>` takes `attr-dict` and the region of an op with `FunctionOpInterface`",
        ),
    ];
    for (format, expected) in cases {
        let rest = "`and` $start $flag `to` `(` type($outs) `)` attr-dict";
        assert_gets("", &format!("let assemblyFormat = [{{{format} {rest}}}];"), expected);
    }
}

#[test]
fn mistakes_in_composites_and_calls() {
    let cases = [
        (
            "",
            r#"MixedList<"values", "numbers">"#,
            r#"error E0208 at `MixedList<"values", "numbers">`: this `MixedList` needs a name, and two more for the parts in which it is stored"#,
        ),
        (
            "",
            r#"MixedList<"values", "numbers">:$values"#,
            "error E0204 at `$values`: `d.a` has two parts named `values`",
        ),
        ("", r#"AppliedMap<"map", "x">:$at, Index:$x"#, "error E0204 at `$x`: `d.a` has two parts named `x`"),
        (
            r#"CallOpInterface, CallsFunction<"Plan">"#,
            "FlatSymbolRefAttr:$callee, Variadic<AnyType>:$inputs",
            r#"error E0303 at `"Plan"`: there is no op named `Plan`"#,
        ),
        (
            r#"CallOpInterface, CallsFunction<"Plain">"#,
            "FlatSymbolRefAttr:$callee, Variadic<AnyType>:$inputs",
            r#"error E0306 at `CallsFunction<"Plain">`: `d.a` calls `d.plain`, which does not have `FunctionOpInterface`"#,
        ),
        (
            r#"Terminator, HandsOn<"x", "x">"#,
            "Index:$x",
            r#"error E0302 at `"x"`: `d.a` has no `I1` operand named `x`"#,
        ),
    ];
    for (traits, arguments, expected) in cases {
        assert_gets(
            traits,
            &format!("let arguments = (ins {arguments}); let regions = (region AnyRegion:$body);"),
            expected,
        );
    }
}
