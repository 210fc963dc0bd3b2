"""Past games: the list, statistics, importing and backups."""
