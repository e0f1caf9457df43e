"""Describes the public headers as JSON, for the authors of bindings. docs/bindings.md has the format.

Usage: describe_api.py CLANG OUTPUT INCLUDE_FOLDER

It works from clang's view of plumb/plumb.h, and fails on anything that a binding could not express.
"""
import json
import re
import subprocess
import sys

POINTER_SIZE = 8
SCALAR_SIZES = {"char": 1, "uint8_t": 1, "int32_t": 4, "uint32_t": 4, "float": 4, "uint64_t": 8,
                "size_t": POINTER_SIZE}


def compile_headers(*flags, after=""):
    clang, _, folder = sys.argv[1:]
    command = [clang, "-std=c17", "-ffreestanding", "--target=x86_64-linux-gnu", "-I", folder]
    return subprocess.run([*command, *flags, "-x", "c", "-"], check=True, text=True,
                          input="#include <plumb/plumb.h>\n" + after, stdout=subprocess.PIPE).stdout


def children(node, kind):
    return [child for child in node.get("inner", []) if child["kind"] == kind]


def spelling(node):
    return node["type"]["qualType"]


def parse_type(text):
    if function := re.fullmatch(r"(.*?)(\(\*\))?\((.*)\)", text):
        returns, is_pointer, parameters = function.groups()
        signature = {"returns": parse_type(returns.strip()),
                     "parameters": [parse_type(each) for each in parameters.split(", ")]}
        return {"pointer": {"function": signature}} if is_pointer else {"function": signature}
    if array := re.fullmatch(r"(.*?) ?\[(\d+)\]", text):
        return {"array": parse_type(array[1]), "count": int(array[2])}
    if text.endswith("*"):
        return {"pointer": parse_type(text[:-1].strip())}
    name = text.removeprefix("const ").removeprefix("struct ")
    if name != "void" and name not in SCALAR_SIZES and not name.startswith("plumb_"):
        sys.exit(f"the API may not use the type {text}")
    return {"name": name, "const": True} if text.startswith("const ") else {"name": name}


def size_of(type_, api):
    if "pointer" in type_:
        return POINTER_SIZE
    if "array" in type_:
        return type_["count"] * size_of(type_["array"], api)
    name = type_["name"]
    if name in api["typedefs"]:
        return size_of(api["typedefs"][name], api)
    return SCALAR_SIZES.get(name) or api["structs"][name]["size"]


def describe_struct(node, api):
    """No struct has padding, so each field starts where the last ends. check_layouts proves it."""
    fields, size = [], 0
    for field in children(node, "FieldDecl"):
        if field.get("isBitfield") or node["tagUsed"] != "struct":
            sys.exit(f"{node['name']} may not be a union, or have bit fields")
        fields.append({"name": field["name"], "type": parse_type(spelling(field)), "offset": size})
        size += size_of(fields[-1]["type"], api)
    return {"size": size, "fields": fields} if fields else {"opaque": True}


def describe_function(node, api):
    parameters = [{"name": each["name"], "type": parse_type(spelling(each))}
                  for each in children(node, "ParmVarDecl")]
    if node.get("variadic") or node.get("inline"):
        sys.exit(f"{node['name']} may not be variadic or inline")
    for each in parameters:
        if len(api["structs"].get(each["type"].get("name"), {}).get("fields", [])) > 1:
            sys.exit(f"{node['name']} must take {each['name']} by pointer")
    return {"returns": parse_type(spelling(node).split("(")[0].strip()), "parameters": parameters}


def describe():
    api = {"version": None, "constants": {}, "typedefs": {}, "structs": {}, "functions": {}}
    for name, value in sorted(re.findall(r"#define (PLUMB_\w+) (.+)", compile_headers("-E", "-dM"))):
        if name == "PLUMB_VERSION":
            api["version"] = value.strip('"')
        elif name not in ("PLUMB_API", "PLUMB_LINKAGE"):
            api["constants"][name] = int(value.rstrip("u"), 0)

    for node in json.loads(compile_headers("-fsyntax-only", "-Xclang", "-ast-dump=json"))["inner"]:
        name = node.get("name", "")
        for constant in children(node, "EnumConstantDecl"):
            api["constants"][constant["name"]] = int(children(constant, "ConstantExpr")[0]["value"])
        if not name.startswith("plumb_"):
            continue
        if node["kind"] == "RecordDecl":
            api["structs"][name] = describe_struct(node, api)
        elif node["kind"] == "FunctionDecl":
            api["functions"][name] = describe_function(node, api)
        elif node["kind"] != "TypedefDecl":
            sys.exit(f"{name} is not a type or a function")
        elif name not in api["structs"]:
            api["typedefs"][name] = parse_type(spelling(node))
    return api


def check_layouts(api):
    claims = []
    for name, struct in api["structs"].items():
        for field in struct.get("fields", []):
            claims += [f"offsetof({name}, {field['name']}) == {field['offset']}",
                       f"sizeof({name}) == {struct['size']}"]
    compile_headers("-fsyntax-only", after="".join(f'_Static_assert({claim}, "");\n' for claim in claims))


if __name__ == "__main__":
    description = describe()
    check_layouts(description)
    with open(sys.argv[2], "w", encoding="utf-8") as output:
        json.dump(description, output, indent=1)
