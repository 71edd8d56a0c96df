"""The change feed. docs/architecture.md explains how it works."""
