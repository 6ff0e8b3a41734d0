"""What a site needs to stand on the internet: limits, logs, backups and housekeeping."""
