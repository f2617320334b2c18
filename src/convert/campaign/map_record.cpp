#include "bsp_to_glb/convert/campaign/map_record.hpp"

#include "bsp_to_glb/core/disk.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/json_reader.hpp"

namespace bsp_to_glb::convert {
namespace {

constexpr const char* kSchema = "bsp-to-glb.campaign-record";
constexpr int kSchemaVersion = 1;

/// A map's paths need not be UTF-8, and must come back byte for byte.
std::string percentEncoded(const std::string& path) {
  std::string text;
  for (const char c : path) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x80 && c != '%') {
      text += c;
    } else {
      text += fmt::format("%{:02x}", byte);
    }
  }
  return text;
}

std::string percentDecoded(std::string_view text) {
  std::string path;
  for (std::size_t at = 0; at < text.size(); ++at) {
    auto byte = static_cast<unsigned char>(text[at]);
    if (byte == '%' && at + 2 < text.size()) {
      std::from_chars(&text[at + 1], &text[at + 2] + 1, byte, 16);
      at += 2;
    }
    path += static_cast<char>(byte);
  }
  return path;
}

std::string textAt(const Json& object, const char* key) {
  return object.at(key).get<std::string>();
}

std::vector<std::string> textsAt(const Json& object, const char* key) {
  return object.at(key).get<std::vector<std::string>>();
}

MapRecord parseRecord(const Json& json) {
  if (json.at("schema") != kSchema || json.at("schemaVersion") != kSchemaVersion)
    fail("another version");
  MapRecord record;
  record.inputs = textAt(json, "inputs");
  for (const std::string& path : textsAt(json, "lookups"))
    record.lookups.push_back(percentDecoded(path));
  record.assets = textAt(json, "assets");
  record.triangles = json.at("triangles").get<std::size_t>();
  for (const Json& output : json.at("outputs")) {
    // Records from before `exactPaths` have only the path as campaign.json shows it.
    const std::string path =
        json.contains("exactPaths")
            ? percentDecoded(json.at("exactPaths").at(record.outputs.size()).get<std::string>())
            : textAt(output, "path");
    record.outputs.push_back({path, output.at("byteLength").get<std::size_t>(),
                              textAt(output, "sha256"),
                              json.at("crc32").at(record.outputs.size()).get<std::uint32_t>()});
  }
  for (const Json& warning : json.at("warnings")) {
    record.warnings.push_back(
        {textAt(warning, "code"), textAt(warning, "message"), textsAt(warning, "items")});
  }
  for (const Json& asset : json.at("missingAssets")) {
    record.missingAssets.push_back({textAt(asset, "kind"), textAt(asset, "path")});
  }
  record.levelChanges = textsAt(json, "levelChanges");
  record.gameMode = json.value("gameMode", "");
  return record;
}

}  // namespace

void writeResults(JsonWriter& json, const MapRecord& record) {
  json.field("triangles", record.triangles);
  json.objects("outputs", record.outputs, [&](const MapRecord::Output& output) {
    json.field("path", output.path);
    json.field("byteLength", output.size);
    json.field("sha256", output.sha256);
  });
  json.objects("warnings", record.warnings, [&](const MapRecord::Warning& warning) {
    json.field("code", warning.code);
    json.field("message", warning.message);
    json.field("items", warning.items);
  });
  json.objects("missingAssets", record.missingAssets, [&](const MapRecord::Missing& asset) {
    json.field("kind", asset.kind);
    json.field("path", asset.path);
  });
  json.field("levelChanges", record.levelChanges);
  if (!record.gameMode.empty()) json.field("gameMode", record.gameMode);
}

void writeRecord(JsonWriter& json, const MapRecord& record) {
  json.object([&] {
    json.field("schema", kSchema);
    json.field("schemaVersion", kSchemaVersion);
    json.field("inputs", record.inputs);
    json.values("lookups", record.lookups, percentEncoded);
    json.field("assets", record.assets);
    json.values("exactPaths", record.outputs,
                [](const MapRecord::Output& output) { return percentEncoded(output.path); });
    json.values("crc32", record.outputs, &MapRecord::Output::crc);
    writeResults(json, record);
  });
}

std::optional<MapRecord> readRecord(const Path& file) {
  try {
    return parseRecord(parseJson(disk().read(file).text()));
  } catch (const Error&) {
    return std::nullopt;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

}  // namespace bsp_to_glb::convert
