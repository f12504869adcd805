
#include "core/formats/tiled/tmx_writer.hpp"

#include "core/formats/readers.hpp"
#include "core/formats/tiled/exported_map.hpp"
#include "core/geometry/point.hpp"
#include "core/io/format_version.hpp"
#include "core/io/saving.hpp"
#include "core/io/scene_writer.hpp"
#include "core/io/unicode.hpp"
#include "core/platform/files.hpp"
#include "core/scene/validation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>
#include <numeric>

namespace shadowbox {
namespace {

namespace fs = std::filesystem;

class TmxWriter {
 public:
  TmxWriter(const Scene& scene, const fs::path& folder) : scene_(scene), folder_(folder) {}

  std::string write(std::vector<std::string>& notes) && {
    const Vec2 field = scene_.field.size;
    const std::int32_t tile = tile_size();
    xml_ = fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
        "<map version=\"1.8\" orientation=\"orthogonal\" renderorder=\"right-down\" width=\"{}\" "
        "height=\"{}\" "
        "tilewidth=\"{}\" tileheight=\"{}\" infinite=\"0\" nextlayerid=\"2\" nextobjectid=\"{}\">\n",
        (field.x + tile - 1) / tile, (field.y + tile - 1) / tile, tile, tile, scene_.bodies.size() + 1);
    JsonList about = JsonList::object();
    add_about(about.add(export_mark, std::to_string(version_)), scene_.about, folder_);
    JsonList clashing = JsonList::object();
    for (const auto& [key, json] : scene_.about.unknown)
      (is_export_name(key) ? clashing : about).add(key, json);
    if (!clashing.empty()) about.add(clashing_keys, clashing.text());
    xml_ += " <properties>\n";
    add_properties(json_of(about.text()), "", "  ");
    add_properties(json_of(field_json(scene_.field, folder_)), "field.", "  ");
    add_properties(json_of(rules_json(scene_.rules, folder_, version_)), "rules.", "  ");
    xml_ += " </properties>\n <objectgroup id=\"1\" name=\"bodies\" draworder=\"index\">\n";
    for (std::size_t i = 0; i < scene_.bodies.size(); ++i) add_object(scene_.bodies[i], i + 1);
    xml_ += " </objectgroup>\n</map>\n";
    if (scene_.field.backdrop.content) notes.emplace_back("The tile and image layers are not exported");
    if (replaced_letters_)
      notes.emplace_back("XML cannot hold control characters, so those in names and text were replaced");
    return std::move(xml_);
  }

 private:
  /// The grid that the walls keep to, if it is of a usual size.
  std::int32_t tile_size() const {
    std::int32_t common = std::gcd(scene_.field.size.x, scene_.field.size.y);
    for (const Body& body : scene_.bodies) {
      if (body.kind != Kind::wall) continue;
      const Box box = Placed{&body.shape, body.position}.bounds();
      for (const std::int32_t edge : {box.min.x, box.min.y, box.max.x, box.max.y})
        common = std::gcd(common, edge);
    }
    return common >= 8 && common <= 128 ? common : 16;
  }

  std::string escaped(std::string_view text) {
    std::string xml;
    for (const char32_t letter : letters_of(text)) {
      const bool spacing = letter == '\t' || letter == '\n' || letter == '\r';
      const bool allowed = spacing || (letter >= ' ' && letter != 0xFFFE && letter != 0xFFFF);
      replaced_letters_ = replaced_letters_ || !allowed;
      if (spacing || letter == '<' || letter == '>' || letter == '&' || letter == '"') {
        xml += fmt::format("&#{};", static_cast<unsigned>(letter));
      } else {
        append_letter(xml, allowed ? letter : replacement_letter);
      }
    }
    return xml;
  }

  void add_properties(const Json& object, std::string_view prefix, std::string_view indent) {
    for (const Json& item : object.items) {
      std::string_view type;
      if (item.type == Json::Type::flag) type = " type=\"bool\"";
      if (item.type == Json::Type::number)
        type = parse_whole(item.text, -max_coordinate, max_coordinate) &&
                       item.text.find('.') == std::string::npos
                   ? " type=\"int\""
                   : " type=\"float\"";
      xml_ += fmt::format("{}<property name=\"{}{}\"{} value=\"{}\"/>\n", indent, prefix, escaped(item.key),
                          type, escaped(item.type == Json::Type::string ? item.text : json_text(item)));
    }
  }

