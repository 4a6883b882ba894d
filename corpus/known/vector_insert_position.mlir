// The folder of `vector.insert` crashes on a position that is not static.
// pipeline: builtin.module(func.func(convert-vector-to-scf{full-unroll=true target-rank=0}))
// expect: crash
// signature: convert-vector-to-scf.crash-in-insertop-fold
// trigger: pass=folders crash takes-index=vector.insert
// affects: 19 20 21 22
func.func @f(%arg0: index, %arg1: memref<1xi32>, %arg2: i32) {
  %0 = vector.transfer_read %arg1[%arg0], %arg2 : memref<1xi32>, vector<1xi32>
  %1 = vector.insert %arg2, %0 [%arg0] : i32 into vector<1xi32>
  vector.transfer_write %1, %arg1[%arg0] : vector<1xi32>, memref<1xi32>
  return
}
