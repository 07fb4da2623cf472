"""Remakes the pictures in this folder, and the table of looks in samples/README.md."""
import io
import json
import re
import subprocess
import sys
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
CELBAKE = Path(sys.argv[1]).resolve()

# A card's colour and its label's.
PAPER = ("#f6f0e4", "#2c1838")
NIGHT = ("#1b1a33", "#f6f0e4")
FIRST_LOOKS = ["cel", "anime", "comic", "newsprint", "torch", "manga", "sketch", "lineart", "noir"]
LOOKS = FIRST_LOOKS + sorted({path.stem for path in ROOT.glob("presets/*.json")} - {*FIRST_LOOKS})
CARD_HEIGHT = 560
GAP = 8


def art_for(look: str) -> str:
    return "samples/toadstool.png" if look == "pixel" else "samples/hero.png"


def bake(*arguments: str) -> Image.Image:
    png = subprocess.check_output([str(CELBAKE), *arguments, "-o", "-"], cwd=ROOT)
    return Image.open(io.BytesIO(png)).convert("RGBA")


def card(art: Image.Image, label: str, width: int, colors: tuple[str, str] = PAPER) -> Image.Image:
    """The art at its own size, since scaling would beat against its dots; pixel art is enlarged."""
    zoom = max(width // art.width, 1)
    art = art.resize((art.width * zoom, art.height * zoom), Image.NEAREST)
    height = max(CARD_HEIGHT, art.height + 36)
    picture = Image.new("RGB", (width, height), colors[0])
    left, _, right, _ = art.getchannel("A").getbbox() or (0, 0, 0, 0)
    picture.paste(art, ((width - left - right) // 2, (height - 40 - art.height) // 2), art)
    font = ImageFont.truetype("DejaVuSansMono-Bold.ttf", 28 if len(label) < 12 else 18)
    ImageDraw.Draw(picture).text((width // 2, height - 22), label, colors[1], font, anchor="ms")
    return picture


def save(name: str, cards: list[Image.Image], columns: int) -> None:
    """Lays the cards out with clear gaps, in 256 colours to keep the file small."""
    across, down = cards[0].width + GAP, cards[0].height + GAP
    sheet = Image.new("RGBA", (columns * across - GAP, -(-len(cards) // columns) * down - GAP))
    for index, picture in enumerate(cards):
        sheet.paste(picture, (index % columns * across, index // columns * down))
    sheet.quantize(256, Image.LIBIMAGEQUANT).save(HERE / name, optimize=True)


def kinds() -> list[Image.Image]:
    """Art of other kinds above, and what a look makes of it below."""
    witch, toadstool, island = (f"samples/{name}.png" for name in ("hero", "toadstool", "island"))
    window = (150, 20, 650, 520)
    before = [Image.open(ROOT / witch), Image.open(ROOT / toadstool),
              Image.open(ROOT / island).crop(window)]
    after = [bake("-p", "anime", witch, "--no-discover"),
             bake("-p", "pixel", toadstool, "--no-discover"),
             bake("-p", "comic", island, "--art=scene", "-s", "depth.scale=100%").crop(window)]
    labels = ["a drawing with no maps", "pixel art with no maps", "a scene with its maps",
              "celbake -p anime", "celbake -p pixel", "celbake -p comic --art scene"]
    return [card(art, label, 512) for art, label in zip(before + after, labels)]


def table_row(look: str) -> str:
    description = json.loads((ROOT / f"presets/{look}.json").read_text())["description"]
    return f"| `celbake -p {look} {art_for(look)} -o {look}.png` | {description} |\n"


def main() -> None:
    before = Image.open(ROOT / "samples/hero.png")
    after = bake("-p", "comic", "samples/hero.png")
    save("before-after.png",
         [card(before, "samples/hero.png", 440), card(after, "celbake -p comic", 440)], 2)
    save("looks.png", [card(bake("-p", look, art_for(look)), look, 400,
                            NIGHT if look == "torch" else PAPER) for look in LOOKS], 5)
    save("kinds.png", kinds(), 3)
    island = bake("-p", "samples/game/styles/island.json", "samples/island.png")
    save("island.png", [card(island, "samples/game/styles/island.json", island.width)], 1)

    readme = ROOT / "samples/README.md"
    table = "| command | look |\n| --- | --- |\n" + "".join(map(table_row, LOOKS))
    readme.write_text(re.sub(r"\| command \| look \|\n(\|.*\n)*", lambda _: table,
                             readme.read_text()))


if __name__ == "__main__":
    main()
