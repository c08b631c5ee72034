#nullable enable
using System;
using System.Text.RegularExpressions;

namespace ProwlNpc
{
    /// <summary>The kind of an error. The numbers are gRPC's canonical codes.</summary>
    public enum ErrorCode
    {
        /// <summary>The call was interrupted on the way.</summary>
        Canceled = 1,
        /// <summary>The call failed, and nothing says why.</summary>
        Unknown = 2,
        /// <summary>The request is malformed.</summary>
        InvalidArgument = 3,
        /// <summary>No answer came in time. The call may have been applied.</summary>
        DeadlineExceeded = 4,
        /// <summary>There is no such world, entity, brain, link or subscription.</summary>
        NotFound = 5,
        /// <summary>The id is in use.</summary>
        AlreadyExists = 6,
        /// <summary>The key or token does not allow the call.</summary>
        PermissionDenied = 7,
        /// <summary>The request is past a limit.</summary>
        ResourceExhausted = 8,
        /// <summary>The world's current state does not allow the request.</summary>
        FailedPrecondition = 9,
        /// <summary>The call was given up because of another.</summary>
        Aborted = 10,
        /// <summary>A value is past the end of its range.</summary>
        OutOfRange = 11,
        /// <summary>The server has no such call.</summary>
        Unimplemented = 12,
        /// <summary>The call broke on the way.</summary>
        Internal = 13,
        /// <summary>The server is out of reach. The call may have been applied.</summary>
        Unavailable = 14,
        /// <summary>A stored world, an archive or a message is damaged.</summary>
        DataLoss = 15,
        /// <summary>The key or token is missing, wrong or expired.</summary>
        Unauthenticated = 16,
    }

    /// <summary>Why a call failed. Its message starts with the code, as in <c>not_found: …</c>.</summary>
    public sealed class ProwlException : Exception
    {
        private static readonly string[] Names =
        {
            "ok", "canceled", "unknown", "invalid_argument", "deadline_exceeded", "not_found", "already_exists",
            "permission_denied", "resource_exhausted", "failed_precondition", "aborted", "out_of_range",
            "unimplemented", "internal", "unavailable", "data_loss", "unauthenticated",
        };

        /// <summary>Makes one from a code, and words that name the cause.</summary>
        public ProwlException(ErrorCode code, string problem, Exception? cause = null)
            : base($"{NameOf(code)}: {problem}", cause) => Code = code;

        /// <summary>The kind of error.</summary>
        public ErrorCode Code { get; }

        /// <summary>The code as the API spells it, such as <c>not_found</c>.</summary>
        public string CodeName => NameOf(Code);

        /// <summary>Whether the connection failed, so that the same request may succeed later.</summary>
        public bool IsInterruption => Code is ErrorCode.Unavailable or ErrorCode.DeadlineExceeded
            or ErrorCode.Canceled or ErrorCode.Internal or ErrorCode.Unknown;

        /// <summary>Makes one from an item of a batch, such as the error of a rejection.</summary>
        public static ProwlException From(ItemError? error) =>
            new((ErrorCode)(error?.Code ?? (int)ErrorCode.Unknown), error?.Message ?? "");

        /// <summary>Reads the gateway's error, which is the only JSON that this library meets.</summary>
        internal static ProwlException? FromJson(string json)
        {
            var code = Array.IndexOf(Names, TextOf("code", json));
            return code > 0 ? new ProwlException((ErrorCode)code, TextOf("message", json)) : null;
        }

        /// <summary>An answer that is not in the gateway's own form comes from a proxy, or another server.</summary>
        internal static ProwlException FromHttp(Uri url, int status, string body) => FromJson(body) ?? new(
            status switch
            {
                401 => ErrorCode.Unauthenticated,
                403 => ErrorCode.PermissionDenied,
                413 => ErrorCode.ResourceExhausted,
                408 or 429 or >= 500 => ErrorCode.Unavailable,
                _ => ErrorCode.Unimplemented,
            },
            $"{url} answered with HTTP status {status}, and not as Prowl's gateway does");

        private static string NameOf(ErrorCode code) =>
            code > 0 && (int)code < Names.Length ? Names[(int)code] : "unknown";

        private static string TextOf(string field, string json)
        {
            var found = Regex.Match(json, $@"""{field}""\s*:\s*""((?:[^""\\]|\\[""\\/bfnrt]|\\u[0-9a-fA-F]{{4}})*)""");
            return Regex.Unescape(found.Groups[1].Value);
        }
    }
}
