// RUN: opsmith-opt --load %S/relations.td --allow-unregistered-dialect %s --split-input-file --verify-diagnostics

%m = "t.value"() : () -> memref<4xf32>
// expected-error @below {{'rel.peek' op failed to verify that the length of 'indices' equals the rank of 'buffer' (0 vs 1)}}
%0 = rel.peek %m[] : memref<4xf32>

// -----

%m = "t.value"() : () -> memref<f32>
// expected-error @below {{failed to verify that 'value' has the element type of 'buffer' ('i8' vs 'f32')}}
%0 = "rel.peek"(%m) : (memref<f32>) -> i8

// -----

// expected-error @below {{'rel.map' op has {2} inputs for 1 values}}
"rel.map"() <{map = affine_map<(d0)[s0] -> (d0)>}> : () -> ()

// -----

// expected-error-re @below {{{{^}}affine_map<(d0) -> (d0)> has too many results}}
"rel.map"() <{map = affine_map<(d0) -> (d0)>}> : () -> ()

// -----

// expected-error @below {{the length of 'cases' equals the length of 'arms' (1 vs 0)}}
"rel.pick"() <{cases = [1]}> ({}) : () -> ()

// -----

// expected-error @below {{the length of 'cases' equals the length of 'steps' (1 vs 0)}}
"rel.pick"() <{cases = [1]}> ({}, {}) : () -> ()

// -----

// expected-error @below {{'rel.pick' op repeats 7 at 2}}
"rel.pick"() <{cases = [7, 1, 7], steps = array<i64: 1, 1, 1>}> ({}, {}, {}, {}) : () -> ()

// -----

// expected-error @below {{'steps' is an attribute with only entries whose value is positive or dynamic (entry #1 is 0)}}
"rel.pick"() <{cases = [1, 2], steps = array<i64: 1, 0>}> ({}, {}, {}) : () -> ()

// -----

%t = "t.value"() : () -> tensor<2xi8>
// expected-error @below {{has no axis 1 in 'tensor<2xi8>'}}
"rel.reduce"(%t) <{axis = 1, mode = 0 : i32}> : (tensor<2xi8>) -> ()

// -----

%t = "t.value"() : () -> tensor<2xi8>
// expected-error @below {{cannot take the mean of 'i8'}}
"rel.reduce"(%t) <{axis = 0, mode = 1 : i32}> : (tensor<2xi8>) -> ()

// -----

%t = "t.value"() : () -> tensor<2x0xi8>
// expected-error @below {{it is false that the size of dimension -1 of 'input' equals 0 (0 vs 0)}}
"rel.reduce"(%t) <{axis = 0, mode = 0 : i32}> : (tensor<2x0xi8>) -> ()

// -----

%x = "t.value"() : () -> f32
// expected-error @below {{passes 'f32' as 'i8' at 1}}
%0:2 = "rel.pass"(%x, %x) : (f32, f32) -> (f32, i8)

// -----

%x = "t.value"() : () -> f32
// expected-error @below {{passes 'f32' as nothing at 0}}
"rel.pass"(%x) : (f32) -> ()

// -----

// expected-error @below {{the types of 'answers' are results('signature') (nothing vs 'i1')}}
"rel.invoke"() <{signature = () -> i1}> : () -> ()

// -----

// expected-error @below {{number of operands and types do not match: got 0 operands and 1 types}}
rel.invoke() : (i1) -> ()

// -----

// expected-error @below {{'signature' must be type attribute of function type, but got 'i1'}}
rel.invoke() : i1

// -----

%x = "t.value"() : () -> f32
// expected-error @below {{number of operands and types do not match: got 1 operands and 2 types}}
%0 = rel.pack %x : vector<2xf32>

// -----

%x = "t.value"() : () -> f32
// expected-error @below {{the types of 'lanes' are elements('packed') (nothing vs 'f32')}}
%0 = "rel.pack"(%x) : (f32) -> vector<2xf32>

// -----

%x = "t.value"() : () -> f32
// expected-error @below {{operand type 'f32' and result type 'f16' are cast incompatible}}
%0 = "rel.widen"(%x) : (f32) -> f16

// -----

%x = "t.value"() : () -> f32
// expected-error @below {{operand type 'f32' and result type 'vector<1xf64>' are cast incompatible}}
%0 = "rel.widen"(%x) : (f32) -> vector<1xf64>

// -----

// Every other trait comes first, and then each `Requires` in its turn.
%x, %y = "t.values"() : () -> (f32, i32)
// expected-error @below {{requires all operands to have the same type}}
"rel.ordered"(%x, %y) : (f32, i32) -> ()

// -----

%x = "t.value"() : () -> f32
// expected-error @below {{op first}}
"rel.ordered"(%x, %x) : (f32, f32) -> ()

// -----

%x = "t.value"() : () -> f32
// expected-error @below {{op second}}
"rel.ordered"(%x, %x) <{flag}> : (f32, f32) -> ()
