"""Reports as one JUnit XML document, with a suite for each curve."""

from collections.abc import Iterable
from xml.etree import ElementTree

from pairsmith.harness.run import Report


def junit_xml(reports: Iterable[Report]) -> bytes:
    root = ElementTree.Element("testsuites", name="pairsmith")
    for report in reports:
        counts = {"tests": str(len(report.results)), "failures": str(len(report.failures)), "errors": "0"}
        suite = ElementTree.SubElement(root, "testsuite", counts, name=_printable(report.curve))
        for result in report.results:
            names = {"classname": _printable(report.curve), "name": result.name}
            case = ElementTree.SubElement(suite, "testcase", names, time=f"{result.seconds:.3f}")
            if result.failure is not None:
                text = _printable(result.failure)
                ElementTree.SubElement(case, "failure", message=text.partition("\n")[0]).text = text
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True))


def _printable(text: str) -> str:
    """XML has no way to write most control characters."""
    return "".join(c if c.isprintable() or c == "\n" else " " for c in text)
