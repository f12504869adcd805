// Makes a scene of a level and its roles.
#include <fmt/core.h>
#include <algorithm>

#include "core/formats/guess/doors.hpp"
#include "core/formats/guess/guesses.hpp"
#include "core/formats/guess/scaled_rules.hpp"
#include "core/formats/guess/start_spot.hpp"
#include "core/formats/guess/summary.hpp"
#include "core/formats/level/body_maker.hpp"
#include "core/formats/level/finishing.hpp"
#include "core/formats/level/hitboxes.hpp"
#include "core/formats/level/links.hpp"
#include "core/formats/level/map_types.hpp"
#include "core/formats/level/slopes.hpp"
#include "core/formats/tiled/exported_map.hpp"
#include "core/geometry/boxes.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/models.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {

namespace {

struct PlayerOrigin {
  /// Neither the map nor the user says where it starts.
  bool is_made_up = false;
  bool is_place_guessed = false;
  bool is_size_guessed = false;
};

class Assembler {
 public:
  Assembler(Level& level, MapContents& contents, const MapPath& path, const ImportOptions& options)
      : level_(level),
        contents_(contents),
        path_(path),
        options_(options),
        project_(level.exported ? Project{} : options.project.value_or(Project{})),
        guesses_(options.guess || (!options.roles && project_.guess.value_or(true))),
        casting_(level, words_) {}

  Result<Scene> assemble() {
    contents_.subjects = list_subjects(level_);
    contents_.has_rules = level_.exported.has_value();
    contents_.project = project_.path;
    if (!project_.path.empty()) {
      contents_.sources.push_back(project_.path);
      contents_.summary.push_back(fmt::format("Using the choices in {}.", project_.path.string()));
    }
    cast();
    auto made = make_bodies(level_, casting_);
    if (!made) return made.error();
    note_what_is_left_out(casting_, words_, level_.notes);
    list_roles(made->origins);
    list_guessed_bodies(made->origins);
    if (level_.exported) name_bodies(made->scene);
    if (const auto finished = level_.exported ? Result<void>{} : finish(made->scene, made->origins);
        !finished)
      return finished.error();
    if (level_.exported) follow_the_export(level_, made->scene);
    if (!level_.exported) note_kept_bodies(made->scene);
    if (!level_.exported) make_types(made->scene);
    contents_.guessed = contents_.open_guesses.parts(made->scene);
    return std::move(made->scene);
  }

 private:
  bool side_view() const { return traits_of(model_).jumps; }

  GivenRoles given_roles() const {
    GivenRoles given;
    for (const auto& [key, each] : project_.types) {
      if (each.role) given.add(each.type.name, each.role);
    }
    for (const auto& [what, role] : project_.roles) given.add(what, role);
    for (const auto& [what, role] : options_.roles.value_or(Roles{})) given.add(what, role);
    for (const auto& [what, role] : options_.changes) given.add(what, role);
    return given;
  }

  void make_types(Scene& scene) {
    gather_types(scene);
    GivenRoles given = given_roles();
    add_unused_types(scene, level_, project_.types, given, guesses_ ? &words_ : nullptr);
    for (const Member& member : casting_.members) {
      if (member.object != nullptr && picture_offset(*member.object) != Vec2{})
        contents_.picture_offsets.emplace(member.object->type_name, picture_offset(*member.object));
    }
  }

  void cast() {
    GivenRoles given = given_roles();
    casting_.give(given, guesses_);
    if (level_.exported) {
      cast_export();
    } else {
      choose_model(given);
      guesses_ ? guess_roles(level_, casting_, side_view()) : doubt_idle_workings(casting_);
    }
    casting_.cast_shapes(given, guesses_, words_);
    if (!level_.exported) tie_paths(casting_, words_);

    std::vector<std::string_view> names;
    for (const Subject& subject : contents_.subjects) names.emplace_back(subject.what);
    for (const auto& [what, role] : options_.roles.value_or(Roles{})) {
      if (given.is_known(what) || role == Role::ignore) continue;
      level_.notes.add("Given a role, but not in this level",
                       in_quotes(what) + (names.empty() ? ""
                                                        : fmt::format(" (the nearest is {})",
                                                                      in_quotes(nearest_word(what, names)))));
    }
  }

