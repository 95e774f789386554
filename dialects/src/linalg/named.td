// The classes with which a structured op is declared by its operands, loops and scalar body alone.
#ifndef LINALG_NAMED_TD
#define LINALG_NAMED_TD
include "base.td"

// The example in an op's description, from its operands' names and types; the last is the output.
class Linalg_Example<string op, list<string> names, list<string> types> {
  defvar inputs = !range(!sub(!size(names), 1));
  defvar output = types[!size(inputs)];
  string text = "\n\n```mlir\n%result = " # op # " ins(" # !interleave(!foreach(i, inputs, "%" # names[i]), ", ") # " : "
                # !interleave(!foreach(i, inputs, types[i]), ", ") # ")\n    outs(%" # names[!size(inputs)] # " : "
                # output # ") -> " # output # "\n```\n";
}

// What the two classes below share. `operands` names the elements that `scalar` computes with, the output's last.
class Linalg_NamedOpBase<Dialect dialect, string mnemonic, list<string> operands, RustValue indexing, code scalar,
                         dag attributes, list<Trait> traits>
    : Linalg_InsOutsOp<dialect, mnemonic, attributes, traits # [
        SharedHooks<"Definition", [LinalgStructuredInterface, CustomSyntaxHook],
                    (ins !sub(!size(operands), 1):$inputs, indexing:$indexing, RustClosure<["body"], scalar, operands>:$scalar)>]> {
  dag builderOperands = (ins "[Value; $Self::DEFINITION.inputs]":$inputs, "Value":$output);
  string builderResult = "Result<Self, $opsmith::Diagnostic>";
  list<OpBuilder> moreBuilders = [];

  let builders = !listconcat(
      [OpBuilder<"build", builderOperands, "Self::DEFINITION.build(b, &inputs, output, &[])", builderResult>], moreBuilders);
}

// A builder of an op with two inputs that also takes its `indexing_maps`.
class Linalg_BuilderWithMaps<string name, dag operands, string result>
    : OpBuilder<name, !con(operands, (ins "[AffineMap; 3]":$maps)), [{
  let maps = syntax::maps_attr(b, &maps);
  Self::DEFINITION.build(b, &inputs, output, &[("indexing_maps", maps)])
}], result>;

// A map from `loops` to `subscripts`, which may also use `iw` and the like for each of the `axes` of a window.
class Linalg_Subscripts<string loops, string subscripts, list<string> axes = []>
    : AttrText<"affine_map<(" # loops # ")[" # !interleave(!foreach(x, axes, "i" # x), ", ") # "] -> (" # subscripts # ")>">;

// An op with a parallel loop for each dimension of its output. Each input has that shape too, or is a scalar.
// `scalar` is a Rust expression in which the name of each input, and `out`, is a `linalg::Scalar`.
class Linalg_PointwiseOp<Dialect dialect, string mnemonic, list<string> inputs, code scalar, dag attributes = (ins),
                         list<Trait> traits = []>
    : Linalg_NamedOpBase<dialect, mnemonic, !listconcat(inputs, ["out"]), RustValue<"Indexing::Pointwise">, scalar,
                         attributes, traits> {
  // The description, to which an example with these operand types is added.
  string meaning = "";
  list<string> exampleTypes = !listsplat("tensor<8x4xf32>", !add(!size(inputs), 1));
  let description = meaning # Linalg_Example<dialect.name # "." # mnemonic, !listconcat(inputs, ["out"]), exampleTypes>.text;
}

// An op with a fixed nest of `loops`, such as "m, k", of which `reductions` are not parallel.
//
// `operands` gives each one's subscripts, as in `(ins "m, k":$a, "k":$x, "m":$y)`; the last is the output, and one with
// no subscripts may be a scalar. A subscript may add loops and multiply them by constants. `scalar` is a Rust expression
// in which each operand's name is a `linalg::Scalar`, such as "y + a.cast() * x.cast()".
//
// A subscript may use `iw` if "w" is among the `axes` of a window: it is `ow` times a stride plus `kw` times a dilation.
// If the maps are `replaceable`, those in the attribute `indexing_maps` take their place.
class Linalg_NamedOp<Dialect dialect, string mnemonic, string loops, string reductions, dag operands, code scalar,
                     dag attributes = (ins), list<Trait> traits = [], list<string> axes = [], bit replaceable = false>
    : Linalg_NamedOpBase<dialect, mnemonic, !foreach(i, !range(!size(operands)), !getdagname(operands, i)),
        RustValue<"Indexing::Nest", (ins RustValue<"Nest", (ins
          Linalg_Subscripts<loops, reductions>:$reductions,
          !foreach(x, axes, Linalg_Subscripts<loops, "o" # x # ", k" # x>):$windows,
          !foreach(i, !range(!size(operands)), Linalg_Subscripts<loops, !getdagarg<string>(operands, i), axes>):$maps)>:$nest,
          replaceable:$replaceable)>,
        scalar, attributes, traits> {
  defvar names = !foreach(i, !range(!size(operands)), !getdagname(operands, i));
  defvar subscripts = !foreach(i, !range(names), !getdagarg<string>(operands, i));
  defvar ranks = !foreach(s, subscripts, !if(!empty(s), 0, !add(!sub(!size(s), !size(!subst(",", "", s))), 1)));

  // The description, to which the subscripts and an example with these element types are added.
  string meaning = "";
  list<string> exampleElements = !listsplat("f32", !size(names));
  let description = meaning # "\n\nIts loops are `" # loops # "`"
      # !if(!empty(reductions), "", ", of which it reduces over `" # reductions # "`") # ". It accesses "
      # !interleave(!foreach(i, !range(names), "`" # names[i] # "[" # subscripts[i] # "]`"), ", ") # "."
      # Linalg_Example<dialect.name # "." # mnemonic, names, !foreach(i, !range(names),
          !if(!and(!eq(ranks[i], 0), !lt(i, !sub(!size(names), 1))), exampleElements[i],
              "tensor<" # !interleave(!listsplat("?x", ranks[i]), "") # exampleElements[i] # ">"))>.text;
}

#endif
