#pragma once

#include <memory>

namespace grpc {
class Service;
}

namespace prowl {

class Gate;
class OpenStreams;
class Runtime;

/// All of these must outlive the service.
struct ServiceParts {
  Runtime& runtime;
  OpenStreams& streams;
  Gate& gate;
};

std::unique_ptr<grpc::Service> make_world_service(const ServiceParts& parts);
std::unique_ptr<grpc::Service> make_frame_service(const ServiceParts& parts);
std::unique_ptr<grpc::Service> make_path_service(const ServiceParts& parts);
std::unique_ptr<grpc::Service> make_archive_service(const ServiceParts& parts);
std::unique_ptr<grpc::Service> make_debug_service(const ServiceParts& parts);

}  // namespace prowl