  /// An export's classes are roles. What has been added to it since is guessed.
  void cast_export() {
    model_ = level_.exported->rules.model;
    if (!guesses_) return;

    for (Member& member : casting_.members) {
      if (!member.given_by.empty()) continue;
      const Body* details = member.object != nullptr ? member.object->details.get() : nullptr;
      const auto role = parse_word(member.traits->type, role_names);
      const bool is_typed = details != nullptr && details->type == member.traits->type;
      if (!role && !is_typed) continue;
      member.role = is_typed ? role_of(*details) : static_cast<Role>(*role);
      member.given_by = member.traits->type;
    }
    guess_roles(level_, casting_, side_view());
  }

  void choose_model(GivenRoles given) {
    if (const auto chosen = options_.model ? options_.model : project_.model()) {
      model_ = *chosen;
      return;
    }
    std::vector<ViewGuess> views;
    const auto look_at = [&](const Level& level, Casting& casting) {
      if (guesses_) guess_roles(level, casting, true);
      views.push_back(guess_view(level, casting, words_));
    };
    for (const Level& sample : level_.samples) {
      Casting casting(sample, words_);
      casting.give(given, guesses_);
      look_at(sample, casting);
    }
    if (views.empty()) look_at(level_, casting_);
    const ViewGuess view = shared_view(views);
    model_ = view.is_side_view() ? Model::platformer : Model::swept;
    contents_.summary.push_back(view_sentence(view));
  }

  void list_roles(std::span<const Member* const> origins) {
    for (const Member& member : casting_.members) {
      if (!member.given_by.empty()) contents_.roles[member.given_by] = member.role;
      if (member.given_by.empty() && member.role != Role::ignore)
        contents_.roles.emplace(member.clue.what, member.role);
    }
    std::set<std::string_view> fruitful;
    for (std::size_t i = 0; i < origins.size(); ++i) {
      if (i == 0 || origins[i]->layer != origins[i - 1]->layer)
        fruitful.insert(origins[i]->layer->names.begin(), origins[i]->layer->names.end());
    }
    for (Subject& subject : contents_.subjects) subject.made_bodies = fruitful.contains(subject.what);
  }

  void list_guessed_bodies(std::span<const Member* const> origins) {
    OpenGuesses& open = contents_.open_guesses;
    for (const Member* member : origins) {
      if (!member->given_by.empty() || member->role == Role::ignore) continue;
      open.walls = open.walls || kind_of(member->role) == Kind::wall;
      open.goal = open.goal || member->role == Role::goal;
    }
    // A switch or a gate that is not understood may change what is in the way.
    for (const Member& member : casting_.members) {
      const bool counts_pickups = member.role == Role::door && member.workings.needs_pickups;
      open.walls = open.walls || member.doubt != Doubt::none || counts_pickups;
    }
  }

  void list_guessed_settings(const Scene& scene, const Body& player, const PlayerOrigin& origin) {
    OpenGuesses& open = contents_.open_guesses;
    open.rules = rules_chosen_for(scene, side_view());
    if (options_.model) std::erase(open.rules, "model");
    for (const RuleValue& rule : project_.rules) std::erase(open.rules, rule.parameter->key);
    for (const Body& body : scene.bodies) {
      const ClassType* of_class = find_class(project_.types, body.type);
      const bool is_stated = of_class != nullptr && of_class->stated.contains("needs");
      if (body.kind == Kind::goal && body.needs.any() && !is_stated)
        open.needs.push_back(body.name + ".needs");
    }
    if (origin.is_place_guessed) open.player = {player.name + ".x", player.name + ".y"};
    if (origin.is_size_guessed)
      open.player.insert(open.player.end(), {player.name + ".width", player.name + ".height"});
  }

