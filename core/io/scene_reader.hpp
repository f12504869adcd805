#pragma once

// The parts of a scene, from JSON.

#include "core/io/json/json_reader.hpp"
#include "core/scene/body_types.hpp"
#include "core/scene/edit.hpp"

namespace shadowbox {

/// It has no id, and no name unless it was given one.
Body read_body(const Value& value, const TypeIndex& types);
Kind read_kind(const Value& value);
/// Takes all of a type's keys but its kind, which is absent if each body says its own.
BodyType read_type(Object& object, std::optional<Kind> kind);
/// Takes `types` from the file's top level.
std::vector<BodyType> read_types(Object& root);
Field read_field(const Value& value);
/// Only the rules that the object sets.
std::vector<RuleValue> read_rule_values(Object& object);
/// In a file of version 1, `script` and `parameters` are a user's own keys unless the model is `script`.
Rules read_rules(const Value& value);
Properties read_own_values(const Value& value);
/// Takes its keys from the file's top level, and leaves `unknown` empty.
About read_about(Object& root);

}  // namespace shadowbox
