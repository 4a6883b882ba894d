// pipeline: affine-super-vectorize{virtual-vector-size=4 vectorize-reductions=true}
// expect: ok
// The pass reorders a float reduction, which changes how it rounds.
func.func @f(%values: memref<16xf32>) -> f32 {
  %zero = arith.constant 0.0 : f32
  %sum = affine.for %i = 0 to 16 iter_args(%partial = %zero) -> f32 {
    %value = affine.load %values[%i] : memref<16xf32>
    %next = arith.addf %partial, %value : f32
    affine.yield %next : f32
  }
  return %sum : f32
}
