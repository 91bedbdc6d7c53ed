"""Text in, numbers out. Knows no SQL and no chat."""

import os

# Read as torch loads. Its threads otherwise spin for milliseconds after every kernel, which gains nothing on an idle
# machine and doubles a check's time once anything else wants a core.
if "OMP_WAIT_POLICY" not in os.environ:
    os.environ.setdefault("GOMP_SPINCOUNT", "1000")
