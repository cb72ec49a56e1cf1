"""Takes recordings apart, by the MCAP specification and without Trackrod's own reader."""

import csv
import io
import json
import struct

import zstandard
from harness import trackrod

MAGIC_SIZE, RECORD_HEAD, CHUNK_HEAD, MESSAGE_HEAD = 8, 9, 44, 22
CHANNEL, MESSAGE, CHUNK, DATA_END = 0x04, 0x05, 0x06, 0x0F


def records(data, at=0):
    """The offset, opcode and body of each whole record, up to the end of the data section."""
    while at + RECORD_HEAD <= len(data):
        opcode, size = struct.unpack_from("<BQ", data, at)
        if opcode == DATA_END or at + RECORD_HEAD + size > len(data):
            return
        yield at, opcode, data[at + RECORD_HEAD : at + RECORD_HEAD + size]
        at += RECORD_HEAD + size


def record(opcode, body):
    return struct.pack("<BQ", opcode, len(body)) + body


def chunks(file):
    """Each chunk's offset, its body, and the messages in it as (topic, nanoseconds, bytes)."""
    topics = {}
    for at, opcode, body in records(file.read_bytes(), MAGIC_SIZE):
        if opcode == CHANNEL:
            number, _, length = struct.unpack_from("<HHI", body)
            topics[number] = body[8 : 8 + length].decode()
        if opcode == CHUNK:
            inside = [message for _, _, message in records(zstandard.decompress(body[CHUNK_HEAD:]))]
            heads = [struct.unpack_from("<HIQ", message) for message in inside]
            yield at, body, [(topics[h[0]], h[2], m[MESSAGE_HEAD:]) for h, m in zip(heads, inside)]


def messages(file, topic):
    """The (nanoseconds, bytes) of a channel."""
    return [(t, data) for *_, inside in chunks(file) for name, t, data in inside if name == topic]


def json_messages(file, topic):
    return [json.loads(data) for _, data in messages(file, topic)]


def with_replaced(file, old, new):
    """The bytes of a sound file in which the first chunk has `new` for `old`."""
    data = file.read_bytes()
    at, body, _ = next(chunks(file))
    plain = zstandard.decompress(body[CHUNK_HEAD:])
    assert old in plain and len(old) == len(new)
    packed = zstandard.compress(plain.replace(old, new, 1))
    chunk = record(CHUNK, body[: CHUNK_HEAD - 8] + struct.pack("<Q", len(packed)) + packed)
    return data[:at] + chunk + data[at + RECORD_HEAD + len(body) :]


def exported(file):
    """The result of `replay --csv`, and its rows."""
    result = trackrod("replay", file, "--csv", "-")
    return result, list(csv.DictReader(io.StringIO(result.stdout)))


def verified_ticks(file, *options):
    result = trackrod("replay", file, "--verify", *options)
    assert result.returncode == 0 and result.stdout.endswith("bit for bit\n"), result
    return int(result.stdout.split(": ")[-1].split()[0])
