#include "bsp_to_glb/assets/model_loader.hpp"

#include <map>

#include "bsp_to_glb/assets/paths.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/mdl/ppl.hpp"

namespace bsp_to_glb::assets {
namespace {

constexpr WarningKind kBadModel{"badModel", "some models could not be read, and are left out"};
constexpr WarningKind kBadSequence{
    "badSequence", "some model sequences could not be read, so another pose is shown"};
constexpr WarningKind kBadPropLight{
    "badPropLight", "the baked light of some props does not fit their models, and is not used"};

/// What `make` returns, or nothing and a warning if the data is at fault.
template <class Make>
auto orWarn(Warnings& warnings, const WarningKind& kind, std::string_view place, Make&& make)
    -> std::optional<decltype(make())> {
  try {
    return make();
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::Io) throw;
    warnings.add(kind, fmt::format("{}: {}", place, error.what()));
    return std::nullopt;
  }
}

std::vector<std::size_t> variantsOf(const mdl::Model& model, std::int32_t body) {
  std::vector<std::size_t> variants;
  variants.reserve(model.bodyParts.size());
  for (const mdl::BodyPart& part : model.bodyParts) variants.push_back(part.choice(body));
  return variants;
}

std::size_t sizeOf(const mdl::Geometry& geometry) {
  std::size_t size = 0;
  for (const SkinnedMesh& mesh : geometry.meshes) {
    size += asBytes(mesh.positions).size() + asBytes(mesh.normals).size() +
            asBytes(mesh.uvs).size() + asBytes(mesh.indices).size() + asBytes(mesh.weights).size() +
            sizeof(std::uint32_t) * mesh.positions.size();
  }
  return size;
}

}  // namespace

const LoadedModel* ModelLoader::load(const ModelRequest& request) const {
  const AssetFile* file = files_.open(trim(request.path));
  if (file == nullptr) return nullptr;
  const std::string& path = file->path();
  const std::optional<mdl::Model>& model = models_.get(file, [&] {
    return orWarn(warnings_, kBadModel, path, [&] { return mdl::readModel(file->content()); });
  });
  if (!model) return nullptr;

  const ModelKey key{file, request.lod, variantsOf(*model, request.body)};
  const std::optional<LoadedModel>& loaded = loaded_.get(key, [&] {
    return orWarn(warnings_, kBadModel, path, [&] {
      return LoadedModel{.path = path,
                         .model = &*model,
                         .geometry = decode(path, *model, request),
                         .bones = skeleton(path, *model)};
    });
  });
  return loaded ? &*loaded : nullptr;
}

std::span<const Bone> ModelLoader::skeleton(const std::string& path,
                                            const mdl::Model& model) const {
  if (model.has(mdl::Flag::StaticProp) || !model.hasMeshes()) return {};
  return skeletons_.get(&model, [&] {
    return orWarn(warnings_, kBadSequence, path, [&] { return mdl::readSkeleton(model); })
        .value_or(std::vector<Bone>());
  });
}

mdl::Geometry ModelLoader::decode(const std::string& path, const mdl::Model& model,
                                  const ModelRequest& request) const {
  if (!model.hasMeshes()) return {.checksum = model.checksum};
  const std::string stem = path.substr(0, path.rfind('.'));
  const AssetFile* vvd = files_.open(stem + ".vvd");
  if (vvd == nullptr) fail("its .vvd file is missing");
  const std::size_t boneCount = skeleton(path, model).size();
  const auto decodeWith = [&](const AssetFile& vtx) {
    const auto build = [&] {
      return mdl::buildGeometry(model, vvd->content().bytes(),
                                mdl::readLod(vtx.content().bytes(), model, request.lod),
                                request.body, boneCount);
    };
    if (cache_ == nullptr) return build();
    return cache_->get(
        fmt::format("{} {} {} {} {}", files_.open(path)->digest().sha256, vvd->digest().sha256,
                    vtx.digest().sha256, request.lod, request.body),
        build, sizeOf);
  };

  // From the first sound file. One that is left from an earlier build can lie beside a good one.
  std::optional<Error> firstError;
  for (const char* extension : mdl::kVtxEndings) {
    const AssetFile* vtx = files_.open(stem + extension);
    if (vtx == nullptr) continue;
    try {
      return decodeWith(*vtx);
    } catch (const Error& error) {
      if (!firstError) firstError = error;
    }
  }
  throw firstError.value_or(Error(ErrorKind::Invalid, "its .dx90.vtx file is missing"));
}

const Pose& ModelLoader::firstFrame(const LoadedModel& loaded, std::string_view sequence) const {
  const bool isStatic = loaded.model->has(mdl::Flag::StaticProp);
  const std::string name = isStatic ? "" : toLower(trim(sequence));
  return poses_.get({&loaded, name}, [&] {
    // Each pose becomes a copy of the vertices.
    const Budget& budget = *poseBudgets_.get(loaded.model, [] {
      return std::make_unique<Budget>("vertices in the poses of one model", limits::kPosedVertices);
    });
    for (const SkinnedMesh& mesh : loaded.geometry.meshes) budget.spend(mesh.positions.size());
    return loaded.bones.empty() ? Pose() : readFirstFrame(loaded, name);
  });
}

