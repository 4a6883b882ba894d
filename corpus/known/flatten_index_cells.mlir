// `flatten-memref` asks for the width of `index`.
// pipeline: builtin.module(func.func(flatten-memref))
// expect: crash
// signature: flatten-memref.crash-in-floattype-getwidth
// trigger: pass=flatten-memref crash cells-hold=index|cells-hold=aggregate
// upstream: llvm/llvm-project#204717
// affects: 21 22
func.func @f(%arg0: memref<1x1xindex>, %arg1: memref<1xindex>) {
  %c0 = arith.constant 0 : index
  %0 = memref.load %arg0[%c0, %c0] : memref<1x1xindex>
  affine.store %0, %arg1[0] : memref<1xindex>
  return
}
