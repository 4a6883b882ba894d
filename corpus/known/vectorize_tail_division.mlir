// The vectoriser divides in the lanes past the last iteration, even where it masks their results.
// pipeline: builtin.module(func.func(affine-super-vectorize{virtual-vector-size=2}))
// args: 10
// expect: undefined
// signature: affine-super-vectorize.undefined-division
// trigger: pass=affine-super-vectorize wrong-code plain-loop+ragged-trips=virtual-vector-size+op=arith.divsi,arith.divui,arith.remsi,arith.remui,arith.ceildiv*,arith.floordiv*
// affects: 16 19 20 21 22
func.func @f(%m: memref<1xi32>, %x: i32) {
  affine.for %i = 0 to 1 {
    %0 = affine.load %m[%i] : memref<1xi32>
    %1 = arith.divui %x, %0 : i32
  }
  return
}
