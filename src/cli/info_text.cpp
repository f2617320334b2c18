#include "bsp_to_glb/cli/info_text.hpp"

#include <map>

#include <nlohmann/json.hpp>

#include "bsp_to_glb/cli/report.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/core/transform.hpp"

namespace bsp_to_glb::cli {
namespace {

using Info = nlohmann::ordered_json;
using Phrases = std::vector<std::string>;

std::string textOf(const Info& value) {
  return value.get<std::string>();
}

/// Lines with a label and a list, which wraps.
class Sheet {
 public:
  /// An empty list gives no line.
  void add(std::string_view label, const Phrases& phrases) {
    constexpr std::size_t kMostPhrases = 24;
    if (phrases.empty()) return;
    text_ += fmt::format("\n  {:<{}}", fmt::format("{}:", label), kIndent - 2);
    column_ = kIndent;
    const std::size_t shown = std::min(phrases.size(), kMostPhrases);
    for (std::size_t index = 0; index < shown; ++index)
      append(printable(phrases[index]) + (index + 1 < phrases.size() ? "," : ""));
    if (shown < phrases.size())
      append(fmt::format("and {} more (--json lists them)", phrases.size() - shown));
  }

  const std::string& text() const { return text_; }

 private:
  static constexpr std::size_t kIndent = 15;
  static constexpr std::size_t kWidth = 100;

  void append(const std::string& phrase) {
    if (column_ > kIndent) {
      const bool fits = column_ + 1 + phrase.size() <= kWidth;
      text_ += fits ? " " : '\n' + std::string(kIndent, ' ');
      column_ = fits ? column_ + 1 : kIndent;
    }
    text_ += phrase;
    column_ += phrase.size();
  }

