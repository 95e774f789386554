// RUN: opsmith-opt %s --allow-unregistered-dialect --split-input-file --verify-diagnostics

// expected-error @below {{use of undeclared SSA value name}}
// expected-error @below {{use of undeclared SSA value name}}
"x.op"(%a, %b) : (i1, i1) -> ()

// -----

"x.op"() ({ %inner = "x.op"() : () -> i1 }) : () -> ()
// expected-error @below {{use of undeclared SSA value name}}
"x.op"(%inner) : (i1) -> ()

// -----

// expected-note @below {{previously defined here}}
%a = "x.op"() : () -> i1
// expected-error @below {{redefinition of SSA value '%a'}}
"x.op"() ({ %a = "x.op"() : () -> i1 }) : () -> ()

// -----

// expected-note @below {{prior use here}}
%a = "x.op"() : () -> i1
// expected-error @below {{use of value '%a' expects different type than prior uses: 'i2' vs 'i1'}}
"x.op"(%a) : (i2) -> ()

// -----

// expected-note @below {{previously used here with type 'i2'}}
"x.op"(%a#1) : (i2) -> ()
// expected-error @below {{definition of SSA value '%a#1' has type 'i1'}}
%a:2 = "x.op"() : () -> (i1, i1)

// -----

%a, %b:2 = "x.op"() : () -> (i1, i1, i1)
// expected-error @below {{reference to invalid result number}}
"x.op"(%a#2) : (i1) -> ()

// -----

// expected-error @below {{invalid SSA value result number}}
"x.op"(%a#99999999999) : (i1) -> ()

// -----

// expected-error @below {{operation defines 1 results but was provided 4000000000 to bind}}
%a:4000000000 = "x.op"() : () -> i1

// -----

// expected-error @below {{expected named operation to have at least 1 result}}
%a:0 = "x.op"() : () -> ()

// -----

// expected-error @below {{cannot name an operation with no results}}
%a = "x.op"() : () -> ()

// -----

// expected-error @below {{expected '=' after SSA name}}
%a "x.op"() : () -> i1

// -----

// expected-error @below {{expected operation name in quotes}}
%a = 7

// -----

// expected-error @below {{empty operation name is invalid}}
""() : () -> ()

// -----

// expected-error @below {{null character not allowed in operation name}}
"x.\00"() : () -> ()

// -----

// expected-error @below {{expected 1 operand type but had 0}}
"x.op"(%a) : () -> ()

// -----

// expected-error @below {{expected function type}}
"x.op"() : i1

// -----

// expected-error @below {{expected list element}}
"x.op"()[] : () -> ()

// -----

// expected-error @below {{reference to an undefined block}}
"x.op"() ({ ^a: "x.op"() ({ "x.jump"()[^a] : () -> () }) : () -> () }) : () -> ()

// -----

// expected-error @below {{redefinition of block '^a'}}
"x.op"() ({ ^a: "x.op"() : () -> () ^a: }) : () -> ()

// -----

// expected-error @below {{expected ':' and type for SSA operand}}
"x.op"() ({ ^a(%x): }) : () -> ()

// -----

// expected-error @below {{operation location alias was never defined}}
"x.op"() : () -> () loc(#never)
