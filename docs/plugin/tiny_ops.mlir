func.func @"tiny.abs"(%x: i32) -> i32 {
  %y = math.absi %x : i32
  return %y : i32
}