  /// What the user chose, or else what the game's other levels would have.
  Vec2 player_size() {
    if (const auto chosen = options_.player_size ? options_.player_size : project_.player_size)
      return *chosen;
    for (const auto& [key, each] : project_.types) {
      if (each.role == Role::player && each.type.has_shape) return each.type.body.shape.bounds().size();
    }
    for (const MapObject& entity : level_.entities) {
      if (words_(entity.type).sign == Sign::player && !words_(entity.type).is_marker)
        return entity.bounds().size();
    }
    return usual_player_size(level_.cell_size);
  }

  std::optional<Vec2> player_place() const {
    const auto found = project_.starts.find(project_.start_key(path_.real, contents_.level_name()));
    return options_.player_place || found == project_.starts.end() ? options_.player_place : found->second;
  }

  PlayerOrigin settle_player(Scene& scene, std::span<const Member* const> origins) {
    const auto index = static_cast<std::size_t>(std::ranges::find(scene.bodies, Kind::player, &Body::kind) -
                                                scene.bodies.begin());
    const bool is_missing = index == scene.bodies.size();
    Box spot = box_at({level_.area.size().x / 2, level_.area.size().y / 2}, {});
    if (is_missing) spot = start_spot(level_, casting_, side_view()).value_or(spot);
    Body& player = is_missing ? scene.bodies.emplace_back(Body{.kind = Kind::player}) : scene.bodies[index];
    if (!is_missing) spot = at_start(player).bounds();
    const bool is_point =
        !is_missing && origins[index]->object != nullptr && origins[index]->object->bounds().size() == Vec2{};
    const ClassType* of_class = find_class(project_.types, player.type);
    if (of_class == nullptr && !is_missing) of_class = class_type_of(project_.types, *origins[index]->traits);
    const bool has_hitbox = of_class != nullptr && of_class->has_hitbox();
    const bool is_marker =
        !has_hitbox && (is_missing || is_point ||
                        (origins[index]->clue.meaning.is_marker && origins[index]->given_by.empty()));
    const bool has_size = options_.player_size || (project_.player_size && !has_hitbox);
    if (is_marker || has_size) {
      const Box box = fitted_in(spot, player_size(), side_view() && !is_point);
      if (is_marker) player.art = {};
      if (!player.art.image.empty()) player.art.size = player.art.size.value_or(spot.size());
      if (!player.art.image.empty())
        player.art.offset = within_limits(player.art.offset + spot.min - box.min);
      player.shape = Shape::box(box.size());
      player.position = box.min;
    }
    const std::optional<Vec2> place = player_place();
    player.position = place.value_or(player.position);
    free_player(scene, is_missing && !place && side_view(), level_.notes);
    const bool is_guessed = is_missing || origins[index]->given_by.empty();
    return {is_missing && !place, is_guessed && !place,
            (is_guessed || is_marker) && !has_size && !has_hitbox};
  }

  Result<void> finish(Scene& scene, std::span<const Member* const> origins) {
    const PlayerOrigin player_origin = settle_player(scene, origins);
    if (scene.bodies.size() > max_bodies) return Error{"the map is over the limit of 1,000,000 bodies"};
    name_bodies(scene);
    const Body player = *std::ranges::find(scene.bodies, Kind::player, &Body::kind);
    scene.rules = scaled_rules(model_, player.shape.bounds().size(), level_.cell_size);
    if (scene.rules.pit && !has_floor(scene)) {
      scene.rules.pit = false;
      level_.notes.add("Nothing is under the player, so the field's bottom is a floor and no pit");
    }
    tie_doors(scene, origins, level_.notes);
    settle_goals(scene,
                 std::ranges::none_of(casting_.members,
                                      [](const Member& member) {
                                        return member.role == Role::goal && !member.given_by.empty();
                                      }),
                 level_.notes);
    if (side_view()) lift_sunk_bodies(scene, std::max(level_.cell_size.y / 4, 2), level_.notes);

    for (const auto& [rule, value] : project_.rules) rule->set(scene.rules, value);
    scene.rules.model = model_;
    if (const auto valid = validate(scene.rules); !valid)
      return Error{fmt::format("with the rules of {}, {}", project_.path.string(), valid.error().message)};
    BodyId id = 0;
    for (Body& body : scene.bodies) {
      body.id = ++id;
      if (body.spring > 0) body.spring = spring_speed(scene.rules);
      if (!body.path.empty()) body.speed = path_speed(scene.rules);
    }
    follow_classes(scene, project_.types, level_.notes);
    list_guessed_settings(scene, player, player_origin);
    summarise(scene, player_origin.is_made_up ? std::optional{player.position} : std::nullopt);
    return {};
  }

