#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <vector>

#include "core/scene/words.hpp"

namespace shadowbox {

/// What a reader skipped or changed. However often a thing happens it takes one line, with a few examples.
class Notes {
 public:
  /// `remark` is one of a fixed few, and `example` says what it is about.
  void add(std::string_view remark, std::string_view example = "") {
    auto found = std::ranges::find(notes_, remark, &Note::remark);
    if (found == notes_.end()) found = notes_.insert(found, {std::string(remark)});
    if (example.empty() || std::ranges::find(found->examples, example) != found->examples.end()) return;
    if (found->examples.size() < most_examples) {
      found->examples.emplace_back(example);
    } else {
      ++found->more;
    }
  }

  std::vector<std::string> lines() const {
    std::vector<std::string> lines;
    for (const Note& note : notes_) {
      std::vector<std::string_view> parts(note.examples.begin(), note.examples.end());
      const std::string more = fmt::format("{} more", note.more);
      if (note.more > 0) parts.emplace_back(more);
      lines.push_back(parts.empty() ? note.remark : fmt::format("{}: {}", note.remark, listed(parts, "and")));
    }
    return lines;
  }

 private:
  static constexpr std::size_t most_examples = 6;

  struct Note {
    std::string remark;
    std::vector<std::string> examples;
    std::size_t more = 0;
  };

  std::vector<Note> notes_;
};

}  // namespace shadowbox
