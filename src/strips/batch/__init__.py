"""Many tasks on many cores or machines: `many` for Python, `resumable` for the command, and `tasks` for both."""
