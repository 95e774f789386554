// What an op's regions take and hand back, and how control goes through them.
#ifndef OPSMITH_REGIONS_TD
#define OPSMITH_REGIONS_TD
include "mlir/Interfaces/CallInterfaces.td"
include "mlir/Interfaces/ControlFlowInterfaces.td"
include "mlir/Interfaces/LoopLikeInterface.td"
include "opsmith/Relations.td"

// Lists of types, in terms of the op's parts. A constraint that allows one type, such as `Index`, is a list of one.

class TypeList<string of> : Constraint<TruePred> { string part = of; }
// The type of each value of an operand or a result, after a transform as in `TypesMatchWith`.
class Like<string part, string transform = "$_self"> : TypeList<part> { string transformer = transform; }
// As `Like`, for the arguments in which a loop carries values that start as this operand.
class Carried<string operand> : Like<operand>;
// One type, as many times as a number such as `LengthOf<"step">` says.
class Repeated<Type type, Quantity times> : TypeList<""> { Type each = type; Quantity count = times; }
// The inputs or the results of the function type that an operand has, or that a `TypeAttr` holds.
class InputsOf<string part> : TypeList<part>;
class ResultsOf<string part> : TypeList<part>;
// Any number of any types. It comes last.
def AnyValues : TypeList<"">;

// Messages in place of the derived ones, as in `Requires`: `{0}` is what was found, and `{1}` what was expected.
class ListMessages<string count, string type> {
  string wrongCount = count;
  string wrongType = type;
  // Whether `wrongType` does without the `'dialect.name' op` at its start.
  bit isPlain = 0;
}

// The op that leaves a region, and the types of its operands. Leave those out where `ControlFlow` says where they go.
class Yields<string op, list<Constraint> types = [AnyValues], string wrongCount = "", string wrongType = "", string wrongOp = "">
    : ListMessages<wrongCount, wrongType> {
  string terminator = op;
  list<Constraint> operands = types;
  string wrongTerminator = wrongOp;
}
def AnyTerminator : Yields<"">;

// A region whose arguments are known: `(ins Like<"start">:$counter, Carried<"inits">:$carried)`.
class Body<dag takes = (ins), Yields yields = AnyTerminator, Region blocks = SizedRegion<1>, string wrongCount = "",
           string wrongType = ""> : Region<blocks.predicate, blocks.summary>, ListMessages<wrongCount, wrongType> {
  dag arguments = takes;
  Yields ending = yields;
}

// A predicate for `Requires`: the region of this name is not empty.
class HasBlock<string name> : Pred {
  string regionName = name;
  string words = "'" # name # "' has a block";
}

// Names the builder that takes a closure for each `Body`, which is otherwise `build_with`.
class BodyBuilder<string name> : MarkerTrait<"BodyBuilder"> { string builder = name; }

// Control flow. A target is named by what receives the values there: some arguments of a region, or some results. Where
// nothing is handed on, it is a region or `Exit`.

defvar Exit = "the exit";

class FlowStep<list<string> to> { list<string> targets = to; }
// Where control may go first, and with which operand. Given a `condition`, it goes to the first of two targets if that
// operand is true, and otherwise to the second.
class Start<list<string> to, string passing = "", string condition = ""> : FlowStep<to> {
  string operand = passing;
  string choice = condition;
}
// Where control may go at the end of a region, with what its terminator hands on.
class After<string from, list<string> to> : FlowStep<to> { string source = from; }

class FlowTrait<list<FlowStep> all> : DeclaredTrait<"ControlFlow"> { list<FlowStep> steps = all; }

// Gives `RegionBranchOpInterface`. Control that goes to a region without a block leaves the op instead.
class ControlFlow<list<FlowStep> steps> : TraitList<[RegionBranchOpInterface, FlowTrait<steps>]>;
// One of the regions runs once, and what it yields becomes the results.
class RunsOneOf<list<string> regions, string results = Exit, string condition = "">
    : ControlFlow<!listconcat([Start<regions, "", condition>], !foreach(from, regions, After<from, [results]>))>;
// The region runs any number of times. `inits` become its arguments `carried`, as does what each turn yields.
class RunsRepeatedly<string from, string inits = "", string carried = from, string results = Exit>
    : ControlFlow<[Start<[carried, results], inits>, After<from, [carried, results]>]>;

class HandsOnTrait<string values, string condition> : DeclaredTrait<"HandsOn"> {
  string operand = values;
  string choice = condition;
}
// A terminator that hands on only one of its operands, or none. Given `continuesIf`, control stays in the parent if that
// operand is true, and otherwise leaves it.
class HandsOn<string values = "", string continuesIf = "">
    : TraitList<[RegionBranchTerminatorOpInterface, HandsOnTrait<values, continuesIf>]>;

class CountingTrait<string vars, list<string> range, string flag> : DeclaredTrait<"CountingLoop"> {
  string counters = vars;
  list<string> bounds = range;
  string unsignedFlag = flag;
}
// Gives `LoopLikeOpInterface`. Each of the arguments `counters` goes from its lower bound, in positive steps, up to but
// not including its upper bound. These are compared as signed numbers unless the op has the attribute `unsignedIf`.
class CountingLoop<string counters, string lower = "", string upper = "", string step = "", string unsignedIf = "">
    : TraitList<[LoopLikeOpInterface, CountingTrait<counters, [lower, upper, step], unsignedIf>]>;

// The symbol that a call names is this op, a function whose type the call's arguments and results match.
class CallsFunction<string op> : DeclaredTrait<"CallsFunction"> {
  string function = op;
  list<Trait> dependentTraits = [CallOpInterface];
}

// The custom form can only write an op of which this holds, and may leave out the types that follow from it. Any other
// is valid, and is printed in the generic form.
class CustomFormAssumes<string descr, Pred pred> : PredOpTrait<descr, pred>;

#endif
