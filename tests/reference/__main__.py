"""`python -m tests.reference` writes docs/reference.md again."""

from tests.reference.page import PAGE, reference_page

PAGE.write_text(reference_page(), encoding="utf-8", newline="\n")
print(f"Wrote {PAGE}")
