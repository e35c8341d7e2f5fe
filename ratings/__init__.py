"""Elo ratings. A Celery worker computes them from confirmed results."""
