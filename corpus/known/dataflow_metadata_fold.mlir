// The folder of `memref.extract_strided_metadata` edits the IR under constant propagation, which
// then takes live code for dead.
// pipeline: builtin.module(remove-dead-values)
// args: 10
// expect: wrong-result
// signature: remove-dead-values.write-lost
// trigger: pass=remove-dead-values,sccp,int-range-optimizations,arith-int-range-narrowing,arith-unsigned-when-equivalent wrong-code|invalid-ir|crash op=memref.extract_strided_metadata
// affects: 22
func.func @f(%arg0: memref<1xi32>, %arg1: i32) {
  %base_buffer, %offset, %sizes, %strides = memref.extract_strided_metadata %arg0 : memref<1xi32> -> memref<i32>, index, index, index
  %0 = arith.index_cast %offset : index to i32
  affine.store %arg1, %arg0[0] : memref<1xi32>
  return
}
