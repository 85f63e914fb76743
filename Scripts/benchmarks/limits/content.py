"""Large inputs, described in a few words and made only when their trial runs."""

import io
import struct
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Iterator, Sequence, Union

KB: int = 1 << 10
MB: int = 1 << 20
GB: int = 1 << 30


@dataclass
class Hole:
    """Zeros, which take no room on the disk."""

    size: int


Content = Union[str, bytes, Hole, Callable[[], "Content"], Sequence["Content"]]


def pieces(content: Content) -> Iterator[bytes | Hole]:
    if isinstance(content, str):
        yield content.encode()
    elif isinstance(content, (bytes, Hole)):
        yield content
    elif callable(content):
        yield from pieces(content())
    else:
        for part in content:
            yield from pieces(part)


def whole(content: Content) -> bytes:
    return b"".join(bytes(piece.size) if isinstance(piece, Hole) else piece for piece in pieces(content))


def write(path: Path, content: Content) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    with open(path, "wb") as file:
        for piece in pieces(content):
            if isinstance(piece, Hole):
                file.seek(piece.size, io.SEEK_CUR)
            else:
                file.write(piece)
        file.truncate()
    return path


def times(count: int, content: Content) -> Content:
    return lambda: whole(content) * count


def filling(size: int, content: Content) -> Content:
    """As many whole copies as fit."""
    return lambda: times(size // len(whole(content)), content)


def numbered(count: int, text: str) -> Content:
    """Copies in which each `№` is the copy's number."""
    return lambda: "".join(text.replace("№", str(number)) for number in range(count))


def nested(depth: int, opening: str, middle: str, closing: str) -> Content:
    return [times(depth, opening), middle, times(depth, closing)]


def zipped(files: dict[str, Content], has_directory: bool = True) -> Content:
    def make() -> bytes:
        buffer = io.BytesIO()
        with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for name, content in files.items():
                archive.writestr(name, whole(content))
            end = buffer.tell()
        return buffer.getvalue()[:None if has_directory else end]

    return make


def png(width: int, height: int) -> Content:
    """All black, with a bit for each pixel."""
    def chunk(body: bytes) -> bytes:
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    return lambda: [
        b"\x89PNG\r\n\x1a\n", chunk(b"IHDR" + struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)),
        chunk(b"IDAT" + zlib.compress(bytes((1 + (width + 7) // 8) * height))), chunk(b"IEND"),
    ]
