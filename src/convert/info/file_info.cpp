#include "bsp_to_glb/convert/info/file_info.hpp"

#include "bsp_to_glb/assets/file_kinds.hpp"
#include "bsp_to_glb/assets/map_location.hpp"
#include "bsp_to_glb/convert/info/sections.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/gltf/outline.hpp"
#include "bsp_to_glb/formats/map_format.hpp"

namespace bsp_to_glb::convert {
namespace {

class FileDescriber {
 public:
  FileDescriber(const FileSource& files, const Path& input, const assets::MountOptions& mounts,
                ThreadPool& pool)
      : files_(files), input_(input), mounts_(mounts), pool_(pool) {}

  std::string describe() {
    json_.object([&] {
      json_.field("schema", "bsp-to-glb.info");
      json_.field("schemaVersion", 1);
      json_.field("input", input_.generic_string());
      if (assets::holdsMaps(files_, input_)) {
        describeArchive();
      } else {
        const Blob stored = assets::readMapFile(files_, input_);
        json_.field("byteLength", stored.size());
        within(input_.string(), [&] { describeContent(withoutBzip2(stored, &pool_)); });
      }
      writeWarningGroups(json_, "warnings", warnings_.groups());
    });
    return std::string(json_.text());
  }

 private:
  void section(std::string_view kind, std::string_view format,
               const std::function<void()>& fields) {
    json_.field("kind", kind);
    json_.field("format", format);
    json_.object(kind, fields);
  }

  void describeArchive() {
    if (files_.isFolder(input_)) {
      fail(ErrorKind::Usage, "{0} is a folder; `bsp-to-glb {0} --list` names its maps",
           input_.string());
    }
    if (assets::isVpkPartName(input_)) {
      fail(ErrorKind::Usage, "{} is a part of a VPK; name the one that ends in _dir.vpk",
           input_.string());
    }
    const std::unique_ptr<assets::FileTree> archive = assets::openFileTree(files_, input_);
    json_.field("byteLength", files_.sizeOf(input_).value_or(0));
    section("archive", toLower(input_.extension().string()) + " archive",
            [&] { writeArchiveInfo(json_, *archive); });
  }

  void describeContent(const Blob& file) {
    if (gltf::isGlb(file.bytes()) || endsWithNoCase(input_.string(), ".gltf")) {
      section("gltf", gltf::isGlb(file.bytes()) ? "binary glTF" : "glTF",
              [&] { writeGltfInfo(json_, file.bytes()); });
    } else if (vtf::isVtf(file.bytes())) {
      section("texture", importers::describe(importers::InputKind::SourceTexture),
              [&] { writeTextureInfo(json_, file.bytes()); });
    } else {
      describeWithGame(file);
    }
  }

  /// For the kinds that name other files.
  void describeWithGame(const Blob& file) {
    const assets::GameContent content = assets::mountContent(files_, mounts_, input_, warnings_);
    const importers::ImportOptions options;
    Timings timings;
    const importers::ImportContext context{.path = input_,
                                           .options = options,
                                           .mounts = content.mounts,
                                           .pool = pool_,
                                           .timings = timings,
                                           .warnings = warnings_};
    if (assets::isMaterialName(input_)) {
      section("material", importers::describe(importers::InputKind::SourceMaterial),
              [&] { writeMaterialInfo(json_, file, context); });
      return;
    }
    const std::unique_ptr<const importers::Input> input = importers::openInput(file, context);
    const std::string_view format = importers::describe(input->kind());
    if (isModel(input->kind())) {
      section("model", format, [&] { writeModelInfo(json_, *input); });
    } else {
      section("map", format, [&] { writeMapInfo(json_, *input, content); });
    }
  }

  const FileSource& files_;
  const Path& input_;
  const assets::MountOptions& mounts_;
  ThreadPool& pool_;
  Warnings warnings_;
  JsonWriter json_;
};

}  // namespace

std::string describeFile(const FileSource& files, const Path& input,
                         const assets::MountOptions& mounts, ThreadPool& pool) {
  return FileDescriber(files, input, mounts, pool).describe();
}

void writeBounds(JsonWriter& json, const Box& bounds) {
  if (bounds.empty() || !isFinite(bounds.size())) return json.key("bounds").null();
  json.object("bounds", [&] {
    json.field("min", bounds.min);
    json.field("max", bounds.max);
  });
}

void writeTally(JsonWriter& json, std::string_view key,
                const std::map<std::string, std::size_t>& counts) {
  using Row = std::pair<std::string, std::size_t>;
  std::vector<Row> rows(counts.begin(), counts.end());
  std::stable_sort(rows.begin(), rows.end(),
                   [](const Row& a, const Row& b) { return a.second > b.second; });
  json.objects(key, rows, [&](const Row& row) {
    json.field("name", row.first);
    json.field("count", row.second);
  });
}

}  // namespace bsp_to_glb::convert
