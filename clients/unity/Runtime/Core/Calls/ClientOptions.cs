#nullable enable
using System;
using System.Security.Cryptography.X509Certificates;
using System.Threading.Tasks;

namespace ProwlNpc
{
    /// <summary>How a <see cref="ProwlClient"/> connects. The client reads these once, when it is made.</summary>
    public sealed class ClientOptions
    {
        /// <summary>A key or a player's token.</summary>
        public string? Key { get; set; }

        /// <summary>
        /// Fetches a token, in place of <see cref="Key"/>. It is called, on any thread, for the first call and
        /// again whenever the server refuses the last token.
        /// </summary>
        public Func<Task<string>>? FetchKey { get; set; }

        /// <summary>For HTTPS: the certificates of the CAs to trust, as PEM, in place of the system's.</summary>
        public string? TrustedCertificates { get; set; }

        /// <summary>For mutual TLS: this client's certificate, with its private key.</summary>
        public X509Certificate2? ClientCertificate { get; set; }

        /// <summary>How long one attempt at a call, or at opening a stream, may take.</summary>
        public TimeSpan Timeout { get; set; } = TimeSpan.FromSeconds(30);

        /// <summary>How long a call is sent again while the server is out of reach. It applies only once.</summary>
        public TimeSpan Patience { get; set; }
    }
}
