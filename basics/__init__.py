"""What has nothing to do with domains: errors, JSON values, findings, reading files, and English."""
