#include "bsp_to_glb/formats/mount_plan/mount_plan.hpp"

#include <algorithm>

#include "bsp_to_glb/core/budget.hpp"
#include "bsp_to_glb/core/error.hpp"
#include "bsp_to_glb/core/json_reader.hpp"
#include "bsp_to_glb/core/limits.hpp"
#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::mount_plan {
namespace {

void requireExactKeys(const Json& object, std::initializer_list<const char*> keys) {
  if (!object.is_object()) fail("expected an object, found {}", object.type_name());
  for (const auto& item : object.items()) {
    if (std::count(keys.begin(), keys.end(), item.key()) == 0) {
      fail("unknown key \"{}\"", printable(item.key()));
    }
  }
  for (const char* key : keys) {
    if (!object.contains(key)) fail("the key \"{}\" is missing", key);
  }
}

std::string textOf(const Json& object, const char* key) {
  const auto* text = object[key].get_ptr<const std::string*>();
  if (text == nullptr || text->empty() || text->find('\0') != std::string::npos) {
    fail("\"{}\" must be text, and not empty", key);
  }
  return *text;
}

void checkId(const std::string& id, const std::vector<Entry>& earlier) {
  constexpr std::string_view kAllowed = "abcdefghijklmnopqrstuvwxyz0123456789._-";
  if (id.size() > limits::kMountIdBytes ||
      toLower(id).find_first_not_of(kAllowed) != std::string::npos) {
    fail("an id has 1 to {} of the characters A-Z a-z 0-9 . _ -", limits::kMountIdBytes);
  }
  for (const Entry& entry : earlier) {
    if (entry.id == id) fail("the id \"{}\" is used twice", id);
  }
}

Entry readEntry(const Json& object, const std::vector<Entry>& earlier) {
  requireExactKeys(object, {"id", "kind", "path"});
  const std::string id = textOf(object, "id");
  checkId(id, earlier);
  const std::string kind = textOf(object, "kind");
  if (kind != "directory" && kind != "vpk") {
    fail(R"(the kind is "{}", not "directory" or "vpk")", printable(kind));
  }
  return {id, kind == "vpk", textOf(object, "path")};
}

}  // namespace

std::vector<Entry> parse(std::string_view text) {
  requireAtMost(text.size(), limits::kJsonBytes, "bytes");
  const Json plan = parseJson(text);
  requireExactKeys(plan, {"schemaVersion", "mounts"});
  if (plan["schemaVersion"] != 1) fail("\"schemaVersion\" must be the number 1");
  const Json& objects = plan["mounts"];
  if (!objects.is_array() || objects.size() > limits::kMounts) {
    fail("\"mounts\" must be an array of at most {} mounts", limits::kMounts);
  }
  std::vector<Entry> entries;
  for (const Json& object : objects) {
    within("mount", entries.size(), [&] { entries.push_back(readEntry(object, entries)); });
  }
  return entries;
}

}  // namespace bsp_to_glb::mount_plan
