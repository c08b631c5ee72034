#include "store/world_bytes.h"
