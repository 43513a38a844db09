"""The work of `strips batch`: tasks from files, and rows in a file from which a stopped run resumes."""
