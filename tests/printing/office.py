"""Checking an Office file against the schemas of ECMA-376."""

from openxml_audit import OpenXmlValidator

_VALIDATOR = OpenXmlValidator()


def faults(path):
    return [f"{error.part_uri}: {error.description}" for error in _VALIDATOR.validate(path).errors]
