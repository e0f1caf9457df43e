"""A whole binding made from api.json alone, which then hangs a rope on a planet.

Usage: binding.py API_JSON SHARED_LIBRARY
"""
import ctypes
import json
import sys
from ctypes import byref, sizeof

with open(sys.argv[1], encoding="utf-8") as file:
    api = json.load(file)
plumb = ctypes.CDLL(sys.argv[2])
types = {"void": None, "char": ctypes.c_char, "uint8_t": ctypes.c_uint8, "int32_t": ctypes.c_int32,
         "uint32_t": ctypes.c_uint32, "uint64_t": ctypes.c_uint64, "size_t": ctypes.c_size_t,
         "float": ctypes.c_float}


def convert(type_):
    if "pointer" in type_:
        return ctypes.c_void_p
    if "array" in type_:
        return convert(type_["array"]) * type_["count"]
    name = type_["name"]
    return convert(api["typedefs"][name]) if name in api["typedefs"] else types[name]


for name, struct in api["structs"].items():
    if "fields" in struct:
        fields = [(field["name"], convert(field["type"])) for field in struct["fields"]]
        made = types[name] = type(name, (ctypes.Structure,), {"_fields_": fields})
        assert sizeof(made) == struct["size"], name
        assert all(getattr(made, field["name"]).offset == field["offset"] for field in struct["fields"])

for name, function in api["functions"].items():
    getattr(plumb, name).restype = convert(function["returns"])
    getattr(plumb, name).argtypes = [convert(each["type"]) for each in function["parameters"]]


def call(name, *arguments):
    assert getattr(plumb, "plumb_" + name)(*arguments) == api["constants"]["PLUMB_OK"], name


def make_def(subject, **changes):
    made = types[f"plumb_{subject}_def"]()
    call(f"{subject}_def_init", byref(made), sizeof(made))
    for key, value in changes.items():
        setattr(made, key, value)
    return byref(made)


assert ctypes.string_at(plumb.plumb_version()).decode() == api["version"]
world, field, rope = ctypes.c_void_p(), types["plumb_field_id"](), types["plumb_rope_id"]()
path = (types["plumb_vec3"] * 2)((14, 0, 0), (14, 4, 0))
call("world_create", make_def("world"), byref(world), None)
call("field_create", world, make_def("field", type=api["constants"]["PLUMB_FIELD_SPHERE"]), byref(field))
call("rope_create", world, make_def("rope", path=ctypes.addressof(path), path_count=2, drag=2), byref(rope))
for _ in range(600):
    call("world_pre_step", world, 1 / 60)
    call("world_post_step", world)
tip = types["plumb_rope_point"](size=api["structs"]["plumb_rope_point"]["size"])
call("rope_sample", world, rope, 4, byref(tip))
assert abs(tip.position.x - 10) < 0.01, tip.position.x
plumb.plumb_world_destroy(world)
