// What libFuzzer calls. The environment variable FUZZ_TARGET names the parser.

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "tests/fuzz/targets.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const shadowbox::FuzzTarget target = [] {
    const char* const name = std::getenv("FUZZ_TARGET");
    for (const shadowbox::FuzzTarget& known : shadowbox::fuzz_targets()) {
      if (name != nullptr && known.name == name) return known;
    }
    std::fputs("Set FUZZ_TARGET to the name of a folder in tests/fuzz/seeds.\n", stderr);
    std::_Exit(2);
  }();
  static_cast<void>(target.take({data, data + size}));
  return 0;
}
