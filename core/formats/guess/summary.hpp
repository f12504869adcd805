// What an import says of its guesses.
#pragma once

#include "core/formats/guess/view_guess.hpp"
#include "core/formats/level/casting.hpp"

namespace shadowbox {

std::string view_sentence(const ViewGuess& view);
/// "Guessed walls from …". Empty if nothing was guessed.
std::string guesses_sentence(const Casting& casting);
/// "Not understood…", of the switches, locks and gates that have a doubt. Empty if none has.
std::string doubts_sentence(const Casting& casting);
/// Which pickups the first goal was taken to need. The scene has a goal.
std::string needs_sentence(const Scene& scene, const std::string& command);

/// For a role that nothing has: the likely subjects, and a command that gives it to the first. `command` is
/// all of that but the role. Empty if there are none.
std::string advice_for(Role role, const Casting& casting, Vocabulary& words, const std::string& command);

/// In single quotes, unless a shell would leave it alone.
std::string for_a_shell(std::string_view word);

/// Notes what has no role, but for what is plainly only a picture and is not named one-way.
void note_what_is_left_out(const Casting& casting, Vocabulary& words, Notes& notes);

}  // namespace shadowbox
