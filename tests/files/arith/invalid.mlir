// RUN: opsmith-opt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect

// expected-error @below {{integer return type must be signless}}
%0 = arith.constant 1 : ui8

// -----

// expected-error @below {{value must be an integer, float, or elements attribute}}
%0 = arith.constant "text" : i8

// -----

// expected-error @below {{not supported unless it's a vector splat}}
%0 = "arith.constant"() <{value = dense<[1, 2]> : vector<[2]xi8>}> : () -> vector<[2]xi8>

// -----

func.func @f(%x: i32) {
  // expected-error @below {{operand type 'i32' and result type 'i32' are cast incompatible}}
  %0 = arith.extsi %x : i32 to i32
  return
}

// -----

func.func @f(%x: i32) {
  // expected-error @below {{operand type 'i32' and result type 'i64' are cast incompatible}}
  %0 = arith.index_cast %x : i32 to i64
  return
}

// -----

func.func @f(%x: tensor<?xf16>) {
  // expected-error @below {{failed to verify that input and output have the same tensor dimensions}}
  %0 = arith.extf %x : tensor<?xf16> to tensor<3xf32>
  return
}

// -----

func.func @f(%x: tensor<?xi8>) {
  // expected-error @below {{inferred type(s) 'tensor<?xi8>' are incompatible with return type(s) of operation 'tensor<3xi8>'}}
  %0 = "arith.subi"(%x, %x) : (tensor<?xi8>, tensor<?xi8>) -> tensor<3xi8>
  return
}

// -----

func.func @f(%x: f32) {
  // expected-error @below {{failed to verify that result type has i1 element type and same shape as operands}}
  %0 = "arith.cmpf"(%x, %x) <{predicate = 1}> : (f32, f32) -> vector<2xi1>
  return
}

// -----

func.func @f(%mask: vector<2xi1>, %v: vector<3xf32>) {
  // expected-error @below {{failed to verify that condition is signless i1 or has matching shape}}
  %0 = arith.select %mask, %v, %v : vector<2xi1>, vector<3xf32>
  return
}

// -----

func.func @f(%mask: vector<[2]xi1>, %v: vector<2xf32>) {
  // expected-error @below {{all non-scalar operands/results must have the same shape and base type}}
  %0 = arith.select %mask, %v, %v : vector<[2]xi1>, vector<2xf32>
  return
}

// -----

func.func @unranked_cast(%a: tensor<*xi8>) {
  // expected-error @below {{failed to verify that input and output have the same tensor dimensions}}
  %0 = arith.extsi %a : tensor<*xi8> to tensor<*xi16>
  return
}
