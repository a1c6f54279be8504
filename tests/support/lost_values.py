"""Takes pairs of a sample and what its inferred job printed, and lists the values that did not arrive."""

import csv
import gzip
import io
import json
import re
import sys
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal, InvalidOperation
from pathlib import Path
from xml.etree import ElementTree

UNCOPIED_SEGMENTS = {"ISA", "ISB", "ISE", "GS", "ST", "HL", "SE", "GE", "IEA", "TA1"}
UNCOPIED_SEGMENTS |= {"UNB", "UNG", "UNH", "UNT", "UNE", "UNZ"}


def meaning(value: str) -> str:
    """One spelling for each number and date. Leading zeros count."""
    value = value.strip()
    if re.fullmatch(r"\d{4}-\d\d-\d\d", value):
        return value.replace("-", "")
    if match := re.fullmatch(r"(\d\d?)/(\d\d?)/(\d{4})", value):
        return f"{int(match[1])}/{int(match[2])}/{match[3]}"
    try:
        is_number = re.fullmatch(r"-?(0|[1-9]\d*)?[.,]?\d*([eE][-+]?\d+)?", value) and not re.match(r"0\d", value)
        return f"{Decimal(value.replace(',', '.')):f}" if is_number else value
    except InvalidOperation:
        return value


def leaves(value: object) -> Iterator[str]:
    if isinstance(value, (dict, list)):
        for item in value.values() if isinstance(value, dict) else value:
            yield from leaves(item)
    elif value is not None:
        yield str(value)


def json_values(text: str) -> Iterator[str]:
    return leaves(json.loads(text, parse_int=str, parse_float=str))


def xml_values(data: bytes) -> Iterator[str]:
    for element in ElementTree.fromstring(data).iter():
        yield from element.attrib.values()
        yield (element.text or "") + "".join(child.tail or "" for child in element)


def cells(text: str, separator: str) -> Iterator[str]:
    for row in csv.reader(io.StringIO(text, newline=""), delimiter=separator):
        yield from row


def edi_values(text: str) -> Iterator[str]:
    flat = text.replace("\n", "")
    if text.startswith("ISA"):
        ends_lines = flat[105:107] == "GS"
        marks = flat[3] + flat[104] + ("" if flat[82] == "U" else flat[82])
        segments = text.split("\n") if ends_lines else flat.split(flat[105])
    else:
        advice = flat[3:9] if flat.startswith("UNA") else ":+.? '"
        marks = advice[:2]
        segments = flat.removeprefix("UNA" + advice).split(advice[5])
    for segment in segments:
        tag, *values = re.split(f"[{re.escape(marks)}]", segment.strip())
        if tag not in UNCOPIED_SEGMENTS:
            yield from values


def sample_values(path: Path) -> Iterator[str]:
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    if path.suffix == ".xml":
        return xml_values(data)
    is_wide = data[:2] in (b"\xff\xfe", b"\xfe\xff")
    text = data.decode("utf-16" if is_wide else "latin-1" if "latin1" in path.name else "utf-8-sig")
    if path.suffix == ".json":
        return json_values(text)
    if path.suffix in (".edi", ".txt"):
        return edi_values(text)
    return cells(text, "\t" if path.suffix == ".tsv" else ",")


def printed_values(path: Path, text: str) -> list[str]:
    if text.startswith("<?xml"):
        return list(xml_values(text.encode()))
    if path.suffix in (".csv", ".tsv", ".gz"):
        return list(cells(text, ","))
    values = [value for line in text.split("\n") if line for value in json_values(line)]
    return [value.replace("\n", "") for value in values] if path.suffix == ".edi" else values


def main() -> None:
    for sample, printed in zip(map(Path, sys.argv[1::2]), map(Path, sys.argv[2::2])):
        wanted = Counter(map(meaning, sample_values(sample)))
        lost = wanted - Counter(map(meaning, printed_values(sample, printed.read_bytes().decode())))
        del lost[""]
        if lost:
            print(sample, dict(lost))


if __name__ == "__main__":
    main()
