#pragma once

#include <shadowbox/result.hpp>
#include <shadowbox/scene.hpp>

#include <span>
#include <string>

#include "core/scene/script_code.hpp"

namespace shadowbox {

/// Applies `KEY=VALUE` texts in order: a rule such as `step=36`, `field.size=800,600`, or a body's property
/// such as `ball.position=200,150`. After an error the scene may hold some of them.
/// `script=FILE` comes first wherever it stands, and needs a loader.
Result<void> apply_settings(std::span<const std::string> settings, Scene& scene,
                            const ScriptLoader& load = {});

/// Whether setting one key would undo any of the other, however each is spelt. A key that names nothing
/// clashes with none.
bool settings_clash(std::string_view a, std::string_view b, const Scene& scene);

}  // namespace shadowbox
