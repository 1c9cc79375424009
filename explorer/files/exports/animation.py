"""Pictures as a GIF."""

from collections.abc import Iterable
from io import BytesIO

from PIL import Image

_MILLISECONDS_A_FRAME, _MILLISECONDS_AT_THE_END = 140, 3000


def gif(size: tuple[int, int], frames: Iterable[bytes], last: bytes, comment: str) -> bytes:
    """Each frame is rows of red, green, blue and a spare byte. The last sets the colours."""

    def image_of(pixels: bytes) -> Image.Image:
        return Image.frombytes("RGB", size, pixels, "raw", "RGBX")

    # One palette and no dithering, so that what stands still does not shimmer.
    palette = image_of(last).quantize(255, Image.Quantize.MAXCOVERAGE)

    def indexed(pixels: bytes) -> Image.Image:
        return image_of(pixels).quantize(palette=palette, dither=Image.Dither.NONE)

    first, *others = [*map(indexed, frames), indexed(last)]
    times = [*[_MILLISECONDS_A_FRAME] * len(others), _MILLISECONDS_AT_THE_END]
    file = BytesIO()
    first.save(
        file,
        "GIF",
        save_all=True,
        append_images=others,
        duration=times if others else times[0],
        loop=0,
        optimize=False,
        comment=comment.encode(),
    )
    return file.getvalue()
