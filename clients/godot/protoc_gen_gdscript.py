#!/usr/bin/python3
"""A protoc plugin that writes the Godot addon's messages and calls. generate.sh runs it."""

import re
import sys
import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from google.protobuf.compiler import plugin_pb2
from google.protobuf.descriptor_pb2 import (
    DescriptorProto,
    EnumDescriptorProto,
    FileDescriptorProto,
    MethodDescriptorProto,
)
from google.protobuf.descriptor_pb2 import FieldDescriptorProto as Field

PACKAGE = ".prowl.v1."
HEADER = "# Generated from proto/ by clients/godot/generate.sh. Do not edit."
WIDTH = 100

# GDScript's keywords, and the members that every message inherits. These get a trailing underscore.
RESERVED = re.compile(
    "and|as|assert|await|break|breakpoint|class|class_name|const|continue|elif|else|enum|extends"
    "|false|for|func|if|in|is|match|namespace|not|null|or|pass|preload|return|self|signal|static"
    "|super|trait|true|var|void|when|while|yield|bool|int|float"
    "|script|free|get|set|call|connect|disconnect|notification|reference|unreference|tr"
    "|failure|has|merge|to_dictionary"
)

# The GDScript types of one value and of a list. Every other type is a whole number.
TYPES: dict[int, tuple[str, str]] = {
    Field.TYPE_DOUBLE: ("float", "PackedFloat64Array"),
    Field.TYPE_FLOAT: ("float", "PackedFloat32Array"),
    Field.TYPE_BOOL: ("bool", "Array[bool]"),
    Field.TYPE_STRING: ("String", "PackedStringArray"),
    Field.TYPE_BYTES: ("PackedByteArray", "Array[PackedByteArray]"),
}


@dataclass(frozen=True)
class Source:
    """A place in a .proto file."""

    comments: dict[tuple[int, ...], str]
    path: tuple[int, ...] = ()

    def at(self, *steps: int) -> "Source":
        return Source(self.comments, self.path + steps)

    def doc(self, depth: int) -> list[str]:
        text = " ".join(self.comments.get(self.path, "").split())
        text = re.sub(r"\[(\w+)\]", r"[lb]\1[rb]", text)
        text = re.sub("`([^`]*)`", r"[code]\1[/code]", text)
        lines = textwrap.wrap(text, WIDTH - 4 * depth - 3, break_on_hyphens=False)
        return ["\t" * depth + "## " + line for line in lines]


def source_of(file: FileDescriptorProto) -> Source:
    places = file.source_code_info.location
    return Source({tuple(place.path): place.leading_comments for place in places})


def class_of(type_name: str) -> str:
    """The prefix keeps clear of Godot's own classes, such as Input, and of a game's."""
    if not type_name.startswith(PACKAGE):
        sys.exit(f"{type_name} is outside the package prowl.v1, which is all that is generated")
    return "Pb" + type_name.removeprefix(PACKAGE).replace(".", "")


def member_of(name: str) -> str:
    return name + "_" if RESERVED.fullmatch(name) else name


def types_of(field: Field) -> tuple[str, str]:
    if field.type == Field.TYPE_MESSAGE:
        return class_of(field.type_name), f"Array[{class_of(field.type_name)}]"
    return TYPES.get(field.type, ("int", "PackedInt64Array"))


def call(depth: int, start: str, arguments: list[str], end: str) -> list[str]:
    """One line if that fits, or else a line for each argument."""
    indent = "\t" * depth
    line = indent + start + ", ".join(arguments) + end
    if len(line.expandtabs(4)) <= WIDTH:
        return [line]
    return [indent + start, *(f"{indent}\t{each}," for each in arguments), indent + end]


def enum_lines(enum: EnumDescriptorProto, source: Source) -> Iterator[str]:
    yield ""
    yield f"# {enum.name}"
    for index, value in enumerate(enum.value):
        yield from source.at(2, index).doc(0)
        yield f"const {value.name} := {value.number}"


def map_entry(field: Field, owner: DescriptorProto) -> DescriptorProto | None:
    entries = (each for each in owner.nested_type if each.options.map_entry)
    return next((each for each in entries if field.type_name.endswith("." + each.name)), None)


def variable_lines(field: Field, owner: DescriptorProto) -> Iterator[str]:
    member = member_of(field.name)
    one, many = types_of(field)
    if entry := map_entry(field, owner):
        key, value = (types_of(each)[0] for each in entry.field)
        yield f"\tvar {member}: Dictionary[{key}, {value}]"
    elif field.label == Field.LABEL_REPEATED:
        yield f"\tvar {member}: {many}"
    elif field.HasField("oneof_index") and field.type != Field.TYPE_MESSAGE:
        if len(owner.field) > 63:
            sys.exit(f"{owner.name} has more fields than ProwlMessage._given has bits")
        yield f"\tvar {member}: {one}:"
        yield "\t\tset(given):"
        yield f"\t\t\t{member} = given"
        yield f"\t\t\t_given |= 1 << {list(owner.field).index(field)}"
    else:
        yield f"\tvar {member}: {one}"


