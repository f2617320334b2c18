#include "bsp_to_glb/output/sidecars/entities.hpp"

#include <map>
#include <set>

#include <fmt/core.h>

#include "bsp_to_glb/formats/entities/connections.hpp"
#include "bsp_to_glb/output/job.hpp"

namespace bsp_to_glb::output {
namespace {

constexpr WarningKind kForeignText{
    "entityTextNotUtf8",
    "some entity text is not UTF-8; it is written with U+FFFD, and exactly as valueBase64"};

struct Inventory {
  std::size_t keyValues = 0;
  std::size_t connections = 0;
  std::size_t malformedConnections = 0;
  std::size_t withoutClassname = 0;
  std::map<std::string_view, std::size_t> classes;
  std::map<std::string_view, std::size_t> outputs;
};

void writeConnection(JsonWriter& json, const Connection& connection) {
  json.field("status", connection.error.empty() ? "parsed" : "malformed");
  if (!connection.error.empty()) {
    json.field("error", connection.error);
    return;
  }
  json.field("target", connection.target);
  json.field("input", connection.input);
  json.field("parameter", connection.parameter);
  json.field("delay", connection.delay);
  json.field("maxFires", connection.maxFires);
}

void writeConnections(JsonWriter& json, const Entity& entity, Inventory& inventory) {
  for (std::size_t order = 0; order < entity.pairs.size(); ++order) {
    const KeyValue& pair = entity.pairs[order];
    const std::optional<Connection> connection = parseConnection(pair);
    if (!connection) continue;
    ++inventory.outputs[pair.key];
    if (connection->error.empty()) {
      ++inventory.connections;
    } else {
      ++inventory.malformedConnections;
    }
    json.object([&] {
      json.field("order", order);
      json.field("outputName", pair.key);
      writeConnection(json, *connection);
    });
  }
}

void writeEntity(JsonWriter& json, const Entity& entity, Inventory& inventory) {
  for (const char* key : {"classname", "model", "targetname", "parentname", "spawnflags"}) {
    json.fieldIfSet(key, entity.first(key));
  }
  if (entity.brushModel() || entity.isA("worldspawn")) {
    json.field("bspModelIndex", entity.brushModel().value_or(0));
  }
  writeKeyValues(json, "keyValues", entity);
  json.array("connections", [&] { writeConnections(json, entity, inventory); });

  inventory.keyValues += entity.pairs.size();
  if (const std::optional<std::string_view> classname = entity.first("classname")) {
    ++inventory.classes[*classname];
  } else {
    ++inventory.withoutClassname;
  }
}

std::string inventoryJson(const Inventory& inventory, std::size_t entityCount) {
  JsonWriter json;
  const auto writeCounts = [&](std::string_view key, const auto& counts) {
    json.object(key, [&] {
      for (const auto& [name, count] : counts) json.escapedKey(name).value(count);
    });
  };
  json.object([&] {
    json.field("entityCount", entityCount);
    json.field("keyValueCount", inventory.keyValues);
    json.field("connectionCount", inventory.connections);
    json.field("malformedConnectionCount", inventory.malformedConnections);
    json.field("entitiesWithoutClassname", inventory.withoutClassname);
    writeCounts("classCounts", inventory.classes);
    writeCounts("outputCounts", inventory.outputs);
  });
  return std::string(json.text());
}

}  // namespace

std::string writeEntitySidecar(JsonWriter& json, const EntityList& entities,
                               std::int32_t bspVersion) {
  std::string summary;
  json.object([&] {
    json.field("schema", "bsp-to-glb.entity-graph");
    json.field("schemaVersion", 1);
    json.field("sourceBspVersion", bspVersion);
    Inventory inventory;
    json.objects("entities", entities, [&](const Entity& entity, std::size_t index) {
      json.field("index", index);
      writeEntity(json, entity, inventory);
    });
    summary = inventoryJson(inventory, entities.size());
    json.key("inventory").raw(summary);
  });
  return summary;
}

void writeEntities(const Job& job, const Path& path) {
  job.checkEntityText();
  job.sink().writeJson(path, [&](JsonWriter& json) {
    job.figures().statistics.entityGraph =
        writeEntitySidecar(json, job.input().entities(), job.input().bspVersion());
  });
}

void writeKeyValues(JsonWriter& json, std::string_view key, const Entity& entity) {
  json.objects(key, entity.pairs, [&](const KeyValue& pair) {
    json.field("key", pair.key);
    json.field("value", pair.value);
    if (!isUtf8(pair.key)) json.key("keyBase64").base64(asBytes(pair.key));
    if (!isUtf8(pair.value)) json.key("valueBase64").base64(asBytes(pair.value));
  });
}

void writeKeyValueObject(JsonWriter& json, const Entity& entity) {
  std::set<std::string_view> written;
  for (const KeyValue& pair : entity.pairs) {
    if (written.insert(pair.key).second) json.escapedKey(pair.key).value(pair.value);
  }
}

void warnOfForeignText(const EntityList& entities, Warnings& warnings) {
  for (const Entity& entity : entities) {
    for (const KeyValue& pair : entity.pairs) {
      if (isUtf8(pair.key) && isUtf8(pair.value)) continue;
      warnings.add(kForeignText, fmt::format("entity {}", entities.indexOf(entity)));
    }
  }
}

}  // namespace bsp_to_glb::output
