// Every encoding of the builtin dialect, on unregistered ops. The stored files were made from this, so it never changes.
"x.scalars"() {
  flag, yes = true, no = false, narrow = -3 : i5, byte = 200 : ui8, signed = -70000 : si32, least = -9223372036854775808,
  size = 12 : index, empty = 0 : i0, wide = -2 : i130, wide_zero = 0 : i65, wide_small = 7 : ui256,
  floats = [1.5 : bf16, -0.0 : f16, 0x7FC00001 : f32, 2.5e300, 3.0 : f80, -4.0 : f128, 0.5 : tf32, 1.0 : f8E5M2, 1.5 : f4E2M1FN],
  text = "a\00b\FF", typed = "t" : i7, nothing = "", flat = @f, path = @outer::@middle::@"in ner"
} : () -> ()
"x.collections"() {
  nested = [[], [1, [unit]], {}, {b = 1 : i8, a = {c}}],
  arrays = [array<i1: true, false>, array<i8: -1>, array<i16>, array<i32: 1, 2>, array<i64: -5>, array<f32: 0.5>, array<ui24: 9>],
  dense = [dense<[1, 2, 3]> : tensor<3xi16>, dense<2.0> : vector<4x2xf32>, dense<> : tensor<0xi8>, dense<[1, -1]> : tensor<2xi3>,
           dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f16>>, dense<5> : tensor<index>, dense<[1, -1]> : tensor<2xi70>],
  bits = [dense<true> : tensor<9xi1>, dense<false> : tensor<i1>, dense<true> : tensor<1xi1>,
          dense<[true, false, true, true, false, false, false, true, true]> : tensor<9xi1>],
  strings = [dense<"s"> : tensor<3x!x.text>, dense<["s", "t"]> : tensor<2x!x.text>],
  sparse = [sparse<[[0, 1], [2, 0]], [5, 6]> : tensor<3x2xi32>, sparse<> : tensor<4xf32>, sparse<0, 1.0> : tensor<2x2xf64>],
  texts = [affine_map<(d0)[s0] -> (d0 floordiv 2, s0)>, affine_set<(d0) : (d0 - 1 >= 0)>, strided<[?, 1], offset: 4>,
           #x.opaque<[a]>, #x<"quoted"> : i32],
  identities = [distinct[0]<1>, distinct[1]<1>, distinct[0]<1>, distinct[2]<>],
  resources = [dense_resource<weights> : tensor<2xi32>, dense_resource<absent> : tensor<1xi8>, dense_resource<bias> : tensor<3xi8>],
  place = loc("attr.c":1:2)
} : () -> ()
"x.types"() {types = [
  none, index, i1, si9, ui16777215, bf16, f16, f32, f64, f80, f128, f8E4M3FN, complex<i4>, () -> (), (i8, f32) -> (i1, i1),
  tuple<>, tuple<i1, tuple<f32>>, vector<f32>, vector<2x[4]xi8>, tensor<?x0x3xf32>, tensor<2xi8, "packed">, tensor<*xi1>,
  memref<f32>, memref<?x2xf32, 3>, memref<4xi8, strided<[2]>, "far">, memref<2x2xi8, affine_map<(d0, d1) -> (d1, d0)>>,
  memref<*xf32>, memref<*xf32, 1>, !x.opaque<1>
]} : () -> ()
"x.places"() ({
^entry(%known: i8 loc("arg.c":3:4), %unknown: i8 loc(unknown)):
  "x.a"() : () -> () loc(unknown)
  "x.b"() : () -> () loc("far.c":4000000000:300000)
  "x.c"() : () -> () loc("range.c":1:2 to :9)
  "x.d"() : () -> () loc("range.c":1:2 to 5:1)
  "x.e"() : () -> () loc("bare")
  "x.f"() : () -> () loc(callsite("callee"("a.c":1:1) at "b.c":2:2))
  "x.g"() : () -> () loc(fused["a.c":1:1, "b.c":2:2])
  "x.h"() : () -> () loc(fused<{why = "both"}>["a.c":1:1])
  "dotless"() : () -> () loc("line.c":7)
}) : () -> ()
// Values are used before they are defined, from inner regions, and in another order than that of the file.
%pair:2 = "x.graph"(%late, %pair#1) ({
  %inner = "x.use"(%late, %pair#0, %pair#1) : (i8, i1, f32) -> i8
  "x.branch"(%inner)[^third, ^third] : (i8) -> ()
^second:
  "x.use"(%inner, %after) : (i8, i8) -> ()
  "x.branch"()[^third] : () -> ()
^third:
  %after = "x.use"(%late) : (i8) -> i8
  "x.branch"()[^second] : () -> ()
}, {
}, {
^empty:
}) : (i8, f32) -> (i1, f32)
%late = "x.use"(%pair#0) : (i1) -> i8
module @inner attributes {sym_visibility = "private", x.note} {
  %own = "x.make"() : () -> i8
  "x.use"(%own) : (i8) -> ()
}
"x.use"(%late) : (i8) -> ()

{-#
  dialect_resources: {builtin: {weights: "0x080000000100000002000000", bias: "0x01000000010203"}},
  external_resources: {tool: {blob: "0x0400000001020304", on: true, note: "kept"}}
#-}
