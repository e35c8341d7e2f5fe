"""Elo ladders, kept by Celery."""
