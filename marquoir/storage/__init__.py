"""Private. The database: the connection, migrating, backups and what to do about damage."""