  std::string command() const {
    std::string text = "shadowbox " + for_a_shell(path_.typed);
    if (contents_.levels.size() > 1) text += fmt::format(" --level {}", contents_.level + 1);
    if (guesses_) text += " --guess";
    for (const auto& [what, role] : options_.roles.value_or(Roles{}))
      text += " --role " + for_a_shell(fmt::format("{}={}", what, name_of(role)));
    return text;
  }

  void summarise(const Scene& scene, std::optional<Vec2> made_up_player) {
    std::vector<std::string>& summary = contents_.summary;
    const auto lacks = [&](Kind kind) { return std::ranges::count(scene.bodies, kind, &Body::kind) == 0; };
    if (casting_.members.empty()) {
      contents_.no_walls = "This level is empty." + level_.fuller_levels;
      summary = {contents_.no_walls};
      return;
    }
    if (std::string guessed = guesses_sentence(casting_); !guessed.empty())
      summary.push_back(std::move(guessed));
    if (std::string doubts = doubts_sentence(casting_); !doubts.empty()) summary.push_back(std::move(doubts));
    if (contents_.open_guesses.goal && !lacks(Kind::pickup) && !lacks(Kind::goal))
      summary.push_back(needs_sentence(scene, command()));
    const bool lacks_walls =
        lacks(Kind::wall) || std::ranges::none_of(casting_.members, [](const Member& member) {
          return (member.becomes(Role::wall) && member.doubt != Doubt::stays_shut) ||
                 member.becomes(Role::one_way) || member.becomes(Role::spring);
        });
    if (lacks_walls) {
      const std::string advice = advice_for(Role::wall, casting_, words_, command());
      summary.push_back("No walls were found." +
                        (advice.empty() ? " Name them with --role LAYER=wall." : advice));
    }
    if (lacks_walls && guesses_) contents_.no_walls = summary.back();
    if (made_up_player)
      summary.push_back(fmt::format("The map has no player, so one starts at ({}, {}).{}", made_up_player->x,
                                    made_up_player->y,
                                    advice_for(Role::player, casting_, words_, command())));
    if (lacks(Kind::goal))
      summary.push_back("No goal was found, so it cannot be won." +
                        advice_for(Role::goal, casting_, words_, command()));
  }

  Level& level_;
  MapContents& contents_;
  const MapPath& path_;
  const ImportOptions& options_;
  Project project_;
  bool guesses_;
  Vocabulary words_;
  Casting casting_;
  Model model_ = Model::swept;
};

}  // namespace

Result<Import> assemble(Level level, MapContents contents, const MapPath& path,
                        const ImportOptions& options) {
  const Vec2 size = level.area.size();
  if (within_limits(size) != size)
    return Error{fmt::format("the map is {}x{} pixels, over the limit of 1,000,000 a side", size.x, size.y)};
  if (Vocabulary words; !level.exported) {
    contents.value_shapes = shape_cells(
        level, with_changes(options.project ? options.project->shapes : CellShapes{}, options.shapes), words);
    const ClassTypes classes = options.project ? options.project->types : ClassTypes{};
    name_types(level, classes);
    fit_hitboxes(level, classes);
  }
  auto scene = Assembler(level, contents, path, options).assemble();
  if (!scene) return scene.error();
  std::vector<std::string> notes = level.notes.lines();
  if (!contents.project.empty())
    notes.insert(notes.begin(), options.project->warnings.begin(), options.project->warnings.end());
  if (options.keeps_level) contents.whole = std::make_shared<const Level>(std::move(level));
  return Import{*std::move(scene), std::move(notes), std::move(contents)};
}

}  // namespace shadowbox
