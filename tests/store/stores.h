// What the tests of every store share.
#pragma once

#include "store/postgres/postgres_store.h"
#include "store/postgres/roster.h"
#include "support/database.h"
#include "support/results.h"

namespace prowl {

inline Database& database() {
  static Database shared;
  return shared;
}

inline Status commit(Store& store, const std::vector<StoreWrite>& writes) {
  return store.commit(writes);
}

inline StoreWrite creation(const std::string& world, const std::string& incarnation = "first") {
  return {StoreWrite::Kind::create, world, incarnation, {}, StoredPage{0, "made"}};
}

/// The snapshot, and then each page.
inline std::vector<std::string> contents(Store& store, const std::string& world) {
  StoredWorld stored = must(store.load(world));
  stored.log.insert(stored.log.begin(), stored.snapshot);
  std::vector<std::string> texts;
  texts.reserve(stored.log.size());
  for (const StoredPage& page : stored.log)
    texts.push_back(fmt::format("{} {}", page.sequence, page.bytes));
  return texts;
}

struct TestNode {
  TestNode(const std::string& url, const std::string& id,
           std::chrono::milliseconds lease = std::chrono::hours(1))
      : store(must(open_postgres_store(url, id))), roster(url, id, lease) {
    must(roster.renew({id}));
  }

  std::shared_ptr<Store> store;
  Roster roster;
};

}  // namespace prowl
