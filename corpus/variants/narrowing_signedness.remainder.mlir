// An unsigned remainder of a value that fits only signed.
// pipeline: builtin.module(func.func(arith-int-range-narrowing{int-bitwidths-supported=32}))
// args: -1846034381 0 true
// expect: wrong-result
// signature: arith-int-range-narrowing.wrong-value
// affects: 20 21 22
func.func @f(%arg0: i32, %arg1: index, %arg2: memref<1xi32>, %arg3: i1) {
  %c13 = arith.constant 13 : index
  %0 = arith.index_cast %arg0 : i32 to index
  %1 = arith.remui %0, %c13 : index
  %2 = arith.select %arg3, %1, %arg1 : index
  %3 = arith.index_cast %2 : index to i32
  memref.store %3, %arg2[%arg1] : memref<1xi32>
  return
}
