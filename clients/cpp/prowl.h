#pragma once

// The whole client library. Installed, this is <prowl/prowl.h>.

#include "cpp/client.h"
#include "cpp/found_path.h"
#include "cpp/ground.h"
#include "cpp/make.h"
#include "cpp/map_files.h"
#include "cpp/replica.h"
#include "cpp/world_follower.h"
#include "cpp/world_stepper.h"
