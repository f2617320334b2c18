#include <set>

#include "bsp_to_glb/assets/map_location.hpp"
#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/quake_model/goldsrc_model.hpp"
#include "bsp_to_glb/formats/quake_model/model_format.hpp"
#include "bsp_to_glb/importers/quake_model/model_file.hpp"
#include "bsp_to_glb/importers/sequence_choice.hpp"

namespace bsp_to_glb::importers {
namespace {

constexpr WarningKind kUnusableSequences{"damagedSequences", "damaged sequences were left out"};

/// A GoldSrc model's sequences, which may lie in several files.
class SequenceReader {
 public:
  /// `readPart` takes an ending such as "01.mdl".
  SequenceReader(Blob file, std::function<std::optional<Blob>(const std::string&)> readPart)
      : model_(goldsrc::readModel(file.bytes())),
        groups_{{0, std::move(file)}},
        readPart_(std::move(readPart)) {}

  const goldsrc::Model& model() const { return model_; }

  /// Empty if its file is missing or, with a warning, if it is damaged.
  std::vector<Pose> poses(const goldsrc::Sequence& sequence, std::size_t frameCount,
                          Warnings& warnings) {
    const auto [group, isNew] = groups_.try_emplace(sequence.group);
    if (isNew) group->second = readPart_(fmt::format("{:02}.mdl", sequence.group));
    if (!group->second) return {};
    try {
      if (sequence.group != 0 &&
          quake::identifyModel(group->second->bytes()) != quake::ModelFormat::GoldSrcSequences)
        fail("the file of group {} holds no sequences", sequence.group);
      return goldsrc::readPoses(model_, sequence, group->second->bytes(), frameCount);
    } catch (const Error& error) {
      warnings.add(kUnusableSequences, fmt::format("{} ({})", sequence.name, error.what()));
      return {};
    }
  }

 private:
  goldsrc::Model model_;
  std::map<std::uint32_t, std::optional<Blob>> groups_;
  std::function<std::optional<Blob>(const std::string&)> readPart_;
};

/// Carries poses over to another skeleton, by the names of the bones. The others stay at rest.
void retarget(std::vector<Pose>& poses, const std::vector<Bone>& from,
              const std::vector<Bone>& to) {
  std::map<std::string, std::size_t> indexOfName;
  for (std::size_t i = 0; i < from.size(); ++i) indexOfName.try_emplace(toLower(from[i].name), i);
  std::vector<Pose> carried(poses.size());
  for (const Bone& bone : to) {
    const auto found = indexOfName.find(toLower(bone.name));
    for (std::size_t frame = 0; frame < poses.size(); ++frame)
      carried[frame].push_back(found == indexOfName.end() ? bone.bindPose
                                                          : poses[frame][found->second]);
  }
  poses = std::move(carried);
}

class GoldSrcFile : public ModelFile {
 public:
  GoldSrcFile(const Blob& file, std::string path, ModelAssets& assets)
      : path_(std::move(path)),
        assets_(assets),
        sequences_(file, [this](const std::string& ending) { return readPart(ending); }),
        textureFile_(file),
        textures_(goldsrc::readTextures(file.bytes())) {
    if (!textures_.all.empty() || model().bodyParts.empty()) return;
    const std::optional<Blob> part = readPart("T.mdl");
    if (!part) return;
    textureFile_ = *part;
    textures_ = within("its T.mdl", [&] { return goldsrc::readTextures(part->bytes()); });
  }

  game::ModelType type() const override { return game::ModelType::Skeletal; }
  std::size_t skinCount() const override {
    return std::max<std::size_t>(textures_.skins.size(), 1);
  }

  ModelContent content(const game::ModelChoice& choice) override {
    ModelContent content{
        .meshes = goldsrc::buildMeshes(model(), choice.body, textures_,
                                       choice.skin < skinCount() ? choice.skin : 0),
        .bones = model().bones,
        .attachments = model().attachments};
    const std::vector<goldsrc::Sequence>& all = model().sequences;
    if (all.empty()) return content;
    std::vector<Pose> poses =
        sequences_.poses(all[choice.sequence < all.size() ? choice.sequence : 0], 1, warnings());
    if (!poses.empty()) content.pose = std::move(poses.front());
    return content;
  }

