"""Players with or without a login, roles, tokens and the audit log."""
