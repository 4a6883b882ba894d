// An unregistered op may write a public global.
// pipeline: builtin.module(func.func(affine-loop-invariant-code-motion))
// expect: wrong-result
// signature: affine-licm.access-past-func.call
// affects: 20 21 22
memref.global @g0 : memref<1x1xf32> = dense<2.699220e+00>
func.func @f(%arg0: memref<1xf32>) {
  affine.for %arg1 = 0 to 1 {
    "opaque.event"() : () -> ()
    %0 = memref.get_global @g0 : memref<1x1xf32>
    %1 = affine.load %0[0, 0] : memref<1x1xf32>
    affine.store %1, %arg0[0] : memref<1xf32>
  }
  return
}
