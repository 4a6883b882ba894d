// Fusion interchanges loops although the dependence checker failed on their accesses, as it does on
// a semi-affine subscript or inside a region that is not affine
// pipeline: builtin.module(func.func(affine-loop-fusion))
// args: 1 18 9
// expect: wrong-result
// signature: affine-loop-fusion.reordered
// trigger: pass=affine-loop-fusion wrong-code sibling-nests perfect-nest+semi-affine=affine.*
// trigger: pass=affine-loop-fusion wrong-code nests-share-buffer sibling-nests+holds-two-loops+semi-affine=affine.*
// trigger: pass=affine-loop-fusion wrong-code sibling-nests perfect-nest+carried-dependence+op=scf.*,memref.alloca_scope
// trigger: pass=affine-loop-fusion wrong-code nests-share-buffer sibling-nests+holds-two-loops+carried-dependence+op=scf.*,memref.alloca_scope
// upstream: llvm/llvm-project#211014
// shown by: mlir-runner
// affects: 16 19 20 21 22
func.func @f(%arg0: index, %arg1: memref<2x2xi32>, %arg2: i32, %arg3: i32) {
  affine.for %arg4 = 0 to 1 {
  }
  affine.for %arg4 = 0 to 2 {
    affine.for %arg5 = 0 to 2 {
      affine.store %arg3, %arg1[%arg4 * symbol(%arg0), 0] : memref<2x2xi32>
      affine.store %arg2, %arg1[0, %arg5] : memref<2x2xi32>
    }
  }
  return
}
