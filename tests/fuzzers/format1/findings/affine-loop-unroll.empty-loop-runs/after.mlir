func.func @f(%arg0: index, %arg1: memref<1xi32>) {
  %memref, %asyncToken = gpu.alloc async () : memref<1xi32>
  gpu.wait [%asyncToken]
  %0 = affine.min affine_map<() -> (0)>()
  affine.for %arg2 = 0 to affine_map<()[s0] -> ((s0 floordiv 4) * 4)>()[%arg0] step 4 {
    %1 = affine.load %arg1[%arg2] : memref<1xi32>
    %2 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg2)
    %3 = affine.load %arg1[%2] : memref<1xi32>
    %4 = affine.apply affine_map<(d0) -> (d0 + 2)>(%arg2)
    %5 = affine.load %arg1[%4] : memref<1xi32>
    %6 = affine.apply affine_map<(d0) -> (d0 + 3)>(%arg2)
    %7 = affine.load %arg1[%6] : memref<1xi32>
  }
  affine.for %arg2 = affine_map<()[s0] -> ((s0 floordiv 4) * 4)>()[%arg0] to %arg0 {
    %1 = affine.load %arg1[%arg2] : memref<1xi32>
  }
  return
}
