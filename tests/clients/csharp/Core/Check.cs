using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Threading.Tasks;

namespace ProwlNpc.Tests
{
    internal static class Check
    {
        public static readonly TimeSpan Deadline = TimeSpan.FromSeconds(60);

        public static void That(bool holds, string rule)
        {
            if (!holds) throw new InvalidOperationException($"expected that {rule}");
        }

        public static void Equal<T>(T actual, T expected) =>
            That(EqualityComparer<T>.Default.Equals(actual, expected), $"{actual} is {expected}");

        public static void Same<T>(IEnumerable<T> actual, params T[] expected) =>
            That(actual.SequenceEqual(expected), $"[{string.Join(" ", actual)}] is [{string.Join(" ", expected)}]");

        public static void Near(Point actual, Point expected) =>
            That((actual - expected).Length < 1e-3, $"{actual} is {expected}");

        public static async Task<T> ThrowsAsync<T>(Func<Task> action, string words = "") where T : Exception
        {
            try
            {
                await action();
            }
            catch (T error)
            {
                That(error.Message.Contains(words, StringComparison.Ordinal), $"'{error.Message}' has '{words}'");
                return error;
            }
            throw new InvalidOperationException($"expected a {typeof(T).Name} with '{words}'");
        }

        public static Task ThrowsAsync<T>(Action action, string words = "") where T : Exception =>
            ThrowsAsync<T>(() => Task.Run(action), words);

        public static async Task FailsAsync(Func<Task> call, ErrorCode code, string words = "")
        {
            var error = await ThrowsAsync<ProwlException>(call, words);
            That(error.Code == code, $"'{error.Message}' is {code}");
        }

        public static async Task UntilAsync(Func<bool> condition)
        {
            for (var watch = Stopwatch.StartNew(); !condition(); await Task.Delay(3))
            {
                That(watch.Elapsed < Deadline, "it happens in time");
            }
        }

        public static Task PollUntilAsync(this Follower follower, Func<bool> condition) => UntilAsync(() =>
        {
            follower.Poll();
            return condition();
        });
    }
}
