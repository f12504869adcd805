#include "core/formats/sokoban/collection.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <utility>

#include "core/formats/level/map_element.hpp"
#include "core/scene/words.hpp"

namespace shadowbox {

namespace {

enum class LineKind : std::uint8_t {
  blank,
  text,
  row,
  /// Part of a board only between rows, since it could as well be a rule under a heading.
  wall_less_row,
  /// Nearly a row. Taking it for text would cut its board in two without a word.
  damaged_row,
};

LineKind kind_of_line(std::string_view line) {
  if (trimmed(line).empty()) return LineKind::blank;
  const std::string_view row = trimmed(row_in(line));
  if (row.empty()) return LineKind::text;
  const auto strange = static_cast<std::size_t>(
      std::ranges::count_if(row, [](char letter) { return !is_one_of(letter, board_letters); }));
  if (strange > 0)
    return row.starts_with('#') && row.ends_with('#') && strange <= 3 ? LineKind::damaged_row
                                                                      : LineKind::text;
  if (row.find('#') == std::string_view::npos && is_digit(row[0]) && is_one_of(row.back(), "-_*B") &&
      !is_digit(row.back()))
    return LineKind::wall_less_row;
  // "#12" and "# 3." are titles.
  if (is_digit(row.back()) || (row.size() > 2 && row.back() == '.' && is_digit(row[row.size() - 2]) &&
                               std::ranges::count(row, '#') < 2))
    return LineKind::text;
  if (row.find('#') != std::string_view::npos) return LineKind::row;
  return row.find_first_of("0123456789()") == std::string_view::npos ? LineKind::wall_less_row
                                                                     : LineKind::text;
}

/// Crates on their goals can stand for a wall.
bool is_frame(std::string_view line) {
  return line.find('*') != std::string_view::npos || line.find("BB") != std::string_view::npos;
}

/// The last number in a title, as in "Level 12" and "3. Corners".
std::optional<int> number_in(std::string_view title) {
  constexpr std::string_view digits = "0123456789";
  const std::size_t end = title.find_last_of(digits) + 1;
  if (end == 0) return std::nullopt;
  const std::size_t start = title.find_last_not_of(digits, end - 1) + 1;
  const auto number = parse_whole(title.substr(start, end - start), 0, 1'000'000);
  return number ? std::optional{*number} : std::nullopt;
}

/// Whether a line reads as a sentence or a credit, and not as a name.
bool is_prose(std::string_view line) {
  const std::string lower = lower_case(line.substr(0, 200));
  const auto gaps = std::ranges::count(lower, ' ');
  const auto has = [&](const char* word) { return lower.find(word) != std::string::npos; };
  return gaps >= 7 || (gaps >= 2 && lower.ends_with('.')) || lower.starts_with("by ") ||
         std::ranges::any_of(std::array{"copyright", "(c)", "©", "http", "levels", "puzzles", "collection"},
                             has);
}

/// Finds the boards among the titles, notes and solutions.
class Collection {
 public:
  explicit Collection(std::string_view text) {
    for (std::size_t number = 1; !text.empty() && boards.size() <= max_boards; ++number) {
      const std::string_view line = take_line(text);
      const LineKind kind = kind_of_line(line);
      const bool joins = kind == LineKind::row ||
                         (kind == LineKind::wall_less_row && (open_ || is_frame(line))) ||
                         (kind == LineKind::damaged_row && open_);
      if (joins) {
        if (!open_) ends_apart_ = after_blank_;
        if (!open_) open_ = Board{line, number};
        if (kind != LineKind::wall_less_row || is_frame(line))
          open_->text = {open_->text.data(), line.data() + line.size()};
        continue;
      }
      close_board();
      if (kind != LineKind::blank) read_note(trimmed(line));
      if (kind == LineKind::blank) saw_blank_ = after_blank_ = true;
    }
    close_board();
    take_titles(nullptr);
    if (!boards.empty() && boards[0].title.empty()) boards[0].title = first_title();
  }

  std::vector<Board> boards;

