// There is no division, but each loop has several lower and upper bounds.
// subject: dependence
// expect: out-of-memory
// affects: 22
func.func @f(%A: memref<6xi16>, %a: index, %b: index, %c: index) {
  affine.for %i = max affine_map<(d0) -> (0, d0 - 4)>(%a) to min affine_map<()[s0] -> (6, s0 * 3 + 9)>()[%a] {
    affine.for %j = max affine_map<(d0)[s0] -> (0, d0 - 6, s0 * 2 - 4)>(%i)[%a] to min affine_map<(d0)[s0, s1] -> (4, d0 * 2 + s0 * 3 + s1 * 3 + 4)>(%i)[%a, %b] {
      affine.for %k = max affine_map<(d0, d1) -> (3, d0 * 3 + d1 + 1)>(%j, %b) to min affine_map<()[s0] -> (s0, 7)>()[%c] {
        %0 = affine.load %A[%j] : memref<6xi16>
        affine.store %0, %A[%k] : memref<6xi16>
      }
    }
  }
  return
}
