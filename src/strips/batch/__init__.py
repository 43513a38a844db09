"""Many tasks on many cores or machines, and the rows that `strips batch` stores."""
