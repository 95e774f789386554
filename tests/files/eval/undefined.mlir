// RUN: opsmith-opt %s --run --split-input-file --verify-diagnostics

func.func @inner(%buffer: memref<?xi32>, %i: index) -> i32 {
  // expected-error @+1 {{'memref.load' op has undefined behaviour: the index [4] is out of bounds of the shape [4]}}
  %x = memref.load %buffer[%i] : memref<?xi32>
  return %x : i32
}
func.func @outer(%n: index) {
  %buffer = memref.alloc(%n) : memref<?xi32>
  // expected-note @+1 {{called from here}}
  call @inner(%buffer, %n) : (memref<?xi32>, index) -> i32
  return
}
func.func @main() {
  %n = arith.constant 4 : index
  // expected-note @+1 {{called from here}}
  call @outer(%n) : (index) -> ()
  return
}

// -----

// A copy does not initialise what its source lacks.
func.func @main() {
  %x = arith.constant 1 : i32
  %a = memref.alloc() : memref<2xi32>
  %b = memref.alloc() : memref<2xi32>
  affine.store %x, %a[0] : memref<2xi32>
  memref.copy %a, %b : memref<2xi32> to memref<2xi32>
  affine.load %b[0] : memref<2xi32>
  // expected-error @+1 {{the element [1] is uninitialised}}
  affine.load %b[1] : memref<2xi32>
  return
}

// -----

func.func @main() {
  %x = arith.constant 1 : i32
  %old = memref.alloc() : memref<2xi32>
  affine.store %x, %old[1] : memref<2xi32>
  // expected-note @+1 {{'memref.realloc' freed it}}
  %new = memref.realloc %old : memref<2xi32> to memref<4xi32>
  affine.load %new[1] : memref<4xi32>
  // expected-error @+1 {{the buffer has been freed}}
  memref.dealloc %old : memref<2xi32>
  return
}

// -----

func.func @escape() -> memref<i32> {
  %cell = memref.alloca() : memref<i32>
  // expected-note @+1 {{'func.return' ended the buffer's scope}}
  return %cell : memref<i32>
}
func.func @main() {
  %x = arith.constant 1 : i32
  %cell = call @escape() : () -> memref<i32>
  // expected-error @+1 {{the buffer has been freed}}
  memref.store %x, %cell[] : memref<i32>
  return
}

// -----

func.func @main() {
  %outer = memref.alloca() : memref<i32>
  %inner = memref.alloca_scope -> memref<i32> {
    %cell = memref.alloca() : memref<i32>
    // expected-note @+1 {{ended the buffer's scope}}
    memref.alloca_scope.return %cell : memref<i32>
  }
  %x = arith.constant 1 : i32
  memref.store %x, %outer[] : memref<i32>
  // expected-error @+1 {{the buffer has been freed}}
  memref.store %x, %inner[] : memref<i32>
  return
}

// -----

func.func @main() {
  %cell = memref.alloca() : memref<i32>
  // expected-error @+1 {{the buffer is not on the heap}}
  memref.dealloc %cell : memref<i32>
  return
}

// -----

memref.global constant @fixed : memref<i32> = dense<1>
func.func @main() {
  %cell = memref.get_global @fixed : memref<i32>
  %x = memref.load %cell[] : memref<i32>
  // expected-error @+1 {{the buffer is constant}}
  memref.store %x, %cell[] : memref<i32>
  return
}

// -----

// Making a view that is out of bounds is harmless, and using it is not.
func.func @main() {
  %three = arith.constant 3 : index
  %buffer = memref.alloc() : memref<4x4xindex>
  // expected-note @+1 {{'memref.subview' gave the poison: the view is out of bounds of its source}}
  %view = memref.subview %buffer[0, %three] [1, 2] [1, 1] : memref<4x4xindex> to memref<2xindex, strided<[1], offset: ?>>
  // expected-error @+1 {{it uses poison}}
  affine.store %three, %view[1] : memref<2xindex, strided<[1], offset: ?>>
  return
}

// -----

func.func @main() {
  %x = arith.constant 1 : i32
  %buffer = memref.alloc() : memref<4xi32>
  %view = memref.reinterpret_cast %buffer to offset: [0], sizes: [3], strides: [2] : memref<4xi32> to memref<3xi32, strided<[2]>>
  // expected-error @+1 {{the index [2] is out of bounds of the allocation}}
  affine.store %x, %view[2] : memref<3xi32, strided<[2]>>
  return
}

