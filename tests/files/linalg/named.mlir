// Every named op, as its description shows it, with the last op of its body and the maps that MLIR 22 gives it.
// RUN: opsmith-opt %s | opsmith-opt --mlir-print-op-generic --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: "linalg.abs"
// CHECK: "math.absf"
func.func @abs(%x: tensor<8x4xf32>, %out: tensor<8x4xf32>) {
  %result = linalg.abs ins(%x : tensor<8x4xf32>)
      outs(%out : tensor<8x4xf32>) -> tensor<8x4xf32>
  return
}

// CHECK-LABEL: "linalg.add"
// CHECK: "arith.addf"
func.func @add(%x: tensor<8x4xf32>, %y: tensor<8x4xf32>, %out: tensor<8x4xf32>) {
  %result = linalg.add ins(%x, %y : tensor<8x4xf32>, tensor<8x4xf32>)
      outs(%out : tensor<8x4xf32>) -> tensor<8x4xf32>
  return
}

// CHECK-LABEL: "linalg.batch_matmul"
// CHECK-SAME: (d0, d1, d3){{.*}}(d0, d3, d2){{.*}}(d0, d1, d2)
// CHECK: "arith.addf"
func.func @batch_matmul(%a: tensor<?x?x?xf32>, %b: tensor<?x?x?xf32>, %out: tensor<?x?x?xf32>) {
  %result = linalg.batch_matmul ins(%a, %b : tensor<?x?x?xf32>, tensor<?x?x?xf32>)
      outs(%out : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.batch_matvec"
// CHECK: "arith.addf"
// CHECK: (d0, d1, d2){{.*}}(d0, d2){{.*}}(d0, d1)
func.func @batch_matvec(%a: tensor<?x?x?xf32>, %b: tensor<?x?xf32>, %out: tensor<?x?xf32>) {
  %result = linalg.batch_matvec ins(%a, %b : tensor<?x?x?xf32>, tensor<?x?xf32>)
      outs(%out : tensor<?x?xf32>) -> tensor<?x?xf32>
  return
}

// CHECK-LABEL: "linalg.batch_mmt4d"
// CHECK: "arith.addf"
// CHECK: (d0, d1, d3, d4, d6){{.*}}(d0, d2, d3, d5, d6){{.*}}(d0, d1, d2, d4, d5)
func.func @batch_mmt4d(%a: tensor<?x?x?x?x?xf32>, %b: tensor<?x?x?x?x?xf32>, %out: tensor<?x?x?x?x?xf32>) {
  %result = linalg.batch_mmt4d ins(%a, %b : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?x?xf32>)
      outs(%out : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.batch_reduce_matmul"
// CHECK-SAME: (d0, d1, d3){{.*}}(d0, d3, d2){{.*}}(d1, d2)
// CHECK: "arith.addf"
func.func @batch_reduce_matmul(%a: tensor<?x?x?xf32>, %b: tensor<?x?x?xf32>, %out: tensor<?x?xf32>) {
  %result = linalg.batch_reduce_matmul ins(%a, %b : tensor<?x?x?xf32>, tensor<?x?x?xf32>)
      outs(%out : tensor<?x?xf32>) -> tensor<?x?xf32>
  return
}

// CHECK-LABEL: "linalg.batch_vecmat"
// CHECK: "arith.addf"
// CHECK: (d0, d2){{.*}}(d0, d2, d1){{.*}}(d0, d1)
func.func @batch_vecmat(%a: tensor<?x?xf32>, %b: tensor<?x?x?xf32>, %out: tensor<?x?xf32>) {
  %result = linalg.batch_vecmat ins(%a, %b : tensor<?x?xf32>, tensor<?x?x?xf32>)
      outs(%out : tensor<?x?xf32>) -> tensor<?x?xf32>
  return
}

// CHECK-LABEL: "linalg.ceil"
// CHECK: "math.ceil"
func.func @ceil(%x: tensor<8x4xf32>, %out: tensor<8x4xf32>) {
  %result = linalg.ceil ins(%x : tensor<8x4xf32>)
      outs(%out : tensor<8x4xf32>) -> tensor<8x4xf32>
  return
}

// CHECK-LABEL: "linalg.conv_1d"
// CHECK: "arith.addf"
// CHECK: (d0 + d1){{.*}}(d1){{.*}}(d0)
func.func @conv_1d(%a: tensor<?xf32>, %b: tensor<?xf32>, %out: tensor<?xf32>) {
  %result = linalg.conv_1d ins(%a, %b : tensor<?xf32>, tensor<?xf32>)
      outs(%out : tensor<?xf32>) -> tensor<?xf32>
  return
}

// CHECK-LABEL: "linalg.conv_1d_ncw_fcw"
// CHECK: "arith.addf"
// CHECK: (d0, d3, d2 * 2 + d4 * 7){{.*}}(d1, d3, d4){{.*}}(d0, d1, d2)
func.func @conv_1d_ncw_fcw(%a: tensor<?x?x?xf32>, %b: tensor<?x?x?xf32>, %out: tensor<?x?x?xf32>) {
  %result = linalg.conv_1d_ncw_fcw {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[7]> : tensor<1xi64>} ins(%a, %b : tensor<?x?x?xf32>, tensor<?x?x?xf32>)
      outs(%out : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.conv_1d_nwc_wcf"
// CHECK: "arith.addf"
// CHECK: (d0, d1 * 2 + d3 * 7, d4){{.*}}(d3, d4, d2){{.*}}(d0, d1, d2)
func.func @conv_1d_nwc_wcf(%a: tensor<?x?x?xf32>, %b: tensor<?x?x?xf32>, %out: tensor<?x?x?xf32>) {
  %result = linalg.conv_1d_nwc_wcf {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[7]> : tensor<1xi64>} ins(%a, %b : tensor<?x?x?xf32>, tensor<?x?x?xf32>)
      outs(%out : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.conv_2d"
// CHECK: "arith.addf"
// CHECK: (d0 + d2, d1 + d3){{.*}}(d2, d3){{.*}}(d0, d1)
func.func @conv_2d(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %out: tensor<?x?xf32>) {
  %result = linalg.conv_2d ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>)
      outs(%out : tensor<?x?xf32>) -> tensor<?x?xf32>
  return
}

// CHECK-LABEL: "linalg.conv_2d_nchw_fchw"
// CHECK: "arith.addf"
// CHECK: (d0, d4, d2 * 2 + d5 * 7, d3 * 3 + d6 * 11){{.*}}(d1, d4, d5, d6){{.*}}(d0, d1, d2, d3)
func.func @conv_2d_nchw_fchw(%a: tensor<?x?x?x?xf32>, %b: tensor<?x?x?x?xf32>, %out: tensor<?x?x?x?xf32>) {
  %result = linalg.conv_2d_nchw_fchw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[7, 11]> : tensor<2xi64>} ins(%a, %b : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>)
      outs(%out : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.conv_2d_nchw_fchw_q"
// CHECK: "arith.addi"
// CHECK: (d0, d4, d2 * 2 + d5 * 7, d3 * 3 + d6 * 11){{.*}}(d1, d4, d5, d6){{.*}}(){{.*}}(){{.*}}(d0, d1, d2, d3)
func.func @conv_2d_nchw_fchw_q(%a: tensor<?x?x?x?xi8>, %b: tensor<?x?x?x?xi8>, %a_zero: i32, %b_zero: i32, %out: tensor<?x?x?x?xi32>) {
  %result = linalg.conv_2d_nchw_fchw_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[7, 11]> : tensor<2xi64>} ins(%a, %b, %a_zero, %b_zero : tensor<?x?x?x?xi8>, tensor<?x?x?x?xi8>, i32, i32)
      outs(%out : tensor<?x?x?x?xi32>) -> tensor<?x?x?x?xi32>
  return
}

// CHECK-LABEL: "linalg.conv_2d_ngchw_fgchw"
// CHECK: "arith.addf"
// CHECK: (d0, d1, d5, d3 * 2 + d6 * 7, d4 * 3 + d7 * 11){{.*}}(d2, d1, d5, d6, d7){{.*}}(d0, d1, d2, d3, d4)
func.func @conv_2d_ngchw_fgchw(%a: tensor<?x?x?x?x?xf32>, %b: tensor<?x?x?x?x?xf32>, %out: tensor<?x?x?x?x?xf32>) {
  %result = linalg.conv_2d_ngchw_fgchw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[7, 11]> : tensor<2xi64>} ins(%a, %b : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?x?xf32>)
      outs(%out : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.conv_2d_ngchw_gfchw"
// CHECK: "arith.addf"
// CHECK: (d0, d1, d5, d3 * 2 + d6 * 7, d4 * 3 + d7 * 11){{.*}}(d1, d2, d5, d6, d7){{.*}}(d0, d1, d2, d3, d4)
func.func @conv_2d_ngchw_gfchw(%a: tensor<?x?x?x?x?xf32>, %b: tensor<?x?x?x?x?xf32>, %out: tensor<?x?x?x?x?xf32>) {
  %result = linalg.conv_2d_ngchw_gfchw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[7, 11]> : tensor<2xi64>} ins(%a, %b : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?x?xf32>)
      outs(%out : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.conv_2d_ngchw_gfchw_q"
// CHECK: "arith.addi"
// CHECK: (d0, d1, d5, d3 * 2 + d6 * 7, d4 * 3 + d7 * 11){{.*}}(d1, d2, d5, d6, d7){{.*}}(){{.*}}(){{.*}}(d0, d1, d2, d3, d4)
func.func @conv_2d_ngchw_gfchw_q(%a: tensor<?x?x?x?x?xi8>, %b: tensor<?x?x?x?x?xi8>, %a_zero: i32, %b_zero: i32, %out: tensor<?x?x?x?x?xi32>) {
  %result = linalg.conv_2d_ngchw_gfchw_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[7, 11]> : tensor<2xi64>} ins(%a, %b, %a_zero, %b_zero : tensor<?x?x?x?x?xi8>, tensor<?x?x?x?x?xi8>, i32, i32)
      outs(%out : tensor<?x?x?x?x?xi32>) -> tensor<?x?x?x?x?xi32>
  return
}

// CHECK-LABEL: "linalg.conv_2d_nhwc_fhwc"
// CHECK: "arith.addf"
// CHECK: (d0, d1 * 2 + d4 * 7, d2 * 3 + d5 * 11, d6){{.*}}(d3, d4, d5, d6){{.*}}(d0, d1, d2, d3)
func.func @conv_2d_nhwc_fhwc(%a: tensor<?x?x?x?xf32>, %b: tensor<?x?x?x?xf32>, %out: tensor<?x?x?x?xf32>) {
  %result = linalg.conv_2d_nhwc_fhwc {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[7, 11]> : tensor<2xi64>} ins(%a, %b : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>)
      outs(%out : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.conv_2d_nhwc_fhwc_q"
// CHECK: "arith.addi"
// CHECK: (d0, d1 * 2 + d4 * 7, d2 * 3 + d5 * 11, d6){{.*}}(d3, d4, d5, d6){{.*}}(){{.*}}(){{.*}}(d0, d1, d2, d3)
func.func @conv_2d_nhwc_fhwc_q(%a: tensor<?x?x?x?xi8>, %b: tensor<?x?x?x?xi8>, %a_zero: i32, %b_zero: i32, %out: tensor<?x?x?x?xi32>) {
  %result = linalg.conv_2d_nhwc_fhwc_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[7, 11]> : tensor<2xi64>} ins(%a, %b, %a_zero, %b_zero : tensor<?x?x?x?xi8>, tensor<?x?x?x?xi8>, i32, i32)
      outs(%out : tensor<?x?x?x?xi32>) -> tensor<?x?x?x?xi32>
  return
}

// CHECK-LABEL: "linalg.conv_2d_nhwc_hwcf"
// CHECK: "arith.addf"
// CHECK: (d0, d1 * 2 + d4 * 7, d2 * 3 + d5 * 11, d6){{.*}}(d4, d5, d6, d3){{.*}}(d0, d1, d2, d3)
func.func @conv_2d_nhwc_hwcf(%a: tensor<?x?x?x?xf32>, %b: tensor<?x?x?x?xf32>, %out: tensor<?x?x?x?xf32>) {
  %result = linalg.conv_2d_nhwc_hwcf {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[7, 11]> : tensor<2xi64>} ins(%a, %b : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>)
      outs(%out : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.conv_2d_nhwc_hwcf_q"
// CHECK: "arith.addi"
// CHECK: (d0, d1 * 2 + d4 * 7, d2 * 3 + d5 * 11, d6){{.*}}(d4, d5, d6, d3){{.*}}(){{.*}}(){{.*}}(d0, d1, d2, d3)
func.func @conv_2d_nhwc_hwcf_q(%a: tensor<?x?x?x?xi8>, %b: tensor<?x?x?x?xi8>, %a_zero: i32, %b_zero: i32, %out: tensor<?x?x?x?xi32>) {
  %result = linalg.conv_2d_nhwc_hwcf_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[7, 11]> : tensor<2xi64>} ins(%a, %b, %a_zero, %b_zero : tensor<?x?x?x?xi8>, tensor<?x?x?x?xi8>, i32, i32)
      outs(%out : tensor<?x?x?x?xi32>) -> tensor<?x?x?x?xi32>
  return
}

// CHECK-LABEL: "linalg.conv_2d_nhwgc_gfhwc"
// CHECK: "arith.addf"
// CHECK: (d0, d1 * 2 + d5 * 7, d2 * 3 + d6 * 11, d3, d7){{.*}}(d3, d4, d5, d6, d7){{.*}}(d0, d1, d2, d3, d4)
func.func @conv_2d_nhwgc_gfhwc(%a: tensor<?x?x?x?x?xf32>, %b: tensor<?x?x?x?x?xf32>, %out: tensor<?x?x?x?x?xf32>) {
  %result = linalg.conv_2d_nhwgc_gfhwc {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[7, 11]> : tensor<2xi64>} ins(%a, %b : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?x?xf32>)
      outs(%out : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.conv_2d_nhwgc_gfhwc_q"
// CHECK: "arith.addi"
// CHECK: (d0, d1 * 2 + d5 * 7, d2 * 3 + d6 * 11, d3, d7){{.*}}(d3, d4, d5, d6, d7){{.*}}(){{.*}}(){{.*}}(d0, d1, d2, d3, d4)
func.func @conv_2d_nhwgc_gfhwc_q(%a: tensor<?x?x?x?x?xi8>, %b: tensor<?x?x?x?x?xi8>, %a_zero: i32, %b_zero: i32, %out: tensor<?x?x?x?x?xi32>) {
  %result = linalg.conv_2d_nhwgc_gfhwc_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[7, 11]> : tensor<2xi64>} ins(%a, %b, %a_zero, %b_zero : tensor<?x?x?x?x?xi8>, tensor<?x?x?x?x?xi8>, i32, i32)
      outs(%out : tensor<?x?x?x?x?xi32>) -> tensor<?x?x?x?x?xi32>
  return
}

// CHECK-LABEL: "linalg.conv_3d"
// CHECK: "arith.addf"
// CHECK: (d0 + d3, d1 + d4, d2 + d5){{.*}}(d3, d4, d5){{.*}}(d0, d1, d2)
func.func @conv_3d(%a: tensor<?x?x?xf32>, %b: tensor<?x?x?xf32>, %out: tensor<?x?x?xf32>) {
  %result = linalg.conv_3d ins(%a, %b : tensor<?x?x?xf32>, tensor<?x?x?xf32>)
      outs(%out : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.conv_3d_ncdhw_fcdhw"
// CHECK: "arith.addf"
// CHECK: (d0, d5, d2 * 2 + d6 * 7, d3 * 3 + d7 * 11, d4 * 5 + d8 * 13){{.*}}(d1, d5, d6, d7, d8){{.*}}(d0, d1, d2, d3, d4)
func.func @conv_3d_ncdhw_fcdhw(%a: tensor<?x?x?x?x?xf32>, %b: tensor<?x?x?x?x?xf32>, %out: tensor<?x?x?x?x?xf32>) {
  %result = linalg.conv_3d_ncdhw_fcdhw {strides = dense<[2, 3, 5]> : tensor<3xi64>, dilations = dense<[7, 11, 13]> : tensor<3xi64>} ins(%a, %b : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?x?xf32>)
      outs(%out : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.conv_3d_ndhwc_dhwcf"
// CHECK: "arith.addf"
// CHECK: (d0, d1 * 2 + d5 * 7, d2 * 3 + d6 * 11, d3 * 5 + d7 * 13, d8){{.*}}(d5, d6, d7, d8, d4){{.*}}(d0, d1, d2, d3, d4)
func.func @conv_3d_ndhwc_dhwcf(%a: tensor<?x?x?x?x?xf32>, %b: tensor<?x?x?x?x?xf32>, %out: tensor<?x?x?x?x?xf32>) {
  %result = linalg.conv_3d_ndhwc_dhwcf {strides = dense<[2, 3, 5]> : tensor<3xi64>, dilations = dense<[7, 11, 13]> : tensor<3xi64>} ins(%a, %b : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?x?xf32>)
      outs(%out : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.conv_3d_ndhwc_dhwcf_q"
// CHECK: "arith.addi"
// CHECK: (d0, d1 * 2 + d5 * 7, d2 * 3 + d6 * 11, d3 * 5 + d7 * 13, d8){{.*}}(d5, d6, d7, d8, d4){{.*}}(){{.*}}(){{.*}}(d0, d1, d2, d3, d4)
func.func @conv_3d_ndhwc_dhwcf_q(%a: tensor<?x?x?x?x?xi8>, %b: tensor<?x?x?x?x?xi8>, %a_zero: i32, %b_zero: i32, %out: tensor<?x?x?x?x?xi32>) {
  %result = linalg.conv_3d_ndhwc_dhwcf_q {strides = dense<[2, 3, 5]> : tensor<3xi64>, dilations = dense<[7, 11, 13]> : tensor<3xi64>} ins(%a, %b, %a_zero, %b_zero : tensor<?x?x?x?x?xi8>, tensor<?x?x?x?x?xi8>, i32, i32)
      outs(%out : tensor<?x?x?x?x?xi32>) -> tensor<?x?x?x?x?xi32>
  return
}

// CHECK-LABEL: "linalg.copy"
// CHECK: "arith.extsi"
func.func @copy(%x: tensor<8xi8>, %out: tensor<8xi32>) {
  %result = linalg.copy ins(%x : tensor<8xi8>)
      outs(%out : tensor<8xi32>) -> tensor<8xi32>
  return
}

// CHECK-LABEL: "linalg.depthwise_conv_1d_ncw_cw"
// CHECK: "arith.addf"
// CHECK: (d0, d2, d1 * 2 + d3 * 7){{.*}}(d2, d3){{.*}}(d0, d2, d1)
func.func @depthwise_conv_1d_ncw_cw(%a: tensor<?x?x?xf32>, %b: tensor<?x?xf32>, %out: tensor<?x?x?xf32>) {
  %result = linalg.depthwise_conv_1d_ncw_cw {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[7]> : tensor<1xi64>} ins(%a, %b : tensor<?x?x?xf32>, tensor<?x?xf32>)
      outs(%out : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.depthwise_conv_1d_nwc_wc"
// CHECK: "arith.addf"
// CHECK: (d0, d1 * 2 + d3 * 7, d2){{.*}}(d3, d2){{.*}}(d0, d1, d2)
func.func @depthwise_conv_1d_nwc_wc(%a: tensor<?x?x?xf32>, %b: tensor<?x?xf32>, %out: tensor<?x?x?xf32>) {
  %result = linalg.depthwise_conv_1d_nwc_wc {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[7]> : tensor<1xi64>} ins(%a, %b : tensor<?x?x?xf32>, tensor<?x?xf32>)
      outs(%out : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.depthwise_conv_1d_nwc_wcm"
// CHECK: "arith.addf"
// CHECK: (d0, d1 * 2 + d4 * 7, d2){{.*}}(d4, d2, d3){{.*}}(d0, d1, d2, d3)
func.func @depthwise_conv_1d_nwc_wcm(%a: tensor<?x?x?xf32>, %b: tensor<?x?x?xf32>, %out: tensor<?x?x?x?xf32>) {
  %result = linalg.depthwise_conv_1d_nwc_wcm {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[7]> : tensor<1xi64>} ins(%a, %b : tensor<?x?x?xf32>, tensor<?x?x?xf32>)
      outs(%out : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.depthwise_conv_2d_nchw_chw"
// CHECK: "arith.addf"
// CHECK: (d0, d3, d1 * 2 + d4 * 7, d2 * 3 + d5 * 11){{.*}}(d3, d4, d5){{.*}}(d0, d3, d1, d2)
func.func @depthwise_conv_2d_nchw_chw(%a: tensor<?x?x?x?xf32>, %b: tensor<?x?x?xf32>, %out: tensor<?x?x?x?xf32>) {
  %result = linalg.depthwise_conv_2d_nchw_chw {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[7, 11]> : tensor<2xi64>} ins(%a, %b : tensor<?x?x?x?xf32>, tensor<?x?x?xf32>)
      outs(%out : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.depthwise_conv_2d_nhwc_hwc"
// CHECK: "arith.addf"
// CHECK: (d0, d1 * 2 + d4 * 7, d2 * 3 + d5 * 11, d3){{.*}}(d4, d5, d3){{.*}}(d0, d1, d2, d3)
func.func @depthwise_conv_2d_nhwc_hwc(%a: tensor<?x?x?x?xf32>, %b: tensor<?x?x?xf32>, %out: tensor<?x?x?x?xf32>) {
  %result = linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[7, 11]> : tensor<2xi64>} ins(%a, %b : tensor<?x?x?x?xf32>, tensor<?x?x?xf32>)
      outs(%out : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.depthwise_conv_2d_nhwc_hwc_q"
// CHECK: "arith.addi"
// CHECK: (d0, d1 * 2 + d4 * 7, d2 * 3 + d5 * 11, d3){{.*}}(d4, d5, d3){{.*}}(){{.*}}(){{.*}}(d0, d1, d2, d3)
func.func @depthwise_conv_2d_nhwc_hwc_q(%a: tensor<?x?x?x?xi8>, %b: tensor<?x?x?xi8>, %a_zero: i32, %b_zero: i32, %out: tensor<?x?x?x?xi32>) {
  %result = linalg.depthwise_conv_2d_nhwc_hwc_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[7, 11]> : tensor<2xi64>} ins(%a, %b, %a_zero, %b_zero : tensor<?x?x?x?xi8>, tensor<?x?x?xi8>, i32, i32)
      outs(%out : tensor<?x?x?x?xi32>) -> tensor<?x?x?x?xi32>
  return
}

// CHECK-LABEL: "linalg.depthwise_conv_2d_nhwc_hwcm"
// CHECK: "arith.addf"
// CHECK: (d0, d1 * 2 + d5 * 7, d2 * 3 + d6 * 11, d3){{.*}}(d5, d6, d3, d4){{.*}}(d0, d1, d2, d3, d4)
func.func @depthwise_conv_2d_nhwc_hwcm(%a: tensor<?x?x?x?xf32>, %b: tensor<?x?x?x?xf32>, %out: tensor<?x?x?x?x?xf32>) {
  %result = linalg.depthwise_conv_2d_nhwc_hwcm {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[7, 11]> : tensor<2xi64>} ins(%a, %b : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>)
      outs(%out : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.depthwise_conv_2d_nhwc_hwcm_q"
// CHECK: "arith.addi"
// CHECK: (d0, d1 * 2 + d5 * 7, d2 * 3 + d6 * 11, d3){{.*}}(d5, d6, d3, d4){{.*}}(){{.*}}(){{.*}}(d0, d1, d2, d3, d4)
func.func @depthwise_conv_2d_nhwc_hwcm_q(%a: tensor<?x?x?x?xi8>, %b: tensor<?x?x?x?xi8>, %a_zero: i32, %b_zero: i32, %out: tensor<?x?x?x?x?xi32>) {
  %result = linalg.depthwise_conv_2d_nhwc_hwcm_q {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[7, 11]> : tensor<2xi64>} ins(%a, %b, %a_zero, %b_zero : tensor<?x?x?x?xi8>, tensor<?x?x?x?xi8>, i32, i32)
      outs(%out : tensor<?x?x?x?x?xi32>) -> tensor<?x?x?x?x?xi32>
  return
}

// CHECK-LABEL: "linalg.depthwise_conv_3d_ncdhw_cdhw"
// CHECK: "arith.addf"
// CHECK: (d0, d7, d1 * 2 + d4 * 7, d2 * 3 + d5 * 11, d3 * 5 + d6 * 13){{.*}}(d7, d4, d5, d6){{.*}}(d0, d7, d1, d2, d3)
func.func @depthwise_conv_3d_ncdhw_cdhw(%a: tensor<?x?x?x?x?xf32>, %b: tensor<?x?x?x?xf32>, %out: tensor<?x?x?x?x?xf32>) {
  %result = linalg.depthwise_conv_3d_ncdhw_cdhw {strides = dense<[2, 3, 5]> : tensor<3xi64>, dilations = dense<[7, 11, 13]> : tensor<3xi64>} ins(%a, %b : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?xf32>)
      outs(%out : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.depthwise_conv_3d_ndhwc_dhwc"
// CHECK: "arith.addf"
// CHECK: (d0, d1 * 2 + d4 * 7, d2 * 3 + d5 * 11, d3 * 5 + d6 * 13, d7){{.*}}(d4, d5, d6, d7){{.*}}(d0, d1, d2, d3, d7)
func.func @depthwise_conv_3d_ndhwc_dhwc(%a: tensor<?x?x?x?x?xf32>, %b: tensor<?x?x?x?xf32>, %out: tensor<?x?x?x?x?xf32>) {
  %result = linalg.depthwise_conv_3d_ndhwc_dhwc {strides = dense<[2, 3, 5]> : tensor<3xi64>, dilations = dense<[7, 11, 13]> : tensor<3xi64>} ins(%a, %b : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?xf32>)
      outs(%out : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.depthwise_conv_3d_ndhwc_dhwcm"
// CHECK: "arith.addf"
// CHECK: (d0, d1 * 2 + d5 * 7, d2 * 3 + d6 * 11, d3 * 5 + d7 * 13, d8){{.*}}(d5, d6, d7, d8, d4){{.*}}(d0, d1, d2, d3, d8, d4)
func.func @depthwise_conv_3d_ndhwc_dhwcm(%a: tensor<?x?x?x?x?xf32>, %b: tensor<?x?x?x?x?xf32>, %out: tensor<?x?x?x?x?x?xf32>) {
  %result = linalg.depthwise_conv_3d_ndhwc_dhwcm {strides = dense<[2, 3, 5]> : tensor<3xi64>, dilations = dense<[7, 11, 13]> : tensor<3xi64>} ins(%a, %b : tensor<?x?x?x?x?xf32>, tensor<?x?x?x?x?xf32>)
      outs(%out : tensor<?x?x?x?x?x?xf32>) -> tensor<?x?x?x?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.div"
// CHECK: "arith.divf"
func.func @div(%x: tensor<8x4xf32>, %y: tensor<8x4xf32>, %out: tensor<8x4xf32>) {
  %result = linalg.div ins(%x, %y : tensor<8x4xf32>, tensor<8x4xf32>)
      outs(%out : tensor<8x4xf32>) -> tensor<8x4xf32>
  return
}

// CHECK-LABEL: "linalg.div_unsigned"
// CHECK: "arith.divui"
func.func @div_unsigned(%x: tensor<8xi32>, %y: tensor<8xi32>, %out: tensor<8xi32>) {
  %result = linalg.div_unsigned ins(%x, %y : tensor<8xi32>, tensor<8xi32>)
      outs(%out : tensor<8xi32>) -> tensor<8xi32>
  return
}

// CHECK-LABEL: "linalg.dot"
// CHECK: "arith.addf"
// CHECK: (d0){{.*}}(d0){{.*}}()
func.func @dot(%a: tensor<?xf32>, %b: tensor<?xf32>, %out: tensor<f32>) {
  %result = linalg.dot ins(%a, %b : tensor<?xf32>, tensor<?xf32>)
      outs(%out : tensor<f32>) -> tensor<f32>
  return
}

// CHECK-LABEL: "linalg.erf"
// CHECK: "math.erf"
func.func @erf(%x: tensor<8x4xf32>, %out: tensor<8x4xf32>) {
  %result = linalg.erf ins(%x : tensor<8x4xf32>)
      outs(%out : tensor<8x4xf32>) -> tensor<8x4xf32>
  return
}

// CHECK-LABEL: "linalg.exp"
// CHECK: "math.exp"
func.func @exp(%x: tensor<8x4xf32>, %out: tensor<8x4xf32>) {
  %result = linalg.exp ins(%x : tensor<8x4xf32>)
      outs(%out : tensor<8x4xf32>) -> tensor<8x4xf32>
  return
}

// CHECK-LABEL: "linalg.fill"
func.func @fill(%value: f32, %out: tensor<8x4xf32>) {
  %result = linalg.fill ins(%value : f32)
      outs(%out : tensor<8x4xf32>) -> tensor<8x4xf32>
  return
}

// CHECK-LABEL: "linalg.fill_rng_2d"
// CHECK: "arith.truncf"
// CHECK: (){{.*}}(){{.*}}(){{.*}}(d0, d1)
func.func @fill_rng_2d(%min: f64, %max: f64, %seed: i32, %out: tensor<?x?xf32>) {
  %result = linalg.fill_rng_2d ins(%min, %max, %seed : f64, f64, i32)
      outs(%out : tensor<?x?xf32>) -> tensor<?x?xf32>
  return
}

// CHECK-LABEL: "linalg.floor"
// CHECK: "math.floor"
func.func @floor(%x: tensor<8x4xf32>, %out: tensor<8x4xf32>) {
  %result = linalg.floor ins(%x : tensor<8x4xf32>)
      outs(%out : tensor<8x4xf32>) -> tensor<8x4xf32>
  return
}

// CHECK-LABEL: "linalg.log"
// CHECK: "math.log"
func.func @log(%x: tensor<8x4xf32>, %out: tensor<8x4xf32>) {
  %result = linalg.log ins(%x : tensor<8x4xf32>)
      outs(%out : tensor<8x4xf32>) -> tensor<8x4xf32>
  return
}

// CHECK-LABEL: "linalg.matmul"
// CHECK-SAME: (d0, d2){{.*}}(d2, d1){{.*}}(d0, d1)
// CHECK: "arith.addf"
func.func @matmul(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %out: tensor<?x?xf32>) {
  %result = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>)
      outs(%out : tensor<?x?xf32>) -> tensor<?x?xf32>
  return
}

// CHECK-LABEL: "linalg.matvec"
// CHECK: "arith.addf"
// CHECK: (d0, d1){{.*}}(d1){{.*}}(d0)
func.func @matvec(%a: tensor<?x?xf32>, %b: tensor<?xf32>, %out: tensor<?xf32>) {
  %result = linalg.matvec ins(%a, %b : tensor<?x?xf32>, tensor<?xf32>)
      outs(%out : tensor<?xf32>) -> tensor<?xf32>
  return
}

// CHECK-LABEL: "linalg.max"
// CHECK: "arith.maximumf"
func.func @max(%x: tensor<8x4xf32>, %y: tensor<8x4xf32>, %out: tensor<8x4xf32>) {
  %result = linalg.max ins(%x, %y : tensor<8x4xf32>, tensor<8x4xf32>)
      outs(%out : tensor<8x4xf32>) -> tensor<8x4xf32>
  return
}

// CHECK-LABEL: "linalg.min"
// CHECK: "arith.minimumf"
func.func @min(%x: tensor<8x4xf32>, %y: tensor<8x4xf32>, %out: tensor<8x4xf32>) {
  %result = linalg.min ins(%x, %y : tensor<8x4xf32>, tensor<8x4xf32>)
      outs(%out : tensor<8x4xf32>) -> tensor<8x4xf32>
  return
}

// CHECK-LABEL: "linalg.mmt4d"
// CHECK: "arith.addf"
// CHECK: (d0, d2, d3, d5){{.*}}(d1, d2, d4, d5){{.*}}(d0, d1, d3, d4)
func.func @mmt4d(%a: tensor<?x?x?x?xf32>, %b: tensor<?x?x?x?xf32>, %out: tensor<?x?x?x?xf32>) {
  %result = linalg.mmt4d ins(%a, %b : tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>)
      outs(%out : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.mul"
// CHECK: "arith.mulf"
func.func @mul(%x: tensor<8x4xf32>, %y: tensor<8x4xf32>, %out: tensor<8x4xf32>) {
  %result = linalg.mul ins(%x, %y : tensor<8x4xf32>, tensor<8x4xf32>)
      outs(%out : tensor<8x4xf32>) -> tensor<8x4xf32>
  return
}

// CHECK-LABEL: "linalg.negf"
// CHECK: "arith.negf"
func.func @negf(%x: tensor<8x4xf32>, %out: tensor<8x4xf32>) {
  %result = linalg.negf ins(%x : tensor<8x4xf32>)
      outs(%out : tensor<8x4xf32>) -> tensor<8x4xf32>
  return
}

// CHECK-LABEL: "linalg.pooling_nchw_max"
// CHECK: "arith.maximumf"
// CHECK: (d0, d1, d2 * 2 + d4 * 7, d3 * 3 + d5 * 11){{.*}}(d4, d5){{.*}}(d0, d1, d2, d3)
func.func @pooling_nchw_max(%x: tensor<?x?x?x?xf32>, %window: tensor<?x?xf32>, %out: tensor<?x?x?x?xf32>) {
  %result = linalg.pooling_nchw_max {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[7, 11]> : tensor<2xi64>} ins(%x, %window : tensor<?x?x?x?xf32>, tensor<?x?xf32>)
      outs(%out : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.pooling_nchw_sum"
// CHECK: "arith.addf"
// CHECK: (d0, d1, d2 * 2 + d4 * 7, d3 * 3 + d5 * 11){{.*}}(d4, d5){{.*}}(d0, d1, d2, d3)
func.func @pooling_nchw_sum(%x: tensor<?x?x?x?xf32>, %window: tensor<?x?xf32>, %out: tensor<?x?x?x?xf32>) {
  %result = linalg.pooling_nchw_sum {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[7, 11]> : tensor<2xi64>} ins(%x, %window : tensor<?x?x?x?xf32>, tensor<?x?xf32>)
      outs(%out : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.pooling_ncw_max"
// CHECK: "arith.maximumf"
// CHECK: (d0, d1, d2 * 2 + d3 * 7){{.*}}(d3){{.*}}(d0, d1, d2)
func.func @pooling_ncw_max(%x: tensor<?x?x?xf32>, %window: tensor<?xf32>, %out: tensor<?x?x?xf32>) {
  %result = linalg.pooling_ncw_max {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[7]> : tensor<1xi64>} ins(%x, %window : tensor<?x?x?xf32>, tensor<?xf32>)
      outs(%out : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.pooling_ncw_sum"
// CHECK: "arith.addf"
// CHECK: (d0, d1, d2 * 2 + d3 * 7){{.*}}(d3){{.*}}(d0, d1, d2)
func.func @pooling_ncw_sum(%x: tensor<?x?x?xf32>, %window: tensor<?xf32>, %out: tensor<?x?x?xf32>) {
  %result = linalg.pooling_ncw_sum {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[7]> : tensor<1xi64>} ins(%x, %window : tensor<?x?x?xf32>, tensor<?xf32>)
      outs(%out : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.pooling_ndhwc_max"
// CHECK: "arith.maximumf"
// CHECK: (d0, d1 * 2 + d5 * 7, d2 * 3 + d6 * 11, d3 * 5 + d7 * 13, d4){{.*}}(d5, d6, d7){{.*}}(d0, d1, d2, d3, d4)
func.func @pooling_ndhwc_max(%x: tensor<?x?x?x?x?xf32>, %window: tensor<?x?x?xf32>, %out: tensor<?x?x?x?x?xf32>) {
  %result = linalg.pooling_ndhwc_max {strides = dense<[2, 3, 5]> : tensor<3xi64>, dilations = dense<[7, 11, 13]> : tensor<3xi64>} ins(%x, %window : tensor<?x?x?x?x?xf32>, tensor<?x?x?xf32>)
      outs(%out : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.pooling_ndhwc_min"
// CHECK: "arith.minimumf"
// CHECK: (d0, d1 * 2 + d5 * 7, d2 * 3 + d6 * 11, d3 * 5 + d7 * 13, d4){{.*}}(d5, d6, d7){{.*}}(d0, d1, d2, d3, d4)
func.func @pooling_ndhwc_min(%x: tensor<?x?x?x?x?xf32>, %window: tensor<?x?x?xf32>, %out: tensor<?x?x?x?x?xf32>) {
  %result = linalg.pooling_ndhwc_min {strides = dense<[2, 3, 5]> : tensor<3xi64>, dilations = dense<[7, 11, 13]> : tensor<3xi64>} ins(%x, %window : tensor<?x?x?x?x?xf32>, tensor<?x?x?xf32>)
      outs(%out : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.pooling_ndhwc_sum"
// CHECK: "arith.addf"
// CHECK: (d0, d1 * 2 + d5 * 7, d2 * 3 + d6 * 11, d3 * 5 + d7 * 13, d4){{.*}}(d5, d6, d7){{.*}}(d0, d1, d2, d3, d4)
func.func @pooling_ndhwc_sum(%x: tensor<?x?x?x?x?xf32>, %window: tensor<?x?x?xf32>, %out: tensor<?x?x?x?x?xf32>) {
  %result = linalg.pooling_ndhwc_sum {strides = dense<[2, 3, 5]> : tensor<3xi64>, dilations = dense<[7, 11, 13]> : tensor<3xi64>} ins(%x, %window : tensor<?x?x?x?x?xf32>, tensor<?x?x?xf32>)
      outs(%out : tensor<?x?x?x?x?xf32>) -> tensor<?x?x?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.pooling_nhwc_max"
// CHECK: "arith.maximumf"
// CHECK: (d0, d1 * 2 + d4 * 7, d2 * 3 + d5 * 11, d3){{.*}}(d4, d5){{.*}}(d0, d1, d2, d3)
func.func @pooling_nhwc_max(%x: tensor<?x?x?x?xf32>, %window: tensor<?x?xf32>, %out: tensor<?x?x?x?xf32>) {
  %result = linalg.pooling_nhwc_max {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[7, 11]> : tensor<2xi64>} ins(%x, %window : tensor<?x?x?x?xf32>, tensor<?x?xf32>)
      outs(%out : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.pooling_nhwc_max_unsigned"
// CHECK: "arith.maxui"
// CHECK: (d0, d1 * 2 + d4 * 7, d2 * 3 + d5 * 11, d3){{.*}}(d4, d5){{.*}}(d0, d1, d2, d3)
func.func @pooling_nhwc_max_unsigned(%x: tensor<?x?x?x?xi32>, %window: tensor<?x?xi32>, %out: tensor<?x?x?x?xi32>) {
  %result = linalg.pooling_nhwc_max_unsigned {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[7, 11]> : tensor<2xi64>} ins(%x, %window : tensor<?x?x?x?xi32>, tensor<?x?xi32>)
      outs(%out : tensor<?x?x?x?xi32>) -> tensor<?x?x?x?xi32>
  return
}

// CHECK-LABEL: "linalg.pooling_nhwc_min"
// CHECK: "arith.minimumf"
// CHECK: (d0, d1 * 2 + d4 * 7, d2 * 3 + d5 * 11, d3){{.*}}(d4, d5){{.*}}(d0, d1, d2, d3)
func.func @pooling_nhwc_min(%x: tensor<?x?x?x?xf32>, %window: tensor<?x?xf32>, %out: tensor<?x?x?x?xf32>) {
  %result = linalg.pooling_nhwc_min {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[7, 11]> : tensor<2xi64>} ins(%x, %window : tensor<?x?x?x?xf32>, tensor<?x?xf32>)
      outs(%out : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.pooling_nhwc_min_unsigned"
// CHECK: "arith.minui"
// CHECK: (d0, d1 * 2 + d4 * 7, d2 * 3 + d5 * 11, d3){{.*}}(d4, d5){{.*}}(d0, d1, d2, d3)
func.func @pooling_nhwc_min_unsigned(%x: tensor<?x?x?x?xi32>, %window: tensor<?x?xi32>, %out: tensor<?x?x?x?xi32>) {
  %result = linalg.pooling_nhwc_min_unsigned {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[7, 11]> : tensor<2xi64>} ins(%x, %window : tensor<?x?x?x?xi32>, tensor<?x?xi32>)
      outs(%out : tensor<?x?x?x?xi32>) -> tensor<?x?x?x?xi32>
  return
}

// CHECK-LABEL: "linalg.pooling_nhwc_sum"
// CHECK: "arith.addf"
// CHECK: (d0, d1 * 2 + d4 * 7, d2 * 3 + d5 * 11, d3){{.*}}(d4, d5){{.*}}(d0, d1, d2, d3)
func.func @pooling_nhwc_sum(%x: tensor<?x?x?x?xf32>, %window: tensor<?x?xf32>, %out: tensor<?x?x?x?xf32>) {
  %result = linalg.pooling_nhwc_sum {strides = dense<[2, 3]> : tensor<2xi64>, dilations = dense<[7, 11]> : tensor<2xi64>} ins(%x, %window : tensor<?x?x?x?xf32>, tensor<?x?xf32>)
      outs(%out : tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.pooling_nwc_max"
// CHECK: "arith.maximumf"
// CHECK: (d0, d1 * 2 + d3 * 7, d2){{.*}}(d3){{.*}}(d0, d1, d2)
func.func @pooling_nwc_max(%x: tensor<?x?x?xf32>, %window: tensor<?xf32>, %out: tensor<?x?x?xf32>) {
  %result = linalg.pooling_nwc_max {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[7]> : tensor<1xi64>} ins(%x, %window : tensor<?x?x?xf32>, tensor<?xf32>)
      outs(%out : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.pooling_nwc_max_unsigned"
// CHECK: "arith.maxui"
// CHECK: (d0, d1 * 2 + d3 * 7, d2){{.*}}(d3){{.*}}(d0, d1, d2)
func.func @pooling_nwc_max_unsigned(%x: tensor<?x?x?xi32>, %window: tensor<?xi32>, %out: tensor<?x?x?xi32>) {
  %result = linalg.pooling_nwc_max_unsigned {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[7]> : tensor<1xi64>} ins(%x, %window : tensor<?x?x?xi32>, tensor<?xi32>)
      outs(%out : tensor<?x?x?xi32>) -> tensor<?x?x?xi32>
  return
}

// CHECK-LABEL: "linalg.pooling_nwc_min"
// CHECK: "arith.minimumf"
// CHECK: (d0, d1 * 2 + d3 * 7, d2){{.*}}(d3){{.*}}(d0, d1, d2)
func.func @pooling_nwc_min(%x: tensor<?x?x?xf32>, %window: tensor<?xf32>, %out: tensor<?x?x?xf32>) {
  %result = linalg.pooling_nwc_min {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[7]> : tensor<1xi64>} ins(%x, %window : tensor<?x?x?xf32>, tensor<?xf32>)
      outs(%out : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.pooling_nwc_min_unsigned"
// CHECK: "arith.minui"
// CHECK: (d0, d1 * 2 + d3 * 7, d2){{.*}}(d3){{.*}}(d0, d1, d2)
func.func @pooling_nwc_min_unsigned(%x: tensor<?x?x?xi32>, %window: tensor<?xi32>, %out: tensor<?x?x?xi32>) {
  %result = linalg.pooling_nwc_min_unsigned {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[7]> : tensor<1xi64>} ins(%x, %window : tensor<?x?x?xi32>, tensor<?xi32>)
      outs(%out : tensor<?x?x?xi32>) -> tensor<?x?x?xi32>
  return
}

// CHECK-LABEL: "linalg.pooling_nwc_sum"
// CHECK: "arith.addf"
// CHECK: (d0, d1 * 2 + d3 * 7, d2){{.*}}(d3){{.*}}(d0, d1, d2)
func.func @pooling_nwc_sum(%x: tensor<?x?x?xf32>, %window: tensor<?xf32>, %out: tensor<?x?x?xf32>) {
  %result = linalg.pooling_nwc_sum {strides = dense<[2]> : tensor<1xi64>, dilations = dense<[7]> : tensor<1xi64>} ins(%x, %window : tensor<?x?x?xf32>, tensor<?xf32>)
      outs(%out : tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return
}

// CHECK-LABEL: "linalg.powf"
// CHECK: "math.powf"
func.func @powf(%x: tensor<8x4xf32>, %y: tensor<8x4xf32>, %out: tensor<8x4xf32>) {
  %result = linalg.powf ins(%x, %y : tensor<8x4xf32>, tensor<8x4xf32>)
      outs(%out : tensor<8x4xf32>) -> tensor<8x4xf32>
  return
}

// CHECK-LABEL: "linalg.quantized_batch_matmul"
// CHECK: "arith.addi"
// CHECK: (d0, d1, d3){{.*}}(d0, d3, d2){{.*}}(){{.*}}(){{.*}}(d0, d1, d2)
func.func @quantized_batch_matmul(%a: tensor<?x?x?xi8>, %b: tensor<?x?x?xi8>, %a_zero: i32, %b_zero: i32, %out: tensor<?x?x?xi32>) {
  %result = linalg.quantized_batch_matmul ins(%a, %b, %a_zero, %b_zero : tensor<?x?x?xi8>, tensor<?x?x?xi8>, i32, i32)
      outs(%out : tensor<?x?x?xi32>) -> tensor<?x?x?xi32>
  return
}

// CHECK-LABEL: "linalg.quantized_matmul"
// CHECK: "arith.addi"
// CHECK: (d0, d2){{.*}}(d2, d1){{.*}}(){{.*}}(){{.*}}(d0, d1)
func.func @quantized_matmul(%a: tensor<?x?xi8>, %b: tensor<?x?xi8>, %a_zero: i32, %b_zero: i32, %out: tensor<?x?xi32>) {
  %result = linalg.quantized_matmul ins(%a, %b, %a_zero, %b_zero : tensor<?x?xi8>, tensor<?x?xi8>, i32, i32)
      outs(%out : tensor<?x?xi32>) -> tensor<?x?xi32>
  return
}

// CHECK-LABEL: "linalg.reciprocal"
// CHECK: "arith.divf"
func.func @reciprocal(%x: tensor<8x4xf32>, %out: tensor<8x4xf32>) {
  %result = linalg.reciprocal ins(%x : tensor<8x4xf32>)
      outs(%out : tensor<8x4xf32>) -> tensor<8x4xf32>
  return
}

// CHECK-LABEL: "linalg.round"
// CHECK: "math.round"
func.func @round(%x: tensor<8x4xf32>, %out: tensor<8x4xf32>) {
  %result = linalg.round ins(%x : tensor<8x4xf32>)
      outs(%out : tensor<8x4xf32>) -> tensor<8x4xf32>
  return
}

// CHECK-LABEL: "linalg.rsqrt"
// CHECK: "math.rsqrt"
func.func @rsqrt(%x: tensor<8x4xf32>, %out: tensor<8x4xf32>) {
  %result = linalg.rsqrt ins(%x : tensor<8x4xf32>)
      outs(%out : tensor<8x4xf32>) -> tensor<8x4xf32>
  return
}

// CHECK-LABEL: "linalg.select"
// CHECK: "arith.select"
func.func @select(%condition: tensor<8xi1>, %x: tensor<8xf32>, %y: tensor<8xf32>, %out: tensor<8xf32>) {
  %result = linalg.select ins(%condition, %x, %y : tensor<8xi1>, tensor<8xf32>, tensor<8xf32>)
      outs(%out : tensor<8xf32>) -> tensor<8xf32>
  return
}

// CHECK-LABEL: "linalg.sqrt"
// CHECK: "math.sqrt"
func.func @sqrt(%x: tensor<8x4xf32>, %out: tensor<8x4xf32>) {
  %result = linalg.sqrt ins(%x : tensor<8x4xf32>)
      outs(%out : tensor<8x4xf32>) -> tensor<8x4xf32>
  return
}

// CHECK-LABEL: "linalg.square"
// CHECK: "arith.mulf"
func.func @square(%x: tensor<8x4xf32>, %out: tensor<8x4xf32>) {
  %result = linalg.square ins(%x : tensor<8x4xf32>)
      outs(%out : tensor<8x4xf32>) -> tensor<8x4xf32>
  return
}

// CHECK-LABEL: "linalg.sub"
// CHECK: "arith.subf"
func.func @sub(%x: tensor<8x4xf32>, %y: tensor<8x4xf32>, %out: tensor<8x4xf32>) {
  %result = linalg.sub ins(%x, %y : tensor<8x4xf32>, tensor<8x4xf32>)
      outs(%out : tensor<8x4xf32>) -> tensor<8x4xf32>
  return
}

// CHECK-LABEL: "linalg.tanh"
// CHECK: "math.tanh"
func.func @tanh(%x: tensor<8x4xf32>, %out: tensor<8x4xf32>) {
  %result = linalg.tanh ins(%x : tensor<8x4xf32>)
      outs(%out : tensor<8x4xf32>) -> tensor<8x4xf32>
  return
}

// CHECK-LABEL: "linalg.vecmat"
// CHECK: "arith.addf"
// CHECK: (d1){{.*}}(d1, d0){{.*}}(d0)
func.func @vecmat(%a: tensor<?xf32>, %b: tensor<?x?xf32>, %out: tensor<?xf32>) {
  %result = linalg.vecmat ins(%a, %b : tensor<?xf32>, tensor<?x?xf32>)
      outs(%out : tensor<?xf32>) -> tensor<?xf32>
  return
}
