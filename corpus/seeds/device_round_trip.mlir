// The host works on one buffer while another goes to the device and back.
// pipeline: builtin.module(func.func(canonicalize))
// expect: ok
func.func @f(%A: memref<4xi32>, %B: memref<4xi32>, %C: memref<4xi32>) {
  %queue = arith.constant 1 : i32
  %mapped = acc.copyin varPtr(%C : memref<4xi32>) -> memref<4xi32>
  acc.enter_data dataOperands(%mapped : memref<4xi32>)
  %device, %allocated = gpu.alloc async () : memref<4xi32>
  %there = gpu.memcpy async [%allocated] %device, %A : memref<4xi32>, memref<4xi32>
  %back = gpu.memcpy async [%there] %B, %device : memref<4xi32>, memref<4xi32>
  affine.for %i = 0 to 4 {
    %a = affine.load %A[%i] : memref<4xi32>
    affine.store %a, %C[%i] : memref<4xi32>
    %update = acc.update_device varPtr(%C : memref<4xi32>) async(%queue : i32) -> memref<4xi32>
    acc.update async(%queue : i32) dataOperands(%update : memref<4xi32>)
    acc.wait(%queue : i32)
  }
  %freed = gpu.dealloc async [%back] %device : memref<4xi32>
  gpu.wait [%freed]
  return
}
