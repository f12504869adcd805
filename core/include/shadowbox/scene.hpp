#pragma once

// What an author writes down. docs/scene-file.md describes each field.

#include <shadowbox/geometry.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace shadowbox {

enum class Kind : std::uint8_t { player, ball, crate, wall, goal, label, hazard, pickup, ladder, decoration };
enum class Facing : std::uint8_t { down, left, up, right };
enum class Model : std::uint8_t { classic, swept, platformer, script };
/// How many goals must be filled.
enum class Winning : std::uint8_t { all, any };

/// A speed, a change of speed or a share in ten-thousandths, so that four decimals are held exactly.
using FineSpeed = std::int64_t;

/// Pixels a tick, to four decimals. It takes no bare number, so that its unit is always said.
class TickSpeed {
 public:
  constexpr TickSpeed() = default;
  static constexpr TickSpeed from_fine(FineSpeed ten_thousandths) {
    TickSpeed speed;
    speed.fine_ = ten_thousandths;
    return speed;
  }
  /// To the nearest ten-thousandth. What is no number, or far too large, gives a speed that no scene may
  /// have.
  static constexpr TickSpeed from_pixels(double pixels) {
    if (!(pixels > -1e12 && pixels < 1e12)) return from_fine(INT64_MAX);
    const auto halves = static_cast<FineSpeed>(pixels * 20'000);
    return from_fine(halves / 2 + halves % 2);
  }

  constexpr FineSpeed fine() const { return fine_; }
  constexpr double pixels() const { return static_cast<double>(fine_) / 10'000; }
  bool operator==(const TickSpeed&) const = default;

 private:
  FineSpeed fine_ = 0;
};

/// How a ball or a crate is moving when the scene starts.
struct StartVelocity {
  TickSpeed x{};
  TickSpeed y{};

  bool operator==(const StartVelocity&) const = default;
};

/// Names a body for as long as its scene is in memory, whatever is renamed or reordered. Never 0.
using BodyId = std::uint32_t;

struct Color {
  std::uint8_t r = 0;
  std::uint8_t g = 0;
  std::uint8_t b = 0;
  std::uint8_t a = 255;

  bool operator==(const Color&) const = default;
};

/// A key that this version does not know, kept so that saving does not lose it.
struct UnknownKey {
  std::string key;
  std::string json;

  bool operator==(const UnknownKey&) const = default;
};
using UnknownKeys = std::vector<UnknownKey>;

/// Rules that are written in Lua. The library keeps them with a scene, and only the program plays them.
struct Script {
  struct Code;

  /// A file's absolute path, or `builtin:NAME`. Empty for none.
  std::string path{};
  /// Null until the program has read it.
  std::shared_ptr<const Code> code{};

  bool operator==(const Script& other) const { return path == other.path; }
};

struct Rules {
  Model model = Model::classic;
  TickSpeed step = TickSpeed::from_pixels(10);
  std::int32_t tick_rate = 10;
  bool diagonal = true;
  std::optional<std::int32_t> push_limit;
  std::int32_t nudge = 0;
  TickSpeed gravity = TickSpeed::from_pixels(0.5);
  TickSpeed jump = TickSpeed::from_pixels(8);
  TickSpeed max_fall = TickSpeed::from_pixels(12);
  std::int32_t coyote = 0;
  UnknownKeys unknown;
  bool pit = false;
  Winning win = Winning::all;
  bool one_way_slopes = false;
  bool drop_through = false;
  std::optional<FineSpeed> acceleration{};
  std::optional<FineSpeed> deceleration{};
  std::optional<FineSpeed> air_acceleration{};
  std::optional<FineSpeed> air_deceleration{};
  std::optional<FineSpeed> jump_cut{};
  std::optional<FineSpeed> fall_gravity{};
  std::optional<std::int32_t> jump_buffer{};
  std::int32_t air_jumps = 0;
  std::optional<FineSpeed> wall_slide{};
  std::optional<FineSpeed> wall_jump{};
  std::int32_t wall_jump_ticks = 8;
  std::optional<FineSpeed> climb{};
  std::optional<FineSpeed> kick{};
  std::optional<FineSpeed> friction{};
  std::optional<FineSpeed> bounce{};
  Script script{};
  /// Values for the script's own parameters, each a name and its JSON.
  UnknownKeys parameters{};

  bool operator==(const Rules&) const = default;
};

/// The tile and image layers. Only their bodies play, so their content is not public. Copies share it.
struct Backdrop {
  struct Content;
  /// Null when there are no layers.
  std::shared_ptr<const Content> content;

  bool operator==(const Backdrop& other) const;
};

/// How a picture fills a room of another size. `cover` keeps its shape and crops it. `nine_slice` keeps its
/// corners and repeats the rest.
enum class Fit : std::uint8_t { stretch, repeat, cover, nine_slice };

struct Field {
  Vec2 size{640, 480};
  /// An image's absolute path or `builtin:NAME`. Empty for a plain ground.
  std::string background;
  Backdrop backdrop;
  UnknownKeys unknown;
  /// Of the background.
  Fit fit = Fit::stretch;

  bool operator==(const Field&) const = default;
};

/// One picture on a sprite sheet.
struct Frame {
  Box rect;
  /// Absent when it serves every facing.
  std::optional<Facing> facing;

  bool operator==(const Frame&) const = default;
};

enum class Gait : std::uint8_t { idle, run, jump, fall, climb };

/// The frames that a body shows in turn while it moves in one way.
struct Animation {
  Gait gait = Gait::idle;
  std::vector<Box> frames{};
  /// Frames a second.
  std::int32_t rate = 8;
  /// One image that holds all its frames, or one for each frame. Empty for the art's own image. Frames from
  /// these keep the scale of the art's own picture, and stand on the middle of its lower edge.
  std::vector<std::string> images{};
  /// How far frames from `images` are moved from there, in their own pixels.
  Vec2 offset{};

  bool operator==(const Animation&) const = default;
};

struct Art {
  /// An image's absolute path or `builtin:NAME`. Empty for the built-in art of the body's kind.
  std::string image;
  std::optional<Color> color_key;
  /// Empty for the whole image.
  std::vector<Frame> frames;
  /// Where the picture goes, in pixels from the top left of the body's bounding box.
  Vec2 offset;
  /// The picture's size on the field. Absent to fill the bounding box.
  std::optional<Vec2> size;
  /// Whether resizing the body scales the picture too.
  bool linked = true;
  UnknownKeys unknown;
  Fit fit = Fit::stretch;
  /// The side of a nine-slice's corners, in the image's pixels.
  std::int32_t border = 0;
  /// They go before `frames`. At most one for each gait, in that order.
  std::vector<Animation> animations{};
  /// Whether the picture is mirrored while the body faces left.
  bool mirror = false;
  /// A bit each: 1 mirrors X, 2 mirrors Y, and 4 swaps X and Y first.
  std::uint8_t flips = 0;
  /// In hundredths of a degree, clockwise about the picture's top left.
  std::int32_t rotation = 0;

  bool operator==(const Art&) const = default;
};

/// The pickups that must be gone before a wall is, or before a goal can be filled.
struct Needs {
  bool all = false;
  std::vector<std::string> names{};

  bool any() const { return all || !names.empty(); }
  bool operator==(const Needs&) const = default;
};

/// The user's own values on a body, each a key and its JSON. No rule reads them.
using Properties = std::vector<UnknownKey>;

struct Body {
  BodyId id = 0;
  std::string name;
  Kind kind = Kind::wall;
  Vec2 position;
  Shape shape;
  Facing facing = Facing::right;
  StartVelocity velocity;
  bool one_way = false;
  Kind accepts = Kind::ball;
  /// A label's words, their height in pixels and their colour.
  std::string text;
  std::int32_t font_size = 28;
  Color color;
  Art art;
  /// These two affect only the editor.
  bool hidden = false;
  bool locked = false;
  UnknownKeys unknown;
  /// Offsets from `position`, which the body travels through at `speed`.
  std::vector<Vec2> path{};
  FineSpeed speed = 10'000;
  /// The upward speed that a wall gives a player who stands on it. 0 for none.
  FineSpeed spring = 0;
  Needs needs{};
  Properties properties{};
  /// The layer that it came from, and its object there. With no object it is of the layer's tiles. 0 for
  /// none.
  std::int32_t from_layer = 0;
  std::int32_t from_object = 0;
  /// The map's object that it is a copy of, or 0. On the map a copy has that object's name, unless it has
  /// been renamed.
  std::int32_t copy_of = 0;
  bool renamed_copy = false;
  /// The name of one of the scene's types, or empty. The body's other members already hold what it takes from
  /// there.
  std::string type{};

  bool operator==(const Body&) const = default;
};

/// What many bodies share.
struct BodyType {
  std::string name;
  /// The values that its bodies have unless they say otherwise.
  Body body{};
  /// These three have no default, so a type may leave them to each body.
  bool has_kind = true;
  bool has_shape = true;
  bool has_position = false;

  bool operator==(const BodyType&) const = default;
};

struct Velocity {
  FineSpeed x = 0;
  FineSpeed y = 0;

  constexpr FineSpeed& operator[](Axis axis) { return axis == Axis::x ? x : y; }
  constexpr FineSpeed operator[](Axis axis) const { return axis == Axis::x ? x : y; }
  bool operator==(const Velocity&) const = default;
};

/// The part of the lab that a lesson shows.
enum class LabView : std::uint8_t { line, xy, lamp, plot, axes, steps, push_out, motion, code };
enum class LessonTask : std::uint8_t {
  none,
  overlap,
  touch,
  one_axis,
  hidden_gap,
  gap,
  normal_gap,
  last_step,
  least_push,
  corner_gap,
  split,
  tunnel,
  code
};

/// Makes a scene open in the program's lab. docs/learning.md describes it.
struct Lesson {
  LabView shows = LabView::axes;
  LessonTask task = LessonTask::none;
  /// The task in the teacher's own words, and what is said once it is done. Either may be empty.
  std::string prompt{};
  std::string after{};
  UnknownKeys unknown{};

  bool operator==(const Lesson&) const = default;
};

/// What a scene says about itself. None of it affects a tick.
struct About {
  std::string name;
  /// What to look for, or how to win.
  std::string note;
  /// A key script that shows the point of the scene.
  std::string script;
  /// The phase of the script's last tick that shows it best. Empty for the tick's end.
  std::string script_phase;
  /// The next level: a file's absolute path, with `#LEVEL` after it for a map's level, or `builtin:NAME`.
  std::string next;
  UnknownKeys unknown;
  std::optional<Lesson> lesson{};

  bool operator==(const About&) const = default;
};

struct Scene {
  About about;
  Field field;
  Rules rules;
  std::vector<Body> bodies;
  std::vector<BodyType> types{};

  bool operator==(const Scene&) const = default;
};

}  // namespace shadowbox
