#include "core/io/scene_file.hpp"

#include <fmt/core.h>

#include "core/io/backdrop_file.hpp"
#include "core/io/scene_reader.hpp"
#include "core/io/scene_writer.hpp"
#include "core/platform/files.hpp"

namespace shadowbox {
namespace {

int read_version(Object& root) {
  const auto version = root.optional("version");
  if (!version) return 1;
  const auto number = parse_whole(version->spelling(), 1, std::numeric_limits<std::int32_t>::max());
  if (!number) version->expected("1, 2 or 3");
  if (number && *number > scene_format_version) {
    version->refuse(fmt::format("found version {}, from a newer Shadowbox; this one reads up to version {}",
                                *number, scene_format_version));
  }
  return number ? *number : 1;
}

/// Gives each body its id, and a name if it has none.
Result<void> identify_bodies(Scene& scene) {
  std::unordered_map<std::string_view, std::size_t> named;
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    Body& body = scene.bodies[i];
    body.id = static_cast<BodyId>(i + 1);
    if (body.name.empty()) continue;
    if (const auto [first, fresh] = named.emplace(body.name, i); !fresh) {
      return Error{
          fmt::format("bodies[{}].name: found {}, which bodies[{}] has too, expected a name of its own", i,
                      in_quotes(body.name), first->second)};
    }
  }
  if (named.size() == scene.bodies.size()) return {};
  NameSource names(scene);
  for (Body& body : scene.bodies) {
    if (body.name.empty()) body.name = names.take(name_of(body.kind));
  }
  return {};
}

/// Reads bodies as they are parsed. The version and the types may stand anywhere in a file, so from the first
/// body that depends on those, the rest wait as text.
class BodyStream {
 public:
  explicit BodyStream(Reading start) : reading(std::move(start)) {}

  Result<void> take(const Json& json) {
    if (count_++ == max_bodies) return Error{"bodies: over the limit of 1,000,000 bodies"};
    if (waiting_.empty() && !has_newest_key(json)) {
      read(json, {});
    } else {
      waiting_.add(json_text(json));
    }
    return {};
  }

  Result<void> finish(int version, std::span<const BodyType> types) {
    reading.version = version;
    const TypeIndex index(types);
    return each_item({Json::Type::packed, "", waiting_.text()}, [&](const Json& json) {
      read(json, index);
      return Result<void>{};
    });
  }

  std::vector<Body> bodies;
  /// A fault in a body waits its turn: the version may be what explains it.
  Reading reading;

 private:
  static bool has_newest_key(const Json& body) {
    static const std::vector<std::string_view> keys = [] {
      std::vector<std::string_view> found{"type"};
      for (const BodyProperty& property : body_properties()) {
        if (property.format == scene_format_version) found.push_back(property.key);
      }
      return found;
    }();
    return std::ranges::any_of(body.items, [](const Json& member) {
      return std::ranges::count(keys, lower_case(trimmed(member.key))) > 0;
    });
  }

  void read(const Json& json, const TypeIndex& types) {
    if (reading.error) return;
    const bool had_misfit = reading.misfit.has_value();
    const Value value(json, fmt::format("bodies[{}]", bodies.size()), reading);
    const std::string& name = bodies.emplace_back(read_body(value, types)).name;
    const auto add_name = [&](std::optional<Error>& error) {
      if (error && !name.empty()) error->message += fmt::format(" (in {})", in_quotes(name));
    };
    add_name(reading.error);
    if (!had_misfit) add_name(reading.misfit);
  }

  std::size_t count_ = 0;
  JsonList waiting_ = JsonList::array();
};

}  // namespace

Result<SceneFile> parse_scene(std::string bytes, const std::filesystem::path& folder, Paths paths) {
  SceneFile file;
  Scene& scene = file.scene;
  Reading reading{.folder = folder, .paths = paths};
  BodyStream stream(reading);
  const Reading& of_bodies = stream.reading;
  const auto take_body = [&](const Json& json) { return stream.take(json); };
  const auto parsed = parse_json(std::move(bytes), {"bodies", take_body}, backdrop_lists);
  if (!parsed) return parsed.error();

  Object root({parsed->root, "", reading});
  reading.version = read_version(root);
  scene.about = read_about(root);
  scene.field = read_field(root.required("field"));
  if (const auto backdrop = root.optional("backdrop")) scene.field.backdrop = read_backdrop(*backdrop);
  scene.rules = read_rules(root.required("rules"));
  scene.types = read_types(root);
  root.required("bodies").items();
  if (reading.error) return *reading.error;
  if (auto read = stream.finish(reading.version, scene.types); !read) return read.error();
  scene.bodies = std::move(stream.bodies);
  if (reading.version > 1 && of_bodies.misfit) return *of_bodies.misfit;
  if (of_bodies.error) return *of_bodies.error;
  if (auto identified = identify_bodies(scene); !identified) return identified.error();
  if (const auto run = root.optional("run")) file.run = read_saved_run(*run, scene);
  scene.about.unknown = root.rest();
  if (reading.error) return *reading.error;

  if (reading.version > 1 && reading.misfit) return *reading.misfit;

  file.had_comments = parsed->had_comments;
  file.warnings = std::move(reading.warnings);
  file.warnings.insert(file.warnings.end(), of_bodies.warnings.begin(), of_bodies.warnings.end());
  return file;
}

std::string scene_json(const Scene& scene, const std::filesystem::path& folder,
                       const std::optional<SavedRun>& run, BodyKeys keys) {
  JsonList root = JsonList::object().on_lines(0);
  root.add("version", std::to_string(scene_format_version));
  add_about(root, scene.about, folder);
  root.add(scene.about.unknown);
  root.add("field", field_json(scene.field, folder)).add("rules", rules_json(scene.rules, folder));
  if (!scene.types.empty())
    root.add("types", types_json(scene.types, folder, JsonList::object().on_lines(1)));
  const TypeIndex types(scene.types);
  JsonList bodies = JsonList::array().on_lines(1);
  for (const Body& body : scene.bodies) bodies.add(body_json(body, folder, types, keys));
  root.add("bodies", bodies.text());
  if (const auto& layers = scene.field.backdrop.content) root.add("backdrop", backdrop_json(*layers, folder));
  if (run) root.add("run", saved_run_json(*run, scene, folder));
  return root.text() + '\n';
}

Result<SceneFile> load_scene(const std::filesystem::path& path) try {
  auto bytes = read_file(path);
  if (!bytes) return bytes.error();
  auto file = parse_scene(*std::move(bytes), real_path(path).parent_path());
  const std::string prefix = path.string() + ": ";
  if (!file) return Error{prefix + file.error().message};
  for (std::string& warning : file->warnings) warning.insert(0, prefix);
  return file;
} catch (const std::bad_alloc&) {
  return out_of_memory(path);
}

}  // namespace shadowbox
