#include "editor/files/listing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/formats/natural_order.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {

Result<std::vector<FolderEntry>> list_folder(const std::filesystem::path& folder,
                                             const std::vector<std::string>& extensions) {
  std::error_code error;
  std::filesystem::directory_iterator entry(folder, error);
  if (error) return Error{fmt::format("{}: {}", folder.string(), error.message())};
  std::vector<std::tuple<bool, std::string, std::string>> sorted;
  for (; entry != std::filesystem::directory_iterator(); entry.increment(error)) {
    const std::string name = entry->path().filename().string();
    std::error_code unreadable;
    const bool is_folder = entry->is_directory(unreadable);
    const bool suits =
        is_folder || std::ranges::count(extensions, lower_case(entry->path().extension().string())) > 0;
    if (extensions.empty() || (suits && !name.starts_with('.')))
      sorted.emplace_back(!is_folder, natural_key(name), name);
  }
  std::ranges::sort(sorted);
  std::vector<FolderEntry> entries;
  for (auto& [is_file, key, name] : sorted) entries.push_back({std::move(name), !is_file});
  return entries;
}

}  // namespace shadowbox
