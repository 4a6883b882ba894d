// The only file that is compiled once for each target.
#define NESTFUZZ_QUOTE(name) #name
#define NESTFUZZ_TEXT_OF(name) NESTFUZZ_QUOTE(name)

namespace nestfuzz::libfuzzer {

const char *targetName() { return NESTFUZZ_TEXT_OF(NESTFUZZ_TARGET); }

} // namespace nestfuzz::libfuzzer
