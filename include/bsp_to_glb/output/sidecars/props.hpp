#pragma once

#include "bsp_to_glb/core/json_writer.hpp"
#include "bsp_to_glb/formats/bsp/prop_references.hpp"

namespace bsp_to_glb::output {

/// The props document. A data GLB embeds all of it, and repeats each prop as its node's extras.
class PropsSidecar {
 public:
  PropsSidecar(const bsp::Map& map, const bsp::PropReferences& references)
      : map_(map), references_(references) {}

  void write(JsonWriter& json) const;
  void writeStaticPropFields(JsonWriter& json, std::size_t index) const;
  void writeDynamicPropFields(JsonWriter& json, std::size_t entityIndex) const;

 private:
  const bsp::Map& map_;
  const bsp::PropReferences& references_;
};

}  // namespace bsp_to_glb::output
