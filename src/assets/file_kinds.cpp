#include "bsp_to_glb/assets/file_kinds.hpp"

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::assets {
namespace {

std::string plainExtension(const Path& input) {
  const bool compressed = equalsNoCase(input.extension().string(), ".bz2");
  return toLower((compressed ? input.stem() : input).extension().string());
}

}  // namespace

Subject subjectOf(const Path& input) {
  const std::string extension = plainExtension(input);
  if (isOneOf(extension, {".mdl", ".md2"})) return Subject::Model;
  return isOneOf(extension, {".vtf", ".vmt"}) ? Subject::Texture : Subject::Map;
}

bool isVtfName(const Path& input) {
  return plainExtension(input) == ".vtf";
}

bool isMaterialName(const Path& input) {
  return plainExtension(input) == ".vmt";
}

}  // namespace bsp_to_glb::assets
