"""The figures of docs/performance.md."""

PAGE = "performance.md"