mdl::FileLoader ModelLoader::fileLoader() const {
  return [this](std::string_view name) -> std::optional<Blob> {
    const AssetFile* file = files_.open(name);
    return file != nullptr ? std::optional(file->content()) : std::nullopt;
  };
}

const Clip* ModelLoader::clip(const LoadedModel& loaded, std::string_view sequence) const {
  if (loaded.bones.empty()) return nullptr;
  const std::string name = toLower(trim(sequence));
  const std::optional<Clip>& found = clips_.get({loaded.model, name}, [&] {
    std::optional<Clip> read =
        orWarn(warnings_, kBadSequence, fmt::format("{}: {}", loaded.path, name), [&] {
          return mdl::readSequence(*loaded.model, name, fileLoader());
        }).value_or(std::optional<Clip>());
    if (read) clipBudget_.spend(read->poses.size() * loaded.bones.size());
    return read;
  });
  return found ? &*found : nullptr;
}

std::span<const Attachment> ModelLoader::attachments(const LoadedModel& loaded) const {
  return attachments_.get(loaded.model, [&] {
    return orWarn(warnings_, kBadSequence, loaded.path,
                  [&] { return mdl::ModelFamily(*loaded.model, fileLoader()).attachments(); })
        .value_or(std::vector<Attachment>());
  });
}

Pose ModelLoader::readFirstFrame(const LoadedModel& loaded, std::string_view sequence) const {
  const std::string place =
      sequence.empty() ? loaded.path : fmt::format("{}: {}", loaded.path, sequence);
  std::optional<Pose> pose = orWarn(warnings_, kBadSequence, place, [&] {
    std::optional<Pose> found = mdl::firstFrameOfSequence(*loaded.model, sequence, fileLoader());
    if (!found) fail("the model has no {} sequence", sequence.empty() ? "default" : "such");
    return std::move(*found);
  });
  if (pose) return std::move(*pose);
  return sequence.empty() ? Pose() : readFirstFrame(loaded, "");
}

const std::vector<std::string>& ModelLoader::materials(const LoadedModel& loaded,
                                                       std::int32_t skin) const {
  return materials_.get({&loaded, skin}, [&] {
    std::vector<std::string> names;
    names.reserve(loaded.geometry.meshes.size());
    std::map<std::uint32_t, std::string> found;
    for (const SkinnedMesh& mesh : loaded.geometry.meshes) {
      const auto [name, added] = found.try_emplace(mesh.material);
      if (added) {
        name->second =
            findModelMaterial(files_, loaded.model->materialCandidates(mesh.material, skin));
      }
      names.push_back(name->second);
    }
    return names;
  });
}

std::string findModelMaterial(const MapFiles& files, const std::vector<std::string>& candidates) {
  constexpr std::string_view kFolder = "materials/";
  constexpr std::string_view kExtension = ".vmt";
  std::string first;
  for (const std::string& candidate : candidates) {
    const std::optional<std::string> path = canonicalPath(materialPath(candidate, kExtension));
    if (!path || !path->starts_with(kFolder)) continue;
    std::string name =
        path->substr(kFolder.size(), path->size() - kFolder.size() - kExtension.size());
    if (files.exists(*path)) return name;
    if (first.empty()) first = std::move(name);
  }
  return first;
}

std::optional<VertexLight> ModelLoader::lightmapAtVertices(const LoadedModel& loaded,
                                                           std::size_t propIndex) const {
  const AssetFile* file = files_.openPacked(fmt::format("texelslighting_{}.ppl", propIndex));
  if (file == nullptr || loaded.geometry.meshes.empty()) return std::nullopt;
  return orWarn(warnings_, kBadPropLight, loaded.path,
                [&] { return mdl::samplePropLightmap(file->content().bytes(), loaded.geometry); });
}

std::optional<VertexLight> ModelLoader::bakedLight(const LoadedModel& loaded, std::size_t propIndex,
                                                   bool preferHdr) const {
  if (loaded.geometry.meshes.empty()) return std::nullopt;
  for (const bool hdr : {preferHdr, !preferHdr}) {
    const AssetFile* file =
        files_.openPacked(fmt::format("sp_{}{}.vhv", hdr ? "hdr_" : "", propIndex));
    if (file == nullptr) continue;
    return orWarn(warnings_, kBadPropLight, loaded.path,
                  [&] { return mdl::readVertexLight(file->content().bytes(), loaded.geometry); });
  }
  return std::nullopt;
}

}  // namespace bsp_to_glb::assets
