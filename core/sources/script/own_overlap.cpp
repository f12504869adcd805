#include "core/sources/script/own_overlap.hpp"

#include "core/io/unicode.hpp"
#include "core/sources/script/lua/standard_library.hpp"
#include "core/sources/script/program.hpp"

namespace shadowbox {
namespace {

void set_point(lua_State* lua, Point point) {
  lua_pushnumber(lua, point.x);
  lua_setfield(lua, -2, "x");
  lua_pushnumber(lua, point.y);
  lua_setfield(lua, -2, "y");
}

/// A polygon is the list of its corners, and a circle has a centre and a radius.
void push_lab_shape(lua_State* lua, const LabShape& shape) {
  lua_newtable(lua);
  if (shape.is_circle()) {
    set_point(lua, shape.centre);
    lua_pushnumber(lua, shape.radius);
    lua_setfield(lua, -2, "radius");
  }
  lua_Integer count = 0;
  for (const Point corner : shape.corners) {
    lua_newtable(lua);
    set_point(lua, corner);
    lua_rawseti(lua, -2, ++count);
  }
}

class OwnOverlap {
 public:
  explicit OwnOverlap(const std::string& code)
      : program_(ScriptFile{.name = "overlap.lua", .text = code}), library_(program_) {
    library_.print = [this](lua_State*, std::string_view text) {
      constexpr std::size_t most_lines = 12;
      if (answer_.printed.size() < most_lines) answer_.printed.push_back(printable(text.substr(0, 200)));
    };
    answer_.error = sandbox_.run(Sandbox::start_instructions, [this](lua_State* lua) {
      library_.open(lua);
      sandbox_.seal();
      library_.run_script(lua);
      if (lua_getfield(lua, library_.globals.push(lua), "overlap") != LUA_TFUNCTION)
        raise_error(lua, "there is no function overlap(a, b). It must not be local");
      function_.take(lua);
    });
  }

  /// Calls `take(place)` after each pair that it has answered, until it fails. They share one budget.
  template <class Take>
  void ask(std::span<const ExamPair> pairs, Take take) {
    if (answer_.error) return;
    answer_.error = sandbox_.run(Sandbox::tick_instructions, [&](lua_State* lua) {
      for (const ExamPair& pair : pairs) {
        answer_.overlaps.reset();
        function_.push(lua);
        for (const LabShape& shape : pair.shapes) push_lab_shape(lua, shape);
        lua_call(lua, 2, 1);
        answer_.overlaps = lua_toboolean(lua, -1) != 0;
        answer_.is_nil = lua_isnil(lua, -1);
        lua_pop(lua, 1);
        take(pair);
      }
    });
    if (!answer_.error) sandbox_.tidy();
  }

  const OwnAnswer& answer() const { return answer_; }

 private:
  Program program_;
  Sandbox sandbox_;
  StandardLibrary library_;
  Anchor function_;
  OwnAnswer answer_;
};

GroupResult examine_group(const std::string& code, std::span<const ExamPair> pairs) {
  constexpr std::size_t batch = 100;
  OwnOverlap own(code);
  GroupResult result;
  std::size_t asked = 0;
  while (asked < pairs.size() && !own.answer().error) {
    own.ask(pairs.subspan(asked, std::min(batch, pairs.size() - asked)), [&](const ExamPair& pair) {
      if (own.answer().overlaps == pair.overlaps) {
        ++result.right;
      } else if (!result.first_wrong) {
        result.first_wrong = asked;
      }
      ++asked;
    });
  }
  if (own.answer().error && !result.first_wrong) result.first_wrong = std::min(asked, pairs.size() - 1);
  return result;
}

}  // namespace

OwnAnswer ask_own_overlap(const std::string& code, const LabPair& pair) {
  OwnOverlap own(code);
  const ExamPair only{pair};
  own.ask({&only, 1}, [](const ExamPair&) {});
  OwnAnswer answer = own.answer();
  if (answer.error && answer.error->cause.starts_with("the tick "))
    answer.error->cause.replace(0, std::string_view("the tick").size(), "overlap");
  return answer;
}

std::vector<GroupResult> examine_own_overlap(const std::string& code) {
  std::vector<GroupResult> results;
  for (const ExamGroup& group : exam_groups()) results.push_back(examine_group(code, group.pairs));
  return results;
}

}  // namespace shadowbox
