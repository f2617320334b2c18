#include "bsp_to_glb/formats/vmf/instance.hpp"

#include <algorithm>

#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"
#include "bsp_to_glb/formats/entities/connections.hpp"

namespace bsp_to_glb::vmf {
namespace {

/// The compiler learns which keys hold names from the game's FGD file. These are the common ones.
bool holdsName(std::string_view key) {
  constexpr std::array<std::string_view, 12> kKeys{
      "targetname", "parentname", "target",  "filtername", "damagefilter",     "lightingorigin",
      "attach1",    "attach2",    "nextkey", "altpath",    "constraintsystem", "entitytemplate"};
  const bool isNumbered = startsWithNoCase(key, "template") && parseInt(key.substr(8));
  return isNumbered || std::any_of(kKeys.begin(), kKeys.end(), [&](std::string_view known) {
           return equalsNoCase(key, known);
         });
}

std::string spelled(double number) {
  // Adding zero turns -0 into 0.
  return fmt::format("{}", static_cast<float>(std::round(number * 1e6) / 1e6) + 0.0F);
}

std::string spelled(const DVec3& v) {
  return fmt::format("{} {} {}", spelled(v.x), spelled(v.y), spelled(v.z));
}

void set(std::vector<KeyValue>& pairs, std::string_view key, std::string_view value) {
  bool found = false;
  for (KeyValue& pair : pairs) {
    if (!equalsNoCase(pair.key, key)) continue;
    pair.value = value;
    found = true;
  }
  if (!found) pairs.push_back({key, value});
}

}  // namespace

Instance::Instance(const Entity& entity, const Instance* outer, std::uint32_t number)
    : placement_(entity.vector("origin"), entity.vector("angles")) {
  if (outer != nullptr) placement_ = outer->placement_ * placement_;
  std::string name(entity.text("targetname"));
  if (name.empty()) name = entity.text("name");
  if (name.empty()) name = fmt::format("InstanceAuto{}", number);
  const int style = entity.integer("fixup_style");
  if (style == 0) prefix_ = name + "-";
  if (style == 1) suffix_ = "-" + name;
  for (const KeyValue& pair : entity.pairs) {
    const std::size_t space = pair.value.find(' ');
    if (!startsWithNoCase(pair.key, "replace") || !pair.value.starts_with('$')) continue;
    const bool hasValue = space != std::string_view::npos;
    variables_.push_back(
        {pair.value.substr(0, space), hasValue ? pair.value.substr(space + 1) : ""});
  }
  if (variables_.size() > limits::kInstanceVariables)
    fail("more than {} instance variables", limits::kInstanceVariables);
  std::stable_sort(variables_.begin(), variables_.end(), [](const KeyValue& a, const KeyValue& b) {
    return a.key.size() > b.key.size();
  });
}

std::string Instance::withVariables(std::string_view value) const {
  std::string filled;
  while (!value.empty()) {
    const auto isNext = [&](const KeyValue& known) { return startsWithNoCase(value, known.key); };
    const auto variable = value.front() == '$'
                              ? std::find_if(variables_.begin(), variables_.end(), isNext)
                              : variables_.end();
    const bool found = variable != variables_.end();
    filled += found ? variable->value : value.substr(0, 1);
    value.remove_prefix(found ? variable->key.size() : 1);
    if (filled.size() > limits::kInstanceValueBytes)
      fail("a value grows past {} bytes", limits::kInstanceValueBytes);
  }
  return filled;
}

std::string Instance::ownName(std::string_view name) const {
  const bool isGlobal = name.empty() || name.front() == '@' || name.front() == '!';
  return isGlobal ? std::string(name) : prefix_ + std::string(name) + suffix_;
}

void Instance::rename(std::vector<KeyValue>& pairs, std::deque<std::string>& storage) const {
  for (KeyValue& pair : pairs) {
    if (pair.value.find('$') != std::string_view::npos) {
      // The first word of a nested instance's replacement is that instance's own variable.
      const std::size_t own = startsWithNoCase(pair.key, "replace")
                                  ? std::min(pair.value.find(' '), pair.value.size())
                                  : 0;
      pair.value = storage.emplace_back(std::string(pair.value.substr(0, own)) +
                                        withVariables(pair.value.substr(own)));
    }
    if (holdsName(pair.key)) {
      pair.value = storage.emplace_back(ownName(pair.value));
    } else if (const auto wire = parseConnection(pair); wire && wire->error.empty()) {
      pair.value = storage.emplace_back(ownName(wire->target) +
                                        std::string(pair.value.substr(wire->target.size())));
    }
  }
}

void Instance::place(std::vector<KeyValue>& pairs, bool hasBrushes,
                     std::deque<std::string>& storage) const {
  const std::vector<KeyValue> original = pairs;
  const Entity local{original};
  const auto put = [&](std::string_view key, const auto& value) {
    set(pairs, key, storage.emplace_back(spelled(value)));
  };
  if (!hasBrushes || local.first("origin")) put("origin", placement_.point(local.vector("origin")));
  if (local.first("movedir")) put("movedir", placement_.angles(local.vector("movedir")));
  if (local.first("BasisOrigin")) put("BasisOrigin", placement_.point(local.vector("BasisOrigin")));
  for (const std::string_view key : {"BasisU", "BasisV", "BasisNormal"}) {
    if (local.first(key)) put(key, placement_.vector(local.vector(key)));
  }
  if (hasBrushes) return;
  // A light's own pitch key overrides that of its angles, and counts upwards.
  const bool hasPitch = startsWithNoCase(local.classname(), "light") && local.first("pitch");
  DVec3 angles = local.vector("angles");
  if (hasPitch && local.number("pitch") != 0) angles.x = -local.number("pitch");
  angles = placement_.angles(angles);
  put("angles", angles);
  if (hasPitch) put("pitch", -angles.x);
}

}  // namespace bsp_to_glb::vmf
