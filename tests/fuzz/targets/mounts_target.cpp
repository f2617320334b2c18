#include "bsp_to_glb/formats/gameinfo/gameinfo.hpp"
#include "bsp_to_glb/formats/mount_plan/mount_plan.hpp"
#include "fuzz/target.hpp"

namespace bsp_to_glb::fuzz {
namespace {

/// A mount plan, or a game's gameinfo.txt or mount.cfg.
Blob fuzzMounts(const Blob& input) {
  if (input.text().starts_with('{')) {
    mount_plan::parse(input.text());
  } else {
    gameinfo::parseMountCfg(input.text());
    gameinfo::parse(input.text());
  }
  return {};
}

const Registration mountsTarget("mounts", fuzzMounts);

}  // namespace
}  // namespace bsp_to_glb::fuzz
