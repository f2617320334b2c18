#include "bsp_to_glb/formats/vmt/vmt.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::vmt {
namespace {

using keyvalues::holdsOnWindows;
using keyvalues::Node;

/// A test that a key can start with, as in "hdr?$color", and its result in each view.
struct KeyTest {
  std::string_view name;
  bool inMetadata;
  bool inGame;
};
constexpr std::array<KeyTest, 13> kKeyTests{{
    {"ldr", true, false},
    {"hdr", false, true},
    {"srgb", true, true},
    {"srgb_pc", false, true},
    {"lowfill", false, false},
    {"360", false, false},
    {"sonyps3", false, false},
    {"gameconsole", false, false},
    {"gpu>=1", false, true},
    {"gpu>=2", false, true},
    {"gpu>=3", false, true},
    {"gpu<1", false, false},
    {"gpu<2", false, false},
}};

// Blocks are named by one of these, alone or after "<shader>_". The strongest comes first.
constexpr std::array<std::string_view, 6> kTrueBlockTests{"gpu>=3",     "gpu>=2", "gpu>=1",
                                                          ">=dx90_20b", ">=dx90", ">dx90"};
constexpr std::array<std::string_view, 5> kFallbacks{"hdr_dx9", "hdr", "srgb", "dx9", "dx90"};

/// The keys of one block, in lower case. Their tests are not evaluated yet, because patches
/// match keys as they are written.
using Keys = std::map<std::string, std::string_view>;

/// As much of a material's tree as has a meaning.
struct Body {
  Keys keys;
  std::map<std::string, Keys> blocks;
  std::vector<Proxy> proxies;
};

/// In each function below, the first of a repeated key counts.
Keys keysOf(const Node& block) {
  Keys keys;
  for (const Node& node : block.children()) {
    if (!node.isBlock && holdsOnWindows(node.condition)) {
      keys.emplace(toLower(node.key), node.value);
    }
  }
  return keys;
}

Proxy proxyOf(const Node& block) {
  Proxy proxy{.name = std::string(block.key)};
  for (const Node& node : block.children()) {
    if (!node.isBlock && holdsOnWindows(node.condition))
      proxy.parameters.emplace_back(node.key, node.value);
  }
  return proxy;
}

Body bodyOf(const Node& block) {
  Body body{keysOf(block)};
  for (const Node& node : block.children()) {
    if (!node.isBlock || !holdsOnWindows(node.condition)) continue;
    const bool isFirst = body.blocks.emplace(toLower(node.key), keysOf(node)).second;
    if (!isFirst || !equalsNoCase(node.key, "proxies")) continue;
    for (const Node& proxy : node.children()) {
      if (holdsOnWindows(proxy.condition)) body.proxies.push_back(proxyOf(proxy));
    }
  }
  return body;
}

enum class NewKeys : std::uint8_t { Added, Ignored };

void patchProxy(Proxy& proxy, const Proxy& patch, NewKeys newKeys) {
  std::map<std::string, std::size_t> places;
  for (std::size_t place = 0; place < proxy.parameters.size(); ++place)
    places.emplace(toLower(proxy.parameters[place].first), place);
  for (const auto& [key, value] : patch.parameters) {
    if (const auto found = places.find(toLower(key)); found != places.end()) {
      proxy.parameters[found->second].second = value;
    } else if (newKeys == NewKeys::Added) {
      proxy.parameters.emplace_back(key, value);
    }
  }
}

/// Of several proxies with one name, the patch's first changes the material's first.
void patchProxies(std::vector<Proxy>& proxies, const std::vector<Proxy>& patch, NewKeys newKeys) {
  std::map<std::string, std::size_t> places;
  for (std::size_t place = 0; place < proxies.size(); ++place)
    places.emplace(toLower(proxies[place].name), place);
  std::set<std::string> applied;
  for (const Proxy& proxy : patch) {
    const std::string name = toLower(proxy.name);
    if (!applied.insert(name).second) continue;
    if (const auto found = places.find(name); found != places.end()) {
      patchProxy(proxies[found->second], proxy, newKeys);
    } else if (newKeys == NewKeys::Added) {
      proxies.push_back(proxy);
    }
  }
}

void insertInto(Body& body, const Body& patch) {
  for (const auto& [key, value] : patch.keys) body.keys[key] = value;
  for (const auto& [name, keys] : patch.blocks) {
    for (const auto& [key, value] : keys) body.blocks[name][key] = value;
  }
  patchProxies(body.proxies, patch.proxies, NewKeys::Added);
}

void replaceKeys(Keys& keys, const Keys& patch) {
  for (const auto& [key, value] : patch) {
    if (const auto found = keys.find(key); found != keys.end()) found->second = value;
  }
}

void replaceIn(Body& body, const Body& patch) {
  replaceKeys(body.keys, patch.keys);
  patchProxies(body.proxies, patch.proxies, NewKeys::Ignored);
  for (const auto& [name, keys] : patch.blocks) {
    const auto found = body.blocks.find(name);
    if (found != body.blocks.end()) replaceKeys(found->second, keys);
  }
}

/// `patches` run from the outermost inwards, so the one nearest the base file has the last word.
void applyPatches(Body& body, const std::vector<const File*>& patches) {
  const auto applyAll = [&](std::string_view name, void (*apply)(Body&, const Body&)) {
    for (const File* patch : patches) {
      const Node* block = patch->body().block(name);
      if (block != nullptr && holdsOnWindows(block->condition)) apply(body, bodyOf(*block));
    }
  };
  applyAll("insert", insertInto);
  applyAll("replace", replaceIn);
}

/// Writes the plain keys over `values`, and then those whose test holds in `view`.
void evaluate(const Keys& keys, bool KeyTest::*view, Values& values, std::string& flaw) {
  Values tested;
  for (const auto& [key, value] : keys) {
    const std::size_t mark = key.find('?');
    if (mark == std::string::npos) {
      values[key] = value;
      continue;
    }
    const std::size_t negations = key.starts_with('!') ? 1 : 0;
    const std::string_view name = std::string_view(key).substr(negations, mark - negations);
    const auto test = std::find_if(kKeyTests.begin(), kKeyTests.end(),
                                   [&](const KeyTest& known) { return known.name == name; });
    const bool isKnown = test != kKeyTests.end();
    if (!isKnown && flaw.empty()) flaw = fmt::format("unknown condition {}", name);
    if ((isKnown && (*test).*view) != (negations == 1)) tested.emplace(key.substr(mark + 1), value);
  }
  for (auto& [key, value] : tested) values[key] = std::move(value);
}

std::string plainShaderName(std::string_view shader) {
  std::string name = toLower(startsWithNoCase(shader, "sdk_") ? shader.substr(4) : shader);
  name.resize(std::min({name.size(), name.find("_hdr_dx"), name.find("_dx")}));
  return name;
}

Parameters parametersOf(std::string_view shader, const Body& body, std::string& flaw) {
  Parameters parameters{plainShaderName(shader)};
  evaluate(body.keys, &KeyTest::inGame, parameters.values, flaw);
  for (const Proxy& proxy : body.proxies) {
    Values& values =
        parameters.proxies.emplace_back(Parameters{.shader = toLower(proxy.name)}).values;
    for (const auto& [key, value] : proxy.parameters) values.emplace(toLower(key), value);
  }
  if (body.blocks.empty()) return parameters;

  const auto applyBlock = [&](std::string_view test) {
    for (const std::string& prefix :
         {std::string(), toLower(shader) + '_', parameters.shader + '_'}) {
      const auto block = body.blocks.find(prefix + std::string(test));
      if (block == body.blocks.end()) continue;
      evaluate(block->second, &KeyTest::inGame, parameters.values, flaw);
      return true;
    }
    return false;
  };
  for (const std::string_view fallback : kFallbacks) {
    if (applyBlock(fallback)) break;
  }
  std::for_each(kTrueBlockTests.rbegin(), kTrueBlockTests.rend(), applyBlock);
  return parameters;
}

std::string_view includeOf(const File& patch) {
  const Keys keys = keysOf(patch.body());
  const auto include = keys.find("include");
  if (include == keys.end() || trim(include->second).empty()) fail("the patch has no include");
  return include->second;
}

std::string_view checkedText(const Blob& text) {
  if (text.size() > limits::kVmtBytes)
    fail("it is over the limit of {} MiB", limits::kVmtBytes / kMiB);
  return text.text();
}

}  // namespace

