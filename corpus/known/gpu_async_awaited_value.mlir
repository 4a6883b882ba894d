// `gpu-async-region` moves a task's last wait to those who await its token, and forgets those who
// await its values.
// pipeline: builtin.module(func.func(gpu-async-region))
// expect: race
// signature: gpu-async-region.race-with-transfer
// trigger: pass=gpu-async-region wrong-code several-results=async.execute later-result-used feeds=async.execute>async.await,async.execute
// affects: 16 19 20 21 22
func.func @f(%to: memref<1xi32>, %from: memref<1xi32>, %x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %token, %value = async.execute -> !async.value<i32> {
    gpu.memcpy %to, %from : memref<1xi32>, memref<1xi32>
    async.yield %x : i32
  }
  %0 = async.await %value : !async.value<i32>
  %1 = memref.load %to[%c0] : memref<1xi32>
  async.await %token : !async.token
  return %1 : i32
}
