// RUN: opsmith-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @shared_cast
// CHECK-NEXT: [[R:%.+]] = scf.forall (%{{.+}}) in (4) shared_outs([[OUT:%.+]] = %arg0) -> (tensor<4xi8>)
// CHECK-NEXT: [[ANY:%.+]] = tensor.cast [[OUT]] : tensor<4xi8> to tensor<?xi8>
// CHECK-NEXT: func.call @part([[ANY]])
// CHECK: into [[OUT]][{{.*}} into tensor<4xi8>
// CHECK: tensor.cast [[R]] : tensor<4xi8> to tensor<?xi8>
func.func @shared_cast(%t: tensor<4xi8>) -> tensor<?xi8> {
  %any = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %r = scf.forall (%i) in (4) shared_outs(%out = %any) -> (tensor<?xi8>) {
    %part = func.call @part(%out) : (tensor<?xi8>) -> tensor<1xi8>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%i] [1] [1] : tensor<1xi8> into tensor<?xi8>
    }
  }
  return %r : tensor<?xi8>
}
func.func private @part(tensor<?xi8>) -> tensor<1xi8>

// CHECK-LABEL: @update_out_of_bounds
// CHECK: scf.forall {{.*}} -> (tensor<?xi8>)
func.func @update_out_of_bounds(%t: tensor<4xi8>, %part: tensor<1xi8>, %n: index) -> tensor<?xi8> {
  %any = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %r = scf.forall (%i) in (%n) shared_outs(%out = %any) -> (tensor<?xi8>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[7] [1] [1] : tensor<1xi8> into tensor<?xi8>
    }
  }
  return %r : tensor<?xi8>
}
