#nullable enable
using System.Collections.Generic;
using System.Linq;

namespace ProwlNpc
{
    /// <summary>Joins the parts of a large frame.</summary>
    internal sealed class FrameParts
    {
        private readonly List<Frame> _parts = new();

        public void Clear() => _parts.Clear();

        /// <summary>Gives the whole frame once its last part is in.</summary>
        public Frame? Add(Frame part)
        {
            if (!part.More && _parts.Count == 0) return part;
            _parts.Add(part);
            if (part.More) return null;

            // Protobuf's merge continues every list, including any that the API gains, but replaces bytes.
            var whole = new Frame();
            foreach (var each in _parts) whole.MergeFrom(each.ToBytes());
            whole.More = false;
            if (whole.Grid != null) whole.Grid.Cells = JoinedCells();
            _parts.Clear();
            return whole;
        }

        private byte[] JoinedCells()
        {
            var pieces = _parts.Select(part => part.Grid?.Cells).OfType<byte[]>().ToList();
            var (cells, at) = (new byte[pieces.Sum(piece => piece.Length)], 0);
            foreach (var piece in pieces)
            {
                piece.CopyTo(cells, at);
                at += piece.Length;
            }
            return cells;
        }
    }
}