 private:
  struct Note {
    std::string_view text;
    bool starts_paragraph = false;
    /// With no blank line between.
    bool follows_board = false;
  };

  void close_board() {
    std::optional<Board> board = std::exchange(open_, std::nullopt);
    // Rows of # or * with nothing to play are the frame round a heading.
    const auto has = [&](std::string_view letters) {
      return board->text.find_first_of(letters) != std::string_view::npos;
    };
    if (!board || !has("#") || !has("@+$.pPbB")) return;
    take_titles(&*board);
    boards.push_back(*board);
  }

  void read_note(std::string_view line) {
    const std::string_view text = trimmed(line.substr(std::min(line.find_first_not_of(";#"), line.size())));
    const bool starts_paragraph = std::exchange(after_blank_, text.empty());
    if (text.empty() || line.starts_with("::")) return;
    // Only the first and the last few can be titles.
    if (notes_.size() == 64) notes_.erase(notes_.begin() + 32);
    notes_.push_back({text, starts_paragraph, !saw_blank_});
  }

  /// Shares out the notes since the last board, between that and the next if there is one.
  void take_titles(Board* next) {
    const auto is_tagged = [](const Note& note) { return lower_case(note.text.substr(0, 6)) == "title:"; };
    std::vector<Note> notes = std::exchange(notes_, {});
    // A `Title:` is the last board's if that has had none yet, unless it stands right over the next.
    const auto first = std::ranges::find_if(notes, is_tagged);
    if (first != notes.end() && !boards.empty() && !was_tagged_ &&
        (first->follows_board || ends_apart_ || next == nullptr ||
         std::ranges::count_if(notes, is_tagged) > 1 || !is_in_last_paragraph(notes, *first))) {
      boards.back().title = trimmed(first->text.substr(6));
      notes.erase(notes.begin(), first + 1);
    }
    saw_blank_ = after_blank_ = was_tagged_ = false;
    if (next == nullptr) return;
    // Before the first board, one that is set apart from it is the collection's.
    const auto tagged = std::find_if(notes.rbegin(), notes.rend(), is_tagged);
    if (tagged != notes.rend() && is_in_last_paragraph(notes, *tagged) && !(boards.empty() && ends_apart_)) {
      next->title = trimmed(tagged->text.substr(6));
      was_tagged_ = true;
      return;
    }
    // Otherwise it is the line that heads the last paragraph, and that is no field, nickname or solution.
    std::vector<std::string_view> lines;
    for (auto note = notes.rbegin(); note != notes.rend(); ++note) {
      const bool is_remark = note->follows_board && ends_apart_;
      if (could_be_title(note->text) && !is_remark) lines.push_back(note->text);
      if ((note->starts_paragraph && !(note->text.starts_with('\'') && lines.empty())) ||
          (note->follows_board && !lines.empty()))
        break;
    }
    if (!boards.empty() && !lines.empty()) next->title = lines.back();
    if (boards.size() < lines_over_.size()) lines_over_[boards.size()] = std::move(lines);
  }

  /// What stands over the first board may be about the whole set. It is a title only if it is like the
  /// second board's, or is a number that a set starts with.
  std::string_view first_title() const {
    const auto& [first, second] = lines_over_;
    const auto number = second.empty() ? std::optional{2} : number_in(second.back());
    for (const std::string_view line : first) {
      const auto own = number_in(line);
      if (own && number && *own < *number && !is_prose(line)) return line;
    }
    const bool is_like_second = !second.empty() && first.size() >= second.size() && !number;
    if (first.empty() || (boards.size() > 1 && !is_like_second)) return {};
    const std::string_view line = is_like_second ? first[second.size() - 1] : first.back();
    return is_prose(line) ? std::string_view{} : line;
  }

  static bool is_in_last_paragraph(std::span<const Note> notes, const Note& note) {
    return std::none_of(&note + 1, notes.data() + notes.size(),
                        [](const Note& later) { return later.starts_paragraph; });
  }

