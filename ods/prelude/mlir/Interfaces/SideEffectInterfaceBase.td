// What an op does to memory, and whether it may be speculated, as far as a spec can declare it.
#ifndef OPSMITH_SIDEEFFECTINTERFACEBASE_TD
#define OPSMITH_SIDEEFFECTINTERFACEBASE_TD
include "mlir/IR/OpBase.td"

// A part of memory. Effects on different resources never conflict.
class Resource<string resourceName> { string name = resourceName; }
def DefaultResource : Resource<"DefaultResource">;
def AutomaticAllocationScopeResource : Resource<"AutomaticAllocationScopeResource">;

// Stages and ranges are accepted; every pass assumes the least that they could promise.
class EffectRange;
def FullEffect : EffectRange;
def PartialEffect : EffectRange;

class SideEffect<string kind, Resource on, int effectStage, EffectRange effectRange> : OpVariableDecorator {
  string effect = kind;
  string resource = on.name;
  int stage = effectStage;
  EffectRange range = effectRange;
}
class MemoryEffect<string kind, Resource on, int stage, EffectRange range> : SideEffect<kind, on, stage, range>;

class MemAlloc<Resource on, int stage = 0, EffectRange range = PartialEffect> : MemoryEffect<"Allocate", on, stage, range>;
class MemFree<Resource on, int stage = 0, EffectRange range = PartialEffect> : MemoryEffect<"Free", on, stage, range>;
class MemRead<Resource on, int stage = 0, EffectRange range = PartialEffect> : MemoryEffect<"Read", on, stage, range>;
class MemWrite<Resource on, int stage = 0, EffectRange range = PartialEffect> : MemoryEffect<"Write", on, stage, range>;
class MemAllocAt<int stage, EffectRange range = PartialEffect> : MemAlloc<DefaultResource, stage, range>;
class MemFreeAt<int stage, EffectRange range = PartialEffect> : MemFree<DefaultResource, stage, range>;
class MemReadAt<int stage, EffectRange range = PartialEffect> : MemRead<DefaultResource, stage, range>;
class MemWriteAt<int stage, EffectRange range = PartialEffect> : MemWrite<DefaultResource, stage, range>;
def MemAlloc : MemAllocAt<0>;
def MemFree : MemFreeAt<0>;
def MemRead : MemReadAt<0>;
def MemWrite : MemWriteAt<0>;

// The op's effects on memory at large. With those of its `Arg`s and `Res`s, they are all that it has.
class SideEffectsTraitBase<list<SideEffect> all> : Trait { list<SideEffect> effects = all; }
class MemoryEffects<list<MemoryEffect> effects = []> : SideEffectsTraitBase<effects>;
def NoMemoryEffect : MemoryEffects<[]>;
def RecursiveMemoryEffects : NativeOpTrait<"RecursiveMemoryEffects">;

def AlwaysSpeculatable : NativeOpTrait<"AlwaysSpeculatable">;
def RecursivelySpeculatable : NativeOpTrait<"RecursivelySpeculatable">;
def Pure : TraitList<[AlwaysSpeculatable, NoMemoryEffect]>;

#endif
