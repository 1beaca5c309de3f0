"""A file's bytes as text."""

from rules.errors import Refusal

# A few names are too little to tell these apart by, so all but the first have to be asked for.
ENCODINGS = {
    "cp1252": "Western European (Windows)",
    "cp1250": "Central European (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "cp1253": "Greek (Windows)",
    "cp1254": "Turkish (Windows)",
    "mac-roman": "Macintosh",
    "cp850": "MS-DOS",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp949": "Korean",
}
USUAL_ENCODING = "cp1252"
ADVICE = "choose another encoding, or save it as “CSV UTF-8”"

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")


def decode(data: bytes, encoding: str) -> tuple[str, bool]:
    """The text, and whether it was in Unicode. If not, it was read in `encoding`."""
    import chardet  # slow to load, and seldom needed

    if encoding not in ENCODINGS:
        raise Refusal(f"Choose an encoding: {', '.join(ENCODINGS)}.", "encoding")
    found = chardet.detect(
        data,
        max_bytes=len(data),
        include_encodings=(*_UNICODE, encoding),
        no_match_encoding=encoding,
        compat_names=False,
    )["encoding"]
    if found is None:
        raise Refusal("This is not a text file or an Excel workbook.", "file")
    try:
        return data.decode(found), found in _UNICODE
    except UnicodeDecodeError:
        tried = ENCODINGS.get(found, "Unicode")
        raise Refusal(f"This file is cut short, or not in {tried}. For a roster, {ADVICE}.", "file") from None
