#pragma once

#include "bsp_to_glb/formats/editor/map_collector.hpp"

namespace bsp_to_glb::vmf {

/// What a `func_instance` does to the content of its file.
class Instance {
 public:
  /// `entity` is as its own file has it, but for variables and names. It must outlive
  /// the instance. `number` names an instance that has no name.
  Instance(const Entity& entity, const Instance* outer, std::uint32_t number);

  /// Into the world, through every outer instance.
  const editor::Placement& placement() const { return placement_; }

  // Both point the values that they change into `storage`.

  /// Fills in `$variables`, and makes the names of entities the instance's own.
  void rename(std::vector<KeyValue>& pairs, std::deque<std::string>& storage) const;
  /// Moves an entity into the world. One with brushes keeps its angles, as the brushes turn.
  void place(std::vector<KeyValue>& pairs, bool hasBrushes, std::deque<std::string>& storage) const;

 private:
  std::string withVariables(std::string_view value) const;
  std::string ownName(std::string_view name) const;

  editor::Placement placement_;
  std::string prefix_;
  std::string suffix_;
  std::vector<KeyValue> variables_;  // longest name first
};

}  // namespace bsp_to_glb::vmf
