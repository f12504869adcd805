// The problems of a level's parts.
#pragma once

#include "editor/document/problems.hpp"

namespace shadowbox {

/// Needs that can never be met, or that ask nothing. It stops after one more than `most`.
std::vector<Problem> check_needs(const Scene& scene, std::size_t most);
/// The rules and the parts that the scene has and its model does not read.
std::vector<Problem> check_model(const Scene& scene);
/// A player who loses before moving.
std::vector<Problem> check_safe_start(const Scene& scene);

/// A rule of 0 that was likely meant as none, and a path that was likely typed as places.
std::vector<Problem> check_motion(const Scene& scene);
/// A platformer's slopes, when nothing lifts the player up them.
std::vector<Problem> check_slopes(const Scene& scene);

}  // namespace shadowbox
