"""Reading a game record that is named on the command line."""

from typing import BinaryIO

from companion.rules.errors import Malformed
from companion.rules.fields import Json
from companion.rules.record import read_record

_LARGEST_FILE_MB = 4


def record_in(file: BinaryIO) -> Json:
    data = file.read((_LARGEST_FILE_MB << 20) + 1)
    if len(data) > _LARGEST_FILE_MB << 20:
        raise Malformed("A record can be %(size)s MB at most.", size=_LARGEST_FILE_MB)
    return read_record(data)
