// The dialect filter asks an unregistered op for its dialect, which is null
// pipeline: builtin.module(one-shot-bufferize{dialect-filter=scf,arith,bufferization})
// expect: crash
// signature: one-shot-bufferize.crash-in-bufferizationoptions-isopallowed
// trigger: pass=one-shot-bufferize crash option=dialect-filter op=opaque.*
// affects: 19 20 21 22
func.func @f() {
  "opaque.event"() : () -> ()
  return
}
