"""The record of a check, version 1. docs/checking.md says what each key means, and they keep that meaning."""

import json
from collections.abc import Sequence

from tutor.given.judge import Judged, TreeVerdict


def check_json(verdict: TreeVerdict, explained_by: Sequence[str]) -> str:
    record = {
        "format": "tree-tutor/check",
        "version": 1,
        "right": verdict.right,
        "findings": list(map(_finding, verdict.findings)),
        "explained_by": list(explained_by),
    }
    return json.dumps(record, ensure_ascii=False, indent=1) + "\n"


def _finding(finding: Judged) -> dict[str, object]:
    return {"path": finding.path, "kind": finding.kind, "line": finding.line}