// -----

func.func @main() {
  %buffer = memref.alloc() : memref<4xi32, strided<[2]>>
  %vague = memref.cast %buffer : memref<4xi32, strided<[2]>> to memref<4xi32, strided<[?]>>
  // expected-error @+1 {{the layout is not that of the result's type}}
  memref.cast %vague : memref<4xi32, strided<[?]>> to memref<4xi32>
  return
}

// -----

func.func @main() {
  %n = arith.constant 3 : index
  %t = tensor.empty(%n) : tensor<?xi32>
  // expected-error @+1 {{the shape [3] is not that of 'tensor<4xi32>'}}
  tensor.cast %t : tensor<?xi32> to tensor<4xi32>
  return
}

// -----

func.func @main() {
  %n = arith.constant 3 : index
  %a = tensor.empty(%n) : tensor<?xi32>
  %b = tensor.empty() : tensor<4xi32>
  // expected-error @+1 {{operand #1 has the shape [4] instead of [3]}}
  linalg.copy ins(%a : tensor<?xi32>) outs(%b : tensor<4xi32>) -> tensor<4xi32>
  return
}

// -----

func.func @main() {
  %a = arith.constant dense<[6, 7]> : tensor<2xi8>
  %b = arith.constant dense<[3, 0]> : tensor<2xi8>
  linalg.map ins(%a, %b : tensor<2xi8>, tensor<2xi8>) outs(%a : tensor<2xi8>) (%x: i8, %y: i8, %out: i8) {
    // expected-error @+1 {{'arith.divui' op has undefined behaviour: it divides by zero}}
    %z = arith.divui %x, %y : i8
    linalg.yield %z : i8
  }
  return
}

// -----

// Poison may be the least value.
func.func @main() {
  %poison = ub.poison : i8
  %two = arith.constant 2 : i8
  %minus_one = arith.constant -1 : i8
  arith.divsi %poison, %two : i8
  // expected-error @+1 {{it divides the least value by -1}}
  arith.divsi %poison, %minus_one : i8
  return
}

// -----

// Poison passes through arithmetic, memory and the arm of a selection that is not chosen.
func.func @main() {
  %most = arith.constant 127 : i8
  %true = arith.constant true
  %cell = memref.alloca() : memref<i8>
  // expected-note @+1 {{'arith.addi' gave the poison: it wraps, though it has `nsw`}}
  %sum = arith.addi %most, %most overflow<nsw> : i8
  %safe = arith.select %true, %most, %sum : i8
  arith.remui %most, %safe : i8
  memref.store %sum, %cell[] : memref<i8>
  %back = memref.load %cell[] : memref<i8>
  %is_equal = arith.cmpi eq, %back, %most : i8
  // expected-error @+1 {{'scf.if' op has undefined behaviour: it uses poison}}
  scf.if %is_equal {
  }
  return
}

// -----

func.func private @printI64(i64)
func.func @main() {
  %c0 = arith.constant 0 : index
  // expected-note @+1 {{'tensor.empty' gave the poison: its elements are uninitialised}}
  %t = tensor.empty() : tensor<2xi64>
  %x = tensor.extract %t[%c0] : tensor<2xi64>
  // expected-error @+1 {{it uses poison}}
  call @printI64(%x) : (i64) -> ()
  return
}

// -----

func.func @main() {
  // expected-note @+1 {{gave the poison}}
  %flag = ub.poison : i32
  // expected-error @+1 {{it uses poison}}
  cf.switch %flag : i32, [default: ^a, 1: ^b]
^a:
  return
^b:
  return
}

// -----

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %step = arith.subi %c1, %c1 : index
  // expected-error @+1 {{its step is 0}}
  scf.for %i = %c0 to %c1 step %step {
  }
  return
}

// -----

func.func @main() {
  %c0 = arith.constant 0 : index
  // expected-error @+1 {{an affine expression computes 7 mod 0}}
  affine.apply affine_map<()[s] -> (7 mod s)>()[%c0]
  return
}

// -----

func.func @main() {
  // expected-error @+1 {{'ub.unreachable' op has undefined behaviour: it was reached}}
  ub.unreachable
}

// -----

func.func @main() {
  %false = arith.constant false
  // expected-error @+1 {{'cf.assert' op failed: the sky has fallen}}
  cf.assert %false, "the sky has fallen"
  return
}
