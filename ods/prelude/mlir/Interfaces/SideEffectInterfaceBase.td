// What an op does to memory, and whether it may be speculated, as far as a spec can declare it.
#ifndef OPSMITH_SIDEEFFECTINTERFACEBASE_TD
#define OPSMITH_SIDEEFFECTINTERFACEBASE_TD
include "mlir/IR/OpBase.td"

// A part of memory. Effects on different resources never conflict.
class Resource<string resourceName> { string name = resourceName; }
class IntrinsicResource<string resourceName> : Resource<resourceName>;
def DefaultResource : IntrinsicResource<"DefaultResource">;
def AutomaticAllocationScopeResource : IntrinsicResource<"AutomaticAllocationScopeResource">;

// Stages and ranges are accepted; every pass assumes the least that they could promise.
class EffectRange<bits<1> val> { bits<1> Value = val; }
def FullEffect : EffectRange<1>;
def PartialEffect : EffectRange<0>;

// An interface that reports effects of one family. Only those on memory can be declared in a native spec.
class EffectOpInterfaceBase<string name, string baseEffect> : OpInterface<name> { string baseEffectName = baseEffect; }
def MemoryEffectsOpInterface : EffectOpInterfaceBase<"MemoryEffectOpInterface", "::mlir::MemoryEffects::Effect"> {
  let description = "An op that works out its memory effects in Rust.";
  let methods = [
    InterfaceMethod<"The op's effects, other than those that its spec declares and those of the ops within it.",
      "List<Effect>", "getEffects">
  ];
}

class SideEffect<EffectOpInterfaceBase interface, string effectName, Resource resourceReference, int effectStage,
                 EffectRange range> : OpVariableDecorator {
  string baseEffectName = interface.baseEffectName;
  string effect = effectName;
  string resource = resourceReference.name;
  int stage = effectStage;
  bit effectOnFullRegion = range.Value;

  // These only mean something to C++.
  string interfaceTrait = interface.trait;
  string cppNamespace = interface.cppNamespace;
}
class MemoryEffect<string effectName, Resource resource, int stage, EffectRange range>
    : SideEffect<MemoryEffectsOpInterface, effectName, resource, stage, range>;

class MemAlloc<Resource resource, int stage = 0, EffectRange range = PartialEffect>
    : MemoryEffect<"Allocate", resource, stage, range>;
class MemFree<Resource resource, int stage = 0, EffectRange range = PartialEffect>
    : MemoryEffect<"Free", resource, stage, range>;
class MemRead<Resource resource, int stage = 0, EffectRange range = PartialEffect>
    : MemoryEffect<"Read", resource, stage, range>;
class MemWrite<Resource resource, int stage = 0, EffectRange range = PartialEffect>
    : MemoryEffect<"Write", resource, stage, range>;
class MemAllocAt<int stage, EffectRange range = PartialEffect> : MemAlloc<DefaultResource, stage, range>;
class MemFreeAt<int stage, EffectRange range = PartialEffect> : MemFree<DefaultResource, stage, range>;
class MemReadAt<int stage, EffectRange range = PartialEffect> : MemRead<DefaultResource, stage, range>;
class MemWriteAt<int stage, EffectRange range = PartialEffect> : MemWrite<DefaultResource, stage, range>;
def MemAlloc : MemAllocAt<0>;
def MemFree : MemFreeAt<0>;
def MemRead : MemReadAt<0>;
def MemWrite : MemWriteAt<0>;

// The op's effects on memory at large. With those of its `Arg`s and `Res`s, they are all that it has.
class SideEffectsTraitBase<EffectOpInterfaceBase parentInterface, list<SideEffect> staticEffects> : OpInterfaceTrait<""> {
  string baseEffectName = parentInterface.baseEffectName;
  list<SideEffect> effects = staticEffects;
  let refusal = !if(!eq(baseEffectName, MemoryEffectsOpInterface.baseEffectName), "",
                    "only `MemoryEffects` can be declared; report other effects through an `OpInterface` of your own");
}
class MemoryEffects<list<MemoryEffect> effects = []> : SideEffectsTraitBase<MemoryEffectsOpInterface, effects>;
def NoMemoryEffect : MemoryEffects<[]>;
def RecursiveMemoryEffects : NativeOpTrait<"RecursiveMemoryEffects">;

// MLIR makes a list of each of these and an interface. Here either name means the whole.
def AlwaysSpeculatableImplTrait : NativeOpTrait<"AlwaysSpeculatable">;
def RecursivelySpeculatableImplTrait : NativeOpTrait<"RecursivelySpeculatable">;
def AlwaysSpeculatable : NativeOpTrait<"AlwaysSpeculatable"> { list<Trait> traits = [AlwaysSpeculatableImplTrait]; }
def RecursivelySpeculatable : NativeOpTrait<"RecursivelySpeculatable"> {
  list<Trait> traits = [RecursivelySpeculatableImplTrait];
}
def Pure : TraitList<[AlwaysSpeculatable, NoMemoryEffect]>;

#endif
