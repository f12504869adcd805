#include "editor/files/listing.hpp"

#include <fmt/format.h>
#include <algorithm>
#include "core/scene/words.hpp"

namespace shadowbox {

namespace {

/// Each number comes after its length, so that plain order is the natural one.
std::string natural_key(std::string_view name) {
  constexpr std::string_view digits = "0123456789";
  std::string key;
  while (!name.empty()) {
    const std::string_view word = name.substr(0, name.find_first_of(digits));
    name.remove_prefix(word.size());
    const std::string_view number = name.substr(0, name.find_first_not_of(digits));
    name.remove_prefix(number.size());
    const std::string_view value = number.substr(std::min(number.find_first_not_of('0'), number.size()));
    key += lower_case(word) + (number.empty() ? "" : fmt::format("{:03}{}", value.size(), value));
  }
  return key;
}

}  // namespace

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

void sort_naturally(std::vector<std::filesystem::path>& paths) {
  std::vector<std::pair<std::string, std::filesystem::path>> keyed;
  for (std::filesystem::path& path : paths) keyed.emplace_back(natural_key(path.generic_string()), path);
  std::ranges::sort(keyed);
  for (std::size_t i = 0; i < paths.size(); ++i) paths[i] = std::move(keyed[i].second);
}

}  // namespace shadowbox
