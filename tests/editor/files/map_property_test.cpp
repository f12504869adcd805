// Random edits, undos and reloads on random maps, and then Save to map.
#include <fmt/ranges.h>
#include <cstdlib>
#include "core/formats/guess/summary.hpp"
#include "core/formats/level/map_element.hpp"
#include "core/formats/tiled/map_link.hpp"
#include "core/formats/tiled/patch/differences.hpp"
#include "editor/document/erasing.hpp"
#include "editor/document/level_moves.hpp"
#include "editor/document/operations.hpp"
#include "editor/document/type_edits.hpp"
#include "tests/editor/driver.hpp"
#include "tests/editor/files/map_judge.hpp"
#include "tests/support/random.hpp"

namespace shadowbox {
namespace {

using testing::HasSubstr;

/// One user's work on one map.
class MapSession {
 public:
  /// Unless it `strays`, every edit is one that a map can hold.
  MapSession(Driver& user, const TempFolder& folder, unsigned seed, bool strays)
      : editor_(user.editor), folder_(folder), seed_(seed), random_(seed + 1000), strays_(strays) {
    const RandomMap map(seed, 0);
    editor_.opener.adopt(must(open_scene(folder.write(map.name, map.text).string())));
    editor_.debugger.set_mode(Mode::edit);
    versions_.push_back({map, scene(), 0});
  }

  const Scene& scene() const { return editor_.editing.scene(); }
  std::filesystem::path path() const { return folder_ / versions_.back().map.name; }

  void work() {
    for (int steps = random_.between(1, 9); steps > 0; --steps) {
      const std::size_t choice = random_.below(16);
      if (choice == 0) reload();
      if (choice == 1 || choice == 2) go_back_to(std::max<std::size_t>(done(), 1) - 1);
      if (choice == 3) save_and_judge();
      if (choice > 3) edit();
    }
    save_and_judge();
  }

  void expect_undoing_it_all_restores_the_file() {
    go_back_to(0);
    EXPECT_EQ(save(), "");
    // The counters stay above the ids that the undone work was saved with.
    std::string expected = versions_[0].map.text;
    for (const auto& [counter, value] : first_counters_) {
      const std::size_t digits = expected.find_first_of("0123456789", expected.find(counter));
      expected.replace(digits, expected.find_first_not_of("0123456789", digits) - digits,
                       std::to_string(value));
    }
    EXPECT_EQ(must(read_file(path())), expected);
  }

  std::size_t listings = 0;

 private:
  struct Version {
    RandomMap map;
    Scene imported;
    /// How many steps were done once it had come in.
    std::size_t steps = 0;
  };

  std::size_t done() const { return editor_.editing.history().done(); }

  void go_back_to(std::size_t steps) {
    editor_.editing.go_to(steps);
    while (versions_.back().steps > steps) versions_.pop_back();
  }

  void reload() {
    const RandomMap map(seed_, ++revision_);
    const auto earlier = std::filesystem::last_write_time(path());
    folder_.write(map.name, map.text);
    std::filesystem::last_write_time(path(), earlier + std::chrono::seconds(2));
    ASSERT_TRUE(editor_.watcher.look());
    if (!editor_.prompts.questions.empty()) editor_.prompts.answer(0);
    versions_.push_back({map, must(open_scene(path().string())).file.scene, done()});
  }

  /// Returns the list of what stays unsaved.
  std::string save() {
    editor_.actions["save_to_map"].run();
    if (editor_.prompts.questions.empty()) return "";
    const Question question = editor_.prompts.questions.front();
    editor_.prompts.answer(0);
    EXPECT_TRUE(editor_.prompts.questions.empty());
    const std::size_t list = question.text.find("The map cannot hold");
    EXPECT_TRUE(list != std::string::npos || question.title.starts_with("Save to")) << question.text;
    return question.text.substr(std::min(list, question.text.size()));
  }

  /// An infinite map's field starts at whatever lies furthest up and left, so it is put where the scene has
  /// it.
  Scene reopened() const {
    const OpenedScene opened = must(open_scene(path().string()));
    const Vec2 origin = editor_.file.map->base_of(editor_.editing.document()).link->shift;
    Scene again = opened.file.scene;
    apply(must(move_level(again, origin - opened.map->contents.link->shift)), again);
    return again;
  }

