// A board of a Sokoban collection.

#include <fmt/core.h>

#include <algorithm>

#include "core/formats/readers.hpp"
#include "core/formats/sokoban/collection.hpp"
#include "core/geometry/boxes.hpp"
#include "core/geometry/pieces.hpp"
#include "core/io/notes.hpp"
#include "core/scene/bodies.hpp"
#include "core/scene/free_spot.hpp"

namespace shadowbox {
namespace {

constexpr std::int32_t cell_side = 32;
constexpr std::size_t max_side = max_coordinate / cell_side;
constexpr std::size_t max_board_cells = 16'000'000;
/// Indents, line ends and the floor after a row are letters, but no cells.
constexpr std::size_t max_board_letters = 4 * max_board_cells;
constexpr std::size_t max_bracket_depth = 64;

constexpr std::string_view floors = " -_\t";
constexpr std::string_view players = "@+pP";
constexpr std::string_view crates = "$*bB";
constexpr std::string_view goals = ".+*PB";

/// Expands counts and brackets, as in `3#2(-$)`, onto the end of `out`.
Result<void> expand(std::string_view line, std::string& out) {
  const Error too_big{
      "the board is over the limit of 16,000,000 cells, or 64,000,000 letters with its margins"};
  std::vector<std::pair<std::size_t, std::size_t>> brackets;  // Where each starts, and its count.
  const std::size_t line_start = out.size();
  std::size_t count = 0;
  for (const char& letter : line) {
    if (is_digit(letter)) {
      count = count * 10 + static_cast<std::size_t>(letter - '0');
      if (count > max_board_letters) return too_big;
      continue;
    }
    if (!is_one_of(letter, board_letters))
      return Error{fmt::format("found {}, expected one of # @ + $ * . or a space",
                               in_quotes(line.substr(static_cast<std::size_t>(&letter - line.data()), 1)))};
    std::size_t times = std::max<std::size_t>(std::exchange(count, 0), 1);
    std::size_t start = out.size();
    if (letter == '(') {
      if (brackets.size() == max_bracket_depth)
        return Error{"brackets are nested over the limit of 64 levels"};
      brackets.emplace_back(start, times);
      continue;
    }
    if (letter == ')') {
      if (brackets.empty()) return Error{"found a ) with no ( before it"};
      std::tie(start, times) = brackets.back();
      brackets.pop_back();
    } else {
      out.append(letter == '\t' ? 8 - (start - line_start) % 8 : 1, letter == '|' ? '\n' : letter);
    }
    const std::size_t length = out.size() - start;
    if (start + std::uint64_t{length} * times > max_board_letters) return too_big;
    // Each copy doubles what the next can take.
    for (const std::size_t end = start + length * times; out.size() < end;)
      out.append(out, start, std::min(out.size() - start, end - out.size()));
  }
  if (!brackets.empty()) return Error{"found a ( that is never closed"};
  if (!out.ends_with('\n')) out += '\n';
  return {};
}

/// A board's letters, with a space for each that a short row lacks.
class Letters {
 public:
  static Result<Letters> of(const Board& board) {
    std::string text;
    std::size_t number = board.line;
    for (std::string_view rest = board.text; !rest.empty(); ++number) {
      if (auto expanded = expand(row_in(take_line(rest)), text); !expanded)
        return Error{fmt::format("line {}: {}", number, expanded.error().message)};
    }
    Letters letters;
    std::vector<std::string_view> rows;
    std::size_t indent = std::string_view::npos;
    std::size_t end = 0;
    for (std::string_view rest = text; !rest.empty() && rows.size() <= max_side;) {
      const std::string_view row = take_line(rest);
      indent = std::min(indent, row.find_first_not_of(floors));
      end = std::max(end, rows.emplace_back(row.substr(0, row.find_last_not_of(floors) + 1)).size());
    }
    const std::size_t width = end - std::min(indent, end);
    if (width > max_side || rows.size() > max_side || width * rows.size() > max_board_cells)
      return Error{fmt::format(
          "line {}: the board is over the limit of 31,250 cells a side, or 16,000,000 in all", board.line)};
    for (const std::string_view row : rows)
      letters.rows_.emplace_back(row.substr(std::min(indent, row.size())));
    letters.size = {static_cast<std::int32_t>(width), static_cast<std::int32_t>(rows.size())};
    return letters;
  }

