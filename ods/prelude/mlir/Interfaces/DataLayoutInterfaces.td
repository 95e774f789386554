// The sizes and alignments of types. A key is a type attribute or a string.
#ifndef OPSMITH_DATALAYOUTINTERFACES_TD
#define OPSMITH_DATALAYOUTINTERFACES_TD
include "mlir/IR/OpBase.td"

def DLTIQueryInterface : AttrInterface<"DLTIQueryInterface"> {
  let description = "An attribute that maps keys to values.";
  let cppNamespace = "::mlir";
  let methods = [
    InterfaceMethod<"The value of a key.", "Option<Attr>", "query", (ins "Attr":$key)>
  ];
}

def DataLayoutEntryInterface : AttrInterface<"DataLayoutEntryInterface"> {
  let description = "One key of a layout, with its value.";
  let cppNamespace = "::mlir";
  let methods = [
    InterfaceMethod<"The key.", "Attr", "getKey">,
    InterfaceMethod<"The value.", "Attr", "getValue">,
    InterfaceMethod<"Checks that the value suits the key.",
      "Result<(), InvalidParameters>", "verifyEntry", (ins), "", "Ok(())">
  ];
}

def DataLayoutSpecInterface : AttrInterface<"DataLayoutSpecInterface", [DLTIQueryInterface]> {
  let description = "The layout that holds within an op.";
  let cppNamespace = "::mlir";
  let methods = [
    InterfaceMethod<"The entries.", "Vec<Attr>", "getEntries">,
    InterfaceMethod<"This layout within these others, outermost first, unless they conflict.",
      "Option<Attr>", "combineWith", (ins "&[Attr]":$outer)>,
    InterfaceMethod<"Checks that the entries agree.",
      "Result<(), InvalidParameters>", "verifySpec", (ins), "", "Ok(())">
  ];
}

def TargetDeviceSpecInterface : AttrInterface<"TargetDeviceSpecInterface", [DLTIQueryInterface]> {
  let description = "What is known of one device.";
  let cppNamespace = "::mlir";
  let methods = [
    InterfaceMethod<"The entries.", "Vec<Attr>", "getEntries">,
    InterfaceMethod<"Checks that the entries agree.",
      "Result<(), InvalidParameters>", "verifyEntry", (ins), "", "Ok(())">
  ];
}

def TargetSystemSpecInterface : AttrInterface<"TargetSystemSpecInterface", [DLTIQueryInterface]> {
  let description = "What is known of the devices of a system.";
  let cppNamespace = "::mlir";
  let methods = [
    InterfaceMethod<"An entry for each device.", "Vec<Attr>", "getEntries">,
    InterfaceMethod<"The description of the device with this name.",
      "Option<Attr>", "getDeviceSpecForDeviceID", (ins "&str":$device)>,
    InterfaceMethod<"Checks that the entries agree.",
      "Result<(), InvalidParameters>", "verifySpec", (ins), "", "Ok(())">
  ];
}

def DataLayoutOpInterface : OpInterface<"DataLayoutOpInterface"> {
  let description = "An op within which a layout holds. Where a method gives `None`, the type decides.";
  let methods = [
    InterfaceMethod<"The layout, if the op has one.", "Option<Attr>", "getDataLayoutSpec">,
    InterfaceMethod<"The description of the system, if the op has one.", "Option<Attr>", "getTargetSystemSpec">,
    StaticInterfaceMethod<"The size of a type in bits, given the entries about it.",
      "Option<u64>", "getTypeSizeInBits", (ins "Type":$_ty, "&[Attr]":$_entries), "", "None">,
    StaticInterfaceMethod<"The alignment that a type needs, in bytes.",
      "Option<u64>", "getTypeABIAlignment", (ins "Type":$_ty, "&[Attr]":$_entries), "", "None">,
    StaticInterfaceMethod<"The alignment that is best for a type, in bytes.",
      "Option<u64>", "getTypePreferredAlignment", (ins "Type":$_ty, "&[Attr]":$_entries), "", "None">,
    StaticInterfaceMethod<"The width of an index into what a type points at.",
      "Option<u64>", "getIndexBitwidth", (ins "Type":$_ty, "&[Attr]":$_entries), "", "None">
  ];
}

def DataLayoutTypeInterface : TypeInterface<"DataLayoutTypeInterface"> {
  let description = "A type that works out its size and alignment from the entries about it.";
  let cppNamespace = "::mlir";
  let methods = [
    InterfaceMethod<"The size in bits.", "u64", "getTypeSizeInBits", (ins "&[Attr]":$entries)>,
    InterfaceMethod<"The size in bytes.",
      "u64", "getTypeSize", (ins "&[Attr]":$entries), "", "self.type_size_in_bits(cx, entries).div_ceil(8)">,
    InterfaceMethod<"The alignment that it needs, in bytes.", "u64", "getABIAlignment", (ins "&[Attr]":$entries)>,
    InterfaceMethod<"The alignment that is best, in bytes.",
      "u64", "getPreferredAlignment", (ins "&[Attr]":$entries), "", "self.abi_alignment(cx, entries)">,
    InterfaceMethod<"The width of an index into what it points at, if it is a pointer.",
      "Option<u64>", "getIndexBitwidth", (ins "&[Attr]":$_entries), "", "None">,
    InterfaceMethod<"Whether the second entries may hold within an op where the first do.",
      "bool", "areCompatible", (ins "&[Attr]":$_outer, "&[Attr]":$_inner), "", "true">,
    InterfaceMethod<"Checks the entries.",
      "Result<(), InvalidParameters>", "verifyEntries", (ins "&[Attr]":$_entries), "", "Ok(())">
  ];
}

#endif