  std::string text_;
  std::size_t column_ = 0;
};

template <class Phrase>
Phrases phrasesOf(const Info& items, Phrase&& phrase) {
  Phrases phrases;
  for (const Info& item : items) phrases.push_back(phrase(item));
  return phrases;
}

Phrases namesOf(const Info& items) {
  return phrasesOf(items, [](const Info& item) {
    const std::string name = textOf(item.is_object() ? item.at("name") : item);
    return name.empty() ? "(no name)" : name;
  });
}

Phrases tallyOf(const Info& rows) {
  return phrasesOf(rows, [](const Info& row) {
    const std::string name = textOf(row.at("name"));
    return fmt::format("{} {}", withCommas(row.at("count")), name.empty() ? "(none)" : name);
  });
}

/// "3 static props" from `"staticProps": 3`. Zeros are left out.
Phrases countsOf(const Info& counts) {
  const std::map<std::string, std::string> singulars{
      {"entities", "entity"}, {"brushes", "brush"}, {"meshes", "mesh"}, {"vertices", "vertex"}};
  Phrases phrases;
  for (const auto& field : counts.items()) {
    const auto count = field.value().get<std::size_t>();
    std::string noun = field.key() == "staticProps" ? "static props" : field.key();
    if (count == 1)
      noun = singulars.contains(noun) ? singulars.at(noun) : noun.substr(0, noun.size() - 1);
    if (count != 0) phrases.push_back(fmt::format("{} {}", withCommas(count), noun));
  }
  return phrases;
}

Phrases pairsOf(const Info& object) {
  Phrases phrases;
  for (const auto& field : object.items())
    phrases.push_back(fmt::format("{} \"{}\"", field.key(), textOf(field.value())));
  return phrases;
}

void addBounds(Sheet& sheet, const Info& bounds) {
  if (bounds.is_null()) return;
  const auto low = bounds.at("min").get<std::array<double, 3>>();
  const auto high = bounds.at("max").get<std::array<double, 3>>();
  const auto metres = [&](std::size_t axis) { return (high[axis] - low[axis]) * kMetresPerUnit; };
  sheet.add("Bounds", {fmt::format("({:.0f} {:.0f} {:.0f}) to ({:.0f} {:.0f} {:.0f})", low[0],
                                   low[1], low[2], high[0], high[1], high[2]),
                       fmt::format("{:.2f} x {:.2f} x {:.2f} m", metres(0), metres(1), metres(2))});
}

void addMissing(Sheet& sheet, const Info& section) {
  std::map<std::string, std::size_t> counts;
  for (const Info& asset : section.at("missingAssets")) ++counts[textOf(asset.at("kind"))];
  if (counts.empty()) return sheet.add("Missing", {"no material, texture or model"});
  Phrases totals;
  for (const auto& [kind, count] : counts) totals.push_back(counted(count, kind));
  totals.back() += " (--game DIR supplies them)";
  sheet.add("Missing", totals);
  sheet.add("Namely", phrasesOf(section.at("missingAssets"),
                                [](const Info& asset) { return textOf(asset.at("path")); }));
}

void addPacked(Sheet& sheet, const Info& files) {
  if (files.empty()) return;
  std::size_t bytes = 0;
  std::map<std::string, std::size_t> extensions;
  for (const Info& file : files) {
    bytes += file.at("byteLength").get<std::size_t>();
    ++extensions[toLower(Path(textOf(file.at("path"))).extension().string())];
  }
  Phrases phrases{fmt::format("{} ({})", counted(files.size(), "file"), describeSize(bytes))};
  for (const auto& [extension, count] : extensions) {
    if (!extension.empty()) phrases.push_back(fmt::format("{} {}", withCommas(count), extension));
  }
  sheet.add("Packed", phrases);
}

void addMap(Sheet& sheet, const Info& map) {
  if (!map.at("bspVersion").is_null()) sheet.add("Version", {map.at("bspVersion").dump()});
  if (const Info& game = map.at("likelyGame"); !game.is_null())
    sheet.add("Likely game",
              {fmt::format("{}, by {}", textOf(game.at("name")), textOf(game.at("evidence")))});
  addBounds(sheet, map.at("bounds"));
  sheet.add("Holds", countsOf(map.at("counts")));
  Phrases light = phrasesOf(map.at("light").at("lightmaps"), [](const Info& range) {
    return std::string(range == "hdr" ? "HDR lightmaps" : "LDR lightmaps");
  });
  if (light.empty()) light.emplace_back("no lightmaps");
  light.push_back(counted(map.at("light").at("sources"), "source"));
  sheet.add("Light", light);
  sheet.add("Entities", tallyOf(map.at("entityClasses")));
  addPacked(sheet, map.at("packedFiles"));
  addMissing(sheet, map);
}

void addModel(Sheet& sheet, const Info& model) {
  addBounds(sheet, model.at("bounds"));
  Info counts = model.at("counts");
  for (const char* list : {"bones", "sequences", "skins"}) counts[list] = model.at(list).size();
  sheet.add("Holds", countsOf(counts));
  sheet.add("Bones", namesOf(model.at("bones")));
  sheet.add("Sequences", phrasesOf(model.at("sequences"), [](const Info& clip) {
              return fmt::format("{} ({} at {:g} fps)", textOf(clip.at("name")),
                                 counted(clip.at("frames"), "frame"),
                                 clip.at("framesPerSecond").get<double>());
            }));
  sheet.add("Attachments", namesOf(model.at("attachments")));
  sheet.add("Morphs", namesOf(model.at("morphTargets")));
  sheet.add("Materials", namesOf(model.at("materials")));
  addMissing(sheet, model);
}

void addTexture(Sheet& sheet, const Info& texture) {
  sheet.add("Version", {textOf(texture.at("version"))});
  sheet.add(
      "Pixels",
      {fmt::format("{} x {}", texture.at("width").dump(), texture.at("height").dump()),
       textOf(texture.at("pixelFormat")) + (texture.at("supported") ? "" : " (not supported)")});
  Info counts;
  for (const char* key : {"mips", "frames", "faces", "slices"}) counts[key] = texture.at(key);
  sheet.add("Holds", countsOf(counts));
  sheet.add("Flags", namesOf(texture.at("flags")));
}

void addMaterial(Sheet& sheet, const Info& material) {
  if (!material.at("shader").is_null()) sheet.add("Shader", {textOf(material.at("shader"))});
  sheet.add("Textures", pairsOf(material.at("textures")));
  Info others = material.at("parameters");
  for (const auto& texture : material.at("textures").items()) others.erase(texture.key());
  sheet.add("Parameters", pairsOf(others));
  sheet.add("Proxies", namesOf(material.at("proxies")));
  addMissing(sheet, material);
}

void addArchive(Sheet& sheet, const Info& archive) {
  sheet.add("Holds", {counted(archive.at("files"), "file")});
  sheet.add("By kind", tallyOf(archive.at("extensions")));
  sheet.add("By folder", tallyOf(archive.at("folders")));
  sheet.add("Maps", namesOf(archive.at("maps")));
}

void addGltf(Sheet& sheet, const Info& gltf) {
  if (!gltf.at("generator").is_null()) sheet.add("Made by", {textOf(gltf.at("generator"))});
  sheet.add("Holds", countsOf(gltf.at("counts")));
  if (gltf.at("imageBytes") != 0) sheet.add("Images", {describeSize(gltf.at("imageBytes"))});
  sheet.add("Animations", namesOf(gltf.at("animations")));
  sheet.add("Uses", namesOf(gltf.at("extensionsUsed")));
  sheet.add("Requires", namesOf(gltf.at("extensionsRequired")));
  sheet.add("Refers to", namesOf(gltf.at("externalUris")));
}

}  // namespace

InfoText putIntoWords(std::string_view json) {
  const std::map<std::string, void (*)(Sheet&, const Info&)> writers{
      {"map", addMap},           {"model", addModel},     {"texture", addTexture},
      {"material", addMaterial}, {"archive", addArchive}, {"gltf", addGltf}};
  const Info info = Info::parse(json);
  const std::string kind = textOf(info.at("kind"));
  Sheet sheet;
  writers.at(kind)(sheet, info.at(kind));
  InfoText text{.description = fmt::format("{}: {}, {}{}", printable(textOf(info.at("input"))),
                                           printable(textOf(info.at("format"))),
                                           describeSize(info.at("byteLength")), sheet.text())};
  for (const Info& warning : info.at("warnings")) {
    const std::string summary = textOf(warning.at("message"));
    text.warnings.push_back(
        describe({.kind = {.summary = summary}, .items = warning.at("items").get<Phrases>()}));
  }
  return text;
}

}  // namespace bsp_to_glb::cli
