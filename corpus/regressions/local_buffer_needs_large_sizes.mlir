// pipeline: lower-affine
// expect: ok
// Defined only when both sizes are well above those that are tried first.
func.func @f(%rows: index, %columns: index, %value: i32) -> i32 {
  %grid = memref.alloc(%rows, %columns) : memref<?x?xi32>
  affine.store %value, %grid[50, 70] : memref<?x?xi32>
  %stored = affine.load %grid[50, 70] : memref<?x?xi32>
  return %stored : i32
}
