// `buffer-loop-hoisting` gives the iterations of an `affine.parallel` one buffer.
// pipeline: builtin.module(func.func(buffer-loop-hoisting))
// args: 10
// expect: race
// signature: buffer-loop-hoisting.side-effect-hoisted
// trigger: pass=buffer-loop-hoisting wrong-code at=affine.parallel+op=memref.alloc,memref.alloca
// upstream: llvm/llvm-project#225149
// affects: 16 19 20 21 22
func.func @f(%arg0: i32) {
  affine.parallel (%arg1) = (0) to (2) {
    %alloca = memref.alloca() : memref<1xi32>
    affine.store %arg0, %alloca[0] : memref<1xi32>
  }
  return
}