  char at(Vec2 place) const {
    const std::string& row = rows_[static_cast<std::size_t>(place.y)];
    return static_cast<std::size_t>(place.x) < row.size() ? row[static_cast<std::size_t>(place.x)] : ' ';
  }

  /// The cells with one of these letters, in pixels. It stops soon after there are too many for a scene.
  std::vector<Box> cells_of(std::string_view letters) const {
    std::vector<Box> cells;
    for (std::int32_t y = 0; y < size.y && cells.size() < max_bodies; ++y) {
      const std::string& row = rows_[static_cast<std::size_t>(y)];
      for (auto at = row.begin();
           (at = std::find_first_of(at, row.end(), letters.begin(), letters.end())) != row.end(); ++at)
        cells.push_back(
            box_at(Vec2{static_cast<std::int32_t>(at - row.begin()), y} * cell_side, {cell_side, cell_side}));
    }
    return cells;
  }

  /// Few boxes that cover the walls, in pixels. Nothing if it is plain that they are too many for a scene.
  std::optional<std::vector<Box>> walls() const {
    std::vector<Box> boxes;
    // For each column, the latest box that starts in it.
    std::vector<std::optional<std::size_t>> latest(static_cast<std::size_t>(size.x));
    // However walls are merged, a top left corner needs a box of its own.
    std::size_t corners = 0;
    for (Vec2 place; place.y < size.y; ++place.y) {
      for (place.x = 0; place.x < size.x; ++place.x) {
        if (at(place) != '#') continue;
        const Vec2 start = place;
        while (at(place) == '#') ++place.x;
        const Box run{start * cell_side, (place + Vec2{0, 1}) * cell_side};
        if (start.y == 0 || at(start - Vec2{0, 1}) != '#') ++corners;
        std::optional<std::size_t>& above = latest[static_cast<std::size_t>(start.x)];
        if (above && boxes[*above].max == Vec2{run.max.x, run.min.y}) {
          boxes[*above].max = run.max;
        } else {
          above = boxes.size();
          boxes.push_back(run);
        }
      }
      if (corners >= max_bodies || boxes.size() > 4 * max_bodies) return std::nullopt;
    }
    return fewer_boxes(std::move(boxes));
  }

  /// Whether someone here could walk to the edge, were there no crates off their goals.
  bool leaks_from(Vec2 start) const {
    std::vector<bool> seen(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y));
    for (std::vector<Vec2> open{start}; !open.empty();) {
      const Vec2 place = open.back();
      open.pop_back();
      for (const Vec2 next :
           {place + Vec2{1, 0}, place - Vec2{1, 0}, place + Vec2{0, 1}, place - Vec2{0, 1}}) {
        if (!contains({{}, size}, box_at(next, {1, 1}))) return true;
        const auto index = static_cast<std::size_t>(next.y) * static_cast<std::size_t>(size.x) +
                           static_cast<std::size_t>(next.x);
        if (!seen[index] && at(next) != '#') open.push_back(next);
        seen[index] = true;
      }
    }
    return false;
  }

  Vec2 size;

