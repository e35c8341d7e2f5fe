"""Forms that the pages and the Django admin share. Each `save` calls a service."""
