#pragma once

#include <optional>

#include "base/file.h"
#include "base/result.h"

namespace prowl {

/// All in PEM.
struct TlsFiles {
  File certificate;  ///< The server's own first, then its chain.
  File key;
  std::optional<File> client_ca;  ///< If given, every client needs a certificate signed by it.
};

// gRPC says only that it failed, so these say why beforehand.

Status check_certificates(const File& file);
/// Checks that the key is the certificate's, and that the certificate has not expired.
Status check_identity(const File& certificate, const File& key);

}  // namespace prowl
