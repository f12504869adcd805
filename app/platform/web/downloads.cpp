#include "app/platform/web/downloads.hpp"

#include <zip.h>

#include <algorithm>
#include <ctime>

#include "core/platform/files.hpp"
#include "core/platform/web/page.hpp"
#include "core/scene/named_files.hpp"

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

Result<std::string> zipped(const std::set<fs::path>& paths, const fs::path& folder) {
  constexpr const char* draft = "/tmp/download.zip";
  constexpr unsigned long names_are_utf8 = 1U << 11U;
  const std::time_t seconds = std::time(nullptr);
  const std::tm now = *std::localtime(&seconds);
  zip_fileinfo info{};
  info.dosDate = static_cast<uLong>(now.tm_year - 80) << 25U | static_cast<uLong>(now.tm_mon + 1) << 21U |
                 static_cast<uLong>(now.tm_mday << 16 | now.tm_hour << 11 | now.tm_min << 5);
  zipFile zip = zipOpen(draft, APPEND_STATUS_CREATE);
  const bool has_all = std::ranges::all_of(paths, [&](const fs::path& path) {
    const auto bytes = read_file(path);
    return bytes &&
           zipOpenNewFileInZip4(zip, path.lexically_relative(folder).c_str(), &info, nullptr, 0, nullptr, 0,
                                nullptr, Z_DEFLATED, Z_DEFAULT_COMPRESSION, 0, -MAX_WBITS, DEF_MEM_LEVEL,
                                Z_DEFAULT_STRATEGY, nullptr, 0, 0, names_are_utf8) == ZIP_OK &&
           zipWriteInFileInZip(zip, bytes->data(), static_cast<unsigned>(bytes->size())) == ZIP_OK;
  });
  auto bytes =
      zipClose(zip, nullptr) == ZIP_OK && has_all ? read_file(draft) : Error{"the zip could not be made"};
  std::error_code ignored;
  fs::remove(draft, ignored);
  return bytes;
}

}  // namespace

void download(const std::set<fs::path>& paths) {
  // The scene or the map is what the rest belong to.
  const fs::path first = std::ranges::min(paths, {}, [](const fs::path& path) {
    return std::tuple{path.extension() == ".lua" || path.extension() == ".png", std::ranges::distance(path),
                      path.native().size()};
  });
  const auto bytes =
      paths.size() == 1 ? read_file(first) : zipped(paths, folder_above_all({paths.begin(), paths.end()}));
  if (!bytes) return void(tell_page("warn", "Nothing was downloaded: " + bytes.error().message));
  tell_page("download", paths.size() == 1 ? first.filename().string() : first.stem().string() + ".zip",
            *bytes);
}

}  // namespace shadowbox
