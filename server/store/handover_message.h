#pragma once

#include "store/event_records.h"
#include "store/schema/log.pb.h"

namespace prowl {

void put(const Handover& handover, stored::EpochHandover* out);
Result<Handover> take(const stored::EpochHandover& message, std::size_t max_bytes);

}  // namespace prowl
