// A cast to `index` fixes the upper bits.
// pipeline: builtin.module(func.func(mem2reg))
// expect: wrong-result
// affects: 22
func.func @f(%o: memref<4xi32>, %v: i32, %mi: memref<2x2xindex>) {
  %c0 = arith.constant 0 : index
  %k0 = arith.constant 2 : i32
  %km = arith.constant -1 : i32
  %b = memref.alloca() : memref<i32>
  %x = memref.load %b[] : memref<i32>
  %h = arith.index_castui %x : i32 to index
  memref.store %h, %mi[%c0, %c0] : memref<2x2xindex>
  %e = arith.addi %v, %v : i32
  affine.store %e, %o[0] : memref<4xi32>
  return
}
