// One Rust implementation of hooks and interfaces for a whole class of ops.
#ifndef OPSMITH_HOOKS_TD
#define OPSMITH_HOOKS_TD
include "mlir/IR/OpBase.td"

// Each stands, in the list of a `SharedHooks`, for the Rust trait of its name.
class SharableHook<string name> : Trait { string rustTrait = name; }
foreach name = ["Verify", "VerifyRegions", "Fold", "Canonicalize", "CanonicalPatterns", "CustomSyntax"] in
  def "" # name # "Hook" : SharableHook<name>;

// The methods of the Rust struct at `path` implement `hooks`: those above, and interfaces. Each op has a constant of
// that struct, whose fields are `fields`. A field is a bit, an int, a string, a list or one of the classes below, and a
// bare `$name` is the op's own field of that name.
class SharedHooks<string path, list<Trait> hooks, dag fields = (ins)>
    : TraitList<!filter(hook, hooks, !not(!isa<SharableHook>(hook)))> {
  string rustStruct = path;
  list<Trait> sharedHooks = hooks;
  dag rustFields = fields;
}

class HookData;

// A constant Rust expression. With `fields`, it is the path of a struct or a variant that has them.
class RustValue<code rust, dag fields = (ins)> : HookData {
  code expression = rust;
  dag rustFields = fields;
}

// A closure with these parameters. With `items`, it also takes a slice, whose items get those names.
class RustClosure<list<string> names, code rust, list<string> items = []> : HookData {
  list<string> parameters = names;
  list<string> sliceItems = items;
  code body = rust;
}

// The accessor of the op's part of this name, as a function of an `Op` and the `&Ir`.
class PartAccessor<string name> : HookData { string part = name; }

// An attribute in MLIR's syntax, as an `opsmith::AttrText`.
class AttrText<string mlir> : HookData { string text = mlir; }

#endif
