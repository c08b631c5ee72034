#nullable enable
using System;
using System.Buffers.Binary;
using System.Text;

namespace ProwlNpc
{
    /// <summary>Reads the fields of one message, or the items of one packed list.</summary>
    internal struct WireReader
    {
        private const int MaxDepth = 100;

        private readonly byte[] _bytes;
        private readonly int _end;
        private readonly int _depth;
        private int _at;

        public WireReader(ArraySegment<byte> bytes, int depth = 0)
        {
            _bytes = bytes.Array ?? Array.Empty<byte>();
            (_at, _end, _depth) = (bytes.Offset, bytes.Offset + bytes.Count, depth);
        }

        public readonly bool AtEnd => _at == _end;

        public bool Next(out uint tag)
        {
            tag = 0;
            if (AtEnd) return false;
            tag = UInt32();
            return tag >= 8 ? true : throw Damaged("a field has the number 0");
        }

        public void Skip(uint tag)
        {
            switch (tag & 7)
            {
                case 0: UInt64(); break;
                case 1: Take(8); break;
                case 2: Take(UInt64()); break;
                case 5: Take(4); break;
                default: throw Damaged($"field {tag >> 3} has the wire type {tag & 7}");
            }
        }

        public WireReader Nested() =>
            _depth < MaxDepth ? new WireReader(Take(UInt64()), _depth + 1) : throw Damaged("it nests too deeply");

        public T Message<T>(T onto) where T : WireMessage
        {
            onto.ReadFrom(Nested());
            return onto;
        }

        public ulong UInt64()
        {
            ulong value = 0;
            for (var shift = 0; shift < 64 && _at < _end; shift += 7)
            {
                var next = _bytes[_at++];
                value |= (ulong)(next & 0x7f) << shift;
                if (next < 0x80) return value;
            }
            throw Damaged("a number has no end");
        }

        public bool Bool() => UInt64() != 0;
        public int Int32() => unchecked((int)UInt64());
        public long Int64() => unchecked((long)UInt64());
        public uint UInt32() => unchecked((uint)UInt64());
        public int SInt32() => unchecked((int)SInt64());

        public long SInt64()
        {
            var zigzag = UInt64();
            return (long)(zigzag >> 1) ^ -(long)(zigzag & 1);
        }

        public uint Fixed32() => BinaryPrimitives.ReadUInt32LittleEndian(Take(4));
        public ulong Fixed64() => BinaryPrimitives.ReadUInt64LittleEndian(Take(8));
        public int SFixed32() => BinaryPrimitives.ReadInt32LittleEndian(Take(4));
        public long SFixed64() => BinaryPrimitives.ReadInt64LittleEndian(Take(8));
        public float Float() => BitConverter.Int32BitsToSingle(SFixed32());
        public double Double() => BitConverter.Int64BitsToDouble(SFixed64());
        public byte[] Bytes() => Take(UInt64()).AsSpan().ToArray();

        public string String()
        {
            var text = Take(UInt64());
            return Encoding.UTF8.GetString(_bytes, text.Offset, text.Count);
        }

        private ArraySegment<byte> Take(ulong count)
        {
            if (count > (ulong)(_end - _at)) throw Damaged($"a field of {count} bytes runs past its end");
            _at += (int)count;
            return new ArraySegment<byte>(_bytes, _at - (int)count, (int)count);
        }

        private static ProwlException Damaged(string problem) =>
            new(ErrorCode.DataLoss, $"the message is not valid protobuf: {problem}");
    }
}
