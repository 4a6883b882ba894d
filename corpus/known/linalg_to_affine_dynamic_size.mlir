// `convert-linalg-to-affine-loops` bounds a loop by a size that is no affine symbol.
// pipeline: builtin.module(func.func(convert-linalg-to-affine-loops))
// expect: invalid-ir
// signature: convert-linalg-to-affine-loops.invalid-operand-cannot-be-used-as-dimension-id
// trigger: pass=convert-linalg-to-affine-loops invalid-ir dynamic-shape=linalg.*+at=scf.*,affine.*,memref.alloca_scope,async.execute,acc.*
// affects: 19 20 21 22
func.func @f() {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.for %arg0 = %c1 to %c2 step %c1 {
    %alloc = memref.alloc(%arg0) : memref<?x1xi32>
    linalg.add ins(%alloc, %alloc : memref<?x1xi32>, memref<?x1xi32>) outs(%alloc : memref<?x1xi32>)
  }
  return
}
