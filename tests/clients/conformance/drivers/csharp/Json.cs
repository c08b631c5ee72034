using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime.Serialization.Json;
using System.Xml;
using System.Xml.Linq;

namespace ProwlNpc.Conformance
{
    /// <summary>JSON with only what .NET Standard has, which reads it as XML.</summary>
    internal static class Json
    {
        public static XElement Read(string path) =>
            XElement.Load(
                JsonReaderWriterFactory.CreateJsonReader(File.ReadAllBytes(path), XmlDictionaryReaderQuotas.Max));

        public static XElement? Find(this XElement parent, string name) =>
            parent.Element(name) is { } child && (string?)child.Attribute("type") != "null" ? child : null;

        public static XElement Get(this XElement parent, string name) =>
            parent.Find(name) ?? throw new KeyNotFoundException($"the job has no '{name}'");

        /// <summary>An object is an anonymous type or a dictionary.</summary>
        public static string Write(object? value) => value switch
        {
            null => "null",
            bool flag => flag ? "true" : "false",
            string text =>
                $"\"{string.Concat(text.Select(c => c is < ' ' or > '~' or '"' or '\\' ? $"\\u{(int)c:x4}" : $"{c}"))}\"",
            ulong number => $"\"{number}\"",
            Enum number => number.ToString("D"),
            double number => number.ToString("R", CultureInfo.InvariantCulture),
            int or uint => Convert.ToString(value, CultureInfo.InvariantCulture),
            Cell cell => WriteOn(cell.Z, cell.X, cell.Y),
            Point point => WriteOn(point.Z, point.X, point.Y),
            CellRect rect => WriteOn(rect.Z, rect.X, rect.Y, rect.Width, rect.Height),
            IDictionary map => Members(map.Keys.Cast<object>().Select(key => (key, (object?)map[key]))),
            IEnumerable list => $"[{string.Join(",", list.Cast<object>().Select(Write))}]",
            _ =>
                Members(
                    value.GetType().GetProperties().Select(
                        field => ((object)field.Name, (object?)field.GetValue(value)))),
        };

        private static string WriteOn(int z, params double[] numbers) => Write(z == 0 ? numbers : numbers.Append(z));

        private static string Members(IEnumerable<(object Name, object? Value)> members) =>
            $"{{{string.Join(",", members.Select(member => $"{Write(member.Name)}:{Write(member.Value)}"))}}}";
    }
}
