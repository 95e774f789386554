include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

// `Line` ends with a right-to-left override and an escape, and `Page` has another override.
defvar Line = "\"q\" \\ {0} } */ /* `a | <b> [c] \n ``` é ‮ ";
defvar Page = Line # [{

        let indented = 1;

    ```
    panic!()
    ```
    ~~~rust
    panic!()
    ~~~
    - item
    lazy [link]: <https://a.example
    ```rust,should_panic
    ‮ open
}];

let summary = Line, description = Page in {
  def Text_Dialect : Dialect { let name = "te$t"; }
  def Text_Mark : I32EnumAttr<"Mark", Line, [I32EnumAttrCase<"Odd", 0, Line>]>;
  def Text_BoxType : TypeDef<Text_Dialect, "Box"> {
    let mnemonic = "b.$x";
    let parameters = (ins StringRefParameter<Line>:$held);
    let assemblyFormat = "`<` $held `>`";
  }
  def Text_SayOp : Op<Text_Dialect, "s.$y", [PredOpTrait<Line, TypeIsPred<"input", I32>>]> {
    let arguments = (ins Arg<Type<AnyInteger.predicate, Line>, Line>:$input, Arg<Text_Mark, Line>:$mark);
    let assemblyFormat = "$input $mark attr-dict `:` type($input)";
  }
}

def Text_Wordy : OpInterface<"Wordy"> {
  let description = Page;
  let methods = [InterfaceMethod<Page, "u8", "words">];
}