 private:
  std::vector<std::string> rows_;
};

void add_bodies(Scene& scene, Kind kind, const std::vector<Box>& boxes) {
  std::size_t number = 0;
  for (const Box& box : boxes) {
    Body body{static_cast<BodyId>(scene.bodies.size() + 1), std::string(name_of(kind)), kind, box.min,
              Shape::box(box.size())};
    if (++number > 1) body.name += std::to_string(number);
    if (kind == Kind::goal) body.accepts = Kind::crate;
    if (kind == Kind::player) body.facing = Facing::down;
    scene.bodies.push_back(std::move(body));
  }
}

Result<Scene> scene_of(const Board& board, bool ends_file, Notes& notes) {
  const auto letters = Letters::of(board);
  if (!letters) return letters.error();
  const auto refuse = [&](std::string_view cause) {
    return Error{fmt::format("line {}: {}", board.line, cause)};
  };
  const auto walls = letters->walls();
  const std::vector<Box> player = letters->cells_of(players);
  const std::vector<Box> boxes = letters->cells_of(crates);
  const std::vector<Box> places = letters->cells_of(goals);
  if (!walls || walls->size() + boxes.size() + places.size() >= max_bodies)
    return refuse("the board is over the limit of 1,000,000 bodies");
  if (player.size() > 1)
    return refuse(fmt::format("found {} players, expected one; two boards need a blank line between them",
                              player.size()));

  if (player.empty() && boxes.empty() && places.empty())
    return refuse("found only walls, expected a player, crates and goals");
  const Box& inside = !player.empty() ? player[0] : (!boxes.empty() ? boxes[0] : places[0]);
  const std::string counts =
      fmt::format("{} and {}", counted(boxes.size(), "crate"), counted(places.size(), "goal"));
  if (letters->leaks_from({inside.min.x / cell_side, inside.min.y / cell_side})) {
    if (ends_file || player.empty() || boxes.size() != places.size() || boxes.empty())
      return refuse(fmt::format("the board's walls do not close, and it has {}; it may be cut off", counts));
    notes.add("The board's walls do not close, so the field's edge stands for them");
  }
  if (boxes.size() != places.size() || boxes.empty()) notes.add("The board has " + counts);

  Scene scene{.field = {letters->size * cell_side},
              .rules = {.model = Model::swept,
                        .step = TickSpeed::from_pixels(cell_side),
                        .tick_rate = 8,
                        .diagonal = false,
                        .push_limit = 1}};
  add_bodies(scene, Kind::wall, *walls);
  add_bodies(scene, Kind::goal, places);
  add_bodies(scene, Kind::crate, boxes);
  add_bodies(scene, Kind::player, player);
  if (!player.empty()) return scene;
  // Every edge is on the grid, so the nearest free spot is too.
  const auto spot = free_spot(scene, Shape::box({cell_side, cell_side}), inside.min);
  if (!spot) return refuse("the board has no player, and no room for one");
  notes.add(
      fmt::format("The board has no player, so it starts in a free spot at ({}, {})", spot->x, spot->y));
  add_bodies(scene, Kind::player, {box_at(*spot, {cell_side, cell_side})});
  return scene;
}

}  // namespace

Result<Import> read_sokoban(std::string bytes, const MapPath& path, const ImportOptions& options) {
  auto decoded = decode_map_text(std::move(bytes));
  if (!decoded) return decoded.error();
  decoded = as_plain_boards(*std::move(decoded), path.real);
  if (!decoded) return decoded.error();
  const std::string text = *std::move(decoded);
  const std::vector<Board> boards = find_boards(text);
  if (boards.empty())
    return Error{
        "found no Sokoban board, expected rows of # for walls, @ for the player, $ for crates and . for "
        "goals"};
  if (boards.size() > max_boards) return Error{"the collection is over the limit of 1,000,000 boards"};

  MapContents contents{.has_rules = true};
  for (const Board& board : boards)
    contents.levels.push_back(board.title.empty() ? std::to_string(contents.levels.size() + 1)
                                                  : std::string(board.title));
  const auto picked = pick_level(contents.levels, options.level);
  if (!picked) return picked.error();
  contents.level = *picked;
  const Board& board = boards[*picked];
  Notes notes;
  if (options.roles) notes.add("A Sokoban board says what each cell is, so the roles were not used");
  auto scene = scene_of(board, board.text.data() + board.text.size() == text.data() + text.size(), notes);
  if (!scene) return scene.error();
  if (board.text.find_first_of(players) == std::string_view::npos) {
    contents.open_guesses.player = {"player.x", "player.y"};
    contents.guessed = contents.open_guesses.parts(*scene);
  }
  const std::string& title = contents.levels[*picked];
  scene->about = {
      std::ranges::all_of(title, is_digit) ? fmt::format("{} {}", path.real.stem().string(), title) : title,
      "Push a crate onto every goal."};
  return Import{*std::move(scene), notes.lines(), std::move(contents)};
}

}  // namespace shadowbox
