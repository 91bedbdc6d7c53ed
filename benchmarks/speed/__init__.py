"""The figures of docs/performance.md."""

import inference  # noqa: F401  # Before torch, as when serving: it sets how threads wait.

PAGE = "performance.md"
