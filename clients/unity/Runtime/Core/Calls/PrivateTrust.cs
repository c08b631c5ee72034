#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
using System.Net;
using System.Security.Cryptography;
using System.Security.Cryptography.X509Certificates;
using System.Text;
using System.Text.RegularExpressions;

namespace ProwlNpc
{
    /// <summary>
    /// Checks a server's certificate against the caller's own CAs. It checks the host's name too, since Mono
    /// does not report a wrong name in a certificate that the system does not trust.
    /// </summary>
    internal sealed class PrivateTrust
    {
        private const string SubjectAltName = "2.5.29.17";
        private const string ServerAuthentication = "1.3.6.1.5.5.7.3.1";
        private const byte DnsName = 0x82;
        private const byte IpAddress = 0x87;

        private readonly X509Certificate2[] _roots;
        private readonly string _host;

        public PrivateTrust(string pem, string host)
        {
            _host = host;
            try
            {
                _roots = Regex.Matches(pem, "-----BEGIN CERTIFICATE-----([^-]*)-----END CERTIFICATE-----")
                    .Cast<Match>()
                    .Select(found => new X509Certificate2(Convert.FromBase64String(found.Groups[1].Value)))
                    .ToArray();
            }
            catch (Exception error) when (error is FormatException or CryptographicException)
            {
                throw new ArgumentException($"TrustedCertificates has a damaged certificate: {error.Message}", error);
            }
            if (_roots.Length == 0)
            {
                throw new ArgumentException("TrustedCertificates has no certificate; give a PEM file's text");
            }
        }

        public bool Accepts(X509Certificate? presented, X509Chain? sent)
        {
            if (presented == null) return false;
            using var certificate = new X509Certificate2(presented.GetRawCertData());
            using var chain = new X509Chain();
            chain.ChainPolicy.RevocationMode = X509RevocationMode.NoCheck;
            chain.ChainPolicy.VerificationFlags = X509VerificationFlags.AllowUnknownCertificateAuthority;
            chain.ChainPolicy.ExtraStore.AddRange(_roots);
            if (sent != null) chain.ChainPolicy.ExtraStore.AddRange(sent.ChainPolicy.ExtraStore);
            if (!chain.Build(certificate)) return false;

            var path = chain.ChainElements.Cast<X509ChainElement>().Select(link => link.Certificate).ToList();
            return chain.ChainStatus.All(s => s.Status is X509ChainStatusFlags.UntrustedRoot or 0)
                && _roots.Any(root => root.RawData.SequenceEqual(path[^1].RawData))
                && path.Skip(1).All(IsAuthority)
                && IsForServers(certificate)
                && NamesOf(certificate).Any(name => IsHost(name.Kind, name.Value));
        }

        private static bool IsAuthority(X509Certificate2 certificate) =>
            certificate.Extensions.OfType<X509BasicConstraintsExtension>().Any(rule => rule.CertificateAuthority);

        private static bool IsForServers(X509Certificate2 certificate) =>
            certificate.Extensions.OfType<X509EnhancedKeyUsageExtension>()
                .All(rule => rule.EnhancedKeyUsages.Cast<Oid>().Any(use => use.Value == ServerAuthentication));

        private bool IsHost(byte kind, byte[] name)
        {
            if (IPAddress.TryParse(_host, out var address))
            {
                return kind == IpAddress && name.SequenceEqual(address.GetAddressBytes());
            }
            var dot = _host.IndexOf('.', StringComparison.Ordinal);
            var spellings = dot > 0 ? new[] { _host, "*" + _host[dot..] } : new[] { _host };
            return kind == DnsName
                && spellings.Contains(Encoding.ASCII.GetString(name), StringComparer.OrdinalIgnoreCase);
        }

        private static IEnumerable<(byte Kind, byte[] Value)> NamesOf(X509Certificate2 certificate) =>
            Items(certificate.Extensions[SubjectAltName]?.RawData ?? Array.Empty<byte>())
                .SelectMany(sequence => Items(sequence.Value));

        /// <summary>The DER values that follow one another in these bytes, up to any that is cut short.</summary>
        private static IEnumerable<(byte Kind, byte[] Value)> Items(byte[] der)
        {
            for (var at = 0; at + 2 <= der.Length;)
            {
                var (kind, length) = (der[at++], (int)der[at++]);
                if (length >= 0x80)
                {
                    var end = at + length - 0x80;
                    if (end > Math.Min(der.Length, at + 3)) yield break;
                    for (length = 0; at < end; at++) length = (length << 8) | der[at];
                }
                if (length > der.Length - at) yield break;
                yield return (kind, der.AsSpan(at, length).ToArray());
                at += length;
            }
        }
    }
}