  void save_and_judge() {
    const std::string unsaved = save();
    const std::string saved = must(read_file(path()));
    SourceFiles files;
    const MapElement map = files.parse(saved, path());
    for (const char* counter : {"nextlayerid", "nextobjectid"}) {
      if (versions_.size() == 1 && map.find(counter))
        first_counters_[counter] = std::max(first_counters_[counter], map.whole(counter, 1, max_coordinate));
    }
    std::vector<std::string> steps;
    for (std::size_t i = 0; i < done(); ++i) steps.push_back(editor_.editing.history().steps()[i].name);
    SCOPED_TRACE(fmt::format("after {}", fmt::join(steps, ", ")));
    const std::set<std::string> lost = names_that_differ(scene(), reopened());
    EXPECT_EQ(lost.empty(), unsaved.empty()) << unsaved << fmt::format("{}", fmt::join(lost, ", "));
    EXPECT_EQ(editor_.editing.document().modified(), !unsaved.empty());
    EXPECT_TRUE(strays_ || unsaved.empty()) << unsaved;
    for (const std::string& name : lost) EXPECT_THAT(unsaved, HasSubstr(name));
    expect_the_rest_is_kept(versions_.back().map, saved, versions_.back().imported, scene());
    if (!unsaved.empty()) ++listings;
  }

  /// A body, with any other pieces of its object, and with its key or its gate.
  Selection some_thing() {
    const Body* chosen = nullptr;
    const auto is_fixed = [&](const Body& body) {
      const auto layer = layers_of(scene().field).find_layer(body.from_layer);
      return body.locked || (layer && layers_of(scene().field).layers[*layer].name == "Frame");
    };
    while (chosen == nullptr || is_fixed(*chosen))
      chosen = &scene().bodies[random_.below(scene().bodies.size())];
    Selection selection;
    for (const Body& body : scene().bodies) {
      const bool is_rock = body.name.starts_with("Rock") && chosen->name.starts_with("Rock");
      if (&body == chosen || is_rock || std::ranges::count(body.needs.names, chosen->name) > 0 ||
          std::ranges::count(chosen->needs.names, body.name) > 0)
        selection.add(body.id);
    }
    return selection;
  }

  /// Any that is not the frame.
  std::size_t some_tile_layer() {
    const std::vector<Layer>& layers = layers_of(scene().field).layers;
    while (true) {
      const std::size_t index = random_.below(layers.size());
      if (holds_tiles(layers[index]) && layers[index].name != "Frame") return index;
    }
  }

  void change(const char* name, const Edit& edit) { editor_.editing.change(name, edit); }

  void paint() {
    const std::size_t index = some_tile_layer();
    const auto field = ready_to_paint(scene().field, index, {8, 8});
    if (!field) return;
    const Backdrop::Content& content = layers_of(*field);
    const Layer& layer = content.layers[index];
    LayerStroke stroke(content, index);
    for (int cells = random_.between(1, 5); cells > 0; --cells) {
      const auto sheet = static_cast<std::uint32_t>(random_.below(content.sheets.size()));
      const Swatch swatch{sheet, content.sheets[sheet].source_at(random_.point(0, 3)),
                          static_cast<Flips>(random_.below(8))};
      const Vec2 pixel = scene().field.size - Vec2{random_.between(24, 140), random_.between(16, 72)};
      stroke.put(layer.cell_at(pixel), random_.one_in(4) ? std::nullopt : std::optional{swatch});
    }
    Edit edit{.field = *field};
    paint_tiles(scene(), index, stroke.cells, {}, edit);
    change("paint", edit);
  }

  /// Only in the middle, which is clear of the frame, and never a part of an object.
  void erase() {
    const Edit edit = erase_cells(scene(), {{}, {8, 8}}, {box_at(random_.point(5, 7), random_.point(1, 3))});
    Selection touched(edit.removed);
    for (const Body& body : edit.changed) touched.add(body.id);
    if (std::ranges::all_of(touched.bodies(scene()), [](const Body* body) { return is_of_tiles(*body); }))
      change("erase", edit);
  }

