#include "bsp_to_glb/formats/mdl/model_family.hpp"

#include <algorithm>
#include <map>

#include "bsp_to_glb/core/text.hpp"

namespace bsp_to_glb::mdl {
namespace {

std::vector<std::string> lowerBoneNames(const studio::Header& header) {
  Budget budget("bones", limits::kModelBones);
  return header.bones().map(budget, [](const studio::Bone& bone) { return toLower(bone.name()); });
}

/// For each bone of `model`, the bone of `other` with its name.
std::vector<std::optional<std::size_t>> matchBones(const studio::Header& model,
                                                   const studio::Header& other) {
  const std::vector<std::string> names = lowerBoneNames(model);
  const std::vector<std::string> otherNames = lowerBoneNames(other);
  std::map<std::string_view, std::size_t> byName;
  for (std::size_t i = 0; i < otherNames.size(); ++i) byName.emplace(otherNames[i], i);
  std::vector<std::optional<std::size_t>> matches(names.size());
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (i < otherNames.size() && otherNames[i] == names[i]) {
      matches[i] = i;  // even if an earlier bone has that name too
    } else if (const auto found = byName.find(names[i]); found != byName.end()) {
      matches[i] = found->second;
    }
  }
  return matches;
}

}  // namespace

ModelFamily::ModelFamily(const Model& model, FileLoader load, std::span<const Model> others)
    : load_(std::move(load)) {
  add(model.file);
  addIncludes(header());
  for (const Model& other : others) {
    add(other.file);
    addIncludes(members_.back().header);
  }
  mergeSequences();
}

void ModelFamily::add(const Blob& file) {
  const studio::Header added(file.bytes());
  // Each of these throws if its list leaves the file.
  added.sequences();
  added.includes();
  auto bones = matchBones(members_.empty() ? added : header(), added);
  members_.emplace_back(file).bones = std::move(bones);
}

void ModelFamily::addIncludes(const studio::Header& including) {
  const RecordArray<studio::Include> includes = including.includes();
  requireAtMost(includes.size(), limits::kModelIncludes, "included models");
  for (std::size_t i = 0; i < includes.size(); ++i) {
    const std::string path = toLower(withForwardSlashes(includes[i].path()));
    if (!seen_.insert(path).second) continue;
    requireAtMost(seen_.size(), limits::kModelIncludes, "included models");
    const std::optional<Blob> file = load_(path);
    if (!file) {
      missing_.push_back(path);
      continue;
    }
    try {
      add(readModel(*file).file);
    } catch (const Error& error) {
      faults_.push_back(fmt::format("{}: {}", printable(path), error.what()));
      continue;
    }
    addIncludes(members_.back().header);
  }
}

void ModelFamily::mergeSequences() {
  using studio::Sequence;
  Budget budget("sequences", limits::kModelSequences);
  std::map<std::string, std::size_t> byName;
  for (const Member& member : members_) {
    const RecordArray<Sequence> own = member.header.sequences();
    budget.spend(own.size());
    for (std::size_t i = 0; i < own.size(); ++i) {
      const Entry entry{.owner = &member, .sequence = own[i]};
      const auto [place, isNew] = byName.try_emplace(toLower(own[i].label()), sequences_.size());
      if (isNew) {
        sequences_.push_back(entry);
      } else if (sequences_[place->second].sequence.has(Sequence::kDeclaredOnly)) {
        sequences_[place->second] = entry;
      }
    }
  }
  std::erase_if(sequences_,
                [](const Entry& entry) { return entry.sequence.has(Sequence::kDeclaredOnly); });
}

const ModelFamily::Entry* ModelFamily::find(std::string_view name) const {
  for (const Entry& entry : sequences_) {
    if (name.empty() || equalsNoCase(entry.sequence.label(), name)) return &entry;
  }
  for (const Entry& entry : sequences_) {
    if (equalsNoCase(entry.sequence.activity(), name)) return &entry;
  }
  return nullptr;
}

std::vector<Attachment> ModelFamily::attachments() const {
  Budget budget("attachments", limits::kModelAttachments);
  std::vector<Attachment> merged;
  std::set<std::string> names;
  for (const Member& member : members_) {
    const RecordArray<studio::Attachment> own = member.header.attachments();
    budget.spend(own.size());
    for (std::size_t i = 0; i < own.size(); ++i) {
      const auto bone = std::find(member.bones.begin(), member.bones.end(), own[i].bone());
      const bool isNew = names.insert(toLower(own[i].name())).second;
      if (bone == member.bones.end() || (!isNew && &member != &members_.front())) continue;
      if (!isInModelRange(own[i].onBone())) fail("attachment {} is not finite", i);
      merged.push_back({.name = std::string(own[i].name()),
                        .bone = static_cast<std::size_t>(bone - member.bones.begin()),
                        .onBone = own[i].onBone()});
    }
  }
  return merged;
}

ByteSpan ModelFamily::aniOf(const Member& member) const {
  const std::string_view path = member.header.aniPath();
  const std::optional<Blob>& ani = member.ani.get([&] { return load_(path); });
  if (!ani) fail("{} is missing", printable(path));
  return ani->bytes();
}

}  // namespace bsp_to_glb::mdl