  std::optional<std::size_t> material(std::uint32_t slot, std::size_t skin,
                                      const game::ModelRendering& rendering) override {
    const goldsrc::Texture* texture = textures_.find(skin, slot);
    if (texture == nullptr)
      return assets_.material({.name = path_, .rendering = rendering.surface});
    // Two textures of one model may have one name.
    const std::string_view name = withoutFileExtension(texture->picture.name);
    const std::string image = fmt::format("{} {} {}", path_, texture - textures_.all.data(), name);
    game::QuakeRendering surface = rendering.surface;
    surface.additive |= texture->additive;
    surface.lit &= !texture->fullbright && !texture->additive;
    return assets_.material({.name = std::string(name),
                             .image = assets_.imageOf(image, texture->picture, textureFile_),
                             .hasHoles = texture->masked,
                             .rendering = surface});
  }

  void animate(ModelContent& content) override {
    addClips(sequences_, content);
    for (const Path& other : assets_.input().context().options.animationsFrom)
      within(other.string(), [&] { addClipsOfOther(other, content); });
  }

 private:
  const goldsrc::Model& model() const { return sequences_.model(); }
  Warnings& warnings() const { return assets_.input().context().warnings; }

  std::optional<Blob> readPart(const std::string& ending) const {
    std::optional<Blob> part = assets_.readPart(path_, ending);
    if (!part) assets_.reportMissing("model", std::string(withoutFileExtension(path_)) + ending);
    return part;
  }

  void addClipsOfOther(const Path& path, ModelContent& content) {
    const assets::Mounts& mounts = assets_.input().context().mounts;
    const Blob file = assets::readMapFile(mounts.files(), path);
    if (quake::identifyModel(file.bytes()) != quake::ModelFormat::GoldSrc)
      fail(ErrorKind::Unsupported, "a GoldSrc model takes sequences only from another of its kind");
    const assets::QuakeFiles files(path, mounts, warnings());
    SequenceReader other(file, [&](const std::string& ending) {
      std::optional<Blob> part = files.readCompanion(ending);
      if (!part) assets_.reportMissing("model", assets::mapName(mounts.files(), path) + ending);
      return part;
    });
    addClips(other, content);
  }

  /// Of sequences with one name, the first counts, as when the game looks one up.
  void addClips(SequenceReader& reader, ModelContent& content) {
    const goldsrc::Model& source = reader.model();
    const Budget poses("poses of bones", limits::kGoldSrcBonePoses(source.file.size()));
    for (const goldsrc::Sequence& sequence : source.sequences) {
      if (!isChosenSequence(assets_.input().context().options, sequence.name) ||
          !clipNames_.insert(toLower(sequence.name)).second)
        continue;
      poses.spend(sequence.frameCount * std::max(source.bones.size(), content.bones.size()));
      Clip clip{.name = std::string(sequence.name),
                .framesPerSecond = sequence.framesPerSecond,
                .poses = reader.poses(sequence, sequence.frameCount, warnings())};
      if (&reader != &sequences_) retarget(clip.poses, source.bones, content.bones);
      if (!clip.poses.empty()) content.clips.push_back(std::move(clip));
    }
  }

  std::string path_;
  ModelAssets& assets_;
  SequenceReader sequences_;
  Blob textureFile_;
  goldsrc::Textures textures_;
  std::set<std::string> clipNames_;
};

}  // namespace

std::unique_ptr<ModelFile> openGoldSrcFile(const Blob& file, std::string path,
                                           ModelAssets& assets) {
  return std::make_unique<GoldSrcFile>(file, std::move(path), assets);
}

}  // namespace bsp_to_glb::importers
