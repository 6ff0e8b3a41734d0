"""Opens a zip from a stranger. `zipfile` alone would list, and inflate, as much as the file asks for."""

import io
import zipfile

from catalog.formats.bad_input import BadInputError

_LISTED = b"PK\x01\x02"  # Starts each file's record in the directory.


def open_zip(data: bytes, most_members: int) -> zipfile.ZipFile:
    # Archives inside it that are not compressed again show their records too, and would be opened next.
    if data.count(_LISTED) > most_members:
        raise BadInputError(f"an archive may hold at most {most_members:,} files")
    return zipfile.ZipFile(io.BytesIO(data))


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, most: int | None = None) -> bytes:
    """No more than `most` bytes, nor than the size that it declares, which the caller has checked."""
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        # The other methods cannot be read a bounded amount at a time.
        raise BadInputError("it uses an unusual compression; zip it again the usual way")
    with archive.open(member) as stream:
        return stream.read(member.file_size if most is None else most)
