#pragma once

#include <string>

#include "store/postgres/connection.h"

// An SQL expression that tells these tables from every restored copy of them. A dump is restored
// into other files, and a copy of the files needs another start of PostgreSQL. A handed epoch is
// stored with it, after an @.
#define PROWL_THIS_COPY \
  "(extract(epoch FROM pg_postmaster_start_time())::text || pg_relation_filepath('prowl_worlds'))"

namespace prowl {

/// Makes Prowl's tables if the database has none, and refuses those of a newer format untouched.
Status set_up_schema(Postgres& database);

/// What a node's connections call themselves, so that others can end them once it is dead.
inline std::string application_of(const std::string& node) { return "prowl " + node; }

}  // namespace prowl