def description_lines(field: Field, owner: DescriptorProto) -> list[str]:
    kind = Field.Type.Name(field.type).removeprefix("TYPE_")
    arguments = [str(field.number), f'&"{member_of(field.name)}"', f"ProwlField.Type.{kind}"]
    if field.type == Field.TYPE_MESSAGE:
        arguments.append(class_of(field.type_name))
    shape = ""
    if field.label == Field.LABEL_REPEATED:
        shape = ".as_map()" if map_entry(field, owner) else ".as_list()"
    elif field.HasField("oneof_index") and not field.proto3_optional:
        shape = f'.one_of("{owner.oneof_decl[field.oneof_index].name}")'
    elif field.proto3_optional:
        shape = ".as_optional()"
    return call(3, "ProwlField.new(", arguments, f"){shape},")


def message_lines(message: DescriptorProto, name: str, source: Source) -> Iterator[str]:
    yield from ["", "", *source.doc(0), f"class {class_of(name)}:", "\textends ProwlMessage"]
    for index, field in enumerate(message.field):
        yield from source.at(2, index).doc(1)
        yield from variable_lines(field, message)
    yield from ["", "\tfunc _describe() -> Array[ProwlField]:", "\t\treturn ["]
    for field in message.field:
        yield from description_lines(field, message)
    yield "\t\t]"


def nested(
    messages: Iterable[DescriptorProto], prefix: str, source: Source
) -> Iterator[tuple[DescriptorProto, str, Source]]:
    for index, message in enumerate(messages):
        name = prefix + message.name
        yield message, name, source.at(index)
        yield from nested(message.nested_type, name + ".", source.at(index, 3))


def messages_script(files: list[FileDescriptorProto]) -> Iterator[str]:
    yield from [HEADER, "class_name ProwlV1"]
    yield "## The constants and messages of the package prowl.v1."
    yield from ["", '@warning_ignore_start("shadowed_global_identifier")']
    messages = []
    for file in files:
        source = source_of(file)
        messages += list(nested(file.message_type, PACKAGE, source.at(4)))
        for index, enum in enumerate(file.enum_type):
            yield from enum_lines(enum, source.at(5, index))
    for message, _, source in messages:
        for index, enum in enumerate(message.enum_type):
            yield from enum_lines(enum, source.at(4, index))
    for message, name, source in messages:
        yield from message_lines(message, name, source)


def method_lines(method: MethodDescriptorProto, service: str) -> Iterator[str]:
    name = re.sub("(?<=.)(?=[A-Z])", "_", method.name).lower()
    request, response = (f"ProwlV1.{class_of(x)}" for x in (method.input_type, method.output_type))
    arguments = [f'"/prowl.v1.{service}/{method.name}"', request, response]
    if method.client_streaming:
        yield f"func {name}(requests: Array) -> ProwlStream:"
        yield from call(1, "return open_stream(", [*arguments, "requests"], ")")
    elif method.server_streaming:
        yield f"func {name}(request: Dictionary) -> ProwlStream:"
        yield from call(1, "return open_stream(", [*arguments, "[request]"], ")")
    else:
        yield f"func {name}(request: Dictionary) -> {response}:"
        yield from call(1, "return await call_unary(", [*arguments, "request"], ")")


def client_script(files: list[FileDescriptorProto]) -> Iterator[str]:
    yield from [HEADER, "class_name ProwlClient", "extends ProwlChannel"]
    yield "## Every call of Prowl's API. A request is a Dictionary with the fields of its message."
    for file in files:
        source = source_of(file)
        for service_index, service in enumerate(file.service):
            for index, method in enumerate(service.method):
                yield from ["", "", *source.at(6, service_index, 2, index).doc(0)]
                yield from method_lines(method, service.name)


def main() -> None:
    request = plugin_pb2.CodeGeneratorRequest.FromString(sys.stdin.buffer.read())
    wanted = (file for file in request.proto_file if file.name in request.file_to_generate)
    files = sorted(wanted, key=lambda file: file.name)
    response = plugin_pb2.CodeGeneratorResponse()
    response.supported_features = response.FEATURE_PROTO3_OPTIONAL
    for name, lines in [("v1.gd", messages_script(files)), ("client.gd", client_script(files))]:
        response.file.add(name=name, content="\n".join(lines) + "\n")
    sys.stdout.buffer.write(response.SerializeToString())


if __name__ == "__main__":
    main()
