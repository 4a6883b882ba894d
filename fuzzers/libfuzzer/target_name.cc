// The only file that is compiled once for each target.
namespace nestfuzz::libfuzzer {

const char *targetName() { return NESTFUZZ_TARGET; }

} // namespace nestfuzz::libfuzzer
