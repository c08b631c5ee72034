#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include "base/text.h"
#include "rpc/access/guarded.h"

namespace prowl {
namespace {

using testing::HasSubstr;

/// A certificate for 127.0.0.1 and prowl.test with its key, in two files.
class Identity {
 public:
  /// Without an issuer, it is an authority.
  Identity(const ScratchFolder& folder, const std::string& name, const Identity* issuer = nullptr,
           long seconds = 3'600)
      : certificate(folder.path(name + ".crt")), key(folder.path(name + ".key")) {
    const Identity& signer = issuer == nullptr ? *this : *issuer;
    X509* made = x509_.get();
    X509_set_version(made, X509_VERSION_3);
    ASN1_INTEGER_set(X509_get_serialNumber(made), 1);
    X509_gmtime_adj(X509_getm_notBefore(made), -7'200);
    X509_gmtime_adj(X509_getm_notAfter(made), seconds);
    X509_set_pubkey(made, pair_.get());
    X509_NAME_add_entry_by_txt(X509_get_subject_name(made), "CN", MBSTRING_ASC,
                               reinterpret_cast<const unsigned char*>(name.c_str()), -1, -1, 0);
    X509_set_issuer_name(made, X509_get_subject_name(signer.x509_.get()));
    X509_EXTENSION* extension =
        issuer == nullptr
            ? X509V3_EXT_nconf(nullptr, nullptr, "basicConstraints", "critical,CA:TRUE")
            : X509V3_EXT_nconf(nullptr, nullptr, "subjectAltName", "IP:127.0.0.1,DNS:prowl.test");
    X509_add_ext(made, extension, -1);
    X509_EXTENSION_free(extension);
    X509_sign(made, signer.pair_.get(), EVP_sha256());
    PEM_write_bio_X509(open(certificate).get(), made);
    PEM_write_bio_PrivateKey(open(key).get(), pair_.get(), nullptr, nullptr, 0, nullptr, nullptr);
  }

  std::string certificate;
  std::string key;

 private:
  static std::unique_ptr<BIO, void (*)(BIO*)> open(const std::string& path) {
    return {BIO_new_file(path.c_str(), "w"), BIO_free_all};
  }

  std::unique_ptr<EVP_PKEY, void (*)(EVP_PKEY*)> pair_{EVP_EC_gen("P-256"), EVP_PKEY_free};
  std::unique_ptr<X509, void (*)(X509*)> x509_{X509_new(), X509_free};
};

class Tls : public Guarded {
 protected:
  Exit list(Words flags, const Words& environment = {}) const {
    flags.insert(flags.begin(), {"world", "list", "--server", address});
    return Program(flags, environment).wait();
  }

  Identity ca{folder, "ca"};
  Identity host{folder, "host", &ca};
  Identity stranger_ca{folder, "stranger-ca"};
  std::string key_file = folder.write("admin.key", std::string(kAdminKey) + "\r\n");
};

TEST_F(Tls, AClientMustTrustTheServerAndStillNeedsItsKey) {
  start({"--tls-cert", host.certificate, "--tls-key", host.key});
  EXPECT_THAT(run({"health", "--server", address, "--ca", ca.certificate}), exits_with(0));
  EXPECT_THAT(list({"--ca", ca.certificate, "--key-file", key_file}), exits_with(0));
  const Words environment = {"PROWL_CA=" + ca.certificate, std::string("PROWL_KEY=") + kGameKey};
  EXPECT_THAT(list({"--server-name", "prowl.test"}, environment), exits_with(0));
  EXPECT_THAT(list({"--server-name", "other.test"}, environment).err, HasSubstr("cannot reach"));
  EXPECT_THAT(list({"--ca", stranger_ca.certificate}, environment).err, HasSubstr("cannot reach"));
  EXPECT_THAT(list({"--key-file", key_file}).err, HasSubstr("cannot reach"));
  EXPECT_THAT(list({"--ca", ca.certificate}).err, HasSubstr("needs a key or a token"));
}

TEST_F(Tls, WithAClientCaOnlyItsCertificatesGetIn) {
  start({"--tls-cert", host.certificate, "--tls-key", host.key, "--tls-client-ca", ca.certificate});
  const Words environment = {"PROWL_CA=" + ca.certificate, "PROWL_KEY_FILE=" + key_file};
  const auto list_as = [&](const Identity& client) {
    return list({"--client-cert", client.certificate, "--client-key", client.key}, environment);
  };
  EXPECT_THAT(list_as({folder, "game", &ca}), exits_with(0));
  EXPECT_THAT(list_as({folder, "stranger", &stranger_ca}).err, HasSubstr("cannot reach"));
  EXPECT_THAT(list({}, environment).err, HasSubstr("cannot reach"));
}

TEST_F(Tls, FilesThatCannotWorkAreNamedBeforeTheServerStarts) {
  const auto error = [](const std::string& certificate, const std::string& key,
                        const std::string& client_ca = "") {
    Words environment = {"PROWL_TLS_CERT=" + certificate, "PROWL_TLS_KEY=" + key,
                         "PROWL_TLS_CLIENT_CA=" + client_ca};
    std::erase_if(environment, [](const std::string& variable) { return variable.ends_with('='); });
    const Exit exit = Program({"serve", "--listen", "127.0.0.1:0"}, environment).wait();
    EXPECT_EQ(exit.code, 1);
    return exit.err;
  };
  const Identity old(folder, "old", &ca, -60);
  EXPECT_THAT(error(host.certificate, ""), HasSubstr("needs both"));
  EXPECT_THAT(error("", "", ca.certificate), HasSubstr("needs both"));
  EXPECT_THAT(error(host.certificate, folder.path("gone.key")), HasSubstr("tls_key: cannot read"));
  EXPECT_THAT(error(host.key, host.certificate), HasSubstr("holds no certificate"));
  EXPECT_THAT(error(host.certificate, host.certificate), HasSubstr("holds no private key"));
  EXPECT_THAT(error(host.certificate, ca.key), HasSubstr("is not the key of"));
  EXPECT_THAT(error(old.certificate, old.key), HasSubstr("has expired"));
  EXPECT_THAT(error(host.certificate, host.key, ca.key), HasSubstr("tls_client_ca: "));
}

TEST(AccessCommands, MakeKeysAndTokensThatAServerTakes) {
  const std::string key(trim(run({"key"}).out));
  const std::string secret(trim(run({"key"}).out));
  EXPECT_EQ(key.size(), 64U);
  Program server({"serve", "--listen", "127.0.0.1:0"},
                 {"PROWL_ADMIN_KEY=" + key, "PROWL_TOKEN_SECRET=" + secret});
  const std::string address = server.await("listening on ");
  server.await("keys and tokens travel unencrypted");
  const auto run_with = [&](const std::string& credential, Words words) {
    words.insert(words.end(), {"--server", address});
    return Program(words, {"PROWL_KEY=" + credential}).wait();
  };
  ASSERT_THAT(run_with(key, {"world", "create", "w", "--scenario", "chase"}), exits_with(0));

  const ScratchFolder folder;
  const std::string token =
      run({"token", "w", "100", "--radius", "1", "--secret-file", folder.write("s", secret)}).out;
  const Exit watched = run_with(token, {"watch", "w", "--ticks", "2", "--json"});
  EXPECT_THAT(watched.out, testing::AllOf(HasSubstr("\"area\""), HasSubstr("\"id\": 100")));
  EXPECT_THAT(run_with(token, {"explain", "w", "1"}).err,
              HasSubstr("the role player may not call ExplainEntity"));
  EXPECT_THAT(run({"token", "w", "100"}).err, HasSubstr("no token secret"));
}

}  // namespace
}  // namespace prowl
