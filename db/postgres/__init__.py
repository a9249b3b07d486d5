"""A project on a PostgreSQL server. All but `address` and `backups` need the extra `postgres`."""
