// An unused `gpu.alloc` is erased with its wait
// pipeline: builtin.module(func.func(cse))
// expect: undefined
// affects: 22
func.func @f(%arg0: memref<2xi32>, %arg1: i32) {
  %0 = gpu.memset async %arg0, %arg1 : memref<2xi32>, i32
  %memref = gpu.alloc [%0] () : memref<2xi32>
  return
}
