"""The lab under /api/v1/."""
