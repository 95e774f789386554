include "mlir/IR/OpBase.td"

def D : Dialect { let name = "d"; }

def D_TagOp : Op<D, "tag", [AttrSizedOperandSegments]> {
  let arguments = (ins AnyType:$one, Optional<Index>:$maybe, Variadic<Index>:$sizes, DenseI64ArrayAttr:$fixed,
                       OptionalAttr<StrAttr>:$note);
  let assemblyFormat = [{
    custom<Typed>($one, type($one)) custom<Echo>(ref(type($one)), $maybe, "2 + 1")
    custom<DelimitedIndexList>($sizes, $fixed, "Delimiter::Paren") (custom<Note>($note)^ `*`)? attr-dict
  }];
}

def D_ListsOp : Op<D, "lists"> {
  let arguments = (ins VariadicOfVariadic<Index, "sizes">:$lists, DenseI32ArrayAttr:$sizes);
  let regions = (region AnyRegion:$body);
  let assemblyFormat = "custom<Lists>($lists) custom<Body>($body, attr-dict)";
}

def D_GridType : TypeDef<D, "Grid"> {
  let mnemonic = "grid";
  let parameters = (ins ArrayRefParameter<"int64_t">:$shape, "Type":$element, OptionalParameter<"Attribute">:$tag);
  let assemblyFormat = "`<` custom<Shape>($shape, $element) (`,` custom<Tag>($tag, ref($element))^)? `>`";
}

def D_NameType : TypeDef<D, "Name"> {
  let mnemonic = "name";
  let parameters = (ins StringRefParameter<>:$text);
  let hasCustomAssemblyFormat = 1;
}
