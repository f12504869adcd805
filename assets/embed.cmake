# Writes OUTPUT, a C++ file that holds FILES for assets.hpp.
set(cases "")
foreach(file IN LISTS FILES)
  file(READ ${file} hex HEX)
  file(SIZE ${file} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  string(APPEND cases "  if (name == \"${file}\") return {\"${bytes}\", ${size}};\n")
endforeach()
file(WRITE ${OUTPUT} "#include \"assets/assets.hpp\"

std::string_view shadowbox::asset([[maybe_unused]] std::string_view name) {
${cases}  return {};
}
")
