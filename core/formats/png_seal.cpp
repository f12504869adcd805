#include "core/formats/png_seal.hpp"

#include <fmt/core.h>
#include <zlib.h>

#include <cstdint>

namespace shadowbox {
namespace {

std::uint32_t crc_of(std::string_view bytes) {
  return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::string big_endian(std::uint32_t number) {
  return {static_cast<char>(number >> 24U), static_cast<char>(number >> 16U), static_cast<char>(number >> 8U),
          static_cast<char>(number)};
}

std::string png_chunk(const std::string& type, const std::string& data) {
  return big_endian(static_cast<std::uint32_t>(data.size())) + type + data + big_endian(crc_of(type + data));
}

/// The seal and the end, which are of one length whatever the `start`.
std::string png_ending_for(std::string_view start) {
  return png_chunk("tEXt", fmt::format("Shadowbox seal{}{:08x}", '\0', crc_of(start))) +
         png_chunk("IEND", "");
}

}  // namespace

std::string sealed_png(std::string png) {
  png.resize(png.size() - png_chunk("IEND", "").size());
  png += png_ending_for(png);
  return png;
}

bool is_untouched_png(std::string_view bytes) {
  const std::size_t ending = png_ending_for("").size();
  return bytes.starts_with("\x89PNG") && bytes.size() > ending &&
         bytes.ends_with(png_ending_for(bytes.substr(0, bytes.size() - ending)));
}

}  // namespace shadowbox
