// RUN: opsmith-opt --foreign --load %S/port.td %s --split-input-file --verify-diagnostics

func.func @f(%a: i8, %f: f32, %s: !store.sack, %t: tensor<2xf32>) {
  // expected-error @below {{operand #0 must be grain}}
  %0 = mill.fill %f, %s : f32 into !store.sack -> i8
  return
}

// -----

func.func @f(%a: i8, %f: f32, %s: !store.sack, %t: tensor<2xf32>) {
  // expected-error @below {{operand #1 must be sack}}
  %0 = mill.fill %a, %a : i8 into i8 -> i8
  return
}

// -----

func.func @f(%a: i8, %f: f32, %s: !store.sack, %t: tensor<2xf32>) {
  // expected-error @below {{result #0 must be flour}}
  %0 = mill.fill %a, %s : i8 into !store.sack -> i16
  return
}

// -----

func.func @f(%a: i8, %f: f32, %s: !store.sack, %t: tensor<2xf32>) {
  // expected-error @below {{'mill.sift' op changes the rank}}
  %0 = mill.sift %t, %a : (tensor<2xf32>, i8) -> tensor<f32>
  return
}

// -----

func.func @f(%a: i8, %f: f32, %s: !store.sack, %t: tensor<2xf32>) {
  // expected-error @below {{has the element type of 'from'}}
  %0 = "mill.take"(%t) : (tensor<2xf32>) -> i8
  return
}

// -----

func.func @f(%a: i8, %f: f32, %s: !store.sack, %t: tensor<2xf32>) {
  // expected-error @below {{expected a tuple type}}
  %0 = mill.pack %a : i8
  return
}

// -----

func.func @f(%a: i8, %f: f32, %s: !store.sack, %t: tensor<2xf32>) {
  // expected-error @below {{1 operands present, but expected 2}}
  %0 = mill.pack %a : tuple<i8, i8>
  return
}

// -----

func.func @f(%a: i8, %f: f32, %s: !store.sack, %t: tensor<2xf32>) {
  // expected-error @below {{expected a complex type, or one with complex elements}}
  %0 = mill.pair %a, %f : i8, f32
  return
}

// -----

func.func @f(%a: i8, %f: f32, %s: !store.sack, %t: tensor<2xf32>) {
  // expected-error @below {{expected a word like w#h#, with a number for each #}}
  mill.set @s holes [], w1 [] ()
  return
}

// -----

func.func @f(%a: i8, %f: f32, %s: !store.sack, %t: tensor<2xf32>) {
  // expected-error @below {{expected a word like w#h#}}
  mill.set @s holes [], w1h2147483648 [] ()
  return
}

// -----

func.func @f(%a: i8, %f: f32, %s: !store.sack, %t: tensor<2xf32>) {
  // expected-error @below {{expected 2 integers, but got 1}}
  mill.set @s holes [], w1h1 [] (gaps = [[1]])
  return
}

// -----

func.func @f(%a: i8, %f: f32, %s: !store.sack, %t: tensor<2xf32>) {
  // expected-error @below {{expected a clause after ','}}
  mill.set @s holes [], w1h1 [] (gaps = [],)
  return
}

// -----

func.func @f(%a: i8, %f: f32, %s: !store.sack, %t: tensor<2xf32>) {
  // expected-error @below {{`gaps` clause can appear at most once}}
  mill.set @s holes [], w1h1 [] (gaps = [], gaps = [])
  return
}

// -----

func.func @f(%a: i8, %f: f32, %s: !store.sack, %t: tensor<2xf32>) {
  // expected-error @below {{expected a dimension with the label 'b'}}
  "mill.stop"() {a = #mill.order<[0]>} : () -> ()
  return
}

// -----

func.func @f(%a: i8, %f: f32, %s: !store.sack, %t: tensor<2xf32>) {
  // expected-error @below {{expected each number once, from 0 up, and 1 comes next}}
  "mill.stop"() {a = #mill.order<[0, b, 0]>} : () -> ()
  return
}

// -----

func.func @f(%a: i8, %f: f32, %s: !store.sack, %t: tensor<2xf32>) {
  // expected-error @below {{expected a binary op of the same dialect with the trait Commutative}}
  mill.grind (%t seed: %a) by mill.sift : tensor<2xf32>, i8
  return
}

// -----

func.func @f(%a: i8, %f: f32, %s: !store.sack, %t: tensor<2xf32>) {
  // expected-error @below {{expected a first operand of a shaped type}}
  mill.grind (%a seed: %a) by mill.mix : i8, i8
  return
}

// -----

func.func @f(%a: i8, %f: f32, %s: !store.sack, %t: tensor<2xf32>) {
  // expected-error @below {{'mill.rest' is read by `custom<Nap>`, which is not linked in}}
  mill.rest
  return
}

// -----

func.func @f(%a: i8, %f: f32, %s: !store.sack, %t: tensor<2xf32>) {
  // expected-error @below {{'mill.stop' is read by its `CustomSyntax`, which is not linked in}}
  mill.stop
  return
}
