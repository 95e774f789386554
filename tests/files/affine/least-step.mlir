// No literal in an affine expression can be the least integer, so this step needs the generic form.
// RUN: opsmith-opt %s | opsmith-opt | FileCheck %s

// CHECK: "affine.parallel"() <{{.*}}steps = [-9223372036854775808]
affine.parallel (%i) = (0) to (4) step (-9223372036854775807 - 1) {
}
