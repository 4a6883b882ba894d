// pipeline: affine-loop-unroll{unroll-factor=2}
// expect: ok
// The sum rounds and picks a branch, but both programs pick the same one.
func.func @f(%values: memref<4xf32>, %out: memref<f32>) {
  %third = arith.constant 0.3 : f32
  %sum = affine.for %i = 0 to 4 iter_args(%partial = %third) -> f32 {
    %value = affine.load %values[%i] : memref<4xf32>
    %next = arith.addf %partial, %value : f32
    affine.yield %next : f32
  }
  %isLarge = arith.cmpf ogt, %sum, %third : f32
  scf.if %isLarge {
    memref.store %sum, %out[] : memref<f32>
  }
  return
}
