#pragma once

#include <memory>

namespace grpc {
class Service;
}

namespace prowl {

class OpenStreams;
class Runtime;

// Both arguments must outlive the service.
std::unique_ptr<grpc::Service> make_world_service(Runtime& runtime, OpenStreams& streams);
std::unique_ptr<grpc::Service> make_frame_service(Runtime& runtime, OpenStreams& streams);
std::unique_ptr<grpc::Service> make_path_service(Runtime& runtime, OpenStreams& streams);

}  // namespace prowl
