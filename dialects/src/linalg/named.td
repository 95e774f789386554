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
class Linalg_NamedOpBase<Dialect dialect, string mnemonic, list<string> operands, code indexing, code scalar,
                         dag attributes, list<Trait> traits> : Linalg_InsOutsOp<dialect, mnemonic, attributes, traits> {
  dag builderOperands = (ins !strconcat("[Value; ", !cast<string>(!sub(!size(operands), 1)), "]"):$inputs, "Value":$output);
  string builderResult = "Result<Self, $opsmith::Diagnostic>";
  list<OpBuilder> moreBuilders = [];

  let builders = !listconcat(
      [OpBuilder<"build", builderOperands, "Self::DEFINITION.build(b, &inputs, output, &[])", builderResult>], moreBuilders);
  let definitions = [{
    impl $Self {
      const DEFINITION: &'static Definition = &Definition::new(}] # !sub(!size(operands), 1) # ", " # indexing
          # ", |body| { let [" # !interleave(operands, ", ") # "] = body.arguments(); " # scalar # [{ });
    }
    impl LinalgOp for $Self {
      fn indexing_maps(self, ir: &Ir) -> Vec<AffineMap> { Self::DEFINITION.indexing_maps(ir, *self) }
      fn iterator_types(self, ir: &Ir) -> Vec<IteratorType> { Self::DEFINITION.iterator_types(ir, *self) }
    }
    impl CustomSyntax for $Self {
      fn parse(p: &mut OpParser<'_>, state: &mut OpState) -> ParseResult { Self::DEFINITION.parse(p, state) }
      fn print(self, p: &mut OpPrinter<'_>) { Self::DEFINITION.print(p, self.into()) }
      fn fits_custom_form(self, ir: &Ir) -> bool { Self::DEFINITION.fits_custom_form(ir, self.into()) }
    }
  }];
}

// An op with a parallel loop for each dimension of its output. Each input has that shape too, or is a scalar.
// `scalar` is a Rust expression in which the name of each input, and `out`, is a `linalg::Scalar`.
class Linalg_PointwiseOp<Dialect dialect, string mnemonic, list<string> inputs, code scalar, dag attributes = (ins),
                         list<Trait> traits = []>
    : Linalg_NamedOpBase<dialect, mnemonic, !listconcat(inputs, ["out"]), "Indexing::Pointwise", scalar, attributes, traits> {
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
class Linalg_NamedOp<Dialect dialect, string mnemonic, string loops, string reductions, dag operands, code scalar,
                     dag attributes = (ins), list<Trait> traits = [], code bindings = "", string indexing = "Fixed">
    : Linalg_NamedOpBase<dialect, mnemonic, !foreach(i, !range(!size(operands)), !getdagname(operands, i)),
        "Indexing::" # indexing # "(|space| { let [" # loops # "] = space.loops(); " # bindings # " space.nest(&[" # loops
          # "], &[" # reductions # "], &["
          # !interleave(!foreach(i, !range(!size(operands)), "&[" # !getdagarg<string>(operands, i) # "]"), ", ") # "]) })",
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