  /// An infinite map's field is whatever it holds, so that may not come back at its size.
  void move_the_level() {
    if (!strays_ && editor_.file.map->origin.contents.link->size == Vec2{}) return;
    change("resize the field",
           must(resize_field(scene(), scene().field.size + random_.point(-1, 3) * 8, random_.point(0, 2))));
    if (random_.one_in(2)) return;
    editor_.actions["select_all"].run();
    change("move it all", move_bodies(scene(), editor_.selection, random_.point(0, 1) * 8));
  }

  void edit_layers() {
    const std::size_t index = some_tile_layer();
    const Layer& layer = layers_of(scene().field).layers[index];
    switch (random_.below(5)) {
      case 0: return change("new layer", {.field = must(with_new_layer(scene().field, 2, {8, 8}))});
      case 1:
        return change("new tileset", add_sheet(scene(), {.image = (folder_ / "other.png").string(),
                                                         .name = "other",
                                                         .tile_size = {8, 8}}));
      case 2:
        if (layer.name != "Walls") change("remove a layer", remove_layer(scene(), index));
        return;
      case 3: return change("fade", change_layer(scene(), index, [](Layer& each) { each.tint.a = 102; }));
      default:
        return change("parallax", change_layer(scene(), index, [](Layer& each) {
                        each.parallax = {2500, 7500};
                      }));
    }
  }

  void edit_a_body(const Selection& selection) {
    const Body body = *selection.bodies(scene())[0];
    const bool is_object = body.from_object != 0 || body.copy_of != 0;
    if (!is_object || selection.size() > 1 || body.kind == Kind::player) return;
    switch (random_.below(4)) {
      case 0:
        return change("rename",
                      rename_body(scene(), body.id, fmt::format("a <new> \"n\xC3\xA4me\" {}.", done())));
      case 1:
        return change(
            "values", change_bodies(scene(), selection, [](Body& each) {
              std::ranges::replace(each.properties, UnknownKey{"worth", "5"}, UnknownKey{"worth", "7.5"});
              if (std::erase(each.properties, UnknownKey{"extra", "true"}) == 0)
                each.properties.push_back({"extra", "true"});
            }));
      case 2:
        if (!body.path.empty())
          change("path", change_bodies(scene(), selection, [](Body& each) { each.path = {{0, 7}, {4, 7}}; }));
        return;
      default:
        if (body.shape.is_box()) change("resize", {.changed = {must(resized(body, random_.point(3, 12)))}});
    }
  }

  /// Places another of a body's type, or changes that type.
  void use_a_type(const Body& body, std::size_t pieces) {
    const std::string type = body.type;
    if (type.empty() || pieces > 1 || body.kind == Kind::player || body.name.starts_with("a <new>")) return;
    if (random_.one_in(2) && body.shape.is_box())
      return change("resize a type", change_type(scene(), type, [&](Body& each) {
                      each = must(resized(each, random_.point(3, 12)));
                    }));
    Body added = *body_of({nullptr, type}, scene());
    added.position = random_.point(30, 70);
    const bool has_a_name_of_its_own = without_number(added.name) != without_number(body.name);
    if (!has_a_name_of_its_own && !added.needs.any() && added.name != "key")
      change("place a type", add_thing(scene(), added));
  }

  /// An edit that no map can hold.
  void stray(const Selection& selection) {
    const Body& body = *selection.bodies(scene())[0];
    std::size_t layer = 1;
    switch (random_.below(4)) {
      case 0: return change("rule", {.rules = {{find_parameter("tick_rate"), 17}}});
      case 1:
        return change("lock", change_bodies(scene(), selection,
                                            [](Body& each) { each.locked = each.kind != Kind::player; }));
      case 2: return change("reorder", move_layer(scene(), layer, false));
      default:
        if (body.kind == Kind::wall && body.path.empty())
          change("new path", change_bodies(scene(), Selection({body.id}), [](Body& each) {
                   each.path = {{5, 0}};
                 }));
    }
  }