  static bool could_be_title(std::string_view text) {
    const std::string start = lower_case(text.substr(0, 24));
    const std::size_t colon = start.find(':');
    const bool is_field = colon != std::string::npos && !start.starts_with("level") &&
                          start.find_first_of("0123456789") > colon;
    const bool is_moves = text.size() > 3 && text.find_first_not_of("lurdLURD") == std::string_view::npos;
    return !is_field && !is_moves && !text.starts_with('\'') && !start.starts_with("solution") &&
           !start.starts_with("comment") && text.find_first_not_of("-=*_ ") != std::string_view::npos;
  }

  std::optional<Board> open_;
  std::vector<Note> notes_;
  /// The lines over each of the first two boards that could be its title, the nearest first.
  std::array<std::vector<std::string_view>, 2> lines_over_;
  /// Whether the last board had a `Title:` before it.
  bool was_tagged_ = false;
  bool after_blank_ = true;
  /// Whether there has been a blank line since the last board, and whether one came just before the next.
  bool saw_blank_ = true;
  bool ends_apart_ = false;
};

/// Mail and web pages put no-break spaces in boards.
std::string with_plain_spaces(std::string text) {
  std::size_t kept = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool no_break = text[i] == '\xC2' && text[i + 1] == '\xA0';
    text[kept++] = no_break ? ' ' : text[i];
    if (no_break) ++i;
  }
  text.resize(kept);
  return text;
}

std::string boards_of_xml(const MapElement& root) {
  std::string text;
  for (const MapElement& collection : root.items("LevelCollection")) {
    for (const MapElement& level : collection.items("Level")) {
      text += "\nTitle: ";
      for (const char letter : level.text("Id")) text += letter == '\n' || letter == '\r' ? ' ' : letter;
      for (const MapElement& row : level.items("L"))
        (text += '\n') += trimmed(row.content()).empty() ? "-" : row.content();
      text += '\n';
    }
  }
  return text;
}

/// In that form a star is a crate, and an ampersand one on a goal.
std::string with_usual_letters(std::string_view text) {
  std::string changed;
  while (!text.empty()) {
    std::string line(take_line(text));
    if (line.find('X') != std::string::npos && line.find_first_not_of("X@*.&+ \t") == std::string::npos) {
      for (const auto& [from, to] : {std::pair{'X', '#'}, {'*', '$'}, {'&', '*'}})
        std::ranges::replace(line, from, to);
    }
    (changed += line) += '\n';
  }
  return changed;
}

}  // namespace

std::string_view take_line(std::string_view& text) {
  const auto length = static_cast<std::size_t>(
      std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; }) -
      text.begin());
  const std::string_view line = text.substr(0, length);
  text.remove_prefix(std::min(text.size(), length + (text.substr(length, 2) == "\r\n" ? 2 : 1)));
  return line;
}

std::string_view row_in(std::string_view line) {
  line = line.substr(0, line.find(';'));
  // So is whatever follows the last wall after a gap, if that is no part of a board.
  const std::size_t strange = line.find_first_not_of(board_letters);
  const std::size_t wall = strange == std::string_view::npos ? strange : line.rfind('#', strange);
  if (wall != std::string_view::npos && line.find('#') < wall && is_one_of(line[wall + 1], " \t") &&
      line.find('#', strange) == std::string_view::npos)
    line = line.substr(0, wall + 1);
  return line.substr(0, line.find_last_not_of(" \t") + 1);
}

std::vector<Board> find_boards(std::string_view text) { return Collection(text).boards; }

Result<std::string> as_plain_boards(std::string text, const std::filesystem::path& path) {
  if (trimmed(text).starts_with('<') && text.find("<SokobanLevels") != std::string::npos) {
    SourceFiles files;
    text = boards_of_xml(files.parse(std::move(text), path));
    if (files.error) return *files.error;
  }
  if (text.find("##") == std::string::npos && text.find("XXX") != std::string::npos)
    text = with_usual_letters(text);
  return with_plain_spaces(std::move(text));
}

}  // namespace shadowbox
