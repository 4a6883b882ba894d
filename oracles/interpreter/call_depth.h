// Apart from the interpreter, for those who refuse a program before they lower it.
#pragma once

namespace nestfuzz::interpreter {

inline constexpr unsigned kMaxCallDepth = 200;

} // namespace nestfuzz::interpreter
