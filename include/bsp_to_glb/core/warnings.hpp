#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace bsp_to_glb {

/// A kind of trouble that conversion survives. Declare each as a constant beside its use.
struct WarningKind {
  std::string_view code;     // stable lowerCamel name, for programs that read the report
  std::string_view summary;  // what happened and what was done instead, for people
};

struct WarningGroup {
  WarningKind kind;
  std::vector<std::string> items;  // sorted and distinct; empty if the summary says it all
};

/// Collects warnings from any thread. What it reports does not depend on their order.
class Warnings {
 public:
  void add(const WarningKind& kind, std::string item = {});
  std::vector<WarningGroup> groups() const;
  bool has(std::string_view code) const;

 private:
  struct Entry {
    WarningKind kind;
    std::set<std::string> items;
  };
  mutable std::mutex mutex_;
  std::map<std::string_view, Entry> byCode_;
};

/// One line: the summary, the count and the first few items.
std::string describe(const WarningGroup& group);

}  // namespace bsp_to_glb
