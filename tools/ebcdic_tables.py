#!/usr/bin/env python3
"""Writes the tables of the EBCDIC and DOS pages in runtime/dialect/tables from the system's ICU (libicuuc).

All numbers are little-endian, and 0xFFFF marks an unassigned code.

dos.bin        for pages 437 and 850, the code points (u16 each) of the bytes from 0x80
single.bin     for each EBCDIC page, its number and 256 code points (u16 each)
double-N.bin   a code point (u16) for each pair of bytes from 0x40 to 0xFE, then pairs of code
               points (u32 each, the second 0 if absent). A value of 0xD800 + i in the first part
               stands for the i-th pair: a character above U+FFFF, or two code points.
"""

import ctypes
import ctypes.util
import pathlib
import struct

SINGLE = [37, 273, 277, 278, 280, 284, 285, 297, 500, 871, 1047, *range(1140, 1150)]
# Each mixed page, with the page whose double-byte half it shares.
MIXED = {930: 930, 933: 933, 935: 935, 937: 937, 939: 930, 1390: 1390, 1399: 1390}
DOS = [437, 850]
UNASSIGNED = 0xFFFF
DOUBLE_BYTES = range(0x40, 0xFF)
TABLES = pathlib.Path(__file__).resolve().parent.parent / "runtime/dialect/tables"

LIBRARY_NAME = ctypes.util.find_library("icuuc")
LIBRARY = ctypes.CDLL(LIBRARY_NAME)


def icu(name):
    return getattr(LIBRARY, f"{name}_{LIBRARY_NAME.split('.so.')[1].split('.')[0]}")


def decoder(page):
    """A function from bytes to their text in that page, or to None."""
    status = ctypes.c_int(0)
    icu("ucnv_open").restype = ctypes.c_void_p
    converter = ctypes.c_void_p(icu("ucnv_open")(f"ibm-{page}".encode(), ctypes.byref(status)))
    stop = icu("UCNV_TO_U_CALLBACK_STOP")
    icu("ucnv_setToUCallBack")(converter, stop, None, None, None, ctypes.byref(status))
    assert status.value <= 0, f"ICU lacks ibm-{page}"

    def decode(code):
        status, units = ctypes.c_int(0), ctypes.create_string_buffer(32)
        count = icu("ucnv_toUChars")(converter, units, 16, code, len(code), ctypes.byref(status))
        return units.raw[: 2 * count].decode("utf-16-le") if status.value <= 0 and count else None

    return decode


def single_table(page):
    decode = decoder(page)
    texts = [decode(bytes([byte])) for byte in range(256)]
    return struct.pack("<257H", page, *(ord(text) if text else UNASSIGNED for text in texts))


def dos_table(page):
    """The upper half only: IBM's tables swap three control codes, and DOS itself keeps ASCII."""
    text = "".join(map(decoder(page), (bytes([byte]) for byte in range(0x80, 0x100))))
    # IBM has the Greek letter in page 437, where Microsoft and Unicode have the micro sign.
    return text.replace("\u03bc", "\u00b5").encode("utf-16-le")


def double_table(page):
    decode, grid, pairs = decoder(page), [], []
    for lead in DOUBLE_BYTES:
        for trail in DOUBLE_BYTES:
            points = [ord(character) for character in decode(bytes([0x0E, lead, trail, 0x0F])) or ""]
            if len(points) == 2 or (points and points[0] > 0xFFFF):
                grid.append(0xD800 + len(pairs))
                pairs.append(struct.pack("<2I", *[*points, 0][:2]))
            else:
                grid.append(points[0] if points else UNASSIGNED)
    assert len(pairs) <= 0x800
    return struct.pack(f"<{len(grid)}H", *grid) + b"".join(pairs)


def main():
    (TABLES / "dos.bin").write_bytes(b"".join(map(dos_table, DOS)))
    (TABLES / "single.bin").write_bytes(b"".join(map(single_table, [*SINGLE, *MIXED])))
    for page, owner in MIXED.items():
        table, path = double_table(page), TABLES / f"double-{owner}.bin"
        if page == owner:
            path.write_bytes(table)
        assert table == path.read_bytes(), f"{page} and {owner} differ"


if __name__ == "__main__":
    main()
