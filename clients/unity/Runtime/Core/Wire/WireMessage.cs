#nullable enable
using System;

namespace ProwlNpc
{
    /// <summary>A message of the package <c>prowl.v1</c>, in protobuf's binary format.</summary>
    public abstract class WireMessage : IWritable
    {
        /// <summary>Encodes it.</summary>
        public byte[] ToBytes() => Encoded().ToArray();

        /// <summary>
        /// Decodes bytes into it. Lists grow, other fields are replaced, and unknown fields are skipped.
        /// </summary>
        /// <exception cref="ProwlException">The bytes are not a protobuf message.</exception>
        public void MergeFrom(ArraySegment<byte> bytes) => ReadFrom(new WireReader(bytes));

        void IWritable.WriteTo(WireWriter w) => WriteTo(w);

        internal abstract void WriteTo(WireWriter w);

        internal abstract void ReadFrom(WireReader r);

        /// <summary>Encodes a request with a new id if it has none, and leaves the caller's own as it is.</summary>
        internal byte[] ToBytes(string requestId, uint requestIdField)
        {
            var writer = Encoded();
            if (requestId.Length == 0) writer.Tag((requestIdField << 3) | 2).String(NewRequestId());
            return writer.ToArray();
        }

        internal static string NewRequestId() => Guid.NewGuid().ToString("N");

        private WireWriter Encoded()
        {
            var writer = new WireWriter();
            WriteTo(writer);
            return writer;
        }
    }

    internal interface IWritable
    {
        void WriteTo(WireWriter w);
    }

    /// <summary>The value of a <c>oneof</c>, with the number of the field that has it.</summary>
    internal struct OneOf
    {
        private int _field;
        private object? _value;

        public readonly object? Get(int field) => field == _field ? _value : null;

        public void Set(int field, object? value)
        {
            if (value != null || field == _field) (_field, _value) = (field, value);
        }
    }
}
