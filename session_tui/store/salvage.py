"""Finding the records of a damaged file that are still as they were written."""

import re
from zlib import crc32

from session_tui.store.records import Record, checksum, digest, entry_record, value_record

_START = re.compile(rb'"([0-9]{1,12})":\{(?:"crc":([0-9]{1,10}),|"follows":"(\w*)",)?"body":')
_DIGEST = re.compile(rb',"chain":"(.{16})', re.DOTALL)


def intact_records(content: bytes) -> dict[int, Record]:
    """Those that still match their checksums or digests."""
    starts = list(_START.finditer(content))
    ends = [start.start() for start in starts[1:]] + [len(content)]
    found, worked_out = {}, ""
    for start, end in zip(starts, ends, strict=False):
        n, rest = int(start[1]), content[start.end() : end]
        if start[2]:
            if body := _body_with_checksum(n, rest, int(start[2])):
                found[n] = value_record(n, body)
        elif ending := _DIGEST.search(rest):
            # The entry before may be damaged in its digest or in its body, but seldom in both.
            written = start[3] or _digest_before(content, start.start())
            body, earlier = rest[: ending.start()], (worked_out, written.decode("latin-1"))
            worked_out = digest(earlier[1], n, body)
            for follows in earlier:
                if digest(follows, n, body).encode() == ending[1]:
                    found[n] = entry_record(n, body, follows, is_first=bool(start[3]))
                    worked_out = found[n]["chain"]
    return found


def _digest_before(content: bytes, start: int) -> bytes:
    """What stands where the digest of the entry before should."""
    end = start - len('"},')
    return content[end - 16 : end]


def _body_with_checksum(n: int, text: bytes, expected: int) -> bytes:
    """As much of the text as has that checksum; empty if no part has."""
    so_far, length = checksum(n, b""), 0
    for brace in re.finditer(rb"[}\]]", text):
        so_far, length = crc32(text[length : brace.end()], so_far), brace.end()
        if so_far == expected:
            return text[:length]
    return b""
