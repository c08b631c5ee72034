using System;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;

namespace ProwlNpc.Tests
{
    /// <summary>
    /// Runs each public method of each class named *Tests, or those whose name contains the argument.
    /// </summary>
    internal static class Program
    {
        private static async Task<int> Main(string[] arguments)
        {
            var filter = arguments.FirstOrDefault() ?? "";
            using var server = Server.Start();
            if (filter == "--bench") return await Bench.RunAsync(server);

            var tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(test => $"{test.DeclaringType.Name}.{test.Name}".Contains(filter, StringComparison.Ordinal))
                .ToList();
            var failed = 0;
            foreach (var test in tests)
            {
                try
                {
                    var running = Task.Run(
                        () => test.Invoke(null, test.GetParameters().Length == 0 ? null : new[] { server }) as Task
                            ?? Task.CompletedTask);
                    if (await Task.WhenAny(running, Task.Delay(2 * Check.Deadline)) != running)
                    {
                        throw new TimeoutException("it hangs");
                    }
                    await running;
                }
                catch (Exception error)
                {
                    Console.WriteLine($"FAILED {test.DeclaringType.Name}.{test.Name}: {error}");
                    failed++;
                }
            }
            Console.WriteLine($"{tests.Count - failed} passed, {failed} failed");
            return failed == 0 && tests.Count > 0 ? 0 : 1;
        }
    }
}
