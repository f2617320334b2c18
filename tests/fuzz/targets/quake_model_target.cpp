#include "bsp_to_glb/formats/quake_model/frame_model.hpp"
#include "bsp_to_glb/formats/quake_model/goldsrc_model.hpp"
#include "bsp_to_glb/formats/quake_model/model_format.hpp"
#include "bsp_to_glb/formats/quake_model/sprite.hpp"
#include "bsp_to_glb/geometry/skinning.hpp"
#include "fuzz/target.hpp"

namespace bsp_to_glb::fuzz {
namespace {

void readGoldSrcModel(const std::vector<Blob>& files) {
  const goldsrc::Model model = goldsrc::readModel(files[0].bytes());
  goldsrc::Textures textures;
  std::vector<Transform> skinning;
  const auto paint = [&] {
    textures = goldsrc::readTextures(files[files[1].empty() ? 0 : 1].bytes());
    for (const goldsrc::Texture& texture : textures.all)
      quake::paint(texture.picture, quake::readPalette(texture.picture.palette));
  };
  const auto pose = [&] {
    constexpr std::size_t kMostFrames = 64;
    for (const goldsrc::Sequence& sequence : model.sequences) {
      const std::vector<Pose> poses =
          goldsrc::readPoses(model, sequence, files[sequence.group == 0 ? 0 : 2].bytes(),
                             std::min(sequence.frameCount, kMostFrames));
      skinning = geometry::skinningTransforms(model.bones, poses.back());
    }
  };
  const auto build = [&](std::uint32_t choice) {
    for (const SkinnedMesh& mesh : goldsrc::buildMeshes(model, choice, textures, choice))
      geometry::posedMesh(mesh, skinning);
  };
  tryEach({paint, pose, [&] { build(0); }, [&] { build(1); }});
}

void readFrames(const quake::FrameModel& model) {
  for (const quake::IndexedTexture& skin : model.skins) quake::paint(skin, {});
  for (const Clip& clip : quake::findFrameRuns(model))
    quake::meshOfFrame(model, clip.morphTargets.back());
}

/// A model or sprite of Quake, Quake II or GoldSrc, by how it starts. GoldSrc's may be followed by
/// its file of textures, and one that stands for any group of sequences.
Blob fuzzQuakeModel(const Blob& input) {
  using enum quake::ModelFormat;
  const std::vector<Blob> files = splitFiles(input, 3);
  const ByteSpan file = files[0].bytes();
  const std::optional<quake::ModelFormat> format = quake::identifyModel(file);
  if (format == GoldSrc) {
    readGoldSrcModel(files);
  } else if (format == Quake || format == Md2) {
    readFrames(format == Md2 ? quake::readMd2(file) : quake::readQuakeModel(file));
  } else {
    const quake::Sprite sprite = quake::readSprite(file);
    for (const quake::Sprite::Frame& frame : sprite.frames) {
      if (!frame.picture.indices.empty()) quake::paint(frame.picture, {});
    }
  }
  return {};
}

const Registration quakeModelTarget("quake_model", fuzzQuakeModel);

}  // namespace
}  // namespace bsp_to_glb::fuzz
