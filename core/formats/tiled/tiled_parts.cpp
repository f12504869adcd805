// What maps, tiles and objects all have besides properties: a class and an image.

#include "core/formats/tiled/tiled_parts.hpp"
#include "core/platform/files.hpp"

namespace shadowbox {

std::vector<MapProperty> ClassDefaults::under(std::string_view name, const std::vector<MapProperty>& own) {
  if (name.empty()) return own;
  if (!std::exchange(is_read_, true)) read();
  const auto found = classes_.find(name);
  if (found == classes_.end()) return own;
  std::vector<MapProperty> all = found->second;
  lay_over(all, own);
  return all;
}

void ClassDefaults::read() {
  namespace fs = std::filesystem;
  constexpr int most_folders = 5;
  fs::path folder = map_.parent_path();
  for (int up = 0; up < most_folders && source_.empty(); ++up, folder = folder.parent_path()) {
    std::error_code error;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
      if (entry->path().extension() == ".tiled-project" && (source_.empty() || entry->path() < source_))
        source_ = entry->path();
    }
  }
  std::error_code error;
  auto bytes = fs::is_regular_file(source_, error) ? read_file(source_) : Error{};
  if (!bytes) return;
  SourceFiles files;
  for (const MapElement& type : files.parse(*std::move(bytes), source_).items("propertyTypes"))
    classes_[std::string(type.text("name"))] = read_properties(type.items("members"));
  if (files.error)
    notes_.add("A Tiled project cannot be read, so its classes have no defaults",
               source_.string() + ": " + files.error->message);
}

/// Version 1.9 alone wrote `class`.
std::string_view class_of(const MapElement& node) {
  return node.text("class").empty() ? node.text("type") : node.text("class");
}

std::pair<Sheet, Vec2> read_image(const MapElement& owner, Notes& notes) {
  const MapElement image = owner.is_xml() ? owner.child("image") : owner;
  const auto key = [&](const char* xml, const char* json) { return owner.is_xml() ? xml : json; };
  if (owner.is_xml() && image.child("data")) notes.add("Images that are embedded in the map are not drawn");
  return {{image.path(key("source", "image")), image.color(key("trans", "transparentcolor"))},
          {image.whole(key("width", "imagewidth"), 0, max_coordinate, 0),
           image.whole(key("height", "imageheight"), 0, max_coordinate, 0)}};
}

}  // namespace shadowbox
