// Memory that can become values, or be split into smaller pieces.
#ifndef OPSMITH_MEMORYSLOTINTERFACES_TD
#define OPSMITH_MEMORYSLOTINTERFACES_TD
include "mlir/IR/OpBase.td"

def PromotableAllocationOpInterface : OpInterface<"PromotableAllocationOpInterface"> {
  let description = "An op that allocates slots which values could replace.";
  let methods = [
    InterfaceMethod<"Those slots.", "Vec<MemorySlot>", "getPromotableSlots">,
    InterfaceMethod<"Builds what the slot holds before it is written.",
      "Value", "getDefaultValue", (ins "&mut Builder<'_>":$b, "MemorySlot":$slot)>,
    InterfaceMethod<"Is told of a block argument that now carries the slot's value.",
      "()", "handleBlockArgument", (ins "&mut Builder<'_>":$_b, "MemorySlot":$_slot, "Value":$_argument), "", "{}">,
    InterfaceMethod<"Removes the slot, which is no longer used, and gives the op that allocates any others.",
      "Option<Op>", "handlePromotionComplete", (ins "&mut Builder<'_>":$b, "MemorySlot":$slot,
      "Option<Value>":$default_value)>
  ];
}

def PromotableMemOpInterface : OpInterface<"PromotableMemOpInterface"> {
  let description = "An op that reads or writes a whole slot.";
  let methods = [
    InterfaceMethod<"Whether it reads the slot. A store that keeps a part of what was there does.",
      "bool", "loadsFrom", (ins "MemorySlot":$_slot), "", "false">,
    InterfaceMethod<"Whether it writes the slot.", "bool", "storesTo", (ins "MemorySlot":$_slot), "", "false">,
    InterfaceMethod<"What the slot holds after the op writes it, given what it held before.",
      "Value", "getStored", (ins "&mut Builder<'_>":$_b, "MemorySlot":$_slot, "Value":$before), "", "before">,
    InterfaceMethod<"If it can do without these operands, the uses that must then go too.",
      "Option<Vec<OpOperand>>", "canUsesBeRemoved", (ins "MemorySlot":$slot, "&[OpOperand]":$uses)>,
    InterfaceMethod<"Does without these operands, and says whether the op is then to be erased.",
      "bool", "removeBlockingUses", (ins "&mut Builder<'_>":$_b, "MemorySlot":$_slot, "&[OpOperand]":$_uses,
      "Value":$_held), "", "true">
  ];
}

def PromotableOpInterface : OpInterface<"PromotableOpInterface"> {
  let description = "An op that uses the address of a slot, but can do without.";
  let methods = [
    InterfaceMethod<"If it can do without these operands, the uses that must then go too.",
      "Option<Vec<OpOperand>>", "canUsesBeRemoved", (ins "&[OpOperand]":$uses)>,
    InterfaceMethod<"Does without these operands, and says whether the op is then to be erased.",
      "bool", "removeBlockingUses", (ins "&mut Builder<'_>":$_b, "&[OpOperand]":$_uses), "", "true">,
    InterfaceMethod<"Whether it wants to see the values that were stored.",
      "bool", "requiresReplacedValues", (ins), "", "false">,
    InterfaceMethod<"Is shown each op that stored to the slot, with its value.",
      "()", "visitReplacedValues", (ins "&mut Builder<'_>":$_b, "&[(Op, Value)]":$_stores), "", "{}">
  ];
}

def DestructurableAllocationOpInterface : OpInterface<"DestructurableAllocationOpInterface"> {
  let description = "An op that allocates slots which could be split into their members.";
  let methods = [
    InterfaceMethod<"Those slots.", "Vec<MemorySlot>", "getDestructurableSlots">,
    InterfaceMethod<"Builds a slot for each of these members.",
      "Vec<(Attr, MemorySlot)>", "destructure", (ins "&mut Builder<'_>":$b, "MemorySlot":$slot, "&[Attr]":$members)>,
    InterfaceMethod<"Removes the slot, which is no longer used, and gives the op that allocates any others.",
      "Option<Op>", "handleDestructuringComplete", (ins "&mut Builder<'_>":$b, "MemorySlot":$slot)>
  ];
}

def SafeMemorySlotAccessOpInterface : OpInterface<"SafeMemorySlotAccessOpInterface"> {
  let description = "An op that can tell whether it stays within a slot.";
  let methods = [
    InterfaceMethod<"If it does, the slots that it derives, whose users must do so too.",
      "Option<Vec<MemorySlot>>", "ensureOnlySafeAccesses", (ins "MemorySlot":$slot)>
  ];
}

def DestructurableAccessorOpInterface : OpInterface<"DestructurableAccessorOpInterface"> {
  let description = "An op that reaches the members of a slot.";
  let methods = [
    InterfaceMethod<"If it can use separate slots, the members that it reaches and the slots whose users must stay within them.",
      "Option<(Vec<Attr>, Vec<MemorySlot>)>", "canRewire", (ins "MemorySlot":$slot)>,
    InterfaceMethod<"Uses the separate slots, and says whether the op is then to be erased.",
      "bool", "rewire", (ins "&mut Builder<'_>":$b, "MemorySlot":$slot, "&[(Attr, MemorySlot)]":$members)>
  ];
}

def DestructurableTypeInterface : TypeInterface<"DestructurableTypeInterface"> {
  let description = "A type that is made of members, each known by an attribute.";
  let cppNamespace = "::mlir";
  let methods = [
    InterfaceMethod<"The members with their types, if it can be split.",
      "Option<Vec<(Attr, Type)>>", "getSubelementIndexMap">,
    InterfaceMethod<"The type of one member.", "Option<Type>", "getTypeAtIndex", (ins "Attr":$index)>
  ];
}

#endif
