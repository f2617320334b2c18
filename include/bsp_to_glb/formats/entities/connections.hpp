#pragma once

#include "bsp_to_glb/formats/entities/entities.hpp"

namespace bsp_to_glb {

/// An output of an entity, wired to an input of others.
struct Connection {
  /// Empty if the connection is sound; otherwise the entity sidecar's code for its fault.
  std::string_view error;
  std::string_view target;
  std::string_view input;
  std::string_view parameter;
  float delay = 0;  // seconds
  std::int32_t maxFires = 0;
};

/// Nothing if the pair is an ordinary key and value.
std::optional<Connection> parseConnection(const KeyValue& pair);

}  // namespace bsp_to_glb
