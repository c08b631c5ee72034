using System;
using System.IO;
using System.Linq;
using System.Text;
using System.Threading.Tasks;

namespace ProwlNpc.Tests
{
    internal static class WireTests
    {
        private static readonly string Long = new('é', 20_000);

        public static void MessagesAreEncodedAsProtocEncodesThem()
        {
            var frame = new Frame
            {
                Tick = ulong.MaxValue,
                Keyframe = KeyframeReason.NewEpoch,
                Hash = 0xfedcba9876543210,
                Area = new CellRect(int.MinValue, int.MaxValue, -1, 0),
                Timing = new Timing { DueUs = -5 },
                Grid = new GridData
                {
                    Cells = new byte[] { 0, 255 },
                    Terrains = { new TerrainType { Name = Long, Cost = 0 } },
                },
                Entered = { new EntityData { Cell = new Cell(0, 0), Position = new Point(-0.25, 1e300) } },
                Moves = new Moves { Id = { 0, 300 }, X = { -1, 64 }, OffsetX = { 0.5f } },
                Labels = { [7] = new DecisionLabel { Action = "🐺" } },
                Decisions = { new DecisionChange { TargetId = 0 } },
            };
            var expected = Protoc("Frame", $@"
                tick: 18446744073709551615 keyframe: KEYFRAME_NEW_EPOCH hash: 0xfedcba9876543210
                area {{ x: -2147483648 y: 2147483647 width: -1 }} timing {{ due_us: -5 }}
                grid {{ cells: '\000\377' terrains {{ name: '{Long}' cost: 0 }} }}
                entered {{ cell {{}} position {{ x: -0.25 y: 1e300 }} }}
                moves {{ id: [0, 300] x: [-1, 64] offset_x: 0.5 }}
                labels {{ key: 7 value {{ action: '🐺' }} }} decisions {{ target_id: 0 }}");

            // The two write the fields in different orders, so each reads what the other wrote.
            var read = new Frame();
            read.MergeFrom(expected);
            Check.That(read.ToBytes().SequenceEqual(frame.ToBytes()), "protoc's bytes give the same message");
            Check.Equal(Decoded(frame.ToBytes()), Decoded(expected));
        }

        public static void SettingOneAlternativeClearsTheOthers()
        {
            var order = new Order { MoveTo = new Cell(1, 2), FollowId = 0, Hold = null };
            Check.Equal((order.MoveTo, order.FollowId), (null, 0ul));
            Check.Same(order.ToBytes(), Protoc("Order", "follow_id: 0"));
        }

        public static async Task DamagedBytesAreAnErrorAndNeverACrash()
        {
            var bytes = Protoc(
                "Frame",
                "epoch: 'e' entered { id: 5 cell { x: 1 } } moves { id: [1, 2] offset_x: 1 } labels { key: 1 value {} }");
            await Check.ThrowsAsync<ProwlException>(() => new Frame().MergeFrom(bytes[..^1]), "not valid protobuf");
            var (chance, refused) = (new Random(1), 0);
            for (var i = 0; i < 2000; i++)
            {
                var damaged = bytes.ToArray();
                damaged[chance.Next(damaged.Length)] = (byte)chance.Next(256);
                try
                {
                    new Frame().MergeFrom(damaged);
                }
                catch (ProwlException error) when (error.Code == ErrorCode.DataLoss)
                {
                    refused++;
                }
            }
            Check.That(refused is > 0 and < 2000, "some changes are damage, and some are other values");
        }

        private static byte[] Protoc(string type, string text) =>
            Run($"--encode=prowl.v1.{type}", Encoding.UTF8.GetBytes(text));

        private static string Decoded(byte[] frame) => Encoding.UTF8.GetString(Run("--decode=prowl.v1.Frame", frame));

        private static byte[] Run(string mode, byte[] input)
        {
            using var protoc = Server.Launch(
                "protoc", $"--proto_path=proto {mode} prowl/v1/frame.proto prowl/v1/control.proto");
            using (var stdin = protoc.StandardInput.BaseStream) stdin.Write(input);
            using var output = new MemoryStream();
            protoc.StandardOutput.BaseStream.CopyTo(output);
            protoc.WaitForExit();
            Check.That(protoc.ExitCode == 0, $"protoc succeeds: {protoc.StandardError.ReadToEnd()}");
            return output.ToArray();
        }
    }
}
