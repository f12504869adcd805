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

}  // namespace

Result<SceneFile> parse_scene(std::string bytes, const std::filesystem::path& folder) {
  SceneFile file;
  Scene& scene = file.scene;
  // A fault in a body waits its turn: the version, wherever it stands, may be what explains it.
  Reading of_bodies{folder};
  std::size_t count = 0;
  const auto take_body = [&](const Json& json) -> Result<void> {
    if (count == max_bodies) return Error{"bodies: over the limit of 1,000,000 bodies"};
    if (!of_bodies.error) {
      const bool had_misfit = of_bodies.misfit.has_value();
      const std::string& name =
          scene.bodies.emplace_back(read_body({json, fmt::format("bodies[{}]", count), of_bodies})).name;
      const auto add_name = [&](std::optional<Error>& error) {
        if (error && !name.empty()) error->message += fmt::format(" (in {})", in_quotes(name));
      };
      add_name(of_bodies.error);
      if (!had_misfit) add_name(of_bodies.misfit);
    }
    ++count;
    return {};
  };
  const auto parsed = parse_json(std::move(bytes), {"bodies", take_body}, backdrop_lists);
  if (!parsed) return parsed.error();

  Reading reading{folder};
  Object root({parsed->root, "", reading});
  reading.version = read_version(root);
  scene.about = read_about(root);
  scene.field = read_field(root.required("field"));
  if (const auto backdrop = root.optional("backdrop")) scene.field.backdrop = read_backdrop(*backdrop);
  scene.rules = read_rules(root.required("rules"));
  root.required("bodies").items();
  if (reading.error) return *reading.error;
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
                       const std::optional<SavedRun>& run) {
  JsonList root = JsonList::object().on_lines(0);
  root.add("version", std::to_string(scene_format_version));
  add_about(root, scene.about, folder);
  root.add(scene.about.unknown);
  root.add("field", field_json(scene.field, folder)).add("rules", rules_json(scene.rules, folder));
  JsonList bodies = JsonList::array().on_lines(1);
  for (const Body& body : scene.bodies) bodies.add(body_json(body, folder));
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
