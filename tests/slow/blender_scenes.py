"""Run inside Blender: renders each case named after `--`, with its true camera beside it."""
import json
import math
import os
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import bpy
from mathutils import Euler, Vector

PROPERTIES = {"Data > Z": "use_pass_z", "Data > Normal": "use_pass_normal",
              "Light > Diffuse > Color": "use_pass_diffuse_color",
              "Cryptomatte > Material": "use_pass_cryptomatte_material"}
CASES: dict[str, Callable[[], None]] = {}


def case(function: Callable[[], None]) -> Callable[[], None]:
    CASES[function.__name__] = function
    return function


def paint(name: str, color: tuple[float, ...], **inputs: float) -> Any:
    """Give the newest object a material, and return that."""
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    sockets = material.node_tree.nodes["Principled BSDF"].inputs
    sockets["Base Color"].default_value = (*color, 1)
    for key, value in inputs.items():
        sockets[key].default_value = value
    bpy.context.object.data.materials.append(material)
    return material


def ball(at: tuple[float, ...] = (0, 0, 0), color: tuple[float, ...] = (0.6, 0.2, 0.05),
         **inputs: float) -> Any:
    bpy.ops.mesh.primitive_uv_sphere_add(segments=64, ring_count=32, location=at)
    bpy.ops.object.shade_smooth()
    return paint("ball", color, **inputs)


def floor() -> None:
    bpy.ops.mesh.primitive_plane_add(size=40, location=(0, 0, -1))
    paint("floor", (0.4, 0.4, 0.4))


def still_life(has_floor: bool = True) -> None:
    ball((-1.3, 0, 0))
    bpy.ops.mesh.primitive_cube_add(size=1.6, location=(1.2, 0.3, -0.2), rotation=(0, 0, 0.3))
    paint("cube", (0.1, 0.3, 0.6))
    bpy.ops.mesh.primitive_monkey_add(location=(0, 1, 1.4))
    bpy.ops.object.shade_smooth()
    paint("monkey", (0.2, 0.5, 0.1))
    if has_floor:
        floor()


def aim(angles: tuple[float, ...] = (68.3, 0, 23.7), distance: float = 9, **lens: Any) -> None:
    camera = bpy.context.scene.camera
    camera.rotation_euler = Euler([math.radians(angle) for angle in angles])
    camera.location = camera.rotation_euler.to_matrix() @ Vector((0, 0, distance))
    camera.data.clip_end = 1000
    for key, value in lens.items():
        setattr(camera.data, key, value)


def shoot(name: str) -> None:
    scene = bpy.context.scene
    scene.render.filepath = str(Path.cwd() / f"{name}.exr")
    bpy.ops.render.render(write_still=True)
    Path(f"{name}.json").write_text(json.dumps(
        [list(row) for row in scene.camera.rotation_euler.to_matrix().transposed()]))


def start() -> None:
    """An empty stage, set up as the manual says."""
    bpy.ops.wm.read_factory_settings()
    bpy.data.objects.remove(bpy.data.objects["Cube"])
    scene = bpy.context.scene
    scene.render.engine = "CYCLES"
    scene.render.resolution_x, scene.render.resolution_y = 240, 180
    scene.cycles.samples = scene.eevee.taa_render_samples = 8
    scene.cycles.use_denoising = False
    scene.render.film_transparent = True
    scene.render.image_settings.file_format = "OPEN_EXR_MULTILAYER"
    tick_passes(bpy.context.view_layer)
    aim()


def tick_passes(layer: Any) -> None:
    for box in os.environ["BOXES"].split(","):
        setattr(layer, PROPERTIES[box], True)


def simple(name: str, build: Callable[[], Any], **camera: Any) -> None:
    def render() -> None:
        build()
        aim(**camera)
        shoot(name)
    CASES[name] = render


def wall() -> None:
    bpy.ops.mesh.primitive_plane_add(size=100, rotation=(math.pi / 2, 0, 0))
    paint("wall", (0.5, 0.5, 0.5))


def surfaces() -> None:
    """Black paint, gold, nearly metallic gold and glass, from left to right."""
    ball((-3.3, 0, 0), (0, 0, 0))
    ball((-1.1, 0, 0), (1, 0.7, 0.2), Metallic=1)
    ball((1.1, 0, 0), (1, 0.7, 0.2), Metallic=0.95)
    ball((3.3, 0, 0), (1, 1, 1), Transmission=1, Roughness=0)
    bpy.context.scene.world.node_tree.nodes["Background"].inputs[0].default_value = (.6, .6, .6, 1)


def under_sky() -> None:
    still_life()
    bpy.context.scene.render.film_transparent = False
    bpy.context.scene.world.node_tree.nodes["Background"].inputs[0].default_value = (.2, .4, .8, 1)


def in_eevee() -> None:
    still_life()
    bpy.context.scene.render.engine = "BLENDER_EEVEE"


def in_two_layers() -> None:
    still_life()
    tick_passes(bpy.context.scene.view_layers.new("Grey"))
    bpy.context.scene.view_layers["Grey"].material_override = bpy.data.materials["floor"]


def bumpy() -> None:
    still_life()
    for name in "floor", "cube", "ball":
        tree = bpy.data.materials[name].node_tree
        noise, bump = tree.nodes.new("ShaderNodeTexNoise"), tree.nodes.new("ShaderNodeBump")
        noise.inputs["Scale"].default_value = 120 if name == "floor" else 6
        bump.inputs["Distance"].default_value = 0.1
        tree.links.new(noise.outputs[0], bump.inputs["Height"])
        tree.links.new(bump.outputs[0], tree.nodes["Principled BSDF"].inputs["Normal"])


simple("plain", still_life)
simple("rolled", still_life, angles=(63, 11.5, 45.8))
simple("orthographic", still_life, type="ORTHO", ortho_scale=7)
simple("shifted", still_life, angles=(90, 0, 12.4), lens=28, shift_x=0.12, shift_y=-0.25)
simple("long_lens", still_life, lens=600, distance=110)
simple("wide_lens", still_life, lens=14, distance=4)
simple("from_above", still_life, angles=(0, 0, 32))
simple("panorama", still_life, type="PANO", distance=3)
simple("wall", wall, angles=(80, 0, 35), lens=30)
simple("wall_head_on", wall, angles=(90, 0, 0))
simple("surfaces", surfaces, angles=(90, 0, 0), type="ORTHO", ortho_scale=9.6)
simple("sky", under_sky, angles=(86, 0, 23.7))
simple("eevee", in_eevee)
simple("layers", in_two_layers)
simple("bumpy", bumpy)


@case
def turning() -> None:
    still_life(has_floor=False)
    for frame in range(4):
        aim((68.3, 0, 23.7 + 83 * frame))
        shoot(f"turning_{frame}")


@case
def codecs() -> None:
    """One render, in each compression and in halves."""
    still_life()
    shoot("codecs")
    settings = bpy.context.scene.render.image_settings
    settings.color_depth = "16"
    for codec in "NONE", "RLE", "ZIPS", "ZIP", "PIZ", "PXR24", "B44", "B44A", "DWAA":
        settings.exr_codec = codec
        bpy.data.images["Render Result"].save_render(str(Path.cwd() / f"{codec}.exr"))


@case
def passing() -> None:
    """A ball rolls past a camera that stands still."""
    still_life()
    ball()
    for frame in range(4):
        bpy.context.object.location = (1.5 * frame - 2, -2.5, 0)
        bpy.context.scene.cycles.seed = frame
        shoot(f"passing_{frame}")


for case_name in sys.argv[sys.argv.index("--") + 1:]:
    start()
    CASES[case_name]()
