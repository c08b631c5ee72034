using System;
using System.IO;
using System.Security.Cryptography.X509Certificates;
using System.Threading.Tasks;

namespace ProwlNpc.Tests
{
    /// <summary>The certificates are those that certificates.sh makes.</summary>
    internal static class TlsTests
    {
        private static readonly string Folder = Environment.GetEnvironmentVariable("PROWL_TEST_CERTIFICATES");

        public static async Task APrivateCaIsTrustedOnlyIfItIsGiven()
        {
            using var server = Serve("server");
            await AcceptsAsync(server, server.Url, Trusting("ca"));
            await AcceptsAsync(server, ByName(server), Trusting("ca"));
            await RefusesAsync(server.Url, new ClientOptions());
            await RefusesAsync(server.Url, Trusting("namesake"));
        }

        public static async Task AChainAndASelfSignedCertificateAreTrusted()
        {
            using var chained = Serve("chained");
            await AcceptsAsync(chained, chained.Url, Trusting("ca"));
            using var alone = Serve("alone", ca: "alone");
            await AcceptsAsync(alone, alone.Url, Trusting("alone"));
        }

        public static async Task ACertificateThatIsNotTheHostsOwnIsRefused()
        {
            foreach (var name in new[] { "elsewhere", "by-a-leaf", "client" })
            {
                using var server = Serve(name);
                await RefusesAsync(server.Url, Trusting("ca"));
                await RefusesAsync(ByName(server), Trusting("ca"));
            }
        }

        public static async Task AClientCertificateIsSent()
        {
            using var certificate = new X509Certificate2($"{Folder}/client.p12", "test");
            ClientOptions Options() => new() { TrustedCertificates = Pem("ca"), ClientCertificate = certificate };
            using var server = Server.Start($"{Flags("server")} --tls-client-ca {Folder}/ca.crt", Options());
            await AcceptsAsync(server, server.Url, Options());
            await RefusesAsync(server.Url, Trusting("ca"));
        }

        private static async Task AcceptsAsync(Server server, string url, ClientOptions options)
        {
            options.Key = Server.Key;
            using var client = new ProwlClient(url, options);
            using var driver = client.Drive(await server.CaveAsync());
            await driver.StepAsync();
            await driver.PollUntilAsync(() => driver.Replica.Tick == 1);
        }

        private static async Task RefusesAsync(string url, ClientOptions options)
        {
            using var client = new ProwlClient(url, options);
            await Check.FailsAsync(() => client.ListPlacesAsync("w"), ErrorCode.Unavailable);
            await Check.FailsAsync(() => client.Frames.DriveAsync(), ErrorCode.Unavailable);
        }

        private static Server Serve(string name, string ca = "ca") => Server.Start(Flags(name), Trusting(ca));

        private static string Flags(string name) => $"--tls-cert {Folder}/{name}.crt --tls-key {Folder}/{name}.key";

        private static string ByName(Server server) =>
            server.Url.Replace("127.0.0.1", "localhost", StringComparison.Ordinal);

        private static ClientOptions Trusting(string name) => new() { TrustedCertificates = Pem(name) };

        private static string Pem(string name) => File.ReadAllText($"{Folder}/{name}.crt");
    }
}
