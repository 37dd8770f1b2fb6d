"""Names the likely cause of an error from the text around it, as parsers name only the symptom."""

import re

_CAUSES = {
    r"^\s*```": "Remove the Markdown fence (```) around the file.",
    r"(^|[:,-]) *[\xa0\u3000]": "A no-break or full-width space stands where a space belongs.",
    r"(^|[{,-])\s*\"?\w+\"?：": "A full-width colon (：) follows a key. Type ': '.",
    r"^\s*[“‘]|[:,\[{] *[“‘]": "Curly quotes are not quotes here. Type straight ones.",
    r"[\"}\]]，": "A full-width comma (，) stands between values. Type ','.",
}


def likely_cause(text: str, line: int) -> str | None:
    """Looks at the line before too, where a parser's trouble often starts."""
    nearby = text.split("\n")[max(0, line - 2) : line]
    found = (
        cause
        for each in reversed(nearby)
        for pattern, cause in _CAUSES.items()
        if re.search(pattern, each[:500])
    )
    return next(found, None)
