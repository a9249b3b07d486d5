"""The SQLite back end: the file, its lock, its log and its backups."""
