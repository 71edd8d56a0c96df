"""Live updates. One hub per process reads each commit once, and gives each socket its own frame."""