File::File(Blob text) : text_(std::move(text)), document_(checkedText(text_)) {
  const Node* block = document_.firstBlock();
  if (block == nullptr || block->key.empty()) fail("it has no shader name followed by a block");
}

std::string File::flaw() const {
  if (!document_.flaw().empty()) return document_.flaw();
  for (const Node& node : document_.root().children()) {
    if (&node != &body()) return fmt::format("line {}: text outside the material", node.line);
  }
  return {};
}

Material resolve(const File& file, const IncludeLoader& load) {
  Material material;
  std::vector<const File*> patches;
  const File* base = &file;
  while (base != nullptr) {
    if (material.flaw.empty()) material.flaw = base->flaw();
    if (!equalsNoCase(trim(base->body().key), "patch")) break;
    if (std::count(patches.begin(), patches.end(), base) != 0) fail("the patch includes itself");
    if (patches.size() == limits::kVmtIncludes)
      fail("patches nest more than {} deep", limits::kVmtIncludes);
    patches.push_back(base);
    const std::string_view include = includeOf(*base);
    material.includes.emplace_back(include);
    base = load(include);
    if (base == nullptr) material.missingInclude = include;
  }

  if (base != nullptr && !patches.empty()) {
    requireAtMost(base->body().descendants, limits::kPatchedVmtKeys, "keys under a patch");
  }
  const std::string_view shader = base != nullptr ? base->body().key : std::string_view();
  Body body = base != nullptr ? bodyOf(base->body()) : Body();
  applyPatches(body, patches);
  material.parameters = parametersOf(trim(shader), body, material.flaw);
  if (base != nullptr) {
    Values inputs;
    evaluate(body.keys, &KeyTest::inMetadata, inputs, material.flaw);
    material.metadata = describe(shader, std::move(inputs), std::move(body.proxies));
  }
  return material;
}

}  // namespace bsp_to_glb::vmt