  /// The keys of a body that an object has no field for.
  Json extras_of(const Body& body) const {
    Json extras = json_of(body_json(body, folder_, version_));
    const bool label = body.kind == Kind::label;
    std::erase_if(extras.items, [&](const Json& item) {
      const auto among = [&](std::initializer_list<std::string_view> keys) {
        return std::ranges::find(keys, item.key) != keys.end();
      };
      return among({"name", "kind", "position", "one_way"}) ||
             (label ? among({"text", "font_size", "color"}) : among({"size", "points"}));
    });
    return extras;
  }

  std::string shape_of(const Body& body) {
    if (body.kind == Kind::label) {
      const Color color = body.color;
      return fmt::format("   <text pixelsize=\"{}\" color=\"#{:02x}{:02x}{:02x}{:02x}\">{}</text>\n",
                         body.font_size, color.a, color.r, color.g, color.b, escaped(body.text));
    }
    if (body.shape.is_circle()) return "   <ellipse/>\n";
    std::string points;
    for (const Vec2 point : body.shape.points())
      points += fmt::format("{}{},{}", points.empty() ? "" : " ", point.x, point.y);
    return points.empty() ? "" : fmt::format("   <polygon points=\"{}\"/>\n", points);
  }

  void add_object(const Body& body, std::size_t id) {
    xml_ += fmt::format(R"(  <object id="{}" name="{}" type="{}" x="{}" y="{}")", id, escaped(body.name),
                        body.one_way ? name_of(Role::one_way) : name_of(body.kind), body.position.x,
                        body.position.y);
    Vec2 size = body.shape.bounds().size();
    if (body.kind == Kind::label) {
      // Tiled shows only the text that is inside the box.
      const auto lines = static_cast<double>(std::ranges::count(body.text, '\n') + 1);
      size = to_pixel(Point{static_cast<double>(body.text.size() + 1) * 0.7, lines * 1.4} * body.font_size);
    }
    if (body.kind == Kind::label || !body.shape.is_polygon())
      xml_ += fmt::format(R"( width="{}" height="{}")", size.x, size.y);
    const Json extras = extras_of(body);
    const std::string shape = shape_of(body);
    if (extras.items.empty() && shape.empty()) {
      xml_ += "/>\n";
      return;
    }
    xml_ += ">\n";
    if (!extras.items.empty()) {
      xml_ += "   <properties>\n";
      add_properties(extras, "", "    ");
      xml_ += "   </properties>\n";
    }
    xml_ += shape + "  </object>\n";
  }

  const Scene& scene_;
  const fs::path& folder_;
  int version_ = format_needed(scene_);
  std::string xml_;
  bool replaced_letters_ = false;
};

}  // namespace

std::string tmx_text(const Scene& scene, const fs::path& folder, std::vector<std::string>& notes) {
  return TmxWriter(scene, folder).write(notes);
}

Result<std::vector<std::string>> export_tmx(const fs::path& path, const Scene& scene) {
  const auto refused = [&](const std::string& cause) {
    return Error{path.string() + ": cannot save: " + cause};
  };
  const fs::path folder = real_path(path).parent_path();
  const auto valid = validate(scene);
  if (!valid) return refused("it would not open again: " + valid.error().message);
  if (const auto named = check_paths(scene, folder); !named) return refused(named.error().message);
  std::vector<std::string> notes;
  const std::string xml = tmx_text(scene, folder, notes);
  if (xml.size() > max_file_bytes)
    return refused("it would be over the limit of 256 MiB, and not open again");
  if (const auto read = read_tiled(xml, {real_path(path)}, {}); !read)
    return refused("it would not open again: " + read.error().message);
  if (auto written = write_file(path, xml); !written) return written.error();
  return notes;
}

}  // namespace shadowbox