  void edit() {
    const std::size_t before = done();
    const Selection selection = some_thing();
    const bool is_player = selection.bodies(scene())[0]->kind == Kind::player;
    editor_.selection = selection;
    switch (random_.below(strays_ ? 20 : 17)) {
      case 0:
      case 1: paint(); break;
      case 2:
      case 3:
        change("move", move_bodies(scene(), selection,
                                   random_.one_in(2) ? random_.point(-9, 9) : random_.point(-1, 1) * 8));
        break;
      case 4:
        if (!is_player) change("delete", delete_bodies(scene(), selection));
        break;
      case 5:
        if (!is_player) editor_.actions["duplicate"].run();
        break;
      case 6:
        if (is_player) break;
        editor_.actions["cut"].run();
        editor_.view.pointer = to_point(random_.point(40, 70));
        editor_.actions["paste"].run();
        break;
      case 7:
        change("add", add_bodies(scene(), {{.kind = random_.one_in(2) ? Kind::hazard : Kind::crate,
                                            .position = random_.point(30, 70),
                                            .shape = Shape::box({7, 5})}}));
        break;
      case 8: edit_layers(); break;
      case 9:
      case 10: edit_a_body(selection); break;
      case 11:
      case 12: move_the_level(); break;
      case 13: erase(); break;
      case 14:
      case 15:
      case 16: use_a_type(*selection.bodies(scene())[0], selection.size()); break;
      default: stray(selection);
    }
    if (!is_tidy()) go_back_to(before);
  }

  /// An import frees a player from a wall, and an infinite map's field grows to hold all that is in it.
  bool is_tidy() const {
    const Body& player = *std::ranges::find(scene().bodies, Kind::player, &Body::kind);
    return !strays_of(scene()).any() && std::ranges::all_of(scene().bodies, [&](const Body& body) {
      const Box box = grown(at_start(body).bounds(), is_of_tiles(body) && !is_worn(role_of(body)) ? 0 : 1);
      return contains({{}, scene().field.size}, body.path.empty() ? box : grown(box, 9)) &&
             (&body == &player || !overlap(box, at_start(player).bounds()));
    });
  }

  Editor& editor_;
  const TempFolder& folder_;
  unsigned seed_;
  Random random_;
  bool strays_;
  int revision_ = 0;
  std::vector<Version> versions_;
  /// The highest that any save of the first version has written.
  std::map<std::string, std::int32_t> first_counters_;
};

class RandomMaps : public testing::Test {
 protected:
  RandomMaps() { RandomMap::write_companions(folder); }

  /// Every 24 seeds cover each format and encoding, finite and infinite.
  static unsigned seed_count() {
    const char* wanted = std::getenv("SHADOWBOX_MAP_SEEDS");
    return wanted != nullptr ? static_cast<unsigned>(must(parse_whole(wanted, 1, max_coordinate))) : 48;
  }

  TempFolder folder;
  Driver user;
};

TEST_F(RandomMaps, ReopenAsTheSceneAndKeepAllElse) {
  for (unsigned seed = 0; seed < seed_count() && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    MapSession session(user, folder, seed, false);
    session.work();
    session.expect_undoing_it_all_restores_the_file();
  }
}

TEST_F(RandomMaps, ListJustWhatTheyCannotHoldAndStayUnsaved) {
  std::size_t listings = 0;
  for (unsigned seed = 0; seed < seed_count() && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    MapSession session(user, folder, seed + 48, true);
    session.work();
    listings += session.listings;
  }
  EXPECT_GT(listings, seed_count() / 5);
}

#ifndef _WIN32
TEST_F(RandomMaps, AreReadByTiledAsWeReadThem) {
  for (unsigned seed = 0; seed < seed_count() / 2 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    MapSession session(user, folder, seed + 96, false);
    session.work();
    const std::string command = fmt::format(
        "cd {0} && HOME=. XDG_CONFIG_HOME=$PWD XDG_RUNTIME_DIR=$PWD QT_QPA_PLATFORM=offscreen tiled "
        "--embed-tilesets --detach-templates "
        "--export-map json {1} theirs.tmj >log 2>&1",
        for_a_shell(folder.path().string()), session.path().filename().string());
    std::filesystem::remove(folder / "theirs.tmj");
    ASSERT_EQ(std::system(command.c_str()), 0) << folder.read("log");
    EXPECT_THAT(
        names_that_differ(session.scene(), must(open_scene((folder / "theirs.tmj").string())).file.scene),
        testing::IsEmpty());
  }
}
#endif

}  // namespace
}  // namespace shadowbox
