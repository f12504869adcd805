// Emscripten's libc++ has `std::from_chars` only for integers. The build puts this at the head of every
// source.
#pragma once

#include <fast_float/fast_float.h>

#include <charconv>
#include <cmath>

namespace std {

inline from_chars_result from_chars(const char* first, const char* last, double& value,
                                    chars_format format = chars_format::general) {
  double read = 0;
  const auto [end, failure] = fast_float::from_chars(
      first, last, read,
      format == chars_format::fixed ? fast_float::chars_format::fixed : fast_float::chars_format::general);
  if (failure != errc{}) return {end, failure};
  // Before version 4, fast_float takes digits that are too large for infinity.
  if (isinf(read) && end[-1] <= '9') return {end, errc::result_out_of_range};
  value = read;
  return {end, failure};
}

}  // namespace std
