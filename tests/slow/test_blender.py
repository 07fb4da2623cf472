"""The manual's recipe for Blender, on a ball whose every normal and depth is known."""
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from project import recipe, shell
from support import load, run

# A ball of radius 1, ten units before a camera that is turned about every axis. Either projection
# shows 4 units across at that distance. The scene's own grading must not reach the passes.
SCENE = """
import bpy, mathutils
bpy.data.objects.remove(bpy.data.objects["Cube"])
bpy.ops.mesh.primitive_uv_sphere_add(segments=128, ring_count=64)
bpy.ops.object.shade_smooth()
paint = bpy.data.materials.new("paint")
paint.use_nodes = True
paint.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = (0.6, 0.2, 0.05, 1)
bpy.context.object.data.materials.append(paint)
scene = bpy.context.scene
camera = scene.camera
camera.rotation_euler = (1.1, 0.2, 0.8)
camera.location = camera.rotation_euler.to_matrix() @ mathutils.Vector((0, 0, 10))
camera.data.type, camera.data.ortho_scale, camera.data.lens = "{projection}", 4, 90
camera.data.clip_start, camera.data.clip_end = 8, 12
scene.render.resolution_x = scene.render.resolution_y = 400
scene.cycles.samples = 8
scene.view_settings.look, scene.view_settings.exposure = "High Contrast", 1
bpy.ops.wm.save_as_mainfile(filepath="{path}")
"""


def ball_seen(projection):
    """Which pixels are well inside the ball, and there its normals and its depth from 0 to 1."""
    y, x = (np.mgrid[:400, :400] + 0.5 - 200) / 100
    inside = np.hypot(x, y) < 0.95
    target = np.column_stack([x[inside], -y[inside], 0 * x[inside]])
    ray = np.array([[0, 0, -1]]) if projection == "ORTHO" else target - (0, 0, 10)
    ray = ray / np.linalg.norm(ray, axis=1, keepdims=True)
    nearest = target - ray * (target * ray).sum(axis=1, keepdims=True)
    hit = nearest - ray * np.sqrt(1 - (nearest ** 2).sum(axis=1, keepdims=True))
    return inside, hit, (2 - hit[:, 2]) / 4


@pytest.mark.parametrize("projection", ["ORTHO", "PERSP"])
def test_the_passes_hold_the_right_values(tmp_path, projection):
    Path("scene.py").write_text(SCENE.format(projection=projection, path=tmp_path / "shot.blend"))
    Path("passes.py").write_text(recipe("import bpy"))
    shell("blender -b --factory-startup --python-exit-code 1 -P scene.py\n" + recipe("shot.blend"),
          HOME=str(tmp_path), TMPDIR=str(tmp_path))
    inside, normals, depth = ball_seen(projection)

    color = load("passes/shot_color_0001.png")
    assert color[0, 0, 3] == 0 and (color[inside, 3] == 255).all()
    assert (color[color[..., 3] > 0, :3] == (203, 124, 63)).all()
    stored = np.asarray(Image.open("passes/shot_depth_0001.png")) / 65535
    assert stored[0, 0] == 1 and abs(stored[inside] - depth).max() < 0.01

    run("passes/shot_color_0001.png", "-s", "output.layer=normal", "-o", "read.png")
    assert abs(load("read.png")[inside, :3] / 127.5 - 1 - normals).max() < 0.03

    assert [path.name for path in Path("baked").iterdir()] == ["shot_color_0001.png"]
    baked = load("baked/shot_color_0001.png")
    assert baked[150, 150, 0] > baked[260, 260, 0] + 50
