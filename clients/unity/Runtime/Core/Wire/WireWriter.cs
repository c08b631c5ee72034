#nullable enable
using System;
using System.Buffers.Binary;
using System.Text;

namespace ProwlNpc
{
    /// <summary>Encodes a message in one pass.</summary>
    internal sealed class WireWriter
    {
        private byte[] _bytes = new byte[256];
        private int _length;

        public byte[] ToArray() => _bytes.AsSpan(0, _length).ToArray();

        public WireWriter Tag(uint tag)
        {
            UInt64(tag);
            return this;
        }

        /// <summary>Begins a field whose length is not known yet. It leaves one byte for that.</summary>
        public int Open()
        {
            Grow(1);
            return _length;
        }

        /// <summary>Writes the length of a field, and moves its content up if that takes more bytes.</summary>
        public void Close(int start)
        {
            var (count, extra) = (_length - start, 0);
            for (var rest = count >> 7; rest != 0; rest >>= 7) extra++;
            Grow(extra);
            Buffer.BlockCopy(_bytes, start, _bytes, start + extra, count);
            _length = start - 1;
            UInt64((ulong)count);
            _length += count;
        }

        public void Message<T>(T message) where T : IWritable
        {
            var start = Open();
            message.WriteTo(this);
            Close(start);
        }

        public void UInt64(ulong value)
        {
            for (; value >= 0x80; value >>= 7) Grow(1)[0] = (byte)((value & 0x7f) | 0x80);
            Grow(1)[0] = (byte)value;
        }

        public void Bool(bool value) => UInt64(value ? 1u : 0u);
        public void Int32(int value) => Int64(value);
        public void Int64(long value) => UInt64(unchecked((ulong)value));
        public void UInt32(uint value) => UInt64(value);
        public void SInt32(int value) => SInt64(value);
        public void SInt64(long value) => Int64((value << 1) ^ (value >> 63));
        public void Fixed32(uint value) => BinaryPrimitives.WriteUInt32LittleEndian(Grow(4), value);
        public void Fixed64(ulong value) => BinaryPrimitives.WriteUInt64LittleEndian(Grow(8), value);
        public void SFixed32(int value) => BinaryPrimitives.WriteInt32LittleEndian(Grow(4), value);
        public void SFixed64(long value) => BinaryPrimitives.WriteInt64LittleEndian(Grow(8), value);
        public void Float(float value) => SFixed32(BitConverter.SingleToInt32Bits(value));
        public void Double(double value) => SFixed64(BitConverter.DoubleToInt64Bits(value));
        public void String(string value) => Bytes(Encoding.UTF8.GetBytes(value));

        public void Bytes(byte[] value)
        {
            UInt64((ulong)value.Length);
            value.CopyTo(Grow(value.Length));
        }

        private Span<byte> Grow(int count)
        {
            _length += count;
            if (_length > _bytes.Length) Array.Resize(ref _bytes, Math.Max(_length, 2 * _bytes.Length));
            return _bytes.AsSpan(_length - count, count);
        }
    }
}
