"""Private. The database: the connection, migrating and backups."""
