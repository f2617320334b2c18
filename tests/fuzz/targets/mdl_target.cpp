#include "bsp_to_glb/formats/mdl/geometry.hpp"
#include "bsp_to_glb/formats/mdl/ppl.hpp"
#include "bsp_to_glb/formats/mdl/sequences.hpp"
#include "bsp_to_glb/formats/mdl/vhv.hpp"
#include "bsp_to_glb/formats/mdl/vtx.hpp"
#include "bsp_to_glb/geometry/skinning.hpp"
#include "fuzz/target.hpp"

namespace bsp_to_glb::fuzz {
namespace {

/// The .mdl, .vvd, .vtx and .vhv or .ppl files, and one that stands for any .ani or included model.
Blob fuzzMdl(const Blob& input) {
  const std::vector<Blob> files = splitFiles(input, 5);
  const mdl::Model model = mdl::readModel(files[0]);
  const mdl::FileLoader load = [&](std::string_view) { return files[4]; };
  std::vector<Bone> bones;
  std::vector<Transform> skinning;
  const auto pose = [&](std::string_view sequence) {
    bones = mdl::readSkeleton(model);
    if (const auto frame = mdl::firstFrameOfSequence(model, sequence, load))
      skinning = geometry::skinningTransforms(bones, *frame);
  };
  const auto build = [&](std::int32_t choice) {
    const mdl::Geometry built =
        mdl::buildGeometry(model, files[1].bytes(), mdl::readLod(files[2].bytes(), model, choice),
                           choice, bones.size());
    for (const SkinnedMesh& mesh : built.meshes) {
      geometry::posedMesh(mesh, skinning);
      model.materialCandidates(mesh.material, choice);
    }
    // A .ppl file starts with its version, which is 0.
    if (files[3].text().starts_with('\0')) {
      mdl::samplePropLightmap(files[3].bytes(), built);
    } else {
      mdl::readVertexLight(files[3].bytes(), built);
    }
  };
  tryEach({[&] { build(0); }, [&] { pose("idle"); }, [&] { pose(""); }, [&] { build(1); }});
  return {};
}

const Registration mdlTarget("mdl", fuzzMdl);

}  // namespace
}  // namespace bsp_to_glb::fuzz
